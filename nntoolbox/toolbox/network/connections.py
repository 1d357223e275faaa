"""The properties that say which connections a network has."""

from typing import Any

import numpy as np

from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.model.core import Link, Model
from nntoolbox.toolbox.network.cells import cell_slots
from nntoolbox.toolbox.network.properties import read_only


def connect_matrix(sources: int, what: str) -> property:
    """biasConnect, inputConnect or layerConnect."""

    def read(net: Any) -> Any:
        slots, shape = cell_slots(sources, len(net._model.layers))
        return read_only(np.reshape([slot in net._model.links for slot in slots], shape, order="F"))

    def assign(net: Any, value: Any) -> None:
        model: Model = net._model
        slots, shape = cell_slots(sources, len(model.layers))
        wanted = dict(zip(slots, switches(value, shape, what), strict=True))
        if any(on and source >= layer for (layer, source), on in wanted.items()):
            raise NotSupportedError(
                f"{what}: feedback is not supported, so a layer can read only earlier layers."
            )
        kept = [slot for slot in {*model.links, *slots} if wanted.get(slot, True)]
        model.links = {slot: model.links.get(slot, Link()) for slot in sorted(kept)}
        model.rewire()

    return property(read, assign)


def switches(value: Any, shape: tuple[int, int], what: str) -> list[bool]:
    """A matrix of zeros and ones, column by column."""
    matrix = np.asarray(value)
    fits = matrix.shape == shape or (1 in shape and matrix.size == shape[0] * shape[1])
    if not fits or not np.isin(matrix, (0, 1)).all():
        raise ValueError(f"{what} must be a {shape[0]}x{shape[1]} matrix of zeros and ones.")
    return matrix.astype(bool).ravel("F").tolist()
