"""Between date numbers, fields and text."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import Value, as_double, as_int, as_text, builtin, is_text
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.text.kinds import cell_of, char_matrix, is_char, texts_and_shape
from nntoolbox.matlab.library.time import date_numbers
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell

_NUMBERED = {
    0: "dd-mmm-yyyy HH:MM:SS",
    1: "dd-mmm-yyyy",
    2: "mm/dd/yy",
    3: "mmm",
    5: "mm",
    6: "mm/dd",
    7: "dd",
    8: "ddd",
    10: "yyyy",
    11: "yy",
    12: "mmmyy",
    13: "HH:MM:SS",
    14: "HH:MM:SS PM",
    15: "HH:MM",
    16: "HH:MM PM",
    17: "QQ-yy",
    18: "QQ",
    19: "dd/mm",
    20: "dd/mm/yy",
    21: "mmm.dd,yyyy HH:MM:SS",
    22: "mmm.dd,yyyy",
    23: "mm/dd/yyyy",
    24: "dd/mm/yyyy",
    25: "yy/mm/dd",
    26: "yyyy/mm/dd",
    27: "QQ-yyyy",
    28: "mmmyyyy",
    29: "yyyy-mm-dd",
    30: "yyyymmddTHHMMSS",
    31: "yyyy-mm-dd HH:MM:SS",
    -1: "",
}


def _style(form: Value) -> str:
    if is_text(form):
        return as_text(form)
    if as_int(form) not in _NUMBERED:
        raise NotSupportedError(f"The date format number {as_int(form)} is not supported.")
    return _NUMBERED[as_int(form)]


@builtin
def datenum(first: Value, *more: Value) -> np.ndarray:
    """Date numbers from text, from rows of fields, or from an array for each field."""
    if is_char(first) or isinstance(first, Cell):
        if len(more) > 1:
            raise NotSupportedError("datenum: a pivot year is not supported.")
        style = _style(more[0]) if more else ""
        return date_numbers.read_dates(texts_and_shape(first)[0], style).reshape(-1, 1)
    if more:
        return date_numbers.serials(*map(as_double, (first, *more)))
    numbers = as_double(first)
    are_fields = numbers.shape[1] in (3, 6) and (np.abs(numbers[:, 0]) < 10000).all()
    return date_numbers.serials(*numbers.T).reshape(-1, 1) if are_fields else numbers


@builtin
def datestr(dates: Value, form: Value = "") -> Value:
    """Dates as rows of text."""
    is_three_numbers = isinstance(dates, np.ndarray) and dates.shape[1] == 3
    numbers = (dates if is_three_numbers else datenum(dates)).ravel("F")
    has_time, has_day = (numbers % 1).any(), (numbers // 1).any()
    with_time = _NUMBERED[0 if has_day else 16]
    style = _style(form) or (with_time if has_time else _NUMBERED[1])
    return char_matrix([date_numbers.written(number, style) for number in numbers.tolist()])


@builtin
def datevec(dates: Value, *form: Value, nargout: int = 1) -> Value:
    """A row of six fields for each date, or an output for each field."""
    numbers = datenum(dates, *form)
    if nargout > 1:
        return tuple(date_numbers.fields_of(numbers))
    return np.column_stack(date_numbers.fields_of(numbers.ravel("F")))


def _field(position: int) -> Callable[..., np.ndarray]:
    def field(dates: Value) -> np.ndarray:
        """This field of each date."""
        return date_numbers.fields_of(datenum(dates))[position]

    return field


year = builtin(_field(0))
hour = builtin(_field(3))
minute = builtin(_field(4))
second = builtin(_field(5))


@builtin
def month(dates: Value, form: Value = "monthofyear") -> Value:
    """The number or the name of each date's month."""
    numbers = _field(1)(dates)
    form = one_of("month", form, "monthofyear", "name", "shortname")
    if form == "monthofyear":
        return numbers
    written = "mmmm" if form == "name" else "mmm"
    return cell_of([datestr(each, written) for each in datenum(dates).ravel("F")], numbers.shape)


@builtin
def day(dates: Value, form: Value = "dayofmonth") -> Value:
    """The day of each date: its number in the month, the week or the year, or its name."""
    numbers = datenum(dates)
    form = one_of("day", form, "dayofmonth", "dayofweek", "dayofyear", "name", "shortname")
    if form == "dayofmonth":
        return _field(2)(dates)
    if form == "dayofweek":
        return date_numbers.day_of_week(numbers)
    if form == "dayofyear":
        return np.floor(numbers) - datenum(_field(0)(dates), 1.0, 0.0)
    length = None if form == "name" else 3
    return cell_of(
        [date_numbers.day_name(each)[:length] for each in numbers.ravel("F")], numbers.shape
    )


@builtin
def weekday(dates: Value, form: Value = "short") -> tuple[Value, Value]:
    """The day of the week, from 1 for Sunday, and its name."""
    numbers, length = datenum(dates), None if as_text(form) == "long" else 3
    names = [date_numbers.day_name(number)[:length] for number in numbers.ravel("F")]
    return date_numbers.day_of_week(numbers), char_matrix(names)


@builtin
def eomday(years: Value, months: Value) -> np.ndarray:
    """The last day of each month."""
    first, second = as_double(years), as_double(months)
    return date_numbers.serials(first, second + 1, 1) - date_numbers.serials(first, second, 1)


@builtin
def isweekend(dates: Value) -> Value:
    """Which dates are Saturdays or Sundays."""
    return np.isin(weekday(dates)[0], (1, 7))
