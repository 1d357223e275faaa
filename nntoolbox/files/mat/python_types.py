"""What Python tells apart and MATLAB does not: an int from a float, a list from a cell.

Such a value is saved as the nearest thing that MATLAB has, with a note of the steps that restore
it. The steps' names are part of the saved format: add to them, but never change one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.values import Cell, IndexList, Struct, StructArray

Notes = dict[str, str]  # steps, separated by spaces, by the place within one variable


def restored(value: object, note: str) -> Any:
    """The value as it was saved, or as it is now if MATLAB has changed it since."""
    result = value
    try:
        for step in note.split():
            name, _, argument = step.partition(":")
            result = _STEPS[name](result, *([argument] if argument else []))
    except (TypeError, ValueError, KeyError, AttributeError):
        return value
    return result


def _expect(condition: object) -> None:
    if not condition:
        raise ValueError("the note no longer fits the value")


def _matrix(value: Any) -> NDArray[Any]:
    _expect(isinstance(value, float | bool | complex | np.ndarray))
    return np.atleast_2d(value)


def _vector(value: object) -> NDArray[Any]:
    return _matrix(value).squeeze(axis=0)


def _whole(value: object) -> NDArray[np.int64]:
    matrix = _matrix(value)
    _expect(matrix.dtype.kind == "f" and (np.abs(matrix) <= 2**53).all() and not (matrix % 1).any())
    return matrix.astype(np.int64)


def _mixed(value: object, kinds: str) -> NDArray[np.object_]:
    """An array of both ints and floats. `kinds` has a letter for each entry, row by row."""
    matrix = _matrix(value)
    is_int = np.reshape([kind == "i" for kind in kinds], matrix.shape)
    numbers = matrix.astype(object)
    numbers[is_int] = _whole(matrix[is_int])[0]
    return numbers


def _entries(cell: Cell, dtype: Any = object) -> NDArray[Any]:
    _expect(isinstance(cell, Cell))
    return np.fromiter(cell, object, len(cell)).reshape(cell.shape, order="F").astype(dtype)


def _list(value: Any) -> list[Any]:
    _expect(isinstance(value, Cell | np.ndarray))
    return list(value) if isinstance(value, Cell) else value.tolist()


def _none(value: object) -> None:
    _expect(_matrix(value).size == 0)


def _times(value: Any, dtype: str) -> NDArray[Any]:
    _expect(np.dtype(dtype).kind in "mM" and value.dtype == np.int64)
    return value.view(dtype)


def _record(fields: Struct) -> Struct:
    return TrainingRecord(vars(fields))


def _sparse(value: object) -> Any:
    from scipy.sparse import csc_array

    return csc_array(value)


def _categorical(fields: Struct) -> Any:
    import pandas as pd

    return pd.Categorical.from_codes(fields["codes"], fields["categories"], fields["ordered"])


def _table(fields: Struct) -> Any:
    import pandas as pd

    table = pd.DataFrame(dict(enumerate(fields["columns"])), index=fields["rows"])
    return table.set_axis(fields["names"], axis="columns").rename_axis(fields["rowsName"])


_STEPS: dict[str, Callable[..., Any]] = {
    "matrix": _matrix,
    "vector": _vector,
    "0d": lambda value: _matrix(value).reshape(()),
    "scalar": lambda value: _matrix(value).reshape(())[()],
    "item": lambda value: _matrix(value).item(),
    "whole": _whole,
    "mixed": _mixed,
    "indices": lambda value: IndexList(_vector(_whole(value))),
    "times": _times,
    "none": _none,
    "utf16": lambda codes: codes.astype("<u2").tobytes().decode("utf-16-le", "surrogatepass"),
    "objects": _entries,
    "unicode": lambda cell: _entries(cell, str),
    "strings": lambda cell: _entries(cell, np.dtypes.StringDType(na_object=np.nan)),
    "list": _list,
    "tuple": lambda value: tuple(_list(value)),
    "dict": lambda fields: dict(vars(fields)),
    "struct": lambda fields: fields,  # not a record or a network, whatever its fields are
    "structs": lambda cell: StructArray(cell.items, cell.shape),
    "record": _record,
    "sparse": _sparse,
    "categorical": _categorical,
    "table": _table,
    "series": lambda fields: _table(fields).iloc[:, 0].rename(fields["name"]),
    "unsupported": lambda fields: Unsupported(fields["kind"], fields["reason"], fields["contents"]),
}
