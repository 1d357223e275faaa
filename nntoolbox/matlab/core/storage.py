"""When an array may be changed in place, and how it grows in constant time.

MATLAB's values are never shared, yet copying them at every assignment would be slow. So, as in
MATLAB, a value is copied only when it is about to change while something else refers to it.
"""

from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.core.forms import Shape

# What getrefcount(holder.value) says if only the holder refers to the value.
UNSHARED = 2


class Reserve(np.ndarray):
    """Zeroed memory whose leading corner, of the shape `used`, is a growing array."""

    used: Shape


def owns_memory(array: NDArray[Any]) -> bool:
    """Whether no other array can see this one's elements, given that it is itself unshared."""
    if array.base is None:
        return array.flags.writeable
    return type(array.base) is Reserve and getrefcount(array.base) == UNSHARED


def enlarged(array: NDArray[Any], shape: Shape) -> NDArray[Any]:
    """The array in the corner of a larger one of zeros, with which it may share its elements."""
    reserve = array.base
    if (
        type(reserve) is not Reserve
        or reserve.used != array.shape
        or reserve.ndim != len(shape)
        or not all(map(int.__le__, shape, reserve.shape))
    ):
        reserve = _reserve_for(array, shape)
    reserve.used = shape
    return np.ndarray(shape, array.dtype, reserve, 0, reserve.strides)


def _reserve_for(array: NDArray[Any], shape: Shape) -> Reserve:
    check_size(shape)
    old = array.shape + (1,) * (len(shape) - array.ndim)
    room = [
        max(extent, 2 * had if extent > had else had, 1)
        for extent, had in zip(shape, old, strict=True)
    ]
    reserve = Reserve(room, array.dtype, order="C" if shape[0] > old[0] else "F")
    reserve.fill(np.zeros((), array.dtype))
    reserve[tuple(map(slice, old))] = array.reshape(old)
    return reserve
