"""Dates and lengths of time as values of their own."""

import re
from typing import Self

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_double,
    as_texts,
    describe,
    is_text,
    operators,
    plain,
)
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.text.kinds import texts_and_shape
from nntoolbox.matlab.library.text.numbers import number_text
from nntoolbox.matlab.library.time import date_numbers
from nntoolbox.matlab.library.time.clock import now
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell

_FIELDS = ("Year", "Month", "Day", "Hour", "Minute", "Second")
DAYS_PER_UNIT = {
    "yr": 365.2425,
    "days": 1.0,
    "hr": 1 / 24,
    "min": 1 / 1440,
    "sec": 1 / date_numbers.DAY,
}
# A datetime's format, in the spelling of datestr.
_SPELLINGS = {
    "yyyy": "yyyy",
    "uuuu": "yyyy",
    "y": "yyyy",
    "yy": "yy",
    "MMMM": "mmmm",
    "MMM": "mmm",
    "MM": "mm",
    "M": "mm",
    "dd": "dd",
    "d": "dd",
    "eeee": "dddd",
    "eee": "ddd",
    "a": "PM",
    "HH": "HH",
    "H": "HH",
    "hh": "HH",
    "h": "HH",
    "mm": "MM",
    "ss": "SS",
    "SSS": "FFF",
}


def datestr_style(form: str) -> str:
    """A datetime's format, in the letters that ``datestr`` uses."""

    def spelled(match: re.Match[str]) -> str:
        if match[1] is not None:
            return "".join(f"\\{letter}" for letter in match[1])
        if match[0] not in _SPELLINGS:
            raise NotSupportedError(f"datetime: {match[0]!r} in a format is not supported.")
        return _SPELLINGS[match[0]]

    return "" if form == "default" else re.sub(r"'([^']*)'|([A-Za-z])\2*", spelled, form)


def _rounded(days: Value) -> np.ndarray:
    """To the millisecond, so that the same moment compares equal however it was reached."""
    return np.round(as_double(days) * date_numbers.DAY * 1000) / (date_numbers.DAY * 1000)


class Duration(CodedArray):
    """Lengths of time, in days."""

    class_name = "duration"

    def __init__(self, days: Value, unit: str = "") -> None:
        super().__init__(days)
        self.unit = unit

    def texts(self) -> list[str]:
        return list(map(self._text, self.codes.ravel("F").tolist()))

    def unit_days(self) -> float:
        """The length of the unit in which these are shown. A clock's form counts in hours."""
        return DAYS_PER_UNIT[self.unit or "hr"]

    def _text(self, days: float) -> str:
        if self.unit or not np.isfinite(days):
            count = round(days / DAYS_PER_UNIT.get(self.unit, 1), 9)
            return f"{number_text(count)} {self.unit}".strip()
        minutes, second = divmod(int(round(abs(days) * date_numbers.DAY, 3)), 60)
        return f"{'-' * (days < 0)}{minutes // 60:02}:{minutes % 60:02}:{second:02}"

    def admit(self, other: Value) -> tuple[Self, Value]:
        return self, as_double(other)

    def operate(self, name: str, left: Value, right: Value) -> Value:
        if isinstance(right, DateTime):
            return right.operate(name, left, right)
        if name not in ("plus", "minus", "times", "mtimes", "rdivide", "mrdivide"):
            return super().operate(name, left, right)
        result = getattr(operators, name)(plain(as_double(left)), plain(as_double(right)))
        is_ratio = name.endswith("divide") and isinstance(right, Duration)
        return result if is_ratio else self.with_codes(result)


class DateTime(CodedArray):
    """Moments, as date numbers."""

    class_name = "datetime"

    def __init__(self, numbers: Value, style: str = "") -> None:
        super().__init__(_rounded(numbers))
        self.style = style

    def texts(self) -> list[str]:
        has_time = np.nan_to_num(self.codes % 1).any()
        style = self.style or "dd-mmm-yyyy" + " HH:MM:SS" * bool(has_time)
        numbers = self.codes.ravel("F").tolist()
        return [
            date_numbers.written(each, style) if np.isfinite(each) else "NaT" for each in numbers
        ]

    def admit(self, other: Value) -> tuple[Self, Value]:
        if isinstance(other, DateTime):
            return self, other.codes
        if not (isinstance(other, Cell) or is_text(other)):
            raise MatlabError(f"A datetime goes with dates, not {describe(other)}.")
        return self, _rounded(date_numbers_in(other))

    def operate(self, name: str, left: Value, right: Value) -> Value:
        both = isinstance(left, DateTime) and isinstance(right, DateTime)
        if name in ("plus", "minus") and hasattr(type(right), "added_to"):
            return right.added_to(self, 1 if name == "plus" else -1)
        if name not in ("plus", "minus") or (both and name == "plus"):
            return super().operate(name, left, right)
        result = getattr(operators, name)(plain(as_double(left)), plain(as_double(right)))
        return Duration(_rounded(result)) if both else DateTime(result, self.style)

    def field(self, name: str) -> Value:
        if name in _FIELDS:
            return date_numbers.fields_of(self.codes)[_FIELDS.index(name)]
        return super().field(name)

    def with_field(self, name: str, value: Value) -> Value:
        if name == "Format":
            return DateTime(self.codes, datestr_style(as_texts(value)[0]))
        return super().with_field(name, value)


def unambiguous_dates(texts: list[str]) -> DateTime | None:
    """A file's column as dates, if it can be read in only one way."""
    first = next(filter(None, texts), "")
    if not re.match(r"\d{1,4}[-/.]\w{1,3}[-/.]\d", first):
        return None
    if found := date_numbers.parsed(texts, date_numbers.with_times(date_numbers.UNAMBIGUOUS)):
        return DateTime(found[0].reshape(-1, 1), found[1])
    orders = ("mm/dd/yyyy",), ("dd/mm/yyyy", "dd.mm.yyyy", "dd-mm-yyyy")
    readings = list(
        filter(None, (date_numbers.parsed(texts, date_numbers.with_times(x)) for x in orders))
    )
    return DateTime(readings[0][0].reshape(-1, 1), readings[0][1]) if len(readings) == 1 else None


def date_numbers_in(value: Value, form: str = "") -> np.ndarray:
    """The date numbers of texts such as '2020-03-01' and 'today'."""
    days = {"yesterday": -1, "today": 0, "tomorrow": 1}
    if is_text(value) and (word := as_texts(value)[0]) in ("now", *days):
        return as_double(now() if word == "now" else now() // 1 + days[word])
    texts, shape = texts_and_shape(value)
    return date_numbers.read_dates(texts, datestr_style(form)).reshape(shape, order="F")
