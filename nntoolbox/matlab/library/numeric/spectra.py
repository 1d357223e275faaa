"""Power spectra, from which scripts take the features of a signal."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, is_text
from nntoolbox.matlab.library.numeric.arguments import Grid, column, flat, given, matrix
from nntoolbox.messages import NotSupportedError

_FEWEST_POINTS = 256


def _density(
    function: str, x: Value, window: Grid, overlap: int, points: Value, rate: Value
) -> tuple[Grid, Grid]:
    """The one-sided density of each column, averaged over segments, and its frequencies."""
    from scipy.signal import welch

    signals = matrix(function, x)
    signals = signals.T if len(signals) == 1 else signals
    if is_text(rate) or np.iscomplexobj(x):
        raise NotSupportedError(f"{function} is supported for real signals, without options.")
    if len(window) > len(signals):
        raise MatlabError(f"{function}: the window is longer than the signal.")
    usual = max(_FEWEST_POINTS, 1 << (len(window) - 1).bit_length())
    count = as_int(points) if given(points) else usual
    if count < len(window):
        raise NotSupportedError(f"{function}: nfft must be at least the window's length.")
    per_second = 2 * np.pi if rate is None else as_scalar(rate) if given(rate) else 1.0
    frequencies, power = welch(signals, per_second, window, None, overlap, count, False, axis=0)
    return power, column(frequencies)


def _length(x: Value) -> int:
    rows, columns = np.shape(x)[:2]
    return columns if rows == 1 else rows


@builtin
def pwelch(
    x: Value, window: Value = None, overlap: Value = None, points: Value = None, rate: Value = None
) -> tuple[Grid, Grid]:
    """Welch's estimate: by default of eight Hamming windows that overlap by half."""
    weights = flat(window) if given(window) else np.array([_length(x) // 4.5])
    weights = np.hamming(int(weights[0])) if len(weights) == 1 else weights
    shared = as_int(overlap) if given(overlap) else len(weights) // 2
    return _density("pwelch", x, weights, shared, points, rate)


@builtin
def periodogram(
    x: Value, window: Value = None, points: Value = None, rate: Value = None
) -> tuple[Grid, Grid]:
    """The density from one window over the whole signal, by default a flat one."""
    weights = flat(window) if given(window) else np.ones(_length(x))
    return _density("periodogram", x, weights, 0, points, rate)
