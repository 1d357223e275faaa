"""``nntoolbox show``: describe the networks and variables in a MAT-file."""

import argparse
import textwrap
from typing import Any

import numpy as np

from nntoolbox.export.plan import plan_for
from nntoolbox.export.python import python_formula
from nntoolbox.export.scaling import function_of
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.files.matfiles import load, networks_in, places
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.model.labels import kept_names
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.values import Struct
from nntoolbox.values.networks import is_network
from nntoolbox.values.struct import summary

_LINE_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a MAT-file that MATLAB or nntoolbox saved")
    parser.add_argument(
        "names",
        nargs="*",
        default=[],
        metavar="VARIABLE",
        help="show only these variables (default: all)",
    )
    parser.add_argument(
        "--weights", action="store_true", help="also print each network's weights and scaling"
    )


def execute(arguments: argparse.Namespace) -> int:
    variables = load(arguments.file, *arguments.names)
    if not isinstance(variables, Struct):
        print(f"{arguments.file} is a table of {len(variables)}x{variables.shape[1]} numbers.")
        return 0
    if not len(variables):
        missing = "such variables" if arguments.names else "variables"
        raise ValueError(f"{arguments.file} has no {missing}.")
    width = max(map(len, variables))
    for name in variables:
        line = f"{name:<{width}}  {_in_brief(variables[name])}"
        print(line if len(line) <= _LINE_WIDTH else f"{line[: _LINE_WIDTH - 3]}...")
    for place, net in networks_in(variables).items():
        _print_section(place, net.reason if isinstance(net, Unsupported) else str(net))
        if is_network(net) and (names := _names(net)):
            _print_section(f"{place}, row by row", names)
        if arguments.weights and is_network(net):
            _print_section(f"{place}, step by step", _numbers(net))
    if arguments.weights:
        for name, value in vars(variables).items():
            if function := function_of(value):
                _print_section(f"{name}, the settings of {function}", _fields(value))
    for name in variables:
        for place, value in places(variables[name], name):
            if isinstance(value, TrainingRecord):
                _print_section(place, str(value))
    return 0


def _names(net: Network) -> str:
    """What each row of the inputs and outputs means, if the network knows it."""
    return "\n".join(
        f"{kind} {number}: {name}"
        for kind in ("input", "output")
        for number, name in enumerate(kept_names(model_of(net, "show"), kind), 1)
    )


def _numbers(net: Network) -> str:
    """All the numbers of a network, in the order in which `sim` uses them."""
    plan = plan_for(net, "show", allows_delays=True)
    lines = [*plan.description]
    for step in plan.steps:
        lines += ["", f"{step.name} = {python_formula(step)}  # {step.note}"]
        lines += [f"{name} =\n{_table(values)}" for name, values in step.constants]
    return "\n".join(lines)


def _fields(settings: Struct) -> str:
    arrays = {name: value for name, value in vars(settings).items() if not isinstance(value, str)}
    return "\n".join(f"{name} =\n{_table(np.asarray(one))}" for name, one in arrays.items())


def _table(values: Any) -> str:
    if np.size(values):
        rows = np.reshape(values, (len(np.atleast_1d(values)), -1)).tolist()
    else:
        rows = []
    return "\n".join("".join(f"{number:17.9g}" for number in row) for row in rows)


def _in_brief(value: Any) -> str:
    if isinstance(value, Unsupported):
        return f"{value.kind} (not supported)"
    if isinstance(value, TrainingRecord):
        return "training record"
    if is_network(value):
        return "network"
    brief = summary(value)
    if brief.endswith("ndarray]"):
        return brief.replace("ndarray", str(value.dtype))
    return brief


def _print_section(title: str, text: str) -> None:
    print(f"\n{title}:\n{textwrap.indent(text, '  ')}")
