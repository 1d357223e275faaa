"""`network`: a network of any shape, built by hand."""

from __future__ import annotations

from typing import Any

from nntoolbox.toolbox.arguments import is_empty
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.model.choices import default_choices
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.releases import Release, release_for_ageless_constructor
from nntoolbox.values import Struct
from nntoolbox.values.networks import is_network


def blank_model(release: Release) -> Model:
    """A network without inputs or layers, and with the release's default functions."""
    choices = default_choices(release, "network", perform="mse" if release.modern else "")
    model = Model(release, (), (), {}, {}, choices)
    if release.modern:
        model.name = "Custom Neural Network"
    else:
        model.initialiser, model.targets = "", ()
    return model


def network(
    numInputs: Any = 0,
    numLayers: int = 0,
    biasConnect: DataLike | None = None,
    inputConnect: DataLike | None = None,
    layerConnect: DataLike | None = None,
    outputConnect: DataLike | None = None,
    targetConnect: DataLike | None = None,
) -> Network:
    """Make a network with any wiring, whose sizes and functions you then set one by one.

    Every argument is also a property that can be assigned later. The layers start linear, and the
    weights stay zero until you name the functions that `init` uses.

    Parameters
    ----------
    numInputs, numLayers : int
        The numbers of separate inputs and of layers. ``network(fields)`` instead makes the network
        that a structure with all of a network's properties describes.
    biasConnect : array_like, optional
        1 for each layer that has a bias.
    inputConnect, layerConnect : array_like, optional
        1 in row i and column j if layer i reads input j, or layer j.
    outputConnect : array_like, optional
        1 for each layer that is an output.
    targetConnect : array_like, optional
        1 for each layer that has targets. Only toolbox 4 uses it.

    Examples
    --------
    >>> net = network(1, 2, [1, 0], [1, 0], [[0, 0], [1, 0]], [0, 1])
    >>> net.inputs[1].size, net.layers[1].size, net.layers[2].size = 2, 1, 1
    >>> net.IW[1, 1], net.b[1], net.LW[2, 1] = [1, -2], 0.5, 3
    >>> net([4, 1])
    array([[7.5]])
    """
    if is_network(numInputs):
        return numInputs.copy()
    if isinstance(numInputs, Struct):
        from nntoolbox.toolbox.network import network_from_fields

        return network_from_fields(numInputs)
    net = Network(blank_model(release_for_ageless_constructor()))
    given = {
        "numInputs": numInputs,
        "numLayers": numLayers,
        "biasConnect": biasConnect,
        "inputConnect": inputConnect,
        "layerConnect": layerConnect,
        "outputConnect": outputConnect,
        "targetConnect": targetConnect,
    }
    for name, value in given.items():
        if not is_empty(value):
            setattr(net, name, value)
    return net
