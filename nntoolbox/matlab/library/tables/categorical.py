"""Categorical arrays."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    StringArray,
    Value,
    as_array,
    as_int,
    as_texts,
    builtin,
    describe,
    first_axis,
    is_text,
    is_true,
)
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.options import name_values
from nntoolbox.matlab.library.text.chars import string
from nntoolbox.matlab.library.text.kinds import Shape, array_of, cell_column, texts_and_shape
from nntoolbox.values import Cell

UNDEFINED = "<undefined>"


class Categorical(CodedArray):
    """Labels from a list, each held as its place in the list."""

    class_name = "categorical"

    def __init__(self, codes: Value, categories: Sequence[str], ordinal: bool = False) -> None:
        super().__init__(codes)
        self.categories, self.ordinal = list(categories), ordinal

    def texts(self) -> list[str]:
        labels = [UNDEFINED, *self.categories]
        return [labels[code] for code in np.nan_to_num(self.codes).astype(int).ravel("F").tolist()]

    def admit(self, other: Value) -> tuple[Self, Value]:
        if isinstance(other, Categorical) and other.categories == self.categories:
            return self, other.codes
        if not (is_text(other) or isinstance(other, Categorical | Cell | StringArray)):
            raise MatlabError(
                f"A categorical goes with text or categoricals, not {describe(other)}. "
                "Put the category in quotes."
            )
        labels, shape = _keys(other)
        added = other.categories if isinstance(other, Categorical) else filter(None, labels)
        holder = self.with_codes(self.codes)
        holder.categories = list(dict.fromkeys([*self.categories, *added]))
        if self.ordinal and holder.categories != self.categories:
            raise MatlabError(f"'{holder.categories[-1]}' has no place in the order of categories.")
        return holder, _codes(labels, shape, holder.categories)

    def operate(self, name: str, left: Value, right: Value) -> Value:
        if name not in ("eq", "ne") and not self.ordinal:
            raise self._refusal(f"The operator '{name}'")
        return super().operate(name, left, right)


def _keys(value: Value) -> tuple[list[Value], Shape]:
    """What tells the elements apart: their trimmed texts, or their numbers."""
    if isinstance(value, Categorical):
        return ["" if text == UNDEFINED else text for text in value.texts()], value.shape
    if is_text(value) or isinstance(value, Cell | StringArray):
        texts, shape = texts_and_shape(value)
        return [text.strip() for text in texts], shape
    return as_array(value).ravel("F").tolist(), as_array(value).shape


def _codes(keys: list[Value], shape: Shape, known: Sequence[Value]) -> np.ndarray:
    places = {key: place for place, key in enumerate(known, 1)}
    return array_of([places.get(key, np.nan) for key in keys], shape)


def _labelled(codes: Value, labels: list[str], ordinal: bool) -> Categorical:
    """Codes that share a label become one category."""
    merged = list(dict.fromkeys(labels))
    return Categorical(_codes_after(codes, labels, merged), merged, ordinal)


def _codes_after(codes: Value, old: list[str], new: list[str]) -> np.ndarray:
    table = np.append(np.nan, _codes(list(old), (len(old),), new))
    return table[np.nan_to_num(codes).astype(int)]


@builtin
def categorical(values: Value = EMPTY, *more: Value) -> Categorical:
    """Numbers or texts as categories: all that occur, or a given set, perhaps under new names."""
    split = next((k for k, each in enumerate(more[:-1]) if is_text(each)), len(more))
    ordinal = is_true(name_values("categorical", more[split:], Ordinal=False)["Ordinal"])
    if isinstance(values, Categorical) and not split:
        return Categorical(values.codes, values.categories, ordinal)
    keys, shape = _keys(values)
    known = _keys(more[0])[0] if split else sorted({key for key in keys if key == key != ""})
    labels = as_texts(more[1]) if split > 1 else string(Cell(known)).items
    if len(labels) != len(known):
        raise MatlabError(f"categorical: {len(labels)} names for {len(known)} values.")
    if split < 2 and len(set(labels)) < len(labels):
        raise MatlabError("categorical: some values look the same in 5 digits. Round them first.")
    return _labelled(_codes(keys, shape, known), labels, ordinal)


nominal = builtin(categorical)


def _checked(value: Value) -> Categorical:
    if not isinstance(value, Categorical):
        raise MatlabError(f"Expected a categorical, but got {describe(value)}.")
    return value


@builtin
def iscategorical(value: Value) -> bool:
    """Whether this is a categorical array."""
    return isinstance(value, Categorical)


@builtin
def categories(value: Value) -> Cell:
    """The categories, as a column."""
    return cell_column(_checked(value).categories)


@builtin
def isundefined(value: Value) -> Value:
    """Which elements are in no category."""
    return np.isnan(_checked(value).codes)


@builtin
def countcats(value: Value, dimension: Value = None) -> Value:
    """How many elements each category has, along a dimension."""
    codes = _checked(value).codes
    axis = first_axis(codes) if dimension is None else as_int(dimension) - 1
    counts = [(codes == k + 1).sum(axis, keepdims=True) for k in range(len(value.categories))]
    return np.concatenate(counts, axis) if counts else EMPTY


@builtin
def reordercats(value: Value, order: Value = None) -> Categorical:
    """With the categories sorted, or in a given order."""
    old = _checked(value).categories
    if isinstance(order, np.ndarray):
        order = Cell([old[int(number) - 1] for number in order.ravel()])
    new = sorted(old) if order is None else as_texts(order)
    if sorted(new) != sorted(old):
        raise MatlabError("reordercats: the new order must name each category once.")
    return Categorical(_codes_after(value.codes, old, new), new, value.ordinal)


@builtin
def removecats(value: Value, unwanted: Value = None) -> Categorical:
    """Without these categories, or without the unused ones."""
    old = _checked(value).categories
    dropped = set(old) - set(value.texts()) if unwanted is None else as_texts(unwanted)
    new = [label for label in old if label not in dropped]
    return Categorical(_codes_after(value.codes, old, new), new, value.ordinal)


@builtin
def addcats(value: Value, added: Value) -> Categorical:
    """With further categories."""
    return _checked(value).admit(added)[0]


@builtin
def renamecats(value: Value, first: Value, second: Value = None) -> Categorical:
    """With new names for all the categories, or for some."""
    known = _checked(value).categories
    old, new = (known, as_texts(first)) if second is None else (as_texts(first), as_texts(second))
    if len(old) != len(new) or not set(old) <= set(known):
        raise MatlabError("renamecats needs one new name for each of some existing categories.")
    names = dict(zip(old, new, strict=True))
    return _labelled(value.codes, [names.get(label, label) for label in known], value.ordinal)
