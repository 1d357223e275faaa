"""MATLAB's operators on plain values."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.conversion import (
    as_array,
    as_double,
    as_grid,
    as_numbers,
    as_scalar,
    as_texts,
    cast,
    like,
)
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.linear_systems import solve
from nntoolbox.matlab.core.objects import MISSING_TEXT, MatlabObject, StringArray, Value
from nntoolbox.matlab.core.plain_values import (
    DOUBLE,
    count_of,
    plain,
    plain_array,
    shape_of,
    size_text,
)
from nntoolbox.values import Cell

Operator = Callable[[Value, Value], Value]
_SINGLE = (np.dtype(np.float32), np.dtype(np.complex64))


def expand(function: Callable[..., Any], left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
    """Apply an element-wise function, repeating each array along its dimensions of size 1."""
    extra = left.ndim - right.ndim
    try:
        return function(left[(..., *[None] * -extra)], right[(..., *[None] * extra)])
    except ValueError:
        raise mismatch(left, right) from None


def mismatch(left: Value, right: Value) -> MatlabError:
    """The error for element-wise operands whose sizes disagree."""
    sizes = f"one is {size_text(left)} and the other {size_text(right)}"
    return MatlabError(f"Matrix dimensions must agree: {sizes}.", "MATLAB:dimagree")


def _in_result_class(result: NDArray[Any], left: NDArray[Any], right: NDArray[Any]) -> Value:
    """Integers win over singles, and singles over doubles."""
    integers = {array.dtype for array in (left, right) if array.dtype.kind in "iu"}
    if len(integers) > 1:
        raise MatlabError("Integers can only be combined with their own class, or with doubles.")
    if integers:
        return cast(result, integers.pop())
    if left.dtype in _SINGLE or right.dtype in _SINGLE:
        result = cast(result, np.float32)
    return plain_array(result)


def _on_objects(name: str, left: Value, right: Value) -> Value:
    """The result if an operand has its own rules, or else nothing."""
    for operand in (left, right):
        if isinstance(operand, MatlabObject):
            return plain(operand.operate(name, left, right))
    if not (isinstance(left, StringArray) or isinstance(right, StringArray)):
        return None
    if name not in ("plus", "eq", "ne", "lt", "le", "gt", "ge"):
        raise MatlabError(f"The operator '{name}' is not defined for strings.")
    function = np.add if name == "plus" else _COMPARISONS[name]
    first, second = as_grid(as_strings(left)), as_grid(as_strings(right))
    result = expand(function, first, second)
    gaps = expand(np.logical_or, first == MISSING_TEXT, second == MISSING_TEXT)
    result[gaps] = MISSING_TEXT if name == "plus" else name == "ne"
    return like(StringArray(), result) if name == "plus" else plain(result)


def as_strings(value: Value) -> StringArray:
    """A value as a string array, as ``+`` and brackets convert it."""
    if isinstance(value, StringArray):
        return value
    if isinstance(value, Cell):
        return StringArray(as_texts(value), value.shape)
    array = as_array(value)
    if array.dtype.kind == "U":
        rows = as_texts(value)
        return StringArray(rows, (len(rows), 1))
    return StringArray(map(_number_text, array.ravel("F").tolist()), array.shape)


def _number_text(number: float) -> str:
    if isinstance(number, bool):
        return str(number).lower()
    if not math.isfinite(abs(number)):
        return MISSING_TEXT if math.isnan(abs(number)) else str(number).replace("inf", "Inf")
    digits = math.floor(math.log10(abs(number))) + 5 if number else 5
    return f"{number:.{min(max(digits, 5), 16)}g}"


def _arithmetic(name: str, function: Callable[..., Any]) -> Operator:
    def operate(left: Value, right: Value) -> Value:
        left, right = plain(left), plain(right)
        if (result := _on_objects(name, left, right)) is not None:
            return result
        left, right = as_numbers(left), as_numbers(right)
        if left.dtype is DOUBLE and right.dtype is DOUBLE:
            return plain_array(expand(function, left, right))
        return _in_result_class(expand(function, as_double(left), as_double(right)), left, right)

    operate.__name__ = name
    return operate


def raise_to(base: Any, exponent: Any) -> Any:
    """The power of doubles, which is complex for a fractional power of a negative number."""
    if type(exponent) is float and exponent.is_integer():
        return base**exponent
    real = not (np.iscomplexobj(base) or np.iscomplexobj(exponent))
    if real and np.any((base < 0) & (np.abs(exponent - np.round(exponent)) > 0)):
        return np.where(base < 0, np.power(base + 0j, exponent), np.power(abs(base), exponent))
    return np.power(base, exponent)


plus = _arithmetic("plus", np.add)
minus = _arithmetic("minus", np.subtract)
times = _arithmetic("times", np.multiply)
rdivide = _arithmetic("rdivide", np.divide)
power = _arithmetic("power", raise_to)


def ldivide(left: Value, right: Value) -> Value:
    """``left .\\ right``"""
    return rdivide(right, left)


_COMPARISONS = {
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}


def _comparison(name: str) -> Operator:
    def compare(left: Value, right: Value) -> Value:
        left, right = plain(left), plain(right)
        if (result := _on_objects(name, left, right)) is not None:
            return result
        left, right = as_numbers(left), as_numbers(right)
        if name not in ("eq", "ne"):
            left, right = left.real, right.real
        return plain_array(expand(_COMPARISONS[name], left, right))

    compare.__name__ = name
    return compare


eq, ne, lt, le, gt, ge = map(_comparison, _COMPARISONS)


def as_logical(value: Value) -> NDArray[Any]:
    """Whether each element is other than zero."""
    array = as_array(value)
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise MatlabError("NaN cannot be taken as true or false.", "MATLAB:nologicalnan")
    return array.astype(bool, copy=False)


def and_(left: Value, right: Value) -> Value:
    """``left & right``"""
    return plain_array(expand(np.logical_and, as_logical(left), as_logical(right)))


def or_(left: Value, right: Value) -> Value:
    """``left | right``"""
    return plain_array(expand(np.logical_or, as_logical(left), as_logical(right)))


def not_(value: Value) -> Value:
    """``~value``"""
    return plain_array(~as_logical(value))


def uminus(value: Value) -> Value:
    """``-value``"""
    array = as_numbers(value)
    return minus(0.0, array) if array.dtype.kind in "iu" else plain_array(-array)


def transpose(value: Value) -> Value:
    """``value.'``"""
    value = plain(value)
    if isinstance(value, MatlabObject):
        return plain(value.transposed())
    if len(shape_of(value)) > 2:
        raise MatlabError(f"A {size_text(value)} array has no transpose: use permute.")
    return like(value, as_grid(value).T)


def ctranspose(value: Value) -> Value:
    """``value'``"""
    result = transpose(value)
    is_complex = isinstance(result, np.ndarray) and result.dtype.kind == "c"
    return result.conj() if is_complex else result


def mtimes(left: Value, right: Value) -> Value:
    """``left * right``"""
    if count_of(left) == 1 or count_of(right) == 1:
        return times(left, right)
    left, right = as_numbers(left), as_numbers(right)
    if left.ndim > 2 or right.ndim > 2 or left.shape[1] != right.shape[0]:
        hint = " Did you mean .* (element by element)?" if left.shape == right.shape else ""
        raise MatlabError(
            f"Inner matrix dimensions must agree: a {size_text(left)} matrix cannot be "
            f"multiplied by a {size_text(right)} one.{hint}",
            "MATLAB:innerdim",
        )
    return _in_result_class(as_double(left) @ as_double(right), left, right)


def mldivide(left: Value, right: Value) -> Value:
    """``left \\ right``: the solution, or the basic least-squares solution."""
    if count_of(left) == 1:
        return rdivide(right, left)
    left, right = as_numbers(left), as_numbers(right)
    if left.ndim > 2 or right.ndim > 2 or len(left) != len(right):
        raise mismatch(left, right)
    return _in_result_class(solve(as_double(left), as_double(right)), left, right)


def mrdivide(left: Value, right: Value) -> Value:
    """``left / right``"""
    if count_of(right) == 1:
        return rdivide(left, right)
    if shape_of(left)[1] != shape_of(right)[1]:
        error = mismatch(left, right)
        raise MatlabError(f"{error} Did you mean ./ (element by element)?", error.identifier)
    return transpose(mldivide(transpose(right), transpose(left)))


def mpower(base: Value, exponent: Value) -> Value:
    """``base ^ exponent``"""
    if count_of(base) == 1 and count_of(exponent) == 1:
        return power(base, exponent)
    matrix = as_double(exponent if count_of(base) == 1 else base)
    if 1 not in (count_of(base), count_of(exponent)) or matrix.shape != (len(matrix),) * 2:
        raise MatlabError(
            f"^ needs a square matrix and a number, but got sizes {size_text(base)} and "
            f"{size_text(exponent)}. Did you mean .^ (element by element)?",
            "MATLAB:mpower:notScalarAndSquareMatrix",
        )
    if count_of(exponent) == 1 and as_scalar(exponent).is_integer():
        times_over = int(as_scalar(exponent))
        if times_over < 0:
            matrix = solve(matrix, np.eye(len(matrix)))
        return plain(np.linalg.matrix_power(matrix, abs(times_over)))
    from scipy import linalg

    if count_of(base) == 1:
        return plain(linalg.expm(np.emath.log(as_scalar(base)) * matrix))
    return plain(linalg.fractional_matrix_power(matrix, as_scalar(exponent)))
