"""Random numbers under MATLAB's names, drawn from the session's stream."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from nntoolbox.messages import NotSupportedError
from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import (
    as_weight_shape,
    as_whole,
    as_wholes,
    is_empty,
    outputs,
)
from nntoolbox.toolbox.arguments.aliases import DataLike, WholeNumbers
from nntoolbox.toolbox.random_numbers.seeding import old_control, rng, setdemorandstream
from nntoolbox.values import IndexList

__all__ = ["rand", "randi", "randn", "randperm", "rands", "rng", "setdemorandstream"]

_INTEGER_CLASSES = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32)]


def _shape(function: str, sizes: tuple[Any, ...]) -> tuple[int, ...]:
    """MATLAB's size arguments: n for n by n, several sizes, or one vector of them."""
    if len(sizes) == 2:
        rows, columns = sizes
        are_numbers = type(rows) in (int, float) and type(columns) in (int, float)
        if are_numbers and rows >= 0 and columns >= 0 and rows % 1 == columns % 1 == 0:
            return int(rows), int(columns)
    if isinstance(sizes[-1], str):
        classes, example = ["double"], "2, 3"
        if function == "randi":
            classes, example = ["double", *_INTEGER_CLASSES], "10, 2, 3"
        if sizes[-1] not in classes:
            raise NotSupportedError(
                f"{function}: {sizes[-1]!r} is not supported. Give sizes, as in {function}"
                f"({example}); numbers are drawn in double precision."
            )
        sizes = sizes[:-1] or (1,)
    if len(sizes) == 1 and type(sizes[0]) is tuple and len(sizes[0]) == 1:
        sizes = (1, *sizes[0])  # the shape of a flat array, which stands for one row
    if len(sizes) == 1 and type(sizes[0]) not in (int, float):
        shape = as_wholes(sizes[0], function, "the size", -math.inf) or [0]
    else:
        shape = [as_whole(size, function, "a size", -math.inf) for size in sizes]
    while len(shape) > 2 and shape[-1] == 1:
        shape.pop()
    return tuple([max(size, 0) for size in (shape * 2 if len(shape) == 1 else shape)])


def rand(*sizes: Any) -> Any:
    """Uniform numbers between 0 and 1, filled in column by column.

    - ``rand()`` is one number, ``rand(n)`` is n by n, and ``rand(m, n)`` or ``rand([m, n])`` is
      m by n.
    - ``rand("state", s)``, ``rand("seed", s)`` and ``rand("twister", s)`` seed the generators of
      MATLAB 5, MATLAB 4 and MATLAB 7.4. Without s they return a state that can be given as s.

    Examples
    --------
    >>> rand("state", 0)
    >>> rand(2).round(4)
    array([[0.9501, 0.6068],
           [0.2311, 0.486 ]])
    """
    if not sizes:
        return session.current().uniforms.next_uniform()
    if isinstance(sizes[0], str) and sizes[0] not in ("double", "single"):
        return old_control("rand", *sizes)
    shape = _shape("rand", sizes)
    return session.current().uniforms.uniform(math.prod(shape)).reshape(shape[::-1]).T


def randn(*sizes: Any) -> Any:
    """Normal numbers with mean 0 and variance 1. Sizes are given as to `rand`.

    ``randn("state", s)`` and ``randn("seed", s)`` seed the generators of MATLAB 5 and MATLAB 4.

    Examples
    --------
    >>> rng(0)
    >>> randn(1, 3).round(4)
    array([[ 0.5377,  1.8339, -2.2588]])
    """
    if not sizes:
        return session.current().normals.next_normal()
    if isinstance(sizes[0], str) and sizes[0] not in ("double", "single"):
        return old_control("randn", *sizes)
    shape = _shape("randn", sizes)
    return session.current().normals.normal(math.prod(shape)).reshape(shape[::-1]).T


def randi(limits: WholeNumbers, *sizes: Any) -> Any:
    """Whole numbers from 1 to n with ``randi(n)``, or from lo to hi with ``randi([lo, hi])``.

    Both ends are included. Sizes follow, as in `rand`.

    Examples
    --------
    >>> rng(0)
    >>> randi(10, 1, 5)
    array([[ 9, 10,  2, 10,  7]])
    """
    given = [limits] if type(limits) in (int, float) else limits
    bounds = as_wholes(given, "randi", "the range", -math.inf)
    if len(bounds) not in (1, 2):
        raise ValueError(f"randi: the range is n or [lo, hi], but it holds {len(bounds)} numbers.")
    low, high = [1, *bounds][-2:]
    if not 0 <= high - low < 2**53:
        raise ValueError(f"randi: the range {low} to {high} must hold from 1 to 2**53 numbers.")
    if not sizes:
        return low + int(rand() * (high - low + 1))
    return (rand(*_shape("randi", sizes)) * (high - low + 1)).astype(np.int64) + low


def randperm(n: int, k: int | None = None) -> IndexList:
    """The numbers from 1 to n in random order, or k different ones of them.

    As indices into a NumPy array they need ``- 1``: ``p[:, randperm(n) - 1]``.

    Examples
    --------
    >>> rng(0)
    >>> randperm(8)
    IndexList([6, 3, 7, 8, 5, 1, 2, 4])
    """
    n = as_whole(n, "randperm", "n")
    if k is None or is_empty(k):
        return IndexList(session.current().permutation(n) + 1)
    k = as_whole(k, "randperm", "k")
    if k > n:
        raise ValueError(f"randperm: {k} different numbers cannot be chosen from {n}.")
    return IndexList([offset + 1 for offset in session.current().selection(n, k)])


def rands(rows: int, columns: int | DataLike | None = None, *, nargout: int | None = None) -> Any:
    """Uniform weights between -1 and 1: a column, or a matrix.

    `columns` is a number, or a matrix of input ranges with a row for each column.
    ``w, b = rands(s, r, nargout=2)`` draws a column of biases after the weights.

    Examples
    --------
    >>> rand("state", 0)
    >>> rands(1, 2).round(4)
    array([[ 0.9003, -0.5377]])
    """
    rows, count = as_weight_shape(rows, columns, "rands")
    widths = (count, 1) if nargout == 2 else (count,)
    return outputs("rands", tuple(2 * rand(rows, width) - 1 for width in widths), nargout)
