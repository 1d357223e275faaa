"""Filters, convolution, windows and waveforms."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, as_scalar, builtin, count_of
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    column,
    flat,
    floats,
    given,
    is_vector,
    lying_like,
    matrix,
    padded,
)
from nntoolbox.matlab.library.options import chosen, name_values, one_of, split_flags, split_pairs
from nntoolbox.messages import NotSupportedError

_PARTS = ("full", "same", "valid")


@builtin
def filter_(b: Value, a: Value, x: Value, state: Value = None, dim: Value = None) -> Value:
    """The output of a rational filter, and its final state."""
    from scipy.signal import lfilter

    forward, feedback = flat(b), flat(a)
    if not feedback[:1].any():
        raise MatlabError("filter: the first denominator coefficient must not be zero.")
    signal, axis = along(floats(x), dim)
    signal = np.moveaxis(signal, axis, 0)
    shape = (max(len(forward), len(feedback)) - 1, *signal.shape[1:])
    start = np.zeros(shape)
    if given(state):
        shared = count_of(state) == shape[0]
        start = start + flat(state).reshape(
            (-1, *[1] * (len(shape) - 1)) if shared else shape, order="F"
        )
    if not signal.size:
        return floats(x), start
    output, end = lfilter(forward, feedback, signal, 0, start)
    return np.moveaxis(output, 0, axis), end


@builtin
def filtfilt(b: Value, a: Value, x: Value) -> Grid:
    """The signal filtered forwards and backwards, with no delay."""
    from scipy import signal

    if not (is_vector(b) and is_vector(a)):
        raise NotSupportedError("filtfilt of second-order sections is not supported: pass b and a.")
    array, axis = along(floats(x))
    margin = 3 * (max(count_of(a), count_of(b)) - 1)
    return signal.filtfilt(flat(b), flat(a), array, axis, padlen=margin)


@builtin
def fftfilt(b: Value, x: Value, points: Value = None) -> Grid:
    """The output of a filter without feedback. The transform's length changes nothing in it."""
    if not is_vector(b):
        raise NotSupportedError("fftfilt with a matrix of filters is not supported.")
    return filter_(b, 1.0, x)[0]


def _cropped(full: Grid, signal: Grid, kernel: Grid, part: str) -> Grid:
    if part == "full":
        return full
    pairs = zip(signal.shape, kernel.shape, strict=True)
    return full[
        tuple(slice(k // 2, k // 2 + n) if part == "same" else slice(k - 1, n) for n, k in pairs)
    ]


@builtin
def conv(x: Value, y: Value, part: Value = "full") -> Grid:
    """The convolution of two vectors, which is also the product of two polynomials."""
    if not (is_vector(x) and is_vector(y)):
        raise MatlabError("conv needs two vectors. For matrices, use conv2.")
    signal, kernel, name = flat(x), flat(y), one_of("conv", part, *_PARTS)
    model = y if name == "full" and len(kernel) >= len(signal) else x
    return lying_like(model, _cropped(np.convolve(signal, kernel), signal, kernel, name))


@builtin
def conv2(*arguments: Value) -> Grid:
    """The convolution of two matrices, or of a matrix with a column and a row."""
    from scipy.signal import convolve2d

    arrays, flags = split_flags("conv2", arguments, _PARTS)
    if len(arrays) == 3:
        arrays = [arrays[2], np.outer(flat(arrays[0]), flat(arrays[1]))]
    signal, kernel = (matrix("conv2", array) for array in padded("conv2", arrays, 2))
    return _cropped(convolve2d(signal, kernel), signal, kernel, flags.pop() if flags else "full")


@builtin
def filter2(kernel: Value, x: Value, part: Value = "same") -> Grid:
    """The correlation of a matrix with a kernel."""
    return conv2(x, matrix("filter2", kernel)[::-1, ::-1], part)


@builtin
def xcorr(x: Value, *more: Value) -> tuple[Grid, Grid]:
    """The cross-correlation of two vectors, or one's autocorrelation, and the lags."""
    from scipy.signal import correlate

    scalings = ["none", "biased", "unbiased", "coeff", "normalized"]
    rest, flags = split_flags("xcorr", more, scalings)
    other = rest.pop(0) if rest and count_of(rest[0]) > 1 else x
    if not (is_vector(x) and is_vector(other)):
        raise NotSupportedError("xcorr of a matrix is not supported: pass two vectors.")
    first, second = flat(x), flat(other)
    length = max(len(first), len(second))
    reach = as_int(rest[0]) if rest and given(rest[0]) else length - 1
    lags, margin = np.arange(-reach, reach + 1), reach + length
    values = np.pad(correlate(first, second), margin)[lags + margin + len(second) - 1]
    if flags & {"coeff", "normalized"}:
        values /= np.linalg.norm(first) * np.linalg.norm(second)
    elif flags & {"biased", "unbiased"}:
        values /= np.maximum(length - np.abs(lags) * ("unbiased" in flags), 1)
    return lying_like(x, values), lags.astype(float)


@builtin
def xcov(x: Value, *more: Value) -> tuple[Grid, Grid]:
    """As `xcorr`, with the means removed."""

    def centred(value: Value) -> Value:
        is_signal = not isinstance(value, str) and count_of(value) > 1
        return floats(value) - floats(value).mean() if is_signal else value

    return xcorr(*map(centred, (x, *more)))


def _window(taper: Callable[[int], Grid]) -> Callable[..., Grid]:
    def window(length: Value, kind: Value = "symmetric") -> Grid:
        """A tapering window, as a column."""
        periodic = one_of("window", kind, "symmetric", "periodic") == "periodic"
        return column(taper(as_int(length) + periodic)[: as_int(length)])

    return window


hamming = builtin(_window(np.hamming))
hann = builtin(_window(np.hanning))
blackman = builtin(_window(np.blackman))
bartlett = builtin(_window(np.bartlett))
rectwin = builtin(_window(np.ones))
boxcar = builtin(_window(np.ones))


@builtin
def triang(length: Value) -> Grid:
    """A triangular window whose ends are not zero."""
    from scipy.signal import windows

    return column(windows.triang(as_int(length)))


@builtin
def kaiser(length: Value, beta: Value = 0.5) -> Grid:
    """Kaiser's window."""
    return column(np.kaiser(as_int(length), as_scalar(beta)))


@builtin
def gausswin(length: Value, alpha: Value = 2.5) -> Grid:
    """A Gaussian window that reaches `alpha` standard deviations to each side."""
    reach = as_scalar(alpha) * (as_int(length) > 1)
    return column(np.exp(-(np.linspace(-reach, reach, as_int(length)) ** 2) / 2))


@builtin
def tukeywin(length: Value, tapered: Value = 0.5) -> Grid:
    """A flat window with cosine ends."""
    from scipy.signal import windows

    return column(windows.tukey(as_int(length), as_scalar(tapered)))


@builtin
def hanning(length: Value) -> Grid:
    """The Hann window without its two zero ends."""
    return hann(as_int(length) + 2.0)[1:-1]


@builtin
def hilbert(x: Value) -> Grid:
    """The analytic signal."""
    from scipy import signal

    array, axis = along(floats(x))
    return signal.hilbert(array.real, axis=axis)


@builtin
def square(t: Value, duty: Value = 50.0) -> Grid:
    """A square wave of period 2 pi."""
    return np.where(floats(t) % (2 * np.pi) < 2 * np.pi * floats(duty) / 100, 1.0, -1.0)


@builtin
def sawtooth(t: Value, width: Value = 1.0) -> Grid:
    """A sawtooth or triangle wave of period 2 pi."""
    from scipy import signal

    return signal.sawtooth(floats(t), floats(width))


@builtin
def findpeaks(y: Value, *more: Value) -> tuple[Grid, Grid]:
    """The local maxima and where they lie."""
    from scipy.signal import find_peaks

    rest, pairs = split_pairs(more)
    (x,) = padded("findpeaks", rest, 1)
    options = name_values(
        "findpeaks",
        pairs,
        MinPeakHeight=-np.inf,
        MinPeakDistance=0.0,
        MinPeakProminence=None,
        NPeaks=count_of(y),
        SortStr="none",
    )
    heights = flat(y)
    places = np.arange(1.0, len(heights) + 1) if x is None else flat(x)
    if len(places) == 1:  # a sample rate
        places = np.arange(len(heights)) / places
    peaks = find_peaks(heights, prominence=options["MinPeakProminence"], plateau_size=1)[1]
    at = peaks["left_edges"][heights[peaks["left_edges"]] > options["MinPeakHeight"]]
    kept = np.ones(len(at), bool)
    starts = np.searchsorted(places[at], places[at] - options["MinPeakDistance"], "left")
    stops = np.searchsorted(places[at], places[at] + options["MinPeakDistance"], "right")
    for peak in np.argsort(-heights[at], kind="stable") if options["MinPeakDistance"] else ():
        if kept[peak]:
            kept[starts[peak] : stops[peak]] = False
            kept[peak] = True
    sign = chosen("findpeaks", options["SortStr"], {"none": 0, "ascend": 1, "descend": -1})
    at = at[kept][np.argsort(sign * heights[at[kept]], kind="stable")][: as_int(options["NPeaks"])]
    return lying_like(y, heights[at]), lying_like(y, places[at])
