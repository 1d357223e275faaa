"""The loss of one output against its target."""

import numpy as np

from nntoolbox.engine.primitives import Matrix, portable

SQUARED = 0
ABSOLUTE = 1
CROSS_ENTROPY = 2
TWO_CLASS_ENTROPY = 3  # what CROSS_ENTROPY means for one row of targets

EPSILON = 2.0**-52


def loss_for_rows(kind: int, rows: int) -> int:
    return TWO_CLASS_ENTROPY if kind == CROSS_ENTROPY and rows == 1 else kind


@portable
def measure(kind: int, outputs: Matrix, targets: Matrix, losses: Matrix, slopes: Matrix) -> None:
    """Set each entry's loss, and the derivative of that loss by the output."""
    if kind == SQUARED:
        slopes[:] = outputs - targets
        losses[:] = slopes * slopes
        slopes += slopes
    elif kind == ABSOLUTE:
        losses[:] = np.abs(outputs - targets)
        slopes[:] = np.sign(outputs - targets)
    else:
        y = slopes  # the clipped outputs, until the last line replaces them
        y[:] = np.minimum(np.maximum(outputs, EPSILON), 1.0 - EPSILON)
        losses[:] = -_share(targets) * np.log(y)
        if kind == CROSS_ENTROPY:
            slopes[:] = -_share(targets) / y
        else:
            losses -= (1.0 - _share(targets)) * np.log(1.0 - y)
            slopes[:] = (1.0 - _share(targets)) / (1.0 - y) - _share(targets) / y


@portable
def _share(targets: Matrix) -> Matrix:
    return np.minimum(np.maximum(targets, 0.0), 1.0)
