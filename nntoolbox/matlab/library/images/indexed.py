"""Indexed images and film frames, from which scripts make animated GIF files."""

import numpy as np

from nntoolbox.matlab.core import EMPTY, Value, as_array, as_int, builtin, count_of, plain
from nntoolbox.matlab.library.images.pixels import im2uint8
from nntoolbox.matlab.library.numeric.arguments import say_once
from nntoolbox.messages import NotSupportedError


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
    say_once("rgb2ind chooses its colours in its own way, and does not dither.")
    picture = Image.fromarray(im2uint8(as_array(image))).quantize(as_int(count))
    return np.array(picture), np.reshape(picture.getpalette() or [], (-1, 3)) / 255
