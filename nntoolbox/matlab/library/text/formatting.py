"""sprintf: C's formats with MATLAB's rules for arrays, fractions and missing arguments."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_text,
    builtin,
    class_of,
)

_ESCAPE = re.compile(r"\\(x[0-9A-Fa-f]+|[0-7]{1,3}|.|$)", re.DOTALL)
_ESCAPED = dict(zip("abfnrtv\\'\"", "\a\b\f\n\r\t\v\\'\"", strict=True))
_FIELD = re.compile(r"%(?:(\d+)\$)?([-+ 0#]*)(\*|\d+)?(\.(?:\*|\d*))?[lh]?([diuoxXfeEgGcs%])?")
_LARGEST_INTEGER = 2**63
_BULK = 50  # numbers, from which it pays to check them all at once


class Whole(str):
    """A string argument. It fills one field, while a char array may fill one per character."""


class Leading(float):
    """An array's first number. ``%s`` prints the whole array if it holds character codes."""

    count: int


class Field(NamedTuple):
    """One conversion, with the literal text before it."""

    before: str
    flags: str
    width: str
    precision: str
    letter: str
    position: int


class Format(NamedTuple):
    fields: tuple[Field, ...]
    after: str
    writers: tuple[Callable[[Any], str], ...] | None  # None if any field has a * or a position


def unescape(text: str) -> str:
    """Turn ``\\n`` and its kin into characters. An unknown escape stays as it is."""
    return _ESCAPE.sub(lambda match: _escaped(match[1]) or match[0], text)


def _escaped(code: str) -> str | None:
    if code[:1] == "x" and len(code) > 1:
        return chr(int(code[1:], 16))
    return chr(int(code, 8)) if code and code[0] in "01234567" else _ESCAPED.get(code)


@lru_cache(maxsize=512)
def parse_format(text: str) -> Format:
    """Split a format into fields. As in MATLAB, output ends at a stray percent sign."""
    fields, literal, end = [], "", 0
    for match in _FIELD.finditer(text):
        literal += unescape(text[end : match.start()])
        end = match.end()
        position, flags, width, precision, letter = match.groups("")
        if not letter:
            end = len(text)
            break
        if letter == "%":
            literal += "%"
        else:
            fields.append(Field(literal, flags, width, precision, letter, int(position or 0)))
            literal = ""
    is_plain = not any(field.position or "*" in field.width + field.precision for field in fields)
    writers = tuple(map(_writer, fields)) if is_plain else None
    return Format(tuple(fields), literal + unescape(text[end:]), writers)


def _is_code(number: float) -> bool:
    return 0 <= number < 0x110000 and number % 1 == 0


@lru_cache(maxsize=512)
def _writer(field: Field) -> Callable[[Any], str]:
    """The function that writes one number, or one text, in this field."""
    _, flags, width, precision, letter, _ = field
    start = f"%{flags}{width}{precision}"
    padding = f"%{'-' if '-' in flags else ''}{width}"
    as_asked = start + ("d" if letter in "iu" else letter)

    def unusual(number: float) -> str:
        if math.isfinite(number):
            return (start + "e") % number
        infinity = "+Inf" if "+" in flags else "Inf"
        return (padding + "s") % {math.inf: infinity, -math.inf: "-Inf"}.get(number, "NaN")

    def real(number: float) -> str:
        return as_asked % number if number - number == 0 else unusual(number)

    def integer(number: float) -> str:
        least = -_LARGEST_INTEGER if letter in "di" else 0
        whole = number % 1 == 0 and least <= number < _LARGEST_INTEGER
        return as_asked % int(number) if whole else unusual(number)

    def text(item: float | str) -> str:
        if not isinstance(item, str):
            if not _is_code(item):
                return unusual(item)
            item = chr(int(item))
        return (padding + precision + "s") % item

    if letter in "cs":
        return text
    return real if letter in "feEgG" else integer


def _items(arguments: Sequence[Value]) -> list[float | str]:
    """All arguments as one list of numbers and texts. An empty array is an empty text."""
    items: list[float | str] = []
    for argument in arguments:
        if isinstance(argument, float | str | int):
            items.append(argument)
        elif isinstance(argument, np.ndarray) and argument.dtype != object:
            flat = argument.ravel(order="F")
            if flat.dtype.kind == "U" or not flat.size:
                items.append("".join(flat.tolist()))
            else:
                first = Leading(flat[0].real)
                first.count = flat.size
                items += [first, *flat[1:].real.tolist()]
        elif isinstance(argument, StringArray):
            items.extend(map(Whole, argument.items))
        elif isinstance(argument, MatlabObject) and hasattr(argument, "texts"):
            items.extend(map(Whole, argument.texts()))
        else:
            kind = class_of(argument)
            hint = " Use braces to pass its contents, as in c{1} or c{:}." if kind == "cell" else ""
            raise MatlabError(f"A format takes numbers and text, not a {kind}.{hint}")
    return items


def _with_stars(field: Field, waiting: list[Any]) -> Field:
    for part in ("width", "precision"):
        written = getattr(field, part)
        if "*" in written:
            size = str(int(waiting.pop())) if waiting else ""
            field = field._replace(**{part: written.replace("*", size)})
    return field


def _write_next(field: Field, write: Callable[[Any], str], waiting: list[Any]) -> str:
    """Write the next item, or only its first character where the field does not take text."""
    if field.letter == "s" and isinstance(waiting[-1], Leading):
        codes = waiting[-waiting[-1].count :]
        if all(map(_is_code, codes)):
            waiting[-len(codes) :] = ["".join(chr(int(code)) for code in reversed(codes))]
    item = waiting.pop()
    if not isinstance(item, str) or field.letter == "s":
        return write(item)
    if not item or isinstance(item, Whole):
        return _writer(field._replace(letter="s", precision=""))(item)
    if len(item) > 1:
        waiting.extend(reversed(item[1:]))
    return write(ord(item[0]))


def _in_bulk(fields: tuple[Field, ...], after: str, array: np.ndarray) -> str | None:
    """Format many ordinary numbers at once with Python's ``%``, which agrees with MATLAB there."""
    if array.dtype.kind not in "fiu" or array.size % len(fields):
        return None
    rows, pieces = array.ravel("F").reshape(-1, len(fields)), []
    for field, column in zip(fields, rows.T, strict=True):
        fits = field.letter in "feEgG" or (
            field.letter in "di" and (column == np.round(column)).all()
        )
        if not (fits and (np.abs(column) < _LARGEST_INTEGER).all()):
            return None
        pieces += [field.before.replace("%", "%%"), "%", *field[1:5]]
    return ("".join(pieces) + after.replace("%", "%%")) * len(rows) % tuple(rows.ravel().tolist())


def format_text(template: str, arguments: Sequence[Value]) -> str:
    """Apply a format again and again until the arguments run out."""
    fields, after, writers = parse_format(template)
    if not fields:
        return after
    is_bulk = writers and len(arguments) == 1 and isinstance(arguments[0], np.ndarray)
    if (
        is_bulk
        and arguments[0].size > _BULK
        and (text := _in_bulk(fields, after, arguments[0])) is not None
    ):
        return text
    items = _items(arguments)
    if items == [""] or not items:
        return "".join(field.before for field in fields) + after
    if fields[0].position:
        if max(field.position for field in fields) > len(items):
            raise MatlabError(f"The format {template!r} names more arguments than were given.")
        items = [items[field.position - 1] for field in fields]
    items.reverse()
    pieces = []
    while items:
        for number, field in enumerate(fields):
            pieces.append(field.before)
            if writers is None:
                field = _with_stars(field, items)
            if not items:
                return "".join(pieces)
            pieces.append(_write_next(field, writers[number] if writers else _writer(field), items))
        pieces.append(after)
    return "".join(pieces)


def format_in(value: Value) -> str:
    """The format that an argument gives. A char matrix is read down its columns."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "U":
        return "".join(value.ravel("F").tolist())
    if isinstance(value, float | np.ndarray) and np.size(value):
        raise MatlabError("A format must come before the numbers, as in fprintf('%g\\n', x).")
    return as_text(value)


@builtin(strings=True)
def sprintf(template: Value, *arguments: Value) -> Value:
    """Formatted text: a string if the format is one, and a char row otherwise."""
    if isinstance(template, str):
        return format_text(template, arguments)
    text = format_text(format_in(template), arguments)
    return StringArray([text], (1, 1)) if isinstance(template, StringArray) else text
