"""The one place that turns users' data into float64 arrays, or says why it cannot."""

import numbers
import operator
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nntoolbox import spelling
from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments.results import Outputs, counted
from nntoolbox.values import Cell, Struct

_FLOAT64 = np.dtype(np.float64)


def size_text(array: Any) -> str:
    return "x".join(map(str, array.shape))


def is_empty(value: object) -> bool:
    """Whether an argument is left out or has no elements, as MATLAB's ``[]`` and ``''`` have."""
    if value is None:
        return True
    if isinstance(value, (str, list, tuple, dict, set, Cell)):
        return not len(value)
    return hasattr(value, "__array__") and 0 in np.shape(value)


def as_matrix(
    value: object,
    function: str,
    name: str,
    rows: int | None = None,
    unit: str = "input",
    owner: str = "the network",
    allow_empty: bool = False,
) -> Floats:
    """Data as a float64 matrix with samples in columns. It may share the caller's memory.

    A flat sequence is one row, unless its length is the expected number of `rows`.
    """
    if type(value) is not np.ndarray or value.dtype is not _FLOAT64:
        value = as_array(value, function, name)
    matrix = value
    if value.ndim != 2:
        if value.ndim > 2:
            cell = spelling.spelled(f"Cell({name})", "a cell")
            raise ValueError(
                f"{function}: {name} must be a matrix with samples in columns, but it is "
                f"{size_text(value)}. Reshape it, or for a sequence of matrices use {cell}."
            )
        if value.size == rows:
            matrix = value.reshape(-1, 1)
        else:
            matrix = value.reshape(1, -1)
    if not matrix.size and not allow_empty:
        raise ValueError(f"{function}: {name} is empty, but it needs at least one sample.")
    if rows is not None and len(matrix) != rows:
        if value.ndim == 1:
            found = f"a flat sequence of {value.size}"
        else:
            found = size_text(matrix)
        hint = f": did you mean {spelling.transposed(name)}?" if matrix.shape[1] == rows else "."
        raise ValueError(
            f"{function}: {owner} has {counted(rows, unit)}, so {name} needs "
            f"{counted(rows, 'row')}, but {name} is {found}. Samples are columns{hint}"
        )
    return matrix


def as_array(value: object, function: str, name: str) -> Floats:
    """Real numbers as a float64 array of any shape. A cell is joined into one matrix."""
    if type(value) is not np.ndarray:
        value = _unwrapped(value, function, name)
    try:
        array = np.asarray(value)
    except ValueError:
        _refuse_ragged(value, function, name)
    if array.dtype.kind not in "fiub":
        if array.dtype.kind in "US":  # one text among numbers has turned them all into text
            array = np.asarray(value, dtype=object)
        _require_real(array, function, name)
    return array.astype(np.float64, copy=False)


def _unwrapped(value: Any, function: str, name: str) -> Any:
    """Open the containers that `np.asarray` would misread."""
    if isinstance(value, Outputs):
        raise TypeError(
            f"{function}: {name} is the tuple of {len(value)} outputs that {value.function} "
            f"returned. Unpack it, as in {name}, *rest = {value.function}(...), or ask for "
            f"the first alone with {value.function}(..., nargout=1)."
        )
    if isinstance(value, (list, tuple, float, int)):
        return value
    if isinstance(value, Cell):
        return _joined(value, function, name)
    if isinstance(value, (set, frozenset)):
        if len(value) <= 1:
            return list(value)
        raise TypeError(
            f"{function}: {name} is a Python set, which has no order. Write a matrix with "
            "square brackets, [1, 2, 3], and MATLAB's sequence {1, 2, 3} as Cell([1, 2, 3])."
        )
    if isinstance(value, Struct):
        raise TypeError(
            f"{function}: {name} must hold numbers, but it is a Struct. "
            f"Pass one of its fields: {', '.join(value) or 'it has none'}."
        )
    if is_empty(value) and not (isinstance(value, str) or hasattr(value, "shape")):
        return np.empty((0, 0))
    if hasattr(type(value), "isna"):  # pandas, whose missing values need not be NaN
        array = np.asarray(value)
        if array.dtype == "O":
            return np.where(np.asarray(value.isna()), np.nan, array)
        return array
    if hasattr(type(value), "toarray"):  # SciPy's sparse matrices
        return value.toarray()
    if hasattr(type(value), "filled"):  # masked arrays
        return np.where(value.mask, np.nan, value.data)
    return value


def _joined(cell: Cell, function: str, name: str) -> Floats:
    """A sequence as one batch: its steps side by side, and its rows one above the other."""
    if not len(cell):
        return np.empty((0, 0))
    signals = [joined_row(cell, row, function, name)[0] for row in range(cell.shape[0])]
    if len({signal.shape[1] for signal in signals}) > 1:
        raise ValueError(
            f"{function}: the entries of the cell {name} do not fit together (its rows are "
            f"{', '.join(map(size_text, signals))}). Every row needs the same number of samples."
        )
    return np.concatenate(signals)


def joined_row(
    cell: Cell, row: int, function: str, name: str, rows: int = 0
) -> tuple[Floats, int | tuple[int, ...]]:
    """One row of a cell as a matrix, and the width of a step, or of each if they differ."""
    if uncut := cell.uncut_rows():
        return uncut[row], uncut[row].shape[1] // cell.shape[1]
    entries = cell.items[row :: cell.shape[0]]
    if len(entries) == 1:
        only = entries[0]
        if type(only) is np.ndarray and only.ndim == 2 and only.dtype == np.float64:
            return only, only.shape[1]
    try:
        block = np.array(entries)
    except (ValueError, TypeError):  # entries of several shapes
        block = np.array(None)
    if block.dtype.kind in "fiub" and 1 <= block.ndim <= 3 and not _has_masks(entries[0]):
        if block.ndim < 3:  # numbers, or flat lists that are a column if they fit and else a row
            is_column = block.size == rows * len(block)
            block = block.reshape(len(block), rows if is_column else 1, -1)
        steps, height, width = block.shape
        by_row = np.ascontiguousarray(block.swapaxes(0, 1), dtype=np.float64)
        return by_row.reshape(height, steps * width), width
    matrices = [
        as_matrix(entry, function, f"an entry of {name}", allow_empty=True) for entry in entries
    ]
    if len({len(matrix) for matrix in matrices}) > 1:
        found = ", ".join(list(dict.fromkeys(map(size_text, matrices)))[:4])
        raise ValueError(
            f"{function}: the entries of the cell {name} do not fit together (they are {found}). "
            "Every step needs the same number of rows."
        )
    widths = tuple(matrix.shape[1] for matrix in matrices)
    return np.concatenate(matrices, axis=1), widths if len(set(widths)) > 1 else widths[0]


def _has_masks(entry: object) -> bool:
    """`np.array` would drop the mask of a masked array, which marks unknown values."""
    return hasattr(entry, "filled")


def split_rows(matrix: Floats, sizes: Sequence[int]) -> tuple[Floats, ...]:
    """Views of a matrix's rows, in blocks of these sizes."""
    if len(sizes) == 1:
        return (matrix,)
    ends = accumulate(sizes)
    return tuple([matrix[end - size : end] for size, end in zip(sizes, ends, strict=True)])


def _refuse_ragged(value: Any, function: str, name: str) -> NoReturn:
    lengths = [operator.length_hint(row, -1) for row in value]
    odd = next((row for row, length in enumerate(lengths) if length != lengths[0]), None)
    if odd is None or -1 in lengths:
        detail = "it mixes numbers and sequences. Join matrices with np.hstack or np.vstack"
    else:
        detail = f"row 1 has length {lengths[0]} and row {odd + 1} has length {lengths[odd]}"
    raise ValueError(
        f"{function}: {name} is ragged: {detail}. All rows need the same length."
    ) from None


def _require_real(array: NDArray[Any], function: str, name: str) -> None:
    if array.dtype.kind == "c":
        real_part = spelling.spelled(f"{name}.real", f"real({name})")
        raise TypeError(
            f"{function}: {name} is complex, but it must be real. "
            f"Use {real_part} or abs({name}), or give the two parts as separate rows."
        )
    if array.dtype.kind in "mM":
        raise TypeError(f"{function}: {name} holds dates or times. Convert them to numbers.")
    strangers = {kind for kind in set(map(type, array.flat)) if not _is_real(kind)}
    if not strangers:
        return
    index, entry = next(pair for pair in np.ndenumerate(array) if type(pair[1]) in strangers)
    if isinstance(entry, str | bytes):
        found = f"the text {str(entry)[:40]!r}"
        advice = (
            " Leave out headings. A column of words needs a row of zeros and ones for each word,"
            " which pandas.get_dummies(table).T makes."
        )
    elif isinstance(entry, list | tuple | np.ndarray):
        found, advice = "a sequence", " Is it ragged? All rows need the same length."
    elif entry is None:
        found, advice = "None", ""
    else:
        found, advice = f"a {spelling.type_name(entry)}", ""
    if index:
        fault = f"has {found} in {_place(index)}.{advice}"
    else:
        fault = f"is {found}."
    raise TypeError(f"{function}: {name} must hold real numbers, but it {fault}")


def _is_real(kind: type) -> bool:
    if issubclass(kind, numbers.Complex):
        return issubclass(kind, numbers.Real)
    return issubclass(kind, numbers.Number | np.bool_)  # Decimal is a Number and no more


def _place(index: tuple[Any, ...]) -> str:
    row, column = (0, *index)[-2:]
    return f"row {row + 1}, column {column + 1}"


def require_finite(matrix: Floats, function: str, name: str, allow_nan: bool = False) -> bool:
    """Refuse Inf, and NaN unless it is allowed, naming its place. Say whether there is no NaN."""
    finite = np.isfinite(matrix)
    if np.count_nonzero(finite) == finite.size:
        return True
    bad = np.isinf(matrix) if allow_nan else ~finite
    if count := np.count_nonzero(bad):
        column, row = np.argwhere(bad.T)[0]
        found = str(matrix[row, column]).replace("nan", "NaN").replace("inf", "Inf")
        more = f", and {count - 1} more that are not finite" if count > 1 else ""
        raise ValueError(
            f"{function}: {name} has {found} in {_place((row, column))} (counted from 1){more}. "
            "Remove such samples, or fill in their values."
        )
    return False


def require_same_samples(
    function: str, p: Floats, t: Floats, p_name: str = "p", t_name: str = "t"
) -> None:
    """Refuse two matrices with different numbers of columns."""
    if p.shape[1] == t.shape[1]:
        return
    if len(p) == t.shape[1]:
        hint = f": did you mean {spelling.transposed(p_name)}?"
    elif len(t) == p.shape[1]:
        hint = f": did you mean {spelling.transposed(t_name)}?"
    elif len(p) == len(t) and len(p) > max(p.shape[1], t.shape[1]):
        hint = f": did you mean {spelling.transposed(p_name)} and {spelling.transposed(t_name)}?"
    else:
        hint = "."
    raise ValueError(
        f"{function}: {p_name} has {counted(p.shape[1], 'sample')} ({size_text(p)}) but {t_name} "
        f"has {t.shape[1]} ({size_text(t)}), and they need the same number. "
        f"Samples are columns{hint}"
    )


def require_same_size(function: str, a: Floats, b: Floats, a_name: str, b_name: str) -> None:
    """Refuse two matrices of different shapes, which NumPy might broadcast."""
    if a.shape != b.shape:
        hint = f" Did you mean {spelling.transposed(b_name)}?" if a.shape == b.shape[::-1] else ""
        raise ValueError(
            f"{function}: {a_name} is {size_text(a)} and {b_name} is {size_text(b)}, "
            f"but they need the same size.{hint}"
        )
