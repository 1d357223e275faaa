"""What stands between the square brackets of a ported script: ``x[2:end, :]``."""

import functools
from typing import Any

from nntoolbox.matlab.core.indexing import folded
from nntoolbox.matlab.core.objects import CommaList, Value
from nntoolbox.matlab.core.plain_values import Shape, plain, shape_of
from nntoolbox.matlab.core.ranges import colon


class End:
    """The last position along a dimension, plus an offset: ``x[end - 1]``."""

    __slots__ = ("offset",)
    __array_priority__ = 200

    def __init__(self, offset: Any = 0) -> None:
        self.offset = offset

    def __add__(self, amount: Any) -> "End":
        if self is end and type(amount) is int and amount == 1:
            return PAST_THE_END
        return End(self.offset + amount)

    def __sub__(self, amount: Any) -> "End":
        return End(self.offset - amount)

    def of(self, array: Any, place: int, count: int) -> int:
        """The number itself, for the subscript at this place among so many."""
        return folded(shape_of(array), count)[place - 1]

    def of_first_variable(self, *places: tuple[Any, int, int]) -> int:
        """As `of`, for the innermost of several names that is a variable and not a function."""
        for array, place, count in places:
            if not isinstance(array, functools.partial):
                return self.of(array, place, count)
        raise TypeError("'end' can only be used in an index of an array.")

    def __repr__(self) -> str:
        return "end"


end, PAST_THE_END = End(), End(1)


def resolve(key: Any, shape: Shape) -> list[Value]:
    """The plain subscripts that a Python index means for an array of this shape."""
    parts = key if type(key) is tuple else (key,)
    if not parts:
        return []
    subscripts: list[Value] = []
    for part, extent in zip(parts, folded(shape, len(parts)), strict=True):
        if type(part) is slice:
            subscripts.append(":" if part.start is None else _range(part, extent))
        elif isinstance(part, float):
            subscripts.append(plain(part))
        elif type(listed := getattr(part, "_value", None)) is CommaList:
            subscripts.extend(listed)
        else:
            subscripts.append(_number(part, extent))
    return subscripts


def _number(part: Any, extent: int) -> Value:
    return plain(extent + part.offset if type(part) is End else part)


def _range(part: slice, extent: int) -> Value:
    """A slice counts from 1 and includes its end, as MATLAB's colon does."""
    first, last = _number(part.start, extent), _number(part.stop, extent)
    step = 1.0 if part.step is None else _number(part.step, extent)
    are_numbers = type(first) is type(step) is type(last) is float
    if are_numbers and step > 0 and first % 1 == step % 1 == last % 1 == 0:
        return range(int(first), int(last) + 1, int(step))
    return colon(first, step, last)
