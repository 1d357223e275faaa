"""Turning Python's values into what a MAT-file can hold, with notes on how to get them back."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files import limits
from nntoolbox.files.mat.python_types import Notes
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.toolbox.network import network_fields
from nntoolbox.toolbox.network.restoration import is_network_fields
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.values import Cell, IndexList, Struct, StructArray
from nntoolbox.values.networks import is_network

_NAME = re.compile(r"[A-Za-z]\w{0,62}", re.ASCII)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # SciPy would not read these back
_NOT_ONE_UNIT = re.compile("[\0\ud800-\udfff\U00010000-\U0010ffff]")  # of UTF-16
_SHAPE_STEPS = {0: "0d", 1: "vector"}


def check_name(name: Any, where: str = "") -> None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise ValueError(
            f"save: {name!r}{where} is not a name that MATLAB allows. Use a letter, then up to "
            "62 letters, digits or underscores."
        )


class VariableWriter:
    """Prepares one variable. A `place` is the way into it, such as ``.layers{2}.size``."""

    def __init__(self, name: str, convert: Callable[[Any], Any] | None = None) -> None:
        self.name = name
        self.convert = convert  # for a script's own objects, which may lie in a network's userdata
        self.notes: Notes = {}
        self.unread: list[str] = []  # why each stand-in without contents has none

    def prepared(self, value: object, place: str = "", depth: int = 0) -> Any:
        limits.check_depth(depth, f"save: {self.name}")
        plain, note = self._simplified(self.convert(value) if self.convert else value, place)
        if note.strip():
            self.notes[place] = note.strip()
        if isinstance(plain, Cell):
            items = (self.prepared(v, f"{place}{{{i}}}", depth + 1) for i, v in enumerate(plain, 1))
            return np.fromiter(items, object, len(plain)).reshape(plain.shape, order="F")
        if isinstance(plain, Struct):
            plain = StructArray([plain])
        if isinstance(plain, StructArray):
            return self._records(plain, place, depth + 1)
        return plain

    def _records(self, structures: StructArray, place: str, depth: int) -> Any:
        names = structures.names
        if not names:
            return {}
        for name in names:
            check_name(name, f" in {self.name}{place}")
        records = np.empty(len(structures), [(name, object) for name in names])
        for index, structure in enumerate(structures):
            at = place if len(records) == 1 else f"{place}({index + 1})"
            if set(structure) != set(names):
                raise ValueError(f"save: {self.name}{at} has other fields than the first entry.")
            for name in names:
                records[name][index] = self.prepared(structure[name], f"{at}.{name}", depth)
        return records.reshape(structures.shape, order="F")

    def _simplified(self, value: Any, place: str) -> tuple[Any, str]:
        """The value as text, an array, a cell or structures, and a note on how to restore it."""
        if isinstance(value, str):
            if not _NOT_TEXT.search(value):
                return str(value), ""
            return np.frombuffer(value.encode("utf-16-le", "surrogatepass"), "<u2")[None], "utf16"
        if isinstance(value, float | bool | complex):
            return np.array([[value]]), ""
        if isinstance(value, int) and abs(value) < 2**63:
            if abs(value) <= 2**53:  # a double holds it exactly
                return np.array([[value]], float), "whole item"
            return np.array([[value]], np.int64), "item"
        if value is None:
            return np.empty((0, 0)), "none"
        if isinstance(value, Unsupported):
            if value.contents is None:
                self.unread.append(value.reason)
            fields = {name: getattr(value, name) for name in ("kind", "reason", "contents")}
            return Struct(fields), "unsupported"
        if is_network(value):
            return network_fields(value), ""
        if isinstance(value, Struct):
            if isinstance(value, TrainingRecord):
                return value, "record"
            if is_network_fields(value) or "epoch" in value:
                return value, "struct"  # or it would be loaded as a network or a record
            return value, ""
        if isinstance(value, StructArray):
            is_plain = value.names and len(value) != 1
            if is_plain:
                return (value, "")
            return (Cell(value.items, value.shape), "structs")
        if isinstance(value, Cell):
            return value, ""
        if isinstance(value, Mapping):
            return Struct(dict(value)), "dict"
        if isinstance(value, IndexList):
            return np.asarray(value)[None], "indices"
        if isinstance(value, list | tuple):
            return _sequence(value)
        return self._from_library(value, place)

    def _from_library(self, value: Any, place: str) -> tuple[Any, str]:
        pandas = sys.modules.get("pandas")
        if pandas and isinstance(value, pandas.DataFrame | pandas.Categorical):
            return pandas_fields(value)
        if pandas and isinstance(value, pandas.Series) and not _is_plain_vector(value):
            return Struct(_table_fields(value.to_frame()), name=value.name), "series"
        if hasattr(type(value), "tocsc"):
            return value.astype(np.result_type(value.dtype, float)), "sparse"
        if isinstance(value, np.ma.MaskedArray):
            value = np.ma.filled(value.astype(float), np.nan)
        if class_name := getattr(type(value), "class_name", None):  # its array is not all of it
            raise TypeError(
                f"save: {self.name}{place} is a script's {class_name}. Save it in the script, or "
                "save its numbers: np.asarray(value)."
            )
        if hasattr(value, "__array__"):
            found = _array(np.asarray(value), value)
        else:
            found = None
        if found is None:
            kind = getattr(value, "dtype", type(value).__name__)
            raise TypeError(
                f"save: {self.name}{place} is of type {kind}, which a MAT-file cannot hold. "
                "Save numbers, text, arrays, lists, dicts, records and networks."
            )
        return found


def _array(array: NDArray[Any], original: Any) -> tuple[Any, str] | None:
    matrix = np.atleast_2d(array)
    if isinstance(original, np.generic):
        shape = "scalar"
    else:
        shape = _SHAPE_STEPS.get(array.ndim, "")
    is_numpy = isinstance(original, np.ndarray | np.generic)
    if (
        array.dtype == "U1"
        and array.ndim > 1
        and not (is_numpy and (len(array) == 1 or not array.size))
    ):
        if len(array) == 1 or not array.size:
            return "".join(array.ravel()), ""
        if not _NOT_ONE_UNIT.search(array.tobytes().decode("utf-32-le", "surrogatepass")):
            return array, ""
    if kind := {"O": "objects", "U": "unicode", "T": "strings"}.get(array.dtype.kind):
        return Cell(matrix.ravel(order="F").tolist(), matrix.shape), f"{kind} {shape}"
    if array.dtype.kind in "mM":
        return matrix.view(np.int64), f"times:{array.dtype} {shape}"
    if array.dtype.char not in "?bBhHiIlLqQfdFD":
        return None
    if is_numpy and not shape and array.shape == (1, 1):
        return matrix, "matrix"
    if is_numpy or array.ndim == 1:
        return matrix, shape
    return matrix, ""


def _sequence(items: list[Any] | tuple[Any, ...]) -> tuple[Any, str]:
    """A row of numbers, or a list of such rows, is a matrix. Anything else is a cell."""
    step = "list" if isinstance(items, list) else "tuple"
    is_nested = bool(items) and all(
        type(row) is list and len(row) == len(items[0]) for row in items
    )
    numbers = [number for row in items for number in row] if is_nested else items
    types = set(map(type, numbers))
    if not types or not types <= {int, float, np.float64}:
        return Cell(items), step
    if int in types and any(type(number) is int and abs(number) > 2**53 for number in numbers):
        return Cell(items), step
    steps = ["matrix" if is_nested else "vector", step]
    if types == {int}:
        steps.insert(0, "whole")
    elif int in types:
        steps.insert(0, "mixed:" + "".join("i" if type(n) is int else "f" for n in numbers))
    return np.array(items, dtype=float, ndmin=2), " ".join(steps)


def pandas_fields(value: Any) -> tuple[Struct, str]:
    """The fields of a DataFrame or a Categorical, and the step that restores it."""
    if type(value).__name__ != "Categorical":
        return _table_fields(value), "table"
    fields = Struct(categories=list(value.categories), ordered=bool(value.ordered))
    return Struct(fields, codes=value.codes), "categorical"


def _is_numbered(index: Any) -> bool:
    return type(index).__name__ == "RangeIndex" and index.equals(type(index)(len(index)))


def _is_plain_vector(series: Any) -> bool:
    """Whether a Series has neither row labels nor categories, so that its values are all of it."""
    return _is_numbered(series.index) and series.dtype != "category"


def _table_fields(table: Any) -> Struct:
    def values(column: Any) -> Any:
        if column.dtype == "category":
            return column.array
        return column.to_numpy()

    return Struct(
        names=list(table.columns),
        columns=Cell(values(column) for _, column in table.items()),
        rows=None if _is_numbered(table.index) else values(table.index),
        rowsName=table.index.name,
    )
