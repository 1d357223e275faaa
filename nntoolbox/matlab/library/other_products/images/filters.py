"""Smoothing images, finding their edges and adding noise."""

import math

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_double,
    as_scalar,
    builtin,
    call,
    cast,
    is_empty,
    is_text,
)
from nntoolbox.matlab.library.arrays.rearranging import padarray
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.other_products.images.canny import canny_edges
from nntoolbox.matlab.library.other_products.images.pixels import (
    from_unit,
    full_range,
    grey_image,
    im2double,
)

_PADDINGS = ("replicate", "symmetric", "circular")
_GRADIENTS = {"sobel": [1.0, 2.0, 1.0], "prewitt": [1.0, 1.0, 1.0]}


def _extents(size: Value, default: int) -> np.ndarray:
    return np.resize(default if is_empty(size) else as_double(size), 2).astype(int)


@builtin
def fspecial(kind: Value, size: Value = None, sigma: Value = 0.5) -> np.ndarray:
    """A filter by name."""
    known = ("average", "gaussian", "log", "laplacian", "unsharp", *_GRADIENTS)
    name = one_of("fspecial", kind, *known)
    if name in _GRADIENTS:
        return np.outer([1, 0, -1], _GRADIENTS[name]) + 0.0
    if name in ("laplacian", "unsharp"):
        alpha = 0.2 if size is None else as_scalar(size)
        side = [alpha, 1 - alpha, alpha]
        laplacian = np.array([side, [1 - alpha, -4, 1 - alpha], side]) / (alpha + 1)
        return laplacian if name == "laplacian" else np.pad([[1.0]], 1) - laplacian
    extents = _extents(size, 5 if name == "log" else 3)
    if name == "average":
        return np.full(extents, 1 / extents.prod())
    squares = np.add.outer(*((np.arange(n) - (n - 1) / 2) ** 2 for n in extents))
    bell = np.exp(-squares / (2 * sigma**2))
    bell[bell < np.finfo(float).eps * bell.max()] = 0
    bell /= bell.sum()
    curvature = bell * (squares - 2 * sigma**2) / sigma**4
    return bell if name == "gaussian" else curvature - curvature.mean()


@builtin
def imfilter(image: Value, weights: Value, *options: Value) -> np.ndarray:
    """Each layer correlated with a filter, with zeros beyond the edge by default."""
    from scipy.signal import correlate2d

    known = (*_PADDINGS, "same", "full", "corr", "conv")
    words = [one_of("imfilter", each, *known) for each in options if is_text(each)]
    border = [word for word in words if word in _PADDINGS] + [x for x in options if not is_text(x)]
    kernel = as_double(weights)[::-1, ::-1] if "conv" in words else as_double(weights)
    pixels, reach = as_array(image), np.array(kernel.shape) - 1
    padded = np.atleast_3d(padarray(as_double(pixels), reach, *border))
    result = np.dstack([correlate2d(layer, kernel, "valid") for layer in np.moveaxis(padded, 2, 0)])
    if "full" not in words:
        (top, left), (height, width) = (reach + 1) // 2, pixels.shape[:2]
        result = result[top : top + height, left : left + width]
    result = result[..., 0] if pixels.ndim == 2 else result
    return result >= 0.5 if pixels.dtype == bool else cast(result, pixels.dtype)


@builtin
def imgaussfilt(image: Value, *more: Value) -> np.ndarray:
    """Smoothed by a Gaussian of this standard deviation."""
    sigma = as_scalar(more[0]) if len(more) % 2 else 0.5
    size = 2.0 * math.ceil(2 * sigma) + 1
    options = name_values(
        "imgaussfilt", more[len(more) % 2 :], FilterSize=size, Padding="replicate"
    )
    return imfilter(image, fspecial("gaussian", options["FilterSize"], sigma), options["Padding"])


@builtin
def ssim(image: Value, reference: Value, *pairs: Value) -> tuple[float, np.ndarray]:
    """Structural similarity (Wang and others, 2004), and its value around each pixel."""
    from scipy import ndimage

    black, white = full_range(as_array(image).dtype)
    options = name_values("ssim", pairs, DynamicRange=float(white - black), Radius=1.5)
    x, y = as_double(image), as_double(reference)
    if x.shape != y.shape or as_array(image).dtype != as_array(reference).dtype:
        raise MatlabError("ssim: the two images must have the same size and class.")
    sigma, span = as_scalar(options["Radius"]), as_scalar(options["DynamicRange"])
    mx, my, xx, yy, xy = (
        ndimage.gaussian_filter(each, sigma, mode="nearest", truncate=math.ceil(3 * sigma) / sigma)
        for each in (x, y, x * x, y * y, x * y)
    )
    c1, c2 = (0.01 * span) ** 2, (0.03 * span) ** 2
    brightness = (2 * mx * my + c1) / (mx**2 + my**2 + c1)
    local = brightness * (2 * (xy - mx * my) + c2) / (xx - mx**2 + yy - my**2 + c2)
    return local.mean(), local


@builtin
def medfilt2(image: Value, *more: Value) -> np.ndarray:
    """The median around each pixel, with zeros beyond the edge by default."""
    from scipy import ndimage

    pixels = grey_image("medfilt2", image)
    extents = _extents(next((each for each in more if not is_text(each)), None), 3)
    words = [one_of("medfilt2", each, "zeros", "symmetric") for each in more if is_text(each)]
    mode, count = "reflect" if "symmetric" in words else "constant", int(extents.prod())
    middles = [
        ndimage.rank_filter(as_double(pixels), rank, extents, mode=mode, origin=extents % 2 - 1)
        for rank in {(count - 1) // 2, count // 2}
    ]
    return cast(np.mean(middles, axis=0), pixels.dtype)


@builtin
def edge(image: Value, method: Value = "sobel", *more: Value) -> tuple[np.ndarray, Value]:
    """Where the Sobel, Prewitt or Canny gradient peaks above a threshold, and that threshold."""
    name = one_of("edge", method, *_GRADIENTS, "canny")
    if name == "canny":
        return canny_edges(im2double(grey_image("edge", image)), *more)
    kernel = fspecial(name)
    known = ("both", "horizontal", "vertical", "thinning", "nothinning")
    words = [one_of("edge", each, *known) for each in more if is_text(each)]
    pixels = im2double(grey_image("edge", image))
    down, across = (
        np.abs(imfilter(pixels, each / np.abs(kernel).sum(), "replicate")) * (unwanted not in words)
        for each, unwanted in ((kernel, "vertical"), (kernel.T, "horizontal"))
    )
    strength = down**2 + across**2
    given = [as_scalar(each) for each in more if not (is_text(each) or is_empty(each))]
    cutoff = given[0] ** 2 if given else 4 * strength.mean()
    found = strength > cutoff
    if "nothinning" not in words:
        around, slack = np.pad(strength, 1), 100 * np.finfo(float).eps
        sideways = (around[1:-1, :-2] <= strength) & (strength > around[1:-1, 2:])
        upright = (around[:-2, 1:-1] <= strength) & (strength > around[2:, 1:-1])
        found &= (sideways & (across >= down - slack)) | (upright & (down >= across - slack))
    return found, math.sqrt(cutoff)


@builtin
def imnoise(image: Value, kind: Value = "gaussian", *amounts: Value) -> np.ndarray:
    """With Gaussian, salt-and-pepper or speckle noise, drawn from the script's random stream."""
    name = one_of("imnoise", kind, "gaussian", "salt & pepper", "speckle")
    pixels, given = im2double(image), list(map(as_scalar, amounts))
    draws = as_double(call("randn" if name == "gaussian" else "rand", np.array(pixels.shape)))
    if name == "gaussian":
        mean, variance = given + [0, 0.01][len(given) :]
        pixels = pixels + math.sqrt(variance) * draws + mean
    elif name == "speckle":
        pixels = pixels + math.sqrt(12 * [*given, 0.05][0]) * pixels * (draws - 0.5)
    else:
        density = [*given, 0.05][0]
        pixels = np.where(draws < density, draws >= density / 2, pixels)
    return from_unit(np.clip(pixels, 0, 1), as_array(image).dtype)
