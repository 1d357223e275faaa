"""The cells that hold a network's parts: ``net.layers``, ``net.biases`` and their like."""

from copy import copy
from typing import Any, NoReturn

import numpy as np

from nntoolbox import spelling
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import is_empty
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.wiring import Slot
from nntoolbox.toolbox.network.layer_part import LayerPart
from nntoolbox.toolbox.network.link_part import link_part
from nntoolbox.toolbox.network.part_base import Part
from nntoolbox.toolbox.network.port_part import InputPart, OutputPart
from nntoolbox.toolbox.network.weight_cells import (
    ABSENT,
    CONNECT_MATRICES,
    LINK_CELLS,
    cell_entries,
    model_slots,
)
from nntoolbox.values import Cell


class PartCell(Cell):
    """A cell of parts, with an empty array for each absent one. A copy is a plain `Cell`."""

    __slots__ = ("_name",)
    _is_part_of_network = True  # so a script that keeps it gets a copy

    def __init__(self, model: Model, name: str) -> None:
        super().__init__(*_parts(model, name))
        self._name = f"net.{name}"

    def __setitem__(self, index: Any, value: object) -> None:
        self._assign_entry(self[index], value)

    def assign(self, values: Any) -> None:
        for part, value in zip(self, cell_entries(values, self.shape, self._name), strict=True):
            self._assign_entry(part, value)

    def _assign_entry(self, part: Any, value: object) -> None:
        if isinstance(part, Part):
            part._assign(value)
        elif not is_empty(value):
            part._report_assignment()

    def __repr__(self) -> str:
        parts = [f"{part._label()}\n{part!r}" for part in self if isinstance(part, Part)]
        return "\n\n".join(parts) or "(no connections)"

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, ([copy(one) if isinstance(one, Part) else ABSENT for one in self], self.shape)


class _Absent(np.ndarray):
    """The empty entry of a part that the network lacks. MATLAB ignores what is assigned to it."""

    @classmethod
    def of(cls, name: str, reason: str) -> "_Absent":
        entry = ABSENT.view(cls)
        vars(entry).update(_name=f"net.{name}", _reason=reason)
        return entry

    def _report_assignment(self) -> None:
        warn(f"This assignment to {self._name} does nothing, because {self._reason}")

    def __setattr__(self, name: str, value: object) -> None:
        self._report_assignment()

    def __getattr__(self, name: str) -> NoReturn:
        owner = vars(self).get("_name", "the network")
        reason = vars(self).get("_reason", "it is empty.")
        raise AttributeError(f"This entry of {owner} has no property {name!r}: {reason}")


def _parts(model: Model, name: str) -> tuple[list[Any], tuple[int, int]]:
    layers = range(1, len(model.layers) + 1)
    if name == "inputs":
        count = len(model.inputs)
        return [InputPart(model, ("input", j + 1)) for j in range(count)], (count, 1)
    if name == "layers":
        return [LayerPart(model, number) for number in layers], (len(layers), 1)
    if name in ("outputs", "targets"):
        return [_output(model, number) for number in layers], (1, len(layers))
    slots, shape = model_slots(model, LINK_CELLS[name])
    return [_link(model, name, slot) for slot in slots], shape


def _link(model: Model, name: str, slot: Slot) -> Any:
    if slot in model.links:
        return link_part(model, slot)
    return _Absent.of(
        name,
        f"there is no connection at [{slot.subscripts}]. Switch it on first, in "
        f"net.{CONNECT_MATRICES[slot.kind]}.",
    )


def _output(model: Model, layer: int) -> Any:
    if layer in model.outputs:
        return OutputPart(model, ("output", layer))
    meant = " or ".join(f"net.outputs{spelling.braces(number)}" for number in model.outputs)
    if meant:
        advice = f"Did you mean {meant}?"
    else:
        advice = "Set net.outputConnect first."
    return _Absent.of("outputs", f"layer {layer} is not an output. {advice}")
