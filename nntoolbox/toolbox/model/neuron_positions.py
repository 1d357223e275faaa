"""Where a layer's neurons lie, for the self-organising maps."""

from functools import lru_cache

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parts import Layer

DISTANCES = ("linkdist", "dist", "mandist", "boxdist", "")


def topology_names() -> tuple[str, ...]:
    from nntoolbox.toolbox.functions.topologies import TOPOLOGIES

    return (*TOPOLOGIES, "")


def positions(layer: Layer) -> Floats:
    """The place of each neuron, one a column. Do not change the result."""
    if layer.positions is not None:
        return layer.positions
    if not layer.topology:
        return np.zeros((0, 0))
    return _regular_positions(layer.topology, layer.dimensions or (layer.size,))


def distances(layer: Layer) -> Floats:
    """The distance between every two neurons. Do not change the result."""
    places = positions(layer)
    if not layer.distance or not places.size:
        return np.zeros((0, 0))
    return _distances(layer.distance, places.shape, places.tobytes())


def place_at_random(model: Model, number: int) -> None:
    """Draw new positions for a layer, if its topology is ``randtop``."""
    layer = model.layers[number - 1]
    if layer.topology == "randtop":
        from nntoolbox.toolbox.functions.topologies import randtop

        model.edit_layer(number, positions=randtop(layer.dimensions or layer.size))


def after_assignment(model: Model) -> None:
    """Toolbox 4 draws random positions again whenever any property is assigned."""
    if model.has_random_map and not model.release.modern:
        for number in range(1, len(model.layers) + 1):
            place_at_random(model, number)


def after_layer_change(model: Model, number: int) -> None:
    """After toolbox 4, draw random positions again when a layer's shape or functions change."""
    if model.release.modern:
        place_at_random(model, number)


@lru_cache(maxsize=8)
def _regular_positions(topology: str, dimensions: tuple[int, ...]) -> Floats:
    from nntoolbox.toolbox.functions.topologies import TOPOLOGIES

    return TOPOLOGIES[topology](dimensions)


@lru_cache(maxsize=2)
def _distances(function: str, shape: tuple[int, ...], places: bytes) -> Floats:
    from nntoolbox.toolbox.functions.topologies import linkdist
    from nntoolbox.toolbox.functions.weight_functions import boxdist, dist, mandist

    measure = {"linkdist": linkdist, "dist": dist, "mandist": mandist, "boxdist": boxdist}
    return measure[function](np.frombuffer(places).reshape(shape))  # type: ignore[operator]
