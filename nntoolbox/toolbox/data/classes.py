"""Class numbers and the one-hot columns that stand for them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    as_whole,
    as_whole_array,
    is_empty,
    outputs,
)
from nntoolbox.toolbox.arguments.aliases import DataLike, WholeNumbers
from nntoolbox.values import Cell


def winners(scores: Floats) -> NDArray[np.intp]:
    """The row of each column's first maximum, counted from 0. NaN never beats a number."""
    return np.fmax(scores, -np.inf).argmax(axis=0)


def ind2vec(indices: WholeNumbers, rows: int | None = None) -> Any:
    """A column for each class number, with 1 in that row and 0 elsewhere. Classes count from 1.

    There are as many rows as the largest number, unless `rows` asks for more.

    Examples
    --------
    >>> ind2vec([1, 3, 2])
    array([[1., 0., 0.],
           [0., 0., 1.],
           [0., 1., 0.]])
    """
    labels = as_array(indices, "ind2vec", "indices")
    if (labels == 0).any():
        raise ValueError("ind2vec: classes count from 1, but one is 0. Write ind2vec(labels + 1).")
    numbers = as_whole_array(labels, "ind2vec", "indices")
    largest = int(numbers.max(initial=0))
    if is_empty(rows):
        count = largest
    else:
        count = as_whole(rows, "ind2vec", "rows", largest)
    if isinstance(indices, Cell):
        return Cell([ind2vec(step, count) for step in indices], indices.shape)
    vectors = np.zeros((count, len(numbers)))
    vectors[numbers - 1, np.arange(len(numbers))] = 1
    return vectors


def vec2ind(vectors: DataLike, *, nargout: int | None = None) -> Any:
    """The class of each column: the row of its first maximum, counted from 1.

    A flat sequence is one column. The second output is the number of classes.

    Examples
    --------
    >>> vec2ind([[0.9, 0.2, 0.4], [0.1, 0.8, 0.6]])
    array([1, 2, 2])
    """
    given = as_array(vectors, "vec2ind", "vectors")
    rows = given.size if given.ndim == 1 else None
    scores = as_matrix(given, "vec2ind", "vectors", rows, allow_empty=True)
    if isinstance(vectors, Cell):
        classes: Any = Cell(map(vec2ind, vectors), vectors.shape)
    else:
        if len(scores) == 1 < scores.size:
            warn(
                "vec2ind: there is one row, so every class is 1. "
                "For an output that runs from 0 to 1, compare it with 0.5 instead."
            )
        classes = winners(scores) + 1 if scores.size else np.arange(0)
    return outputs("vec2ind", (classes, len(scores)), nargout)
