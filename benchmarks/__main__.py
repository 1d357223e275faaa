"""Time nntoolbox beside its peers, under default settings. Without a section, the usual ones."""

import argparse
import importlib
import os
import platform
import time
from importlib.metadata import distributions

from benchmarks import timing

# Each section's module and function.
SECTIONS = {
    "rprop": "epochs.rprop",
    "levenberg": "epochs.levenberg",
    "libraries": "epochs.libraries",
    "trainers": "epochs.trainers",
    "batch-maps": "learning_rules.batch_maps",
    "sequential-maps": "learning_rules.sequential_maps",
    "lvq": "learning_rules.quantizers",
    "perceptrons": "learning_rules.perceptrons",
    "linear-layers": "learning_rules.linear_layers",
    "filters": "learning_rules.filters",
    "newrb": "radial_design.main",
    "radial-sim": "radial_simulation.main",
    "dynamic": "dynamic.epochs",
    "long-series": "dynamic.lengths",
    "single-steps": "dynamic.single_steps",
    "calls": "calls.main",
    "startup": "processes.appendix",
    "searches": "processes.searches",
    "memory": "processes.memory",
    "compiling": "processes.compiling",
    "sweeps": "sweeps.main",
    "scripts": "scripts.main",
    "reading": "reading.main",
    "notebook": "live_curve.main",
    "random": "random_numbers.main",
}
USUAL = ("rprop", "levenberg", "searches", "startup", "calls", "compiling")


def _setting() -> str:
    """What the figures depend on. A pinned OPENBLAS_CORETYPE would handicap the peers."""
    installed = {package.name.lower(): package.version for package in distributions()}
    names = [name for name in ("numpy", "numba", "jax", "torch") if name in installed]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    parts = [f"{cores} cores", f"Python {platform.python_version()}"]
    parts += [f"{name} {installed[name]}" for name in names]
    return ", ".join([*parts, f"OPENBLAS_CORETYPE {os.environ.get('OPENBLAS_CORETYPE', 'unset')}"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=0, help="draws other random shapes")
    parser.add_argument("--one-core", action="store_true", help="count processor time on one core")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(unknown)}")
    if arguments.one_core:
        timing.use_one_core()
    print(_setting())
    for section in arguments.sections or USUAL:
        began = time.perf_counter()
        module, name = SECTIONS[section].split(".")
        function = getattr(importlib.import_module(f"benchmarks.{module}"), name)
        function(*[arguments.seed] * (section in ("rprop", "levenberg")))
        print(f"\n({section} took {time.perf_counter() - began:.0f} s)")


if __name__ == "__main__":
    main()
