"""Print the tables of docs/speed.md: ``python -m benchmarks [SECTION ...]``."""

import argparse
import importlib
import os
import platform
from importlib.metadata import distributions

# Each section's module and function.
SECTIONS = {
    "rprop": "epochs.rprop",
    "levenberg": "epochs.levenberg",
    "shapes": "epochs.shapes",
    "wide": "epochs.wide",
    "trainers": "epochs.trainers",
    "batch-maps": "learning_rules.batch_maps",
    "sequential-maps": "learning_rules.sequential_maps",
    "lvq": "learning_rules.quantizers",
    "perceptrons": "learning_rules.perceptrons",
    "filters": "learning_rules.filters",
    "newrb": "radial_design.main",
    "radial-sim": "radial_simulation.main",
    "dynamic": "dynamic.epochs",
    "long-series": "dynamic.lengths",
    "single-steps": "dynamic.single_steps",
    "calls": "calls.main",
    "startup": "processes.appendix",
    "processes": "processes.training",
    "memory": "processes.memory",
    "compiling": "processes.compiling",
    "sweeps": "sweeps.main",
    "scripts": "scripts.main",
    "reading": "reading.main",
    "notebook": "live_curve.main",
    "random": "random_numbers.main",
}


def _setting() -> str:
    """What the figures depend on. A pinned OPENBLAS_CORETYPE would handicap the peers."""
    installed = {package.name.lower(): package.version for package in distributions()}
    names = [name for name in ("numpy", "numba", "jax", "torch") if name in installed]
    parts = [f"{os.cpu_count()} cores", f"Python {platform.python_version()}"]
    parts += [f"{name} {installed[name]}" for name in names]
    return ", ".join([*parts, f"OPENBLAS_CORETYPE {os.environ.get('OPENBLAS_CORETYPE', 'unset')}"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=0, help="draws other random shapes")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(unknown)}")
    print(_setting())
    for section in arguments.sections or SECTIONS:
        module, name = SECTIONS[section].split(".")
        function = getattr(importlib.import_module(f"benchmarks.{module}"), name)
        function(*[arguments.seed] * (section == "shapes"))


if __name__ == "__main__":
    main()
