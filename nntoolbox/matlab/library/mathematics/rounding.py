"""Rounding and remainders."""

import math
import sys
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import Value, as_int, as_numbers, builtin, cast
from nntoolbox.matlab.library.arguments import Grid, expanded
from nntoolbox.matlab.library.options import chosen, one_of

Rule = Callable[[Grid], Grid]


def half_away(x: Grid) -> Grid:
    """Round to the nearest integer, halves away from zero."""
    fraction, whole = np.modf(x)
    return whole + np.trunc(2 * fraction)


def _half_away_within_rounding(x: Grid) -> Grid:
    """Round a near tie as a tie, because 1.015 * 100 is 101.49999999999999 in doubles."""
    step = np.spacing(np.abs(x))
    is_tie = (np.abs(np.abs(x) % 1 - 0.5) <= step) & (step < 0.01)
    return np.where(is_tie, np.trunc(x) + np.sign(x), half_away(x))


def _rounded(rule: Rule, x: Value) -> Grid:
    array = as_numbers(x)
    if array.dtype.kind == "c":
        return rule(array.real) + 1j * rule(array.imag)
    return rule(array) if array.dtype.kind == "f" else array


def _scalar_round(x: float) -> float:
    whole = int(x)
    return float(whole + int(2 * (x - whole)))


@builtin(scalar=_scalar_round)
def round_(x: Value, digits: Value = None, kind: Value = "decimals") -> Grid:
    """The nearest integer, or the nearest number with so many digits."""
    if digits is None:
        return _rounded(half_away, x)
    significant = one_of("round", kind, "decimals", "significant") == "significant"

    def to_digits(array: Grid) -> Grid:
        places = np.full_like(array, as_int(digits))
        if significant:
            places -= np.floor(np.log10(np.abs(array))) + 1
        scale = 10 ** np.abs(places)
        scaled = np.where(places < 0, array / scale, array * scale)
        whole = np.where(places == 0, half_away(scaled), _half_away_within_rounding(scaled))
        result = np.where(places < 0, whole * scale, whole / scale)
        return np.where(np.isfinite(result), result, array)

    return _rounded(to_digits, x)


@builtin
def roundn(x: Value, power: Value = -2.0) -> Grid:
    """The nearest multiple of 10^power."""
    return round_(x, -float(as_int(power)))


@builtin(scalar=lambda x: float(math.floor(x)))
def floor(x: Value) -> Grid:
    """Round down."""
    return _rounded(np.floor, x)


@builtin(scalar=lambda x: float(math.ceil(x)))
def ceil(x: Value) -> Grid:
    """Round up."""
    return _rounded(np.ceil, x)


@builtin(scalar=lambda x: float(int(x)))
def fix(x: Value) -> Grid:
    """Round towards zero."""
    return _rounded(np.trunc, x)


def common_class(*arrays: Grid) -> np.dtype:
    """The class of an arithmetic result: integers win over single, and single over double."""
    integer = next((array.dtype for array in arrays if array.dtype.kind in "iu"), None)
    if integer is not None:
        return integer
    single = any(array.dtype.char in "fF" for array in arrays)
    if any(array.dtype.kind == "c" for array in arrays):
        return np.dtype(np.complex64 if single else np.complex128)
    return np.dtype(np.float32 if single else np.float64)


def _remainder(function: str, x: Value, y: Value) -> Grid:
    dividend, divisor = as_numbers(x), as_numbers(y)
    remainder = np.mod if function == "mod" else np.fmod
    if type(y) is float and y.is_integer() and y and dividend.dtype.kind == "f":
        return remainder(dividend, y)
    dtype = common_class(dividend, divisor)
    dividend, divisor = expanded(function, dividend.astype(float), divisor.astype(float))
    result = remainder(dividend, divisor)
    # mod(0.3, 0.1) is 0: with a fractional divisor, a quotient within rounding error is whole.
    quotient = dividend / divisor
    nearly_whole = np.abs(quotient - np.rint(quotient)) < sys.float_info.epsilon * np.abs(quotient)
    result[nearly_whole & (divisor != np.floor(divisor))] = 0
    if function == "mod":
        result = np.where(divisor == 0, dividend, result)
    return cast(result, dtype)


def _scalar_mod(x: float, y: float) -> float:
    if y % 1:
        raise ValueError("a fractional divisor needs the full rule")
    return float(x % y)


def _scalar_rem(x: float, y: float) -> float:
    return math.copysign(_scalar_mod(abs(x), abs(y)), x) + 0.0


@builtin(scalar=_scalar_mod)
def mod(x: Value, y: Value) -> Grid:
    """The remainder that has the sign of the divisor."""
    return _remainder("mod", x, y)


@builtin(scalar=_scalar_rem)
def rem(x: Value, y: Value) -> Grid:
    """The remainder that has the sign of the dividend."""
    return _remainder("rem", x, y)


@builtin
def idivide(x: Value, y: Value, rule: Value = "fix") -> Grid:
    """Integer division, by default towards zero."""
    rules = {"fix": fix, "floor": floor, "ceil": ceil, "round": round_}
    dividend, divisor = expanded("idivide", as_numbers(x), as_numbers(y))
    quotient = chosen("idivide", rule, rules)(dividend.astype(float) / divisor)
    return cast(quotient, common_class(dividend, divisor))
