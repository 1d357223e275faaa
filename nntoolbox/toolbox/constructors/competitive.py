"""Competitive layers and LVQ networks, in which the neuron nearest to the input wins."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_array, as_whole, or_default
from nntoolbox.toolbox.arguments.aliases import DataLike, FunctionName
from nntoolbox.toolbox.arguments.function_names import function_name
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
from nntoolbox.toolbox.functions.competitive_weights import class_weights
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.parts import Link, learning_link
from nntoolbox.toolbox.model.wiring import LAYER, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import Release, release_for_later_constructor

_CLASSES = Slot(2, LAYER, 1)
_SHARES_TOLERANCE = 1e-10


def newc(
    p: DataLike, size: int, kohonen_lr: float | None = None, conscience_lr: float | None = None
) -> Network:
    """Make a competitive layer, which finds clusters: a = compet(b - distances(W, p)).

    ``train(net, p)`` moves each sample's winner toward it. The biases are a conscience, which
    gives every neuron about the same share of the samples.

    Parameters
    ----------
    p : array_like
        The inputs' ranges, as `minmax` gives them, or inputs with one sample a column.
    size : int
        The number of neurons, and so of clusters.
    kohonen_lr, conscience_lr : float, optional
        The learning rates of the weights and of the biases, by default 0.01 and 0.001.

    Examples
    --------
    >>> from nntoolbox import train, vec2ind
    >>> p = [[0.1, 0.2, 0.8, 0.9]]
    >>> net = newc([[0, 1]], 2, 0.1)
    >>> net.trainParam.show = float("nan")
    >>> sorted(train(net, p).IW[1, 1].ravel().round(1).tolist())
    [0.1, 0.9]

    References
    ----------
    T. Kohonen (1990). The self-organizing map. Proceedings of the IEEE 78, 1464-1480.
    """
    inputs, release = read_ranges_or_data("newc", p)
    model = _competitive_layer("newc", release, size, kohonen_lr, conscience_lr)
    rates = [model.links[slot].learn_parameters["lr"] for slot in (WEIGHTS, BIASES)]
    if rates[1] > rates[0]:
        raise ValueError(
            f"newc: the conscience's learning rate, {rates[1]:g}, must not exceed that of the "
            f"weights, {rates[0]:g}. Give it as the fourth argument."
        )
    fit_input("newc", model, inputs)
    return Network(model)


@with_named_pairs
def competlayer(
    numClasses: int | None = None, kohonenLR: float | None = None, conscienceLR: float | None = None
) -> Network:
    """Make a competitive layer that takes its input's size from the first data. See `newc`.

    Parameters
    ----------
    numClasses : int, optional
        The number of neurons, by default 5.
    kohonenLR, conscienceLR : float, optional
        By default 0.01 and 0.001.

    Examples
    --------
    >>> from nntoolbox import train
    >>> p = [[0.1, 0.2, 0.8, 0.9]]
    >>> train(competlayer(2), p)(p).sum(axis=1)
    array([2., 2.])
    """
    release, size = release_for_later_constructor("competlayer"), or_default(numClasses, 5)
    model = _competitive_layer("competlayer", release, size, kohonenLR, conscienceLR)
    model.name = "Competitive Neural Layer"
    initialise(model)
    return Network(model)


def newlvq(
    p: DataLike,
    size: int,
    shares: DataLike,
    lr: float | None = None,
    learner: FunctionName | None = None,
) -> Network:
    """Make a classifier by learning vector quantization.

    Each neuron of a competitive layer belongs to one class, and a sample gets its winner's class.
    Train it on targets with one 1 in each column, as `ind2vec` makes them.

    Parameters
    ----------
    p : array_like
        The inputs' ranges, as `minmax` gives them, or inputs with one sample a column.
    size : int
        The number of competitive neurons.
    shares : array_like
        Each class's share of the neurons. They add up to 1.
    lr : float, optional
        The learning rate, by default 0.01.
    learner : {"learnlv1", "learnlv2"}, optional
        The second refines a network that the first has trained.

    Examples
    --------
    >>> from nntoolbox import ind2vec, train
    >>> p = [[0.1, 0.2, 0.8, 0.9]]
    >>> net = newlvq([[0, 1]], 2, [0.5, 0.5], 0.1)
    >>> net.trainParam.show = float("nan")
    >>> train(net, p, ind2vec([1, 1, 2, 2]))(p)
    array([[1., 1., 0., 0.],
           [0., 0., 1., 1.]])

    References
    ----------
    T. Kohonen (1990). The self-organizing map. Proceedings of the IEEE 78, 1464-1480.
    """
    inputs, release = read_ranges_or_data("newlvq", p)
    parts = as_array(shares, "newlvq", "the classes' shares").ravel()
    if not (abs(parts.sum() - 1) <= _SHARES_TOLERANCE and (parts >= 0).all()):
        raise ValueError(
            "newlvq: the classes' shares must be 0 or more and add up to 1, as in [0.6, 0.4], but "
            f"they are {parts[:10].tolist()}, which add up to {parts.sum():.12g}."
        )
    model = _quantizer("newlvq", release, size, len(parts), lr, learner, Link())
    weights = class_weights(model.layers[0].size, parts)
    model.set_weights({_CLASSES: weights})
    fit_input("newlvq", model, inputs)
    if len(empty := np.flatnonzero(~weights.any(axis=1) & (parts > 0))):
        warn(
            f"newlvq: class {empty[0] + 1} gets none of the {weights.shape[1]} neurons, so the "
            "network can never give it. Use more neurons, or give that class a larger share."
        )
    return Network(model)


@with_named_pairs
def lvqnet(
    hiddenSize: int | None = None, lvqLR: float | None = None, lvqLF: FunctionName | None = None
) -> Network:
    """Make an LVQ classifier that takes its sizes from the first data that it sees. See `newlvq`.

    Each class gets the share of the neurons that it has of those samples.

    Parameters
    ----------
    hiddenSize : int, optional
        The number of competitive neurons, by default 20.
    lvqLR : float, optional
        The learning rate, by default 0.01.
    lvqLF : {"learnlv1", "learnlv2"}, optional

    Examples
    --------
    >>> from nntoolbox import ind2vec, train, vec2ind
    >>> p = [[0.1, 0.2, 0.8, 0.9]]
    >>> vec2ind(train(lvqnet(2), p, ind2vec([1, 1, 2, 2]))(p)).ravel().tolist()
    [1, 1, 2, 2]
    """
    release, size = release_for_later_constructor("lvqnet"), or_default(hiddenSize, 20)
    model = _quantizer("lvqnet", release, size, 0, lvqLR, lvqLF, Link(init="initlvq"))
    model.name = "Feed-Forward Neural Network"
    model.plots += ("ploterrhist", "plotconfusion", "plotroc")
    initialise(model)
    return Network(model)


def nearest_wins(learner: str, **parameters: float) -> Link:
    """The weights of a competitive layer, which all start in the middle of the inputs' ranges."""
    return learning_link(learner, **parameters)._replace(function="negdist", init="midpoint")


def clustering_model(
    function: str, release: Release, size: int, links: dict[Slot, Link], **layer: Any
) -> Model:
    """A competitive layer that learns without targets, from samples in random order."""
    layers = (new_layer(release, size, "compet", **layer),)
    if not release.modern:
        return new_model(function, release, layers, links, "trainr", "")
    model = new_model(function, release, layers, links, "trainru", "mse")
    model.plots = ()
    return model


def _competitive_layer(
    function: str,
    release: Release,
    size: int,
    kohonen_lr: float | None,
    conscience_lr: float | None,
) -> Model:
    count = as_whole(size, function, "the number of neurons", 1)
    rate = checked_rate(kohonen_lr, 0.01, function, "the weights' learning rate")
    conscience = checked_rate(conscience_lr, 0.001, function, "the conscience's learning rate")
    links = {
        BIASES: learning_link("learncon", lr=conscience)._replace(init="initcon"),
        WEIGHTS: nearest_wins("learnk", lr=rate),
    }
    return clustering_model(function, release, count, links)


def _quantizer(
    function: str,
    release: Release,
    size: int,
    classes: int,
    lr: float | None,
    learner: FunctionName | None,
    second: Link,
) -> Model:
    count = as_whole(size, function, "the number of neurons", 1)
    rate = checked_rate(lr, 0.01, function, "the learning rate")
    name = function_name(
        or_default(learner, "learnlv1"), ("learnlv1", "learnlv2"), f"{function}: the learnFcn"
    )
    layers = new_layer(release, count, "compet"), new_layer(release, classes, "purelin")
    links = {WEIGHTS: nearest_wins(name, lr=rate), _CLASSES: second}
    return new_model(function, release, layers, links, "trainr", "mse")
