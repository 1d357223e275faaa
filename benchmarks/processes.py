"""Whole processes under default settings: searches, start-up, memory and compiling."""

import functools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import timing
from benchmarks.timing import ROOT, fastest, print_table, python

_TRAIN = """
from benchmarks import workloads
from benchmarks.peers import with_nntoolbox
with_nntoolbox.prepare(workloads.Workload(2, (3, 1), 4, {trainer!r}), 1)()
"""
# The search, its trainer, the epochs of one training, and the peers.
_SEARCHES = [
    ("sweep", "trainrp", 2000, ("NumPy", "JAX", "JAX/vmap")),
    ("sweep", "trainlm", 100, ("NumPy", "NumPy/Cholesky")),
    ("swarm", "trainrp", 20, ("NumPy", "JAX", "JAX/vmap")),
    ("swarm", "trainlm", 20, ("NumPy", "NumPy/Cholesky")),
]
_MEMORY = """
import numpy as np, psutil, threading, time
import nntoolbox as nn
peak, process = [0], psutil.Process()
def watch():
    while True:
        peak[0] = max(peak[0], process.memory_info().rss)
        time.sleep(0.002)
threading.Thread(target=watch, daemon=True).start()
p = np.random.default_rng(0).random((13, 500_000))
t = np.sin(3 * p[:3])
net = {network}
net.trainParam.epochs, net.trainParam.show = 3, np.nan
nn.train(net, p, t)
print((p.nbytes + t.nbytes) / 1e6, peak[0] / 1e6)
"""


def searches() -> None:
    def rows() -> Iterator[list[Any]]:
        for search, trainer, epochs, peers in _SEARCHES:
            jobs = {
                name: functools.partial(
                    python, "-m", "benchmarks.searches", search, name, trainer, str(epochs)
                )
                for name in ("nntoolbox", *peers)
            }
            with tempfile.TemporaryDirectory() as folder:
                script = Path(folder, "search.m")
                text = (ROOT / "benchmarks" / "programs" / f"{search}.m").read_text()
                script.write_text(f"trainer = '{trainer}';\nepochs = {epochs};\n{text}")
                jobs["script"] = functools.partial(python, "-m", "nntoolbox", "run", str(script))
                times = fastest(jobs, rounds=4, patience=3.0, least_turns=1)
            ours, script_seconds = times.pop("nntoolbox"), times.pop("script")
            best = min(times, key=times.__getitem__)
            ratios = (
                f"**{times[best] / ours:.1f}×**",
                script_seconds,
                f"{script_seconds / ours:.2f}",
            )
            yield [f"{search}, `{trainer}`, {epochs:,} epochs", ours, times[best], best, *ratios]

    header = ["search", "Python", "fastest peer", "which", "lead", "`.m`", "`.m` / Python"]
    title = "A sweep of 100 trainings and a swarm of 3,000, as whole processes, in seconds"
    print_table(title, header, rows())


def appendix() -> None:
    commands = {
        '`python -c "import numpy"`': ["-c", "import numpy"],
        "the appendix script in Python": ["matlab_examples/appendix1_traingd.py"],
        "`nntoolbox run` on its `.m` file": [
            "-m",
            "nntoolbox",
            "run",
            "matlab_examples/appendix1_traingd.m",
        ],
    }
    times = fastest(
        {name: functools.partial(python, *words) for name, words in commands.items()}, 15
    )
    base = next(iter(times.values()))
    rows = [[name, 1e3 * seconds, f"{seconds / base:.2f}"] for name, seconds in times.items()]
    print_table("Start-up", ["process", "ms", "ratio"], rows)


def memory() -> None:
    networks = [
        "nn.newff(nn.minmax(p), [30, 3], ['tansig', 'purelin'], 'trainlm')",
        "nn.fitnet(30, 'trainlm')",
    ]
    rows = (
        [name, *map(float, python("-c", _MEMORY.format(network=network)).split())]
        for name, network in zip(["`newff`, old form", "`fitnet`"], networks, strict=True)
    )
    header = ["network", "data", "whole process at its peak"]
    print_table("Memory of `trainlm` on 13-30-3 with 500,000 samples, in MB", header, rows)


def compiling() -> None:
    def seconds(trainer: str, cache: str) -> float:
        start = timing.clock()
        python("-c", _TRAIN.format(trainer=trainer), NUMBA_CACHE_DIR=cache)
        return timing.clock() - start

    def rows() -> Iterator[list[Any]]:
        with tempfile.TemporaryDirectory() as shared:
            seconds("traingd", shared)
            for trainer in ("trainrp", "trainlm"):
                with tempfile.TemporaryDirectory() as empty:
                    caches = empty, shared, shared
                    yield [f"`{trainer}`", *(seconds(trainer, cache) for cache in caches)]

    header = ["trainer", "as the very first", "after other trainers", "cached"]
    print_table("Compiling: a whole process, in seconds", header, rows())
