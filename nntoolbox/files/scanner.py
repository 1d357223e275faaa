"""Splitting a large text table in compiled code, on every core.

Plain numbers are converted here, correctly rounded. Every other field is handed back as text.
"""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
from numba import njit
from numpy.typing import NDArray

from nntoolbox.engine.compiled.cache import keep_on_disk
from nntoolbox.files import layout, limits
from nntoolbox.files.grid import Indices, Texts

Bytes = NDArray[np.uint8]

_TAB, _NEWLINE, _RETURN, _SPACE, _QUOTE, _PLUS, _MINUS, _ZERO, _E = b'\t\n\r "+-0e'
_LOWER_CASE = 32
_MAX_POWER = 250
_CHUNK_BYTES = 1 << 19
_RECENT_WORDS = 1 << 10
_LINE_END = re.compile(b"\n")

# Each power of ten as the sum of two doubles.
_EXACT = [Fraction(10) ** power for power in range(-_MAX_POWER, _MAX_POWER + 1)]
_POWERS = np.array([float(power) for power in _EXACT])
_POWER_ERRORS = np.array([float(power - Fraction(float(power))) for power in _EXACT])


def scan(
    body: memoryview, first_row: int, width: int, delimiter: str, mark: str
) -> tuple[NDArray[np.float64], Indices, Texts] | None:
    """Split lines of UTF-8 into rows from `first_row` on; give up at comments and odd quoting."""
    chunks = _chunks(body)
    rows = np.cumsum([first_row] + [np.count_nonzero(chunk == _NEWLINE) for chunk in chunks])
    if rows[-1] * width > limits.MAX_CELLS:
        return None
    numbers, widths = np.empty((rows[-1], width)), np.zeros(rows[-1], np.intp)
    numbers[:first_row] = np.nan

    def scan_chunk(index: int) -> Texts | None:
        chunk, own = chunks[index], slice(rows[index], rows[index + 1])
        cells, letters = np.empty((3, len(chunk) // 2 + 1), np.intp), np.empty_like(chunk)
        recent = np.zeros((_RECENT_WORDS, 3), np.intp)  # start, length and code, by hash
        signs = ord(delimiter), ord(mark)
        count, size = _scan(chunk, *signs, numbers[own], widths[own], cells, letters, recent)
        words = letters[:size].tobytes().decode().split("\n")[:-1]
        if count < 0 or not layout.are_ordinary(words):
            return None
        row_of, column_of, codes = cells[:, :count].copy()
        return Texts(row_of + own.start, column_of, codes, words)

    with ThreadPoolExecutor(min(len(chunks), os.cpu_count() or 1)) as pool:
        parts = [part for part in pool.map(scan_chunk, range(len(chunks))) if part]
    return (numbers, widths, Texts.joined(parts)) if len(parts) == len(chunks) else None


def _chunks(body: memoryview) -> list[Bytes]:
    """Pieces that each end in a newline, which is what stops every loop below."""
    data, chunks, start = np.frombuffer(body, np.uint8), [], 0
    while start < len(data):
        end = _LINE_END.search(body, start + _CHUNK_BYTES)
        chunks.append(data[start : end.end() if end else None])
        start += len(chunks[-1])
    if data[-1] != _NEWLINE:
        chunks[-1] = np.frombuffer(chunks[-1].tobytes() + b"\n", np.uint8)
    return chunks


@njit(nogil=True, _nrt=False)  # no reference counting: it allocates nothing
def _scan(
    data: Bytes,
    delimiter: int,
    mark: int,
    numbers: NDArray[np.float64],
    widths: Indices,
    cells: Indices,
    letters: Bytes,
    recent: Indices,
) -> tuple[int, int]:
    """Fill `numbers` and `widths`. List other fields in `cells`, and their words in `letters`."""
    at = count = size = words = 0
    for row in range(len(numbers)):
        column = 0
        more = not _ends_line(data, at)
        while more:
            at = _after_blanks(data, at, delimiter)
            if delimiter == _SPACE and _ends_line(data, at):
                break
            value, start, stop, at = _field(data, at, delimiter, mark)
            if at < 0:
                return -1, 0
            if column < numbers.shape[1]:
                numbers[row, np.uintp(column)] = value
            if stop > start and (np.isnan(value) or column >= numbers.shape[1]):
                slot = _hash(data, start, stop)
                if recent[slot, 1] != stop - start or _differ(data, recent[slot, 0], start, stop):
                    recent[slot, 0], recent[slot, 1], recent[slot, 2] = start, stop - start, words
                    for source in range(start, stop + 1):
                        letters[size] = data[source] if source < stop else _NEWLINE
                        size += 1
                    words += 1
                cells[0, count], cells[1, count], cells[2, count] = row, column, recent[slot, 2]
                count += 1
            column += 1
            more = not _ends_line(data, at)
            at += more
        at += 1 + (data[at] == _RETURN)
        widths[row] = column
        for rest in range(column, numbers.shape[1]):
            numbers[row, rest] = np.nan
    return count, size


keep_on_disk(_scan)


@njit(forceinline=True)
def _field(data: Bytes, at: int, delimiter: int, mark: int) -> tuple[float, int, int, int]:
    """A field's number or NaN, the bounds of its text, and its end: -1 if it is oddly quoted."""
    quoted = data[np.uintp(at)] == _QUOTE
    start = _after_blanks(data, at + 1, delimiter) if quoted else at
    value, stop = _number(data, start, mark)
    at, closer = stop, _QUOTE if quoted else delimiter
    while True:
        byte = data[np.uintp(at)]
        if byte == closer or _ends_line(data, at) or (byte == _TAB and closer == _SPACE):
            break
        at += 1
        if byte != _SPACE and byte != _TAB:
            value, stop = np.nan, at
    if quoted:
        is_closed = byte == _QUOTE and (data[at + 1] == delimiter or _ends_line(data, at + 1))
        at = at + 1 if is_closed else -1
    return value, start, stop, at


@njit(forceinline=True)
def _ends_line(data: Bytes, at: int) -> bool:
    byte = data[np.uintp(at)]
    return byte == _NEWLINE or (byte == _RETURN and data[np.uintp(at + 1)] == _NEWLINE)


@njit(forceinline=True)
def _hash(data: Bytes, start: int, stop: int) -> int:
    total = 0
    for at in range(start, stop):
        total = (31 * total + data[np.uintp(at)]) & (_RECENT_WORDS - 1)
    return total


@njit(forceinline=True)
def _differ(data: Bytes, earlier: int, start: int, stop: int) -> bool:
    differences = 0
    for offset in range(stop - start):
        differences |= data[np.uintp(earlier + offset)] ^ data[np.uintp(start + offset)]
    return differences != 0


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
        power += int(np.int64(exponent)) * (-1 if sign == _MINUS else 1)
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
