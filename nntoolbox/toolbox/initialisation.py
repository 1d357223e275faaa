"""Initial weights, by the method of Nguyen and Widrow, drawn in MATLAB's order."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.streams import session
from nntoolbox.toolbox.model.core import LAYER_INITS, LINK_INITS, Model, model_of
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.transfer import TRANSFERS

Draw = Callable[[int], Floats]
"""Gives the next so many numbers, uniform between -1 and 1, along its result's last axis."""


def init(net: Network) -> Network:
    """A copy of the network with new random weights and biases.

    A layer with a bounded transfer function gets the weights of Nguyen and Widrow (1990), which
    spread its neurons over the range of its inputs. Any other gets numbers from -1 to 1.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[0, 1]], [2, 1], ["tansig", "purelin"])
    >>> net.b[2].round(4), init(net).b[2].round(4)
    (array([[0.7826]]), array([[-0.1106]]))
    """
    model = model_of(net, "init").copy()
    initialise(model)
    return Network(model)


def revert(net: Network) -> Network:
    """A copy of the network with the weights and biases of its latest `init`.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[0, 1]], [2, 1], ["tansig", "purelin"])
    >>> net.b[2] = 0
    >>> revert(net).b[2].round(4)
    array([[0.7826]])
    """
    return Network(model_of(net, "revert").reverted())


def initialise(model: Model) -> None:
    """Give a model that is the caller's own new weights from the session's stream."""
    if model.release.modern:
        session.expect_modern()
    stream = session.current()
    weights = model.weight_vector()
    _fill(model, weights, lambda count: 2 * stream.uniform(count) - 1, reports=True)
    model.initial = model.wiring, weights.copy()
    model.parameters = model.wiring.split(weights)


def uniforms_needed(model: Model) -> int:
    """How many random numbers one `init` takes."""
    counts = []

    def draw(count: int) -> Floats:
        counts.append(count)
        return np.ones(count)

    _fill(model, model.weight_vector(), draw)
    return sum(counts)


def initial_weights(model: Model, uniforms: Floats) -> Floats:
    """The weight vector that `init` makes from these numbers, or one for each row of them."""
    weights = np.tile(model.weight_vector(), (*uniforms.shape[:-1], 1))
    remaining = 2 * uniforms - 1

    def draw(count: int) -> Floats:
        nonlocal remaining
        taken, remaining = remaining[..., :count], remaining[..., count:]
        return taken

    _fill(model, weights, draw)
    return weights


def _fill(model: Model, weights: Floats, draw: Draw, reports: bool = False) -> None:
    if not model.initialiser:
        return
    spans = model.wiring.spans
    for number, layer in enumerate(model.layers, 1):
        slots = [slot for slot in model.wiring.positions if slot[0] == number]
        if layer.init == "initnw":
            sources = [slot for slot in slots if slot[1] != BIAS]
            matrix, bias = _layer_weights(
                model, number, [slot[1] for slot in sources], draw, reports
            )
            for slot in sources:
                length = spans[slot].stop - spans[slot].start
                weights[..., spans[slot]], matrix = matrix[..., :length], matrix[..., length:]
            if len(sources) < len(slots):
                weights[..., spans[number, BIAS]] = bias
            if reports and any(model.links[slot].init for slot in slots):
                warn(
                    f"init: layer {number} uses initnw, which ignores the initFcn of its weights "
                    f"and bias. Set net.layers[{number}].initFcn = 'initwb' to use them."
                )
        elif layer.init == "initwb":
            for slot in slots:
                if rule := _supported(model.links[slot].init, LINK_INITS):
                    weights[..., spans[slot]] = _link_weights(model, slot, rule, draw)
        else:
            _supported(layer.init, LAYER_INITS)


def _link_weights(model: Model, slot: Slot, rule: str, draw: Draw) -> Floats:
    """One matrix or bias, column by column, as its own initFcn makes it."""
    rows, columns = model.wiring.shapes[model.wiring.positions[slot]]
    if rule == "initzero":
        return np.zeros(rows * columns)
    if rule == "rands":
        return draw(rows * columns)
    if slot[1] == BIAS:
        raise ValueError(f"init: {rule} is for weights. Give a bias 'rands' or 'initzero'.")
    if rule == "midpoint":
        return np.repeat([sum(pair) / 2 for pair in _source_ranges(model, slot[1])], rows)
    numbers = draw(rows * columns)
    by_column = numbers.reshape(*numbers.shape[:-1], columns, rows)
    lengths = np.linalg.norm(by_column, axis=-2 if rule == "randnr" else -1, keepdims=True)
    return (by_column / lengths).reshape(numbers.shape)


def _supported(name: str, known: tuple[str, ...]) -> str:
    if name not in known:
        raise NotSupportedError(f"init: the initFcn {name!r} is not supported.")
    return name


def _layer_weights(
    model: Model, number: int, sources: list[int], draw: Draw, reports: bool
) -> tuple[Floats, Floats]:
    """A layer's weights from all its sources, column by column, and its bias."""
    layer = model.layers[number - 1]
    ranges = [pair for source in sources for pair in _source_ranges(model, source)]
    active = TRANSFERS[layer.transfer].active_range(model.release.modern)
    if active is None:
        return draw(layer.size * len(ranges)), draw(layer.size)
    varying = [column for column, (low, high) in enumerate(ranges) if low != high]
    if len(varying) < len(ranges) and model.release.reports_constant_inputs:
        _report_constants(ranges, varying, reports)
    if not varying or not layer.size:
        return np.zeros(layer.size * len(ranges)), np.zeros(layer.size)
    numbers = draw(layer.size * len(varying))
    starts = numbers.shape[:-1]
    matrix, bias = _nguyen_widrow(
        numbers.reshape(*starts, len(varying), layer.size), [ranges[i] for i in varying], active
    )
    if len(varying) < len(ranges):
        whole = np.zeros((*starts, len(ranges), layer.size))
        whole[..., varying, :] = matrix
        matrix = whole
    return matrix.reshape(*starts, -1), bias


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


def _source_ranges(model: Model, source: int) -> list[tuple[float, float]]:
    if source == INPUT:
        pairs = model.input.processed_range.tolist()
        return [(low, high) if high - low < np.inf else (0, 1) for low, high in pairs]
    layer = model.layers[source - 1]
    low, high = TRANSFERS[layer.transfer].output_range
    return [(max(low, -1), min(high, 1))] * layer.size


def _report_constants(ranges: list[tuple[float, float]], varying: list[int], reports: bool) -> None:
    if not varying:
        raise ValueError(
            "init: every input is constant, since each row of the ranges has its minimum equal to "
            "its maximum. Samples are columns: did you mean minmax(p.T)?"
        )
    if reports:
        rows = sorted({*range(len(ranges))} - {*varying})
        listed = ", ".join(str(row + 1) for row in rows[:10]) + (", ..." if len(rows) > 10 else "")
        warn(
            f"init: constant inputs carry no information and start with zero weights: row {listed}."
        )
