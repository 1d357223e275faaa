"""Changing text: case, blanks, replacement and extraction."""

import re
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, StringArray, Value, as_int, as_text, builtin, is_text
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.text.kinds import (
    BLANKS,
    aligned,
    char_matrix,
    is_char,
    map_text,
    same_kind,
    several,
    texts_and_shape,
)
from nntoolbox.matlab.library.text.searching import any_of, occurrences
from nntoolbox.values import Cell


def _is_numeric(value: Value) -> bool:
    return isinstance(value, float | bool | np.ndarray) and not is_char(value)


@builtin(strings=True)
def upper(text: Value) -> Value:
    """In capitals."""
    return text if _is_numeric(text) else map_text(text, str.upper)


@builtin(strings=True)
def lower(text: Value) -> Value:
    """In small letters."""
    return text if _is_numeric(text) else map_text(text, str.lower)


@builtin(strings=True)
def strtrim(text: Value) -> Value:
    """Without white space at either end. A char matrix loses only wholly blank columns."""
    if is_char(text) and not isinstance(text, str):
        rows = texts_and_shape(text)[0]
        margin = min(len(row) - len(row.lstrip(BLANKS)) for row in rows)
        return char_matrix([row[margin:].rstrip(BLANKS) for row in rows])
    return map_text(text, lambda each: each.strip(BLANKS))


@builtin(strings=True)
def deblank(text: Value) -> Value:
    """Without white space at the end."""
    return map_text(text, lambda each: each.rstrip(BLANKS))


def _side_and_letter(function: str, options: list[Value], side: str) -> tuple[str, str | None]:
    letter = None
    for option in map(as_text, options):
        if len(option) == 1:
            letter = option
        else:
            side = one_of(function, option, "left", "right", "both")
    return side, letter


@builtin(strings=True)
def strip(text: Value, *options: Value) -> Value:
    """Without white space, or a given character, on one side or both."""
    side, letter = _side_and_letter("strip", list(options), "both")
    remove = {"left": str.lstrip, "right": str.rstrip, "both": str.strip}[side]
    return map_text(text, lambda each: remove(each, letter))


def _padded(text: str, width: int, side: str, letter: str) -> str:
    missing = max(width - len(text), 0)
    before = {"left": missing, "right": 0, "both": missing // 2}[side]
    return letter * before + text + letter * (missing - before)


@builtin(strings=True)
def pad(text: Value, *options: Value) -> Value:
    """Filled up to a width, which is that of the longest text by default."""
    longest = max(map(len, texts_and_shape(text)[0]), default=0)
    width = next((as_int(option) for option in options if not is_text(option)), longest)
    side, letter = _side_and_letter("pad", list(filter(is_text, options)), "right")
    return map_text(text, lambda each: _padded(each, width, side, letter or " "))


@builtin(strings=True)
def strjust(text: Value, side: Value = "right") -> Value:
    """Each row moved to the right, left or centre."""
    sides = {"right": "left", "left": "right", "center": "both"}
    filled = sides[one_of("strjust", side, *sides)]
    return map_text(text, lambda each: _padded(each.strip(), len(each), filled, " "))


@builtin(strings=True)
def reverse(text: Value) -> Value:
    """Each text backwards."""
    return map_text(text, lambda each: each[::-1])


def _replace_overlapping(text: str, old: str, new: str) -> str:
    pieces, end = [], 0
    for start in occurrences(text, old):
        pieces += [text[end:start], new]
        end = start + len(old)
    return "".join(pieces) + text[end:]


@builtin(strings=True)
def strrep(text: Value, old: Value, new: Value) -> Value:
    """With each occurrence replaced, overlapping ones too."""
    rows, shape = aligned("strrep", [text, old, new])
    holders = (value for value in (text, old, new) if isinstance(value, Cell))
    model = text if isinstance(text, StringArray) else next(holders, text)
    return same_kind(model, [_replace_overlapping(*row) for row in rows], shape)


@builtin(strings=True)
def replace(text: Value, old: Value, new: Value) -> Value:
    """With each of the old texts replaced by its new one."""
    olds, news = texts_and_shape(old)[0], texts_and_shape(new)[0]
    if len(news) not in (1, len(olds)):
        raise MatlabError("replace takes one new text, or one for each old text.")
    table = dict(zip(olds, news * len(olds), strict=False))
    pattern = any_of(old)
    return map_text(text, lambda each: pattern.sub(lambda match: table[match[0]], each))


@builtin(strings=True)
def erase(text: Value, unwanted: Value) -> Value:
    """Without these texts."""
    return replace(text, unwanted, "")


def _around(text: Value, mark: Value, keep: Callable[[str, int, int], str]) -> Value:
    """Find a position or a pattern in each text, and call `keep` with the text and that span."""

    def part(each: str) -> str:
        if not is_text(mark):
            return keep(each, as_int(mark) - 1, as_int(mark))
        start = each.find(as_text(mark))
        return keep(each, start, start + len(as_text(mark))) if start >= 0 else ""

    return map_text(text, part)


@builtin(strings=True)
def extractBefore(text: Value, mark: Value) -> Value:
    """What precedes a position or a text."""
    return _around(text, mark, lambda each, start, _: each[:start])


@builtin(strings=True)
def extractAfter(text: Value, mark: Value) -> Value:
    """What follows a position or a text."""
    return _around(text, mark, lambda each, _, end: each[end:])


@builtin(strings=True)
def extractBetween(text: Value, first: Value, last: Value) -> Value:
    """What lies between two texts, or from one position to another."""
    texts, shape = texts_and_shape(text)
    if not is_text(first):
        return several(text, [each[as_int(first) - 1 : as_int(last)] for each in texts], shape)
    pattern = re.compile(f"{re.escape(as_text(first))}(.*?){re.escape(as_text(last))}", re.DOTALL)
    found = [pattern.findall(each) for each in texts]
    if len(texts) == 1:
        return several(text, found[0], (len(found[0]), 1))
    if any(len(parts) != 1 for parts in found):
        raise MatlabError("extractBetween: each of several texts must have exactly one match.")
    return several(text, [parts[0] for parts in found], shape)


def _insert(text: Value, mark: Value, new: Value, after: bool) -> Value:
    added = as_text(new)
    if is_text(mark):
        return replace(text, mark, as_text(mark) + added if after else added + as_text(mark))
    at = as_int(mark) - 1 + after
    return map_text(text, lambda each: each[:at] + added + each[at:])


@builtin(strings=True)
def insertBefore(text: Value, mark: Value, new: Value) -> Value:
    """With new text before a position or each occurrence of a text."""
    return _insert(text, mark, new, after=False)


@builtin(strings=True)
def insertAfter(text: Value, mark: Value, new: Value) -> Value:
    """With new text after a position or each occurrence of a text."""
    return _insert(text, mark, new, after=True)
