"""Text comes as char rows, char matrices, cells and strings: one way to work on them all."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.matlab.core import (
    MatlabError,
    StringArray,
    Value,
    as_texts,
    class_of,
    is_empty,
    plain,
    size_text,
)
from nntoolbox.matlab.core.plain_values import trimmed
from nntoolbox.values import Cell

Shape = tuple[int, ...]
BLANKS = " \t\n\v\f\r\0"


def is_char(value: Value) -> bool:
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "U")


def char_matrix(rows: Sequence[str]) -> Value:
    """Rows of text, padded with spaces to one length."""
    if len(rows) <= 1:
        return "".join(rows)
    width = max(map(len, rows))
    characters = list("".join(row.ljust(width) for row in rows))
    return np.array(characters, dtype="<U1").reshape(len(rows), width)


def cell_of(items: Iterable[Value], shape: Sequence[int]) -> Cell:
    """A cell of any number of dimensions, from its entries column by column."""
    return Cell(items, trimmed(tuple(shape)))


def cell_row(items: Sequence[Value]) -> Cell:
    return Cell(items, (1, len(items)))


def cell_column(items: Sequence[Value]) -> Cell:
    return Cell(items, (len(items), 1))


def array_of(items: Sequence[Value], shape: Sequence[int], dtype: DTypeLike = float) -> np.ndarray:
    """An array from its entries column by column."""
    return np.array(items, dtype=dtype).reshape(shape, order="F")


def texts_and_shape(value: Value) -> tuple[list[str], Shape]:
    """Each text in a value, and how they are arranged. A char matrix is a column of rows."""
    if isinstance(value, str):
        return [value], (1, 1)
    if is_char(value):
        rows = ["".join(row) for row in value.tolist()] or [""]
        return rows, (len(rows), 1)
    if isinstance(value, StringArray):
        return list(value.items), value.shape
    if isinstance(value, Cell):
        return [_entry_text(item) for item in value.items], value.shape
    if is_empty(value):
        return [""], (1, 1)
    raise MatlabError(f"Expected text, but got a {class_of(value)}. num2str makes text of numbers.")


def _entry_text(item: Value) -> str:
    if isinstance(item, str):
        return item
    item = plain(item)
    if is_empty(item):
        return ""
    if is_char(item) or isinstance(item, StringArray):
        return "".join(as_texts(item))
    raise MatlabError(f"Expected a cell of text, but it holds a {class_of(item)}.")


def same_kind(model: Value, texts: Sequence[str], shape: Shape) -> Value:
    """Texts in the kind of container that `model` is."""
    if isinstance(model, StringArray):
        return StringArray(list(texts), shape)
    return cell_of(texts, shape) if isinstance(model, Cell) else char_matrix(texts)


def several(model: Value, texts: Sequence[str], shape: Shape) -> Value:
    """Texts as strings if `model` is a string, and otherwise as a cell."""
    if isinstance(model, StringArray):
        return StringArray(list(texts), shape)
    return cell_of(texts, shape)


def map_text(value: Value, change: Callable[[str], str]) -> Value:
    """Change each text, keeping the container."""
    if isinstance(value, str):
        return change(value)
    texts, shape = texts_and_shape(value)
    return same_kind(value, [change(text) for text in texts], shape)


def measure_text(value: Value, measure: Callable[[str], complex], dtype: DTypeLike) -> np.ndarray:
    """One number or truth value for each text."""
    texts, shape = texts_and_shape(value)
    return array_of([measure(text) for text in texts], shape, dtype)


def aligned(function: str, values: Sequence[Value]) -> tuple[list[tuple[str, ...]], Shape]:
    """Corresponding texts of several values, where a single text goes with each of many."""
    parts = [texts_and_shape(value) for value in values]
    shapes = {shape for texts, shape in parts if len(texts) != 1}
    if len(shapes) > 1:
        sizes = " and ".join(map(size_text, values))
        raise MatlabError(f"{function}: the sizes {sizes} do not agree.")
    shape = shapes.pop() if shapes else (1, 1)
    columns = [texts * math.prod(shape) if len(texts) == 1 else texts for texts, _ in parts]
    return list(zip(*columns, strict=True)), shape
