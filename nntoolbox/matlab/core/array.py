"""What a ported script's variables hold: values that follow MATLAB's rules."""

import operator
from collections.abc import Callable, Iterator
from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.calling import function_named, invoke
from nntoolbox.matlab.core.conversion import as_grid, as_int, as_scalar, is_true
from nntoolbox.matlab.core.forms import (
    DOUBLE,
    PLAIN_FORM,
    TRUTH_TYPES,
    is_network,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.indexing import contents, field, folded, index, spelled_subscript
from nntoolbox.matlab.core.lookup import Lookup
from nntoolbox.matlab.core.objects import CommaList, FunctionHandle, Value
from nntoolbox.matlab.core.paths import BRACE, DELETED, FIELD, PAREN, Path, updated
from nntoolbox.matlab.core.shortcuts import (
    entry_position,
    is_double,
    power_of_doubles,
    product_of_doubles,
    read_quickly,
    store_quickly,
    write_element,
    write_quickly,
)
from nntoolbox.matlab.core.storage import UNSHARED
from nntoolbox.matlab.core.subscripts import End, resolve
from nntoolbox.values import Cell, Struct, StructArray

ndarray = np.ndarray
Method = Callable[[Any, Any], Any]


class Parts:
    """The ways to reach into a value: ``x[i]``, ``x.cells[i]``, ``x.name``, ``x.fields[name]``."""

    __slots__ = ()

    def _read(self, kind: str, key: Any) -> Any:
        value = self._value if type(self) is Array else None
        if type(value) is (Cell if kind == BRACE else kind == PAREN and StructArray):
            position = key - 1 if type(key) is int else entry_position(value, key)
            if 0 <= position < len(value.items):
                return wrapped(plain(value.items[position]))
        value = plain(self)
        if kind == FIELD:
            return wrapped(field(value, key))
        if kind == BRACE:
            return wrapped(contents(value, resolve(key, shape_of(value))))
        parts = key if type(key) is tuple else (key,)
        if type(value) is FunctionHandle or is_network(value):
            result = boxed(value)(*map(_as_argument, parts))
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
        found = self._read(FIELD, name)
        # Python reaches __getattr__ only by way of an exception, which is slow in a loop.
        setattr(Array, name, _field_property(name))
        return found

    def __getitem__(self, key: Any) -> Any:
        return self._read(PAREN, key)

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        value = self._value if type(self) is Array else None
        if type(value) is FunctionHandle:
            function = value.function
            return function(*arguments) if nargout == 1 else invoke(function, arguments, nargout)
        if is_network(value):
            return function_named("sim")(value, *arguments, nargout=nargout)
        return self._read(PAREN, arguments)


def _field_property(name: str) -> property:
    def read(self: "Array") -> Any:
        value = self._value
        if type(value) is Struct and name in value.__dict__:
            entry = value.__dict__[name]
            return Number(entry) if type(entry) is float else wrapped(plain(entry))
        return self._read(FIELD, name)

    return property(read)


def _as_argument(part: Any) -> Any:
    return spelled_subscript(resolve(part, (1, 1))[0]) if type(part) is slice else part


def _scalar_method(quick: Method, general: Method) -> Method:
    """An operator of floats, and MATLAB's own where that one raises or turns complex."""

    def method(self: Any, other: Any) -> Any:
        if type(other) is Array:
            return NotImplemented
        try:
            return Number(quick(self, other))
        except (ArithmeticError, TypeError):
            return wrapped(general(self, other))

    return method


def _swapped(operation: Method) -> Method:
    return lambda right, left: operation(left, right)


class Number(Parts, float):
    """A float that can also be indexed, transposed, and divided by zero.

    Adding, subtracting, multiplying and comparing are Python's own, so loops stay quick.
    """

    __slots__ = ()
    __matmul__ = _scalar_method(float.__mul__, operators.mtimes)
    __rmatmul__ = _scalar_method(float.__mul__, _swapped(operators.mtimes))
    __truediv__ = _scalar_method(float.__truediv__, operators.rdivide)
    __rtruediv__ = _scalar_method(float.__rtruediv__, _swapped(operators.rdivide))
    __pow__ = _scalar_method(float.__pow__, operators.power)  # type: ignore[assignment]
    __rpow__ = _scalar_method(float.__rpow__, _swapped(operators.power))  # type: ignore[assignment]

    @property
    def T(self) -> "Number":
        return self

    def __invert__(self) -> Any:
        return TRUE if self == 0 else FALSE if self == 1 else wrapped(operators.not_(self))

    def __and__(self, other: Any) -> Any:
        if type(self) is Logical and type(other) in TRUTH_TYPES:
            return TRUE if self and other else FALSE
        return wrapped(operators.and_(self, other))

    def __or__(self, other: Any) -> Any:
        if type(self) is Logical and type(other) in TRUTH_TYPES:
            return TRUE if self or other else FALSE
        return wrapped(operators.or_(self, other))

    __rand__, __ror__ = __and__, __or__


class Logical(Number):
    """One of the two logical scalars."""

    __slots__ = ()


TRUE, FALSE = Logical(1), Logical(0)
REAL = frozenset({int, float, bool, Number, Logical})


def _method(quick: Method | None, general: Method, is_reflected: bool = False) -> Method:
    """An operator of arrays. NumPy's own will do for matrices of doubles."""

    # Loops spend their time here, so nothing in it is left to a further call.
    def method(self: Any, other: Any) -> Any:
        own, kind = self._value, type(other)
        if kind is Array:
            other = other._value
        elif kind is not float:
            other = float(other) if kind is Number or kind is int else plain(other)
        result = None
        if (
            quick
            and (
                type(own) is float
                or (type(own) is ndarray and own.dtype is DOUBLE and own.ndim == 2)
            )
            and (
                type(other) is float
                or (type(other) is ndarray and other.dtype is DOUBLE and other.ndim == 2)
            )
        ):
            try:
                result = quick(other, own) if is_reflected else quick(own, other)
            except (ValueError, ArithmeticError):
                result = None
        if result is None:
            result = general(other, own) if is_reflected else general(own, other)
        box = Array()
        _hold(box, result)
        return box

    return method


def _methods(quick: Method | None, general: Method) -> tuple[Method, Method]:
    return _method(quick, general), _method(quick, general, is_reflected=True)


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

    __add__, __radd__ = _methods(operator.add, operators.plus)
    __sub__, __rsub__ = _methods(operator.sub, operators.minus)
    __mul__, __rmul__ = _methods(operator.mul, operators.times)
    __truediv__, __rtruediv__ = _methods(operator.truediv, operators.rdivide)
    __pow__, __rpow__ = _methods(power_of_doubles, operators.power)
    __matmul__, __rmatmul__ = _methods(product_of_doubles, operators.mtimes)
    __and__, __rand__ = _methods(None, operators.and_)
    __or__, __ror__ = _methods(None, operators.or_)
    __lt__, __gt__ = _methods(operator.lt, operators.lt)
    __le__, __ge__ = _methods(operator.le, operators.le)
    __eq__ = _method(operator.eq, operators.eq)
    __ne__ = _method(operator.ne, operators.ne)

    def __neg__(self) -> "Array":
        value = self._value
        return boxed(-value if is_double(value) else operators.uminus(value))

    def __invert__(self) -> "Array":
        return boxed(operators.not_(self._value))

    @property
    def T(self) -> "Array":
        """MATLAB's quote: the conjugate transpose."""
        value = self._value
        if type(value) is ndarray and is_double(value):
            return boxed(value.T)
        return boxed(operators.ctranspose(value))

    def __getitem__(self, key: Any) -> Any:
        value = self._value
        if type(value) is ndarray and value.dtype is DOUBLE:
            try:  # one element by Python's integers, as loops mostly ask
                if type(key) is int:
                    if key > 0:
                        is_row = len(value) == 1
                        return Number(value.item(0, key - 1) if is_row else value.item(key - 1, 0))
                elif type(key) is tuple and len(key) == 2:
                    row, column = key
                    if type(row) is int and type(column) is int and row > 0 and column > 0:
                        return Number(value.item(row - 1, column - 1))
            except (IndexError, ValueError, OverflowError):
                pass
            part = read_quickly(value, key)
            if part is not None:
                return Number(part) if type(part) is float else boxed(part)
        elif type(value) is ndarray and value.dtype.kind in "biu":
            part = read_quickly(value, key)
            if part is not None:
                return wrapped(np.array(part, value.dtype, ndmin=2) if type(part) is int else part)
        return self._read(PAREN, key)

    def _store(self, path: Path, new: Value) -> None:
        owned = getrefcount(self._value) == UNSHARED
        if not (owned and store_quickly(self._value, path, new)):
            _hold(self, updated(self._value, owned, path, new))

    def __setitem__(self, key: Any, new: Any) -> None:
        if type(new) is not float:
            new = float(new) if type(new) is Number or type(new) is int else plain(new)
        if getrefcount(self._value) != UNSHARED:
            return self._store([(PAREN, key)], new)
        value = self._value
        owns_doubles = type(value) is ndarray and value.base is None and value.dtype is DOUBLE
        if owns_doubles and type(new) is float and write_element(value, key, new):
            return None
        written = write_quickly(value, key, new)
        if written is None:
            written = updated(value, True, [(PAREN, key)], new)
        return _hold(self, written)

    def __delitem__(self, key: Any) -> None:
        self._store([(PAREN, key)], DELETED)

    def __setattr__(self, name: str, new: Any) -> None:
        new = plain(new)
        if type(self._value) is Struct and getrefcount(self._value) == UNSHARED:
            self._value.__dict__[name] = new
        else:
            self._store([(FIELD, name)], new)

    def __iter__(self) -> Iterator[Any]:
        """The columns, as ``for`` takes them."""
        value = plain(self)
        rows, count = folded(shape_of(value), 2)
        if rows == 1 and type(value) is ndarray and is_double(value):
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


def boxed(value: Value) -> Array:
    """A plain value as an `Array`."""
    box = Array()
    _hold(box, value)
    return box


def wrapped(value: Value) -> Any:
    """A plain value as a script holds it: scalars stay numbers, for speed."""
    kind = type(value)
    if kind is float:
        return Number(value)
    if kind is bool:
        return TRUE if value else FALSE
    box = Array()
    _hold(box, value)
    return box


def _unboxed(box: Array) -> Value:
    value = box._value
    return value.first() if type(value) is CommaList else value


def _misplaced_end(_: End) -> Value:
    raise TypeError("'end' can only be used in an index of an array.")


PLAIN_FORM.update({Array: _unboxed, Number: float, Logical: bool, End: _misplaced_end})
TRUTH_TYPES.add(Logical)
