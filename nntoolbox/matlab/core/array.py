"""What a ported script's variables hold: values that follow MATLAB's rules."""

import operator
from collections.abc import Callable, Iterator
from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.calling import function_named, invoke
from nntoolbox.matlab.core.conversion import as_grid, as_int, as_scalar, as_text, is_true
from nntoolbox.matlab.core.forms import DOUBLE, PLAIN_FORM, TRUTH_TYPES, is_network, plain, shape_of
from nntoolbox.matlab.core.indexing import contents, field, folded, index, spelled_subscript
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, Value
from nntoolbox.matlab.core.paths import BRACE, DELETED, FIELD, PAREN, Path, updated
from nntoolbox.matlab.core.shortcuts import read_quickly, write_quickly
from nntoolbox.matlab.core.storage import UNSHARED
from nntoolbox.matlab.core.subscripts import End, resolve

ndarray = np.ndarray
Method = Callable[[Any, Any], Any]


class Lookup:
    """The square brackets after ``.cells`` or ``.fields``."""

    __slots__ = ("kind", "owner")

    def __init__(self, owner: Any, kind: str) -> None:
        self.owner, self.kind = owner, kind

    def __getitem__(self, key: Any) -> Any:
        return self.owner._read(self.kind, self._key(key))

    def __setitem__(self, key: Any, new: Any) -> None:
        self.owner._store([(self.kind, self._key(key))], plain(new))

    def _key(self, key: Any) -> Any:
        if self.kind != FIELD:
            return key
        return key if isinstance(key, int | float) else as_text(key)  # a table's may be a number


class Parts:
    """The ways to reach into a value: ``x[i]``, ``x.cells[i]``, ``x.name``, ``x.fields[name]``."""

    __slots__ = ()

    def _read(self, kind: str, key: Any) -> Any:
        value = plain(self)
        if kind == FIELD:
            return wrapped(field(value, key))
        if kind == BRACE:
            return wrapped(contents(value, resolve(key, shape_of(value))))
        parts = key if type(key) is tuple else (key,)
        if type(value) is FunctionHandle or is_network(value):
            result = self(*map(_as_argument, parts))
            if result is None:
                return None
            part = plain(result)
        else:
            part = index(value, resolve(parts, shape_of(value)))
        # What a slice gives is an Array even if it has one element: translated code relies on it.
        return boxed(part) if slice in map(type, parts) else wrapped(part)

    @property
    def cells(self) -> Lookup:
        """MATLAB's braces: ``c{i,j}`` is ``c.cells[i, j]``."""
        return Lookup(self, BRACE)

    @property
    def fields(self) -> Lookup:
        """A field by its name: ``s.(name)`` is ``s.fields[name]``."""
        return Lookup(self, FIELD)

    def __getattr__(self, name: str) -> Any:
        if name[0] == "_":
            raise AttributeError(name)
        return self._read(FIELD, name)

    def __getitem__(self, key: Any) -> Any:
        return self._read(PAREN, key)

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        value = plain(self)
        if is_network(value):
            return function_named("sim")(value, *arguments, nargout=nargout)
        if type(value) is not FunctionHandle:
            return self._read(PAREN, arguments)
        return invoke(value.function, arguments, nargout)


def _as_argument(part: Any) -> Any:
    return spelled_subscript(resolve(part, (1, 1))[0]) if type(part) is slice else part


def _scalar_method(quick: Method, general: Method) -> tuple[Method, Method]:
    def forward(self: Any, other: Any) -> Any:
        if type(other) in REAL:
            try:
                if type(result := quick(float(self), other)) is float:
                    return Number(result)
            except ArithmeticError:
                pass
        return NotImplemented if type(other) is Array else wrapped(general(self, other))

    def reflected(self: Any, other: Any) -> Any:
        if type(other) in REAL:
            try:
                if type(result := quick(float(other), float(self))) is float:
                    return Number(result)
            except ArithmeticError:
                pass
        return wrapped(general(other, self))

    return forward, reflected


class Number(Parts, float):
    """A float that can also be indexed, transposed, and divided by zero.

    Adding, subtracting, multiplying and comparing are Python's own, so loops stay quick.
    """

    __slots__ = ()
    __matmul__, __rmatmul__ = _scalar_method(operator.mul, operators.mtimes)
    __truediv__, __rtruediv__ = _scalar_method(operator.truediv, operators.rdivide)
    __pow__, __rpow__ = _scalar_method(operator.pow, operators.power)  # type: ignore[assignment]

    @property
    def T(self) -> "Number":
        return self

    def __invert__(self) -> Any:
        return wrapped(operators.not_(self))

    def __and__(self, other: Any) -> Any:
        return wrapped(operators.and_(self, other))

    def __or__(self, other: Any) -> Any:
        return wrapped(operators.or_(self, other))

    __rand__, __ror__ = __and__, __or__


class Logical(Number):
    """One of the two logical scalars."""

    __slots__ = ()


TRUE, FALSE = Logical(1), Logical(0)
REAL = frozenset({int, float, bool, Number, Logical})


def _method(quick: Method | None, general: Method) -> tuple[Method, Method]:
    """An operator and its reflection. NumPy's own will do for matrices of doubles."""

    def apply(left: Value, right: Value) -> Any:
        if quick is not None and _is_double(left) and _is_double(right):
            try:
                return boxed(quick(left, right))
            except (ValueError, ArithmeticError):
                pass
        return boxed(general(left, right))

    def forward(self: Any, other: Any) -> Any:
        return apply(self._value, other._value if type(other) is Array else plain(other))

    def reflected(self: Any, other: Any) -> Any:
        return apply(plain(other), self._value)

    return forward, reflected


def _is_double(value: Value) -> bool:
    kind = type(value)
    return kind is float or (kind is ndarray and value.dtype is DOUBLE and value.ndim == 2)


def _product(left: Value, right: Value) -> Value:
    if type(left) is float or type(right) is float:
        return left * right
    product = left @ right
    return product.item() if product.size == 1 else product


def _power(base: Value, exponent: Value) -> Value:
    if type(exponent) is float and exponent.is_integer():
        return base**exponent
    return operators.power(base, exponent)


class Array(Parts):
    """A variable of a ported script. It holds any MATLAB value, and NumPy accepts it.

    Indices count from 1, slices include their end, and assignment past the end makes room.
    ``*``, ``/`` and ``**`` work element by element, and ``@`` is MATLAB's ``*``.

    Examples
    --------
    >>> from nntoolbox.matlab import array, end
    >>> a = array([[1, 2], [3, 4]])
    >>> a[end + 1, :] = a[1, :] * 10
    >>> np.asarray(a[2:end, 1].T)
    array([[ 3., 10.]])
    """

    __slots__ = ("_value",)
    __array_priority__ = 100
    _value: Value

    __add__, __radd__ = _method(operator.add, operators.plus)
    __sub__, __rsub__ = _method(operator.sub, operators.minus)
    __mul__, __rmul__ = _method(operator.mul, operators.times)
    __truediv__, __rtruediv__ = _method(operator.truediv, operators.rdivide)
    __pow__, __rpow__ = _method(_power, operators.power)
    __matmul__, __rmatmul__ = _method(_product, operators.mtimes)
    __and__, __rand__ = _method(None, operators.and_)
    __or__, __ror__ = _method(None, operators.or_)
    __lt__, __gt__ = _method(operator.lt, operators.lt)
    __le__, __ge__ = _method(operator.le, operators.le)
    __eq__ = _method(operator.eq, operators.eq)[0]  # type: ignore[assignment]
    __ne__ = _method(operator.ne, operators.ne)[0]  # type: ignore[assignment]

    def __neg__(self) -> "Array":
        value = self._value
        return boxed(-value if _is_double(value) else operators.uminus(value))

    def __invert__(self) -> "Array":
        return boxed(operators.not_(self._value))

    @property
    def T(self) -> "Array":
        """MATLAB's quote: the conjugate transpose."""
        value = self._value
        if type(value) is ndarray and _is_double(value):
            return boxed(value.T)
        return boxed(operators.ctranspose(value))

    def __getitem__(self, key: Any) -> Any:
        value = self._value
        if type(value) is ndarray and value.dtype is DOUBLE:
            part = read_quickly(value, key)
            if part is not None:
                return Number(part) if type(part) is float else boxed(part)
        return self._read(PAREN, key)

    def _store(self, path: Path, new: Value) -> None:
        owned = getrefcount(self._value) == UNSHARED
        _hold(self, updated(self._value, owned, path, new))

    def __setitem__(self, key: Any, new: Any) -> None:
        new = float(new) if type(new) is Number else plain(new)
        if getrefcount(self._value) == UNSHARED:
            written = write_quickly(self._value, key, new)
            if written is not None:
                return _hold(self, written)
        return self._store([(PAREN, key)], new)

    def __delitem__(self, key: Any) -> None:
        self._store([(PAREN, key)], DELETED)

    def __setattr__(self, name: str, new: Any) -> None:
        self._store([(FIELD, name)], plain(new))

    def __iter__(self) -> Iterator[Any]:
        """The columns, as ``for`` takes them."""
        value = plain(self)
        rows, count = folded(shape_of(value), 2)
        if rows == 1 and type(value) is ndarray and _is_double(value):
            return map(Number, value[0].tolist())
        if (rows, count) == (1, 1):
            return iter([wrapped(value)])
        return (wrapped(index(value, [":", k + 1.0])) for k in range(count if rows else 0))

    def __bool__(self) -> bool:
        return is_true(self._value)

    def __float__(self) -> float:
        return as_scalar(self)

    def __int__(self) -> int:
        return as_int(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(as_grid(self), dtype, copy=copy)

    def __reduce__(self) -> tuple[Any, ...]:
        return boxed, (self._value,)

    def __repr__(self) -> str:
        return f"Array({self._value!r})"

    def __str__(self) -> str:
        from nntoolbox.matlab.core.display import disp_text

        return disp_text(self).removesuffix("\n")


_hold = vars(Array)["_value"].__set__
_allocate = object.__new__


def boxed(value: Value) -> Array:
    """A plain value as an `Array`."""
    box = _allocate(Array)
    _hold(box, value)
    return box


def wrapped(value: Value) -> Any:
    """A plain value as a script holds it: scalars stay numbers, for speed."""
    kind = type(value)
    if kind is float:
        return Number(value)
    if kind is bool:
        return TRUE if value else FALSE
    box = _allocate(Array)
    _hold(box, value)
    return box


def _unboxed(box: Array) -> Value:
    value = box._value
    return value.first() if type(value) is CommaList else value


def _misplaced_end(_: End) -> Value:
    raise TypeError("'end' can only be used in an index of an array.")


PLAIN_FORM.update({Array: _unboxed, Number: float, Logical: bool, End: _misplaced_end})
TRUTH_TYPES.add(Logical)
