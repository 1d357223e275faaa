"""Comparing texts and finding one in another."""

import re
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_double,
    as_int,
    as_text,
    builtin,
    is_text,
    is_true,
    plain,
)
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.text.kinds import (
    Shape,
    array_of,
    cell_of,
    is_char,
    measure_text,
    texts_and_shape,
)
from nntoolbox.values import Cell


def _one_text(value: Value) -> str | None:
    if isinstance(value, str):
        return value
    if is_char(value):
        return "\0".join(texts_and_shape(value)[0])
    return as_text(value) if is_text(value) else None


def _comparable(value: Value, other: Value) -> tuple[list[str | None], Shape]:
    if isinstance(value, Cell):
        return [_one_text(item) for item in value.items], value.shape
    if isinstance(other, Cell) and is_char(value):
        texts, shape = texts_and_shape(value)
        return list(texts), other.shape if len(texts) == len(other.items) else shape
    if isinstance(value, MatlabObject):
        return [None], (1, 1)
    return [_one_text(value)], (1, 1)


def _compare(first: Value, second: Value, same: Callable[[str, str], bool]) -> Value:
    (left, shape), (right, right_shape) = _comparable(first, second), _comparable(second, first)
    if len(left) == 1:
        left, shape = left * len(right), right_shape
    elif len(right) == 1:
        right = right * len(left)
    elif shape != right_shape:
        raise MatlabError("Cells of text can be compared only if they have the same size.")
    pairs = zip(left, right, strict=True)
    return array_of([a is not None and b is not None and same(a, b) for a, b in pairs], shape, bool)


@builtin
def strcmp(first: Value, second: Value) -> Value:
    """Whether texts are the same. Anything that is not text differs."""
    if isinstance(first, str) and isinstance(second, str):
        return first == second
    return _compare(first, second, str.__eq__)


@builtin
def strcmpi(first: Value, second: Value) -> Value:
    """Whether texts are the same but for case."""
    return _compare(first, second, lambda a, b: a.lower() == b.lower())


def _same_start(count: int, fold: Callable[[str], str]) -> Callable[[str, str], bool]:
    return lambda a, b: min(len(a), len(b)) >= count and fold(a[:count]) == fold(b[:count])


@builtin
def strncmp(first: Value, second: Value, count: Value) -> Value:
    """Whether texts start with the same characters."""
    return _compare(first, second, _same_start(as_int(count), str))


@builtin
def strncmpi(first: Value, second: Value, count: Value) -> Value:
    """Whether texts start with the same characters but for case."""
    return _compare(first, second, _same_start(as_int(count), str.lower))


def occurrences(text: str, part: str) -> list[int]:
    """Every offset at which `part` starts, overlapping ones too."""
    found = []
    at = text.find(part) if part else -1
    while at >= 0:
        found.append(at)
        at = text.find(part, at + 1)
    return found


def positions_row(offsets: list[int]) -> np.ndarray:
    """Offsets as MATLAB's row of positions, which is [] if there are none."""
    return np.array([offsets], dtype=float) + 1 if offsets else EMPTY


@builtin
def strfind(text: Value, part: Value) -> Value:
    """Where a text, or a run of numbers, starts in another."""
    if isinstance(text, Cell):
        return cell_of([strfind(plain(item), part) for item in text.items], text.shape)
    if is_text(text) and is_text(part):
        return positions_row(occurrences(text, part))
    whole, run = as_double(text).ravel(), as_double(part).ravel()
    if not 0 < run.size <= whole.size:
        return EMPTY
    windows = np.lib.stride_tricks.sliding_window_view(whole, run.size)
    return positions_row(np.flatnonzero((windows == run).all(axis=1)).tolist())


@builtin
def findstr(first: Value, second: Value) -> Value:
    """Where the shorter text starts in the longer."""
    shorter, longer = sorted((second, first), key=lambda value: as_double(value).size)
    return strfind(longer, shorter)


@builtin
def strmatch(start: Value, candidates: Value, exact: Value = None) -> Value:
    """The numbers of the rows that begin with a text, or equal it."""
    if exact is not None:
        one_of("strmatch", exact, "exact")
    wanted = texts_and_shape(start)[0][0]
    rows = [
        number
        for number, text in enumerate(texts_and_shape(candidates)[0], 1)
        if (text.rstrip() == wanted.rstrip() if exact else text.startswith(wanted))
    ]
    return np.array(rows, dtype=float).reshape(-1, 1)


def any_of(texts: Value, form: str = "{}", flags: int = 0) -> re.Pattern[str]:
    """A pattern that matches any of these texts literally."""
    choices = "|".join(map(re.escape, texts_and_shape(texts)[0]))
    return re.compile(form.format(f"(?:{choices})"), flags)


def _search(function: str, form: str, part: Value, options: tuple[Value, ...]) -> re.Pattern[str]:
    any_case = is_true(name_values(function, options, IgnoreCase=False)["IgnoreCase"])
    return any_of(part, form, re.IGNORECASE if any_case else 0)


def _finder(function: str, form: str) -> Callable[..., Value]:
    def found(text: Value, part: Value, *options: Value) -> Value:
        """Whether each text has one of these parts, in the place that the name says."""
        pattern = _search(function, form, part, options)
        return measure_text(text, lambda each: pattern.search(each) is not None, bool)

    return found


contains = builtin(_finder("contains", "{}"))
startsWith = builtin(_finder("startsWith", r"\A{}"))
endsWith = builtin(_finder("endsWith", r"{}\Z"))
matches = builtin(_finder("matches", r"\A{}\Z"))


@builtin
def count(text: Value, part: Value, *options: Value) -> Value:
    """How often the parts occur in each text."""
    pattern = _search("count", "{}", part, options)
    return measure_text(text, lambda each: len(pattern.findall(each)), float)


@builtin(strings=True)
def validatestring(text: Value, choices: Value, *_context: Value) -> Value:
    """The choice that this text starts, in any case."""
    given, known = as_text(text), texts_and_shape(choices)[0]
    found = sorted((word for word in known if word.lower().startswith(given.lower())), key=len)
    if not found or not all(word.startswith(found[0]) for word in found):
        raise MatlabError(f"Expected one of {', '.join(known)}, but got {given!r}.")
    return StringArray(found[:1], (1, 1)) if isinstance(choices, StringArray) else found[0]
