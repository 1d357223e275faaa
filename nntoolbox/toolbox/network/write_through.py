"""Structures and cells that pass each edit on to the network from which they were read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nntoolbox.toolbox.arguments.name_value import in_any_case
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.neuron_positions import after_assignment
from nntoolbox.toolbox.model.parameters import Group, Parameters
from nntoolbox.values import Cell, Struct
from nntoolbox.values.cell import CellIndex


class LiveStruct(Struct):
    """A structure of a network. A copy of it is a plain `Struct`.

    `commit` takes a field's name and value, and returns all the fields after that edit.
    """

    __slots__ = ("_commit", "_ignores_case")
    _is_part_of_network = True  # so a script that keeps it gets a copy

    def __init__(
        self,
        fields: Mapping[str, Any],
        commit: Callable[[str, Any], Mapping[str, Any]],
        ignores_case: bool = True,
    ) -> None:
        self.__dict__.update(fields)
        object.__setattr__(self, "_commit", commit)
        object.__setattr__(self, "_ignores_case", ignores_case)

    def __getattr__(self, name: str) -> Any:
        may_differ = not name.startswith("_") and (self._ignores_case or name.islower())
        if may_differ and (field := in_any_case(name, self)):
            return self.__dict__[field]
        return super().__getattr__(name)

    def __setattr__(self, name: str, value: object) -> None:
        self.__dict__.update(self._commit(name, value))

    def __reduce__(self) -> tuple[Any, ...]:
        return Struct, (dict(vars(self)),)


class LiveCell(Cell):
    """A cell of a network. A copy of it is a plain `Cell`.

    `commit` takes all the entries after an edit.
    """

    __slots__ = ("_commit",)
    _is_part_of_network = True  # so a script that keeps it gets a copy

    def __init__(self, items: Iterable[Any], commit: Callable[[Cell], None]) -> None:
        super().__init__(items)
        self._commit = commit

    def __setitem__(self, index: CellIndex, value: object) -> None:
        edited = Cell(self.items, self.shape)
        edited[index] = value
        self._commit(edited)
        self.items = edited.items

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, (self.items, self.shape)


def live_parameters(
    model: Model, read: Callable[[], tuple[Group, Parameters]], store: Callable[[Parameters], None]
) -> LiveStruct:
    """A parameter structure whose edits are checked and then stored."""

    def commit(name: str, value: object) -> Parameters:
        group, current = read()
        fields = group.edited(current, name, value)
        store(fields)
        after_assignment(model)
        return fields

    group, current = read()
    return LiveStruct(current, commit, group.release.ignores_case)
