"""Whole numbers: bits, divisors and counting."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_grid,
    as_int,
    as_numbers,
    as_scalar,
    builtin,
    cast,
    count_of,
    like,
)
from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.library.arguments import Grid, expanded, flat, given, padded, truth
from nntoolbox.matlab.library.mathematics.rounding import common_class
from nntoolbox.matlab.library.options import split_flags
from nntoolbox.messages import NotSupportedError

_LARGEST_FACTORIAL = 170  # the next one overflows a double


def _whole(function: str, x: Value, *, signed: bool = False) -> Grid:
    array = as_numbers(x)
    if (array % 1 != 0).any() or (not signed and array.dtype.kind == "f" and (array < 0).any()):
        raise MatlabError(f"{function} needs {'' if signed else 'non-negative '}whole numbers.")
    _check_range(function, array)
    return array.astype(np.int64)


def _check_range(function: str, numbers: Grid) -> None:
    if (np.abs(numbers) >= 2.0**63).any():
        raise NotSupportedError(f"{function}: whole numbers of 2^63 and beyond are not supported.")


def _on_integers(
    function: str, formula: Callable[[Grid, Grid], Grid], *, signed: bool = False
) -> Callable[[Value, Value], Value]:
    def apply(x: Value, y: Value) -> Value:
        """The function's value at each pair of whole numbers."""
        pair = [_whole(function, value, signed=signed) for value in (x, y)]
        result = formula(*expanded(function, *pair))
        if as_array(x).dtype.kind == as_array(y).dtype.kind == "b":
            return result != 0
        dtype = common_class(as_numbers(x), as_numbers(y))
        # A shift drops the bits that leave a small class, where `cast` would saturate.
        return cast(result, dtype) if dtype.itemsize == 8 else result.astype(dtype)

    return apply


def _shifted(x: Grid, places: Grid) -> Grid:
    _check_range("bitshift", np.where(places < 64, x * 2.0 ** places.clip(0, 64), 0))
    return np.where(places < 0, x >> np.abs(places), x << np.abs(places))


def _least_multiple(x: Grid, y: Grid) -> Grid:
    _check_range("lcm", x / np.maximum(np.gcd(x, y), 1) * y)
    return np.lcm(x, y)


bitand = builtin(_on_integers("bitand", np.bitwise_and))
bitor = builtin(_on_integers("bitor", np.bitwise_or))
bitxor = builtin(_on_integers("bitxor", np.bitwise_xor))
bitshift = builtin(_on_integers("bitshift", _shifted, signed=True))
bitget = builtin(_on_integers("bitget", lambda x, place: (x >> (place - 1)) & 1))
gcd = builtin(_on_integers("gcd", np.gcd, signed=True))
lcm = builtin(_on_integers("lcm", _least_multiple))


@builtin
def bitset(x: Value, place: Value, bit: Value = 1.0) -> Grid:
    """The numbers with one bit set or cleared."""
    number, places, on = expanded(
        "bitset", _whole("bitset", x), _whole("bitset", place), truth(bit)
    )
    mask = 1 << (places - 1)
    return np.where(on, number | mask, number & ~mask).astype(as_numbers(x).dtype)


@builtin
def bitcmp(x: Value) -> Grid:
    """The integers with every bit inverted."""
    array = as_array(x)
    if array.dtype.kind not in "iu":
        raise MatlabError("bitcmp needs an integer class, as in bitcmp(uint8(x)).")
    return ~array


@builtin
def xor(x: Value, y: Value) -> Grid:
    """Where exactly one of the two is true."""
    return np.logical_xor(*expanded("xor", truth(x), truth(y)))


@builtin
def de2bi(numbers: Value, *more: Value) -> Grid:
    """Each number's digits as a row, the least significant first."""
    rest, flags = split_flags("de2bi", more, ["left-msb", "right-msb"])
    width, radix = padded("de2bi", rest, 2)
    base = as_int(radix) if given(radix) else 2
    values = _whole("de2bi", numbers).reshape(-1, 1, order="F")
    needed = len(np.base_repr(values.max(initial=0), base))
    count = as_int(width) if given(width) else needed
    if count < needed:
        raise MatlabError(f"de2bi: the numbers need {needed} digits, but {count} were asked for.")
    digits = np.zeros((len(values), count))
    digits[:, :needed] = values // base ** np.arange(needed) % base
    return digits[:, ::-1] if "left-msb" in flags else digits


@builtin
def bi2de(digits: Value, *more: Value) -> Grid:
    """The number that each row of digits spells, the least significant first."""
    rest, flags = split_flags("bi2de", more, ["left-msb", "right-msb"])
    rows = _whole("bi2de", digits)
    worth = (as_scalar(rest[0]) if rest else 2.0) ** np.arange(rows.shape[1])
    return rows @ (worth[::-1] if "left-msb" in flags else worth)[:, None]


@builtin
def factorial(x: Value) -> Grid:
    """The product 1 * 2 * ... * n for each element."""
    numbers = _whole("factorial", x)
    exact = [math.factorial(n) if n <= _LARGEST_FACTORIAL else math.inf for n in numbers.flat]
    return np.array(exact, float).reshape(numbers.shape)


@builtin(strings=True)
def nchoosek(items: Value, count: Value) -> Value:
    """The binomial coefficient, or every choice from a vector as a row."""
    k = as_int(count)
    if count_of(items) == 1:
        n = as_int(items)
        if not 0 <= k <= n:
            raise MatlabError(f"nchoosek: k must lie between 0 and {n}, but is {k}.")
        return float(math.comb(n, k))
    pool = as_grid(items).ravel(order="F")
    check_size((math.comb(len(pool), k), k))
    choices = list(itertools.combinations(range(len(pool)), k))
    return like(items, pool[np.array(choices, int).reshape(len(choices), k)])


@builtin(strings=True)
def perms(items: Value) -> Value:
    """Every order of the elements as a row, in reverse lexicographic order of position."""
    pool = as_grid(items).ravel(order="F")
    check_size((math.factorial(len(pool)), len(pool)))
    return like(items, pool[np.array(list(itertools.permutations(range(len(pool))[::-1])), int)])


@builtin
def primes(limit: Value) -> Grid:
    """The prime numbers up to a limit."""
    sieve = np.arange(max(math.floor(as_scalar(limit)), 1) + 1) > 1
    for divisor in range(2, math.isqrt(len(sieve)) + 1):
        if sieve[divisor]:
            sieve[divisor * divisor :: divisor] = False
    return np.flatnonzero(sieve)[None].astype(float)


@builtin
def isprime(x: Value) -> Grid:
    """Which elements are prime."""
    numbers = _whole("isprime", x)
    prime = numbers > 1
    for divisor in flat(primes(math.sqrt(numbers.max(initial=0)))).astype(np.int64):
        prime &= (numbers % divisor != 0) | (numbers == divisor)
    return prime


@builtin
def factor(x: Value) -> Grid:
    """The prime factors, in ascending order."""
    rest, factors = as_int(_whole("factor", x)), []
    for divisor in map(int, flat(primes(math.sqrt(rest)))):
        while rest % divisor == 0:
            factors.append(divisor)
            rest //= divisor
    return np.array([[*factors, rest] if rest != 1 or not factors else factors], float)
