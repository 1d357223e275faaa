"""Pixel classes and colour spaces."""

from collections.abc import Callable

import numpy as np

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_double,
    as_numbers,
    builtin,
    cast,
    describe,
    operators,
)

_LUMA = np.array([0.298936021293775, 0.587043074451121, 0.114020904255103])
_XYZ = np.array(
    [[0.412456, 0.357576, 0.180438], [0.212673, 0.715152, 0.072175], [0.019334, 0.119192, 0.950304]]
)
_YCBCR = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]])


def full_range(dtype: np.dtype) -> tuple[float, float]:
    """Black and white in this class."""
    return (np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else (0, 1)


def from_unit(image: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """Brightness from 0 to 1 as pixels of this class."""
    black, white = full_range(dtype)
    return cast(image * (white - black) + black, dtype)


def grey_image(function: str, image: Value) -> np.ndarray:
    pixels = as_array(image)
    if pixels.ndim != 2:
        raise MatlabError(f"{function} takes a grey image, not {describe(image)}: use rgb2gray.")
    return pixels


@builtin
def im2double(image: Value) -> np.ndarray:
    """Brightness from 0 to 1."""
    black, white = full_range(as_array(image).dtype)
    return (as_double(image) - black) / (white - black)


@builtin
def im2single(image: Value) -> np.ndarray:
    """Brightness from 0 to 1, in single precision."""
    return im2double(image).astype(np.float32)


@builtin
def im2uint8(image: Value) -> np.ndarray:
    """Brightness from 0 to 255."""
    pixels = as_array(image)
    return pixels if pixels.dtype == np.uint8 else from_unit(im2double(pixels), np.dtype(np.uint8))


@builtin
def im2uint16(image: Value) -> np.ndarray:
    """Brightness from 0 to 65535."""
    return from_unit(im2double(image), np.dtype(np.uint16))


@builtin
def mat2gray(matrix: Value, limits: Value = None) -> np.ndarray:
    """Scaled so that the limits, or the least and the greatest, are black and white."""
    numbers = as_double(matrix)
    low, high = (
        (np.nanmin(numbers), np.nanmax(numbers)) if limits is None else as_double(limits).flat
    )
    return np.clip(numbers if low == high else (numbers - low) / (high - low), 0, 1)


def _colours(function: str, image: Value) -> np.ndarray:
    pixels = as_array(image)
    is_map = pixels.ndim == 2 and pixels.dtype.kind == "f"
    if pixels.shape[-1] != 3 or not (pixels.ndim == 3 or is_map):
        raise MatlabError(
            f"{function} takes a colour image or a colour map, not {describe(image)}."
        )
    return pixels


@builtin
def rgb2gray(image: Value) -> np.ndarray:
    """The luminance of a colour image or a colour map. A grey image stays as it is."""
    pixels = as_array(image)
    if pixels.ndim == 2 and not (pixels.shape[1] == 3 and pixels.dtype.kind == "f"):
        return pixels
    grey = _colours("rgb2gray", pixels) @ _LUMA
    grey = cast(np.clip(grey, 0, 1) if pixels.dtype.kind == "f" else grey, pixels.dtype)
    return grey if pixels.ndim == 3 else np.repeat(grey[:, None], 3, axis=1)


@builtin
def im2gray(image: Value) -> np.ndarray:
    """The luminance of a colour image. A grey image stays as it is."""
    return rgb2gray(image) if as_array(image).ndim == 3 else as_array(image)


@builtin
def ind2rgb(indices: Value, colours: Value) -> np.ndarray:
    """The colours of an indexed image. Integer pixels count from 0, and doubles from 1."""
    pixels = as_array(indices)
    return np.take(
        as_double(colours), pixels.astype(int) - (pixels.dtype.kind == "f"), 0, mode="clip"
    )


@builtin
def ind2gray(indices: Value, colours: Value) -> np.ndarray:
    """The luminance of an indexed image."""
    return from_unit(rgb2gray(ind2rgb(indices, colours)), as_numbers(indices).dtype)


def _converted(
    function: str, image: Value, convert: Callable[..., np.ndarray], nargout: int
) -> Value:
    result = convert(im2double(_colours(function, image)))
    return tuple(np.moveaxis(result, -1, 0)) if nargout > 1 else result


@builtin
def rgb2hsv(image: Value, *, nargout: int = 1) -> Value:
    """Hue, saturation and value."""
    from matplotlib.colors import rgb_to_hsv

    def convert(colours: np.ndarray) -> np.ndarray:
        scale = max(colours.max(initial=0), 1)  # scripts also pass doubles up to 255
        return rgb_to_hsv(colours / scale) * [1, 1, scale]

    return _converted("rgb2hsv", image, convert, nargout)


@builtin
def hsv2rgb(image: Value, *, nargout: int = 1) -> Value:
    """Red, green and blue from hue, saturation and value."""
    from matplotlib.colors import hsv_to_rgb

    return _converted("hsv2rgb", image, hsv_to_rgb, nargout)


@builtin
def rgb2ycbcr(image: Value) -> np.ndarray:
    """Luminance and chrominance, by ITU-R BT.601."""
    pixels = _colours("rgb2ycbcr", image)
    return from_unit((im2double(pixels) @ _YCBCR.T + [16, 128, 128]) / 255, pixels.dtype)


@builtin
def rgb2lab(image: Value) -> np.ndarray:
    """CIE 1976 L*a*b* from sRGB, under the D65 white."""
    rgb = im2double(_colours("rgb2lab", image))
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = linear @ _XYZ.T / _XYZ.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29).T
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)]).T


@builtin
def imcomplement(image: Value) -> np.ndarray:
    """The negative."""
    pixels = as_array(image)
    return 1 - pixels if pixels.dtype.kind == "f" else ~pixels


def _pixelwise(operator: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def apply(first: Value, second: Value) -> Value:
        """The operator on each pixel. Integer classes round and saturate."""
        return operator(first, second)

    return apply


imadd = builtin(_pixelwise(operators.plus))
imsubtract = builtin(_pixelwise(operators.minus))
immultiply = builtin(_pixelwise(operators.times))
imdivide = builtin(_pixelwise(operators.rdivide))


@builtin
def imabsdiff(first: Value, second: Value) -> np.ndarray:
    """The absolute difference of each pixel."""
    return cast(np.abs(as_double(first) - as_double(second)), as_array(first).dtype)


@builtin
def psnr(image: Value, reference: Value, peak: Value = None) -> float:
    """The peak signal-to-noise ratio, in decibels."""
    black, white = full_range(as_array(image).dtype)
    error = np.mean((as_double(image) - as_double(reference)) ** 2)
    return 10 * np.log10((white - black if peak is None else peak) ** 2 / error)
