"""The colon operator."""

import math
import sys

import numpy as np

from nntoolbox.matlab.core.conversion import MAX_ELEMENTS, as_numbers, cast, check_size
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.plain_values import CHAR, plain


def first_step_last(bounds: tuple[Value, ...]) -> tuple[float, float, float] | None:
    """First, step and last, of which only the first elements count; nothing if one is empty."""
    numbers = []
    for bound in map(plain, bounds):
        if type(bound) is not float:
            array = as_numbers(bound)
            if not array.size:
                return None
            bound = float(array.flat[0].real)
        numbers.append(bound)
    return numbers[0], numbers[1] if len(numbers) == 3 else 1.0, numbers[-1]


def element_count(first: float, step: float, last: float) -> float:
    """The length of a range. An element that exceeds `last` only by rounding is included."""
    if step == 0 or not (last - first) * step >= 0:
        return 0
    steps = (last - first) / step
    if math.isinf(steps):
        return steps
    nearest = round(steps)
    tolerance = 2 * sys.float_info.epsilon * max(abs(first), abs(last))
    exact = first.is_integer() and step.is_integer()
    reaches = not exact and abs(first + nearest * step - last) <= tolerance
    return (nearest if reaches else math.floor(steps)) + 1


def colon(*bounds: Value) -> Value:
    """``first:last`` or ``first:step:last``."""
    first, last = bounds[0], bounds[-1]
    are_numbers = len(bounds) == 2 and type(first) is type(last) is float
    if are_numbers and first.is_integer() and 0 < first < last < MAX_ELEMENTS:
        return plain(np.arange(first, last // 1 + 1)[None])
    numbers = first_step_last(bounds)
    if numbers is None:
        return np.zeros((1, 0))
    first, step, last = numbers
    if math.isnan(first) or math.isnan(step) or math.isnan(last):
        return math.nan
    count = element_count(first, step, last)
    check_size((1, count))
    offsets = np.arange(count, dtype=float) * (step if count > 1 else 0.0)
    row = first + offsets
    if count > 1 and not (first.is_integer() and step.is_integer()):
        # The second half is counted back from the end, so that both ends are exact.
        if abs(row[-1] - last) > 2 * sys.float_info.epsilon * max(abs(first), abs(last)):
            last = row[-1]
        half = int(count) // 2
        row[-half:] = last - offsets[half - 1 :: -1]
        if count % 2:
            row[half] = (first + last) / 2
    return plain(in_class_of(bounds, row.reshape(1, -1)))


def in_class_of(bounds: tuple[Value, ...], row: Value) -> Value:
    """The numbers in the class that a range with these bounds has."""
    ends = plain(bounds[0]), plain(bounds[-1])
    if hasattr(type(ends[0]), "with_codes"):
        return ends[0].with_codes(row)
    if all(isinstance(bound, str) for bound in ends):
        return cast(row, CHAR)
    for bound in map(plain, bounds):
        if isinstance(bound, np.ndarray) and (bound.dtype.kind in "iu" or bound.dtype.char == "f"):
            return cast(row, bound.dtype)
    return row
