"""Distinct elements, membership and set operations.

The operands are pooled into one list, and each element or row gets a code: its rank among the
distinct ones. Every operation then picks positions in the pool, whatever its class.
"""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    builtin,
    call,
    class_of,
    count_of,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.core.operators import transpose
from nntoolbox.matlab.library.arguments import Grid, column, floats, is_row, padded
from nntoolbox.matlab.library.arrays.sorting import column_keys, sort_keys
from nntoolbox.matlab.library.options import split_flags
from nntoolbox.values import Cell

_FLAGS = ("rows", "sorted", "stable")


def _ranks(keys: Grid) -> Grid:
    """Each row's rank among the distinct rows. No NaN equals another."""
    order = np.lexsort(keys.T[::-1]) if keys.shape[1] else np.arange(len(keys))
    ordered = keys[order]
    ranks = np.zeros(len(keys), np.intp)
    ranks[order[1:]] = (ordered[1:] != ordered[:-1]).any(axis=1).cumsum()
    return ranks


class Pool:
    """The elements, or the rows, of several arrays in one list."""

    def __init__(self, function: str, operands: Sequence[Value], by_rows: bool = False) -> None:
        classes = set(map(class_of, operands))
        if classes & {"cell", "string", "categorical"}:
            operands = [Cell([x]) if isinstance(x, str) else x for x in operands]
        if "categorical" in classes:
            operands = [call("categorical", x) if isinstance(x, Cell) else x for x in operands]
        self.by_rows = by_rows or "table" in classes
        self.shapes = [shape_of(x) for x in operands]
        filled = [x for x in operands if shape_of(x) != (0, 0)]
        self.is_row = all(map(is_row, operands))
        if self.by_rows and len({shape_of(x)[1] for x in filled}) > 1:
            raise MatlabError(f"{function}: with 'rows', both need the same number of columns.")
        if classes == {"double"} and not by_rows:  # common in loops, so spared the general rules
            columns = [floats(x).reshape(-1, 1, order="F") for x in operands]
            self.split, self.items = len(columns[0]), np.concatenate(columns)
            self.codes = _ranks(sort_keys(function, self.items))
            return
        parts = [x if self.by_rows else index(x, [":"]) for x in operands]
        self.split = shape_of(parts[0])[0]
        parts = [part for part in parts if count_of(part)] or parts[:1]
        if "cell" in classes and classes & {"double", "logical"} and len(parts) > 1:
            raise MatlabError(f"{function} cannot compare a cell array with numbers.")
        self.items = parts[0] if len(parts) == 1 else concatenate(0, parts)
        if "table" in classes:
            numbers = range(1, shape_of(self.items)[1] + 1)
            keys = np.hstack([column_keys(function, self.items, float(n)) for n in numbers])
        else:
            keys = sort_keys(function, self.items)
        self.codes = _ranks(keys)

    def _first_by_code(self, among: Grid) -> Grid:
        """For each code, its least position in `among`, or the pool's length if it has none."""
        firsts = np.full(len(self.codes), len(self.codes))
        np.minimum.at(firsts, self.codes[among], among)
        return firsts

    def firsts(self, among: Grid, stable: bool) -> Grid:
        """Of the positions `among`, the first of each distinct element."""
        picked = self._first_by_code(among)
        picked = picked[picked < len(self.codes)]
        return np.sort(picked) if stable else picked

    def partners(self) -> Grid:
        """For each element, the position of its first equal in the other operand, or -1."""
        positions = np.arange(len(self.codes))
        partners = np.empty_like(positions)
        halves = positions[: self.split], positions[self.split :]
        for own, other in (halves, halves[::-1]):
            partners[own] = self._first_by_code(other)[self.codes[own]]
        return np.where(partners < len(positions), partners, -1)

    def take(self, positions: Grid) -> Value:
        """The elements at these positions, as a row if every operand was one."""
        if all(shape == (0, 0) for shape in self.shapes) and not self.by_rows:
            return index(self.items, [np.zeros((0, 0)), np.zeros((0, 0))])
        if isinstance(self.items, np.ndarray):
            picked = plain(self.items[positions])
        else:
            picked = index(self.items, [plain(column(positions + 1.0)), ":"])
        return transpose(picked) if self.is_row and not self.by_rows else picked

    def origins(self, positions: Grid) -> tuple[Grid, Grid]:
        """The positions as subscripts into the first and the second operand."""
        in_first = positions < self.split
        return column(positions[in_first] + 1.0), column(positions[~in_first] + 1.0 - self.split)


def _pooled(function: str, a: Value, b: Value, more: Sequence[Value]) -> tuple[Pool, bool]:
    rest, flags = split_flags(function, more, _FLAGS)
    padded(function, rest, 0)
    return Pool(function, [a, b], "rows" in flags), "stable" in flags


@builtin(strings=True)
def unique(x: Value, *more: Value, nargout: int = 1) -> Value:
    """The distinct elements, where each first occurs, and each element's place among them."""
    rest, flags = split_flags("unique", more, [*_FLAGS, "first", "last"])
    padded("unique", rest, 0)
    pool = Pool("unique", [x], "rows" in flags)
    positions = np.arange(len(pool.codes))
    picked = pool.firsts(positions, "stable" in flags)
    if "last" in flags:
        np.maximum.at(picked, pool.codes[picked].argsort()[pool.codes], positions)
    if nargout == 1:
        return pool.take(picked)
    return (
        pool.take(picked),
        column(picked + 1.0),
        column(pool.codes[picked].argsort()[pool.codes] + 1.0),
    )


@builtin(strings=True)
def ismember(a: Value, b: Value, *more: Value) -> Value:
    """Which elements of the first occur in the second, and where they first do."""
    if type(a) is float and not more and class_of(b) == "double":
        matches = (floats(b) == a).ravel(order="F").nonzero()[0]
        return (True, matches[0] + 1.0) if len(matches) else (False, 0.0)
    pool, _ = _pooled("ismember", a, b, more)
    partners = pool.partners()[: pool.split]
    places = np.where(partners < 0, 0.0, partners + 1.0 - pool.split)
    places = column(places) if pool.by_rows else places.reshape(pool.shapes[0], order="F")
    return places > 0, places


@builtin(strings=True)
def union(a: Value, b: Value, *more: Value) -> Value:
    """The elements of either, and their positions in each."""
    pool, stable = _pooled("union", a, b, more)
    picked = pool.firsts(np.arange(len(pool.codes)), stable)
    return pool.take(picked), *pool.origins(picked)


@builtin(strings=True)
def intersect(a: Value, b: Value, *more: Value) -> Value:
    """The elements of both, and their positions in each."""
    pool, stable = _pooled("intersect", a, b, more)
    partners = pool.partners()
    picked = pool.firsts(np.flatnonzero(partners[: pool.split] >= 0), stable)
    return pool.take(picked), *pool.origins(np.concatenate([picked, partners[picked]]))


@builtin(strings=True)
def setdiff(a: Value, b: Value, *more: Value) -> Value:
    """The elements of the first that the second lacks, and their positions."""
    pool, stable = _pooled("setdiff", a, b, more)
    pool.is_row = is_row(a) or isinstance(a, str)
    picked = pool.firsts(np.flatnonzero(pool.partners()[: pool.split] < 0), stable)
    return pool.take(picked), column(picked + 1.0)


@builtin(strings=True)
def setxor(a: Value, b: Value, *more: Value) -> Value:
    """The elements of exactly one of the two, and their positions in each."""
    pool, stable = _pooled("setxor", a, b, more)
    picked = pool.firsts(np.flatnonzero(pool.partners() < 0), stable)
    return pool.take(picked), *pool.origins(picked)
