"""Powers, logarithms, complex numbers and special functions, element by element."""

import math
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_array, as_numbers, builtin, call, cast
from nntoolbox.matlab.library.arguments import Grid, coded_like, expanded, floats, narrowed
from nntoolbox.matlab.library.options import chosen

Formula = Callable[..., Grid]


def each(formula: Formula) -> Callable[[Value], Value]:
    """A function of one array, from a formula on floating-point numbers."""

    def apply(x: Value) -> Value:
        """The function's value at each element."""
        return narrowed(formula(floats(x)))

    return builtin(apply, matrix=lambda x: formula(x))


def each_pair(function: str, formula: Formula) -> Callable[[Value, Value], Value]:
    """A function of two arrays of compatible sizes."""

    def apply(x: Value, y: Value) -> Value:
        """The function's value at each pair of elements."""
        return formula(*expanded(function, floats(x), floats(y)))

    return apply


def real_within(formula: Formula, low: float, high: float = math.inf) -> Formula:
    """The formula, giving complex results for numbers outside [low, high]."""

    def extended(x: Grid) -> Grid:
        if x.dtype.kind == "c" or not (
            np.count_nonzero(x < low) or (high < math.inf and np.count_nonzero(x > high))
        ):
            return formula(x)
        z = x.astype(np.result_type(x, np.complex64))
        # MATLAB's asin(2) and acos(2) lie on the lower side of the branch cut.
        return formula(np.where(x > high, z.conj(), z) if formula is not np.arctanh else z)

    return extended


def _special(name: str) -> Formula:
    def formula(*arrays: Grid) -> Grid:
        from scipy import special

        return getattr(special, name)(*arrays)

    return formula


def _bessel(function: str, name: str) -> Callable[[Value, Value], Value]:
    def formula(order: Grid, z: Grid) -> Grid:
        values = _special(name)(order, z)
        is_complex = np.isnan(values) & (z.real < 0)  # SciPy gives NaN there, if z is real
        return narrowed(np.where(is_complex, _special(name)(order, z + 0j), values))

    return each_pair(function, formula)


def _scalar_sign(x: float) -> float:
    return math.copysign(1.0, x) if abs(x) > 0 else x  # zero and NaN stay as they are


def _gamma(x: Grid) -> Grid:
    return np.where((x < 0) & (x == np.floor(x)), np.inf, _special("gamma")(x))


sqrt = builtin(each(real_within(np.sqrt, 0)), scalar=math.sqrt)
exp = builtin(each(np.exp), scalar=math.exp)
expm1 = builtin(each(np.expm1), scalar=math.expm1)
log = builtin(each(real_within(np.log, 0)), scalar=lambda x: math.log(x))
log10 = builtin(each(real_within(np.log10, 0)), scalar=math.log10)
log1p = builtin(each(real_within(np.log1p, -1)), scalar=math.log1p)
nextpow2 = builtin(each(lambda x: np.ceil(np.log2(np.where(x == 0, 1, np.abs(x))))))
angle = builtin(each(np.angle))
sinc = builtin(each(np.sinc))
heaviside = builtin(each(lambda x: np.heaviside(x, 0.5)))
hypot = builtin(each_pair("hypot", lambda x, y: np.hypot(np.abs(x), np.abs(y))))
erf = builtin(each(_special("erf")), scalar=math.erf)
erfc = builtin(each(_special("erfc")), scalar=math.erfc)
erfcx = builtin(each(_special("erfcx")))
erfinv = builtin(each(_special("erfinv")))
erfcinv = builtin(each(_special("erfcinv")))
gamma = builtin(each(_gamma), scalar=math.gamma)
gammaln = builtin(each(_special("gammaln")))
psi = builtin(each(_special("digamma")))
beta = builtin(each_pair("beta", _special("beta")))
betaln = builtin(each_pair("betaln", _special("betaln")))
besselj = builtin(_bessel("besselj", "jv"))
bessely = builtin(_bessel("bessely", "yv"))
besseli = builtin(_bessel("besseli", "iv"))
besselk = builtin(_bessel("besselk", "kv"))
mag2db = builtin(each(lambda x: 20 * np.log10(x)))
db2mag = builtin(each(lambda x: 10 ** (x / 20)))
pow2db = builtin(each(lambda x: 10 * np.log10(x)))
db2pow = builtin(each(lambda x: 10 ** (x / 10)))


@builtin
def gammainc(x: Value, a: Value, tail: Value = "lower") -> Grid:
    """The regularised incomplete gamma function."""
    name = chosen("gammainc", tail, {"lower": "gammainc", "upper": "gammaincc"})
    return _special(name)(*expanded("gammainc", floats(a), floats(x)))


@builtin
def betainc(x: Value, a: Value, b: Value) -> Grid:
    """The regularised incomplete beta function."""
    return _special("betainc")(*expanded("betainc", floats(a), floats(b), floats(x)))


@builtin(scalar=math.fabs, matrix=lambda x: np.abs(x))
def abs_(x: Value) -> Grid:
    """The magnitude of each element."""
    array = as_numbers(x)
    if array.dtype.kind == "i":  # the most negative integer saturates
        return cast(np.abs(array.astype(float)), array.dtype)
    return coded_like(x, np.abs(array))


@builtin(scalar=_scalar_sign)
def sign(x: Value) -> Grid:
    """1, 0 or -1 for each element."""
    return np.sign(as_numbers(x))


@builtin
def log2(x: Value, *, nargout: int = 1) -> Value:
    """The logarithm to base 2, or with two outputs the mantissa and exponent."""
    if nargout == 1:
        return real_within(np.log2, 0)(floats(x))
    mantissa, exponent = np.frexp(floats(x))
    return mantissa, exponent.astype(float)


@builtin
def pow2(x: Value, exponent: Value = None) -> Grid:
    """2^x, or x times 2^exponent."""
    if exponent is None:
        return np.exp2(floats(x))
    factor, power = expanded("pow2", floats(x), floats(exponent))
    return factor * np.exp2(np.trunc(power))


def _not_negative(function: str, formula: Formula) -> Formula:
    def checked(x: Grid) -> Grid:
        if (x < 0).any():
            raise MatlabError(f"{function} of a negative number would be complex.")
        return formula(x)

    return checked


realsqrt = builtin(each(_not_negative("realsqrt", np.sqrt)))
reallog = builtin(each(_not_negative("reallog", np.log)))


@builtin
def nthroot(x: Value, degree: Value) -> Grid:
    """The real n-th root."""
    base, n = expanded("nthroot", floats(x), floats(degree))
    if ((base < 0) & (n % 2 != 1)).any():
        raise MatlabError("nthroot of a negative number needs an odd integer degree.")
    root = np.sign(base) * np.abs(base) ** (1 / n)
    return np.where(np.rint(root) ** n == base, np.rint(root), root)


@builtin
def real(x: Value) -> Grid:
    """The real part."""
    return as_numbers(x).real


@builtin
def imag(x: Value) -> Grid:
    """The imaginary part."""
    return as_numbers(x).imag.copy()


@builtin
def conj(x: Value) -> Grid:
    """The complex conjugate."""
    return as_numbers(x).conj()


@builtin
def complex_(x: Value, y: Value = 0.0) -> Grid:
    """Complex numbers from their real and imaginary parts."""
    real_part, imaginary_part = expanded("complex", floats(x), floats(y))
    return real_part + 1j * imaginary_part


@builtin
def bsxfun(function: Value, x: Value, y: Value) -> Value:
    """Apply a function of two arrays after expanding them to one size."""
    return call(function, *expanded("bsxfun", as_array(x), as_array(y)))
