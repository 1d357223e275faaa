"""The transfer functions and their derivatives.

To add one, give it a constant, a record in `TRANSFERS`, and a branch in `activate` and `chain`.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.primitives import (
    Matrix,
    Vector,
    column_maxima,
    column_sums,
    portable,
    sigmoid,
    unit,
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
NORMALIZED_RADIAL = 13
ELLIOT = 14
SQUARED_ELLIOT = 15

Range = tuple[float, float]


class Transfer(NamedTuple):
    """All that is known about a transfer function, apart from its code."""

    modern_kind: int
    output_range: Range
    old_active_range: Range | None  # the net inputs over which the output changes; None for all
    formula: str  # in NumPy, for exported code, with a sample in each column of n

    def kind(self, modern: bool) -> int:
        """The constant that stands for this function in a release."""
        if self.modern_kind == SOFTMAX and not modern:
            return PLAIN_SOFTMAX
        return self.modern_kind

    def active_range(self, modern: bool) -> Range | None:
        if modern and self.old_active_range == (0, 0):
            return -1, 1
        return self.old_active_range


TRANSFERS = {
    "tansig": Transfer(TANH_SIGMOID, (-1, 1), (-2, 2), "2 / (1 + np.exp(-2 * n)) - 1"),
    "logsig": Transfer(LOG_SIGMOID, (0, 1), (-4, 4), "1 / (1 + np.exp(-n))"),
    "purelin": Transfer(LINEAR, (-inf, inf), None, "n"),
    "poslin": Transfer(POSITIVE_LINEAR, (0, inf), None, "np.maximum(n, 0)"),
    "satlin": Transfer(SATURATING, (0, 1), (0, 1), "np.clip(n, 0, 1)"),
    "satlins": Transfer(SYMMETRIC_SATURATING, (-1, 1), (-1, 1), "np.clip(n, -1, 1)"),
    "radbas": Transfer(RADIAL, (0, 1), (-2, 2), "np.exp(-n * n)"),
    "radbasn": Transfer(
        NORMALIZED_RADIAL, (0, 1), (-2, 2), "(e := np.exp((n * n).min(0) - n * n)) / e.sum(0)"
    ),
    "tribas": Transfer(TRIANGULAR, (0, 1), (-1, 1), "np.maximum(1 - np.abs(n), 0)"),
    "hardlim": Transfer(STEP, (0, 1), (0, 0), "np.where(n >= 0, 1.0, 0.0)"),
    "hardlims": Transfer(SYMMETRIC_STEP, (-1, 1), (0, 0), "np.where(n >= 0, 1.0, -1.0)"),
    "elliotsig": Transfer(ELLIOT, (-1, 1), (-8, 8), "n / (1 + np.abs(n))"),
    "elliot2sig": Transfer(SQUARED_ELLIOT, (-1, 1), (-4, 4), "n * np.abs(n) / (1 + n * n)"),
    "softmax": Transfer(SOFTMAX, (0, 1), None, "(e := np.exp(n - n.max(axis=0))) / e.sum(axis=0)"),
    "compet": Transfer(
        COMPETITIVE, (0, 1), None, "1.0 * (top := n == n.max(axis=0)) * (top.cumsum(0) == 1)"
    ),
}

# The name and the NumPy formula of each constant.
FORMULAS = {record.modern_kind: (name, record.formula) for name, record in TRANSFERS.items()}
FORMULAS[PLAIN_SOFTMAX] = "softmax", "(e := np.exp(n)) / e.sum(axis=0)"

# In these, each output depends on the net inputs of the whole layer.
WHOLE_LAYER = frozenset({SOFTMAX, PLAIN_SOFTMAX, COMPETITIVE, NORMALIZED_RADIAL})

# These may overwrite their net input, since their derivative needs the output alone.
IN_PLACE = frozenset({LINEAR, TANH_SIGMOID, LOG_SIGMOID})


@unit
def activate(kind: int, n: Matrix, a: Matrix, by_sample: Vector) -> None:
    """Set the output a from the net input n. `by_sample` is scratch space."""
    if kind == TANH_SIGMOID:
        # 2/(1 + e^(−2n)) − 1. Not tanh, which saturates later: Rprop notices a zero gradient.
        sigmoid(n, 2.0, a)
    elif kind == LOG_SIGMOID:
        sigmoid(n, 1.0, a)
    elif kind in (SOFTMAX, PLAIN_SOFTMAX, NORMALIZED_RADIAL):
        if kind == NORMALIZED_RADIAL:  # it is the softmax of −n²
            a[:] = -(n * n)
            n = a
        by_sample[:] = 0.0
        if kind != PLAIN_SOFTMAX:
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
    elif kind == ELLIOT:
        a[:] = n / (1.0 + np.abs(n))
    elif kind == SQUARED_ELLIOT:
        a[:] = n * np.abs(n) / (1.0 + n * n)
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
    elif kind in (SOFTMAX, NORMALIZED_RADIAL):
        delta *= a
        column_sums(delta, by_sample)
        delta -= a * by_sample
        if kind == NORMALIZED_RADIAL:
            delta *= -2.0 * n
    elif kind == ELLIOT:
        delta /= (1.0 + np.abs(n)) * (1.0 + np.abs(n))
    elif kind == SQUARED_ELLIOT:
        delta *= 2.0 * np.abs(n) / ((1.0 + n * n) * (1.0 + n * n))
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
