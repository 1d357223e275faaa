"""Dates and lengths of time as values of their own."""

import re
from collections.abc import Callable
from typing import Self

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_double,
    as_texts,
    builtin,
    describe,
    is_text,
    operators,
    plain,
)
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.dates import serial
from nntoolbox.matlab.library.dates.timing import now
from nntoolbox.matlab.library.text.kinds import is_char, texts_and_shape
from nntoolbox.matlab.library.text.numbers import number_text
from nntoolbox.matlab.library.text.options import name_values, one_of
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell

_FIELDS = ("Year", "Month", "Day", "Hour", "Minute", "Second")
_UNITS = {"yr": 365.2425, "days": 1.0, "hr": 1 / 24, "min": 1 / 1440, "sec": 1 / serial.DAY}
_EPOCHS = {"datenum": (0, 1), "excel": (693960, 1), "posixtime": (serial.UNIX_EPOCH, serial.DAY)}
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


def _style(form: str) -> str:
    def spelled(match: re.Match[str]) -> str:
        if match[1] is not None:
            return "".join(f"\\{letter}" for letter in match[1])
        if match[0] not in _SPELLINGS:
            raise NotSupportedError(f"datetime: {match[0]!r} in a format is not supported.")
        return _SPELLINGS[match[0]]

    return "" if form == "default" else re.sub(r"'([^']*)'|([A-Za-z])\2*", spelled, form)


def _rounded(days: Value) -> np.ndarray:
    """To the millisecond, so that the same moment compares equal however it was reached."""
    return np.round(as_double(days) * serial.DAY * 1000) / (serial.DAY * 1000)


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
        return _UNITS[self.unit or "hr"]

    def _text(self, days: float) -> str:
        if self.unit or not np.isfinite(days):
            return f"{number_text(round(days / _UNITS.get(self.unit, 1), 9))} {self.unit}".strip()
        minutes, second = divmod(int(round(abs(days) * serial.DAY, 3)), 60)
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
        return [serial.written(each, style) if np.isfinite(each) else "NaT" for each in numbers]

    def admit(self, other: Value) -> tuple[Self, Value]:
        if not (isinstance(other, DateTime | Cell) or is_text(other)):
            raise MatlabError(f"A datetime goes with dates, not {describe(other)}.")
        return self, datetime(other).codes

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
            return serial.fields_of(self.codes)[_FIELDS.index(name)]
        return super().field(name)

    def with_field(self, name: str, value: Value) -> Value:
        if name == "Format":
            return DateTime(self.codes, _style(as_texts(value)[0]))
        return super().with_field(name, value)


def unambiguous_dates(texts: list[str]) -> DateTime | None:
    """A file's column as dates, if it can be read in only one way."""
    first = next(filter(None, texts), "")
    if not re.match(r"\d{1,4}[-/.]\w{1,3}[-/.]\d", first):
        return None
    if found := serial.parsed(texts, serial.with_times(serial.UNAMBIGUOUS)):
        return DateTime(found[0].reshape(-1, 1), found[1])
    orders = ("mm/dd/yyyy",), ("dd/mm/yyyy", "dd.mm.yyyy", "dd-mm-yyyy")
    readings = list(filter(None, (serial.parsed(texts, serial.with_times(x)) for x in orders)))
    return DateTime(readings[0][0].reshape(-1, 1), readings[0][1]) if len(readings) == 1 else None


def _from_text(value: Value, form: str) -> np.ndarray:
    days = {"yesterday": -1, "today": 0, "tomorrow": 1}
    if is_text(value) and (word := as_texts(value)[0]) in ("now", *days):
        return as_double(now() if word == "now" else now() // 1 + days[word])
    texts, shape = texts_and_shape(value)
    return serial.read_dates(texts, _style(form)).reshape(shape, order="F")


@builtin
def datetime(*arguments: Value) -> DateTime:
    """Dates from text, fields or date numbers; this moment by default."""
    count = next((k for k, each in enumerate(arguments) if k and is_text(each)), len(arguments))
    options = name_values(
        "datetime", arguments[count:], InputFormat="", Format="", ConvertFrom="", TimeZone="local"
    )
    one_of("datetime", options["TimeZone"], "local", "")
    first = arguments[0] if arguments else "now"
    if options["ConvertFrom"]:
        start, per_day = _EPOCHS[one_of("datetime", options["ConvertFrom"], *_EPOCHS)]
        numbers = start + as_double(first) / per_day
    elif isinstance(first, DateTime):
        numbers = first.codes
    elif is_char(first) or isinstance(first, Cell):
        numbers = _from_text(first, options["InputFormat"])
    elif count > 1:
        numbers = serial.serials(*map(as_double, arguments[:count]))
    elif as_double(first).shape[1] in (3, 6):
        numbers = serial.serials(*as_double(first).T).reshape(-1, 1)
    else:
        raise MatlabError("datetime: for date numbers, add 'ConvertFrom', 'datenum'.")
    return DateTime(numbers, _style(options["Format"]))


@builtin
def isdatetime(value: Value) -> bool:
    """Whether this is a datetime."""
    return isinstance(value, DateTime)


def _in_unit(unit: str) -> Callable[[Value], Value]:
    def convert(value: Value) -> Value:
        """Numbers of this unit as durations, or durations as numbers of it."""
        if isinstance(value, Duration):
            return np.round(value.codes / _UNITS[unit], 9)
        return Duration(as_double(value) * _UNITS[unit], unit)

    return convert


years = builtin(_in_unit("yr"))
days = builtin(_in_unit("days"))
caldays = builtin(_in_unit("days"))
hours = builtin(_in_unit("hr"))
minutes = builtin(_in_unit("min"))
seconds = builtin(_in_unit("sec"))


@builtin
def duration(hour: Value, minute: Value, second: Value) -> Duration:
    """Lengths of time from hours, minutes and seconds."""
    return Duration(
        (3600 * as_double(hour) + 60 * as_double(minute) + as_double(second)) / serial.DAY
    )
