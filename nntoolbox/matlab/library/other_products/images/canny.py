"""Canny's edge detector (1986)."""

import math

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_double, as_scalar
from nntoolbox.matlab.library.arguments import given
from nntoolbox.messages import notice_once

_QUIET_SHARE = 0.7  # of the pixels, which lie below the automatic upper threshold
_LOW_RATIO = 0.4


def canny_edges(
    pixels: np.ndarray, thresholds: Value = None, sigma: Value = None
) -> tuple[np.ndarray, np.ndarray]:
    """The edges and both thresholds. An edge stays above the low one, and reaches the high one."""
    from scipy import ndimage

    notice_once("edge's 'canny' has filters of its own, so some pixels can differ from MATLAB's.")
    width = as_scalar(sigma) if given(sigma) else math.sqrt(2)
    slopes = np.array(
        [
            ndimage.gaussian_filter(pixels, width, order, mode="nearest")
            for order in [(1, 0), (0, 1)]
        ]
    )
    strength = np.hypot(*slopes)
    steps = slopes / np.maximum(abs(slopes).max(axis=0), np.finfo(float).tiny)
    strength = (strength / (strength.max() or 1)).round(12)  # so that a step's two sides tie
    limits = as_double(thresholds if given(thresholds) else _automatic(strength)).ravel()
    low, high = limits if len(limits) == 2 else (_LOW_RATIO * limits[0], limits[0])
    if not 0 <= low < high:
        raise MatlabError("edge: the thresholds must be [low high], with 0 <= low < high.")
    ahead, behind = (
        ndimage.map_coordinates(strength, np.indices(pixels.shape) + way, order=1, mode="nearest")
        for way in (steps, -steps)
    )
    weak = (strength >= ahead.round(12)) & (strength > behind.round(12)) & (strength > low)
    found = ndimage.binary_propagation(weak & (strength > high), np.ones((3, 3)), weak)
    return found, np.array([low, high])


def _automatic(strength: np.ndarray) -> float:
    return (math.floor(64 * np.quantile(strength, _QUIET_SHARE)) + 1) / 64
