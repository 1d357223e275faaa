"""Resizing, cropping and rotating images."""

import math
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_double,
    as_scalar,
    builtin,
    cast,
    is_text,
    is_true,
)
from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.messages import NotSupportedError

Kernel = Callable[[np.ndarray], np.ndarray]


def _cubic(offsets: np.ndarray) -> np.ndarray:
    """Keys's cubic convolution kernel, with a = -1/2."""
    x = np.abs(offsets)
    near, far = 1.5 * x**3 - 2.5 * x**2 + 1, -0.5 * x**3 + 2.5 * x**2 - 4 * x + 2
    return np.where(x <= 1, near, far * (x <= 2))


def _lanczos(lobes: int) -> tuple[Kernel, int]:
    return lambda x: np.sinc(x) * np.sinc(x / lobes) * (np.abs(x) < lobes), 2 * lobes


_KERNELS: dict[str, tuple[Kernel, int]] = {
    **dict.fromkeys(("nearest", "box"), (lambda x: 1.0 * ((x >= -0.5) & (x < 0.5)), 1)),
    **dict.fromkeys(("bilinear", "triangle"), (lambda x: np.maximum(1 - np.abs(x), 0), 2)),
    **dict.fromkeys(("bicubic", "cubic"), (_cubic, 4)),
    "lanczos2": _lanczos(2),
    "lanczos3": _lanczos(3),
}


def _resampled(
    pixels: np.ndarray, size: int, scale: float, method: str, smooth: bool
) -> np.ndarray:
    """Resize the first axis. Shrinking widens the kernel, and edges are mirrored."""
    kernel, support = _KERNELS[method]
    squeeze = scale if smooth and scale < 1 else 1
    width = support / squeeze
    centres = np.arange(1, size + 1)[:, None] / scale + 0.5 * (1 - 1 / scale)
    sources = np.floor(centres - width / 2) + np.arange(math.ceil(width) + 2)
    weights = kernel(squeeze * (centres - sources))
    weights /= weights.sum(axis=1, keepdims=True)
    mirrored = np.r_[: len(pixels), len(pixels) - 1 : -1 : -1]
    rows = mirrored[(sources.astype(int) - 1) % len(mirrored)]
    flat = pixels.reshape(len(pixels), -1)
    result = np.zeros((size, flat.shape[1]))
    for tap in np.flatnonzero(weights.any(axis=0)):
        result += weights[:, tap, None] * flat[rows[:, tap]]
    return cast(result, pixels.dtype).reshape(size, *pixels.shape[1:])


def _new_size(old: np.ndarray, scale: Value, size: Value) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns wanted, and the scale of each."""
    if size is None:
        scales = np.resize(as_double(scale), 2)
        new = np.ceil(scales * old)
    else:
        new = as_double(size).ravel()
        if len(new) != 2:
            raise MatlabError("imresize takes one scale, or a size as [rows columns].")
        scales = new / old
        if np.isnan(new).any():
            scales = np.full(2, np.fmax(*scales))
        new = np.ceil(np.where(np.isnan(new), scales * old, new))
    if not (new >= 1).all() or not old.all():
        raise MatlabError("imresize needs an image with pixels, and a positive scale or size.")
    check_size(new.tolist())
    return new.astype(int), scales


@builtin
def imresize(image: Value, *more: Value) -> np.ndarray:
    """An image at another scale or size: bicubic by default, and smoothed where it shrinks."""
    rest, given = list(more), {"Scale": None, "OutputSize": None, "Method": "bicubic"}
    if rest and not is_text(rest[0]):
        given["Scale" if np.size(more[0]) == 1 else "OutputSize"] = rest.pop(0)
    if len(rest) % 2:
        given["Method"] = rest.pop(0)
    options = name_values("imresize", rest, **given, Antialiasing=None)
    method = one_of("imresize", options["Method"], *_KERNELS)
    smooth = method != "nearest" if options["Antialiasing"] is None else options["Antialiasing"]
    source = as_array(image)
    size, scales = _new_size(np.array(source.shape[:2]), options["Scale"], options["OutputSize"])
    pixels = source * np.uint8(255) if source.dtype == bool else source
    for axis in np.argsort(scales, kind="stable"):
        turned = pixels.swapaxes(0, axis)
        resized = _resampled(turned, size[axis], scales[axis], method, is_true(smooth))
        pixels = resized.swapaxes(0, axis)
    return pixels > 128 if source.dtype == bool else pixels


@builtin
def imcrop(image: Value, rectangle: Value = None) -> np.ndarray:
    """The pixels that ``[x y width height]`` touches, which is one more than it spans."""
    if rectangle is None:
        raise NotSupportedError("imcrop by mouse is not supported. Give [x y width height].")
    left, top, width, height = np.floor(as_double(rectangle).ravel() + 0.5).astype(int)
    rows, columns = (slice(max(a - 1, 0), max(a + n, 0)) for a, n in ((top, height), (left, width)))
    return as_array(image)[rows, columns]


@builtin
def imrotate(image: Value, angle: Value, *options: Value) -> np.ndarray:
    """An image turned anticlockwise about its centre, with black where it had no pixels."""
    from scipy import ndimage

    words = [one_of("imrotate", each, "nearest", "bilinear", "crop", "loose") for each in options]
    pixels, degrees = as_array(image), as_scalar(angle)
    old = np.array(pixels.shape[:2])
    if degrees % 90 == 0 and ("crop" not in words or old[0] == old[1] or degrees % 180 == 0):
        return np.rot90(pixels, int(degrees // 90))
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn = np.array([[cosine, sine], [-sine, cosine]])
    size = old if "crop" in words else np.ceil(np.abs(turn) @ old - 1e-9).astype(int)
    offset = (old - 1) / 2 - turn @ (size - 1) / 2
    order = int("bilinear" in words)
    layers = [
        ndimage.affine_transform(
            layer, turn, offset, tuple(size), order=order, mode="grid-constant"
        )
        for layer in np.moveaxis(np.atleast_3d(as_double(pixels)), 2, 0)
    ]
    turned = np.dstack(layers)
    return turned >= 0.5 if pixels.dtype == bool else cast(turned, pixels.dtype)
