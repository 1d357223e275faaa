"""Power spectra, from which scripts take the features of a signal."""

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_int,
    as_scalar,
    builtin,
    call,
    command,
    is_text,
)
from nntoolbox.matlab.library.arguments import (
    Grid,
    column,
    flat,
    given,
    is_vector,
    observations,
    padded,
)
from nntoolbox.matlab.library.options import split_flags
from nntoolbox.messages import NotSupportedError

_FEWEST_POINTS = 256


def _points_and_rate(
    function: str, signals: Grid, window: Grid, points: Value, rate: Value
) -> tuple[int, float]:
    if is_text(rate) or np.iscomplexobj(signals):
        raise NotSupportedError(f"{function} is supported for real signals, without options.")
    if len(window) > len(signals):
        raise MatlabError(f"{function}: the window is longer than the signal.")
    usual = max(_FEWEST_POINTS, 1 << (len(window) - 1).bit_length())
    count = as_int(points) if given(points) else usual
    if count < len(window):
        raise NotSupportedError(f"{function}: nfft must be at least the window's length.")
    if rate is None:
        return count, 2 * np.pi
    return count, as_scalar(rate) if given(rate) else 1.0


def _density(
    function: str, x: Value, window: Grid, overlap: int, points: Value, rate: Value
) -> tuple[Grid, Grid]:
    """The one-sided density of each column, averaged over segments, and its frequencies."""
    from scipy.signal import welch

    signals = observations(function, x)
    count, per_second = _points_and_rate(function, signals, window, points, rate)
    frequencies, power = welch(signals, per_second, window, None, overlap, count, False, axis=0)
    return power, column(frequencies)


def _length(x: Value) -> int:
    rows, columns = np.shape(x)[:2]
    return columns if rows == 1 else rows


def _segments(x: Value, window: Value, overlap: Value) -> tuple[Grid, int]:
    weights = flat(window) if given(window) else np.array([_length(x) // 4.5])
    weights = np.hamming(int(weights[0])) if len(weights) == 1 else weights
    shared = as_int(overlap) if given(overlap) else len(weights) // 2
    return weights, shared


@builtin
def pwelch(
    x: Value, window: Value = None, overlap: Value = None, points: Value = None, rate: Value = None
) -> tuple[Grid, Grid]:
    """Welch's estimate: by default of eight Hamming windows that overlap by half."""
    return _density("pwelch", x, *_segments(x, window, overlap), points, rate)


@builtin
def periodogram(
    x: Value, window: Value = None, points: Value = None, rate: Value = None
) -> tuple[Grid, Grid]:
    """The density from one window over the whole signal, by default a flat one."""
    weights = flat(window) if given(window) else np.ones(_length(x))
    return _density("periodogram", x, weights, 0, points, rate)


@command
def spectrogram(x: Value, *more: Value, nargout: int = 1) -> Value:
    """Each segment's transform, the frequencies, the times and the density; or else a picture."""
    rest, flags = split_flags("spectrogram", more, ["xaxis", "yaxis"])
    window, overlap, points, rate = padded("spectrogram", rest, 4)
    if not is_vector(x):
        raise MatlabError("spectrogram needs a vector.")
    signal, (weights, shared) = flat(x), _segments(x, window, overlap)
    count, per_second = _points_and_rate("spectrogram", signal, weights, points, rate)
    if shared >= len(weights):
        raise MatlabError("spectrogram: the overlap must be shorter than the window.")
    step = len(weights) - shared
    frames = np.lib.stride_tricks.sliding_window_view(signal, len(weights))[::step]
    transforms = np.fft.rfft(frames * weights, count).T
    frequencies = column(np.fft.rfftfreq(count, 1 / per_second))
    times = (np.arange(len(frames))[None] * step + len(weights) / 2) / per_second
    power = np.abs(transforms) ** 2 / (per_second * (weights @ weights))
    power[1 : (count + 1) // 2] *= 2
    if nargout:
        return transforms, frequencies, times, power
    sides, levels = [("Frequency", frequencies), ("Time", times)], 10 * np.log10(power.T + 2**-52)
    if "yaxis" in flags:
        sides, levels = sides[::-1], levels.T
    call("imagesc", sides[0][1], sides[1][1], levels, nargout=0)
    call("axis", "xy", nargout=0)
    call("xlabel", sides[0][0], nargout=0)
    call("ylabel", sides[1][0], nargout=0)
    return None
