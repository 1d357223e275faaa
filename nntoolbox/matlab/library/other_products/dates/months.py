"""Calendar months, whose length depends on the date that they are added to."""

from typing import NoReturn

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.matlab.core import Value, as_double, builtin
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.time import date_numbers
from nntoolbox.matlab.library.time.datetimes import DateTime
from nntoolbox.messages import NotSupportedError


class Months(CodedArray):
    """Whole numbers of months."""

    class_name = "calendarDuration"

    def texts(self) -> list[str]:
        return [f"{count:g}mo" for count in self.codes.ravel("F")]

    def admit(self, other: Value) -> NoReturn:
        raise NotSupportedError(
            "Calendar months can only be added to a datetime, as in start + calmonths(0:11)."
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NoReturn:
        self.admit(None)

    def added_to(self, dates: DateTime, sign: int) -> DateTime:
        """The same day of another month, or that month's last day if it is shorter."""
        year, month, day, *time = date_numbers.fields_of(dates.codes)
        year, month = np.divmod(12 * year + month - 1 + sign * self.codes, 12)
        length = date_numbers.serials(year, month + 2, 1) - date_numbers.serials(year, month + 1, 1)
        moved = date_numbers.serials(year, month + 1, np.minimum(day, length), *time)
        return DateTime(moved, dates.style)

    def operate(self, name: str, left: Value, right: Value) -> Value:
        if name == "plus" and isinstance(right, DateTime):
            return self.added_to(right, 1)
        return super().operate(name, left, right)


@builtin
def calmonths(counts: Value) -> Months:
    """Numbers of calendar months."""
    return Months(as_double(counts))


@builtin
def calyears(counts: Value) -> Months:
    """Numbers of calendar years."""
    return Months(12 * as_double(counts))
