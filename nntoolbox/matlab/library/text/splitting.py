"""Cutting text into pieces and putting it together."""

import re

import numpy as np

from nntoolbox.matlab.core import MatlabError, StringArray, Value, as_int, as_text, builtin, is_true
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.text.chars import char
from nntoolbox.matlab.library.text.formatting import unescape
from nntoolbox.matlab.library.text.kinds import (
    BLANKS,
    array_of,
    is_char,
    map_text,
    several,
    texts_and_shape,
)
from nntoolbox.matlab.library.text.searching import any_of


def _cut(text: str, pattern: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The pieces, and the delimiters between them."""
    found = [match for match in pattern.finditer(text) if match[0]]
    starts, ends = [0, *(m.end() for m in found)], [*(m.start() for m in found), len(text)]
    return [text[a:b] for a, b in zip(starts, ends, strict=True)], [m[0] for m in found]


@builtin(strings=True)
def strsplit(text: Value, *more: Value) -> tuple[Value, Value]:
    """A row of the pieces between delimiters, and those delimiters."""
    given = len(more) % 2
    options = name_values("strsplit", more[given:], CollapseDelimiters=True, DelimiterType="Simple")
    kind = one_of("strsplit", options["DelimiterType"], "Simple", "RegularExpression")
    delimiters = texts_and_shape(more[0])[0] if given else list(BLANKS)
    if kind == "Simple":
        delimiters = [re.escape(unescape(each)) for each in sorted(delimiters, key=len)[::-1]]
    repeat = "+" if is_true(options["CollapseDelimiters"]) else ""
    pieces, found = _cut(as_text(text), re.compile(f"(?:{'|'.join(delimiters)}){repeat}"))
    return several(text, pieces, (1, len(pieces))), several(text, found, (1, len(found)))


def _split_each(text: Value, pattern: re.Pattern[str], axis: int | None = None) -> Value:
    texts, shape = texts_and_shape(text)
    rows = [_cut(each, pattern)[0] for each in texts]
    if len(set(map(len, rows))) > 1:
        raise MatlabError("split: every text must have the same number of delimiters.")
    while shape and shape[-1] == 1:
        shape = shape[:-1]
    grid = np.array(rows, dtype=object).reshape((*shape, -1), order="F")
    if axis is not None:
        grid = np.moveaxis(np.atleast_2d(grid), -1, axis)
    return several(text, grid.ravel(order="F").tolist(), (*grid.shape, 1)[: max(grid.ndim, 2)])


@builtin(strings=True)
def split(text: Value, delimiters: Value = None, dimension: Value = None) -> Value:
    """The pieces of each text along a new dimension: a column for one text."""
    pattern = re.compile(r"\s+") if delimiters is None else any_of(delimiters)
    return _split_each(text, pattern, None if dimension is None else as_int(dimension) - 1)


@builtin(strings=True)
def splitlines(text: Value) -> Value:
    """The lines of a text."""
    return _split_each(text, re.compile(r"\r\n|\n|\r"))


def _interleave(texts: list[str], delimiters: list[str]) -> str:
    if len(delimiters) == 1:
        return delimiters[0].join(texts)
    if len(delimiters) != len(texts) - 1:
        raise MatlabError("Give one delimiter, or one fewer than there are texts.")
    return "".join(map(str.__add__, texts, [*delimiters, ""]))


@builtin(strings=True)
def strjoin(texts: Value, delimiter: Value = " ") -> Value:
    """One text from many."""
    delimiters = list(map(unescape, texts_and_shape(delimiter)[0]))
    joined = _interleave(texts_and_shape(texts)[0], delimiters)
    return StringArray([joined], (1, 1)) if isinstance(texts, StringArray) else joined


@builtin(strings=True)
def join(texts: Value, *more: Value) -> Value:
    """Texts joined along their last long dimension, or a given one."""
    grid = array_of(*texts_and_shape(texts), object)
    axis = max((axis for axis, extent in enumerate(grid.shape) if extent != 1), default=1)
    delimiters = [" "]
    for option in more:
        if isinstance(option, float):
            axis = as_int(option) - 1
        else:
            delimiters = texts_and_shape(option)[0]
    shape = (*grid.shape[:axis], 1, *grid.shape[axis + 1 :])
    rows = np.moveaxis(grid, axis, -1).reshape(int(np.prod(shape)), -1, order="F").tolist()
    return several(texts, [_interleave(row, delimiters) for row in rows], shape)


@builtin(strings=True)
def strtok(text: Value, delimiters: Value = BLANKS) -> tuple[Value, Value]:
    """The first piece, and the rest from its delimiter on."""
    if not is_char(delimiters):
        delimiters = char(delimiters)
    letters = re.escape("".join(np.ravel(delimiters).tolist()))
    pattern = re.compile(f"[{letters}]*([^{letters}]*)(.*)", re.DOTALL)
    token = map_text(text, lambda each: pattern.sub(r"\1", each, count=1))
    return token, map_text(text, lambda each: pattern.sub(r"\2", each, count=1))
