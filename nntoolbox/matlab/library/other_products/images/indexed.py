"""Indexed and labelled images, and the frames from which scripts make animated GIF files."""

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    FunctionHandle,
    MatlabError,
    Value,
    as_array,
    as_double,
    as_int,
    builtin,
    call,
    count_of,
    plain,
)
from nntoolbox.matlab.graphics.objects.colors import as_color
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.other_products.images.pixels import grey_image, im2uint8
from nntoolbox.messages import NotSupportedError, notice_once


@builtin
def frame2im(frame: Value) -> tuple[Value, Value]:
    """The picture of a frame from `getframe`, and its colour map."""
    return plain(frame.cdata), plain(frame.colormap)


@builtin
def im2frame(image: Value, colours: Value = EMPTY) -> Value:
    """A picture as a frame."""
    return {"cdata": image, "colormap": colours}


@builtin
def rgb2ind(image: Value, count: Value, _dithering: Value = None) -> tuple[Value, Value]:
    """A colour image as indices from 0 into a map of at most `count` colours."""
    from PIL import Image

    if count_of(count) != 1 or not 1 <= count <= 256:
        raise NotSupportedError("rgb2ind is supported only with a number of colours, up to 256.")
    notice_once("rgb2ind chooses its colours in its own way, and does not dither.")
    picture = Image.fromarray(im2uint8(as_array(image))).quantize(as_int(count))
    return np.array(picture), np.reshape(picture.getpalette() or [], (-1, 3)) / 255


@builtin
def label2rgb(
    labels: Value, colours: Value = "jet", background: Value = "w", order: Value = "noshuffle"
) -> np.ndarray:
    """A colour image in which each numbered shape has a colour of the map."""
    numbers = as_double(grey_image("label2rgb", labels))
    if (numbers < 0).any() or (numbers % 1).any():
        raise MatlabError("label2rgb: the labels must be whole numbers from 0 up.")
    count = int(numbers.max(initial=1))
    is_named = isinstance(colours, str | FunctionHandle)
    rows = as_double(call(colours, float(count)) if is_named else colours)
    if rows.shape[1:] != (3,) or len(rows) < count:
        raise MatlabError(f"label2rgb: the map needs three columns, and {count} rows.")
    if one_of("label2rgb", order, "noshuffle", "shuffle") == "shuffle":
        notice_once("label2rgb shuffles its colours in its own way.")
        rows = np.random.default_rng(0).permutation(rows)
    return im2uint8(np.vstack([as_color(background), rows])[numbers.astype(int)])
