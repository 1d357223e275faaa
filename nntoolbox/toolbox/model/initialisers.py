"""Initial weights: each layer's ``initFcn``, and under ``initwb`` that of each matrix and bias."""

from collections.abc import Callable, Iterable

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.graph import Floats
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.streams import session
from nntoolbox.toolbox.model import neuron_positions
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.nguyen_widrow import Draw, layer_weights, source_ranges
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.values import Struct

LAYER_INITIALISERS = ("initnw", "initwb", "")
SMALL = 0.01  # the largest weight of randsmall


def initialise(model: Model) -> None:
    """Give a model that is the caller's own new weights from the session's stream."""
    weights = _drawn(model, _all_layers(model))
    model.initial = model.wiring, weights.copy()
    model.parameters = model.wiring.split(weights)


def initialise_layer(model: Model, number: int) -> None:
    model.parameters = model.wiring.split(_drawn(model, [number]))


def uniforms_needed(model: Model) -> int:
    """How many random numbers one `init` takes."""
    counts = []

    def draw(count: int) -> Floats:
        counts.append(count)
        return np.ones(count)

    _fill(model, model.weight_vector(), _all_layers(model), draw)
    return sum(counts)


def initial_weights(model: Model, uniforms: Floats) -> Floats:
    """The weight vector that `init` makes from these numbers, or one for each row of them."""
    weights = np.tile(model.weight_vector(), (*uniforms.shape[:-1], 1))
    remaining = 2 * uniforms - 1

    def draw(count: int) -> Floats:
        nonlocal remaining
        taken, remaining = remaining[..., :count], remaining[..., count:]
        return taken

    _fill(model, weights, _all_layers(model), draw)
    return weights


def settings_from_data(name: str, data: Floats) -> Struct | None:
    """What this initFcn keeps of the data that configure a network, for every later `init`."""
    if name == "initsompc":
        from nntoolbox.toolbox.functions.competitive_weights import principal_axes

        mean, axes = principal_axes(data)
        return Struct(posMean=mean, posBasis=axes)
    if name == "initlvq":
        return Struct(classShares=np.nansum(data, axis=1, keepdims=True) / data.shape[1])
    return None


def _all_layers(model: Model) -> range:
    return range(1, len(model.layers) + 1 if model.initialiser else 0)


def _drawn(model: Model, layers: Iterable[int]) -> Floats:
    if model.release.modern:
        session.expect_modern()
    stream, weights = session.current(), model.weight_vector()
    _fill(model, weights, layers, lambda count: 2 * stream.uniform(count) - 1, reports=True)
    return weights


def _fill(
    model: Model, weights: Floats, layers: Iterable[int], draw: Draw, reports: bool = False
) -> None:
    spans = model.wiring.spans
    for number in layers:
        method = model.layers[number - 1].init
        slots = [slot for slot in model.wiring.slots if slot.layer == number]
        if method not in LAYER_INITIALISERS:
            raise NotSupportedError(f"init: the initFcn {method!r} is not supported.")
        if method == "initnw" and slots:
            span = slice(spans[slots[0]].start, spans[slots[-1]].stop)
            weights[..., span] = layer_weights(model, slots, draw, reports)
            if reports and any(model.links[slot].init for slot in slots):
                warn(
                    f"init: layer {number} uses initnw, which ignores the initFcn of its weights "
                    f"and bias. Set net.layers{spelling.braces(number)}.initFcn = 'initwb' "
                    "to use them."
                )
        elif method == "initwb":
            for slot in slots:
                values = _link_weights(model, slot, draw)
                if values is not None:
                    weights[..., spans[slot]] = values


def _link_weights(model: Model, slot: Slot, draw: Draw) -> Floats | None:
    """One matrix or bias, column by column, as its own initFcn makes it. None leaves it alone."""
    name = model.links[slot].init
    if name not in LINK_INITIALISERS:
        raise NotSupportedError(f"init: the initFcn {name!r} is not supported.")
    if slot.kind == BIAS and name not in _FOR_BIASES:
        raise ValueError(f"init: {name} is for weights. Give a bias 'rands' or 'initzero'.")
    rows, columns = model.wiring.shapes[model.wiring.positions[slot]]
    if rows * columns:
        return LINK_INITIALISERS[name](model, slot, rows, columns, draw)
    return None


def _unit_rows(model: Model, slot: Slot, rows: int, columns: int, draw: Draw) -> Floats:
    return _normalized(draw(rows * columns), rows, axis=-2)


def _unit_columns(model: Model, slot: Slot, rows: int, columns: int, draw: Draw) -> Floats:
    return _normalized(draw(rows * columns), rows, axis=-1)


def _normalized(numbers: Floats, rows: int, axis: int) -> Floats:
    by_column = numbers.reshape(*numbers.shape[:-1], -1, rows)
    lengths = np.linalg.norm(by_column, axis=axis, keepdims=True)
    return (by_column / lengths).reshape(numbers.shape)


def _midpoints(model: Model, slot: Slot, rows: int, columns: int, draw: Draw) -> Floats:
    return np.repeat([sum(pair) / 2 for pair in source_ranges(model, slot)], rows)


def _conscience(model: Model, slot: Slot, rows: int, columns: int, draw: Draw) -> Floats:
    from nntoolbox.toolbox.functions.competitive_weights import initcon

    return np.tile(initcon(rows).ravel(), columns)


def _principal_axes(model: Model, slot: Slot, rows: int, columns: int, draw: Draw) -> Floats:
    from nntoolbox.toolbox.functions.competitive_weights import principal_axes, spread_over_axes

    settings = model.links[slot].init_settings
    if settings and len(settings.posMean) == columns:
        mean, axes = settings.posMean, settings.posBasis
    else:  # the sizes were set by hand, so the ranges are all the data that there are
        if slot.kind == INPUT:
            example = model.inputs[slot.source - 1].example
        else:
            example = None
        if example is None or len(example) != columns:
            example = np.array(source_ranges(model, slot))
        mean, axes = principal_axes(example)
    places = neuron_positions.positions(model.layers[slot.layer - 1])
    return spread_over_axes(mean, axes, places if places.size else np.zeros((1, rows))).ravel("F")


def _classes(model: Model, slot: Slot, rows: int, columns: int, draw: Draw) -> Floats | None:
    from nntoolbox.toolbox.functions.competitive_weights import class_weights

    settings = model.links[slot].init_settings
    if not settings or len(settings.classShares) != rows:
        return None
    return class_weights(columns, settings.classShares.ravel()).ravel("F")


# Each takes the model, the slot, the array's numbers of rows and columns, and the random numbers.
LINK_INITIALISERS: dict[str, Callable[[Model, Slot, int, int, Draw], Floats | None]] = {
    "rands": lambda model, slot, rows, columns, draw: draw(rows * columns),
    "randsmall": lambda model, slot, rows, columns, draw: SMALL * draw(rows * columns),
    "randnr": _unit_rows,
    "randnc": _unit_columns,
    "initzero": lambda model, slot, rows, columns, draw: np.zeros(rows * columns),
    "midpoint": _midpoints,
    "initcon": _conscience,
    "initsompc": _principal_axes,
    "initlvq": _classes,
    "": lambda model, slot, rows, columns, draw: None,
}
_FOR_BIASES = ("rands", "randsmall", "initzero", "initcon", "")
