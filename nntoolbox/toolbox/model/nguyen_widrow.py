"""Initial weights by the method of Nguyen and Widrow (1990), drawn in MATLAB's order."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.graph import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot

Draw = Callable[[int], Floats]
"""Gives the next so many numbers, uniform between -1 and 1, along its result's last axis."""


def layer_weights(model: Model, slots: list[Slot], draw: Draw, reports: bool) -> Floats:
    """The part of the weight vector that belongs to one layer, whose slots these are."""
    layer, modern = model.layers[slots[0].layer - 1], model.release.modern
    has_bias = slots[0].kind == BIAS
    sources = slots[1:] if has_bias else slots
    ranges = [pair for slot in sources for pair in source_ranges(model, slot)]
    active = TRANSFERS[layer.transfer].active_range(modern)
    # Toolbox 4 looks only at the weight functions of the inputs.
    functions = {model.links[slot].function for slot in sources if modern or slot.kind == INPUT}
    if active is None or not has_bias or layer.net_input != "netsum" or functions - {"dotprod"}:
        matrix = draw(layer.size * len(ranges))
        return np.concatenate([draw(layer.size * has_bias), matrix], axis=-1)

    varying = [column for column, (low, high) in enumerate(ranges) if low != high]
    if len(varying) < len(ranges) and model.release.reports_constant_inputs:
        _report_constants(ranges, varying, reports)
    if not varying or not layer.size:
        return np.zeros(layer.size * (1 + len(ranges)))
    numbers = draw(layer.size * len(varying))
    starts = numbers.shape[:-1]
    matrix, bias = _nguyen_widrow(
        numbers.reshape(*starts, len(varying), layer.size), [ranges[i] for i in varying], active
    )
    if len(varying) < len(ranges):
        whole = np.zeros((*starts, len(ranges), layer.size))
        whole[..., varying, :] = matrix
        matrix = whole
    return np.concatenate([bias, matrix.reshape(*starts, -1)], axis=-1)


def source_ranges(model: Model, slot: Slot) -> list[tuple[float, float]]:
    """The lowest and highest value that each column of a weight matrix meets."""
    if slot.kind == INPUT:
        pairs = model.inputs[slot.source - 1].processed_range.tolist()
        ranges = [(low, high) if high - low < np.inf else (0, 1) for low, high in pairs]
    else:
        layer = model.layers[slot.source - 1]
        low, high = TRANSFERS[layer.transfer].output_range
        ranges = [(max(low, -1), min(high, 1))] * layer.size
    return ranges * len(model.links[slot].delays)


def _nguyen_widrow(
    directions: Floats, ranges: list[tuple[float, float]], active: tuple[float, float]
) -> tuple[Floats, Floats]:
    """Weights and biases from random directions. Each matrix here has a column for each neuron."""
    inputs, neurons = directions.shape[-2:]
    centre, half_width = (active[0] + active[1]) / 2, (active[1] - active[0]) / 2
    magnitude = half_width * 0.7 * neurons ** (1 / inputs)
    unit = directions / np.sqrt(np.add.reduce(directions * directions, axis=-2, keepdims=True))
    weights = unit * np.array([[2 * magnitude / (high - low)] for low, high in ranges])
    middles = np.array([[(high + low) / 2] for low, high in ranges])
    spread = magnitude * _evenly_spaced(neurons) * np.sign(unit[..., 0, :])
    return weights, centre + spread - np.add.reduce(weights * middles, axis=-2)


@lru_cache(maxsize=128)
def _evenly_spaced(count: int) -> Floats:
    return np.linspace(-1, 1, count) if count > 1 else np.zeros(1)


def _report_constants(ranges: list[tuple[float, float]], varying: list[int], reports: bool) -> None:
    if not varying:
        raise ValueError(
            "init: every input is constant, since each row of the ranges has its minimum equal to "
            f"its maximum. Samples are columns: did you mean minmax({spelling.transposed('p')})?"
        )
    if reports:
        rows = sorted({*range(len(ranges))} - {*varying})
        listed = ", ".join(str(row + 1) for row in rows[:10]) + (", ..." if len(rows) > 10 else "")
        warn(
            f"init: constant inputs carry no information and start with zero weights: row {listed}."
        )
