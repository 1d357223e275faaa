"""Self-organizing maps: competitive layers whose neurons learn together with their neighbours."""

from __future__ import annotations

from math import inf, prod
from typing import Any

from nntoolbox.engine.memory import require_room
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import as_number, as_whole, as_wholes, is_empty, or_default, padded
from nntoolbox.toolbox.arguments.aliases import DataLike, FunctionName, WholeNumbers
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.constructors.competitive import clustering_model, nearest_wins
from nntoolbox.toolbox.constructors.single_layer import (
    WEIGHTS,
    checked_rate,
    fit_input,
    read_ranges_or_data,
    with_named_pairs,
)
from nntoolbox.toolbox.functions.topologies import TOPOLOGIES
from nntoolbox.toolbox.model import neuron_positions
from nntoolbox.toolbox.model.choices import choose, store
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.parts import Link
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import Release, release_for_later_constructor

_PLOTS = ("plotsomtop", "plotsomnc", "plotsomnd", "plotsomplanes", "plotsomhits", "plotsompos")
_BATCH_EPOCHS = 200
_MOST_ARGUMENTS, _BATCH_ARGUMENTS = 4, 2  # of newsom, after the distance function
# MATLAB's constructors draw randtop's positions again at each property that they assign.
_DRAWS_IN_TOOLBOX_4, _LATER_DRAWS = 14, 4


@with_named_pairs
def selforgmap(
    dimensions: WholeNumbers | None = None,
    coverSteps: int | None = None,
    initNeighbor: float | None = None,
    topologyFcn: FunctionName | None = None,
    distanceFcn: FunctionName | None = None,
) -> Network:
    """Make a self-organizing map that learns from all samples at once.

    In each epoch of ``train(net, p)``, every neuron moves to the mean of the samples that it and
    its neighbours win. The map starts flat, along the data's principal axes.

    Parameters
    ----------
    dimensions : list of int, optional
        The neurons along each side of the map, by default ``[8, 8]``.
    coverSteps : int, optional
        The epochs in which the neighbourhood shrinks to 1, by default 100.
    initNeighbor : int, optional
        The first radius of the neighbourhood, by default 3.
    topologyFcn : {"hextop", "gridtop", "tritop", "randtop"}, optional
    distanceFcn : {"linkdist", "dist", "mandist", "boxdist"}, optional

    Examples
    --------
    >>> from nntoolbox import iris_dataset, train
    >>> p = iris_dataset(nargout=1)
    >>> net = train(selforgmap([3, 2]), p)
    >>> net(p).shape
    (6, 150)

    References
    ----------
    T. Kohonen (1990). The self-organizing map. Proceedings of the IEEE 78, 1464-1480.
    """
    release, shape = release_for_later_constructor("selforgmap"), or_default(dimensions, [8, 8])
    link = _batch_link("selforgmap", coverSteps, initNeighbor)
    model = _map("selforgmap", release, shape, topologyFcn, distanceFcn, link)
    _train_in_batches(model, max(_BATCH_EPOCHS, 2 * link.learn_parameters["steps"]))
    model.name = "Self-Organizing Map"
    initialise(model)
    return Network(model)


def newsom(
    p: DataLike,
    dimensions: WholeNumbers | None = None,
    topology: FunctionName | None = None,
    distance: FunctionName | None = None,
    *more: Any,
) -> Network:
    """Make a self-organizing map, in either of MATLAB's two forms.

    ``newsom(minmax(p), dimensions, topology, distance, order_lr, order_steps, tune_lr, tune_nd)``
    is toolbox 4's. It learns sample by sample, by `learnsom`, and the last four arguments are
    that rule's parameters: by default 0.9, 1000, 0.02 and 1.

    ``newsom(p, dimensions, topology, distance, steps, neighbourhood)`` takes the inputs
    themselves, and makes the map of `selforgmap`.

    Parameters
    ----------
    p : array_like
        The inputs' ranges, or inputs with one sample a column.
    dimensions : list of int, optional
        The neurons along each side of the map, by default ``[5, 8]``.
    topology, distance : str, optional
        As for `selforgmap`: by default ``"hextop"`` and ``"linkdist"``.

    Examples
    --------
    >>> net = newsom([[0, 1], [0, 4]], [3, 2])
    >>> net.IW[1, 1].shape, net.inputWeights[1, 1].learnFcn
    ((6, 2), 'learnsom')
    """
    if len(more) > _MOST_ARGUMENTS:
        raise TypeError(f"newsom takes 1 to 8 arguments, not {4 + len(more)}.")
    inputs, release = read_ranges_or_data("newsom", p)
    given = padded(more, _MOST_ARGUMENTS)
    has_rate = not is_empty(given[0]) and as_number(given[0], "newsom", "argument 5") % 1 != 0
    one_by_one = inputs.shape[1] == 2 or len(more) > _BATCH_ARGUMENTS or has_rate
    if one_by_one:
        link = _sequential_link(*given)
    else:
        link = _batch_link("newsom", *given[:2])
    model = _map("newsom", release, or_default(dimensions, [5, 8]), topology, distance, link)
    if not one_by_one:
        _train_in_batches(model, _BATCH_EPOCHS)
    fit_input("newsom", model, inputs)
    return Network(model)


def _sequential_link(order_lr: float, order_steps: int, tune_lr: float, tune_nd: float) -> Link:
    return nearest_wins(
        "learnsom",
        order_lr=checked_rate(order_lr, 0.9, "newsom", "the ordering phase's learning rate"),
        order_steps=as_whole(or_default(order_steps, 1000), "newsom", "the ordering steps"),
        tune_lr=checked_rate(tune_lr, 0.02, "newsom", "the tuning phase's learning rate"),
        tune_nd=checked_rate(tune_nd, 1, "newsom", "the tuning phase's neighbourhood", most=inf),
    )


def _batch_link(function: str, steps: int | None, neighbourhood: float | None) -> Link:
    link = nearest_wins(
        "learnsomb",
        init_neighborhood=checked_rate(neighbourhood, 3, function, "the neighbourhood", most=inf),
        steps=as_whole(or_default(steps, 100), function, "the number of steps", 1),
    )
    return link._replace(init="initsompc")


def _train_in_batches(model: Model, epochs: int) -> None:
    choose(model, "train", "trainbu")
    store(model, "train", {**model.train_parameters, "epochs": epochs})


def _map(
    function: str,
    release: Release,
    dimensions: WholeNumbers,
    topology: FunctionName | None,
    distance: FunctionName | None,
    link: Link,
) -> Model:
    shape = tuple(as_wholes(dimensions, function, "the map's dimensions"))
    size, distances = prod(shape), [name for name in neuron_positions.DISTANCES if name]
    require_room(
        4 * 8 * size**2,
        f"{function}: a map of {size:,} neurons needs the distances between each two",
        "Choose smaller dimensions.",
    )
    topology = function_name(
        or_default(topology, "hextop"), TOPOLOGIES, f"{function}: the topology"
    )
    distance = function_name(
        or_default(distance, "linkdist"), distances, f"{function}: the distance"
    )
    model = clustering_model(
        function,
        release,
        size,
        {WEIGHTS: link},
        dimensions=shape,
        topology=topology,
        distance=distance,
    )
    if release.modern:
        session.expect_modern()
        model.plots = _PLOTS
    for _ in range(_LATER_DRAWS if release.modern else _DRAWS_IN_TOOLBOX_4):
        neuron_positions.place_at_random(model, 1)
    return model
