"""Showing values as MATLAB's command window does."""

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import as_array, as_texts
from nntoolbox.matlab.core.number_format import columns_text, scalar_text
from nntoolbox.matlab.core.objects import (
    MISSING_TEXT,
    CommaList,
    MatlabObject,
    NoValue,
    StringArray,
    Value,
)
from nntoolbox.matlab.core.plain_values import class_of, is_empty, plain, shape_of, size_text
from nntoolbox.matlab.core.session import session
from nntoolbox.translate.writing.python_names import matlab_name
from nntoolbox.values import Cell, Struct, StructArray


def gap() -> str:
    """The blank line that ``format compact`` leaves out."""
    return "" if session.state.get("compact") else "\n"


def _pages(array: NDArray[Any], name: str) -> str:
    pages = []
    for reversed_place in np.ndindex(*array.shape[:1:-1]):
        place = reversed_place[::-1]
        label = f"{name}(:,:,{','.join(str(k + 1) for k in place)})"
        pages.append(display_text(label, array[(slice(None), slice(None), *place)]))
    return "".join(pages)


def _quoted(text: str) -> str:
    return text if text == MISSING_TEXT else f'"{text}"'


def _summary(value: Value, in_cell: bool) -> str:
    """A value on one line, as it appears inside a structure or a cell."""
    value, kind = plain(value), class_of(value)
    shape = shape_of(value)
    if isinstance(value, str):
        return f"'{value}'" if len(value) <= 66 else f"[{size_text(value)} char]"
    if isinstance(value, StringArray) and shape == (1, 1):
        return _quoted(value.items[0])
    if kind == "function_handle":
        return repr(value)
    if isinstance(value, Cell):
        if not in_cell and shape[0] == 1 and 0 < len(value) <= 6:
            text = "  ".join(_summary(item, True) for item in value)
            if len(text) <= 60:
                return f"{{{text}}}"
        return "{}" if shape == (0, 0) else f"{{{size_text(value)} cell}}"
    if isinstance(value, np.ndarray | float | bool) and kind not in ("char", "object"):
        if shape == (0, 0):
            return "[]"
        if shape == (1, 1) or (
            not in_cell and len(shape) == 2 and shape[0] == 1 and 0 < shape[1] <= 10
        ):
            text = " ".join(scalar_text(entry).strip() for entry in as_array(value)[0].tolist())
            return f"[{text}]" if in_cell or shape != (1, 1) else text
    return f"[{size_text(value)} {kind}]"


def _table(entries: list[str], shape: tuple[int, ...]) -> str:
    rows = shape[0]
    widths = [max(map(len, entries[k : k + rows])) for k in range(0, len(entries), rows)]
    lines = []
    for row in range(rows):
        padded = map(_padded, entries[row::rows], widths)
        lines.append(("    " + "    ".join(padded)).rstrip() + "\n")
    return "".join(lines)


def _padded(entry: str, width: int) -> str:
    if entry == "[]":
        return entry.rjust(width)
    return f"[{entry[1:].rjust(width - 1)}" if entry.startswith("[") else entry.ljust(width)


def disp_text(value: Value) -> str:
    """What ``disp`` prints."""
    value = plain(value)
    if isinstance(value, MatlabObject):
        return value.disp_text()
    if isinstance(value, str):
        return value + "\n" if value else ""
    if isinstance(value, StructArray):
        names = "".join(f"    {name}\n" for name in value.names)
        return f"{size_text(value)} struct array with fields:\n{names}"
    if is_empty(value):
        return ""
    if isinstance(value, StringArray):
        quoted = list(map(_quoted, value))
        return value.items[0] + "\n" if len(value) == 1 else _table(quoted, value.shape)
    if isinstance(value, Cell):
        return _table([_summary(item, True) for item in value], value.shape)
    if isinstance(value, Struct):
        if not vars(value):
            return "1x1 struct array with no fields.\n"
        width = max(map(len, vars(value))) + 4
        return "".join(
            f"{name:>{width}}: {_summary([] if item is None else item, False)}\n"
            for name, item in vars(value).items()
        )
    if not isinstance(value, np.ndarray | float | bool) or class_of(value) == "object":
        indent = "    " if class_of(value) == "function_handle" else ""
        return f"{indent}{value}\n"
    array = as_array(value)
    if array.ndim > 2:
        return _pages(array, "")
    if array.dtype.kind == "U":
        return "".join(row + "\n" for row in as_texts(array))
    return columns_text(array, gap())


def display_text(name: str, value: Value) -> str:
    """What a statement without a semicolon prints."""
    value = plain(value)
    shape = shape_of(value)
    if isinstance(value, np.ndarray) and value.ndim > 2 and value.size:
        return _pages(value, name)
    if math.prod(shape) or isinstance(value, StructArray | MatlabObject):
        is_string = isinstance(value, StringArray) and len(value) == 1
        body = f"    {_quoted(value.items[0])}\n" if is_string else disp_text(value)
    elif shape == (0, 0):
        body = f"     {_summary(value, False)}\n"
    else:
        kind = {"cell": "cell array", "char": "string"}.get(class_of(value), "matrix")
        body = f"   Empty {kind}: {'-by-'.join(map(str, shape))}\n"
    return f"{gap()}{name} =\n{gap()}{body}{gap()}"


def show(*unnamed: Any, **named: Any) -> None:
    """Display values as MATLAB does for a statement without a semicolon.

    Examples
    --------
    >>> show(rate=0.05)
    <BLANKLINE>
    rate =
    <BLANKLINE>
        0.0500
    <BLANKLINE>
    """
    if session.silent:
        return
    for name, value in [*(("ans", value) for value in unnamed), *named.items()]:
        held = getattr(value, "_value", value)
        if name == "ans" and (held is None or type(held) is NoValue):
            continue
        for each in held if type(held) is CommaList else [value]:
            sys.stdout.write(display_text(matlab_name(name), each))
