"""Checks of values that both constructors and properties accept."""

from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_matrix, size_text
from nntoolbox.toolbox.names import function_name


def checked_ranges(value: Any, function: str, name: str) -> Floats:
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


def divide_mode(value: Any, what: str) -> str:
    """A divideMode that we have. A sequence is one batch, so "sampletime" equals "sample"."""
    if isinstance(value, str) and value.lower() in ("time", "value", "all"):
        raise NotSupportedError(
            f"{what} {value!r} is not supported. Set net.divideMode = 'sample'."
        )
    return function_name(value, ("sample", "sampletime", "none"), what)
