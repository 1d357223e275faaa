"""``vpa`` of numbers, which scripts use to show a result to so many digits."""

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.matlab.core import MatlabObject, Value, as_double, as_int, builtin, is_text
from nntoolbox.messages import NotSupportedError

_DOUBLE_DIGITS = 15


class Digits(MatlabObject):
    """Numbers to be displayed or turned back by ``double``. There is no symbolic arithmetic."""

    class_name = "sym"

    def __init__(self, numbers: np.ndarray, count: int) -> None:
        self.numbers, self.count = numbers, count

    @property
    def shape(self) -> tuple[int, ...]:
        return self.numbers.shape

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.numbers, dtype=dtype, copy=copy)

    def disp_text(self) -> str:
        rows = [
            ", ".join(repr(float(f"{number:.{self.count}g}")) for number in row)
            for row in self.numbers.tolist()
        ]
        return "".join(f"[{row}]\n" if self.shape[1] > 1 else f"{row}\n" for row in rows)


@builtin
def vpa(x: Value, count: Value = None) -> Digits:
    """Real numbers, to be shown with this many significant digits."""
    if is_text(x) or np.iscomplexobj(x) or count is None or not 0 < count <= _DOUBLE_DIGITS:
        raise NotSupportedError(
            f"vpa is supported only for real numbers and up to {_DOUBLE_DIGITS} digits, "
            "as in vpa(x, 6)."
        )
    return Digits(as_double(x), as_int(count))
