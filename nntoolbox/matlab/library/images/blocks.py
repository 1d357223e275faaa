"""Blocks of an image as columns, which is how they become a network's samples."""

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_array, as_shape, builtin, size_text
from nntoolbox.matlab.library.images.pixels import grey_image
from nntoolbox.matlab.library.text.options import one_of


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
