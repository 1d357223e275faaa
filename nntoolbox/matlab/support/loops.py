"""The values of a ``for`` loop over a range."""

import math
import sys
from collections.abc import Iterable

from nntoolbox.matlab.core.array import boxed
from nntoolbox.matlab.core.conversion import as_numbers
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.plain_values import EMPTY, class_of
from nntoolbox.matlab.core.ranges import colon, element_count, first_step_last, in_class_of
from nntoolbox.translate.analysis.kinds import LARGEST_COUNTER

_NUMBERS = (int, float)
_LONGEST_LOOP = sys.maxsize // 2


def span(*bounds: Value) -> Iterable[Value]:
    """The values of a ``for`` loop over ``first:last`` or ``first:step:last``, end included.

    Examples
    --------
    >>> list(span(1, 3)), list(span(1, -0.5, 0))
    ([1, 2, 3], [1.0, 0.5, 0.0])
    """
    start, stop = bounds[0], bounds[-1]
    is_usual = len(bounds) == 2 and type(start) is int and isinstance(stop, _NUMBERS)
    if is_usual and start >= -LARGEST_COUNTER and stop <= LARGEST_COUNTER and stop % 1 == 0:
        return range(start, int(stop) + 1)
    numbers = first_step_last(bounds)
    if numbers is None:
        return ()
    is_double = all(isinstance(bound, _NUMBERS) for bound in bounds)
    if not is_double and class_of(in_class_of(bounds, EMPTY)) != "double":
        return boxed(colon(*bounds))
    first, step, last = numbers
    is_negative_zero = first == 0 and math.copysign(1, first) < 0
    if not (first.is_integer() and step.is_integer() and step) or last != last or is_negative_zero:
        return as_numbers(colon(first, step, last)).ravel().tolist()
    count = int(min(element_count(first, step, last), _LONGEST_LOOP))
    counters = range(int(first), int(first) + count * int(step), int(step))
    # Python's integers are quicker as subscripts, but large ones would not round as doubles do.
    return counters if max(abs(first), abs(last)) <= LARGEST_COUNTER else map(float, counters)
