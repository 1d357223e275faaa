"""When an array may be changed in place, and how it grows in constant time.

MATLAB's values are never shared, yet copying them at every assignment would be slow. So, as in
MATLAB, a value is copied only when it is about to change while something else refers to it.
"""

from collections.abc import Callable
from sys import getrefcount
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.core.plain_values import Shape

ndarray = np.ndarray
# What getrefcount(holder.value) says if only the holder refers to the value.
UNSHARED = 2


class Reserve(np.ndarray):
    """Zeroed memory whose leading corner, `used`, is a growing array.

    That array's base is a plain view of all the memory, and the view's base is the reserve.
    """

    __slots__ = ("used",)
    used: Callable[[], NDArray[Any] | None]  # a weak reference, which does not count as sharing


def owns_memory(array: NDArray[Any]) -> bool:
    """Whether an unshared array can be changed in place: no other array sees its elements."""
    return array.flags.writeable and (
        array.base is None
        or (getrefcount(array.base) == UNSHARED and type(getattr(array.base, "base", 0)) is Reserve)
    )


def enlarged(array: NDArray[Any], shape: Shape) -> NDArray[Any]:
    """The array in the corner of a larger one of zeros, with which it may share its elements."""
    whole: Any = array.base
    reserve: Any = type(whole) is ndarray and whole.base
    if type(reserve) is Reserve and reserve.used() is array:
        if len(shape) == 2:
            rows, columns = shape
            corner = whole[:rows, :columns]
        else:
            corner = whole[tuple(map(slice, shape[: whole.ndim]))]
        if corner.shape == shape:
            reserve.used = ref(corner)
            return corner
    return _in_new_reserve(array, shape)


def _in_new_reserve(array: NDArray[Any], shape: Shape) -> NDArray[Any]:
    check_size(shape)
    old = array.shape + (1,) * (len(shape) - array.ndim)
    room = [max(new, 2 * had) if new > had else new for new, had in zip(shape, old, strict=True)]
    reserve = Reserve(room, array.dtype, order="C" if shape[0] > old[0] else "F")
    whole = reserve.view(ndarray)
    whole.fill(np.zeros((), array.dtype))
    whole[tuple(map(slice, old))] = array.reshape(old)
    corner = whole[tuple(map(slice, shape))]
    reserve.used = ref(corner)
    return corner
