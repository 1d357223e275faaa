"""Changing a signal's sample rate."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, builtin
from nntoolbox.matlab.library.arguments import Grid, along, floats
from nntoolbox.matlab.library.other_products.signals.filter_design import cheby1
from nntoolbox.matlab.library.other_products.signals.filters import filtfilt
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments.name_value import unknown_option

_LARGEST_STEP = 13  # beyond it, the coefficients of decimate's filter lose their accuracy


def _factor(function: str, number: Value) -> int:
    if as_int(number) < 1:
        raise MatlabError(f"{function}: the factor must be a positive integer.")
    return as_int(number)


@builtin
def downsample(x: Value, step: Value, phase: Value = 0.0) -> Grid:
    """Every n-th sample."""
    array, axis = along(floats(x))
    return array.take(range(as_int(phase), array.shape[axis], _factor("downsample", step)), axis)


@builtin
def upsample(x: Value, step: Value, phase: Value = 0.0) -> Grid:
    """The samples, with n - 1 zeros to each."""
    array, axis = along(floats(x))
    count = _factor("upsample", step)
    if not 0 <= as_int(phase) < count:
        raise MatlabError(f"upsample: the phase must be from 0 to {count - 1}.")
    spread = np.zeros_like(array.repeat(count, axis))
    np.moveaxis(spread, axis, 0)[as_int(phase) :: count] = np.moveaxis(array, axis, 0)
    return spread


@builtin
def resample(x: Value, up: Value, down: Value, *more: Value) -> Grid:
    """The signal at ``up / down`` times the rate, through a Kaiser-windowed low-pass filter."""
    from scipy.signal import resample_poly

    if more or np.size(up) != 1:
        raise NotSupportedError("resample is supported as resample(x, p, q) only.")
    array, axis = along(floats(x))
    return resample_poly(array, _factor("resample", up), _factor("resample", down), axis)


@builtin
def decimate(x: Value, step: Value, order: Value = 8.0, kind: Value = "iir") -> Grid:
    """Every n-th sample of the low-passed signal, counted back from the last."""
    for option in (order, kind):
        if isinstance(option, str) and option.lower() != "iir":
            raise unknown_option("decimate", option)
    count = _factor("decimate", step)
    if count > _LARGEST_STEP:
        raise NotSupportedError(f"decimate by more than {_LARGEST_STEP}: do it in several steps.")
    if count == 1:
        return floats(x)
    forward, feedback = cheby1(order, 0.05, 0.8 / count)
    smooth, axis = along(filtfilt(forward, feedback, x))
    return downsample(smooth, step, float((smooth.shape[axis] - 1) % count))
