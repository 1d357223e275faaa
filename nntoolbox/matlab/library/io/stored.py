"""Between a script's values and those that MAT-files are read into and written from."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.matlab.core import (
    FunctionHandle,
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    plain,
)
from nntoolbox.matlab.core.conversion import as_array, as_grid, as_texts, like
from nntoolbox.messages import warn
from nntoolbox.values import Cell, Struct, StructArray


def _throughout(convert: Callable[[Any], Any], value: Any) -> Any:
    """Convert a value, or whatever its cells and structures hold."""
    if type(value) is Struct:
        return Struct({name: _throughout(convert, each) for name, each in vars(value).items()})
    if type(value) is Cell:
        return Cell([_throughout(convert, each) for each in value], value.shape)
    if type(value) is StructArray:
        return StructArray([_throughout(convert, each) for each in value], value.shape, value.names)
    return convert(value)


def from_stored(value: Any) -> Value:
    """What was loaded, as a script's values."""
    return _throughout(_loaded, value)


def _loaded(value: Any) -> Value:
    if isinstance(value, np.ndarray) and value.dtype.kind == "T":
        return like(StringArray(), value.astype(object))
    if type(value).__name__ == "DataFrame":
        from nntoolbox.matlab.library.tables.table import Table

        return Table(list(map(str, value)), [_column(value[name].array) for name in value])
    if type(value).__name__ == "Categorical":
        return _column(value)
    return plain([] if value is None else value)


def _column(entries: Any) -> Value:
    if hasattr(entries, "categories"):
        from nntoolbox.matlab.library.tables.categorical import Categorical

        codes = np.where(entries.codes < 0, np.nan, entries.codes + 1.0).reshape(-1, 1)
        return Categorical(plain(codes), list(map(str, entries.categories)), entries.ordered)
    numbers = np.asarray(entries)
    if numbers.dtype.kind in "biufc":
        return plain(numbers.reshape(-1, 1))
    return Cell(map(_loaded, numbers.tolist()), (len(numbers), 1))


def storable(variables: dict[str, Value]) -> dict[str, Any]:
    """The variables that a MAT-file can hold. Each other one is left out, with a warning."""
    kept = {}
    for name, value in variables.items():
        try:
            kept[name] = _throughout(_stored, value)
        except (TypeError, MatlabError) as error:
            warn(f"save: {name} was left out, because {str(error).rstrip('.')}.")
    return kept


def _stored(value: Value) -> Any:
    if isinstance(value, FunctionHandle):
        return Unsupported("function_handle", "A saved function handle cannot be run.", repr(value))
    if isinstance(value, StringArray):
        return as_grid(value).astype(np.dtypes.StringDType())
    if isinstance(value, MatlabObject):
        return _as_pandas(value)
    is_handle = hasattr(type(value), "__float__") and not isinstance(value, bool | Unsupported)
    if value.dtype.kind == "O" if isinstance(value, np.ndarray) else is_handle:
        return plain(as_array(value))
    return value


def _as_pandas(value: Any) -> Any:
    import pandas

    if getattr(value, "class_name", "") == "table":
        columns = map(_as_pandas, map(plain, value.columns))
        return pandas.DataFrame(dict(zip(value.names, columns, strict=True)))
    grid = np.asarray(value) if hasattr(value, "categories") else None
    if grid is not None and 1 in grid.shape:
        codes = np.nan_to_num(grid).astype(int).ravel() - 1
        return pandas.Categorical.from_codes(codes, value.categories, value.ordinal)
    if isinstance(value, MatlabObject):
        raise TypeError(f"a {value.class_name} cannot be saved")
    if as_grid(value).shape[1] != 1:
        raise TypeError("a table with a matrix in one variable cannot be saved")
    return as_texts(value) if isinstance(value, StringArray) else as_grid(value).ravel()
