"""Densities, cumulative probabilities and quantiles."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, is_text
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    expanded,
    flat,
    floats,
    given,
    lying_like,
    matrix,
    padded,
)
from nntoolbox.matlab.library.data_analysis.descriptive_statistics import mad, std
from nntoolbox.matlab.library.data_analysis.reductions import mean
from nntoolbox.matlab.library.options import name_values, one_of, split_pairs

# For each family: SciPy's name, the defaults of MATLAB's parameters, and SciPy's from those.
_FAMILIES: dict[str, tuple[str, tuple[float | None, ...], Callable[..., tuple[Value, ...]]]] = {
    "norm": ("norm", (0.0, 1.0), lambda mean, deviation: (mean, deviation)),
    "unif": ("uniform", (0.0, 1.0), lambda low, high: (low, high - low)),
    "exp": ("expon", (1.0,), lambda mean: (0, mean)),
    "logn": ("lognorm", (0.0, 1.0), lambda mean, deviation: (deviation, 0, np.exp(mean))),
    "wbl": ("weibull_min", (1.0, 1.0), lambda scale, shape: (shape, 0, scale)),
    "gam": ("gamma", (None, 1.0), lambda shape, scale: (shape, 0, scale)),
    "beta": ("beta", (None, None), lambda a, b: (a, b)),
    "t": ("t", (None,), lambda freedom: (freedom,)),
    "chi2": ("chi2", (None,), lambda freedom: (freedom,)),
    "f": ("f", (None, None), lambda above, below: (above, below)),
    "bino": ("binom", (None, None), lambda trials, chance: (trials, chance)),
    "poiss": ("poisson", (None,), lambda mean: (mean,)),
}


def distribution(family: str, kind: str) -> Callable[..., Grid]:
    """A family's 'pdf', 'cdf' or 'inv'."""

    def evaluate(x: Value, *more: Value) -> Grid:
        """The distribution's density, cumulative probability or quantile."""
        from scipy import stats

        function, (name, defaults, convert) = family + kind, _FAMILIES[family]
        is_discrete = family in ("bino", "poiss")
        method = {"inv": "ppf", "cdf": "cdf", "pdf": "pmf" if is_discrete else "pdf"}[kind]
        if kind == "cdf" and more and is_text(more[-1]):
            one_of(function, more[-1], "upper")
            method, more = "sf", more[:-1]
        parameters = [*more, *defaults[len(more) :]]
        if len(more) > len(defaults) or any(value is None for value in parameters):
            raise MatlabError(
                f"{function} takes {len(defaults)} parameters after its first argument."
            )
        points, *settings = expanded(function, *map(floats, (x, *parameters)))
        values = getattr(getattr(stats, name), method)(points, *convert(*settings))
        if is_discrete and kind == "inv":
            return np.maximum(values, 0)  # SciPy's quantile at 0 is -1
        if function == "normcdf":  # without any spread it is a step, for which SciPy gives NaN
            below = points < settings[0]
            step = below if method == "sf" else points >= settings[0]
            return np.where((settings[1] == 0) & ~np.isnan(points + settings[0]), step, values)
        return values

    return evaluate


normpdf = builtin(distribution("norm", "pdf"))
normcdf = builtin(distribution("norm", "cdf"))
norminv = builtin(distribution("norm", "inv"))
unifpdf = builtin(distribution("unif", "pdf"))
unifcdf = builtin(distribution("unif", "cdf"))
unifinv = builtin(distribution("unif", "inv"))
exppdf = builtin(distribution("exp", "pdf"))
expcdf = builtin(distribution("exp", "cdf"))
expinv = builtin(distribution("exp", "inv"))
lognpdf = builtin(distribution("logn", "pdf"))
logncdf = builtin(distribution("logn", "cdf"))
logninv = builtin(distribution("logn", "inv"))
wblpdf = builtin(distribution("wbl", "pdf"))
wblcdf = builtin(distribution("wbl", "cdf"))
wblinv = builtin(distribution("wbl", "inv"))
gampdf = builtin(distribution("gam", "pdf"))
gamcdf = builtin(distribution("gam", "cdf"))
gaminv = builtin(distribution("gam", "inv"))
betapdf = builtin(distribution("beta", "pdf"))
betacdf = builtin(distribution("beta", "cdf"))
betainv = builtin(distribution("beta", "inv"))
tpdf = builtin(distribution("t", "pdf"))
tcdf = builtin(distribution("t", "cdf"))
tinv = builtin(distribution("t", "inv"))
chi2pdf = builtin(distribution("chi2", "pdf"))
chi2cdf = builtin(distribution("chi2", "cdf"))
chi2inv = builtin(distribution("chi2", "inv"))
fpdf = builtin(distribution("f", "pdf"))
fcdf = builtin(distribution("f", "cdf"))
finv = builtin(distribution("f", "inv"))
binopdf = builtin(distribution("bino", "pdf"))
binocdf = builtin(distribution("bino", "cdf"))
binoinv = builtin(distribution("bino", "inv"))
poisspdf = builtin(distribution("poiss", "pdf"))
poisscdf = builtin(distribution("poiss", "cdf"))
poissinv = builtin(distribution("poiss", "inv"))


@builtin
def mvnpdf(x: Value, centre: Value = None, covariance: Value = None) -> Grid:
    """The multivariate normal density at each row."""
    from scipy.stats import multivariate_normal

    points = matrix("mvnpdf", x) - (flat(centre) if given(centre) else 0)
    spread = floats(covariance).squeeze() if given(covariance) else 1
    return column(multivariate_normal(np.zeros(points.shape[1]), spread).pdf(points))


@builtin
def normfit(x: Value, alpha: Value = 0.05) -> Value:
    """The mean and standard deviation, and their confidence intervals."""
    from scipy import stats

    sample = column(flat(x)) if len(floats(x)) == 1 else matrix("normfit", x)
    centre, spread, freedom = mean(sample), std(sample)[0], len(sample) - 1
    tails = column([as_scalar(alpha) / 2, 1 - as_scalar(alpha) / 2])
    return (
        centre,
        spread,
        centre + stats.t.ppf(tails, freedom) * spread / np.sqrt(len(sample)),
        spread * np.sqrt(freedom / stats.chi2.isf(tails, freedom)),
    )


@builtin
def ecdf(x: Value) -> tuple[Grid, Grid]:
    """The empirical cumulative distribution, and the values at which it steps."""
    values, counts = np.unique(flat(x)[~np.isnan(flat(x))], return_counts=True)
    return column(np.append(0, counts.cumsum() / counts.sum())), column(
        np.append(values[:1], values)
    )


@builtin
def ksdensity(x: Value, *more: Value) -> tuple[Grid, Grid, float]:
    """A density estimate with a normal kernel, its points, and the bandwidth."""
    rest, pairs = split_pairs(more)
    (points,) = padded("ksdensity", rest, 1)
    sample = flat(x)[~np.isnan(flat(x))]
    spread = mad(sample, True).item() / 0.6745 or np.ptp(sample)
    usual = spread * (4 / (3 * len(sample))) ** 0.2 or 1.0
    options = name_values("ksdensity", pairs, Bandwidth=usual, NumPoints=100.0)
    width = as_scalar(options["Bandwidth"])
    if not given(points):
        ends = sample.min() - 3 * width, sample.max() + 3 * width
        points = np.linspace(*ends, int(options["NumPoints"]))[None]
    heights = [np.exp(-0.5 * ((at - sample) / width) ** 2).mean() for at in flat(points)]
    return lying_like(points, heights) / (width * np.sqrt(2 * np.pi)), points, width
