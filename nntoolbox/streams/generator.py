"""What every random generator provides."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Words = NDArray[np.unsignedinteger]


class Attempts(NamedTuple):
    """For each word of a block, the outcome of an attempt at a normal number that starts there.

    Rejection methods use a varying number of words, and uniform draws may come in between. With
    every start worked out at once, any order of requests is served by looking up.
    """

    values: Floats  # NaN for a rejected attempt
    lengths: NDArray[np.uint8]  # words used; a rejection always uses more than one
    usual_length: int  # only where this is 1 may other lengths occur


class Generator(ABC):
    """A generator at one point of its sequence. It never changes, so streams can share it."""

    state_length: ClassVar[int]

    @classmethod
    @abstractmethod
    def from_seed(cls, seed: int) -> Self:
        """The start that MATLAB gives to a seed below 2**32."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: Floats) -> Self:
        """The inverse of `state`."""

    @abstractmethod
    def state(self) -> Floats:
        """`state_length` numbers that describe this point, none negative or above 2**32."""

    @abstractmethod
    def advance(self, count: int) -> tuple[Words, Self]:
        """The next words, each enough for one uniform number, and the generator after them."""

    @staticmethod
    @abstractmethod
    def uniforms(words: Words) -> Floats:
        """One number in (0, 1) for each word."""

    @classmethod
    def attempts(cls, words: Words, count: int) -> Attempts:
        """The attempts that start at the first `count` words; the rest are there to finish them."""
        raise NotImplementedError
