"""Garson's and Olden's measures of importance, which read only a network's weights.

Each gives a matrix with a row for each output and a column for each input.
"""

from typing import NoReturn

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import split_rows
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER

_NOT_INCREASING = ("radbas", "radbasn", "tribas")


def garson(model: Model) -> Floats:
    """Each neuron is divided among its sources in proportion to the sizes of its weights."""
    return as_shares(_sum_over_paths(model, "garson"))


def olden(model: Model) -> Floats:
    """The sum, over all paths from an input to an output, of the product of their weights."""
    for number, layer in enumerate(model.layers, 1):
        if layer.transfer in _NOT_INCREASING:
            _refuse("olden", f"{layer.transfer} in layer {number} does not rise with its input")
    return _sum_over_paths(model, "olden")


def as_shares(values: Floats) -> Floats:
    """Rows that add up to 1. A row of zeros stays as it is."""
    totals = values.sum(axis=1, keepdims=True)
    return values / np.where(totals > 0, totals, 1)


def _sum_over_paths(model: Model, method: str) -> Floats:
    _require_weighted_sums(model, method)
    # For each input and layer: how much each of its rows depends on each of the user's inputs.
    reach: dict[tuple[int, int], Floats] = {}
    count = sum(model.input_sizes)
    own_rows = split_rows(np.eye(count), model.input_sizes)
    for number, (port, rows) in enumerate(zip(model.inputs, own_rows, strict=True), 1):
        reach[INPUT, number] = _processed_rows(port, method) @ rows

    arrays = model.weights()
    for place in model.wiring.graph.order:
        slots = [slot for slot in arrays if slot.layer == place + 1 and slot.kind != BIAS]
        if not slots:
            reach[LAYER, place + 1] = np.zeros((model.layers[place].size, count))
            continue
        weights = np.hstack([arrays[slot] for slot in slots])
        if method == "garson":
            weights = as_shares(np.abs(weights))
        sources = np.vstack([reach[slot.kind, slot.source] for slot in slots])
        reach[LAYER, place + 1] = weights @ sources

    outputs = model.outputs.items()
    return np.vstack([_processed_rows(port, method).T @ reach[LAYER, n] for n, port in outputs])


def _processed_rows(port: Port, method: str) -> Floats:
    """A row for each processed row, with a 1 in the column of the user's row that it came from."""
    origins = np.eye(port.size)
    for function, settings in port.steps:
        if function in ("mapminmax", "mapstd"):
            if method == "olden":  # a scaling may reverse the direction
                origins = origins * np.sign(settings.gain)
        elif function == "removeconstantrows":
            origins = origins[settings.keep - 1]
        elif function == "removerows":
            origins = origins[settings.keep_ind - 1]
        elif function == "fixunknowns":
            # A row with gaps is followed by a flag, which is part of that input but has no sign.
            copies = 1 + np.isin(np.arange(len(origins)), settings.unknown - 1)
            origins = origins.repeat(copies, axis=0)
            if method == "olden":
                origins[copies.cumsum()[copies == 2] - 1] = 0
        else:
            _refuse(method, f"{function} mixes the rows, so no weight belongs to a single one")
    return origins


def _require_weighted_sums(model: Model, method: str) -> None:
    for slot, link in model.links.items():
        if slot.kind != BIAS and link.function != "dotprod":
            _refuse(method, f"layer {slot.layer} has the weightFcn {link.function}, not dotprod")
    for number, layer in enumerate(model.layers, 1):
        if layer.net_input != "netsum":
            _refuse(method, f"layer {number} has the netInputFcn {layer.net_input}, not netsum")


def _refuse(method: str, reason: str) -> NoReturn:
    raise NotSupportedError(
        f"importance: the method {method!r} is not defined for this network, because {reason}. "
        'Use method="permutation", which takes any network without delays.'
    )
