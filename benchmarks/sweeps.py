"""Many starts: `compare` beside JAX's vmap, and the search of `reproduce`."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from benchmarks.timing import print_table
from benchmarks.workloads import PAPER
from nntoolbox import init, minmax, newff
from nntoolbox.study import compare

STARTS, EPOCHS, OFFSETS, ROUNDS = 1000, 300, 2000, 7
THESIS = Path(__file__).resolve().parent.parent / "matlab_examples" / "appendix1_traingd.m"


def ours() -> float:
    """The whole call: making the starts, training, and summing up. Gives the median error."""
    settings = {"epochs": EPOCHS, "min_grad": 0}
    result = compare(*PAPER.data, "trainrp", PAPER.sizes[0], STARTS, settings)
    if (result.runs["epochs"] != EPOCHS).any():
        raise RuntimeError("A run stopped early, so the contenders did different work.")
    return float(np.median(result.runs["perf"]))


def with_vmap(in_rows: bool) -> tuple[Callable[[], float], Callable[[], float]]:
    """JAX from the same starts, which are ready for it: once compiled, and compiling anew."""
    import jax

    from benchmarks.peers.with_jax import whole_run

    nets = [newff(minmax(PAPER.data[0]), PAPER.sizes, ["tansig", "purelin"])]
    while len(nets) < STARTS:
        nets.append(init(nets[0]))
    starts = [[(net.IW[1, 1], net.b[1]), (net.LW[2, 1], net.b[2])] for net in nets]
    starts, data = jax.tree.map(lambda x: x.T if in_rows else x, (starts, PAPER.prepared))
    arguments = jax.device_put((jax.tree.map(lambda *all: np.stack(all), *starts), *data))

    def batched() -> Any:
        return jax.jit(jax.vmap(whole_run(PAPER, EPOCHS, in_rows), (0, None, None, None, None)))

    def median_error(run: Any) -> float:
        return float(np.median(jax.device_get(run(*arguments)[1])[:, -1]))

    compiled = batched()
    return lambda: median_error(compiled), lambda: median_error(batched())


def search(perf: str, verdict: str) -> float:
    """The command in a new process."""
    command = [sys.executable, "-m", "nntoolbox", "reproduce", str(THESIS), "--perf", perf]
    done = subprocess.run([*command, "--offsets", str(OFFSETS)], capture_output=True, text=True)
    if not done.stdout.startswith(verdict):
        raise RuntimeError(f"Expected {verdict!r}, but got:\n{done.stdout}{done.stderr}")
    return np.nan


def best_times(jobs: dict[str, Callable[[], float]], rounds: int) -> dict[str, tuple[float, float]]:
    """Each job's least time over interleaved rounds, after one to warm up, and its result."""
    results = {name: job() for name, job in jobs.items()}
    seconds = dict.fromkeys(jobs, np.inf)
    for _ in range(rounds):
        for name, job in jobs.items():
            began = perf_counter()
            job()
            seconds[name] = min(seconds[name], perf_counter() - began)
    return {name: (seconds[name], results[name]) for name in jobs}


def main() -> None:
    jobs = {"ours": ours}
    for in_rows in (False, True):
        jobs[f"warm {in_rows}"], jobs[f"cold {in_rows}"] = with_vmap(in_rows)
    times = best_times(jobs, ROUNDS)
    contenders = {
        "nntoolbox `compare`": times["ours"],
        "JAX `vmap`, already compiled": min(times["warm False"], times["warm True"]),
        "JAX `vmap`, with its compilation": min(times["cold False"], times["cold True"]),
    }
    rows = [
        [name, seconds, seconds / times["ours"][0], f"{error:.4g}"]
        for name, (seconds, error) in contenders.items()
    ]
    title = f"{STARTS:,} starts of {EPOCHS} epochs, {PAPER}"
    print_table(title, ["contender", "seconds", "ratio", "median mse"], rows)

    searches = {
        "a find, under the script's own release": lambda: search("0.00253458", "Found at skip 10"),
        "a miss, under both releases": lambda: search("0.00253457", "Not found"),
    }
    rows = [[name, seconds] for name, (seconds, _) in best_times(searches, 3).items()]
    title = f"`nntoolbox reproduce` over {OFFSETS:,} offsets, as a whole process"
    print_table(title, ["search", "seconds"], rows)
