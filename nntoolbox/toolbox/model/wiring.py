"""How a network's connections map onto the engine's weight vector."""

from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Architecture, Floats

BIAS, INPUT = -1, 0

Slot = tuple[int, int]
"""A connection: its layer, from 1, and its source, which is BIAS, INPUT or an earlier layer."""


@lru_cache(maxsize=64)
def standard_slots(depth: int, cascade: bool) -> tuple[Slot, ...]:
    """The connections of a chain or a cascade, in the order of the engine's weight vector."""
    return tuple(
        (layer, source)
        for layer in range(1, depth + 1)
        for source in (BIAS, *range(INPUT if cascade else layer - 1, layer))
    )


class Wiring:
    """Everything that follows from a network's shape. Networks of one shape share it.

    The engine knows chains and cascades. Any other wiring is one of those whose absent
    connections hold zeros that are never learned.
    """

    def __init__(
        self,
        inputs: int,
        sizes: tuple[int, ...],
        transfers: tuple[int, ...],
        connected: tuple[Slot, ...],
        frozen: tuple[Slot, ...],
    ) -> None:
        cascade = any(source not in (BIAS, layer - 1) for layer, source in connected)
        widths = {BIAS: 1, INPUT: inputs, **dict(enumerate(sizes, 1))}
        self.architecture = Architecture(inputs, sizes, transfers, cascade)
        self.slots = standard_slots(len(sizes), cascade)
        self.shapes = [(sizes[layer - 1], widths[source]) for layer, source in self.slots]
        self.positions = {slot: i for i, slot in enumerate(self.slots) if slot in connected}
        ends = list(accumulate(rows * columns for rows, columns in self.shapes))
        self.count = ends[-1]
        self.spans = dict(zip(self.slots, map(slice, [0, *ends], ends), strict=False))
        self._pieces = list(zip(self.spans.values(), self.shapes, strict=True))
        self.learning = [slot for slot in self.positions if slot not in frozen]
        self.learned = None
        if len(self.learning) < len(self.slots):
            self.learned = np.zeros(self.count, dtype=bool)
            for slot in self.learning:
                self.learned[self.spans[slot]] = True

    @cached_property
    def learned_places(self) -> NDArray[np.intp]:
        """Where the learned weights lie in the weight vector."""
        return self._places(self.learning)

    @cached_property
    def bias_last_places(self) -> NDArray[np.intp]:
        """The same, in the order that puts each layer's bias after its weights."""
        return self._places(sorted(self.learning, key=lambda slot: (slot[0], slot[1] == BIAS)))

    def _places(self, slots: list[Slot]) -> NDArray[np.intp]:
        every = np.arange(self.count)
        return np.concatenate([every[:0], *(every[self.spans[slot]] for slot in slots)])

    def split(self, weights: Floats) -> list[Floats]:
        """Views of a weight vector, one a slot."""
        return [weights[span].reshape(shape, order="F") for span, shape in self._pieces]

    def zeros(self) -> list[Floats]:
        return self.split(np.zeros(self.count))


wiring_for = lru_cache(maxsize=256)(Wiring)


def join(parameters: list[Floats]) -> Floats:
    """The weight vector that `Wiring.split` would cut into these."""
    return np.concatenate([matrix.ravel("F") for matrix in parameters])
