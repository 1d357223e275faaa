"""What a ported script's variables hold: values that follow MATLAB's rules.

An `Array` is a `Matrix` while it holds real doubles, and a `Holder` otherwise. An assignment can
change one into the other, and each makes the other as a result, so they share this file.
"""

import operator
from collections.abc import Callable, Iterator
from sys import getrefcount
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.matlab.core import operators
from nntoolbox.matlab.core.accessors import Parts
from nntoolbox.matlab.core.copy_on_write import UNSHARED
from nntoolbox.matlab.core.fast_paths import (
    entry_position,
    operand,
    power_of_doubles,
    product_of_doubles,
    read_quickly,
    store_quickly,
    whole_number,
    write_line,
    write_quickly,
)
from nntoolbox.matlab.core.indexing import contents, field, folded, index, spelled_subscript
from nntoolbox.matlab.core.nargout import invoke, is_no_value
from nntoolbox.matlab.core.nested_assignment import BRACE, DELETED, FIELD, PAREN, Path, updated
from nntoolbox.matlab.core.objects import (
    CommaList,
    FunctionHandle,
    MatlabObject,
    NoValue,
    Value,
    one_operand,
)
from nntoolbox.matlab.core.plain_values import DOUBLE, EMPTY, PLAIN_FORM, plain, shape_of
from nntoolbox.matlab.core.python_protocols import PythonProtocols
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.core.scalars import FALSE, REAL, TRUE, Method, Number
from nntoolbox.matlab.core.subscripts import End, resolve
from nntoolbox.values import Cell, Struct, StructArray
from nntoolbox.values.networks import is_network

ndarray = np.ndarray


def _method(general: Method, quick: Method | None = None, is_reflected: bool = False) -> Method:
    """Make an operator method from `general`, which takes any values.

    `quick`, if given, is tried first when both operands are doubles.
    """

    def method(self: "Array", other: Any) -> Any:
        own, kind = self._value, type(other)
        if kind is Matrix or kind is Holder:
            other = other._value
        elif kind is not float:
            other = float(other) if kind is Number else plain(other)
        left, right = (other, own) if is_reflected else (own, other)
        is_double = type(own) is float or type(self) is Matrix
        if quick and is_double and (type(other) is float or kind is Matrix):
            try:
                return boxed(quick(left, right))
            except (ValueError, ArithmeticError):
                pass
        return boxed(general(one_operand(left), one_operand(right)))

    return method


def _methods(general: Method, quick: Method | None = None) -> tuple[Method, Method]:
    return _method(general, quick), _method(general, quick, is_reflected=True)


class Array(Parts, PythonProtocols):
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

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, new: Any) -> None: ...

    __add__, __radd__ = _methods(operators.plus, operator.add)
    __sub__, __rsub__ = _methods(operators.minus, operator.sub)
    __mul__, __rmul__ = _methods(operators.times, operator.mul)
    __truediv__, __rtruediv__ = _methods(operators.rdivide, operator.truediv)
    __pow__, __rpow__ = _methods(operators.power, power_of_doubles)
    __matmul__, __rmatmul__ = _methods(operators.mtimes, product_of_doubles)
    __and__, __rand__ = _methods(operators.and_)
    __or__, __ror__ = _methods(operators.or_)
    __lt__, __gt__ = _methods(operators.lt, operator.lt)
    __le__, __ge__ = _methods(operators.le, operator.le)
    __eq__ = _method(operators.eq, operator.eq)
    __ne__ = _method(operators.ne, operator.ne)

    def __neg__(self) -> "Array":
        value = self._value
        return boxed(-value if type(value) is float else operators.uminus(one_operand(value)))

    def __invert__(self) -> "Array":
        return boxed(operators.not_(one_operand(self._value)))

    @property
    def T(self) -> "Array":
        """MATLAB's quote: the conjugate transpose."""
        return boxed(operators.ctranspose(one_operand(self._value)))

    def _read(self, kind: str, key: Any) -> Any:
        value = self._value
        container = type(value)
        if (container is Cell and kind == BRACE) or (container is StructArray and kind == PAREN):
            position = key - 1 if type(key) is int else entry_position(value, key)
            if 0 <= position < len(value.items):
                return wrapped(plain(value.items[position]))
        return part_of(self, kind, key)

    def __getitem__(self, key: Any) -> Any:
        value = self._value
        is_real = type(value) is ndarray and (value.dtype is DOUBLE or value.dtype.kind in "biu")
        if not is_real or (part := read_quickly(value, key)) is None:
            return self._read(PAREN, key)
        if type(part) is float:
            return Number(part)
        return wrapped(np.array(part, value.dtype, ndmin=2) if type(part) is int else part)

    def _store(self, path: Path, new: Value) -> None:
        owned = getrefcount(self._value) == UNSHARED
        if not (owned and store_quickly(self._value, path, new)):
            self._become(updated(self._value, owned, path, new))

    def _become(self, value: Value) -> None:
        _hold(self, value)
        if (kind := type(boxed(value))) is not type(self):
            object.__setattr__(self, "__class__", kind)

    def __setitem__(self, key: Any, new: Any) -> None:
        if type(new) is not float:
            new = float(new) if type(new) is Number else plain(new)
        owned = getrefcount(self._value) == UNSHARED
        value = self._value
        written = write_quickly(value, key, new) if owned else None
        if written is not value:
            if written is None:
                written = updated(value, owned, [(PAREN, key)], new)
            self._become(written)

    def __delitem__(self, key: Any) -> None:
        self._store([(PAREN, key)], DELETED)

    def __iter__(self) -> Iterator[Any]:
        """The columns, as ``for`` takes them."""
        value = plain(self)
        rows, count = folded(shape_of(value), 2)
        if rows == 1 and type(self) is Matrix:
            return map(Number, value[0].tolist())
        if (rows, count) == (1, 1):
            return iter([wrapped(value)])
        return (wrapped(index(value, [":", k + 1.0])) for k in range(count if rows else 0))

    def __reduce__(self) -> tuple[Any, ...]:
        return boxed, (self._value,)


def _elementwise(ufunc: np.ufunc, general: Method, is_reflected: bool = False) -> Method:
    """Make an operator method of `Matrix`. It avoids calls, because loops spend their time here."""

    def method(self: "Array", other: Any) -> Any:
        if type(other) is Matrix:
            theirs = other._value
        elif type(other) in REAL:
            theirs = other if other == 0 else operand(other)
        else:
            return general(self, other)
        box = Matrix()
        try:
            box._value = ufunc(theirs, self._value) if is_reflected else ufunc(self._value, theirs)
        except ValueError:
            return general(self, other)
        return box

    return method


def _elementwise_pair(ufunc: np.ufunc, name: str) -> tuple[Method, Method]:
    direct, reflected = (getattr(Array, f"__{side}{name}__") for side in ("", "r"))
    return _elementwise(ufunc, direct), _elementwise(ufunc, reflected, is_reflected=True)


class Matrix(Array):
    """An `Array` while it holds a matrix of several real doubles.

    It has no fields, so Python reaches its slot directly, and its class says what it holds.
    """

    __slots__ = ()
    __add__, __radd__ = _elementwise_pair(np.add, "add")
    __sub__, __rsub__ = _elementwise_pair(np.subtract, "sub")
    __mul__, __rmul__ = _elementwise_pair(np.multiply, "mul")
    __truediv__, __rtruediv__ = _elementwise_pair(np.divide, "truediv")

    def __matmul__(self, other: Any) -> Array:
        if type(other) is not Matrix:
            return self * other if type(other) in REAL else Array.__matmul__(self, other)
        try:
            product = self._value.dot(other._value)
        except ValueError:
            return Array.__matmul__(self, other)
        if product.size == 1:
            return boxed(product.item())
        box = Matrix()
        box._value = product
        return box

    def __neg__(self) -> "Matrix":
        box = Matrix()
        box._value = -self._value
        return box

    @property
    def T(self) -> "Matrix":
        box = Matrix()
        box._value = self._value.T
        return box

    def __getitem__(self, key: Any) -> Any:
        """Read an element, a row or a column directly, and leave other indices to `Array`."""
        value = self._value
        try:
            if type(key) is tuple:
                row, column = key
                if type(row) is not int and type(row) is not slice:
                    row = whole_number(row, len(value))
                if type(column) is not int and type(column) is not slice:
                    column = whole_number(column, value.shape[1])
                if type(row) is slice:
                    is_line = row.start is None and type(column) is int and column > 0
                    line = value[:, column - 1, None] if is_line else EMPTY
                elif type(column) is slice:
                    line = value[row - 1, None] if column.start is None and row > 0 else EMPTY
                elif row > 0 and column > 0:
                    return Number(value.item(row - 1, column - 1))
                else:
                    line = EMPTY
                if line.size > 1:
                    box = Matrix()
                    box._value = line.copy()
                    return box
            elif (number := key if type(key) is int else whole_number(key, value.size)) > 0:
                return Number((value if len(value) == 1 else value.T).item(number - 1))
        except (IndexError, ValueError, OverflowError):
            pass
        return Array.__getitem__(self, key)

    def __setitem__(self, key: Any, new: Any) -> None:
        kind = type(new)
        is_double = kind is float or kind is Number or kind is Matrix or kind is int
        if is_double and getrefcount(self._value) == UNSHARED:
            try:
                written = write_line(self._value, key, new._value if kind is Matrix else new)
            except OverflowError:
                written = None
            if written is not None:
                self._value = written
                return
        Array.__setitem__(self, key, new)


class Holder(Array):
    """An `Array` while it holds anything else, which may have fields or be called."""

    __slots__ = ()

    @property
    def shape(self) -> Any:
        is_field = isinstance(self._value, Struct) and "shape" in self._value
        return self._read(FIELD, "shape") if is_field else shape_of(self)

    def __getattr__(self, name: str) -> Any:
        found = self._field(name)
        # Python reaches __getattr__ only by way of an exception, which is slow in a loop.
        setattr(Holder, name, _field_property(name))
        return found

    def __setattr__(self, name: str, new: Any) -> None:
        new = plain(new)
        if type(self._value) is Struct and getrefcount(self._value) == UNSHARED:
            self._value.__dict__[name] = new
        else:
            self._store([(FIELD, name)], new)

    def __call__(self, *arguments: Any, nargout: int = 1, **_: object) -> Any:
        value = self._value
        if type(value) is FunctionHandle:
            function = value.function
            return function(*arguments) if nargout == 1 else invoke(function, arguments, nargout)
        if is_network(value):
            return call_method("sim", value, *arguments, nargout=nargout)
        return self._read(PAREN, arguments)


def _field_property(name: str) -> property:
    def read(self: Holder) -> Any:
        value = self._value
        if type(value) is Struct and name in value.__dict__:
            entry = value.__dict__[name]
            return Number(entry) if type(entry) is float else wrapped(plain(entry))
        return self._read(FIELD, name)

    return property(read)


def part_of(whole: Parts, kind: str, key: Any) -> Any:
    """What round brackets, braces or a dot pick from any value."""
    value = plain(whole)
    if kind == FIELD and isinstance(value, MatlabObject) and key in value.methods:
        return BoundMethod(value, key)
    if kind == FIELD:
        return wrapped(field(value, key))
    if kind == BRACE:
        return wrapped(contents(value, resolve(key, shape_of(value))))
    parts = key if type(key) is tuple else (key,)
    if type(value) is FunctionHandle or is_network(value):
        result = boxed(value)(*map(_as_argument, parts))
        if is_no_value(result):
            return result
        part = plain(result)
    else:
        part = index(value, resolve(parts, shape_of(value)))
    # What a slice gives is an Array even if it has one element: translated code relies on it.
    return boxed(part) if slice in map(type, parts) else wrapped(part)


def call_method(name: str, owner: Value, *arguments: Any, nargout: int = 1) -> Any:
    """The library's function of this name on an object: ``net(x)`` is ``sim(net, x)``."""
    values = [owner]
    for argument in arguments:
        held = getattr(argument, "_value", None)
        values += held if type(held) is CommaList else [plain(argument)]
    result = invoke(entries()[name].load(), tuple(values), nargout)
    if isinstance(result, tuple):
        results = tuple(boxed(plain(each)) for each in result[: max(nargout, 1)])
        return results if nargout > 1 else results[0]
    return None if result is None else boxed(plain(result))


class BoundMethod(Array):
    """``object.name``, which is called with the brackets that follow it, or else with nothing."""

    __slots__ = ("_name", "_owner")

    def __init__(self, owner: MatlabObject, name: str) -> None:
        self._owner, self._name = owner, name

    @property
    def _value(self) -> Value:
        return plain(self())

    def __call__(self, *arguments: Any, nargout: int = 1, **_: object) -> Any:
        return call_method(self._name, self._owner, *arguments, nargout=nargout)

    def __getitem__(self, key: Any) -> Any:
        return self(*map(_as_argument, key if type(key) is tuple else (key,)))


def _as_argument(part: Any) -> Any:
    """A slice, when it turns out to be an argument of a call, is the range that it spells."""
    if type(part) is slice:
        return spelled_subscript(resolve(part, (1, 1))[0])
    return part


_hold: Callable[[Array, Value], None] = vars(Array)["_value"].__set__


def boxed(value: Value) -> Array:
    """A plain value as an `Array`."""
    if type(value) is ndarray and value.dtype is DOUBLE and value.ndim == 2 and value.size > 1:
        matrix = Matrix()
        matrix._value = value
        return matrix
    holder = Holder()
    _hold(holder, value)
    return holder


def wrapped(value: Value) -> Any:
    """A plain value as a script holds it: scalars stay numbers, for speed."""
    kind = type(value)
    if kind is float:
        return Number(value)
    if kind is bool:
        return TRUE if value else FALSE
    return boxed(value)


def _unboxed(box: Array) -> Value:
    value = box._value
    if type(value) is NoValue:
        value.refuse()
    return value.first() if type(value) is CommaList else value


def _misplaced_end(_: End) -> Value:
    raise TypeError("'end' can only be used in an index of an array.")


Number._wrap, Number._part_of = staticmethod(wrapped), staticmethod(part_of)
PLAIN_FORM[BoundMethod] = _unboxed
PLAIN_FORM.update({Matrix: operator.attrgetter("_value"), Holder: _unboxed, End: _misplaced_end})
