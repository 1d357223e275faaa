"""Perceptrons and linear layers: one layer with a bias, whose weights start at zero."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

import numpy as np

from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.toolbox.arguments import as_matrix, as_whole, is_empty, or_default, require_finite
from nntoolbox.toolbox.arguments.aliases import DataLike, FunctionName, WholeNumbers
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.constructors.feedforward_models import warn_of_unequal_samples
from nntoolbox.toolbox.constructors.single_layer import (
    BIASES,
    WEIGHTS,
    checked_rate,
    fit_input,
    new_layer,
    new_model,
    read_ranges_or_data,
    with_named_pairs,
)
from nntoolbox.toolbox.functions.learning_rules import RULES
from nntoolbox.toolbox.model.checks import checked_delays
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.parts import learning_link
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.network.configuration import fit_to_data
from nntoolbox.toolbox.releases import TOOLBOX_6, Release, release_for_later_constructor

_STABLE_SHARE = 0.9999  # of the learning rate at which the slowest error stops shrinking


def newp(
    p: DataLike,
    t: int | DataLike,
    transfer: FunctionName | None = None,
    learner: FunctionName | None = None,
) -> Network:
    """Make a perceptron: a = hardlim(W·p + b), trained sample by sample by ``trainc``.

    It learns to separate two classes whenever a line or plane can.

    Parameters
    ----------
    p, t : array_like
        ``newp(minmax(p), s)`` takes the inputs' ranges and the number of neurons, as toolbox 4
        does. ``newp(p, t)`` takes inputs and targets, one sample a column.
    transfer : {"hardlim", "hardlims"}, optional
        For targets 0 and 1, which is the default, or for targets -1 and 1.
    learner : {"learnp", "learnpn"}, optional

    Examples
    --------
    >>> from nntoolbox import train
    >>> p = [[0, 0, 1, 1], [0, 1, 0, 1]]
    >>> net = newp([[0, 1], [0, 1]], 1)
    >>> net.trainParam.show = float("nan")
    >>> train(net, p, [0, 0, 0, 1])(p)
    array([[0., 0., 0., 1.]])

    References
    ----------
    F. Rosenblatt (1958). The perceptron. Psychological Review 65, 386-408.
    """
    return _from_either_form("newp", p, t, partial(_perceptron, "newp", transfer, learner))


@with_named_pairs
def perceptron(
    hardlimitTF: FunctionName | None = None, perceptronLF: FunctionName | None = None
) -> Network:
    """Make a perceptron that takes its sizes from the first data that it sees. See `newp`.

    Parameters
    ----------
    hardlimitTF : {"hardlim", "hardlims"}, optional
    perceptronLF : {"learnp", "learnpn"}, optional

    Examples
    --------
    >>> from nntoolbox import train
    >>> p = [[0, 0, 1, 1], [0, 1, 0, 1]]
    >>> train(perceptron(), p, [0, 1, 1, 1])(p)
    array([[0., 1., 1., 1.]])
    """
    release = release_for_later_constructor("perceptron")
    model = _perceptron("perceptron", hardlimitTF, perceptronLF, release, 0)
    model.name = "Perceptron"
    initialise(model)
    return Network(model)


def newlin(
    p: DataLike, t: int | DataLike, delays: WholeNumbers | None = None, lr: float | None = None
) -> Network:
    """Make a linear layer or filter, also called an Adaline: a = W·p + b.

    It learns by the Widrow-Hoff rule, in `train` from all samples at once and in `adapt` step by
    step. `newlind` computes the best weights directly.

    Parameters
    ----------
    p, t : array_like
        The inputs' ranges and the number of neurons, or inputs and targets, as for `newp`.
    delays : int or list of int, optional
        The steps of the input that the layer reads. By default only the present one, 0.
    lr : float, optional
        The learning rate, by default 0.01. `maxlinlr` gives the largest that is safe for `train`.

    Examples
    --------
    >>> from nntoolbox import adapt, con2seq
    >>> net = newlin([[-1, 1]], 1, [0, 1], 0.3)
    >>> net.adaptParam.passes = 100
    >>> net, y, e = adapt(net, con2seq([1, -1, 0, 1]), con2seq([2, -3, 1, 2]))
    >>> net.IW[1, 1].round(3)
    array([[ 2., -1.]])

    References
    ----------
    B. Widrow and M. E. Hoff (1960). Adaptive switching circuits. IRE WESCON Record 4, 96-104.
    """
    rate = checked_rate(lr, 0.01, "newlin", "the learning rate")
    return _from_either_form("newlin", p, t, partial(_linear_layer, "newlin", delays, rate))


@with_named_pairs
def linearlayer(
    inputDelays: WholeNumbers | None = None, widrowHoffLR: float | None = None
) -> Network:
    """Make a linear layer that takes its sizes from the first data that it sees. See `newlin`.

    Parameters
    ----------
    inputDelays : int or list of int, optional
        By default 0.
    widrowHoffLR : float, optional
        The learning rate, by default 0.01.

    Examples
    --------
    >>> from nntoolbox import train
    >>> train(linearlayer(0, 0.1), [0, 1, 2], [1, 3, 5]).IW[1, 1].round(3)
    array([[2.]])
    """
    rate = checked_rate(widrowHoffLR, 0.01, "linearlayer", "the learning rate", most=inf)
    release = release_for_later_constructor("linearlayer")
    model = _linear_layer("linearlayer", inputDelays, rate, release, 0)
    model.name = "Linear Neural Layer"
    initialise(model)
    return Network(model)


def maxlinlr(p: DataLike, bias: Any = None) -> float:
    """The fastest learning rate at which `train` is safe for a linear layer on these inputs.

    It is 0.9999 divided by the largest eigenvalue of P·Pᵀ.

    Parameters
    ----------
    p : array_like
        The inputs, one sample a column.
    bias : optional
        Give ``"bias"`` for a layer with a bias, as `newlin` makes it.

    Examples
    --------
    >>> round(maxlinlr([1, -1.2], "bias"), 4)
    0.3972
    """
    inputs = as_matrix(p, "maxlinlr", "p")
    require_finite(inputs, "maxlinlr", "p")
    if bias is not None:
        inputs = np.vstack([inputs, np.ones(inputs.shape[1])])
    # P·Pᵀ and Pᵀ·P have the same largest eigenvalue, so the smaller of them will do.
    if len(inputs) <= inputs.shape[1]:
        square = inputs @ inputs.T
    else:
        square = inputs.T @ inputs
    largest = float(np.linalg.eigvalsh(square)[-1])
    return _STABLE_SHARE / largest if largest else inf


def _from_either_form(
    function: str, p: DataLike, t: DataLike, recipe: Callable[[Release, int], Model]
) -> Network:
    """The second argument is the number of neurons exactly when it is a single number."""
    inputs, release = read_ranges_or_data(function, p)
    second = as_matrix(t, function, "the second argument")
    if second.size == 1:
        model = recipe(release, as_whole(second, function, "the number of neurons", 1))
        fit_input(function, model, inputs)
    else:
        model = recipe(release_for_later_constructor(function, since=TOOLBOX_6), 0)
        fit_to_data(model, {1: inputs}, {1: second}, function, keep=True)
        warn_of_unequal_samples(function, inputs, second)
    return Network(model)


def _perceptron(
    function: str,
    transfer: FunctionName | None,
    learner: FunctionName | None,
    release: Release,
    size: int,
) -> Model:
    transfer = function_name(
        or_default(transfer, "hardlim"), TRANSFERS, f"{function}: the transfer function"
    )
    learner = function_name(or_default(learner, "learnp"), RULES, f"{function}: the learnFcn")
    links = dict.fromkeys((BIASES, WEIGHTS), learning_link(learner)._replace(init="initzero"))
    layer = new_layer(release, size, transfer)
    return new_model(function, release, (layer,), links, "trainc", "mae")


def _linear_layer(
    function: str, delays: WholeNumbers | None, rate: float, release: Release, size: int
) -> Model:
    steps: tuple[int, ...] = (0,)
    if not is_empty(delays):
        steps = checked_delays(delays, function, "the input delays")
    bias = learning_link("learnwh", lr=rate)._replace(init="initzero")
    links = {BIASES: bias, WEIGHTS: bias._replace(delays=steps)}
    layer = new_layer(release, size, "purelin")
    return new_model(function, release, (layer,), links, "trainb", "mse")
