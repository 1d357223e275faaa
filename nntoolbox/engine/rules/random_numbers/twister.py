"""The Mersenne Twister of `streams.twister`, for compiled code that passes over most numbers.

The batch map takes a number for every neuron and sample, but reads only the winner's. With a table
from NumPy, its training would take about ten times as long.

M. Matsumoto and T. Nishimura (1998). ACM Transactions on Modeling and Computer Simulation 8, 3-30.
"""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.primitives import Floats, Indices, portable

# A uniform number takes two of the twister's 32-bit words, which are kept as one 64-bit pair.
STATE_WORDS, MIDDLE_WORD, TWIST_MATRIX = 624, 397, 0x9908B0DF
STATE_PAIRS = STATE_WORDS // 2
_STATES_AT_ONCE = 5
_LOW_HALF = 0xFFFFFFFF


@dataclass(slots=True)
class Twister:
    pairs: Indices  # several states in a row
    first_number: int = 0  # which uniform number the first pair gives


def new_generator() -> Twister:
    return Twister(np.empty(_STATES_AT_ONCE * STATE_PAIRS, np.int64))


def accepts(state: Floats) -> bool:
    """Whether MATLAB's state is a twister's: 624 words and an even place among them."""
    return len(state) == STATE_WORDS + 1 and state[-1] % 2 == 0


def set_state(twister: Twister, state: Floats) -> None:
    twister.pairs.view(np.uint32)[-STATE_WORDS:] = state[:STATE_WORDS]
    twister.first_number = STATE_PAIRS - len(twister.pairs) - int(state[-1]) // 2


def state_after(twister: Twister, count: int) -> Floats:
    """MATLAB's state after the first so many numbers."""
    place = _place_of(twister, count - 1) + 1
    start = (place - 1) // STATE_PAIRS * STATE_PAIRS
    words = twister.pairs[start : start + STATE_PAIRS].view(np.uint32)
    return np.concatenate([words, [2.0 * (place - start)]])


def twist(pairs: Indices) -> None:
    """Move the last state to the front, and fill the rest with the states that follow it.

    It has a second body in the `compiler` package.
    """
    words = pairs.view(np.uint32)
    words[:STATE_WORDS] = words[-STATE_WORDS:]
    independent = STATE_WORDS - MIDDLE_WORD  # so many new words in a row need none of one another
    for start in range(0, len(words) - STATE_WORDS, independent):
        new = words[start + STATE_WORDS :][:independent]
        old, following, middle = (words[start + lag :][: len(new)] for lag in (0, 1, MIDDLE_WORD))
        mixed = old & np.uint32(0x80000000) | following & np.uint32(0x7FFFFFFF)
        new[:] = middle ^ mixed >> 1 ^ (mixed & 1) * np.uint32(TWIST_MATRIX)


@portable
def uniform(twister: Twister, number: int) -> float:
    """The uniform number at this place in the stream. Never go backwards."""
    pair = int(twister.pairs[_place_of(twister, number)])
    high, low = _tempered(pair & _LOW_HALF) >> 5, _tempered(pair >> 32 & _LOW_HALF) >> 6
    return (high << 26 | low) * 2.0**-53


@portable
def _place_of(twister: Twister, number: int) -> int:
    while number - twister.first_number >= len(twister.pairs):
        twist(twister.pairs)
        twister.first_number += len(twister.pairs) - STATE_PAIRS
    return number - twister.first_number


@portable
def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18
