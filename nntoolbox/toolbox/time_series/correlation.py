"""`nncorr`: the correlation of two series at a range of lags."""

from __future__ import annotations

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_whole, is_empty
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.arguments.series import as_data
from nntoolbox.values import Cell


def nncorr(
    a: DataLike, b: DataLike, maxlag: int | None = None, flag: str = "unbiased"
) -> Floats | Cell:
    """The correlation of two series: c(j) = sum(a(t) * b(t + j)), for the lags -maxlag to maxlag.

    No mean is removed, and terms with NaN are left out. As in MATLAB, the negative lags are a
    mirror image of the positive ones, which is the true correlation only if a and b are the same.

    Parameters
    ----------
    a, b : array_like or Cell
        Two rows, or two sequences of one row. Sequences give their result inside a `Cell`.
    maxlag : int
    flag : {"unbiased", "biased", "none"}
        Divide each sum by its number of terms, by the number of steps, or by nothing.

    Examples
    --------
    >>> nncorr([1, 2, 3], [1, 2, 3], 1, "none")
    array([[ 8., 14.,  8.]])
    """
    if is_empty(maxlag) or (isinstance(flag, str) and flag.lower() == "coeff"):
        raise NotSupportedError(
            'nncorr: "coeff", and a call without maxlag, are not supported. Give the longest lag, '
            "and divide by the middle entry for coefficients."
        )
    flag = function_name(flag, ("unbiased", "biased", "none"), "nncorr: the flag")
    first, second = _series(a, "a"), _series(b, "b")
    most = as_whole(maxlag, "nncorr", "maxlag")
    if first.shape != second.shape or most >= len(first):
        raise ValueError(
            f"nncorr: a and b need the same number of steps, and more than maxlag, {most}. "
            f"They have {len(first)} and {len(second)}."
        )
    row = correlation(first, second, most, flag)[None]
    if isinstance(a, Cell) or isinstance(b, Cell):
        return Cell([row])
    return row


def correlation(a: Floats, b: Floats, most: int, flag: str = "unbiased") -> Floats:
    """`nncorr` of two arrays of steps by series."""
    steps, series = a.shape
    lags = np.arange(most + 1)
    with np.errstate(all="ignore"):
        sums = np.array([np.nansum(a[: steps - lag] * b[lag:]) for lag in lags]) / series
    sums /= {"unbiased": steps - lags, "biased": steps, "none": 1}[flag]
    return np.concatenate([sums[:0:-1], sums])


def _series(value: object, name: str) -> Floats:
    data = as_data(value, "nncorr", name)
    if len(data.stacked) != 1:
        raise NotSupportedError(
            f"nncorr: {name} has {len(data.stacked)} rows, and more than one is not supported. "
            "Pass one row at a time, with the steps in its columns."
        )
    return data.stacked.reshape(data.steps if data.is_cell else data.series, -1)
