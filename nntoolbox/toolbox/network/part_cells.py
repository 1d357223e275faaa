"""The cells that hold a network's parts: ``net.layers``, ``net.biases`` and their like."""

from copy import copy
from typing import Any

from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.names import is_blank
from nntoolbox.toolbox.network.cells import ABSENT, LINK_CELLS, cell_entries, cell_slots
from nntoolbox.toolbox.network.parts import LayerPart, Part, link_part
from nntoolbox.toolbox.network.port_part import PortPart
from nntoolbox.values import Cell


class PartCell(Cell):
    """A cell of parts, with an empty array for each absent one. A copy is a plain `Cell`."""

    __slots__ = ("_name",)

    def __init__(self, model: Model, name: str) -> None:
        super().__init__(*_parts(model, name))
        self._name = f"net.{name}"

    def __setitem__(self, index: Any, value: Any) -> None:
        self._assign_entry(self[index], value)

    def assign(self, values: Any) -> None:
        for part, value in zip(self, cell_entries(values, self.shape, self._name), strict=True):
            self._assign_entry(part, value)

    def _assign_entry(self, part: Any, value: Any) -> None:
        if isinstance(part, Part):
            part._assign(value)
        elif not is_blank(value):
            raise ValueError(f"{self._name}: an entry without a connection must stay empty.")

    def __repr__(self) -> str:
        parts = [f"{part._label()}\n{part!r}" for part in self if isinstance(part, Part)]
        return "\n\n".join(parts) or "(no connections)"

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, ([copy(part) for part in self.items], self.shape)


def _parts(model: Model, name: str) -> tuple[list[Any], tuple[int, int]]:
    depth = len(model.layers)
    if name == "inputs":
        return [PortPart(model, "input")], (1, 1)
    if name == "outputs":
        return [*[ABSENT] * (depth - 1), PortPart(model, "output")], (1, depth)
    if name == "layers":
        return [LayerPart(model, number) for number in range(1, depth + 1)], (depth, 1)
    slots, shape = cell_slots(LINK_CELLS[name], depth)
    return [link_part(model, slot) if slot in model.links else ABSENT for slot in slots], shape
