"""``nntoolbox show``: describe the networks and variables in a MAT-file."""

import argparse
import textwrap
from typing import Any

from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.files.matfiles import load, networks_in, places
from nntoolbox.toolbox.model.core import is_network
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.values import Struct
from nntoolbox.values.struct import summary

_LINE_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a MAT-file that MATLAB or nntoolbox saved")
    parser.add_argument(
        "names", nargs="*", default=[], metavar="VARIABLE", help="only these (default: all)"
    )


def execute(arguments: argparse.Namespace) -> int:
    variables = load(arguments.file, *arguments.names)
    if not isinstance(variables, Struct):
        print(f"{arguments.file} is a table of {len(variables)}x{variables.shape[1]} numbers.")
        return 0
    if not len(variables):
        raise ValueError(f"{arguments.file} has no {'such ' * bool(arguments.names)}variables.")
    width = max(map(len, variables))
    for name in variables:
        line = f"{name:<{width}}  {_in_brief(variables[name])}"
        print(line if len(line) <= _LINE_WIDTH else f"{line[: _LINE_WIDTH - 3]}...")
    for place, net in networks_in(variables).items():
        _print_section(place, net.reason if isinstance(net, Unsupported) else str(net))
    for name in variables:
        for place, value in places(variables[name], name):
            if isinstance(value, TrainingRecord):
                _print_section(place, str(value))
    return 0


def _in_brief(value: Any) -> str:
    if isinstance(value, Unsupported):
        return f"{value.kind} (not supported)"
    if isinstance(value, TrainingRecord):
        return "training record"
    if is_network(value):
        return "network"
    brief = summary(value)
    return brief.replace("ndarray", str(value.dtype)) if brief.endswith("ndarray]") else brief


def _print_section(title: str, text: str) -> None:
    print(f"\n{title}:\n{textwrap.indent(text, '  ')}")
