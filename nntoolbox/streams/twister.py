"""The generator of modern MATLAB: ``rng(s)``."""

import math
import threading
from functools import cache
from typing import Any, Self

import numpy as np

from nntoolbox.streams.generator import Attempts, Floats, Generator, Words
from nntoolbox.streams.ziggurat import density, finish_in_tail, layer_edges

_TAIL_EDGE = 3.6541528853610088
_CHEAPER_TO_REPEAT = 4096  # reading NumPy's state costs more than making this many words


class Twister(Generator):
    """The Mersenne Twister, with the 256-layer ziggurat of Marsaglia and Tsang (2000).

    A word is two 32-bit outputs, the earlier one in the upper half.
    """

    state_length = 625

    def __init__(self, origin: int | tuple[Words, int], offset: int = 0) -> None:
        self.origin = origin  # a seed, or NumPy's key and position
        self.offset = offset  # words since the origin

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        return cls(seed or 5489)

    @classmethod
    def from_state(cls, state: Floats) -> Self:
        return cls((state[:624].astype(np.uint32), min(int(state[624]), 624)))

    def state(self) -> Floats:
        origin = self.origin
        if isinstance(origin, int) or self.offset:
            self._run(0)
            origin = _numpy_twister().get_state()[1:3]
        return np.concatenate([origin[0], [float(origin[1])]])

    def advance(self, count: int) -> tuple[Words, Self]:
        words = self._run(count)
        if self.offset + count <= _CHEAPER_TO_REPEAT:
            return words, type(self)(self.origin, self.offset + count)
        return words, type(self)(_numpy_twister().get_state()[1:3])

    def _run(self, count: int) -> Words:
        twister = _numpy_twister()
        if isinstance(self.origin, int):
            twister.seed(self.origin)
        else:
            twister.set_state(("MT19937", self.origin[0].tolist(), self.origin[1]))
        return twister.randint(0, 2**64, self.offset + count, np.uint64)[self.offset :]

    @staticmethod
    def uniforms(words: Words) -> Floats:
        bits = words >> 37 << 26
        bits |= words >> 6 & 2**26 - 1
        return np.multiply(bits.view(np.int64), 2.0**-53)

    @classmethod
    def attempts(cls, words: Words, count: int) -> Attempts:
        edges, heights = _layers()
        first = words[:count]
        layers = (first >> 24 & 255).view(np.int64)
        bits = first >> 35 << 24
        bits |= first & 2**24 - 1
        values: Floats = np.multiply(bits.view(np.int64), 2.0**-52)
        values -= 1
        values *= edges[1:].take(layers)
        slow = np.flatnonzero(np.abs(values) > edges.take(layers))
        attempts = Attempts(values, np.ones(count, np.uint8), 1)

        in_tail = layers[slow] == 255
        wedge, tail = slow[~in_tail], slow[in_tail]
        upper, lower = heights[layers[wedge]], heights[layers[wedge] + 1]
        height = lower + cls.uniforms(words[wedge + 1]) * (upper - lower)
        values[wedge[height >= density(values[wedge])]] = np.nan
        attempts.lengths[wedge] = 2
        finish_in_tail(attempts, tail, values[tail], _TAIL_EDGE, words, cls.uniforms)
        return attempts


_per_thread = threading.local()


def _numpy_twister() -> Any:
    """This thread's NumPy generator. Making one is slow, so each use loads a state into it."""
    if not hasattr(_per_thread, "twister"):
        _per_thread.twister = np.random.RandomState(0)
    return _per_thread.twister


@cache
def _layers() -> tuple[Floats, Floats]:
    height = math.exp(-0.5 * _TAIL_EDGE**2)
    area = _TAIL_EDGE * height + math.sqrt(math.pi / 2) * math.erfc(_TAIL_EDGE / math.sqrt(2))
    edges = np.array([0, *layer_edges(_TAIL_EDGE, area, 254), _TAIL_EDGE, area / height])
    return edges, density(edges)
