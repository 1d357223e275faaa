"""Conversions between classes, and questions about a value's class, shape and contents."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab import core
from nntoolbox.matlab.core import (
    DTYPES,
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_array,
    as_double,
    as_numbers,
    as_text,
    builtin,
    class_of,
    count_of,
    is_empty,
    is_text,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.plain_values import WIDE_INTEGERS
from nntoolbox.matlab.library.arguments import Grid, is_row, is_vector, lying_like
from nntoolbox.matlab.library.options import chosen, name_values, one_of
from nntoolbox.values import Cell, Struct, StructArray

_FLOATS = {"double", "single"}
_INTEGERS = {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
_FAMILIES = {"float": _FLOATS, "integer": _INTEGERS, "numeric": _FLOATS | _INTEGERS}


@builtin(scalar=float, strings=True)
def double(x: Value) -> Value:
    """The value in double precision. Strings are read as numbers, and characters give codes."""
    if isinstance(x, StringArray):
        return core.call("str2double", x)
    return as_double(x)


@builtin
def single(x: Value) -> Grid:
    """The value in single precision."""
    array = as_numbers(x)
    return array.astype(np.complex64 if array.dtype.kind == "c" else np.float32)


def _to_integer(name: str) -> Callable[[Value], Value]:
    def convert(x: Value) -> Value:
        """The nearest integers that the class can hold."""
        return core.cast(as_numbers(x), (DTYPES | WIDE_INTEGERS)[name])

    return convert


int8 = builtin(_to_integer("int8"))
int16 = builtin(_to_integer("int16"))
int32 = builtin(_to_integer("int32"))
int64 = builtin(_to_integer("int64"))
uint8 = builtin(_to_integer("uint8"))
uint16 = builtin(_to_integer("uint16"))
uint32 = builtin(_to_integer("uint32"))
uint64 = builtin(_to_integer("uint64"))


@builtin
def logical(x: Value) -> Grid:
    """True where the element is not zero."""
    array = as_numbers(x)
    if np.isnan(array).any():
        raise MatlabError("NaN cannot be converted to logical.", "MATLAB:nologicalnan")
    return array != 0


boolean = builtin(logical)


@builtin
def cast(x: Value, *kind: Value) -> Value:
    """The value in the named class, or in the class of another value after 'like'."""
    name = kind[0] if len(kind) == 1 else class_of(name_values("cast", kind, like=0.0)["like"])
    return core.call(one_of("cast", name, *{*DTYPES, *_INTEGERS}), x)


@builtin
def typecast(x: Value, kind: Value) -> Grid:
    """The same bytes read as another class."""
    known = {name: np.dtype(name) for name in _FAMILIES["numeric"] - {"int64", "uint64"}}
    array = as_array(x)
    stored = array.astype(array.dtype.newbyteorder("=")).flatten()
    return lying_like(x, stored.view(chosen("typecast", kind, known)))


@builtin
def gather(*values: Value) -> Value:
    """The values themselves: every array already lies in main memory."""
    return values


@builtin(strings=True)
def isa(x: Value, kind: Value) -> bool:
    """Whether the value has the class, or is of the family 'numeric', 'float' or 'integer'."""
    name = as_text(kind)
    return class_of(x) in _FAMILIES.get(name, (name,))


def _class_test(name: str) -> Callable[[Value], bool]:
    def test(x: Value) -> bool:
        """Whether the value is of this class."""
        return isa(x, name)

    return test


isnumeric = builtin(_class_test("numeric"), strings=True)
isfloat = builtin(_class_test("float"), strings=True)
isinteger = builtin(_class_test("integer"), strings=True)
islogical = builtin(_class_test("logical"), strings=True)
ischar = builtin(_class_test("char"), strings=True)
isstr = builtin(ischar, strings=True)
iscell = builtin(_class_test("cell"), strings=True)
isstruct = builtin(_class_test("struct"), strings=True)
issparse = builtin(_class_test("sparse"), strings=True)
isvector = builtin(is_vector, strings=True)
isrow = builtin(is_row, strings=True)


@builtin(strings=True)
def isobject(x: Value) -> bool:
    """Whether the value is a network, table, string or other object."""
    return isinstance(x, MatlabObject | StringArray) or class_of(x) == "network"


@builtin(strings=True)
def isreal(x: Value) -> bool:
    """Whether the value is an array of numbers or characters with no imaginary part."""
    return isinstance(x, float | bool | str | np.ndarray) and as_array(x).dtype.kind not in "cO"


@builtin(strings=True)
def isscalar(x: Value) -> bool:
    """Whether the value is 1x1."""
    return count_of(x) == 1


@builtin(strings=True)
def iscolumn(x: Value) -> bool:
    """Whether the value is Nx1."""
    return tuple(shape_of(x)[1:]) == (1,)


@builtin(strings=True)
def ismatrix(x: Value) -> bool:
    """Whether the value has two dimensions."""
    return len(shape_of(x)) == 2


@builtin(scalar=math.isnan)
def isnan(x: Value) -> Grid:
    """Which elements are NaN."""
    return np.isnan(as_numbers(x))


@builtin(scalar=math.isinf)
def isinf(x: Value) -> Grid:
    """Which elements are infinite."""
    return np.isinf(as_numbers(x))


@builtin(scalar=math.isfinite)
def isfinite(x: Value) -> Grid:
    """Which elements are neither infinite nor NaN."""
    return np.isfinite(as_numbers(x))


def _all_equal(left: Sequence[Value], right: Sequence[Value], equal_nan: bool) -> bool:
    return all(_equal(plain(a), plain(b), equal_nan) for a, b in zip(left, right, strict=True))


def _equal(a: Value, b: Value, equal_nan: bool) -> bool:
    if type(a) is type(b) is np.ndarray and a.dtype.kind == b.dtype.kind == "f":
        return np.array_equal(a, b, equal_nan=equal_nan)
    if is_text(a) and is_text(b):
        return as_text(a) == as_text(b)
    if "categorical" in (class_of(a), class_of(b)):
        fits = shape_of(a) == shape_of(b) or (is_text(a) or is_text(b))
        return fits and core.is_true(core.call("eq", a, b))
    if shape_of(a) != shape_of(b):
        return False
    if isinstance(a, Struct) and isinstance(b, Struct):
        first, second = vars(a), vars(b)
        return first.keys() == second.keys() and _all_equal(
            list(first.values()), [second[name] for name in first], equal_nan
        )
    if isinstance(a, Cell | StructArray | StringArray):
        return class_of(a) == class_of(b) and _all_equal(a.items, b.items, equal_nan)
    if all(isinstance(x, float | bool | str | np.ndarray) for x in (a, b)):
        if is_empty(a) or "O" in (as_array(a).dtype.kind, as_array(b).dtype.kind):
            return np.array_equal(as_array(a), as_array(b))
        return np.array_equal(as_numbers(a), as_numbers(b), equal_nan=equal_nan)
    return class_of(a) == class_of(b) and (a is b or bool(a == b))


@builtin(strings=True)
def isequal(first: Value, second: Value, *more: Value) -> bool:
    """Whether the values have the same size and contents."""
    return all(_equal(first, other, False) for other in (second, *more))


@builtin(strings=True)
def isequaln(first: Value, second: Value, *more: Value) -> bool:
    """As `isequal`, but NaN equals NaN."""
    return all(_equal(first, other, True) for other in (second, *more))


isequalwithequalnans = builtin(isequaln, strings=True)
