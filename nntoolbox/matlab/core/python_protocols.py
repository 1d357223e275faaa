"""How Python, NumPy and Matplotlib read a script's variable."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from nntoolbox.matlab.core.conversion import as_grid, as_int, as_scalar, is_true
from nntoolbox.matlab.core.objects import Value, one_operand
from nntoolbox.matlab.core.plain_values import shape_of


class PythonProtocols:
    """The part of `Array` that converts it to a truth value, a number, a NumPy array or text."""

    __slots__ = ()
    _value: Value

    def __bool__(self) -> bool:
        return is_true(one_operand(self._value))

    def __float__(self) -> float:
        return as_scalar(self)

    def __int__(self) -> int:
        return as_int(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Always a copy, since other variables may share the elements."""
        if copy is False:
            raise ValueError("A script's array can only be copied into a NumPy array.")
        return np.array(as_grid(self), dtype)

    def to_numpy(self) -> NDArray[Any]:
        """A copy in which a row or a column is flat. Matplotlib asks for this one."""
        grid = np.asarray(self)
        return grid.ravel() if grid.ndim == 2 and 1 in grid.shape else grid

    @property
    def shape(self) -> Any:
        """The size, as a tuple."""
        return shape_of(self)

    def __repr__(self) -> str:
        return f"Array({self._value!r})"

    def __str__(self) -> str:
        from nntoolbox.matlab.core.display import disp_text

        return disp_text(self).removesuffix("\n")
