"""Measuring each shape in an image."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from nntoolbox.matlab.core import Value, as_double, as_scalar, as_texts, builtin, plain
from nntoolbox.matlab.library.containers.structures import structures
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.other_products.images.morphology import bweuler, bwlabel, imfill
from nntoolbox.matlab.library.other_products.images.pixels import grey_image
from nntoolbox.matlab.library.text.kinds import cell_row
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell, Struct

_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


class _Region:
    """The pixels of one shape, by their positions down the columns."""

    def __init__(self, places: np.ndarray, height: int) -> None:
        self.places = places
        self.points = np.column_stack(np.divmod(places, height))  # x, then y

    @cached_property
    def mask(self) -> np.ndarray:
        x, y = (self.points - self.points.min(axis=0)).T
        mask = np.zeros((y.max() + 1, x.max() + 1), dtype=bool)
        mask[y, x] = True
        return mask

    @cached_property
    def spread(self) -> np.ndarray:
        """The covariance of x and y, with each pixel a unit square."""
        offsets = self.points - self.points.mean(axis=0)
        return offsets.T @ offsets / len(offsets) + np.eye(2) / 12

    @cached_property
    def axes(self) -> np.ndarray:
        return 4 * np.sqrt(np.linalg.eigvalsh(self.spread))

    @cached_property
    def hull(self) -> np.ndarray:
        """The pixels whose centres lie in the convex hull of the middles of the shape's edges."""
        from scipy.spatial import ConvexHull

        middles = np.argwhere(self.mask)[:, None] + [(0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)]
        rows, columns = np.indices(self.mask.shape)
        inside = np.ones_like(self.mask)
        for down, across, offset in ConvexHull(middles.reshape(-1, 2)).equations:
            inside &= down * rows + across * columns + offset < 1e-9
        return inside

    def orientation(self) -> float:
        (xx, xy), (_, yy) = self.spread
        return math.degrees(math.atan2(0.0 - 2 * xy, xx - yy)) / 2

    def steps(self) -> list[int]:
        """The headings that lead clockwise round the outline, from the first pixel."""
        mask = np.pad(self.mask, 1)
        steps: list[int] = []
        start = at = (int(mask[:, 1].argmax()), 1)
        heading = 7
        while len(self.places) > 1:
            turns = ((heading + turn) % 8 for turn in range(6, 14))
            found = (k for k in turns if mask[at[0] + _COMPASS[k][0], at[1] + _COMPASS[k][1]])
            heading = next(found, -1)
            if heading < 0 or (steps and at == start and heading == steps[0]):
                break
            steps.append(heading)
            at = (at[0] + _COMPASS[heading][0], at[1] + _COMPASS[heading][1])
        return steps

    def outline(self) -> np.ndarray:
        """The rows and columns along the outline. It ends where it starts."""
        moves = [_COMPASS[step] for step in self.steps()] or [(0, 0)]
        return np.cumsum([self.points[0, ::-1] + 1.0, *moves], axis=0)

    def perimeter(self) -> float:
        """Along the outline, with Vossepoel and Smeulders's weights for steps and corners."""
        # MATLAB tells steps apart only as across, down or diagonal.
        kinds = np.array([1 if step % 2 else step % 4 for step in self.steps()])
        corners = np.count_nonzero(kinds != np.roll(kinds, 1))
        return 0.980 * np.sum(kinds != 1) + 1.406 * np.sum(kinds == 1) - 0.091 * corners


_MEASURES: dict[str, Callable[[_Region], Value]] = {
    "Area": lambda region: len(region.places),
    "Centroid": lambda region: region.points.mean(axis=0) + 1,
    "BoundingBox": lambda region: np.r_[region.points.min(axis=0) + 0.5, region.mask.shape[::-1]],
    "MajorAxisLength": lambda region: region.axes[1],
    "MinorAxisLength": lambda region: region.axes[0],
    "Eccentricity": lambda region: math.sqrt(1 - (region.axes[0] / region.axes[1]) ** 2),
    "Orientation": _Region.orientation,
    "ConvexImage": lambda region: region.hull,
    "ConvexArea": lambda region: region.hull.sum(),
    "Image": lambda region: region.mask,
    "FilledImage": lambda region: imfill(region.mask, "holes"),
    "FilledArea": lambda region: imfill(region.mask, "holes").sum(),
    "EulerNumber": lambda region: bweuler(region.mask),
    "EquivDiameter": lambda region: math.sqrt(4 * len(region.places) / math.pi),
    "Solidity": lambda region: len(region.places) / region.hull.sum(),
    "Extent": lambda region: region.mask.mean(),
    "PixelIdxList": lambda region: region.places[:, None] + 1,
    "PixelList": lambda region: region.points + 1,
    "Perimeter": _Region.perimeter,
}


def _places(labels: np.ndarray) -> list[np.ndarray]:
    flat = np.maximum(labels.ravel("F"), 0).astype(int)
    return np.split(np.argsort(flat, kind="stable"), np.cumsum(np.bincount(flat)))[1:-1]


@builtin
def bwconncomp(image: Value, connectivity: Value = 8.0) -> Struct:
    """The connected shapes, as lists of pixels."""
    labels, count = bwlabel(image, connectivity)
    return Struct(
        Connectivity=connectivity,
        ImageSize=np.array([labels.shape], float),
        NumObjects=float(count),
        PixelIdxList=cell_row([plain(places[:, None] + 1) for places in _places(labels)]),
    )


@builtin
def bwboundaries(image: Value, *more: Value) -> tuple[Cell, np.ndarray, int]:
    """The outline of each shape and then of each hole; their labels; and the number of shapes."""
    if any(not isinstance(each, str) and as_scalar(each) != 8 for each in more):
        raise NotSupportedError("bwboundaries is supported only with a connectivity of 8.")
    words = [one_of("bwboundaries", w, "holes", "noholes") for w in more if isinstance(w, str)]
    labels, count = bwlabel(image)
    if "noholes" not in words:
        holes = bwlabel(imfill(labels > 0, "holes") & (labels == 0), 4.0)[0]
        labels = np.where(holes > 0, holes + count, labels)
    outlines = [_Region(places, len(labels)).outline() for places in _places(labels)]
    return Cell(outlines, (len(outlines), 1)), labels, count


@builtin
def regionprops(shapes: Value, *names: Value) -> Value:
    """A structure of measures for each shape in a binary image, labels or bwconncomp's result."""
    if isinstance(shapes, Struct):
        height = int(shapes["ImageSize"][0, 0])
        lists = [as_double(each).ravel().astype(int) - 1 for each in shapes["PixelIdxList"]]
    else:
        pixels = grey_image("regionprops", shapes)
        height, lists = len(pixels), _places(bwlabel(pixels)[0] if pixels.dtype == bool else pixels)
    words = [word for name in names for word in as_texts(name)] or ["basic"]
    asked = {one_of("regionprops", word, *_MEASURES, "basic", "all") for word in words}
    asked |= {"Area", "Centroid", "BoundingBox"} if "basic" in asked else set()
    chosen = [name for name in _MEASURES if name in asked or "all" in asked]
    rows = [
        [plain(_MEASURES[name](region)) if len(region.places) else _unused(name) for name in chosen]
        for region in (_Region(places, height) for places in lists)
    ]
    return structures(chosen, rows, (len(rows), 1))


def _unused(name: str) -> Value:
    """The measure of a label that no pixel has."""
    arrays = {"Centroid": [math.nan] * 2, "BoundingBox": [0.5, 0.5, 0, 0], "Extent": math.nan}
    arrays |= {"Solidity": math.nan}
    return plain(arrays.get(name, [] if name.endswith(("List", "Image")) else 0.0))
