"""Numbers as text."""

import math
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_double,
    as_int,
    as_text,
    builtin,
    class_of,
    is_text,
)
from nntoolbox.matlab.library.text.formatting import format_text
from nntoolbox.matlab.library.text.kinds import char_matrix, is_char, texts_and_shape
from nntoolbox.values import Cell

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LARGEST_WRITTEN_IN_FULL = 1e16


def _significant_digits(largest: float) -> int:
    """Enough to show four decimals of the largest number."""
    return min(max(math.floor(math.log10(largest or 1)) + 5, 5), 16)


def general(number: float, digits: int = 15) -> str:
    """``%g`` with MATLAB's spelling of NaN and Inf."""
    return f"{number:.{digits}g}" if math.isfinite(number) else format_text("%g", [number])


def number_text(number: float) -> str:
    """One real number as num2str writes it."""
    if not math.isfinite(number):
        return general(number)
    if number % 1 == 0 and abs(number) < _LARGEST_WRITTEN_IN_FULL:
        return str(int(number))
    return f"{number:.{_significant_digits(abs(number))}g}"


def _complex_text(number: complex, write: Callable[[float], str]) -> str:
    return f"{write(number.real)}{'-' if number.imag < 0 else '+'}{write(abs(number.imag))}i"


def _without_margins(rows: list[str]) -> Value:
    margin = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    return char_matrix([row[margin:].rstrip() for row in rows])


def _default_format(numbers: np.ndarray) -> str:
    finite = numbers[np.isfinite(numbers)]
    largest = float(np.abs(finite).max(initial=0))
    if (finite % 1 == 0).all() and largest < _LARGEST_WRITTEN_IN_FULL:
        digits = max(len(str(int(largest))), 3 * (finite.size < numbers.size))
        return f"%{digits + 2}d"
    digits = _significant_digits(largest)
    return f"%{digits + 7}.{digits}g"


@builtin
def num2str(x: Value, style: Value = None) -> Value:
    """Numbers as text, a row for each row, with a number of digits or a format if one is given."""
    if isinstance(x, float) and style is None:
        return number_text(x)
    if is_char(x):
        return x
    if isinstance(x, Cell):
        raise MatlabError("num2str takes numbers, not a cell. Use braces, as in num2str(c{1}).")
    numbers = as_double(x)
    if not numbers.size:
        return ""
    numbers = numbers.reshape(len(numbers), -1, order="F")
    if np.iscomplexobj(numbers):
        return _complex_rows(numbers, style)
    if style is None:
        template = _default_format(numbers)
    elif is_text(style):
        template = as_text(style)
    else:
        template = f"%{as_int(style) + 7}.{as_int(style)}g"
    return _without_margins([format_text(template, row) for row in numbers.tolist()])


def _complex_rows(numbers: np.ndarray, style: Value) -> Value:
    texts = [
        [_complex_text(z, lambda part: num2str(part, style)) for z in row]
        for row in numbers.tolist()
    ]
    width = max(len(text) for row in texts for text in row) + 3
    return _without_margins(["".join(text.rjust(width) for text in row) for row in texts])


@builtin
def int2str(x: Value) -> Value:
    """Numbers as text, after rounding."""
    numbers = as_double(x)
    return num2str(np.copysign(np.floor(np.abs(numbers) + 0.5), numbers))


@builtin
def mat2str(x: Value, *more: Value) -> str:
    """A matrix as the text that would make it."""
    if isinstance(x, Cell) or (array := as_array(x)).ndim > 2:
        raise MatlabError("mat2str takes a two-dimensional numeric, logical or char array.")
    if is_char(x):
        rows = ["'" + row.replace("'", "''") + "'" for row in texts_and_shape(x)[0]]
        return rows[0] if len(rows) == 1 else f"[{';'.join(rows)}]"
    digits = next((as_int(option) for option in more if not is_text(option)), 15)

    def write(number: Value) -> str:
        if isinstance(number, complex):
            return _complex_text(number, write)
        return str(number).lower() if isinstance(number, bool) else general(number, digits)

    text = ";".join(" ".join(map(write, row)) for row in array.tolist())
    if not array.size:
        text = f"{'false' if array.dtype == bool else 'zeros'}({len(array)},{array.shape[1]})"
    elif array.size > 1:
        text = f"[{text}]"
    return f"{class_of(x)}({text})" if any(map(is_text, more)) else text


@builtin
def dec2base(x: Value, base: Value, least_digits: Value = 1.0) -> Value:
    """Whole numbers in another base, one a row."""
    numbers = as_double(x).ravel(order="F")
    if not (np.isfinite(numbers) & (numbers >= 0)).all():
        raise MatlabError("Only finite numbers from 0 up can be written in another base.")
    texts = [np.base_repr(int(number), as_int(base)) for number in numbers]
    width = max([as_int(least_digits), *map(len, texts)])
    return char_matrix([text.zfill(width) for text in texts])


@builtin
def dec2bin(x: Value, least_digits: Value = 1.0) -> Value:
    """Whole numbers in binary."""
    return dec2base(x, 2.0, least_digits)


@builtin
def dec2hex(x: Value, least_digits: Value = 1.0) -> Value:
    """Whole numbers in hexadecimal."""
    return dec2base(x, 16.0, least_digits)


@builtin
def base2dec(text: Value, base: Value) -> Value:
    """The number in each row of digits. Spaces are skipped."""
    rows = [row.replace(" ", "").upper() for row in texts_and_shape(text)[0]]
    allowed = _DIGITS[: as_int(base)]
    for row in rows:
        if row.strip(allowed):
            raise MatlabError(f"{row!r} is not a number in base {len(allowed)}.")
    return np.array([float(int(row or "0", len(allowed))) for row in rows]).reshape(-1, 1)


@builtin
def bin2dec(text: Value) -> Value:
    """The number in each row of binary digits."""
    return base2dec(text, 2.0)


@builtin
def hex2dec(text: Value) -> Value:
    """The number in each row of hexadecimal digits."""
    return base2dec(text, 16.0)
