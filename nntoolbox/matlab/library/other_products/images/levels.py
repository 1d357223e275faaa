"""Grey levels: histograms, thresholds, contrast and texture."""

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    Value,
    as_array,
    as_double,
    as_int,
    as_scalar,
    as_texts,
    builtin,
    call,
    command,
    is_empty,
    is_text,
    is_true,
)
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.other_products.images.pixels import (
    from_unit,
    full_range,
    grey_image,
    im2double,
    im2gray,
    im2uint8,
    ind2gray,
)
from nntoolbox.values import Struct


def _bins(image: Value, count: int) -> np.ndarray:
    """For each pixel, the number of the nearest of the evenly spaced grey levels."""
    return (np.clip(np.nan_to_num(im2double(image)), 0, 1) * (count - 1) + 0.5).astype(int)


def _histogram(image: Value, count: int = 256) -> np.ndarray:
    return np.bincount(_bins(image, count).ravel(), minlength=count).astype(float)


@command
def imhist(image: Value, bins: Value = None, *, nargout: int = 1) -> tuple[Value, Value] | None:
    """How many pixels have each grey level, and those levels. Without outputs, a plot."""
    dtype = as_array(image).dtype
    usual = 2 if dtype.kind == "b" else 256
    count = usual if bins is None else as_int(bins)
    counts, levels = _histogram(image, count), np.linspace(*full_range(dtype), count)
    if nargout:
        return counts[:, None], levels[:, None]
    call("bar", levels, counts, nargout=0)
    return None


@builtin
def graythresh(image: Value) -> tuple[float, float]:
    """Otsu's threshold, from 0 to 1, and the share of the variance that it explains."""
    shares, levels = _histogram(image) / as_array(image).size, np.arange(256)
    darker, moment = np.cumsum(shares), np.cumsum(shares * levels)
    splits = (darker > 0) & (levels < np.flatnonzero(shares)[-1])
    if not splits.any():
        return 0.0, 0.0
    between = (moment[-1] * darker - moment)[splits] ** 2 / (darker * (1 - darker))[splits]
    variance = shares @ (levels - moment[-1]) ** 2
    return levels[splits][between == between.max()].mean() / 255, between.max() / variance


def _above(pixels: np.ndarray, level: Value) -> np.ndarray:
    black, white = full_range(pixels.dtype)
    return pixels if pixels.dtype == bool else pixels > black + (white - black) * as_double(level)


@builtin
def im2bw(image: Value, *more: Value) -> np.ndarray:
    """The pixels brighter than a level, which is 0.5 by default."""
    if more and np.size(more[0]) != 1:
        image, more = image if is_empty(more[0]) else ind2gray(image, more[0]), more[1:]
    return _above(im2gray(image), as_scalar(more[0]) if more else 0.5)


@builtin
def imbinarize(image: Value, level: Value = "global") -> np.ndarray:
    """The pixels brighter than a level, which is Otsu's by default."""
    if is_text(level):
        one_of("imbinarize", level, "global")
        level = graythresh(image)[0]
    return _above(as_array(image), level)


@builtin
def stretchlim(image: Value, tolerance: Value = 0.01) -> np.ndarray:
    """For each layer, the levels that cut off the darkest and the brightest hundredth."""
    pixels, ends = np.atleast_3d(as_array(image)), as_double(tolerance).ravel()
    low, high = ends if len(ends) == 2 else (ends[0], 1 - ends[0])
    count, limits = 256 if pixels.dtype == np.uint8 else 65536, []
    for layer in np.moveaxis(pixels, 2, 0):
        share = np.cumsum(_histogram(layer, count)) / layer.size
        first, last = np.argmax(share > low), np.argmax(share >= high)
        limits.append((first, last) if first < last else (0, count - 1))
    return np.array(limits).T / (count - 1)


@builtin
def imadjust(image: Value, old: Value = None, new: Value = EMPTY, gamma: Value = 1.0) -> np.ndarray:
    """With one range of brightness mapped to another; by default, stretched to fill them all."""
    if old is None:
        old = stretchlim(image)
    low, high = (0, 1) if is_empty(old) else as_double(old).reshape(2, -1)
    bottom, top = (0, 1) if is_empty(new) else as_double(new).reshape(2, -1)
    share = np.clip((im2double(image) - low) / (high - low), 0, 1) ** as_double(gamma).ravel()
    return from_unit(share * (top - bottom) + bottom, as_array(image).dtype)


@builtin
def histeq(image: Value, target: Value = 64.0) -> tuple[np.ndarray, np.ndarray]:
    """With a histogram that is flat over so many levels, or like a given one; and the mapping."""
    counts = _histogram(image)
    wanted = np.ones(as_int(target)) if np.size(target) == 1 else as_double(target).ravel()
    total = counts.sum()
    slack = np.r_[0, counts[1:-1], 0] / 2
    excess = np.cumsum(wanted * total / wanted.sum())[:, None] - np.cumsum(counts) + slack
    excess[excess < -total * np.sqrt(np.finfo(float).eps)] = total
    mapping = excess.argmin(axis=0) / (len(wanted) - 1)
    return from_unit(mapping[_bins(image, 256)], as_array(image).dtype), mapping


@builtin
def entropy(image: Value) -> float:
    """The entropy of the grey levels, in bits."""
    counts = _histogram(im2uint8(image))
    shares = counts[counts > 0] / counts.sum()
    return -shares @ np.log2(shares) + 0.0


@builtin
def graycomatrix(image: Value, *pairs: Value) -> tuple[np.ndarray, np.ndarray]:
    """How often each pair of grey levels occurs at each offset, and the image in those levels."""
    pixels = grey_image("graycomatrix", image)
    options = name_values(
        "graycomatrix",
        pairs,
        Offset=np.array([[0, 1.0]]),
        NumLevels=2.0 if pixels.dtype == bool else 8.0,
        GrayLimits=np.array(full_range(pixels.dtype), float),
        Symmetric=False,
    )
    count, limits, values = as_int(options["NumLevels"]), options["GrayLimits"], as_double(pixels)
    low, high = (values.min(), values.max()) if is_empty(limits) else as_double(limits).flat
    slope = count / (high - low) if high != low else 0
    levels = np.clip(np.floor(slope * values + (1 - slope * low)), 1, count).astype(int) - 1
    matrices = []
    for offset in as_double(options["Offset"]).astype(int):
        first, second = (
            levels[tuple(slice(max(-n, 0), -n if n > 0 else None) for n in shift)]
            for shift in (offset, -offset)
        )
        found = np.bincount((first * count + second).ravel(), minlength=count**2).reshape(count, -1)
        matrices.append(found + found.T if is_true(options["Symmetric"]) else found)
    return np.dstack(matrices), levels + 1


@builtin
def graycoprops(matrices: Value, *names: Value) -> Struct:
    """The contrast, correlation, energy and homogeneity of each co-occurrence matrix."""
    counts = np.atleast_3d(as_double(matrices))
    shares = counts / counts.sum(axis=(0, 1))
    row, column = np.indices((*counts.shape[:2], 1))[:2]

    def mean(values: np.ndarray) -> np.ndarray:
        return (values * shares).sum(axis=(0, 1))

    down, across = row - mean(row), column - mean(column)
    measures = {
        "Contrast": mean((row - column) ** 2),
        "Correlation": mean(down * across) / np.sqrt(mean(down**2) * mean(across**2)),
        "Energy": mean(shares),
        "Homogeneity": mean(1 / (1 + np.abs(row - column))),
    }
    asked = [word for name in names for text in as_texts(name) for word in text.split()]
    chosen = [one_of("graycoprops", word, *measures, "all") for word in asked or ["all"]]
    return Struct({k: v[None] for k, v in measures.items() if k in chosen or "all" in chosen})
