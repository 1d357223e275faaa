"""Radial basis networks. Each has a first layer of neurons that are centred on samples."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from nntoolbox.engine.design.radial_basis import Design, Growth, bias_for, design_output_layer
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.memory import require_room
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_number, is_empty, or_default, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.constructors.designed import checked_samples, designed_model, warn_of_rank
from nntoolbox.toolbox.model.parts import Link, blank_layer
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import Release, release_for_ageless_constructor
from nntoolbox.values import Struct


def newrb(
    p: DataLike,
    t: DataLike,
    goal: float | None = None,
    spread: float | None = None,
    mn: int | None = None,
    df: int | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Design a radial basis network, adding one neuron at a time until it meets a goal.

    A neuron with the centre c answers 2^(−(‖p − c‖/spread)²), and a linear layer combines the
    answers. Each new centre is the sample that best explains what is left of the targets.

    Parameters
    ----------
    p, t : matrix
        Inputs and targets, with a sample in each column.
    goal : float, default 0
        Stop below this mean squared error. In toolbox 4 it is the sum of squared errors.
    spread : float, default 1
        The distance from its centre at which a neuron's answer has fallen to a half.
    mn : int, optional
        The most neurons. By default it is the number of samples.
    df : int, default 50
        Print the error after every `df` neurons, or never if it is ``inf``. Toolbox 4 has 25.

    Returns
    -------
    net : Network
    tr : Struct
        With ``nargout=2``: ``tr.perf`` is the error with each number of neurons in ``tr.epoch``.

    Examples
    --------
    >>> p = np.linspace(-1, 1, 21)
    >>> net = newrb(p, np.exp(p) * np.sin(3 * p), 0.001, 0.5)
    NEWRB, neurons = 0, MSE = 0.728344
    >>> net.layers[1].size
    4

    References
    ----------
    Chen, Cowan and Grant (1991), "Orthogonal least squares learning algorithm for radial basis
    function networks", IEEE Transactions on Neural Networks 2(2).
    """
    release = release_for_ageless_constructor()
    inputs, targets = checked_samples("newrb", p, t)
    goal = _setting("newrb", "goal", goal, 0.0, least=0)
    bias = checked_bias("newrb", spread, 1.0, allow_zero=False)
    most = int(min(_setting("newrb", "mn", mn, math.inf, least=1), inputs.shape[1]))
    every = 50.0 if release.modern else 25.0
    if not is_empty(df):
        every = as_number(df, "newrb", "df")

    # Toolbox 4 measures the sum of squared errors, and its successors the mean.
    measure, entries, baseline = "SSE", 1, 0.0
    if release.modern:
        measure, entries, baseline = "MSE", targets.size, targets.mean(axis=1, keepdims=True)
    first_error = float(np.square(targets - baseline).sum()) / entries
    growth = start_growth("newrb", inputs, targets, bias, 0 if goal else most)

    def report(sizes: range) -> None:
        for size in sizes:
            if size == 1 and math.isfinite(every):
                # Toolbox 4's first line says 0 neurons, but holds the error with one.
                error = first_error if release.modern else growth.error(1)
                print(f"NEWRB, neurons = 0, {measure} = {error:g}")
            elif size > 1 and every and size % every == 0:
                print(f"NEWRB, neurons = {size}, {measure} = {growth.error(size) / entries:g}")

    design = growth.run(goal * entries, range(min(2, most), most + 1), report)
    if not release.modern:
        warn_of_rank("newrb", design.output_layer)
    net = _with_linear_output("Radial Basis Network", release, design, bias, targets)
    if nargout is None or nargout < 2:
        return outputs("newrb", (net,), nargout)
    sizes = range(1, design.centres.shape[1] + 1)
    errors = [first_error, *(growth.error(size) / entries for size in sizes)]
    record = Struct(epoch=np.arange(len(errors)), perf=np.array(errors))
    return outputs("newrb", (net, record), nargout)


def newrbe(p: DataLike, t: DataLike, spread: float | None = None) -> Network:
    """Design a radial basis network that goes exactly through its samples.

    It has a neuron on every sample, as in `newrb`, and a linear layer that is solved by least
    squares. That takes time in proportion to the cube of the number of samples.

    Parameters
    ----------
    p, t : matrix
        Inputs and targets, with a sample in each column.
    spread : float, default 1
        The distance from its centre at which a neuron's answer has fallen to a half.

    Examples
    --------
    >>> net = newrbe([0, 1, 3, 4], [2, 7, 1, 8], 2)
    >>> net([0, 1, 3, 4]).round(6)
    array([[2., 7., 1., 8.]])
    """
    inputs, targets = checked_samples("newrbe", p, t)
    bias = checked_bias("newrbe", spread, 1.0)
    design = design_exactly("newrbe", inputs, targets, bias)
    warn_of_rank("newrbe", design.output_layer)
    release = release_for_ageless_constructor()
    return _with_linear_output("Radial Basis Network, Exact", release, design, bias, targets)


def newgrnn(p: DataLike, t: DataLike, spread: float | None = None) -> Network:
    """Design a generalized regression network, which answers with a weighted mean of the targets.

    The output is Σ t·a / Σ a over all samples, where a = 2^(−(distance/spread)²). Far from every
    sample it is the nearest one's target, or in toolbox 4 NaN.

    Parameters
    ----------
    p, t : matrix
        Inputs and targets, with a sample in each column.
    spread : float, default 1
        A larger one gives a smoother function.

    Examples
    --------
    >>> newgrnn([0, 2], [10, 20], 0.5)([0, 1, 9]).round(2)
    array([[10., 15., 20.]])

    References
    ----------
    Specht (1991), "A general regression neural network", IEEE Transactions on Neural Networks 2(6).
    """
    inputs, targets = checked_samples("newgrnn", p, t)
    bias = checked_bias("newgrnn", spread, 1.0)
    release = release_for_ageless_constructor()
    # Either the first layer divides by the sum of its answers, or the second does.
    if release.modern:
        transfer, product = "radbasn", "dotprod"
    else:
        transfer, product = "radbas", "normprod"
    second = {Slot(2, LAYER): (Link(function=product), targets)}
    name = "Generalized Regression Neural Network"
    return _radial_network(name, release, inputs, bias, (transfer, "purelin"), second, targets)


def newpnn(p: DataLike, t: DataLike, spread: float | None = None) -> Network:
    """Design a probabilistic network, which chooses the class with the most samples nearby.

    Each sample votes for its class with the weight 2^(−(distance/spread)²). As in MATLAB, an input
    so far away that all votes are 0 gets class 1.

    Parameters
    ----------
    p : matrix
        Inputs, with a sample in each column.
    t : matrix
        A 1 in the row of each sample's class, as `ind2vec` gives.
    spread : float, default 0.1
        With a small one, the nearest sample decides.

    Examples
    --------
    >>> from nntoolbox import ind2vec, vec2ind
    >>> net = newpnn([0, 2, 4], ind2vec([1, 2, 3]), 0.5)
    >>> vec2ind(net([3.8, 0.3])).tolist()
    [3, 1]

    References
    ----------
    Specht (1990), "Probabilistic neural networks", Neural Networks 3(1).
    """
    inputs, targets = checked_samples("newpnn", p, t)
    if len(targets) == 1:
        warn(
            "newpnn: t has one row, so there is one class and every output will be 1. "
            "If t holds class numbers, pass ind2vec(t)."
        )
    bias = checked_bias("newpnn", spread, 0.1)
    second = {Slot(2, LAYER): (Link(), targets)}
    name, release = "Probabilistic Neural Network", release_for_ageless_constructor()
    return _radial_network(name, release, inputs, bias, ("radbas", "compet"), second, targets)


def start_growth(function: str, inputs: Floats, targets: Floats, bias: float, size: int) -> Growth:
    """The search for centres, if it fits in memory beside a network of this size."""
    _require_room(function, inputs.shape[1], inputs.shape[1] + 2 * size)
    return Growth(inputs, targets, bias)


def design_exactly(function: str, inputs: Floats, targets: Floats, bias: float) -> Design:
    """The design with a neuron on every sample."""
    _require_room(function, inputs.shape[1], 2 * inputs.shape[1])
    return design_output_layer(inputs, inputs, targets, bias)


def _require_room(function: str, samples: int, rows: int) -> None:
    require_room(
        8.0 * samples * rows,
        f"{function}: {samples:,} samples need a {samples}x{samples} matrix",
        "Use fewer samples, such as every tenth, or use newgrnn or fitnet, which need none.",
    )


def checked_bias(
    function: str, spread: float | None, default: float, allow_zero: bool = True
) -> float:
    """The first layer's bias for a user's spread. A sweep of spreads often starts at 0."""
    value = _setting(function, "spread", spread, default, least=0)
    if value > 0:
        return bias_for(value)
    problem = f"{function}: the spread must be above 0"
    if not allow_zero:
        raise ValueError(f"{problem}, but it is 0.")
    warn(f"{problem}. With 0, the network's outputs mean nothing.")
    return math.inf


def _setting(function: str, name: str, value: object, default: float, least: float) -> float:
    number = as_number(or_default(value, default), function, name)
    if not number >= least:
        raise ValueError(f"{function}: {name} must be {least} or more, but it is {number:g}.")
    return number


def _with_linear_output(
    name: str, release: Release, design: Design, bias: float, targets: Floats
) -> Network:
    layer = design.output_layer
    second = {Slot(2, LAYER): (Link(), layer.weights), Slot(2, BIAS): (Link(), layer.biases)}
    transfers = ("radbas", "purelin")
    return _radial_network(name, release, design.centres, bias, transfers, second, targets)


def _radial_network(
    name: str,
    release: Release,
    centres: Floats,
    bias: float,
    transfers: tuple[str, str],
    second_layer: dict[Slot, tuple[Link, Floats]],
    targets: Floats,
) -> Network:
    count, blank = centres.shape[1], blank_layer(release)
    layers = (
        blank._replace(size=count, transfer=transfers[0], net_input="netprod"),
        blank._replace(size=len(targets), transfer=transfers[1]),
    )
    connections = {
        Slot(1, BIAS): (Link(), np.full(count, bias)),
        Slot(1, INPUT): (Link(function="dist"), centres.T),
        **second_layer,
    }
    model = designed_model(release, [len(centres)], layers, connections, {2: targets})
    if release.modern:
        model.name = name
    return Network(model)
