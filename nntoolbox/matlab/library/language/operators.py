"""The operators under their names as functions, and the size and class of any value."""

import math
import operator

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_double,
    as_int,
    builtin,
    class_of,
    count_of,
    is_empty,
    operators,
    ranges,
    shape_of,
)
from nntoolbox.matlab.core.concatenation import above, beside, concatenate, row_of
from nntoolbox.matlab.core.fast_paths import power_of_doubles, product_of_doubles
from nntoolbox.matlab.core.indexing import folded


def _negation(number: float) -> bool:
    return number == 0 if number == number else operators.not_(number)  # NaN is an error


def _product(left: float, right: float) -> float:
    return float(left) * right  # an integer has no negative zero


def _by_scalar(matrix: Value, divisor: Value) -> Value:
    return matrix / divisor if type(divisor) is float else None


plus = builtin(operators.plus, scalar=operator.add, matrix=operator.add, strings=True)
minus = builtin(operators.minus, scalar=operator.sub, matrix=operator.sub)
times = builtin(operators.times, scalar=_product, matrix=operator.mul)
mtimes = builtin(operators.mtimes, scalar=_product, matrix=product_of_doubles)
rdivide = builtin(operators.rdivide, scalar=operator.truediv, matrix=operator.truediv)
mrdivide = builtin(operators.mrdivide, scalar=operator.truediv, matrix=_by_scalar)
ldivide = builtin(operators.ldivide)
mldivide = builtin(operators.mldivide)
power = builtin(operators.power, scalar=math.pow, matrix=power_of_doubles)
mpower = builtin(operators.mpower, scalar=math.pow)
eq = builtin(operators.eq, scalar=operator.eq, matrix=operator.eq, strings=True)
ne = builtin(operators.ne, scalar=operator.ne, matrix=operator.ne, strings=True)
lt = builtin(operators.lt, scalar=operator.lt, matrix=operator.lt)
le = builtin(operators.le, scalar=operator.le, matrix=operator.le)
gt = builtin(operators.gt, scalar=operator.gt, matrix=operator.gt)
ge = builtin(operators.ge, scalar=operator.ge, matrix=operator.ge)
and_ = builtin(operators.and_)
or_ = builtin(operators.or_)
not_ = builtin(operators.not_, scalar=_negation)
uminus = builtin(operators.uminus)
transpose = builtin(operators.transpose, strings=True)
ctranspose = builtin(operators.ctranspose, strings=True)
colon = builtin(ranges.colon)


@builtin
def uplus(value: Value) -> Value:
    """``+value``"""
    return operators.times(1.0, value)


@builtin(scalar=row_of, matrix=beside, strings=True)
def horzcat(*values: Value) -> Value:
    """``[a, b]``"""
    return concatenate(1, values)


@builtin(matrix=above, strings=True)
def vertcat(*values: Value) -> Value:
    """``[a; b]``"""
    return concatenate(0, values)


def _axis(dimension: Value) -> int:
    number = as_int(dimension)
    if not 0 < number <= 32:
        raise MatlabError(f"A dimension is a whole number from 1 to 32, not {number}.")
    return number - 1


@builtin(strings=True)
def cat(dimension: Value, *values: Value) -> Value:
    """Join arrays along any dimension."""
    return concatenate(_axis(dimension), values)


def _extent(value: Value, dimension: Value) -> Value:
    is_usual = type(dimension) is float and dimension in (1, 2)
    return float(value.shape[dimension == 2]) if is_usual else None


@builtin(matrix=_extent, strings=True)
def size(value: Value, *dimensions: Value, nargout: int = 1) -> Value:
    """The extents: as a row, one to each output, or those of the dimensions asked for."""
    shape = shape_of(value)
    if len(dimensions) == 1 and type(dimensions[0]) is float and dimensions[0] in (1, 2):
        return shape[int(dimensions[0]) - 1]
    if not dimensions:
        return list(shape) if nargout == 1 else folded(shape, nargout)
    axes = [_axis(each) for given in dimensions for each in as_double(given).ravel()]
    extents = [shape[axis] if axis < len(shape) else 1 for axis in axes]
    return extents if nargout == 1 else tuple(extents)


@builtin(matrix=lambda value: float(value.size), strings=True)
def numel(value: Value) -> Value:
    """The number of elements."""
    return count_of(value)


@builtin(matrix=lambda value: float(value.size and max(value.shape)), strings=True)
def length(value: Value) -> Value:
    """The largest extent, or 0 for an empty array."""
    shape = shape_of(value)
    return 0.0 if 0 in shape else float(max(shape))


@builtin(strings=True)
def ndims(value: Value) -> Value:
    """The number of dimensions, which is at least 2."""
    return len(shape_of(value))


@builtin(matrix=lambda value: not value.size, strings=True)
def isempty(value: Value) -> Value:
    """Whether there are no elements."""
    return is_empty(value)


@builtin(strings=True)
def class_(value: Value) -> Value:
    """The name of the class, such as ``double``."""
    return class_of(value)
