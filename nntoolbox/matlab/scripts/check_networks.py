"""The functions and properties that a script names for its networks, checked without running it.

Each setting is tried on a small network, so `check` refuses exactly what running would.
"""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

import nntoolbox
from nntoolbox.matlab.core.registry import entries
from nntoolbox.messages import NotSupportedError
from nntoolbox.spelling import for_matlab_reader
from nntoolbox.toolbox.network.part_cells import PartCell
from nntoolbox.toolbox.network.properties import Properties
from nntoolbox.toolbox.unsupported import UNSUPPORTED, refuse_if_unsupported
from nntoolbox.translate import Finding
from nntoolbox.translate.analysis.program import Program, Routine
from nntoolbox.translate.parsing import syntax
from nntoolbox.values import Cell

_MOST_LAYERS = 9  # of the network on which settings are tried


def network_findings(program: Program, routine: Routine) -> Iterator[Finding]:
    """What the assignments of one routine ask of a network that we do not support."""
    assignments = [node for node in syntax.walk(routine.body) if type(node) is syntax.Assign]
    networks, others = set[str](), set[str]()
    for node in assignments:
        if isinstance(node.targets[0], syntax.Name):
            kind = networks if _makes_network(node.value, program, routine) else others
            kind.add(node.targets[0].name)
    for node in assignments:
        target = node.targets[0]
        if target is None:
            continue
        try:
            if _makes_network(node.value, program, routine):
                _refuse_unsupported(syntax.as_call(node.value)[1])
            elif _last_name(target).lower().endswith("fcn"):
                _refuse_unsupported([node.value])
            if syntax.as_call(syntax.root_of(target))[0] in networks - others:
                with for_matlab_reader():
                    _try_setting(syntax.steps_of(target), _literal(node.value))
        except (NotSupportedError, AttributeError, ValueError) as error:
            yield Finding("unsupported", routine.file.source.name, node.line, str(error))


def _makes_network(value: syntax.Expression, program: Program, routine: Routine) -> bool:
    name = syntax.as_call(value)[0]
    if name not in entries() or name in routine.variables or program.resolve(name, routine.file):
        return False
    return entries()[name].gives == "network"


def _last_name(target: syntax.Expression) -> str:
    match target:
        case syntax.Name(name) | syntax.Field(_, syntax.Text(name)):
            return name
    return ""


def _literal(value: syntax.Expression) -> str | Cell | None:
    """The name, or the cell of names, that an expression spells out."""
    if isinstance(value, syntax.HandleTo):
        return value.target.name
    if isinstance(value, syntax.CellLiteral):
        names = syntax.literal_texts([entry for row in value.rows for entry in row])
        return None if names is None else Cell(names)
    return value.value if isinstance(value, syntax.Text | syntax.String) else None


def _refuse_unsupported(values: list[syntax.Expression]) -> None:
    for literal in filter(None, map(_literal, values)):
        for name in literal if isinstance(literal, Cell) else [literal]:
            if name in UNSUPPORTED:
                refuse_if_unsupported(name)


def _indices(step: syntax.Expression) -> tuple[int, ...]:
    """The subscripts in a step's braces. Any that is not a small literal number becomes 1."""
    if not isinstance(step, syntax.Brace):
        return ()
    numbers = [syntax.literal_number(argument) or 1 for argument in step.arguments]
    return tuple(int(number) if number in range(1, _MOST_LAYERS + 1) else 1 for number in numbers)


def _try_setting(steps: list[syntax.Expression], value: str | Cell | None) -> None:
    """Follow the steps into a network that has every kind of part, and name a function there."""
    count = max((index for step in steps for index in _indices(step)), default=1)
    row, square = np.ones(count), np.ones((count, count))
    part: Any = nntoolbox.network(count, count, row, square, square, row)
    for step in steps:
        name, indices = _last_name(step), _indices(step)
        if indices and isinstance(part, PartCell):
            part = part[indices if len(indices) == 2 and min(part.shape) == count else indices[0]]
        elif name and isinstance(part, Properties):
            owner, part = part, getattr(part, name)
        else:
            return  # numbers and parameters depend on the rest of the network
    if steps and value is not None and name.lower().endswith(("fcn", "fcns")):
        with warnings.catch_warnings(action="ignore"):
            setattr(owner, name, value)
