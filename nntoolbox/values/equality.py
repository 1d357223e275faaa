"""Equality of values that may hold arrays."""

from typing import Any

import numpy as np


def same_value(left: Any, right: Any) -> bool:
    """Whether two values are equal, comparing arrays whole and taking NaN to equal NaN."""
    if isinstance(left, np.ndarray | float) or isinstance(right, np.ndarray | float):
        left, right = np.asarray(left), np.asarray(right)
        numeric = left.dtype.kind in "fc" and right.dtype.kind in "fc"
        return np.array_equal(left, right, equal_nan=numeric)
    return bool(np.all(left == right))
