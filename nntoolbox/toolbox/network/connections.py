"""The properties that say which connections a network has."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise_layer
from nntoolbox.toolbox.model.parts import Link
from nntoolbox.toolbox.model.wiring import BIAS
from nntoolbox.toolbox.network.properties import read_only
from nntoolbox.toolbox.network.weight_cells import CONNECT_MATRICES, model_slots


class Flags(np.ndarray):
    """A read-only matrix of connections, because an edit would never reach the network."""

    def __setitem__(self, index: Any, value: object) -> None:
        if not self.flags.writeable:
            raise ValueError(
                "Its entries are read-only: in Python, assign a matrix of connections whole, as in "
                "net.inputConnect = [[1, 0], [0, 1]]. To change one entry, edit a copy, whose "
                "indices count from 0, and assign that."
            )
        super().__setitem__(index, value)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def connect_matrix(kind: int, doc: str) -> property:
    """biasConnect, inputConnect or layerConnect."""

    def assign(net: Any, value: object) -> None:
        model: Model = net._model
        slots, shape = model_slots(model, kind)
        flags = switches(value, shape, f"net.{CONNECT_MATRICES[kind]}")
        wanted = dict(zip(slots, flags, strict=True))
        added = [slot for slot in slots if wanted[slot] and slot not in model.links]
        kept = {slot: link for slot, link in model.links.items() if wanted.get(slot, True)}
        model.links = kept | dict.fromkeys(added, Link())
        model.rewire()
        if kind == BIAS and model.release.modern:
            for slot in added:  # MATLAB draws a layer's weights at the moment it gains a bias
                if model.layers[slot.layer - 1].init == "initnw":
                    initialise_layer(model, slot.layer)

    return property(lambda net: connect_flags(net._model, kind).view(Flags), assign, doc=doc)


def connect_flags(model: Model, kind: int) -> NDArray[np.bool_]:
    slots, shape = model_slots(model, kind)
    flags = np.array([slot in model.links for slot in slots], dtype=bool)
    return read_only(flags.reshape(shape, order="F"))


def layer_flags(model: Model, chosen: tuple[int, ...]) -> NDArray[np.bool_]:
    """outputConnect or targetConnect."""
    flags = [layer in chosen for layer in range(1, len(model.layers) + 1)]
    return read_only(np.array([flags], dtype=bool))


def chosen_layers(model: Model, value: object, what: str) -> tuple[int, ...]:
    flags = switches(value, (1, len(model.layers)), what)
    return tuple(layer for layer, on in enumerate(flags, 1) if on)


def switches(value: object, shape: tuple[int, int], what: str) -> list[bool]:
    """A matrix of zeros and ones, column by column."""
    matrix = np.asarray(value)
    is_vector = min(shape) <= 1 and matrix.size == shape[0] * shape[1]
    if not (matrix.shape == shape or is_vector) or not np.isin(matrix, (0, 1)).all():
        raise ValueError(
            f"{what} must be a {shape[0]}x{shape[1]} matrix of zeros and ones. Its size follows "
            "from net.numLayers and net.numInputs, so set those first."
        )
    return matrix.astype(bool).ravel("F").tolist()
