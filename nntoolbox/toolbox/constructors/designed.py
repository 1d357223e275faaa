"""Networks whose weights are solved for at once: linear layers and Hopfield networks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.design.hopfield import design_hopfield
from nntoolbox.engine.design.least_squares import Solution, fit_linear_layer
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.memory import require_room
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import (
    as_matrix,
    is_empty,
    require_finite,
    require_same_samples,
    size_text,
    split_rows,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import as_data
from nntoolbox.toolbox.constructors.custom import blank_model
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parts import Layer, Link, blank_layer
from nntoolbox.toolbox.model.ports import blank_port, port_with_ranges, unit_ranges
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import (
    Release,
    release_for_ageless_constructor,
    release_for_obsolete_form,
)


def newlind(p: DataLike, t: DataLike, pi: DataLike | None = None) -> Network:
    """Design the linear layer, or the linear filter, with the least sum of squared errors.

    Where many weights fit equally well, it takes MATLAB's choice, in which as many as possible
    are exactly 0.

    Parameters
    ----------
    p, t : matrix or Cell
        Inputs and targets. A cell has a row for each input or output, and a column for each step.
    pi : Cell, optional
        The inputs of the steps before the first. With d of them, the filter has the delays 0 to d.

    Examples
    --------
    >>> net = newlind([1, 2, 3], [3, 5, 7])
    >>> net.IW[1, 1].round(6), net.b[1].round(6)
    (array([[2.]]), array([[1.]]))
    >>> from nntoolbox import con2seq
    >>> net = newlind(con2seq([1, 4, 2, 8]), con2seq([1, 5, 6, 10]), con2seq([0]))
    >>> net.IW[1, 1].round(6)
    array([[1., 1.]])
    """
    inputs, targets = as_data(p, "newlind", "p"), as_data(t, "newlind", "t")
    checked_samples("newlind", inputs.stacked, targets.stacked)
    input_sizes, output_sizes = (list(map(len, data.signals)) for data in (inputs, targets))
    history, series = _history(pi, inputs.stacked), inputs.series
    longest, surplus = divmod(history.shape[1] - inputs.columns, series)
    if surplus:
        raise ValueError(
            f"newlind: each step of p has {series} columns, so each step of pi needs as many. "
            "For one series in time, pass con2seq(p), con2seq(t) and con2seq(pi)."
        )
    delays = tuple(range(longest + 1))
    taps = [
        signal[:, (longest - delay) * series :][:, : inputs.columns]
        for signal in split_rows(history, input_sizes)
        for delay in delays
    ]
    solution = fit_linear_layer(np.vstack(taps), targets.stacked)
    warn_of_rank("newlind", solution)

    connections: dict[Slot, tuple[Link, Floats]] = {}
    rows = split_rows(np.hstack([solution.weights, solution.biases]), output_sizes)
    for layer, own in enumerate(rows, 1):
        *blocks, bias = split_rows(own.T, [*(size * len(delays) for size in input_sizes), 1])
        connections[Slot(layer, BIAS)] = Link(), bias
        for source, block in enumerate(blocks, 1):
            connections[Slot(layer, INPUT, source)] = Link(delays=delays), block.T
    release = release_for_ageless_constructor()
    layers = tuple(blank_layer(release)._replace(size=size) for size in output_sizes)
    examples = dict(enumerate(targets.signals, 1))
    return Network(designed_model(release, input_sizes, layers, connections, examples))


def _history(pi: DataLike | None, inputs: Floats) -> Floats:
    """The inputs, after those of the earlier steps."""
    if is_empty(pi):
        return inputs
    earlier = as_matrix(pi, "newlind", "pi", len(inputs), owner="p")
    require_finite(earlier, "newlind", "pi")
    return np.hstack([earlier, inputs])


def newhop(t: DataLike) -> Network:
    """Design a Hopfield network, whose stable states include the given patterns.

    The network has no input. Give it a start as its layer state, and the numbers of samples and of
    steps in place of an input: ``sim(net, Cell([q, steps]), [], Cell([start]))``.

    Parameters
    ----------
    t : matrix
        A pattern of +1 and -1 in each column.

    Examples
    --------
    >>> from nntoolbox import Cell, sim
    >>> net = newhop([[1, -1], [1, -1], [-1, 1]])
    >>> states = sim(net, Cell([1, 20]), [], Cell([[[0.8], [-0.1], [-0.6]]]))
    >>> states[20].T
    array([[ 1.,  1., -1.]])

    References
    ----------
    Li, Michel and Porod (1989), "Analysis and synthesis of a class of neural networks: linear
    systems operating on a closed hypercube", IEEE Transactions on Circuits and Systems 36(11).
    """
    patterns = as_matrix(t, "newhop", "t")
    require_finite(patterns, "newhop", "t")
    size = len(patterns)
    need = f"newhop: patterns with {size:,} entries need {size}x{size} weights"
    require_room(32.0 * size**2, need, "Use smaller patterns. Each is one column of t.")
    if size == 1 and patterns.size > 2:
        warn(
            f"newhop: t is {size_text(patterns)}, so the network has one neuron. "
            f"Patterns are columns: did you mean {spelling.transposed('t')}?"
        )
    weights, biases = design_hopfield(patterns)
    release = release_for_obsolete_form()
    layer = blank_layer(release)._replace(size=len(weights), transfer="satlins")
    connections = {Slot(1, BIAS): (Link(), biases), Slot(1, LAYER): (Link(delays=(1,)), weights)}
    return Network(designed_model(release, [], (layer,), connections, {1: None}))


def checked_samples(function: str, p: DataLike, t: DataLike) -> tuple[Floats, Floats]:
    """Inputs and targets with which a design can be computed."""
    inputs, targets = as_matrix(p, function, "p"), as_matrix(t, function, "t")
    require_same_samples(function, inputs, targets)
    require_finite(inputs, function, "p")
    require_finite(targets, function, "t")
    return inputs, targets


def warn_of_rank(function: str, solution: Solution) -> None:
    if solution.is_rank_deficient:
        warn(
            f"{function}: Rank deficient, rank = {solution.rank}, tol = {solution.tolerance:e}. "
            "The data do not determine all weights, so some are set to 0."
        )


def designed_model(
    release: Release,
    input_sizes: Sequence[int],
    layers: tuple[Layer, ...],
    connections: Mapping[Slot, tuple[Link, Floats]],
    targets: Mapping[int, Floats | None],
) -> Model:
    """A model with the given weights and no trainer. `targets` names its output layers."""
    outputs = {number: blank_port(layers[number - 1].size) for number in targets}
    if release.modern:
        inputs = tuple(map(blank_port, input_sizes))
        for number, example in targets.items():
            if example is not None:
                outputs[number] = outputs[number].fitted(example, keep_example=True)
    else:
        inputs = tuple(port_with_ranges(unit_ranges(size)) for size in input_sizes)
    links = {slot: link for slot, (link, _) in connections.items()}
    model = blank_model(release)
    model.inputs, model.layers, model.links, model.outputs = inputs, layers, links, outputs
    model.rewire()
    model.set_weights({slot: array for slot, (_, array) in connections.items()})
    return model
