"""``datetime``, ``duration``, and the functions that count in one unit of time."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_double, builtin, is_text
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.text.kinds import is_char
from nntoolbox.matlab.library.time import date_numbers
from nntoolbox.matlab.library.time.datetimes import (
    DAYS_PER_UNIT,
    DateTime,
    Duration,
    date_numbers_in,
    datestr_style,
)
from nntoolbox.values import Cell

_EPOCHS = {
    "datenum": (0, 1),
    "excel": (693960, 1),
    "posixtime": (date_numbers.UNIX_EPOCH, date_numbers.DAY),
}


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
        numbers = date_numbers_in(first, options["InputFormat"])
    elif count > 1:
        numbers = date_numbers.serials(*map(as_double, arguments[:count]))
    elif as_double(first).shape[1] in (3, 6):
        numbers = date_numbers.serials(*as_double(first).T).reshape(-1, 1)
    else:
        raise MatlabError("datetime: for date numbers, add 'ConvertFrom', 'datenum'.")
    return DateTime(numbers, datestr_style(options["Format"]))


@builtin
def isdatetime(value: Value) -> bool:
    """Whether this is a datetime."""
    return isinstance(value, DateTime)


def _in_unit(unit: str) -> Callable[[Value], Value]:
    def convert(value: Value) -> Value:
        """Numbers of this unit as durations, or durations as numbers of it."""
        if isinstance(value, Duration):
            return np.round(value.codes / DAYS_PER_UNIT[unit], 9)
        return Duration(as_double(value) * DAYS_PER_UNIT[unit], unit)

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
        (3600 * as_double(hour) + 60 * as_double(minute) + as_double(second)) / date_numbers.DAY
    )
