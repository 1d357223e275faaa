"""The generator of MATLAB 5 to 7.3, as in `streams.version5`, for compiled code.

NumPy cannot carry its borrow quickly. With a table from there, a small map or LVQ network would
take about 3 times as long to train.
"""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.primitives import Floats, Indices, portable

_DIGITS, _DIGIT_MASK, _WORD_MASK = 32, 2**53 - 1, 2**32 - 1


@dataclass(slots=True)
class SubtractWithBorrow:
    digits: Indices  # the last 32, in a ring
    borrow: int = 0
    oldest: int = 0  # its place in the ring
    register: int = 0
    made: int = 0


def new_generator() -> SubtractWithBorrow:
    return SubtractWithBorrow(np.empty(_DIGITS, np.int64))


def accepts(state: Floats) -> bool:
    """Whether MATLAB's state is one of this generator."""
    return len(state) == _DIGITS + 3


def set_state(generator: SubtractWithBorrow, state: Floats) -> None:
    whole = (state * 2.0**53).astype(np.int64)
    generator.digits[:], generator.made = whole[:_DIGITS], 0
    generator.borrow, generator.oldest, generator.register = whole[_DIGITS:].tolist()


def state_after(generator: SubtractWithBorrow, count: int) -> Floats:
    """MATLAB's state after the first so many numbers."""
    if count > generator.made:
        uniform(generator, count - 1)
    numbers = generator.borrow, generator.oldest, generator.register
    return np.concatenate([generator.digits, numbers]) / 2.0**53


@portable
def uniform(generator: SubtractWithBorrow, number: int) -> float:
    """The uniform number at this place in the stream, which must be after the one before."""
    digits, borrow, place = generator.digits, generator.borrow, generator.oldest
    digit, register, before = 0, generator.register, 0
    for _ in range(generator.made, number + 1):
        digit = int(digits[(place + 20) % _DIGITS] - digits[(place + 5) % _DIGITS]) - borrow
        borrow, digit = int(digit < 0), digit & _DIGIT_MASK
        digits[place], place, before = digit, (place + 1) % _DIGITS, register
        register ^= register << 13 & _WORD_MASK
        register ^= register >> 17
        register ^= register << 5 & _WORD_MASK
    generator.borrow, generator.oldest, generator.register = borrow, place, register
    generator.made = number + 1
    bits = np.float64(digit * 2.0**-53).view(np.int64) ^ ((register & 0xFFFFF) << 32 | before)
    return float(np.int64(bits).view(np.float64))
