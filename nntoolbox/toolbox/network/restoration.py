"""Rebuild a model from the fields that any version of the toolbox, or of nntoolbox, saves."""

from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats, join
from nntoolbox.toolbox.arguments import as_array, as_number, is_empty, size_text
from nntoolbox.toolbox.model.checks import MOST_PARTS
from nntoolbox.toolbox.model.choices import DEFAULTS
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parts import Layer, Link
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot
from nntoolbox.toolbox.network import saved_parts
from nntoolbox.toolbox.network.saved_parts import DAMAGED, entries, field, text
from nntoolbox.toolbox.network.weight_cells import (
    CONNECT_MATRICES,
    LINK_CELLS,
    WEIGHT_CELLS,
    cell_slots,
)
from nntoolbox.toolbox.releases import RELEASES, Release, release_that_saved
from nntoolbox.values import Cell, Struct

OWN_MARK = "nntoolboxRelease"


def is_network_fields(structure: object) -> bool:
    """Whether this is a structure in which nntoolbox saved a network."""
    return isinstance(structure, Struct) and OWN_MARK in structure


def restore_model(fields: Struct) -> Model:
    release, is_own = _release(fields), OWN_MARK in fields
    saved_inputs, saved_layers = list(fields.inputs), list(fields.layers)
    if max(len(saved_inputs), len(saved_layers)) > MOST_PARTS:
        raise ValueError(f"{DAMAGED}: it has more than {MOST_PARTS} inputs or layers.")
    saved_outputs = {i: fields.outputs[i] for i in _flagged(fields.outputConnect)}
    if is_own and "numOutputs" not in fields:
        # Format version 1 kept its one output at the last layer, wherever outputConnect pointed.
        saved_outputs = {i: _version_1_output(fields, i) for i in saved_outputs}
    saved_links = _saved_links(fields, len(saved_inputs), len(saved_layers))

    inputs = tuple(saved_parts.port(saved, "input") for saved in saved_inputs)
    layers = tuple(saved_parts.layer(saved, release) for saved in saved_layers)
    outputs = {i: saved_parts.port(saved, "output") for i, saved in saved_outputs.items()}
    links = {slot: saved_parts.link(saved) for slot, saved in saved_links.items()}
    arrays = _saved_arrays(fields)
    _require_fit(inputs, layers, links, outputs, arrays)
    choices = {
        role: saved_parts.choice(fields, role, defaults, is_own)
        for role, defaults in DEFAULTS[release.name].items()
    }
    model = Model(release, inputs, layers, links, outputs, choices)
    model.parameters = model.wiring.fitting(arrays, crops=False)
    _restore_settings(model, fields)

    parts: dict[Any, Struct] = {"net": fields, **dict(enumerate(saved_layers, 1)), **saved_links}
    parts |= {("input", number): saved for number, saved in enumerate(saved_inputs, 1)}
    parts |= {("output", layer): saved for layer, saved in saved_outputs.items()}
    model.user_data = {
        key: deepcopy(part.userdata) for key, part in parts.items() if _has_user_data(part)
    }
    return model


def _restore_settings(model: Model, fields: Struct) -> None:
    model.name, model.initialiser = text(fields, "name"), text(fields, "initFcn")
    model.divide_mode = text(fields, "divideMode", "sample")
    model.derivative = text(fields, "derivFcn", "defaultderiv")
    # Toolbox 6 marks an Elman network's truncated derivatives in another way.
    if text(fields, "gradientFcn") in ("calcgrad", "calcjx") and model.wiring.graph.layer_delay:
        model.derivative = text(fields, "derivFcn", "staticderiv")
    model.sample_time = as_number(field(fields, "sampleTime", 1.0), DAMAGED, "sampleTime")
    model.plots = tuple(entries(fields, "plotFcns"))
    if "targetConnect" in fields and not model.release.modern:
        targets = _flagged(fields.targetConnect)
        model.targets = None if targets and targets == tuple(model.outputs) else targets
    start = field(fields, "revert", field(fields, "revertProps"))
    if isinstance(start, Struct):
        weights = model.wiring.fitting(_saved_arrays(start), model.release.crops_weights)
        model.initial = model.wiring, join(weights)


def _release(fields: Struct) -> Release:
    if OWN_MARK in fields:
        return RELEASES[fields[OWN_MARK]]
    version = field(fields, "version", "4")
    return release_that_saved(float(np.asarray(version).item()))


def _flagged(flags: Any) -> tuple[int, ...]:
    return tuple((np.flatnonzero(as_array(flags, DAMAGED, "a connection")) + 1).tolist())


def _version_1_output(fields: Struct, layer: int) -> Struct:
    saved = fields.outputs[layer]
    if isinstance(saved, Struct):
        return saved
    return Struct(size=fields.layers[layer].size)


def _saved_links(fields: Struct, inputs: int, layers: int) -> dict[Slot, Struct]:
    found: dict[Slot, Struct] = {}
    for name, kind in LINK_CELLS.items():
        slots, _ = cell_slots(kind, inputs, layers)
        connected = as_array(fields[CONNECT_MATRICES[kind]], DAMAGED, name).ravel("F")
        saved = entries(fields, name)
        if not len(slots) == len(connected) == len(saved):
            raise ValueError(f"{DAMAGED}: its {name} do not match its number of layers.")
        found |= {slot: one for slot, on, one in zip(slots, connected, saved, strict=True) if on}
    return found


def _saved_arrays(fields: Struct) -> dict[Slot, Floats]:
    """The saved weights and biases, by slot.

    Each cell is read by its own shape, because `revert` may date from before ``closeloop``.
    """
    arrays = {}
    for kind, name in WEIGHT_CELLS.items():
        cell = field(fields, name)
        for position, value in enumerate(cell if isinstance(cell, Cell) else ()):
            source, layer = (0, position) if kind == BIAS else divmod(position, cell.shape[0])
            if not is_empty(value):
                array = np.atleast_2d(as_array(value, DAMAGED, name))
                arrays[Slot(layer + 1, kind, source + 1)] = array.copy("F")
    return arrays


def _require_fit(
    inputs: tuple[Port, ...],
    layers: tuple[Layer, ...],
    links: dict[Slot, Link],
    outputs: dict[int, Port],
    arrays: dict[Slot, Floats],
) -> None:
    for number, port in outputs.items():
        if port.processed_size != layers[number - 1].size:
            raise ValueError(f"{DAMAGED}: layer {number} and its output differ in size.")
        fed = port.feedback.input
        if fed > len(inputs) or (fed and inputs[fed - 1].size != port.size):
            raise ValueError(f"{DAMAGED}: output {number} does not fit the input that it feeds.")
    widths = {
        BIAS: [1],
        INPUT: [port.processed_size for port in inputs],
        LAYER: [layer.size for layer in layers],
    }
    for slot, link in links.items():
        shape = layers[slot.layer - 1].size, widths[slot.kind][slot.source - 1] * len(link.delays)
        if 0 not in shape and (slot not in arrays or arrays[slot].shape != shape):
            found = size_text(arrays[slot]) if slot in arrays else "missing"
            raise ValueError(
                f"{DAMAGED}: a weight or bias of layer {slot.layer} should be "
                f"{shape[0]}x{shape[1]}, but it is {found}."
            )


def _has_user_data(part: Struct) -> bool:
    """Whether the part's ``userdata`` holds more than MATLAB's placeholder note."""
    value = vars(part).get("userdata", Struct())
    if not isinstance(value, Struct):
        return True
    return bool(value) and not (list(value) == ["note"] and "Put your custom" in str(value.note))
