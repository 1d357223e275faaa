"""What `sim` computes, as a list of simple stages that each format spells in its own way."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot
from nntoolbox.toolbox.transfer import TRANSFERS
from nntoolbox.values import Struct

Rows = NDArray[np.int64]


class Scale(NamedTuple):
    """(x - offset) * gain + origin, with one offset and gain a variable."""

    offset: Floats
    gain: Floats
    origin: float


class Unscale(NamedTuple):
    """The reverse of `Scale`."""

    offset: Floats
    gain: Floats
    origin: float


class Select(NamedTuple):
    """These variables, counted from 0, in this order."""

    rows: Rows


class AppendConstants(NamedTuple):
    values: Floats


class MarkUnknowns(NamedTuple):
    """Replace NaN by `fill`, and append a flag for each variable: 1 where it was known, else 0."""

    fill: Floats


class RestoreUnknowns(NamedTuple):
    """Put NaN in each variable whose flag, which `flags` points to, is below its `least`."""

    flags: Rows
    least: Floats


Stage = Scale | Unscale | Select | AppendConstants | MarkUnknowns | RestoreUnknowns


class Layer(NamedTuple):
    transfer: int  # a constant of `engine.functions.transfers`
    bias: Floats
    weights: dict[int, Floats]  # by source: 0 is the processed input, and layers count from 1


class Plan(NamedTuple):
    inputs: int
    outputs: int
    before: list[tuple[str, Stage]]  # each with the name of its processing function
    layers: list[Layer]
    after: list[tuple[str, Stage]]

    @property
    def shape(self) -> str:
        hidden = [len(layer.bias) for layer in self.layers[:-1]]
        return "-".join(map(str, [self.inputs, *hidden, self.outputs]))


def plan_for(net: Any, caller: str) -> Plan:
    model = model_of(net, caller)
    model.require_runnable(caller)
    graph = model.wiring.graph
    is_plain = all(not layer.net_input for layer in graph.layers) and all(
        link.function == "dotprod" and (slot.kind != LAYER or slot.source < slot.layer)
        for slot, link in model.links.items()
    )
    has_one_way = len(model.inputs) == 1 and list(model.outputs) == [len(model.layers)]
    if model.wiring.has_memory or not (is_plain and has_one_way):
        raise NotSupportedError(f"{caller}: only feed-forward networks can be exported.")
    (input,), (output,) = model.inputs, model.outputs.values()
    arrays, layers = model.weights(), []
    for number, layer in enumerate(model.layers, 1):
        bias = arrays.get(Slot(number, BIAS), np.zeros(layer.size)).ravel()
        weights = {
            0 if slot.kind == INPUT else slot.source: array
            for slot, array in arrays.items()
            if slot.layer == number and slot.kind != BIAS
        }
        # A layer that reads nothing still gives one output a sample.
        weights = weights or {0: np.zeros((layer.size, input.processed_size))}
        layers.append(Layer(TRANSFERS[layer.transfer].kind(model.release.modern), bias, weights))
    before, after = (
        [(name, stage) for name, settings in steps for stage in _stages(name, settings, forward)]
        for steps, forward in ((input.steps, True), (output.steps[::-1], False))
    )
    return Plan(input.size, output.size, before, layers, after)


def _stages(name: str, settings: Struct, forward: bool) -> list[Stage]:
    if name in ("mapminmax", "mapstd"):
        origin = float(settings["ymin" if name == "mapminmax" else "ymean"])
        line = settings.xoffset.ravel(), settings.gain.ravel(), origin
        return [Scale(*line) if forward else Unscale(*line)]
    if name == "removeconstantrows":
        keep, remove = settings.keep - 1, settings.remove - 1
        restored = np.argsort(np.concatenate([keep, remove]))
        constants = AppendConstants(settings.constants.ravel())
        return [Select(keep)] if forward else [constants, Select(restored)]
    if name == "fixunknowns":
        return _unknown_stages(settings, forward)
    raise NotSupportedError(f"Exporting the processing function {name!r} is not supported.")


def _unknown_stages(settings: Struct, forward: bool) -> list[Stage]:
    """Each variable that had gaps is followed by its flag."""
    rows = np.arange(settings.xrows)
    gaps = np.isin(rows, settings.unknown - 1)
    present = np.column_stack([np.ones_like(gaps), gaps])
    if forward:
        order = np.column_stack([rows, rows + len(rows)])[present]
        return [MarkUnknowns(np.where(gaps, settings.xmeans.ravel(), np.nan)), Select(order)]
    places = rows + gaps.cumsum() - gaps
    flags, least = np.arange(settings.yrows), np.full(settings.yrows, -np.inf)
    flags[places[gaps]] += 1
    least[places[gaps]] = 0.5
    return [RestoreUnknowns(flags, least), Select(places)]
