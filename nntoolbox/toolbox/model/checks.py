"""Checks of the sizes and ranges that describe a network."""

from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_matrix, size_text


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
