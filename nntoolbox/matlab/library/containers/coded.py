"""Arrays whose numbers stand for something else: categories, dates or lengths of time."""

import copy
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.matlab.core import MatlabObject, Value, as_array, is_empty, operators, plain
from nntoolbox.matlab.core.assignment import assign, delete
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.core.objects import Subscripts

COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


class CodedArray(MatlabObject):
    """The base of dates, durations and categories, which are kept as doubles. NaN is missing."""

    def __init__(self, codes: Value) -> None:
        self.codes = as_array(codes)

    def texts(self) -> list[str]:
        """Each element as it is displayed, column by column."""
        raise NotImplementedError

    def admit(self, other: Value) -> tuple[Self, Value]:
        """This array, made able to hold another value, and that value's codes in it."""
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.codes, dtype=dtype, copy=copy)

    def with_codes(self, codes: Value) -> Self:
        changed = copy.copy(self)
        changed.codes = as_array(codes)
        return changed

    def paren(self, subscripts: Subscripts) -> Value:
        return self.with_codes(index(plain(self.codes), subscripts))

    def with_paren(self, subscripts: Subscripts, value: Value) -> Value:
        holder, codes = self.admit(value)
        # Growing fills any gap with zeros, which here must be missing values.
        written = as_array(assign(np.ones(self.shape), subscripts, 1.0))
        merged = as_array(assign(self.codes, subscripts, plain(codes)))
        return holder.with_codes(np.where(written == 1, merged, np.nan))

    def without(self, subscripts: Subscripts) -> Value:
        return self.with_codes(delete(plain(self.codes), subscripts))

    def transposed(self) -> Value:
        return self.with_codes(self.codes.T)

    def concatenate(self, axis: int, values: Sequence[Value]) -> Value:
        holder, parts = self, []
        for value in values:
            if isinstance(value, CodedArray) or not is_empty(value):
                holder, codes = holder.admit(value)
                parts.append(codes)
        return holder.with_codes(concatenate(axis, parts))

    def operate(self, name: str, left: Value, right: Value) -> Value:
        if name not in COMPARISONS:
            return super().operate(name, left, right)
        holder, first = self.admit(left)
        return getattr(operators, name)(plain(first), plain(holder.admit(right)[1]))

    def disp_text(self) -> str:
        if not self.codes.size or self.codes.ndim > 2:
            return super().disp_text()
        texts, height = self.texts(), len(self.codes)
        width = max(map(len, texts))
        rows = ("".join(f"     {text:{width}}" for text in texts[k::height]) for k in range(height))
        return "".join(row.rstrip() + "\n" for row in rows)
