"""Several pictures shown as one."""

import math

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import (
    MatlabError,
    StringArray,
    Value,
    as_array,
    call,
    class_of,
    command,
    is_empty,
    plain,
)
from nntoolbox.matlab.graphics.charts.image_plots import imshow
from nntoolbox.matlab.graphics.plot_arguments import drawn_options, take_data, target_axes, vector
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.other_products.images.pixels import (
    im2double,
    ind2rgb,
    mat2gray,
    rgb2gray,
)
from nntoolbox.values import Cell

_SCALINGS = ("independent", "joint", "none")


def _frames(pictures: Value) -> list[np.ndarray]:
    """The pictures in a stack, a cell, a list of files or a datastore."""
    if class_of(pictures).endswith("Datastore"):
        pictures = pictures.field("Files")
    if isinstance(pictures, Cell | StringArray | str):
        entries = [pictures] if isinstance(pictures, str) else map(plain, pictures.items)
        return [as_array(call("imread", e) if isinstance(e, str) else e) for e in entries]
    stack = as_array(pictures)
    if stack.ndim == 2:
        return [stack]
    return [f[..., 0] if f.shape[2:] == (1,) else f for f in np.moveaxis(stack, -1, 0)]


def _same_size(frames: list[Floats]) -> Floats:
    """The frames as one array, filled up with black, and in colour if any is."""
    size = np.max([frame.shape[:2] for frame in frames], axis=0)
    stack = np.zeros((len(frames), *size, max(np.atleast_3d(f).shape[2] for f in frames)))
    for place, frame in zip(stack, frames, strict=True):
        place[: len(frame), : frame.shape[1]] = np.atleast_3d(frame)
    return stack


def _tiled(frames: list[Floats], rows: int, columns: int) -> Floats:
    stack = _same_size(frames)[: rows * columns]
    stack = np.pad(stack, [(0, rows * columns - len(stack)), (0, 0), (0, 0), (0, 0)])
    whole = np.vstack([np.hstack(list(row)) for row in np.split(stack, rows)])
    return whole[..., 0] if whole.shape[2] == 1 else whole


def _grid_size(count: int, wanted: Value) -> tuple[int, int]:
    rows, columns = (np.nan, math.ceil(count**0.5)) if is_empty(wanted) else vector(wanted)
    columns = math.ceil(count / rows) if np.isnan(columns) else int(columns)
    return math.ceil(count / columns) if np.isnan(rows) else int(rows), columns


@command
def montage(first: Value, *more: Value) -> Value:
    """Show pictures in rows: ``montage(I, 'Size', [2 NaN], 'DisplayRange', [])``."""
    axes, rest = target_axes([first, *more])
    frames = _frames(rest.pop(0))
    colors = take_data(rest, 0, 1, "montage(I) or montage(X, map)")
    given = drawn_options("montage", rest, "indices", "displayrange", "size")
    if not is_empty(chosen := given.get("indices", np.empty((0, 0)))):
        frames = [frames[int(number) - 1] for number in vector(chosen)]
    if not frames:
        raise MatlabError("montage: there are no pictures to show.")
    if colors and not is_empty(colors[0]):
        frames = [ind2rgb(frame, colors[0]) for frame in frames]
    elif (ends := given.get("displayrange", None)) is not None:
        if is_empty(ends):
            ends = np.array([[min(map(np.nanmin, frames)), max(map(np.nanmax, frames))]], float)
        frames = [mat2gray(frame, ends) for frame in frames]
    size = _grid_size(len(frames), given.get("size", np.empty((0, 0))))
    return imshow(axes, _tiled(list(map(im2double, frames)), *size))


@command
def imshowpair(*arguments: Value) -> Value:
    """Show two pictures side by side ('montage'), or overlaid to bring out where they differ."""
    axes, rest = target_axes(arguments)
    pair = take_data(rest, 2, 2, "imshowpair(A, B) or imshowpair(A, B, method)")
    method = rest.pop(0) if len(rest) % 2 else "falsecolor"
    method = one_of("imshowpair", method, "falsecolor", "montage", "blend", "diff")
    given = drawn_options("imshowpair", rest, "scaling")
    scaling = one_of("imshowpair", given.get("scaling", "independent"), *_SCALINGS)
    frames = list(map(im2double, pair))
    if method in ("falsecolor", "diff"):
        frames = [rgb2gray(frame) if frame.ndim == 3 else frame for frame in frames]
    if scaling != "none":
        ends = np.array([[min(map(np.nanmin, frames)), max(map(np.nanmax, frames))]])
        frames = [mat2gray(frame, ends if scaling == "joint" else None) for frame in frames]
    if method == "montage":
        return imshow(axes, _tiled(frames, 1, 2))
    a, b = _same_size(frames)
    if method == "falsecolor":
        return imshow(axes, np.dstack([b, a, b]))
    return imshow(axes, _tiled([(a + b) / 2 if method == "blend" else mat2gray(abs(a - b))], 1, 1))
