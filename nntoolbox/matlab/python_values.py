"""Python's values as MATLAB code sees them, and the way back. Neither side shares memory."""

import copy
import datetime
import numbers
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.array import Array, wrapped
from nntoolbox.matlab.core.conversion import FLINTMAX, describe
from nntoolbox.matlab.core.objects import FunctionHandle, MatlabObject, StringArray, Value
from nntoolbox.matlab.core.plain_values import EMPTY, plain
from nntoolbox.messages import optional_package
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.networks import is_network

if TYPE_CHECKING:
    import pandas as pd

_NUMBER = numbers.Number | np.bool_


def from_python(value: Any) -> Value:
    """A copy of a Python value, in the plain form that MATLAB code works on.

    ==========================================  ==============================================
    a number, a text, ``None``                  a double or logical, characters, ``[]``
    a flat list or array of numbers             a row
    a list of equally long rows                 a matrix
    any other list or tuple                     a cell
    a Series                                    a column
    a DataFrame                                 a matrix if it holds only numbers, or a table
    a dictionary                                a structure
    a function                                  a function handle
    ==========================================  ==============================================

    Examples
    --------
    >>> from_python([1, 2, 3]), from_python(["a", 2])
    (array([[1., 2., 3.]]), Cell(['a', 2.0]))
    """
    if type(value) is float or type(value) is str:
        return value
    if value is None:
        return EMPTY
    if isinstance(value, Struct) and type(value) is not Struct:
        return unshared(plain(value))  # a training record keeps its series and its index lists
    if isinstance(value, Array | Cell | StringArray | Struct | StructArray) or is_network(value):
        return _with_parts(plain(value), from_python)
    if isinstance(value, MatlabObject | FunctionHandle):
        return value
    if isinstance(value, list | tuple | range):
        return _from_list(value)
    if isinstance(value, Mapping):
        return Struct({str(name): from_python(part) for name, part in value.items()})
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    pandas = sys.modules.get("pandas")  # whoever holds a DataFrame has imported it
    if pandas and isinstance(value, pandas.DataFrame):
        return _from_frame(value)
    if pandas and isinstance(value, pandas.Series | pandas.Index | pandas.Categorical):
        return _from_series(pandas.Series(value))
    if pandas and value is pandas.NA:
        return np.nan
    if isinstance(value, datetime.timedelta):
        return _from_array(np.array(np.timedelta64(value)))
    if isinstance(value, datetime.date):
        return _from_array(np.array(np.datetime64(value)))
    if hasattr(value, "toarray"):  # a sparse matrix of SciPy's
        return _from_array(value.toarray())
    if isinstance(value, _NUMBER) or hasattr(value, "__array__"):
        return _from_array(value if np.ma.isMaskedArray(value) else np.asarray(value))
    if callable(value):
        return _handle(value)
    if type(plain(value)) is not type(value) or hasattr(value, "__float__"):
        return plain(value)  # a part of a network, or a graphics object
    raise TypeError(
        f"MATLAB code has nothing like a {type(value).__name__}. Give numbers, text, a list, a "
        "dictionary, a NumPy array, a Series, a DataFrame, a function or a network."
    )


def _from_list(entries: Sequence[Any]) -> Value:
    if not entries:
        return EMPTY
    if _are_numbers(entries):
        return _from_numbers(entries)
    if all(map(_are_numbers, entries)) and len(set(map(len, entries))) == 1:
        return _from_numbers(entries)
    return Cell(map(from_python, entries))


def _from_numbers(entries: Any) -> Value:
    array = np.array(entries)
    if array.dtype.kind == "f" and (np.abs(array) >= FLINTMAX).any():
        array = np.array(entries, object)  # so that whole numbers are checked before they round
    return _from_array(array)


def _are_numbers(row: Any) -> bool:
    if isinstance(row, np.ndarray):
        return row.ndim == 1 and row.dtype.kind in "biufc"
    is_list = isinstance(row, list | tuple | range)
    return is_list and all(issubclass(kind, _NUMBER) for kind in set(map(type, row)))


def _from_array(array: NDArray[Any]) -> Value:
    kind = array.dtype.kind
    if kind in "Mm":
        return _from_times(np.atleast_2d(array))
    if kind == "O" and _are_numbers(array.ravel().tolist()):
        _check_exact(array[np.vectorize(isinstance, otypes=[bool])(array, int)])
        return plain(array.astype(float))
    if kind in "OST" or (kind == "U" and array.ndim == 1):  # labels, even of one letter each
        array = np.atleast_2d(array.astype(str) if kind == "S" else array)
        return Cell(map(from_python, array.ravel("F").tolist()), array.shape)
    if kind == "V":
        return _from_frame(optional_package("pandas", "A record array").DataFrame(array))
    if kind in "iu" and array.itemsize == 8:
        _check_exact(array)
    if isinstance(array, np.ma.MaskedArray):
        array = np.ma.filled(array.astype(float), np.nan)
    if kind == "f" and array.itemsize not in (4, 8):
        array = array.astype(float)
    return plain(np.array(array, array.dtype.newbyteorder("=")))


def _check_exact(integers: NDArray[Any]) -> None:
    large = integers[(integers > FLINTMAX) | (integers < -FLINTMAX)]
    for number in large.tolist():
        if float(number) != number:
            raise ValueError(
                f"The whole number {number} is beyond 2^53, so a double cannot hold it exactly. "
                "Give it as text, or convert it with float if rounding does no harm."
            )


def _from_times(array: NDArray[Any]) -> Value:
    from nntoolbox.matlab.library.time.date_numbers import UNIX_EPOCH
    from nntoolbox.matlab.library.time.datetimes import DateTime, Duration

    day = np.timedelta64(1, "D")
    if array.dtype.kind == "m":
        return Duration(plain(array / day))
    return DateTime(plain((array - np.datetime64("1970-01-01")) / day + UNIX_EPOCH))


def _holds_numbers(series: "pd.Series") -> bool:
    """Numbers with gaps, and a database's decimals, may be in a column of objects."""
    if series.dtype == object:
        return _are_numbers(series.dropna().tolist())
    return series.dtype.kind in "biuf"


def _from_series(series: "pd.Series") -> Value:
    series = series.infer_objects()
    if series.dtype == "category":
        from nntoolbox.matlab.library.tables.categorical import Categorical

        codes = series.cat.codes.to_numpy(float).reshape(-1, 1) + 1
        names = list(map(str, series.cat.categories))
        return Categorical(np.where(codes == 0, np.nan, codes), names, series.cat.ordered)
    if series.dtype.kind in "iu":
        _check_exact(series.dropna().to_numpy())
    if series.dtype.kind == "M" and series.dt.tz:
        series = series.dt.tz_localize(None)  # the time that the clock there showed
    if _holds_numbers(series) and series.dtype != bool:
        column = series.to_numpy(float, na_value=np.nan)
    elif series.dtype.kind in "bcMm":
        column = series.to_numpy()
    else:
        column = series.to_numpy(object, na_value="")
    return _from_array(column.reshape(-1, 1))


def _from_frame(frame: "pd.DataFrame") -> Value:
    columns = [_from_series(series) for _, series in frame.items()]
    if all(_holds_numbers(series) for _, series in frame.items()):
        return plain(np.column_stack(columns).astype(float)) if columns else EMPTY
    from nntoolbox.matlab.library.tables.table import Table

    has_row_names = frame.index.inferred_type == "string"
    return Table(list(map(str, frame.columns)), columns, list(frame.index) if has_row_names else [])


def _handle(function: Callable[..., Any]) -> FunctionHandle:
    def call(*arguments: Value, nargout: int = 1) -> Any:
        result = function(*map(to_python, arguments))
        if nargout > 1:
            return tuple(wrapped(from_python(each)) for each in result[:nargout])
        return None if result is None else wrapped(from_python(result))

    return FunctionHandle(call, getattr(function, "__name__", "python_function"))


def _with_parts(value: Value, convert: Callable[[Any], Any]) -> Value:
    """A copy of an array, a network or a container, with `convert` applied to what it holds."""
    if isinstance(value, np.ndarray):
        return value.astype(value.dtype.newbyteorder("="))
    if is_network(value):
        return value.copy()
    if isinstance(value, Struct):
        twin = copy.copy(value)  # which keeps the class of a training record
        vars(twin).update({name: convert(part) for name, part in vars(value).items()})
        return twin
    if isinstance(value, StructArray):
        return StructArray(map(convert, value), value.shape, value.names)
    if isinstance(value, Cell | StringArray):
        return type(value)(map(convert, value), value.shape)
    return value


def unshared(value: Value) -> Value:
    """A copy of a MATLAB value, in which no array shares memory with any other.

    Examples
    --------
    >>> row = np.zeros((1, 2))
    >>> both = unshared(Cell([row, row]))
    >>> np.shares_memory(both[1], both[2])
    False
    """
    if getattr(type(value), "class_name", "") == "table":
        return copy.deepcopy(value)
    return _with_parts(value, unshared)


def to_python(value: Value) -> Any:
    """As `unshared`, but a table becomes a DataFrame, a string a text, and a handle a function.

    Examples
    --------
    >>> from nntoolbox.matlab import table
    >>> to_python(table([[1], [2]], "VariableNames", ["dose"]))
       dose
    0   1.0
    1   2.0
    """
    return _to_python(plain(value))


def _to_python(value: Value) -> Any:
    if isinstance(value, Array):
        value = plain(value)
    if isinstance(value, StringArray) and len(value) == 1:
        return value.items[0]
    if isinstance(value, FunctionHandle):
        return _function(value)
    if getattr(type(value), "class_name", "") == "table":
        return _to_frame(value)
    return _with_parts(value, _to_python)


def _function(handle: FunctionHandle) -> Callable[..., Any]:
    from nntoolbox.matlab.core.feval import call

    def function(*arguments: Any, nargout: int = 1) -> Any:
        with np.errstate(all="ignore"):
            result = call(handle, *map(from_python, arguments), nargout=nargout)
        return tuple(map(_to_python, result)) if nargout > 1 else _to_python(result)

    return function


def _to_frame(table: Value) -> "pd.DataFrame":
    pandas = optional_package("pandas", "Giving a table to Python")
    columns = {}
    for name, variable in zip(table.names, table.columns, strict=True):
        parts = _to_columns(variable)
        for number, part in enumerate(parts, 1):
            columns[name if len(parts) == 1 else f"{name}_{number}"] = part
    return pandas.DataFrame(columns, index=table.row_names or None, copy=True)


def _to_columns(variable: Value) -> list[Any]:
    """The columns of one variable of a table, as pandas holds them."""
    import pandas as pd

    from nntoolbox.matlab.core.conversion import as_grid, as_texts
    from nntoolbox.matlab.core.plain_values import class_of
    from nntoolbox.matlab.library.time.date_numbers import UNIX_EPOCH

    kind = class_of(variable)
    if kind == "char":
        return [as_texts(variable)]
    grid = as_grid(variable)
    if grid.ndim > 2:
        raise ValueError(f"A DataFrame cannot hold the table's variable, {describe(variable)}.")
    columns = list(grid.T)
    if kind == "categorical":
        codes = [np.nan_to_num(column).astype(int) - 1 for column in columns]
        return [pd.Categorical.from_codes(c, variable.categories, variable.ordinal) for c in codes]
    if kind == "datetime":
        return [pd.to_datetime(column - UNIX_EPOCH, unit="D").round("ms") for column in columns]
    if kind == "duration":
        return [pd.to_timedelta(column, unit="D").round("ms") for column in columns]
    if grid.dtype == object:
        return [list(map(_to_python, column)) for column in columns]
    return columns
