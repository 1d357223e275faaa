"""The cells that hold a network's parts: ``net.layers``, ``net.biases`` and their like."""

from copy import copy
from typing import Any, NoReturn

import numpy as np

from nntoolbox.messages import warn
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.names import is_blank
from nntoolbox.toolbox.network.cells import ABSENT, LINK_CELLS, cell_entries, model_slots
from nntoolbox.toolbox.network.layer_part import LayerPart
from nntoolbox.toolbox.network.link_part import link_part
from nntoolbox.toolbox.network.parts import Part
from nntoolbox.toolbox.network.port_part import InputPart, OutputPart
from nntoolbox.values import Cell


class PartCell(Cell):
    """A cell of parts, with an empty array for each absent one. A copy is a plain `Cell`."""

    __slots__ = ("_name",)
    _is_part_of_network = True  # so a script that keeps it gets a copy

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
        elif is_blank(value):
            return
        elif isinstance(part, _NoOutput):
            part._report_assignment()
        else:
            raise ValueError(
                f"{self._name}: an entry without a connection must stay empty. Switch the "
                "connection on first, in net.biasConnect, net.inputConnect or net.layerConnect."
            )

    def __repr__(self) -> str:
        parts = [f"{part._label()}\n{part!r}" for part in self if isinstance(part, Part)]
        return "\n\n".join(parts) or "(no connections)"

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, ([copy(one) if isinstance(one, Part) else ABSENT for one in self], self.shape)


class _NoOutput(np.ndarray):
    """The empty entry of a layer that is no output. MATLAB ignores what is assigned to it."""

    @classmethod
    def of(cls, model: Model, layer: int) -> "_NoOutput":
        entry = ABSENT.view(cls)
        meant = " or ".join(f"net.outputs[{number}]" for number in model.outputs)
        advice = f"Did you mean {meant}?" if meant else "Set net.outputConnect first."
        vars(entry)["_fault"] = f"layer {layer} is not an output. {advice}"
        return entry

    def _report_assignment(self) -> None:
        warn(f"This assignment to net.outputs does nothing, because {self._fault}")

    def __setattr__(self, name: str, value: Any) -> None:
        self._report_assignment()

    def __getattr__(self, name: str) -> NoReturn:
        fault = vars(self).get("_fault", "it is empty.")
        raise AttributeError(f"This entry of net.outputs has no property {name!r}: {fault}")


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
    return [link_part(model, slot) if slot in model.links else ABSENT for slot in slots], shape


def _output(model: Model, layer: int) -> Any:
    if layer in model.outputs:
        return OutputPart(model, ("output", layer))
    return _NoOutput.of(model, layer)
