"""What Marsaglia and Tsang's two ziggurat methods for normal numbers have in common."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from nntoolbox.streams.generator import Attempts, Floats, Words


def density(x: Floats) -> Floats:
    return np.exp(-0.5 * x * x)


def layer_edges(widest: float, area: float, count: int) -> list[float]:
    """The half-widths of the `count` layers of equal area above the widest, ascending."""
    edges = [widest]
    for _ in range(count):
        edge = edges[-1]
        edges.append(math.sqrt(-2 * math.log(math.exp(-0.5 * edge * edge) + area / edge)))
    return edges[:0:-1]


def finish_in_tail(
    attempts: Attempts,
    starts: NDArray[np.intp],
    signs: Floats,
    edge: float,
    words: Words,
    uniforms: Callable[[Words], Floats],
) -> None:
    """Let these attempts go on with pairs of words, until one gives a number beyond `edge`."""
    while starts.size:
        following = starts + attempts.lengths[starts]
        excess = np.log(uniforms(words[following])) / edge
        again = -2 * np.log(uniforms(words[following + 1])) <= excess * excess
        attempts.values[starts] = np.copysign(edge - excess, signs)
        attempts.lengths[starts] += 2
        starts, signs = starts[again], signs[again]
