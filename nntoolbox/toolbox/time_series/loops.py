"""`closeloop`, `openloop`, `removedelay`, `adddelay` and `sp2narx`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_whole, is_empty, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import as_data, as_sequence
from nntoolbox.toolbox.model import feedback
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.simulation.running import read_states
from nntoolbox.values import Cell


def closeloop(
    net: Network,
    xi: DataLike | None = None,
    ai: DataLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Feed a network's own output back, in place of the input that supplied its true past.

    An open loop predicts one step ahead, and trains quickly. A closed loop forecasts many steps.
    The weights stay as they are, and a network without an open loop comes back unchanged.

    Parameters
    ----------
    net : Network
    xi, ai : Cell, optional
        The open network's delay states, such as the final states that `sim` returned.
    nargout : int, optional

    Returns
    -------
    closed : Network
    xi, ai : Cell
        The same states as the closed network takes them. They are returned if they were given.

    Examples
    --------
    >>> from nntoolbox import narxnet
    >>> closed = closeloop(narxnet([1, 2], [1, 2, 3], 4))
    >>> closed.numInputs, closed.numLayerDelays
    (1, 3)
    """
    old = model_of(net, "closeloop")
    model = old.copy()
    layers = feedback.outputs_in_mode(old, "open")
    for layer in layers:
        feedback.close_loop(model, layer, "closeloop")
    count = _count(xi, ai, nargout)
    if count < 2:
        return outputs("closeloop", (Network(model),), count)

    inputs, layer_states, series = _read_states(old, xi, ai, "closeloop")
    fed = {old.outputs[layer].feedback.input: layer for layer in layers}
    for number, layer in fed.items():
        process = old.input_processing[number - 1]
        past = process(inputs[number - 1]) if process else inputs[number - 1]
        if np.isnan(past).any():
            warn(
                "closeloop: the past values in Xi include NaN, so a forecast that reads them is "
                "NaN too. If the series has empty cells, fill them in first."
            )
        layer_states[layer - 1] = _overlaid(layer_states[layer - 1], past)
    inputs = [signal for number, signal in enumerate(inputs, 1) if number not in fed]
    return outputs("closeloop", _with_states(model, inputs, layer_states, series), count)


def openloop(
    net: Network,
    xi: DataLike | None = None,
    ai: DataLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Undo `closeloop`: a new last input supplies the output's true past.

    The arguments and the results are those of `closeloop`, the other way round.

    Examples
    --------
    >>> from nntoolbox import narxnet
    >>> openloop(narxnet([1, 2], [1, 2], 4, "closed")).numInputs
    2
    """
    old = model_of(net, "openloop")
    model = old.copy()
    layers = feedback.outputs_in_mode(old, "closed")
    for layer in layers:
        feedback.open_loop(model, layer, "openloop")
    count = _count(xi, ai, nargout)
    if count < 2:
        return outputs("openloop", (Network(model),), count)

    inputs, layer_states, series = _read_states(old, xi, ai, "openloop")
    for layer in layers:
        reverse = old.outputs[layer].backward()
        inputs.append(reverse(layer_states[layer - 1]) if reverse else layer_states[layer - 1])
    return outputs("openloop", _with_states(model, inputs, layer_states, series), count)


def _count(xi: DataLike | None, ai: DataLike | None, nargout: int | None) -> int:
    if nargout is not None:
        return nargout
    return 1 if xi is None and ai is None else 3


def _read_states(
    model: Model, xi: DataLike | None, ai: DataLike | None, caller: str
) -> tuple[list[Floats], list[Floats], int]:
    """The states of the inputs and of the layers, and the number of series in them."""
    model.require_runnable(caller)
    graph, series = model.wiring.graph, 1
    for value, name, delay in ((xi, "Xi", graph.input_delay), (ai, "Ai", graph.layer_delay)):
        if delay and not is_empty(value):
            series = max(as_data(value, caller, name).columns // delay, 1)
    sizes = tuple(layer.size for layer in model.layers)
    inputs = read_states(xi, model.input_sizes, graph.input_delay, series, caller, "input")
    layers = read_states(ai, sizes, graph.layer_delay, series, caller, "layer")
    return list(inputs), list(layers), series


def _overlaid(older: Floats, newer: Floats) -> Floats:
    """`newer`, with the earlier columns of `older` before it."""
    return np.hstack([older[:, : max(older.shape[1] - newer.shape[1], 0)], newer])


def _with_states(
    model: Model, inputs: Sequence[Floats], layers: Sequence[Floats], series: int
) -> tuple[Network, Cell, Cell]:
    graph = model.wiring.graph
    xi, ai = _newest(inputs, graph.input_delay, series), _newest(layers, graph.layer_delay, series)
    return Network(model), xi, ai


def _newest(signals: Sequence[Floats], steps: int, series: int) -> Cell:
    """The last steps of each signal. Steps from before its beginning are NaN."""
    columns = steps * series
    padded = [_overlaid(np.full((len(one), columns), np.nan), one) for one in signals]
    return as_sequence([one[:, one.shape[1] - columns :] for one in padded], steps, series)


def removedelay(net: Network, n: DataLike = 1) -> Network:
    """A copy of the network that gives the same outputs n steps sooner.

    All input delays become shorter by n. `preparets` then adds the steps beyond the end of the
    data, so the last output is a forecast.

    Examples
    --------
    >>> from nntoolbox import timedelaynet
    >>> removedelay(timedelaynet([1, 2], 3)).inputWeights[1, 1].delays
    array([[0., 1.]])
    """
    return _shifted(net, -as_whole(n, "removedelay", "n", -np.inf), "removedelay")


def adddelay(net: Network, n: DataLike = 1) -> Network:
    """A copy of the network that gives the same outputs n steps later. It undoes `removedelay`.

    Examples
    --------
    >>> from nntoolbox import timedelaynet
    >>> adddelay(timedelaynet([1, 2], 3)).numInputDelays
    3
    """
    return _shifted(net, as_whole(n, "adddelay", "n", -np.inf), "adddelay")


def _shifted(net: Network, steps: int, caller: str) -> Network:
    model = model_of(net, caller).copy()
    feedback.shift_input_delays(model, steps, caller)
    return Network(model)


def sp2narx(net: Network) -> Network:
    """Close the loop of a `newnarxsp` network: its last layer takes the place of input 2.

    Examples
    --------
    >>> from nntoolbox import newnarxsp
    >>> sp2narx(newnarxsp([0, 1, 2], [2, 0, 1], [0, 1], [1, 2], 3)).numInputs
    1
    """
    model = model_of(net, "sp2narx").copy()
    if len(model.inputs) != 2:
        raise ValueError(
            "sp2narx: the network needs two inputs, of which the second is the output's past, "
            f"but it has {len(model.inputs)}. newnarxsp makes such a network."
        )
    layer = len(model.layers)
    if layer in feedback.outputs_in_mode(model, "open"):
        feedback.close_loop(model, layer, "sp2narx")
    else:
        feedback.replace_input_by_layer(model, 2, layer, 0, "sp2narx")
    return Network(model)
