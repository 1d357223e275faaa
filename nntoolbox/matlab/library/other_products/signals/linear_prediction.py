"""Linear prediction, whose coefficients scripts take as the features of speech and EEG."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_int, builtin
from nntoolbox.matlab.library.arguments import Grid, column, given, observations
from nntoolbox.messages import NotSupportedError

Model = tuple[Grid, float, Grid]  # the polynomial, the error's power, the reflection coefficients


def _extended(polynomial: Grid, reflection: float) -> Grid:
    longer = np.append(polynomial, 0.0)
    return longer + reflection * longer[::-1]


def _from_correlations(correlations: Grid, order: int) -> Model:
    polynomial, power, reflections = np.ones(1), correlations[0], np.zeros(order)
    for step in range(order):
        reflections[step] = -(polynomial @ correlations[step + 1 : 0 : -1]) / power
        polynomial = _extended(polynomial, reflections[step])
        power *= 1 - reflections[step] ** 2
    return polynomial, power, reflections


def _yule_walker(signal: Grid, order: int) -> Model:
    sums = np.correlate(np.pad(signal, (0, order)), signal)
    return _from_correlations(sums / len(signal), order)


def _burg(signal: Grid, order: int) -> Model:
    polynomial, power, reflections = np.ones(1), np.mean(signal**2), np.zeros(order)
    ahead = behind = signal
    for step in range(order):
        ahead, behind = ahead[1:], behind[:-1]
        reflection = reflections[step] = -2 * (ahead @ behind) / (ahead @ ahead + behind @ behind)
        ahead, behind = ahead + reflection * behind, behind + reflection * ahead
        polynomial = _extended(polynomial, reflection)
        power *= 1 - reflection**2
    return polynomial, power, reflections


def _each_column(
    function: str, fit: Callable[[Grid, int], Model], x: Value, order: Value
) -> tuple[Grid, Grid, Grid]:
    signals = observations(function, x)
    if np.iscomplexobj(signals):
        raise NotSupportedError(f"{function} is supported for real signals only.")
    count = as_int(order) if given(order) else len(signals) - 1
    if not 0 <= count < len(signals):
        raise MatlabError(f"{function}: the order must be from 0 to {len(signals) - 1}.")
    polynomials, powers, reflections = zip(*(fit(each, count) for each in signals.T), strict=True)
    return np.array(polynomials), column(powers), np.array(reflections).T


@builtin
def levinson(correlations: Value, order: Value = None) -> Value:
    """The prediction polynomial for an autocorrelation, its error, and the reflections."""
    return _each_column("levinson", _from_correlations, correlations, order)


@builtin
def lpc(x: Value, order: Value = None) -> Value:
    """The prediction polynomial of each column, as a row, and the variance of its error."""
    return _each_column("lpc", _yule_walker, x, order)[:2]


@builtin
def aryule(x: Value, order: Value) -> Value:
    """An autoregressive model by the Yule-Walker equations."""
    polynomials, powers, reflections = _each_column("aryule", _yule_walker, x, order)
    return polynomials, powers.T, reflections


@builtin
def arburg(x: Value, order: Value) -> Value:
    """An autoregressive model by Burg's method."""
    polynomials, powers, reflections = _each_column("arburg", _burg, x, order)
    return polynomials, powers.T, reflections
