"""Date numbers, which count days from the year 0, and their fields and spellings."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.matlab.core import MatlabError

DAY = 86400
UNIX_EPOCH = 719529
_EPOCH = datetime(1970, 1, 1)
_MONTHS = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_TOKEN = re.compile(r"(?i:yyyy|yy|dddd|ddd|dd|HH|SS|FFF|AM|PM|QQ)|mmmm|mmm|mm|MM|\\.", re.DOTALL)
_DIRECTIVES = {
    "yyyy": "%Y",
    "yy": "%y",
    "mmmm": "%B",
    "mmm": "%b",
    "mm": "%m",
    "dddd": "%A",
    "ddd": "%a",
    "dd": "%d",
    "hh": "%H",
    "MM": "%M",
    "ss": "%S",
    "fff": "%f",
    "am": "%p",
    "pm": "%p",
}
UNAMBIGUOUS = ("yyyy-mm-dd", "yyyy/mm/dd", "dd-mmm-yyyy", "mmm dd, yyyy", "mmm.dd,yyyy")
_TIMES = ("HH:MM:SS", "HH:MM", "HH:MM:SS.FFF", "HH:MM:SS PM", "HH:MM PM")


def serial_of(moment: datetime) -> float:
    return (moment - _EPOCH) / timedelta(days=1) + UNIX_EPOCH


def serials(year: ArrayLike, month: ArrayLike, day: ArrayLike, *time: ArrayLike) -> np.ndarray:
    """Date numbers from years, months and so on. Month 13 is January of the next year."""
    months = (np.asarray(year) - 1970) * 12 + np.maximum(month, 1) - 1
    first = np.nan_to_num(months).astype("int64").astype("datetime64[M]").astype("datetime64[D]")
    seconds = sum(np.multiply(part, size) for part, size in zip(time, (3600, 60, 1), strict=False))
    return first.astype(float) + UNIX_EPOCH - 1 + np.add(day, 0 * months) + seconds / DAY


def fields_of(numbers: ArrayLike) -> list[np.ndarray]:
    """The years, months, days, hours, minutes and seconds, to the millisecond."""
    milliseconds = np.round((np.asarray(numbers) - UNIX_EPOCH) * DAY * 1000)
    gaps = 0 * milliseconds
    days, rest = np.divmod(np.nan_to_num(milliseconds).astype("int64"), DAY * 1000)
    months = days.astype("datetime64[D]").astype("datetime64[M]")
    day = days - months.astype("datetime64[D]").astype("int64") + 1
    year, month = np.divmod(months.astype("int64"), 12)
    parts = (year + 1970, month + 1, day, rest // 3600000, rest // 60000 % 60, rest % 60000 / 1000)
    return [part + gaps for part in parts]


def day_of_week(numbers: ArrayLike) -> np.ndarray:
    """From 1 for Sunday."""
    return (np.floor(numbers) - 2) % 7 + 1


def day_name(number: float) -> str:
    return _WEEKDAYS[int(day_of_week(number)) - 2]


def _key(token: str) -> str:
    return token if token == "MM" else token.lower()


def written(number: float, style: str = "") -> str:
    """A date in a style such as ``yyyy-mm-dd HH:MM``. By default, with its time if it has one."""
    if not np.isfinite(number):
        raise MatlabError(f"{number} is not a date.")
    style = style or ("dd-mmm-yyyy HH:MM:SS" if number % 1 else "dd-mmm-yyyy")
    *whole, second = map(float, fields_of(number))
    year, month, day, hour, minute = map(int, whole)
    half = "PM" if hour >= 12 else "AM"
    texts = {
        "yyyy": f"{year:04}",
        "yy": f"{year % 100:02}",
        "qq": f"Q{(month + 2) // 3}",
        "mmmm": _MONTHS[month - 1],
        "mmm": _MONTHS[month - 1][:3],
        "mm": f"{month:02}",
        "dddd": day_name(number),
        "ddd": day_name(number)[:3],
        "dd": f"{day:02}",
        "hh": f"{(hour - 1) % 12 + 1:2}" if re.search("[AP]M", style) else f"{hour:02}",
        "MM": f"{minute:02}",
        "ss": f"{int(second):02}",
        "am": half,
        "pm": half,
        "fff": f"{round(second * 1000) % 1000:03}",
    }
    return _TOKEN.sub(lambda token: texts.get(_key(token[0]), token[0][1:]), style)


@lru_cache(maxsize=256)
def _directives(style: str) -> str:
    escaped = style.replace("%", "%%")
    found = _TOKEN.sub(lambda token: _DIRECTIVES.get(_key(token[0]), token[0][1:]), escaped)
    return found.replace("%H", "%I") if "%p" in found else found


def _in_style(text: str, style: str) -> float:
    moment = datetime.strptime(text.strip(), _directives(style))
    return serial_of(moment if "y" in style.lower() else moment.replace(year=datetime.now().year))


def with_times(dates: tuple[str, ...]) -> list[str]:
    """These styles of date, alone and with each style of time."""
    return [*dates, *(f"{date}{gap}{time}" for date in dates for gap in " T" for time in _TIMES)]


def parsed(texts: list[str], styles: list[str]) -> tuple[np.ndarray, str] | None:
    """Date numbers in the first style that fits every text, and that style. Blanks are NaN."""
    for style in styles:
        try:
            return np.array([_in_style(x, style) if x.strip() else np.nan for x in texts]), style
        except ValueError:
            continue
    return None


def read_dates(texts: list[str], style: str = "") -> np.ndarray:
    """Date numbers from text. Without a style, a date with slashes is month first, as in MATLAB."""
    usual = [*with_times((*UNAMBIGUOUS, "mm/dd/yyyy", "mm/dd/yy")), *_TIMES]
    found = parsed(texts, [style] if style else usual)
    if found is None and not style and len(texts) > 1:  # midnight is often written without a time
        return np.concatenate([read_dates([text]) for text in texts])
    if found is None:
        odd = next(text for text in texts if not style or parsed([text], [style]) is None)
        advice = "It does not fit the format." if style else "Give its format as well."
        raise MatlabError(f"Cannot read {odd!r} as a date. {advice}")
    return found[0]
