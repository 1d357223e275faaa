"""Uniform random numbers for the driver, in the order of the caller's stream.

They come from a table that the caller has drawn, or straight from a copy of the caller's
generator. The files of the two copied generators say what each gains.
"""

from dataclasses import dataclass, field

import numpy as np

from nntoolbox.engine.primitives import Indices, PlainVector, portable, unit
from nntoolbox.engine.rules.random_numbers import subtract_with_borrow, twister
from nntoolbox.engine.rules.random_numbers.subtract_with_borrow import SubtractWithBorrow
from nntoolbox.engine.rules.random_numbers.twister import Twister

TABLE, TWISTER, SUBTRACT_WITH_BORROW = range(3)


@dataclass(slots=True)
class Uniforms:
    table: PlainVector
    twister: Twister = field(default_factory=twister.new_generator)
    old_generator: SubtractWithBorrow = field(default_factory=subtract_with_borrow.new_generator)
    source: int = TABLE
    used: int = 0


@dataclass(slots=True)
class Shuffle:
    """Room to put so many samples in random order."""

    keys: PlainVector
    bucket_ends: Indices  # a few for each sample


@portable
def uniform_ahead(uniforms: Uniforms, offset: int) -> float:
    """The number that comes `offset` places after the next unused one. Never go backwards."""
    if uniforms.source == TWISTER:
        return twister.uniform(uniforms.twister, uniforms.used + offset)
    if uniforms.source == SUBTRACT_WITH_BORROW:
        return subtract_with_borrow.uniform(uniforms.old_generator, uniforms.used + offset)
    return uniforms.table[uniforms.used + offset]


@portable
def next_uniform(uniforms: Uniforms) -> float:
    uniforms.used += 1
    return uniform_ahead(uniforms, -1)


@unit
def shuffle(uniforms: Uniforms, room: Shuffle, order: Indices) -> None:
    """Set `order` as MATLAB's randperm does: it is the order that sorts as many uniform numbers."""
    keys = room.keys
    for place in range(len(keys)):
        keys[place] = next_uniform(uniforms)
    sort_uniforms(keys, room.bucket_ends, order)


def sort_uniforms(keys: PlainVector, bucket_ends: Indices, order: Indices) -> None:
    """It has a second body in the `compiler` package, which needs the buckets."""
    order[:] = np.argsort(keys, kind="stable")
