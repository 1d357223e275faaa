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
    """Zeroed memory whose leading corner, of the shape `used`, is a growing array.

    That array's base is a plain view of all the memory, and the view's base is the reserve.
    """

    __slots__ = ("used",)
    used: Shape


def owns_memory(array: NDArray[Any]) -> bool:
    """Whether no other array can see this one's elements, given that it is itself unshared."""
    if array.base is None:
        return array.flags.writeable
    return getrefcount(array.base) == UNSHARED and type(getattr(array.base, "base", 0)) is Reserve


def enlarged(array: NDArray[Any], shape: Shape) -> NDArray[Any]:
    """The array in the corner of a larger one of zeros, with which it may share its elements."""
    whole: Any = array.base
    reserve: Any = getattr(whole, "base", None)
    if type(reserve) is Reserve and reserve.used == array.shape and array.strides == whole.strides:
        if len(shape) == 2:
            corner = whole[: shape[0], : shape[1]]
        else:
            corner = whole[tuple(map(slice, shape[: whole.ndim]))]
        if corner.shape == shape and corner.dtype is array.dtype:
            reserve.used = shape
            return corner
    return _in_new_reserve(array, shape)


def appended(array: NDArray[Any], number: int, new: float) -> NDArray[Any] | None:
    """A growing row of doubles with `new` as its element `number`, if that is its next one."""
    whole: Any = array.base
    reserve: Any = getattr(whole, "base", None)
    if type(reserve) is not Reserve or not reserve.used == array.shape == (1, number - 1):
        return None
    if whole.size < number or len(whole) != 1 or array.strides != whole.strides:
        return None
    whole[0, number - 1] = new
    reserve.used = (1, number)
    return whole[:, :number]


def _in_new_reserve(array: NDArray[Any], shape: Shape) -> NDArray[Any]:
    check_size(shape)
    old = array.shape + (1,) * (len(shape) - array.ndim)
    room = [max(new, 2 * had) if new > had else new for new, had in zip(shape, old, strict=True)]
    reserve = Reserve(room, array.dtype, order="C" if shape[0] > old[0] else "F")
    reserve.used = shape
    whole = reserve.view(np.ndarray)
    whole.fill(np.zeros((), array.dtype))
    whole[tuple(map(slice, old))] = array.reshape(old)
    return whole[tuple(map(slice, shape))]
