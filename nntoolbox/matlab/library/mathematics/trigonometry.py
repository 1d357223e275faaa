"""Trigonometric and hyperbolic functions, and changes of coordinates."""

import math

import numpy as np

from nntoolbox.matlab.core import Value, as_scalar, builtin
from nntoolbox.matlab.library.arguments import Grid, along, expanded, floats, given
from nntoolbox.matlab.library.mathematics.elementwise import each, each_pair, real_within

_DEGREES = 180 / math.pi
_arcsin = real_within(np.arcsin, -1, 1)
_arccos = real_within(np.arccos, -1, 1)
_arctanh = real_within(np.arctanh, -1, 1)


def _sine_of_degrees(x: Grid, quarter_turns: int = 0) -> Grid:
    """Exact at multiples of 90 degrees, since whole quarter turns are taken out first."""
    quarters = np.rint(x / 90)
    rest = (x - 90 * quarters) * (math.pi / 180)
    quadrant = (quarters + quarter_turns) % 4
    size = np.where(quadrant % 2 == 0, np.sin(rest), np.cos(rest))
    return np.where(quadrant < 2, size, 0 - size)


def _tangent_of_degrees(x: Grid) -> Grid:
    return _sine_of_degrees(x) / _sine_of_degrees(x, 1)


sin = builtin(each(np.sin), scalar=math.sin)
cos = builtin(each(np.cos), scalar=math.cos)
tan = builtin(each(np.tan), scalar=math.tan)
sec = builtin(each(lambda x: 1 / np.cos(x)))
csc = builtin(each(lambda x: 1 / np.sin(x)))
cot = builtin(each(lambda x: 1 / np.tan(x)))
asin = builtin(each(_arcsin), scalar=math.asin)
acos = builtin(each(_arccos), scalar=math.acos)
atan = builtin(each(np.arctan), scalar=math.atan)
asec = builtin(each(lambda x: _arccos(1 / x)))
acsc = builtin(each(lambda x: _arcsin(1 / x)))
acot = builtin(each(lambda x: np.arctan(1 / x)))
atan2 = builtin(each_pair("atan2", np.arctan2), scalar=math.atan2)
sinh = builtin(each(np.sinh), scalar=math.sinh)
cosh = builtin(each(np.cosh), scalar=math.cosh)
tanh = builtin(each(np.tanh), scalar=math.tanh)
sech = builtin(each(lambda x: 1 / np.cosh(x)))
csch = builtin(each(lambda x: 1 / np.sinh(x)))
coth = builtin(each(lambda x: 1 / np.tanh(x)))
asinh = builtin(each(np.arcsinh), scalar=math.asinh)
acosh = builtin(each(real_within(np.arccosh, 1)), scalar=math.acosh)
atanh = builtin(each(_arctanh), scalar=math.atanh)
acoth = builtin(each(lambda x: _arctanh(1 / x)))
sind = builtin(each(_sine_of_degrees))
cosd = builtin(each(lambda x: _sine_of_degrees(x, 1)))
tand = builtin(each(_tangent_of_degrees))
secd = builtin(each(lambda x: 1 / _sine_of_degrees(x, 1)))
cscd = builtin(each(lambda x: 1 / _sine_of_degrees(x)))
cotd = builtin(each(lambda x: 1 / _tangent_of_degrees(x)))
sinpi = builtin(each(lambda x: _sine_of_degrees(180 * x)))
cospi = builtin(each(lambda x: _sine_of_degrees(180 * x, 1)))
asind = builtin(each(lambda x: _DEGREES * _arcsin(x)))
acosd = builtin(each(lambda x: _DEGREES * _arccos(x)))
atand = builtin(each(lambda x: _DEGREES * np.arctan(x)))
acotd = builtin(each(lambda x: _DEGREES * np.arctan(1 / x)))
atan2d = builtin(each_pair("atan2d", lambda y, x: _DEGREES * np.arctan2(y, x)))
deg2rad = builtin(each(np.radians), scalar=math.radians)
rad2deg = builtin(each(np.degrees), scalar=math.degrees)


@builtin
def unwrap(phase: Value, jump: Value = None, dim: Value = None) -> Grid:
    """Phase angles without their jumps of a whole turn."""
    array, axis = along(floats(phase), dim)
    return np.unwrap(array, as_scalar(jump) if given(jump) else None, axis)


@builtin
def cart2pol(x: Value, y: Value, z: Value = None) -> Value:
    """Angle and radius from Cartesian coordinates."""
    polar = atan2(y, x), np.hypot(*expanded("cart2pol", floats(x), floats(y)))
    return polar if z is None else (*polar, z)


@builtin
def pol2cart(angle: Value, radius: Value, z: Value = None) -> Value:
    """Cartesian coordinates from angle and radius."""
    theta, rho = expanded("pol2cart", floats(angle), floats(radius))
    plane = rho * np.cos(theta), rho * np.sin(theta)
    return plane if z is None else (*plane, z)


@builtin
def cart2sph(x: Value, y: Value, z: Value) -> Value:
    """Azimuth, elevation and radius from Cartesian coordinates."""
    azimuth, ground = cart2pol(x, y)
    return azimuth, *cart2pol(ground, z)


@builtin
def sph2cart(azimuth: Value, elevation: Value, radius: Value) -> Value:
    """Cartesian coordinates from azimuth, elevation and radius."""
    return pol2cart(azimuth, *pol2cart(elevation, radius))
