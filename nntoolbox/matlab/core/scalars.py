"""Single numbers as a ported script holds them: floats, so that loops stay quick."""

import math
from collections.abc import Callable
from typing import Any, ClassVar

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.accessors import Parts
from nntoolbox.matlab.core.conversion import is_true
from nntoolbox.matlab.core.plain_values import PLAIN_FORM, TRUTH_TYPES

Method = Callable[[Any, Any], Any]


def _is_array(value: object) -> bool:
    return hasattr(type(value), "_value")


def _method(quick: Method, general: Method) -> Method:
    """An operator of floats, and MATLAB's own where that one raises or turns complex."""

    def method(self: Any, other: Any) -> Any:
        if type(other) not in REAL and _is_array(other):
            return NotImplemented  # left to the array
        try:
            return Number(quick(self, other))
        except (ArithmeticError, TypeError):
            return self._wrap(general(self, other))

    return method


def _swapped(operation: Method) -> Method:
    return lambda right, left: operation(left, right)


class Number(Parts, float):
    """A float that can also be indexed, transposed, and divided by zero.

    Adding, subtracting, multiplying and comparing are Python's own.
    """

    __slots__ = ()
    # What a number gives may be an array. The module of arrays, which needs this one, sets these.
    _wrap: ClassVar[Any]
    _part_of: ClassVar[Any]

    __matmul__ = _method(float.__mul__, operators.mtimes)
    __rmatmul__ = _method(float.__mul__, _swapped(operators.mtimes))
    __truediv__ = _method(float.__truediv__, operators.rdivide)
    __rtruediv__ = _method(float.__rtruediv__, _swapped(operators.rdivide))
    __pow__ = _method(float.__pow__, operators.power)  # type: ignore[assignment]
    __rpow__ = _method(float.__rpow__, _swapped(operators.power))  # type: ignore[assignment]

    def _read(self, kind: str, key: Any) -> Any:
        return self._part_of(self, kind, key)

    def __getattr__(self, name: str) -> Any:
        return self._field(name)

    def __bool__(self) -> bool:
        return self != 0 if self == self else is_true(math.nan)  # which is an error

    @property
    def shape(self) -> tuple[int, int]:
        return 1, 1

    @property
    def T(self) -> "Number":
        return self

    def __invert__(self) -> Any:
        if self == 0:
            return TRUE
        return FALSE if self == 1 else self._wrap(operators.not_(self))

    def __and__(self, other: Any) -> Any:
        if type(self) is Logical and type(other) in TRUTH_TYPES:
            return TRUE if self and other else FALSE
        return NotImplemented if _is_array(other) else self._wrap(operators.and_(self, other))

    def __or__(self, other: Any) -> Any:
        if type(self) is Logical and type(other) in TRUTH_TYPES:
            return TRUE if self or other else FALSE
        return NotImplemented if _is_array(other) else self._wrap(operators.or_(self, other))

    __rand__, __ror__ = __and__, __or__


class Logical(Number):
    """One of the two logical scalars."""

    __slots__ = ()
    __bool__ = float.__bool__


TRUE, FALSE = Logical(1), Logical(0)
REAL = frozenset({int, float, bool, Number, Logical})
PLAIN_FORM.update({Number: float, Logical: bool})
TRUTH_TYPES.add(Logical)
