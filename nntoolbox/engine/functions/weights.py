"""The weight functions, which turn a weight matrix and its source into a weighted input z.

Here each sample is a row, so that one sample alone still fills a SIMD vector. The sources are
samples × R, the weights are R × neurons (the transpose of MATLAB's W), and z is samples × neurons.
"""

from typing import NamedTuple

import numpy as np

from nntoolbox.engine.functions import rowwise
from nntoolbox.engine.functions.rowwise import reduce_differences, spread_column, spread_row_sums
from nntoolbox.engine.primitives import Matrix, multiply, portable

DOT = 0
NORMALIZED_DOT = 1  # of the source divided by the sum of its absolute values
PLAIN_NORMALIZED_DOT = 2  # of the source divided by its sum, even if that is zero
DISTANCE = 3
NEGATIVE_DISTANCE = 4
MANHATTAN_DISTANCE = 5
BOX_DISTANCE = 6


class WeightFunction(NamedTuple):
    """The constants that stand for a weight function today, and in toolbox 4."""

    modern_kind: int
    old_kind: int

    def kind(self, modern: bool) -> int:
        return self.modern_kind if modern else self.old_kind


WEIGHT_FUNCTIONS = {
    "dotprod": WeightFunction(DOT, DOT),
    "normprod": WeightFunction(NORMALIZED_DOT, PLAIN_NORMALIZED_DOT),
    "dist": WeightFunction(DISTANCE, DISTANCE),
    "negdist": WeightFunction(NEGATIVE_DISTANCE, NEGATIVE_DISTANCE),
    "mandist": WeightFunction(MANHATTAN_DISTANCE, MANHATTAN_DISTANCE),
    "boxdist": WeightFunction(BOX_DISTANCE, BOX_DISTANCE),
}


@portable
def is_distance(kind: int) -> bool:
    return kind >= DISTANCE


@portable
def is_normalized(kind: int) -> bool:
    """Whether the sources must pass through `normalize` before `apply`."""
    return kind in (NORMALIZED_DOT, PLAIN_NORMALIZED_DOT)


@portable
def apply(kind: int, sources: Matrix, weights: Matrix, z: Matrix) -> None:
    """Set the weighted input z."""
    if not is_distance(kind):
        multiply(sources, weights, z)
        return
    how = rowwise.ROOT_OF_SQUARES
    if kind == MANHATTAN_DISTANCE:
        how = rowwise.SUM_OF_SIZES
    elif kind == BOX_DISTANCE:
        how = rowwise.LARGEST_SIZE
    # The shortcut ‖w‖² − 2w·p + ‖p‖² would spoil exact zeros and ties.
    reduce_differences(how, sources, weights, z)
    if kind == NEGATIVE_DISTANCE:
        z *= -1.0


@portable
def distance_slopes(
    kind: int, sources: Matrix, weights: Matrix, z: Matrix, element: int, out: Matrix
) -> None:
    """Set `out` to the derivative of z by the weights that read one element of the sources.

    The derivative by that element itself is the negative of this.
    """
    spread_column(sources, element, out)
    out[:] = weights[element] - out
    if kind == MANHATTAN_DISTANCE:
        out[:] = np.sign(out)
    elif kind == BOX_DISTANCE:
        out[:] = np.where(np.abs(out) == z, np.sign(out), 0.0)
    else:
        out[:] = np.where(z == 0.0, 0.0, out / z)


@portable
def normalize(kind: int, sources: Matrix, sums: Matrix) -> None:
    """Divide each sample by its sum, in place, and keep the divisors in `sums`."""
    if kind == NORMALIZED_DOT:
        sums[:] = np.abs(sources)
        spread_row_sums(sums, sums)
        sums[:] = np.where(sums == 0.0, 1.0, sums)
    else:
        spread_row_sums(sources, sums)
    sources /= sums


@portable
def chain_normalization(
    kind: int, normalized: Matrix, sums: Matrix, delta: Matrix, scratch: Matrix
) -> None:
    """Turn `delta` from a derivative by the result of `normalize` into one by its argument."""
    scratch[:] = delta * normalized
    spread_row_sums(scratch, scratch)
    if kind == NORMALIZED_DOT:
        scratch *= np.sign(normalized)
    delta[:] = (delta - scratch) / sums
