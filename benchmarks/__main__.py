"""Print the tables of docs/speed.md: ``python -m benchmarks [SECTION ...]``."""

import argparse
import importlib
import os
import platform
from importlib.metadata import version

# Each section's module and function.
SECTIONS = {
    "rprop": "epochs.rprop",
    "levenberg": "epochs.levenberg",
    "shapes": "epochs.shapes",
    "trainers": "epochs.trainers",
    "calls": "calls.main",
    "startup": "processes.appendix",
    "processes": "processes.training",
    "memory": "processes.memory",
    "compiling": "processes.compiling",
    "sweeps": "sweeps.main",
    "scripts": "scripts.main",
    "reading": "reading.main",
    "random": "random_numbers.main",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=0, help="draws other random shapes")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(unknown)}")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "jax", "torch"))
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, {libraries}")
    for section in arguments.sections or SECTIONS:
        module, name = SECTIONS[section].split(".")
        function = getattr(importlib.import_module(f"benchmarks.{module}"), name)
        function(*[arguments.seed] * (section == "shapes"))


if __name__ == "__main__":
    main()
