"""Student's t tests."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_scalar, builtin, size_text
from nntoolbox.matlab.library.arguments import Grid, along, floats, padded
from nntoolbox.matlab.library.data_analysis.descriptive_statistics import variance
from nntoolbox.matlab.library.data_analysis.reductions import average
from nntoolbox.matlab.library.options import name_values, one_of, split_pairs
from nntoolbox.values import Struct


def _summary(sample: Grid) -> tuple[Grid, Grid, Grid]:
    """The count, mean and variance of each column, without the NaNs."""
    axis = along(sample)[1]
    count = (~np.isnan(sample)).sum(axis, float, keepdims=True)
    return count, average(sample, axis, True), variance(sample, axis, 1, True)


def _verdict(
    estimate: Grid,
    claim: Value,
    error: Grid,
    freedom: Grid,
    spread: Grid,
    axis: int,
    options: dict[str, Value],
) -> Value:
    from scipy.special import stdtr, stdtrit

    alpha, tail = (
        as_scalar(options["Alpha"]),
        one_of("ttest", options["Tail"], "both", "left", "right"),
    )
    t = (estimate - claim) / error
    p = {
        "both": 2 * stdtr(freedom, -np.abs(t)),
        "left": stdtr(freedom, t),
        "right": stdtr(freedom, -t),
    }
    margin = error * stdtrit(freedom, 1 - (alpha / 2 if tail == "both" else alpha))
    low = estimate - (np.inf if tail == "left" else margin)
    high = estimate + (np.inf if tail == "right" else margin)
    rejected = np.where(np.isnan(t), np.nan, p[tail] <= alpha)
    return (
        rejected,
        p[tail],
        np.concatenate([low, high], axis),
        Struct(tstat=t, df=freedom, sd=spread),
    )


@builtin
def ttest(x: Value, *more: Value) -> Value:
    """Whether the mean differs from a number or a paired sample; p, interval, statistics."""
    rest, pairs = split_pairs(more)
    other = padded("ttest", rest or [0.0], 1)[0]
    claim = other if isinstance(other, float) else 0.0
    sample = floats(x)
    if not isinstance(other, float):
        if floats(other).shape != sample.shape:
            raise MatlabError(
                f"ttest: paired samples of {size_text(x)} and {size_text(other)} differ."
            )
        sample = sample - floats(other)
    count, centre, spread = _summary(sample)
    options = name_values("ttest", pairs, Alpha=0.05, Tail="both")
    error = np.sqrt(spread / count)
    return _verdict(centre, claim, error, count - 1, np.sqrt(spread), along(sample)[1], options)


@builtin
def ttest2(x: Value, y: Value, *pairs: Value) -> Value:
    """Whether two samples' means differ; p, interval, statistics."""
    options = name_values("ttest2", pairs, Alpha=0.05, Tail="both", Vartype="equal")
    (m, first, u), (n, second, v) = _summary(floats(x)), _summary(floats(y))
    axis = along(floats(x))[1]
    if one_of("ttest2", options["Vartype"], "equal", "unequal") == "equal":
        freedom = m + n - 2
        spread = np.sqrt(((m - 1) * u + (n - 1) * v) / freedom)
        error = spread * np.sqrt(1 / m + 1 / n)
    else:  # Welch's test
        spread, error = np.sqrt(np.concatenate([u, v], axis)), np.sqrt(u / m + v / n)
        freedom = error**4 / ((u / m) ** 2 / (m - 1) + (v / n) ** 2 / (n - 1))
    return _verdict(first - second, 0, error, freedom, spread, axis, options)
