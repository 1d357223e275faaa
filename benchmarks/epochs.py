"""The cost of an epoch, beside the peers."""

import importlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from benchmarks import workloads
from benchmarks.peers import Job
from benchmarks.timing import fastest, print_table
from benchmarks.workloads import Workload

# Each contender's module, and the variants of which its best counts.
CONTENDERS: dict[str, tuple[str, list[dict[str, Any]]]] = {
    "nntoolbox": ("with_nntoolbox", [{}]),
    "its NumPy tier": ("with_nntoolbox", [{"engine": "numpy"}]),
    "JAX": ("with_jax", [{}, {"in_rows": True}]),
    "NumPy": ("with_numpy", [{}, {"cholesky": True}]),
    "scikit-learn": ("with_sklearn", [{}]),
    "PyTorch": ("with_torch", [{}, {"rprop": True}]),
    "neurolab": ("with_neurolab", [{}]),
    "SciPy": ("with_scipy", [{}]),
    "pyrenn": ("with_pyrenn", [{}]),
}
OURS = ("nntoolbox", "its NumPy tier")


def prepare(name: str, workload: Workload, epochs: int, variant: int = 0) -> Job:
    module, variants = CONTENDERS[name]
    peer = importlib.import_module(f"benchmarks.peers.{module}")
    return peer.prepare(workload, epochs, **variants[variant])


def _epochs_for(name: str, workload: Workload) -> int:
    """Enough for a fifth of a second or so.

    Levenberg-Marquardt's epochs differ in cost, so the close contenders make the same ones.
    """
    if workload.trainer == "trainlm":
        work = workload.samples * workload.sizes[-1] * workload.weight_count**2
        return 2 if name == "pyrenn" else int(min(max(5e9 / work, 5), 50))
    job = prepare(name, workload, 3)
    job()
    start = time.perf_counter()
    job()
    fixed_too = (time.perf_counter() - start) / 3
    quick = name in ("nntoolbox", "JAX")
    return int(min(max((2.0 if quick and fixed_too < 1e-3 else 0.2) / fixed_too, 3), 20_000))


def microseconds(workload: Workload, names: Sequence[str]) -> dict[str, float]:
    """An epoch's time for each contender."""
    jobs, made = {}, {}
    for name in names:
        epochs = _epochs_for(name, workload)
        for variant in range(len(CONTENDERS[name][1])):
            key = f"{name}/{variant}"
            jobs[key] = prepare(name, workload, epochs, variant)
            made[key] = jobs[key]()[0]
    times = {key: 1e6 * seconds / made[key] for key, seconds in fastest(jobs).items()}
    return {name: min(times[key] for key in times if key.startswith(name + "/")) for name in names}


def _rows(shapes: Sequence[Workload], names: Sequence[str]) -> Iterator[list[Any]]:
    for workload in shapes:
        # JAX has no Levenberg-Marquardt that comes near the vectorised NumPy version.
        present = [name for name in names if name != "JAX" or workload.trainer != "trainlm"]
        times = microseconds(workload, present)
        ratio = min(times[name] for name in times if name not in OURS) / times["nntoolbox"]
        yield [workload, *(times.get(name, "") for name in names), f"**{ratio:.1f}×**"]


def _table(title: str, shapes: Sequence[Workload], names: Sequence[str]) -> None:
    print_table(f"{title}, µs an epoch", ["network", *names, "lead"], _rows(shapes, names))


def rprop() -> None:
    names = [*OURS, "JAX", "NumPy", "scikit-learn", "PyTorch", "neurolab"]
    _table("Rprop", workloads.RPROP, names)


def levenberg() -> None:
    _table("Levenberg-Marquardt", workloads.LEVENBERG, [*OURS, "NumPy", "SciPy", "pyrenn"])


def shapes(seed: int = 0) -> None:
    drawn = workloads.drawn(seed)
    _table("Rprop on random shapes", drawn[0::2], ["nntoolbox", "JAX", "NumPy"])
    _table("Levenberg-Marquardt on random shapes", drawn[1::2], ["nntoolbox", "NumPy"])


def wide() -> None:
    _table("Rprop on wide networks with few samples", workloads.WIDE, ["nntoolbox", "JAX", "NumPy"])


def trainers() -> None:
    from benchmarks.counting import evaluations

    def rows() -> Iterator[list[Any]]:
        cases = dict.fromkeys(["traingd", "traingdm", "traingda", "traingdx"], "trainrp")
        cases |= {f"train{name}": "trainrp" for name in ["scg", "oss", "cgf", "cgp", "cgb", "bfg"]}
        for trainer, base in (cases | {"trainbr": "trainlm"}).items():
            ratios = []
            for workload, epochs in (
                (workloads.PAPER, 1000),
                (workloads.SMALL, 1000),
                (workloads.MEDIUM, 100),
            ):
                epochs //= 20 if base == "trainlm" else 1
                pair = {name: replace(workload, trainer=name) for name in (trainer, base)}
                jobs = {name: prepare("nntoolbox", one, epochs) for name, one in pair.items()}
                times = fastest(jobs, rounds=4)
                cost = {name: times[name] / evaluations(one, epochs) for name, one in pair.items()}
                ratios.append(f"{cost[trainer] / cost[base]:.2f}")
            yield [f"`{trainer}` / `{base}`", *ratios]

    print_table("Cost of a gradient", ["trainers", "paper", "small", "medium"], rows())
