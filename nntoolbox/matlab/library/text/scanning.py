"""Reading numbers out of text: str2double and sscanf."""

import contextlib
import math
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nntoolbox.matlab.core import EMPTY, MatlabError, Value, as_double, as_text, builtin, shape_of
from nntoolbox.matlab.library.text.formatting import unescape
from nntoolbox.matlab.library.text.kinds import array_of, is_char, measure_text
from nntoolbox.values import Cell

UNSIGNED = r"(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eEdD][-+]?[0-9]+)?|(?i:inf|nan))"
NUMBER = rf"[-+]?{UNSIGNED}"
_REAL = re.compile(rf"[-+]?\s*{UNSIGNED}")
_COMPLEX = re.compile(rf"(?:{NUMBER}\s*(?=[-+]))?[-+]?\s*{UNSIGNED}?\s*\*?\s*[ij]")
_PIECE = re.compile(
    r"%(\*?)([0-9]*)(?:\.[0-9]+)?[lh]?(\[\^?\]?[^\]]*\]|[diuoxXfeEgGcs])|(\s+)|%%|.", re.DOTALL
)
_USUAL = (
    (re.compile(r"(\s*%[feg])+\s*"), re.compile(r"[-+.0-9eE\s]*")),
    (re.compile(r"(\s*%d)+\s*"), re.compile(r"[-+0-9\s]*")),
)
_INTEGERS = {"d": 10, "u": 10, "i": 10, "o": 8, "x": 16, "X": 16}


def to_float(text: str) -> float:
    """The value of text that matches `NUMBER`, with Fortran's exponent letter allowed."""
    return float(text.replace("d", "e").replace("D", "e"))


def _number_in(item: Value) -> complex:
    if not isinstance(item, str):
        return math.nan
    text = item.strip().replace(",", "")
    if _REAL.fullmatch(text):
        return to_float("".join(text.split()))
    if _COMPLEX.fullmatch(text):
        return complex(re.sub(r"[\s*]", "", text)[:-1].lower().replace("d", "e") + "j")
    return math.nan


@builtin
def str2double(text: Value) -> Value:
    """The number that each text spells, or NaN."""
    if isinstance(text, str):
        return _number_in(text)
    if isinstance(text, Cell):
        numbers = array_of([_number_in(item) for item in text.items], text.shape, complex)
    elif is_char(text):
        numbers = measure_text(text, _number_in, complex)
    else:
        return np.full(shape_of(text), np.nan) if math.prod(shape_of(text)) else math.nan
    return numbers if numbers.imag.any() else numbers.real


def character_class(written: str) -> str:
    """A format's ``[^,]`` as a regular expression."""
    negated = written.startswith("[^")
    members = "".join(c if c == "-" else re.escape(c) for c in written[1 + negated : -1])
    return f"[{'^' * negated}{members}]"


class _Step(NamedTuple):
    pattern: re.Pattern[str]
    letter: str  # empty for literal text and skipped fields
    width: int


@lru_cache(maxsize=128)
def _steps(template: str) -> tuple[_Step, ...]:
    steps = []
    for match in _PIECE.finditer(unescape(template)):
        skipped, width, letter, space = match.groups("")
        if not letter:
            source = r"\s*" if space else r"\s*" + re.escape(match[0][0])
        elif letter == "c":
            source = f"(?s:.{{1,{width or 1}}})"
        elif letter[0] == "[":
            source = character_class(letter) + "+"
        elif letter in _INTEGERS:
            source = "[-+]?" + {8: "[0-7]+", 10: "[0-9]+", 16: "[0-9a-fA-F]+"}[_INTEGERS[letter]]
        else:
            source = r"\S+" if letter == "s" else NUMBER
        if letter and letter[0] not in "c[":
            steps.append(_Step(re.compile(r"\s*"), "", 0))
        steps.append(_Step(re.compile(source), "" if skipped else letter[:1], int(width or 0)))
    return tuple(steps)


def requested_size(size: Value) -> tuple[int | None, float]:
    """The rows (None for one column) and the most entries in a size such as ``[2 Inf]``."""
    extents = [math.inf] if size is None else as_double(size).ravel().tolist()
    if len(extents) not in (1, 2) or (len(extents) == 2 and math.isinf(extents[0])):
        raise MatlabError("A size to read is n, Inf, [rows columns] or [rows Inf].")
    return (int(extents[0]) if len(extents) == 2 else None), math.prod(extents)


def in_columns(values: np.ndarray, rows: int | None) -> np.ndarray:
    """Values laid down columns of this height, the last one filled up with zeros."""
    if not values.size:
        return EMPTY
    height = min(rows or values.size, values.size)
    return np.pad(values, (0, -values.size % height)).reshape(height, -1, order="F")


def _only_numbers(text: str, template: str) -> np.ndarray | None:
    """The usual case, quickly: a format of numbers, and text that holds nothing else."""
    for usual_format, usual_text in _USUAL:
        if usual_format.fullmatch(unescape(template)) and usual_text.fullmatch(text):
            with contextlib.suppress(ValueError):
                return np.array(text.split(), dtype=float)
    return None


def scan(text: str, start: int, template: str, size: Value) -> tuple[Value, int, int]:
    """Apply a format until it fails: the values, the fields read and where reading stopped."""
    rows, most = requested_size(size)
    if math.isinf(most) and (numbers := _only_numbers(text[start:], template)) is not None:
        return in_columns(numbers, rows), len(numbers), len(text)
    steps = _steps(template)
    values: list[float] = []
    at, fields, going = start, 0, True
    while going and len(values) < most:
        began = at
        for pattern, letter, width in steps:
            match = pattern.match(text, at, at + width if width else len(text))
            if not match or (letter and len(values) >= most):
                going = False
                break
            at = match.end()
            if letter:
                fields += 1
                if letter in "sc[":
                    values.extend(map(ord, match[0]))
                else:
                    base = _INTEGERS.get(letter)
                    values.append(int(match[0], base) if base else to_float(match[0]))
        going = going and at > began
    letters = {step.letter for step in steps if step.letter}
    if letters and letters <= set("sc["):
        if rows is None or rows == 1:
            return "".join(chr(int(code)) for code in values), fields, at
        return in_columns(np.array(values, dtype="<u4"), rows).view("<U1"), fields, at
    return in_columns(np.array(values, dtype=float), rows), fields, at


@builtin
def sscanf(text: Value, template: Value, size: Value = None) -> tuple[Value, ...]:
    """Values read from text by a format; then their count, a message and the next index."""
    source = "".join(text.ravel(order="F")) if isinstance(text, np.ndarray) else as_text(text)
    values, count, end = scan(source, 0, as_text(template), size)
    failed = size is None and source[end:].strip()
    return values, count, "The text does not match the format." if failed else "", end + 1
