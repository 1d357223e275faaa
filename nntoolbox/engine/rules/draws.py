"""Uniform random numbers for compiled code, in the order of the caller's stream.

They come from a table that the caller has drawn, or straight from the caller's Mersenne Twister
(Matsumoto and Nishimura, 1998). The second way is for the batch map, which passes over a number
for every neuron and sample but reads only the winner's: drawing them all would take most of its
time.
"""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.primitives import Indices, PlainVector, portable
from nntoolbox.engine.task import Floats

# A uniform number takes two of the twister's 32-bit words, which are kept as one 64-bit pair.
STATE_WORDS, MIDDLE_WORD, TWIST_MATRIX = 624, 397, 0x9908B0DF
STATE_PAIRS = STATE_WORDS // 2
_STATES_AT_ONCE = 5
_LOW_HALF = 0xFFFFFFFF


@dataclass(slots=True)
class Draws:
    table: PlainVector
    pairs: Indices  # several states of the twister in a row; empty if the table is used
    first_pair: int = 0  # which uniform number the first of them gives
    used: int = 0


def from_table(uniforms: Floats) -> Draws:
    return Draws(uniforms, np.zeros(0, np.int64))


def from_twister(state: Floats) -> Draws:
    """Go on from a twister's 624 words and its position among them, which must be even."""
    pairs = np.zeros(_STATES_AT_ONCE * STATE_PAIRS, np.int64)
    pairs.view(np.uint32)[-STATE_WORDS:] = state[:STATE_WORDS]
    return Draws(np.zeros(0), pairs, STATE_PAIRS - len(pairs) - int(state[STATE_WORDS]) // 2)


def twister_state(draws: Draws) -> Floats:
    """The state that follows the numbers used so far, in the form that `from_twister` takes."""
    place = _place_of_pair(draws, draws.used - 1) + 1
    start = (place - 1) // STATE_PAIRS * STATE_PAIRS
    words = draws.pairs[start : start + STATE_PAIRS].view(np.uint32)
    return np.append(words, 2.0 * (place - start))


def twist(pairs: Indices) -> None:
    """Move the last state to the front, and fill the rest with the states that follow it.

    It has a second body in the `compiled` package.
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
def uniform_ahead(draws: Draws, offset: int) -> float:
    """The number that comes `offset` places after the next unused one. Never go backwards."""
    if len(draws.pairs) == 0:
        return draws.table[draws.used + offset]
    pair = int(draws.pairs[_place_of_pair(draws, draws.used + offset)])
    high, low = _tempered(pair & _LOW_HALF) >> 5, _tempered(pair >> 32 & _LOW_HALF) >> 6
    return (high << 26 | low) * 2.0**-53


@portable
def _place_of_pair(draws: Draws, number: int) -> int:
    while number - draws.first_pair >= len(draws.pairs):
        twist(draws.pairs)
        draws.first_pair += len(draws.pairs) - STATE_PAIRS
    return number - draws.first_pair


@portable
def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18
