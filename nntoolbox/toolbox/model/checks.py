"""Checks of values that both constructors and properties accept."""

from itertools import pairwise

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_matrix, as_wholes, size_text
from nntoolbox.toolbox.arguments.function_names import function_name

LONGEST_DELAY = 1_000_000
MOST_PARTS = 1000  # inputs, and layers
DERIVATIVES = ("defaultderiv", "staticderiv", "bttderiv", "fpderiv", "num2deriv", "num5deriv")


def checked_ranges(value: object, function: str, name: str) -> Floats:
    """A copy of a matrix that has a minimum and a maximum in each row."""
    ranges = as_matrix(value, function, name)
    if ranges.shape[1] != 2:
        raise ValueError(
            f"{function}: {name} needs two columns, the minimum and maximum of each row, but it "
            f"is {size_text(ranges)}. Did you mean minmax(p)?"
        )
    ordered = ranges[:, 0] <= ranges[:, 1]
    if np.count_nonzero(ordered) < len(ordered):
        row = int(ordered.argmin())
        raise ValueError(
            f"{function}: each row of {name} must be [minimum, maximum], but row {row + 1} is "
            f"{ranges[row].tolist()}. Did you mean minmax(p)?"
        )
    return ranges.copy()


def checked_delays(value: object, function: str, name: str, least: int = 0) -> tuple[int, ...]:
    """A row of whole numbers in increasing order."""
    delays = tuple(as_wholes(value, function, name, least))
    if any(first >= second for first, second in pairwise(delays)):
        raise ValueError(
            f"{function}: {name} must increase, as in {sorted(set(delays))}, "
            f"but they are {list(delays)}."
        )
    if delays and delays[-1] > LONGEST_DELAY:
        raise ValueError(
            f"{function}: {name} may be at most {LONGEST_DELAY:,}, but one is {delays[-1]:,}."
        )
    return delays


def divide_mode(value: object, what: str) -> str:
    if isinstance(value, str) and value.lower() == "all":
        raise NotSupportedError(f"{what} {value!r} is not supported. Did you mean 'value'?")
    return function_name(value, ("sample", "time", "sampletime", "value", "none"), what)
