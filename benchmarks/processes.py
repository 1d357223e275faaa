"""Whole processes under default settings: start-up, training, memory and compiling."""

import functools
import os
import tempfile
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.timing import fastest, print_table, python

_TRAIN = """
from benchmarks import workloads
from benchmarks.peers import {module}
{module}.prepare(workloads.{workload}, {epochs}{options})()
"""
_CONTENDERS = {
    "nntoolbox": ("with_nntoolbox", ", 'auto'"),
    "JAX": ("with_jax", ""),
    "JAX, in rows": ("with_jax", ", in_rows=True"),
    "NumPy": ("with_numpy", ""),
    "PyTorch": ("with_torch", ""),
}
# The workload, the epochs, and the peers that would not take many minutes.
_RUNS = [
    ("SMALL", 3_000, ("JAX", "NumPy", "PyTorch")),
    ("SMALL", 20_000, ("JAX", "NumPy", "PyTorch")),
    ("SMALL", 200_000, ("JAX", "NumPy")),
    ("SMALL", 4_000_000, ("JAX",)),
    ("MEDIUM", 2_000, ("JAX", "NumPy", "PyTorch")),
    ("MEDIUM", 150_000, ("JAX", "NumPy")),
    ("LARGE", 1_500, ("JAX", "NumPy")),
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


def training() -> None:
    names = [name for name in _CONTENDERS if "," not in name]

    def rows() -> Iterator[list[Any]]:
        for workload, epochs, peers in _RUNS:
            jobs = {
                name: functools.partial(
                    python,
                    "-c",
                    _TRAIN.format(module=module, workload=workload, epochs=epochs, options=options),
                )
                for name, (module, options) in _CONTENDERS.items()
                if name.split(",")[0] in ("nntoolbox", *peers)
            }
            times = fastest(jobs, rounds=3 if epochs < 30_000 and workload != "LARGE" else 1)
            times["JAX"] = min(times["JAX"], times.pop("JAX, in rows"))
            lead = min(times[name] for name in peers) / times["nntoolbox"]
            cells = [times.get(name, "") for name in names]
            yield [f"{workload.lower()}, {epochs:,} epochs", *cells, f"**{lead:.1f}×**"]

    python("-c", _TRAIN.format(module="with_nntoolbox", workload="TINY", epochs=1, options=""))
    print_table("Whole processes, Rprop, in seconds", ["run", *names, "lead"], rows())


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
        workload = f"Workload(2, (3, 1), 4, '{trainer}')"
        code = _TRAIN.format(module="with_nntoolbox", workload=workload, epochs=1, options="")
        start = time.perf_counter()
        python("-c", code, env=os.environ | {"NUMBA_CACHE_DIR": cache})
        return time.perf_counter() - start

    def rows() -> Iterator[list[Any]]:
        with tempfile.TemporaryDirectory() as shared:
            seconds("traingd", shared)
            for trainer in ("trainrp", "trainscg", "traincgb", "trainbfg", "trainlm", "trainbr"):
                with tempfile.TemporaryDirectory() as empty:
                    caches = empty, shared, shared
                    yield [f"`{trainer}`", *(seconds(trainer, cache) for cache in caches)]

    header = ["trainer", "as the very first", "after other trainers", "cached"]
    print_table("Compiling: a whole process, in seconds", header, rows())
