"""Splitting a large text table in compiled code, on every core.

Plain numbers are converted here, correctly rounded. Every other field is handed back as text.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numba import njit
from numpy.typing import NDArray

from nntoolbox.files import layout, limits
from nntoolbox.files.grid import Indices, Texts

Bytes = NDArray[np.uint8]

_TAB, _NEWLINE, _SPACE, _QUOTE, _PLUS, _MINUS, _ZERO, _E = b'\t\n "+-0e'
_LOWER_CASE = 32
_MAX_POWER = 250
_CHUNK_BYTES = 1 << 20

# Each power of ten as the sum of two doubles.
_EXACT = [Fraction(10) ** power for power in range(-_MAX_POWER, _MAX_POWER + 1)]
_POWERS = np.array([float(power) for power in _EXACT])
_POWER_ERRORS = np.array([float(power - Fraction(float(power))) for power in _EXACT])


def scan(
    data: bytes, offset: int, first_row: int, width: int, delimiter: str, mark: str
) -> tuple[NDArray[np.float64], Indices, Texts] | None:
    """Split the lines from `offset` on, or give up at comments and unusual quoting."""
    data = data if data.endswith(b"\n") else data + b"\n"
    cuts = [offset]
    while cuts[-1] < len(data):
        cuts.append(data.find(b"\n", cuts[-1] + _CHUNK_BYTES) + 1 or len(data))
    chunks = [np.frombuffer(data, np.uint8, stop - start, start) for start, stop in pairwise(cuts)]
    rows = np.cumsum([first_row] + [np.count_nonzero(chunk == _NEWLINE) for chunk in chunks])
    if rows[-1] * width > limits.MAX_CELLS:
        return None
    numbers, widths = np.empty((rows[-1], width)), np.zeros(rows[-1], np.intp)
    numbers[:first_row] = np.nan

    def scan_chunk(index: int) -> tuple[Indices, list[str]] | None:
        chunk, own = chunks[index], slice(rows[index], rows[index + 1])
        places, words = np.empty((len(chunk) // 2 + 1, 2), np.intp), np.empty_like(chunk)
        count, size = _scan(
            chunk, ord(delimiter), ord(mark), numbers[own], widths[own], places, words
        )
        if count < 0:
            return None
        places[:count, 0] += own.start
        return places[:count].copy(), words[:size].tobytes().decode().split("\n")[:-1]

    with ThreadPoolExecutor(min(len(chunks), os.cpu_count() or 1)) as pool:
        parts = [part for part in pool.map(scan_chunk, range(len(chunks))) if part]
    values = np.concatenate([np.array(words, dtype=object) for _, words in parts] or [[]])
    if len(parts) < len(chunks) or not all(map(layout.is_ordinary, set(values))):
        return None
    row_of, column_of = np.concatenate([places for places, _ in parts]).T
    return numbers, widths, Texts(row_of, column_of, values)


@njit(cache=True, nogil=True)
def _scan(
    data: Bytes,
    delimiter: int,
    mark: int,
    numbers: NDArray[np.float64],
    widths: Indices,
    places: Indices,
    words: Bytes,
) -> tuple[int, int]:
    """Fill `numbers` and `widths`; list other fields in `places` and, a line each, `words`."""
    at = count = size = 0
    runs = delimiter == _SPACE
    for row in range(len(numbers)):
        column = 0
        more = data[np.uintp(at)] != _NEWLINE
        while more:
            at = _after_blanks(data, at, delimiter)
            if runs and data[np.uintp(at)] == _NEWLINE:
                break
            quoted = data[np.uintp(at)] == _QUOTE
            start = at = at + quoted
            value, at = _number(data, at, mark)
            stop = at
            closer = _QUOTE if quoted else delimiter
            while True:
                byte = data[np.uintp(at)]
                if (byte == closer) | (byte == _NEWLINE) or (byte == _TAB and closer == _SPACE):
                    break
                at += 1
                if byte != _SPACE and byte != _TAB:
                    value, stop = np.nan, at
            if quoted:
                if byte != _QUOTE or (data[at + 1] != delimiter and data[at + 1] != _NEWLINE):
                    return -1, 0
                at += 1
            if column < numbers.shape[1]:
                numbers[row, np.uintp(column)] = value
            if stop > start and (np.isnan(value) or column >= numbers.shape[1]):
                places[count, 0], places[count, 1] = row, column
                count += 1
                for source in range(_after_blanks(data, start, delimiter), stop):
                    words[size] = data[source]
                    size += 1
                words[size] = _NEWLINE
                size += 1
            column += 1
            more = data[np.uintp(at)] != _NEWLINE
            at += more
        at += 1
        widths[row] = column
        for rest in range(column, numbers.shape[1]):
            numbers[row, rest] = np.nan
    return count, size


@njit(forceinline=True)
def _after_blanks(data: Bytes, at: int, delimiter: int) -> int:
    while True:
        byte = data[np.uintp(at)]
        if byte != _SPACE and (byte != _TAB or delimiter == _TAB):
            return at
        at += 1


@njit(forceinline=True)
def _digits(data: Bytes, at: int, value: np.uint64) -> tuple[np.uint64, int]:
    """Append the digits that follow to `value`. Unsigned indices skip Numba's wraparound test."""
    while True:
        digit = np.uint64(data[np.uintp(at)]) - np.uint64(_ZERO)
        if digit > np.uint64(9):
            return value, at
        value = value * np.uint64(10) + digit
        at += 1


@njit(forceinline=True)
def _number(data: Bytes, at: int, mark: int) -> tuple[float, int]:
    """The number that starts here, or NaN, and where it ends."""
    negative = data[np.uintp(at)] == _MINUS
    first = at + (negative | (data[np.uintp(at)] == _PLUS))
    mantissa, at = _digits(data, first, np.uint64(0))
    count, power = at - first, 0
    if data[np.uintp(at)] == mark:
        mantissa, end = _digits(data, at + 1, mantissa)
        power, at = at + 1 - end, end
        count -= power
    valid = count > 0
    while count > 19 and (data[first] == _ZERO or data[first] == mark):
        count, first = count - (data[first] == _ZERO), first + 1
    if (data[np.uintp(at)] | _LOWER_CASE) == _E:
        sign = data[at + 1]
        first = at + 1 + ((sign == _MINUS) | (sign == _PLUS))
        exponent, at = _digits(data, first, np.uint64(0))
        valid &= 0 < at - first < 5
        power += -np.int64(exponent) if sign == _MINUS else np.int64(exponent)
    if not valid or count > 19 or abs(power) > _MAX_POWER:
        value = np.nan
    elif mantissa <= np.uint64(2**53) and -22 <= power <= 0:
        value = np.int64(mantissa) / _POWERS[_MAX_POWER - power]  # both exact: one rounding
    else:
        value = _rounded(mantissa, power)
    return (-value if negative else value), at


@njit
def _rounded(mantissa: np.uint64, power: int) -> float:
    """mantissa * 10**power in double-double (Dekker, 1971), or NaN if too close to a tie."""
    high, scale = np.float64(mantissa), _POWERS[_MAX_POWER + power]
    low = np.float64(np.int64(mantissa - np.uint64(high)))
    product = high * scale
    (a, b), (c, d) = _halves(high), _halves(scale)
    error = ((a * c - product) + a * d + b * c) + b * d
    error += high * _POWER_ERRORS[_MAX_POWER + power] + low * scale
    doubt = product * 2.0**-90
    above = product + (error + doubt)
    return above if above == product + (error - doubt) else np.nan


@njit
def _halves(value: float) -> tuple[float, float]:
    """Two doubles of 26 bits that add up to `value`."""
    spread = value * (2.0**27 + 1)
    high = spread - (spread - value)
    return high, value - high
