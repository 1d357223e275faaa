"""The cells of a network that have an entry for each possible connection."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_array, is_empty, size_text
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.neuron_positions import after_assignment
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot, Wiring
from nntoolbox.values import Cell
from nntoolbox.values.cell import CellIndex

ABSENT = np.zeros((0, 0))
_FLOAT = np.dtype(np.float64)
LINK_CELLS = {"biases": BIAS, "inputWeights": INPUT, "layerWeights": LAYER}
WEIGHT_CELLS = {INPUT: "IW", LAYER: "LW", BIAS: "b"}
CONNECT_MATRICES = {BIAS: "biasConnect", INPUT: "inputConnect", LAYER: "layerConnect"}


@lru_cache(maxsize=64)
def cell_slots(kind: int, inputs: int, layers: int) -> tuple[tuple[Slot, ...], tuple[int, int]]:
    """The connections behind b, IW or LW, column by column, and that cell's shape."""
    sources = {BIAS: 1, INPUT: inputs, LAYER: layers}[kind]
    slots = (Slot(i + 1, kind, j + 1) for j in range(sources) for i in range(layers))
    return tuple(slots), (layers, sources)


def model_slots(model: Model, kind: int) -> tuple[tuple[Slot, ...], tuple[int, int]]:
    return cell_slots(kind, len(model.inputs), len(model.layers))


class _WeightTable(NamedTuple):
    """Where the entries of b, IW or LW lie among a model's parameters."""

    wiring: Wiring
    label: str
    slots: tuple[Slot, ...]
    shape: tuple[int, int]
    places: list[tuple[int, int]]  # the position in the cell and the place among the parameters
    shortcuts: dict[CellIndex, tuple[int, int, tuple[tuple[int, ...], ...]]]  # and shapes that fit


@lru_cache(maxsize=256)
def _weight_table(wiring: Wiring, kind: int) -> _WeightTable:
    slots, shape = cell_slots(kind, len(wiring.graph.inputs), len(wiring.graph.layers))
    table = _WeightTable(wiring, f"net.{WEIGHT_CELLS[kind]}", slots, shape, [], {})
    for position, slot in enumerate(slots):
        if (place := wiring.positions.get(slot)) is not None:
            table.places.append((position, place))
            rows, columns = size = wiring.shapes[place]
            entry = position, place, (size, (rows * columns,)) if 1 in size else (size,)
            table.shortcuts[position + 1] = table.shortcuts[slot.layer, slot.source] = entry
    return table


class WeightCell(Cell):
    """``net.IW``, ``net.LW`` or ``net.b``: the network's own arrays. A copy is a plain `Cell`."""

    __slots__ = ("_model", "_table")
    _is_part_of_network = True  # so a script that keeps it gets a copy
    shape: tuple[int, int]

    def __init__(self, model: Model, kind: int) -> None:
        self._model = model
        table = self._table = _weight_table(model.wiring, kind)
        self.shape = table.shape
        # The arrays of this moment: `old = net.IW` outlives a later `net.IW[1, 1] = other`.
        self.items = items = [ABSENT] * len(table.slots)
        for position, place in table.places:
            items[position] = model.parameters[place]

    def __setitem__(self, index: CellIndex, value: object) -> None:
        # A search assigns millions of times, so the usual case skips the general checks.
        table, model = self._table, self._model
        if (
            type(value) is np.ndarray
            and type(index) in (int, tuple)
            and table.wiring is model.wiring
        ):
            position, place, shapes = table.shortcuts.get(index, (0, 0, ()))
            if value.shape in shapes and value.dtype is _FLOAT:
                if value.ndim == 2:
                    array = value.copy("F")
                else:
                    array = value.reshape(shapes[0]).copy("F")
                self.items[position] = model.parameters[place] = array
                after_assignment(model)
                return
        position = self.position(index)
        self._store(position, self._checked(position, value))
        after_assignment(model)

    def assign(self, values: Any) -> None:
        """Replace every entry, or none if one of them does not fit."""
        entries = cell_entries(values, self.shape, self._table.label)
        for position, array in enumerate([self._checked(*entry) for entry in enumerate(entries)]):
            self._store(position, array)

    def _store(self, position: int, array: Floats) -> None:
        if array is not ABSENT:
            model = self._model
            model.parameters[model.wiring.positions[self._table.slots[position]]] = array
            self.items[position] = array

    def _checked(self, position: int, value: object) -> Floats:
        wiring = self._model.wiring
        place = wiring.positions.get(self._table.slots[position])
        if place is None:
            if is_empty(value):
                return ABSENT
            raise ValueError(
                f"{self._label(position)} must stay empty: there is no such connection."
            )
        shape = wiring.shapes[place]
        if 0 in shape and is_empty(value):
            return np.zeros(shape)
        array = as_array(value, self._label(position), "the value")
        if array.ndim < 2:
            array = array.reshape((-1, 1) if shape[1] == 1 else (1, -1))
        if array.shape != shape:
            if 0 in shape:
                hint = (
                    " The network has no sizes yet: call net = configure(net, p, t) first, or set "
                    f"net.inputs{spelling.braces('j')}.size "
                    f"and net.layers{spelling.braces('i')}.size."
                )
            else:
                if array.shape[::-1] == shape:
                    hint = " Did you mean its transpose?"
                else:
                    hint = ""
            raise ValueError(
                f"{self._label(position)} must be {shape[0]}x{shape[1]}, "
                f"but the value is {size_text(array)}.{hint}"
            )
        return array.copy("F")

    def _label(self, position: int) -> str:
        return self._table.label + spelling.braces(self._table.slots[position].subscripts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, ([array.copy() for array in self.items], self.shape)


def cell_entries(values: Any, shape: tuple[int, ...], what: str) -> list[Any]:
    """The entries of a cell, or of a list (of rows, for a table), column by column."""
    rows, columns = shape
    entries = list(values) if isinstance(values, Cell | list | tuple) else []
    is_table = columns > 1 and rows > 1 and not isinstance(values, Cell) and len(entries) == rows
    if is_table and all(isinstance(row, list | tuple) and len(row) == columns for row in entries):
        entries = [row[column] for column in range(columns) for row in entries]
    if len(entries) != rows * columns:
        cell = spelling.spelled("a Cell or list", "a cell")
        raise ValueError(
            f"{what} is a {rows}x{columns} cell, so it takes {cell} of {rows * columns} "
            f"entries. To set one of them, write {what}{spelling.braces('i, j')} = value."
        )
    return entries
