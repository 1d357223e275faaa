"""The value ``missing``, which becomes NaN among numbers and a missing string among strings."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.matlab.core import MatlabObject, StringArray, Value, builtin, call
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.core.objects import MISSING_TEXT, Subscripts


class Missing(MatlabObject):
    class_name = "missing"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return np.full((1, 1), np.nan, dtype=dtype)

    def paren(self, subscripts: Subscripts) -> Value:
        index(np.nan, subscripts)  # refuses what lies past the one element
        return self

    def texts(self) -> list[str]:
        return [MISSING_TEXT]

    def operate(self, name: str, left: Value, right: Value) -> Value:
        return call(name, *_filled((left, right)))

    def concatenate(self, axis: int, values: Sequence[Value]) -> Value:
        return concatenate(axis, _filled(values))

    def disp_text(self) -> str:
        return f"    {MISSING_TEXT}\n"


def _filled(values: Sequence[Value]) -> list[Value]:
    among_strings = any(isinstance(value, StringArray) for value in values)
    gap = StringArray([MISSING_TEXT], (1, 1)) if among_strings else np.nan
    return [gap if isinstance(value, Missing) else value for value in values]


@builtin
def missing() -> Missing:
    """A gap in the data, of no particular class."""
    return Missing()
