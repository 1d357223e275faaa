"""The arguments of a plot that takes several sets of data, each with an optional name."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, require_same_size


class NamedSet(NamedTuple):
    name: str
    matrices: Sequence[Any]


def named_sets(function: str, arguments: Sequence[Any], form: Sequence[str]) -> list[NamedSet]:
    """Cut ``t1, y1, "name1", t2, y2, ...`` into sets. `form` names the matrices of one set."""
    sets: list[NamedSet] = []
    rest = list(arguments)
    while rest or not sets:
        matrices, rest = rest[: len(form)], rest[len(form) :]
        if len(matrices) < len(form) or any(isinstance(entry, str) for entry in matrices):
            listed = ", ".join(form)
            raise TypeError(
                f"{function}: set {len(sets) + 1} is incomplete. Each set is {listed} and an "
                f'optional name, as in {function}({listed}, "Training", {listed}, "Test").'
            )
        sets.append(NamedSet(rest.pop(0) if rest and isinstance(rest[0], str) else "", matrices))
    return sets


def compared_sets(function: str, arguments: Sequence[Any]) -> list[tuple[str, Floats, Floats]]:
    """The name, and copies of the targets and outputs, of each set."""
    sets = []
    for name, (t, y) in named_sets(function, arguments, ("t", "y")):
        targets = as_matrix(t, function, "t", allow_empty=True)
        outputs = as_matrix(y, function, "y", allow_empty=True)
        if targets.size or outputs.size:  # a division may leave a set without samples
            require_same_size(function, targets, outputs, "t", "y")
        sets.append((name, targets.copy(), outputs.copy()))
    return sets
