"""Random numbers and samples, drawn from the session's MATLAB stream."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_int,
    as_scalar,
    as_shape,
    builtin,
    count_of,
    is_text,
    is_true,
    plain,
    shape_of,
    size_text,
)
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    expanded,
    flat,
    floats,
    given,
    is_row,
    matrix,
    padded,
)
from nntoolbox.matlab.library.options import name_values, one_of, split_pairs
from nntoolbox.matlab.library.other_products.statistics.distribution_objects import Distribution
from nntoolbox.matlab.library.other_products.statistics.distributions import distribution
from nntoolbox.messages import NotSupportedError, notice_once
from nntoolbox.streams import session


def uniform(shape: Sequence[int]) -> Grid:
    """What ``rand`` gives."""
    return session.current().uniform(math.prod(shape)).reshape(shape, order="F")


def normal(shape: Sequence[int]) -> Grid:
    """What ``randn`` gives."""
    return session.current().normal(math.prod(shape)).reshape(shape, order="F")


def draws_differ(function: str) -> None:
    """Say that a function's random numbers are not known to be those that MATLAB draws."""
    notice_once(f"{function} draws in its own way, so its random choices can differ from MATLAB's.")


def _generator(
    function: str, count: int, formula: Callable[..., Grid], draw: Callable[..., Grid] = uniform
) -> Callable[..., Grid]:
    def generate(*arguments: Value) -> Grid:
        """Random numbers for the parameters, in their size or in the size that follows."""
        if len(arguments) < count:
            raise MatlabError(f"{function} needs {count} parameters, then optionally a size.")
        parameters = expanded(function, *map(floats, arguments[:count]))
        shape = as_shape(arguments[count:]) if arguments[count:] else parameters[0].shape
        if parameters[0].shape not in ((1, 1), shape):
            raise MatlabError(
                f"{function}: {size_text(parameters[0])} parameters differ from the size."
            )
        return formula(draw(shape), *parameters)

    return generate


def _by_inversion(family: str, count: int) -> Callable[..., Grid]:
    def formula(shares: Grid, *parameters: Grid) -> Grid:
        draws_differ(f"{family}rnd")
        return distribution(family, "inv")(shares, *parameters)

    return _generator(f"{family}rnd", count, formula)


def _normal(z: Grid, centre: Grid, spread: Grid) -> Grid:
    return z * np.where(spread < 0, np.nan, spread) + centre


def _between(u: Grid, low: Grid, high: Grid) -> Grid:
    return np.where(low > high, np.nan, low / 2 + high / 2 + (high / 2 - low / 2) * (2 * u - 1))


normrnd = builtin(_generator("normrnd", 2, _normal, normal))
lognrnd = builtin(_generator("lognrnd", 2, lambda *given: np.exp(_normal(*given)), normal))
unifrnd = builtin(_generator("unifrnd", 2, _between))
unidrnd = builtin(_generator("unidrnd", 1, lambda u, most: np.ceil(most * u)))
exprnd = builtin(_generator("exprnd", 1, lambda u, mean: -mean * np.log(u)))
wblrnd = builtin(
    _generator("wblrnd", 2, lambda u, scale, shape: scale * (-np.log(u)) ** (1 / shape))
)
binornd = builtin(_by_inversion("bino", 2))
poissrnd = builtin(_by_inversion("poiss", 1))
gamrnd = builtin(_by_inversion("gam", 2))
betarnd = builtin(_by_inversion("beta", 2))
chi2rnd = builtin(_by_inversion("chi2", 1))
trnd = builtin(_by_inversion("t", 1))

_GENERATORS = {
    **dict.fromkeys(["normal", "norm"], normrnd),
    **dict.fromkeys(["uniform", "unif"], unifrnd),
    **dict.fromkeys(["discrete uniform", "unid"], unidrnd),
    **dict.fromkeys(["weibull", "wbl"], wblrnd),
    "exponential": exprnd,
    "lognormal": lognrnd,
    "binomial": binornd,
    "poisson": poissrnd,
    "gamma": gamrnd,
    "beta": betarnd,
    "t": trnd,
}


@builtin
def random(name: Value, *arguments: Value) -> Grid:
    """Random numbers from a distribution given by name, or made by `makedist`."""
    if isinstance(name, Distribution):
        return random(name.name, *name.parameters.values(), *arguments)
    return _GENERATORS[one_of("random", name, *_GENERATORS)](*arguments)


@builtin
def mvnrnd(centre: Value, covariance: Value, count: Value = None) -> Grid:
    """Rows from a multivariate normal distribution."""
    means, spread = matrix("mvnrnd", centre), matrix("mvnrnd", covariance)
    spread = np.diag(spread[0]) if len(spread) == 1 else spread
    means = means.T if means.shape == (len(spread), 1) else means
    try:
        factor = np.linalg.cholesky(spread).T
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(spread)
        if values[0] < -1e-12 * values[-1]:
            raise MatlabError("mvnrnd: the covariance must be positive semi-definite.") from None
        factor = (vectors * np.sqrt(values.clip(0))).T[values > 1e-12 * values[-1]]
    return normal((as_int(count) if given(count) else len(means), len(factor))) @ factor + means


@builtin
def randint(rows: Value = 1.0, columns: Value = None, span: Value = 2.0) -> Grid:
    """Random integers from 0 to span - 1, or within [low high]."""
    ends = flat(span)
    if len(ends) == 1:
        ends = np.append(0, ends - np.sign(ends))
    shape = as_shape([rows, rows if columns is None else columns])
    return ends.min() + np.floor(uniform(shape) * (np.ptp(ends) + 1))


def _picks(function: str, size: int, count: int, replace: bool, weights: Value) -> Grid:
    """Positions from 0 in a population."""
    draws_differ(function)
    odds = flat(weights) if given(weights) else np.ones(size)
    if len(odds) != size or not (odds >= 0).all() or (count and not odds.any()):
        raise MatlabError(f"{function}: expected {size} weights, none negative and not all zero.")
    if replace:
        return np.searchsorted(odds.cumsum(), uniform([count]) * odds.sum(), "right")
    if count > np.count_nonzero(odds):
        raise MatlabError(f"{function}: cannot take {count} of {size} without replacement.")
    return np.argsort(-np.log1p(-uniform([size])) / odds, kind="stable")[:count]


@builtin(strings=True)
def randsample(
    population: Value, count: Value, replace: Value = False, weights: Value = None
) -> Value:
    """A sample of a vector, or of 1:n, by default without replacement."""
    numbered = count_of(population) == 1
    size = as_int(population) if numbered else count_of(population)
    picks = column(_picks("randsample", size, as_int(count), is_true(replace), weights) + 1.0)
    return picks if numbered else index(population, [plain(picks)])


@builtin(strings=True)
def datasample(data: Value, count: Value, *more: Value) -> tuple[Value, Grid]:
    """A sample of the rows, by default with replacement, and their positions."""
    rest, pairs = split_pairs(more)
    (dim,) = padded("datasample", rest, 1)
    options = name_values("datasample", pairs, Replace=True, Weights=None)
    axis, shape = int(is_row(data)) if dim is None else as_int(dim) - 1, shape_of(data)
    replace = is_true(options["Replace"])
    picks = _picks("datasample", shape[axis], as_int(count), replace, options["Weights"]) + 1.0
    return index(data, [plain(picks) if at == axis else ":" for at in range(len(shape))]), picks


@builtin
def randsrc(rows: Value = 1.0, columns: Value = None, alphabet: Value = None) -> Grid:
    """Random symbols, by default -1 and 1; a second row gives their probabilities."""
    table = matrix("randsrc", alphabet) if given(alphabet) else np.array([[-1.0, 1.0]])
    shape = as_shape([rows, rows if columns is None else columns])
    picks = _picks("randsrc", table.shape[1], math.prod(shape), True, table[1:])
    return table[0, picks].reshape(shape, order="F")


@builtin
def lhsdesign(points: Value, variables: Value) -> Grid:
    """A Latin hypercube sample of the unit cube, one point a row."""
    draws_differ("lhsdesign")
    shape = as_int(points), as_int(variables)
    return (uniform(shape).argsort(axis=0) + uniform(shape)) / shape[0]


@builtin
def awgn(x: Value, ratio: Value, power: Value = 0.0) -> Grid:
    """A real signal plus white noise, at a ratio in dB to its given or 'measured' power."""
    signal = floats(x)
    if signal.dtype.kind == "c":
        raise NotSupportedError("awgn of a complex signal is not supported.")
    if is_text(power):
        one_of("awgn", power, "measured")
        power = 10 * np.log10(np.mean(signal**2))
    return signal + 10 ** ((power - as_scalar(ratio)) / 20) * normal(signal.shape)


@builtin
def wgn(rows: Value, columns: Value, power: Value) -> Grid:
    """White noise of a power in dBW."""
    return awgn(np.zeros(as_shape([rows, columns])), 0.0, as_scalar(power))
