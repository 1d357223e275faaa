"""Making and joining char arrays and strings."""

import math

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_array,
    as_double,
    as_int,
    as_shape,
    as_text,
    builtin,
    cast,
    class_of,
    count_of,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.objects import MISSING_TEXT
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.text.formatting import format_text, parse_format, unescape
from nntoolbox.matlab.library.text.kinds import (
    Shape,
    aligned,
    array_of,
    cell_of,
    char_matrix,
    is_char,
    map_text,
    measure_text,
    several,
    texts_and_shape,
)
from nntoolbox.matlab.library.text.numbers import num2str, number_text
from nntoolbox.values import Cell


def _labels(value: Value) -> list[str] | None:
    """The texts of a categorical or a date."""
    return value.texts() if isinstance(value, MatlabObject) and hasattr(value, "texts") else None


def _rows(value: Value) -> list[str]:
    if isinstance(value, Cell):
        return [row for item in value.items for row in _rows(plain(item))]
    if (labels := _labels(value)) is not None:
        return labels
    if not (is_char(value) or isinstance(value, StringArray)):
        value = cast(as_array(value), np.dtype("<U1"))
    return texts_and_shape(value)[0]


@builtin(strings=True)
def char(*values: Value) -> Value:
    """Character codes as text, or several texts as the rows of a padded matrix."""
    if len(values) == 1 and isinstance(values[0], float | np.ndarray):
        return cast(as_array(values[0]), np.dtype("<U1"))
    if len(values) == 2 and class_of(values[0]) == "datetime":
        values = (string(*values),)
    return char_matrix([row for value in values for row in _rows(value)])


str2mat = builtin(char)
setstr = builtin(char)


@builtin
def strvcat(*values: Value) -> Value:
    """Like char, without the empty texts."""
    return char_matrix([row for value in values for row in _rows(value) if row])


@builtin(strings=True)
def cellstr(value: Value) -> Cell:
    """A cell of texts. The rows of a char matrix lose their trailing blanks."""
    if (labels := _labels(value)) is not None:
        return cell_of(labels, value.shape)
    texts, shape = texts_and_shape(value)
    if isinstance(value, StringArray):
        texts = ["" if text == MISSING_TEXT else text for text in texts]
    return cell_of([text.rstrip() for text in texts] if is_char(value) else texts, shape)


def _as_strings(value: Value) -> tuple[list[str], Shape]:
    if is_char(value) or isinstance(value, StringArray):
        return texts_and_shape(value)
    if (labels := _labels(value)) is not None:
        return labels, value.shape
    if isinstance(value, Cell):
        entries = [_as_strings(plain(item))[0] for item in value.items]
        if any(len(entry) > 1 for entry in entries):
            raise MatlabError("string: each entry of the cell must be one text or one number.")
        return ["".join(entry) for entry in entries], value.shape
    if not isinstance(value, float | bool | np.ndarray):
        raise MatlabError(f"A {class_of(value)} cannot be made into a string.")
    array = as_array(value)
    write = {"b": lambda truth: str(truth).lower(), "c": num2str}.get(array.dtype.kind, number_text)
    numbers = array.ravel(order="F").tolist()
    return [MISSING_TEXT if math.isnan(abs(x)) else write(x) for x in numbers], array.shape


@builtin(strings=True)
def string(value: Value = "", form: Value = None) -> StringArray:
    """Any text, number or category as strings; dates, in a given format."""
    if form is not None:
        if class_of(value) != "datetime":
            raise MatlabError(f"string takes a format only for dates, not a {class_of(value)}.")
        value = value.with_field("Format", form)
    return StringArray(*_as_strings(value))


@builtin
def strings(*size: Value) -> StringArray:
    """An array of empty strings."""
    shape = as_shape(size) if size else (1, 1)
    return StringArray([""] * int(np.prod(shape)), shape)


@builtin(strings=True)
def convertStringsToChars(*values: Value) -> tuple[Value, ...]:
    """Each string as a char row, and each string array as a cell."""
    return tuple(_as_chars(value) if isstring(value) else value for value in values)


def _as_chars(strings: StringArray) -> str | Cell:
    return as_text(strings) if count_of(strings) == 1 else cellstr(strings)


@builtin(strings=True)
def convertCharsToStrings(*values: Value) -> tuple[Value, ...]:
    """Each char row or cell of them as strings."""
    return tuple(string(value) if is_char(value) or iscellstr(value) else value for value in values)


def _joined(function: str, values: list[Value]) -> Value:
    rows, shape = aligned(function, values)
    texts = ["".join(row) for row in rows]
    if any(isinstance(value, StringArray) for value in values):
        return StringArray(texts, shape)
    if any(isinstance(value, Cell) for value in values):
        return cell_of(texts, shape)
    return char_matrix(texts)


@builtin(strings=True)
def strcat(*values: Value) -> Value:
    """Texts side by side. Among char arrays alone, trailing blanks are dropped."""
    if all(isinstance(value, str) for value in values):
        return "".join([value.rstrip() for value in values])
    parts = [char(value) if isinstance(value, float | np.ndarray) else value for value in values]
    if not any(isinstance(part, StringArray) for part in parts):
        parts = [_trimmed_rows(part) for part in parts]
    joined = _joined("strcat", parts)
    return char(joined) if all(map(is_char, map(_kind_of, values))) else joined


def _kind_of(value: Value) -> Value:
    return value if isinstance(value, Cell | StringArray) else ""


def _trimmed_rows(value: Value) -> Value:
    return cellstr(value) if is_char(value) else value


@builtin(strings=True)
def append(*values: Value) -> Value:
    """Texts side by side, with their blanks."""
    return _joined("append", list(values))


@builtin(strings=True)
def compose(template: Value, *values: Value) -> Value:
    """Like sprintf, with one text for each row and each pass through the format."""
    if not values:
        return map_text(template if count_of(template) == 1 else cellstr(template), unescape)
    grids = [
        array_of(*texts_and_shape(value), object)
        if is_char(value) or isinstance(value, Cell | StringArray)
        else as_double(value).astype(object)
        for value in values
    ]
    height = max(map(len, grids))
    rows = np.hstack([np.broadcast_to(grid, (height, grid.shape[1])) for grid in grids]).tolist()
    step = len(parse_format(as_text(template)).fields) or 1
    starts = range(0, len(rows[0]) if rows else 0, step)
    texts = [format_text(as_text(template), row[at : at + step]) for at in starts for row in rows]
    return several(template, texts, (height, len(starts)))


@builtin
def blanks(count: Value) -> str:
    """A row of spaces."""
    return " " * as_int(count)


@builtin
def newline() -> str:
    """The line feed."""
    return "\n"


@builtin
def strlength(text: Value) -> Value:
    """The number of characters in each text."""
    return measure_text(text, len, float)


@builtin(strings=True)
def isstring(value: Value) -> bool:
    """Whether this is a string array."""
    return isinstance(value, StringArray)


@builtin(strings=True)
def isStringScalar(value: Value) -> bool:
    """Whether this is one string."""
    return isinstance(value, StringArray) and len(value.items) == 1


@builtin(strings=True)
def iscellstr(value: Value) -> bool:
    """Whether this is a cell of char arrays."""
    return isinstance(value, Cell) and all(map(is_char, value.items))


_PROPERTIES = {
    "alpha": str.isalpha,
    "alphanum": str.isalnum,
    "digit": str.isdecimal,
    "lower": str.islower,
    "upper": str.isupper,
    "wspace": str.isspace,
    "punct": lambda letter: letter in "!\"#%&'()*,-./:;?@[\\]_{}",
    "xdigit": lambda letter: letter in "0123456789abcdefABCDEF",
}


@builtin
def isstrprop(text: Value, kind: Value) -> Value:
    """Which characters are of this kind."""
    if isinstance(text, Cell):
        return cell_of([isstrprop(item, kind) for item in text.items], text.shape)
    test = _PROPERTIES[one_of("isstrprop", kind, *_PROPERTIES)]
    if not is_char(text):
        return np.zeros(shape_of(text), dtype=bool)
    return array_of(list(map(test, as_array(text).ravel(order="F"))), shape_of(text), bool)


@builtin
def isspace(text: Value) -> Value:
    """Which characters are white space."""
    return isstrprop(text, "wspace")


@builtin
def isletter(text: Value) -> Value:
    """Which characters are letters."""
    return isstrprop(text, "alpha")
