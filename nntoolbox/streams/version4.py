"""The generator of MATLAB 4: ``rand('seed', s)`` and ``setdemorandstream(s)``."""

from functools import cache
from typing import Self

import numpy as np

from nntoolbox.streams.generator import Attempts, Floats, Generator, Words

_MODULUS = 2**31 - 1


class Multiplicative(Generator):
    """Park and Miller's x = 16807 x mod (2**31 - 1), with polar normal numbers."""

    state_length = 1

    def __init__(self, word: int) -> None:
        self.word = word

    @classmethod
    def from_seed(cls, seed: int) -> Self:
        return cls(_swap_halves(seed) % _MODULUS or 1144108930)

    @classmethod
    def from_state(cls, state: Floats) -> Self:
        return cls.from_seed(int(state[0]))

    def state(self) -> Floats:
        """The seed that starts here."""
        return np.array([_swap_halves(self.word)], dtype=np.float64)

    def advance(self, count: int) -> tuple[Words, Self]:
        words = _remainders(_powers(count.bit_length())[1 : count + 1] * self.word)
        return words, type(self)(int(words[-1])) if count else self

    @staticmethod
    def uniforms(words: Words) -> Floats:
        return words.view(np.int64) / _MODULUS

    @classmethod
    def attempts(cls, words: Words, count: int) -> Attempts:
        sides = 2 * cls.uniforms(words[: count + 1]) - 1
        squares = sides * sides
        radii = squares[:-1] + squares[1:]
        with np.errstate(invalid="ignore"):  # outside the circle the root is NaN: a rejection
            values = sides[:-1] * np.sqrt(-2 * np.log(radii) / radii)
        return Attempts(values, np.full(count, 2, np.uint8), 2)


def _swap_halves(seed: int) -> int:
    """Exchange the 15 bits on either side of bit 15."""
    return (seed & 0x7FFF) << 16 | seed & 0x8000 | seed >> 16 & 0x7FFF


def _remainders(products: Words) -> Words:
    return products - products // _MODULUS * _MODULUS  # NumPy's // is much faster than its %


@cache
def _powers(doublings: int) -> Words:
    """The first 2**doublings powers of the multiplier."""
    if not doublings:
        return np.ones(1, np.uint64)
    half = _powers(doublings - 1)
    return np.append(half, _remainders(half * pow(16807, len(half), _MODULUS)))
