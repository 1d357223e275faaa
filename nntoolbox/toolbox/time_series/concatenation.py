"""Joining sequences: `catelements`, `catsamples`, `cattimesteps` and `catsignals`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_number
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.time_series.blocks import (
    ELEMENTS,
    SAMPLES,
    STEPS,
    UNITS,
    as_blocks,
    from_blocks,
)


def _joined(function: str, axis: int, values: Sequence[Any], padding: float | None = None) -> Any:
    sequences = [blocks for blocks in (as_blocks(x, function) for x in values) if blocks]
    if padding is not None:
        longest = max(blocks[0].shape[STEPS] for blocks in sequences)
        sequences = [[_padded(one, longest, padding) for one in blocks] for blocks in sequences]
    try:
        joined = [np.concatenate(signal, axis) for signal in zip(*sequences, strict=True)]
    except ValueError:
        if axis == SAMPLES:
            hint = ' For series of several lengths, add "pad".'
        else:
            hint = ""
        raise ValueError(
            f"{function}: the arguments may differ in their {UNITS[axis]}s, but all their other "
            f"sizes must agree.{hint}"
        ) from None
    return from_blocks(joined, values)


def _padded(block: Floats, steps: int, value: float) -> Floats:
    return np.pad(block, [(0, 0), (0, steps - block.shape[STEPS]), (0, 0)], constant_values=value)


def catelements(*x: DataLike) -> Any:
    """Stack the rows of sequences, step by step.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> catelements(Cell([1, 2]), Cell([3, 4]))[1].ravel()
    array([1., 3.])
    """
    return _joined("catelements", ELEMENTS, x)


def catsamples(*x: Any) -> Any:
    """Set sequences side by side, as concurrent series.

    A last argument ``"pad"`` lengthens the shorter ones with NaN, and ``"pad", value`` with that.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> catsamples(Cell([1, 2]), Cell([3]), "pad")
    Cell([array([[1., 3.]]), array([[ 2., nan]])])
    """
    place = next((i for i, value in enumerate(x) if isinstance(value, str)), None)
    if place is None:
        return _joined("catsamples", SAMPLES, x)
    word, *value = x[place:]
    if word.lower() != "pad" or len(value) > 1:
        raise ValueError(f'catsamples: only "pad" and one value may follow the data, not {word!r}.')
    if value:
        padding = as_number(value[0], "catsamples", "the padding")
    else:
        padding = np.nan
    return _joined("catsamples", SAMPLES, x[:place], padding)


def cattimesteps(*x: DataLike) -> Any:
    """Put sequences one after another in time.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> cattimesteps(Cell([1, 2]), Cell([3])).shape
    (1, 3)
    """
    return _joined("cattimesteps", STEPS, x)


def catsignals(*x: DataLike) -> Any:
    """Make sequences the rows of one cell, as a network with several inputs takes them.

    Examples
    --------
    >>> from nntoolbox import Cell
    >>> catsignals(Cell([1, 2]), Cell([3, 4])).shape
    (2, 2)
    """
    blocks = [block for value in x for block in as_blocks(value, "catsignals")]
    if len({block.shape[1:] for block in blocks}) > 1:
        raise ValueError("catsignals: all need the same numbers of time steps and of samples.")
    return from_blocks(blocks, x)
