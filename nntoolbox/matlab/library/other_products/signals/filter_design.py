"""Designing digital filters, and their responses. Frequencies are fractions of half the rate."""

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_int,
    as_scalar,
    builtin,
    call,
    command,
    count_of,
)
from nntoolbox.matlab.library.arguments import Grid, column, flat, given, lying_like, padded
from nntoolbox.matlab.library.options import split_flags

_BANDS = {"low": "lowpass", "high": "highpass", "bandpass": "bandpass", "stop": "bandstop"}


def _edges(function: str, frequencies: Value) -> Grid:
    edges = flat(frequencies)
    if not (edges.size and ((edges > 0) & (edges < 1)).all()):
        raise MatlabError(f"{function}: frequencies must lie between 0 and 1: divide by Fs/2.")
    return edges


def _band(function: str, edges: Grid, flags: set[str]) -> str:
    if len(edges) > 2:
        raise MatlabError(f"{function} takes one cutoff frequency or two, not {len(edges)}.")
    if len(edges) == 2:
        return "bandstop" if flags & {"high", "stop"} else "bandpass"
    return next((_BANDS[flag] for flag in flags if flag in _BANDS), "lowpass")


def _recursive(
    function: str, order: Value, ripples: list[Value], cutoff: Value, more: Value, nargout: int
) -> Value:
    """The coefficients or, for three outputs, the zeros, poles and gain."""
    from scipy import signal

    rest, flags = split_flags(function, more, [*_BANDS, "s"])
    padded(function, rest, 0)
    edges = flat(cutoff) if "s" in flags else _edges(function, cutoff)
    zeros, poles, gain = getattr(signal, function)(
        as_int(order),
        *map(as_scalar, ripples),
        edges.squeeze(),
        _band(function, edges, flags),
        analog="s" in flags,
        output="zpk",
    )
    if nargout > 2:
        return column(zeros), column(poles), gain
    forward, feedback = signal.zpk2tf(zeros, poles, gain)
    return np.pad(forward, (len(feedback) - len(forward), 0)), feedback


@builtin
def butter(order: Value, cutoff: Value, *more: Value, nargout: int = 1) -> Value:
    """A Butterworth filter."""
    return _recursive("butter", order, [], cutoff, more, nargout)


@builtin
def cheby1(order: Value, ripple: Value, cutoff: Value, *more: Value, nargout: int = 1) -> Value:
    """A Chebyshev filter with ripple in the passband."""
    return _recursive("cheby1", order, [ripple], cutoff, more, nargout)


@builtin
def cheby2(order: Value, loss: Value, cutoff: Value, *more: Value, nargout: int = 1) -> Value:
    """A Chebyshev filter with ripple in the stopband."""
    return _recursive("cheby2", order, [loss], cutoff, more, nargout)


@builtin
def ellip(
    order: Value, ripple: Value, loss: Value, cutoff: Value, *more: Value, nargout: int = 1
) -> Value:
    """An elliptic filter."""
    return _recursive("ellip", order, [ripple, loss], cutoff, more, nargout)


def _least_order(
    function: str, passband: Value, stopband: Value, ripple: Value, loss: Value
) -> tuple[float, Grid, float, bool]:
    """The order, the warped passband, the prototype's stop edge, and whether it is inverted."""
    from scipy import signal

    kept, stopped = (np.tan(np.pi / 2 * _edges(function, each)) for each in (passband, stopband))
    if len(kept) != len(stopped) or len(kept) > 2:
        raise MatlabError(f"{function}: the bands need one edge each, or two each.")
    if len(kept) == 1:
        ratios, is_inverted = stopped / kept, stopped[0] < kept[0]
    else:
        ratios, is_inverted = (stopped - kept.prod() / stopped) / np.ptp(kept), stopped[0] > kept[0]
    edge = np.abs(1 / ratios if is_inverted else ratios).min()
    order = getattr(signal, function)(1.0, edge, as_scalar(ripple), as_scalar(loss), analog=True)[0]
    return float(order), kept, edge, is_inverted


@builtin
def buttord(passband: Value, stopband: Value, ripple: Value, loss: Value) -> tuple[float, Grid]:
    """The least order for `butter`, and the cutoff that just meets the loss in the stopband."""
    order, kept, edge, is_inverted = _least_order("buttord", passband, stopband, ripple, loss)
    cutoff = edge / (10 ** (as_scalar(loss) / 10) - 1) ** (0.5 / order)
    scale = 1 / cutoff if is_inverted else cutoff
    if len(kept) == 1:
        return order, np.arctan(kept * scale) * 2 / np.pi
    half = scale * np.ptp(kept) / 2
    return order, np.arctan(np.sqrt(half**2 + kept.prod()) + np.array([-half, half])) * 2 / np.pi


@builtin
def cheb1ord(passband: Value, stopband: Value, ripple: Value, loss: Value) -> Value:
    """The least order for `cheby1`, and its cutoff."""
    return _least_order("cheb1ord", passband, stopband, ripple, loss)[0], passband


@builtin
def cheb2ord(passband: Value, stopband: Value, ripple: Value, loss: Value) -> Value:
    """The least order for `cheby2`, and its cutoff."""
    return _least_order("cheb2ord", passband, stopband, ripple, loss)[0], stopband


@builtin
def ellipord(passband: Value, stopband: Value, ripple: Value, loss: Value) -> Value:
    """The least order for `ellip`, and its cutoff."""
    return _least_order("ellipord", passband, stopband, ripple, loss)[0], passband


@builtin
def iirnotch(frequency: Value, width: Value) -> Value:
    """A second-order notch, whose width is taken at half power."""
    from scipy import signal

    centre = as_scalar(_edges("iirnotch", frequency))
    return signal.iirnotch(centre, centre / as_scalar(width))


@builtin
def fir1(order: Value, cutoff: Value, *more: Value) -> Grid:
    """A finite impulse response by the window method, by default with Hamming's window."""
    from scipy.signal import firwin

    rest, flags = split_flags("fir1", more, [*_BANDS, "DC-0", "DC-1", "scale", "noscale"])
    (window,), edges = padded("fir1", rest, 1), _edges("fir1", cutoff)
    starts_open = (
        not flags & {"high", "DC-0"} if len(edges) == 1 else bool(flags & {"stop", "DC-1"})
    )
    ends_open = starts_open == (len(edges) % 2 == 0)
    # An odd order has a zero at half the sample rate, so it is raised if that must pass.
    length = as_int(order) + 1 + (ends_open and as_int(order) % 2)
    taper = flat(window) if given(window) else np.hamming(length)
    if len(taper) != length:
        raise MatlabError(f"fir1: the window needs {length} elements, but has {len(taper)}.")
    taps = taper * firwin(length, edges, window="boxcar", pass_zero=starts_open, scale=False)
    if "noscale" in flags:
        return taps
    passband = 1 if len(edges) == 1 else edges[:2].mean()
    centre = 0 if starts_open else passband  # the frequency at which the gain is made 1
    return taps / abs(taps @ np.exp(-1j * np.pi * centre * np.arange(length)))


@command
def freqz(b: Value, a: Value = 1.0, *more: Value, nargout: int = 1) -> Value:
    """The frequency response, at a number of points or at given ones; without outputs, its plot."""
    from scipy import signal

    rest, flags = split_flags("freqz", more, ["whole", "half"])
    points, rate = padded("freqz", rest, 2)
    is_listed = given(points) and count_of(points) > 1
    points = points if given(points) else 512.0
    where = flat(points) if is_listed else as_int(points)
    per_second = as_scalar(rate) if given(rate) else 2 * np.pi
    if min(np.shape(b) or (1,)) > 1:
        raise MatlabError("freqz needs the coefficients as two vectors.")
    at, response = signal.freqz(flat(b), flat(a), where, "whole" in flags, fs=per_second)
    if nargout:
        model = points if is_listed else column(at)
        return lying_like(model, response), lying_like(model, at)
    curves = {
        "Magnitude (dB)": 20 * np.log10(np.abs(response)),
        "Phase (degrees)": np.degrees(np.unwrap(np.angle(response))),
    }
    unit = "Hz" if given(rate) else r"\times\pi rad/sample"
    for place, (label, curve) in enumerate(curves.items(), 1):
        call("subplot", 2.0, 1.0, float(place), nargout=0)
        call("plot", column(at if given(rate) else at / np.pi), column(curve), nargout=0)
        call("xlabel", f"Frequency ({unit})", nargout=0)
        call("ylabel", label, nargout=0)
        call("grid", "on", nargout=0)
    return None
