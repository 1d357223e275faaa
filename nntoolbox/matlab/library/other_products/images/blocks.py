"""Blocks of an image, as columns or reduced by a function, to become a network's samples."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_shape,
    builtin,
    call,
    plain,
    size_text,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.other_products.images.pixels import grey_image
from nntoolbox.values import Struct


@builtin
def im2col(image: Value, block: Value, kind: Value = "sliding") -> np.ndarray:
    """A column for each 'sliding' or 'distinct' block. Distinct ones are filled up with zeros."""
    pixels, (height, width) = grey_image("im2col", image), as_shape([block])
    steps = (1, 1)
    if one_of("im2col", kind, "sliding", "distinct") == "distinct":
        pixels = np.pad(pixels, [(0, -len(pixels) % height), (0, -pixels.shape[1] % width)])
        steps = (height, width)
    windows = np.lib.stride_tricks.sliding_window_view(pixels, (height, width))
    return windows[:: steps[0], :: steps[1]].transpose(3, 2, 1, 0).reshape(height * width, -1)


@builtin
def col2im(columns: Value, block: Value, size: Value, kind: Value = "sliding") -> np.ndarray:
    """The image of 'distinct' blocks, or of one result for each 'sliding' block."""
    data, (height, width), whole = as_array(columns), as_shape([block]), as_shape([size])
    if one_of("col2im", kind, "sliding", "distinct") == "sliding":
        return data.reshape(whole[0] - height + 1, whole[1] - width + 1, order="F")
    down, across = -(-whole[0] // height), -(-whole[1] // width)
    if data.shape != (height * width, down * across):
        raise MatlabError(
            f"col2im: these blocks need {height * width}x{down * across} values, "
            f"not {size_text(data)}."
        )
    tiles = data.reshape(width, height, across, down).transpose(3, 1, 2, 0)
    return tiles.reshape(down * height, -1)[: whole[0], : whole[1]]


def _by_blocks(image: np.ndarray, size: Value, process: Callable[..., Value]) -> Value:
    height, width = as_shape([size])
    rows = [
        [
            process(plain(image[top : top + height, left : left + width]), top, left)
            for left in range(0, image.shape[1], width)
        ]
        for top in range(0, len(image), height)
    ]
    return concatenate(0, [concatenate(1, row) for row in rows])


@builtin
def blockproc(image: Value, size: Value, function: Value, *pairs: Value) -> Value:
    """The results for each block, joined. The function gets a structure with the block's data."""
    name_values("blockproc", pairs, UseParallel=None, DisplayWaitbar=None)
    whole = {"blockSize": size, "imageSize": call("size", image), "border": np.zeros((1, 2))}

    def process(block: Value, top: int, left: int) -> Value:
        return call(function, Struct(whole, data=block, location=plain([top + 1, left + 1])))

    return _by_blocks(as_array(image), size, process)


@builtin
def blkproc(image: Value, size: Value, function: Value) -> Value:
    """The older `blockproc`: the function gets the block itself, filled up with zeros."""
    pixels, (height, width) = grey_image("blkproc", image), as_shape([size])
    filled = np.pad(pixels, [(0, -len(pixels) % height), (0, -pixels.shape[1] % width)])
    return _by_blocks(filled, size, lambda block, *_: call(function, block))
