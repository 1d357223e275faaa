"""The transfer functions and their derivatives."""

import numpy as np

from nntoolbox.engine.primitives import (
    Matrix,
    Vector,
    column_maxima,
    column_sums,
    portable,
    sigmoid,
)

LINEAR = 0
TANH_SIGMOID = 1
LOG_SIGMOID = 2
SOFTMAX = 3
PLAIN_SOFTMAX = 4  # may overflow, and passes no gradient
POSITIVE_LINEAR = 5
SATURATING = 6
SYMMETRIC_SATURATING = 7
RADIAL = 8
TRIANGULAR = 9
STEP = 10
SYMMETRIC_STEP = 11
COMPETITIVE = 12

# These may overwrite their net input, since their derivative needs the output alone.
IN_PLACE = frozenset({LINEAR, TANH_SIGMOID, LOG_SIGMOID})


@portable
def activate(kind: int, n: Matrix, a: Matrix, by_sample: Vector) -> None:
    """Set the output a from the net input n. `by_sample` is scratch space."""
    if kind == TANH_SIGMOID:
        # 2/(1 + e^(−2n)) − 1. Not tanh, which saturates later: Rprop notices a zero gradient.
        sigmoid(n, 2.0, a)
    elif kind == LOG_SIGMOID:
        sigmoid(n, 1.0, a)
    elif kind in (SOFTMAX, PLAIN_SOFTMAX):
        by_sample[:] = 0.0
        if kind == SOFTMAX:
            column_maxima(n, by_sample)
        a[:] = np.exp(n - by_sample)
        column_sums(a, by_sample)
        a /= by_sample
    elif kind == POSITIVE_LINEAR:
        a[:] = np.maximum(n, 0.0)
    elif kind in (SATURATING, SYMMETRIC_SATURATING):
        a[:] = np.minimum(np.maximum(n, 0.0 if kind == SATURATING else -1.0), 1.0)
    elif kind == RADIAL:
        a[:] = np.exp(-(n * n))
    elif kind == TRIANGULAR:
        a[:] = np.maximum(1.0 - np.abs(n), 0.0)
    elif kind in (STEP, SYMMETRIC_STEP):
        a[:] = np.where(n >= 0.0, 1.0, 0.0 if kind == STEP else -1.0)
    elif kind == COMPETITIVE:
        column_maxima(n, by_sample)
        for row in range(len(n)):
            a[row][:] = n[row] == by_sample
            by_sample[:] = np.where(a[row] > 0.0, np.nan, by_sample)  # only the first maximum wins
    else:
        a[:] = n


@portable
def chain(kind: int, n: Matrix, a: Matrix, delta: Matrix, by_sample: Vector) -> None:
    """Turn `delta` from a derivative by the output a into one by the net input n."""
    if kind == TANH_SIGMOID:
        delta *= 1.0 - a * a
    elif kind == LOG_SIGMOID:
        delta *= a * (1.0 - a)
    elif kind == SOFTMAX:
        delta *= a
        column_sums(delta, by_sample)
        delta -= a * by_sample
    elif kind == POSITIVE_LINEAR:
        delta *= n >= 0.0
    elif kind in (SATURATING, SYMMETRIC_SATURATING):
        delta *= a == n
    elif kind == RADIAL:
        delta *= -2.0 * n * a
    elif kind == TRIANGULAR:
        delta *= np.where(np.abs(n) <= 1.0, -np.sign(n), 0.0)
    elif kind != LINEAR:
        delta *= 0.0
