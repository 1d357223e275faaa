"""Morphology: growing, shrinking, filling and labelling the shapes in an image."""

import math
from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    MatlabObject,
    Value,
    as_array,
    as_double,
    as_int,
    as_scalar,
    builtin,
    cast,
    is_text,
)
from nntoolbox.matlab.library.arrays.rearranging import padarray
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.other_products.images.pixels import grey_image
from nntoolbox.messages import NotSupportedError


class Element(MatlabObject):
    """A flat structuring element."""

    class_name = "strel"

    def __init__(self, neighbourhood: np.ndarray) -> None:
        self.neighbourhood = neighbourhood

    def field(self, name: str) -> Value:
        return self.neighbourhood if name == "Neighborhood" else super().field(name)


def _distances(radius: int) -> np.ndarray:
    return np.abs(np.mgrid[-radius : radius + 1, -radius : radius + 1])


def _disk(radius: int, lines: int) -> np.ndarray:
    """From radius 3, the octagon that four periodic lines make (Adams, 1993), unless lines is 0."""
    if radius < 3 or not lines:
        return np.hypot(*_distances(radius)) <= radius
    if lines != 4:
        raise NotSupportedError(f"strel: a disk of {lines} lines is not supported. Use 0 or 4.")
    diagonal = int(2 * radius * math.tan(math.pi / 16) / math.sqrt(2))
    return _distances(radius - 1).sum(axis=0) <= 2 * (radius - 1 - diagonal)


def _line(length: float, degrees: float) -> np.ndarray:
    def rounded(numbers: np.ndarray) -> np.ndarray:
        return cast(numbers, np.int32).astype(int)

    angle = math.radians(degrees % 180)
    end = rounded((length - 1) / 2 * np.array([-math.sin(angle), math.cos(angle)]))
    points = rounded(np.linspace(-end, end, 2 * np.abs(end).max() + 1)) + np.abs(end)
    line = np.zeros(2 * np.abs(end) + 1, dtype=bool)
    line[tuple(points.T)] = True
    return line


@builtin
def strel(kind: Value, size: Value = None, extra: Value = 4.0) -> Element:
    """A structuring element, by the name of its shape or from a matrix."""
    if not is_text(kind):
        return kind if isinstance(kind, Element) else Element(as_array(kind) != 0)
    name = one_of("strel", kind, "disk", "square", "rectangle", "diamond", "line", "arbitrary")
    if name in ("square", "rectangle"):
        return Element(np.ones(np.resize(as_double(size), 2).astype(int), dtype=bool))
    if name == "diamond":
        return Element(_distances(as_int(size)).sum(axis=0) <= size)
    if name == "line":
        return Element(_line(as_scalar(size), as_scalar(extra)))
    return Element(_disk(as_int(size), as_int(extra))) if name == "disk" else strel(size)


def _extreme(image: Value, element: Value, grows: bool) -> np.ndarray:
    from scipy import ndimage

    pixels, footprint = as_array(image), strel(element).neighbourhood
    footprint = np.pad(footprint, [(1 - extent % 2, 0) for extent in footprint.shape])
    footprint = footprint.reshape(footprint.shape + (1,) * (pixels.ndim - 2))
    operate: Callable[..., np.ndarray] = ndimage.grey_dilation if grows else ndimage.grey_erosion
    beyond = -np.inf if grows else np.inf
    result = operate(as_double(pixels), footprint=footprint, mode="constant", cval=beyond)
    return result > 0 if pixels.dtype == bool else cast(result, pixels.dtype)


@builtin
def imdilate(image: Value, element: Value) -> np.ndarray:
    """With the bright parts grown."""
    return _extreme(image, element, grows=True)


@builtin
def imerode(image: Value, element: Value) -> np.ndarray:
    """With the bright parts shrunk."""
    return _extreme(image, element, grows=False)


@builtin
def imopen(image: Value, element: Value) -> np.ndarray:
    """Eroded and then dilated."""
    return imdilate(imerode(image, element), element)


@builtin
def imclose(image: Value, element: Value) -> np.ndarray:
    """Dilated and then eroded, on a black background that goes on past the edge."""
    margins = np.array(strel(element).neighbourhood.shape)
    padded = padarray(image, margins)
    closed = imerode(imdilate(padded, element), element)
    return closed[margins[0] : -margins[0], margins[1] : -margins[1]]


def _neighbours(function: str, connectivity: Value) -> np.ndarray:
    if as_int(connectivity) not in (4, 8):
        raise NotSupportedError(f"{function}: a connectivity other than 4 or 8 is not supported.")
    return _distances(1).sum(axis=0) <= as_int(connectivity) // 4


@builtin
def bwlabel(image: Value, connectivity: Value = 8.0) -> tuple[np.ndarray, int]:
    """Each connected shape numbered, in the order of the columns; and how many there are."""
    from scipy import ndimage

    pixels = grey_image("bwlabel", image)
    labels, count = ndimage.label(pixels.T != 0, _neighbours("bwlabel", connectivity))
    return labels.T.astype(int), count


@builtin
def bweuler(image: Value, connectivity: Value = 8.0) -> float:
    """The number of shapes less the number of their holes."""
    shapes = np.pad(grey_image("bweuler", image) != 0, 1)
    holes = bwlabel(~shapes, 12.0 - as_int(connectivity))[1] - 1
    return float(bwlabel(shapes, connectivity)[1] - holes)


@builtin
def bwareaopen(image: Value, least: Value, connectivity: Value = 8.0) -> np.ndarray:
    """Without the shapes of fewer pixels than this."""
    labels, _ = bwlabel(image, connectivity)
    return (np.bincount(labels.ravel())[labels] >= as_scalar(least)) & (labels > 0)


@builtin
def imclearborder(image: Value, connectivity: Value = 8.0) -> np.ndarray:
    """Without the shapes that touch the edge."""
    labels, _ = bwlabel(_binary("imclearborder", image), connectivity)
    inside = ~np.isin(labels, np.r_[0, labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return cast(inside, as_array(image).dtype)


def _binary(function: str, image: Value) -> np.ndarray:
    pixels = grey_image(function, image)
    if not np.isin(pixels, (0, 1)).all():
        raise NotSupportedError(f"{function} of a grey image is not supported. Use imbinarize.")
    return pixels != 0


@builtin
def imfill(image: Value, what: Value = "by mouse") -> np.ndarray:
    """With the holes in a binary image filled."""
    one_of("imfill", what if is_text(what) else "from locations", "holes")
    shapes = _binary("imfill", image)
    return cast(shapes | imclearborder(~shapes, 4.0), as_array(image).dtype)


@builtin
def bwperim(image: Value, connectivity: Value = 4.0) -> np.ndarray:
    """The pixels at the edge of each shape."""
    shapes = grey_image("bwperim", image) != 0
    return shapes & ~imerode(np.pad(shapes, 1), _neighbours("bwperim", connectivity))[1:-1, 1:-1]


@builtin
def bwarea(image: Value) -> float:
    """The area of the shapes, estimated from each 2x2 block of pixels."""
    pixels = np.pad(grey_image("bwarea", image) != 0, 1).astype(int)
    falling, rising = pixels[:-1, :-1] + pixels[1:, 1:], pixels[1:, :-1] + pixels[:-1, 1:]
    areas = np.array([0, 1 / 4, 1 / 2, 7 / 8, 1])[falling + rising]
    return areas.sum() + np.count_nonzero(np.abs(falling - rising) == 2) / 4


def _ring(shapes: np.ndarray) -> np.ndarray:
    """Each pixel's eight neighbours, anticlockwise from the east."""
    padded, (height, width) = np.pad(shapes, 1), shapes.shape
    corners = ((1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2))
    return np.array([padded[top : top + height, left : left + width] for top, left in corners])


def _thinned(shapes: np.ndarray) -> np.ndarray:
    """One pass of Guo and Hall's thinning, as Lam, Lee and Suen (1992) state it."""
    for turn in (0, 4):
        ring = np.roll(_ring(shapes), -turn, axis=0)
        sides, corners, next_sides = ring[::2], ring[1::2], np.roll(ring[::2], -1, axis=0)
        crossings = (~sides & (corners | next_sides)).sum(axis=0)
        support = np.minimum((sides | corners).sum(axis=0), (corners | next_sides).sum(axis=0))
        sheltered = (ring[1] | ring[2] | ~ring[7]) & ring[0]
        shapes = shapes & ~((crossings == 1) & (support >= 2) & (support <= 3) & ~sheltered)
    return shapes


def _dilated(shapes: np.ndarray) -> np.ndarray:
    return shapes | _ring(shapes).any(axis=0)


def _eroded(shapes: np.ndarray) -> np.ndarray:
    return shapes & _ring(shapes).all(axis=0)


_OPERATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "thin": _thinned,
    "dilate": _dilated,
    "erode": _eroded,
    "open": lambda shapes: _dilated(_eroded(shapes)),
    "close": lambda shapes: _eroded(_dilated(shapes)),
    "clean": lambda shapes: shapes & _ring(shapes).any(axis=0),
    "fill": lambda shapes: shapes | _ring(shapes)[::2].all(axis=0),
    "remove": lambda shapes: shapes & ~_ring(shapes)[::2].all(axis=0),
    "majority": lambda shapes: _ring(shapes).sum(axis=0) + shapes >= 5,
}


@builtin
def bwmorph(image: Value, operation: Value, times: Value = 1.0) -> np.ndarray:
    """A binary image after an operation by name, repeated so often or until nothing changes."""
    change = _OPERATIONS[one_of("bwmorph", operation, *_OPERATIONS)]
    shapes = grey_image("bwmorph", image) != 0
    for _ in range(int(min(as_scalar(times), shapes.size))):
        before, shapes = shapes, change(shapes)
        if np.array_equal(before, shapes):
            break
    return shapes
