"""The cost of an epoch, beside the peers."""

import importlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks import workloads
from benchmarks.peers import Job
from benchmarks.timing import fastest, print_table
from benchmarks.workloads import Workload

# Each contender's module, and the variants of which its best counts.
CONTENDERS: dict[str, tuple[str, list[dict[str, Any]]]] = {
    "nntoolbox": ("with_nntoolbox", [{}]),
    "JAX": ("with_jax", [{}, {"in_rows": True}]),
    "NumPy": ("with_numpy", [{}, {"cholesky": True}]),
    "scikit-learn": ("with_sklearn", [{}]),
    "PyTorch": ("with_torch", [{}, {"rprop": True}]),
    "neurolab": ("with_neurolab", [{}]),
    "SciPy": ("with_scipy", [{}]),
    "pyrenn": ("with_pyrenn", [{}]),
}


def prepare(name: str, workload: Workload, epochs: int, variant: int = 0) -> Job:
    module, variants = CONTENDERS[name]
    peer = importlib.import_module(f"benchmarks.peers.{module}")
    return peer.prepare(workload, epochs, **variants[variant])


def microseconds(workload: Workload, epochs: Mapping[str, int]) -> dict[str, float]:
    """An epoch's time for each contender, in calls of so many epochs."""
    jobs, made = {}, {}
    for name, count in epochs.items():
        for variant in range(len(CONTENDERS[name][1])):
            if name != "NumPy" or not variant or workload.trainer == "trainlm":
                key = f"{name}/{variant}"
                jobs[key] = prepare(name, workload, count, variant)
                made[key] = jobs[key]()[0]
    times = fastest(jobs, rounds=4, patience=1.0, least_turns=1)
    return {
        name: min(1e6 * times[key] / made[key] for key in times if key.startswith(name + "/"))
        for name in epochs
    }


def _table(title: str, calls: Iterable[tuple[Workload, int]], peers: Sequence[str]) -> None:
    def rows() -> Iterator[list[Any]]:
        for workload, epochs in calls:
            counts = dict.fromkeys(["nntoolbox", *peers], epochs)
            # An epoch of Rprop in a Python loop costs the same in a shorter call. Those of
            # Levenberg-Marquardt differ in cost, so the close contenders make the same ones.
            for name in counts.keys() - {"nntoolbox", "JAX"}:
                if workload.trainer != "trainlm" or name != "NumPy":
                    counts[name] = min(epochs, 100 if name == "NumPy" else 3)
            ours, *theirs = microseconds(workload, counts).values()
            yield [workload, f"{epochs:,}", ours, *theirs, f"**{min(theirs) / ours:.1f}×**"]

    header = ["network", "epochs", "nntoolbox", *peers, "lead"]
    print_table(f"{title}, µs an epoch", header, rows())


def _with_epochs(
    shapes: Iterable[Workload], least: int, most: int, seed: int
) -> Iterator[tuple[Workload, int]]:
    """Each shape with a number of epochs, drawn from the range that public scripts use.

    Calls that would take the peers many seconds are cut short.
    """
    random = np.random.default_rng(seed)
    for workload in shapes:
        work = workload.samples * workload.weight_count
        if workload.trainer == "trainlm":
            work *= workload.sizes[-1] * workload.weight_count / 8
        epochs = np.exp(random.uniform(np.log(least), np.log(most)))
        yield workload, round(max(min(epochs, 4e9 / work), 10))


def rprop(seed: int = 0) -> None:
    """The fixed shapes in the shortest calls, where the cost of a call counts most."""
    fixed = _with_epochs([*workloads.RPROP, *workloads.WIDE], 300, 300, seed)
    drawn = _with_epochs(workloads.drawn(seed)[0::2], 300, 3000, seed)
    _table("Rprop", [*fixed, *drawn], ["JAX", "NumPy"])


def levenberg(seed: int = 0) -> None:
    """JAX has no Levenberg-Marquardt that comes near the vectorised NumPy version."""
    fixed = _with_epochs(workloads.LEVENBERG, 20, 20, seed)
    drawn = _with_epochs(workloads.drawn(seed)[1::2], 20, 200, seed)
    _table("Levenberg-Marquardt", [*fixed, *drawn], ["NumPy"])


def libraries() -> None:
    """The slower peers."""
    shapes = [(workload, 300) for workload in workloads.RPROP[:4]]
    _table("Rprop", shapes, ["scikit-learn", "PyTorch", "neurolab"])
    shapes = [(workload, 20) for workload in workloads.LEVENBERG[:3]]
    _table("Levenberg-Marquardt", shapes, ["SciPy", "pyrenn"])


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
