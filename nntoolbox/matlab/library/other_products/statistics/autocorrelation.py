"""Correlations of a series with the past. Without outputs, each is plotted."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, builtin, call, command
from nntoolbox.matlab.library.arguments import Grid, column, flat, lying_like, padded, same_count
from nntoolbox.matlab.library.options import name_values, split_pairs


def _lag_count(function: str, length: int, more: Sequence[Value]) -> int:
    rest, pairs = split_pairs(more)
    default = padded(function, rest, 1)[0] or min(20.0, length - 1.0)
    most = as_int(name_values(function, pairs, NumLags=default)["NumLags"])
    if not 0 < most < length:
        raise MatlabError(f"{function}: the number of lags must be from 1 to {length - 1}.")
    return most


def _outputs(
    name: str, y: Value, values: Grid, samples: int, nargout: int, first_lag: int = 0
) -> Value:
    lags, bounds = first_lag + np.arange(float(len(values))), column([2, -2]) / np.sqrt(samples)
    if nargout:
        return lying_like(y, values), lying_like(y, lags), bounds
    call("stem", column(lags), column(values), "filled", "r", nargout=0)
    call("yline", bounds, "b", nargout=0)
    call("xlabel", "Lag", nargout=0)
    call("title", f"Sample {name} Function", nargout=0)
    return None


@command
def autocorr(y: Value, *more: Value, nargout: int = 1) -> Value:
    """The sample autocorrelation, its lags, and bounds of two standard errors."""
    series = flat(y) - flat(y).mean()
    lags = range(_lag_count("autocorr", len(series), more) + 1)
    sums = np.array([series[lag:] @ series[: len(series) - lag] for lag in lags])
    return _outputs("Autocorrelation", y, sums / sums[0], len(series), nargout)


@command
def parcorr(y: Value, *more: Value, nargout: int = 1) -> Value:
    """The partial autocorrelation: the last coefficient of each least-squares autoregression."""
    series, values = flat(y), [1.0]
    for order in range(1, _lag_count("parcorr", len(series), more) + 1):
        windows = np.lib.stride_tricks.sliding_window_view(series, order + 1)
        past = np.column_stack([windows[:, :-1], np.ones(len(windows))])
        values.append(np.linalg.lstsq(past, windows[:, -1])[0][0])
    return _outputs("Partial Autocorrelation", y, np.array(values), len(series) - 1, nargout)


@command
def crosscorr(x: Value, y: Value, *more: Value, nargout: int = 1) -> Value:
    """The sample correlation of x with y some steps later, the lags, and bounds."""
    a, b = flat(x) - flat(x).mean(), flat(y) - flat(y).mean()
    same_count("crosscorr", a, b)
    most = _lag_count("crosscorr", len(a), more)
    values = np.correlate(np.pad(b, most), a) / np.sqrt((a @ a) * (b @ b))
    return _outputs("Cross Correlation", x, values, len(a), nargout, -most)


@builtin
def lbqtest(residuals: Value, *pairs: Value) -> tuple[Grid, ...]:
    """Ljung and Box's test for autocorrelation: the verdict, p, Q and the critical value."""
    from scipy.special import chdtrc, chdtri

    count = len(flat(residuals))
    options = name_values("lbqtest", pairs, Lags=min(20.0, count - 1.0), Alpha=0.05, DoF=None)
    options["DoF"] = options["Lags"] if options["DoF"] is None else options["DoF"]
    lags, level, freedom = np.broadcast_arrays(*map(flat, options.values()))
    if np.isnan(flat(residuals)).any() or (lags % 1).any() or lags.min() < 1 or lags.max() >= count:
        raise MatlabError(f"lbqtest needs residuals without NaN, and lags from 1 to {count - 1}.")
    r = flat(autocorr(residuals, float(lags.max()))[0])[1:]
    sums = count * (count + 2) * np.cumsum(r**2 / (count - np.arange(1, len(r) + 1)))
    q = sums[lags.astype(int) - 1]
    p = chdtrc(freedom, q)
    return tuple(each[None] for each in (p < level, p, q, chdtri(freedom, level)))
