"""Reading and writing image files, through Pillow."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nntoolbox.files.atomic import replacing
from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    Value,
    as_array,
    as_int,
    as_text,
    builtin,
    command,
    describe,
    is_text,
)
from nntoolbox.matlab.library.io.paths import file_to_read, file_to_write
from nntoolbox.matlab.library.io.scratch import change
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.other_products.images.pixels import im2uint8
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Struct

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

_FILM_OPTIONS = {"DelayTime": 0.5, "LoopCount": 0.0, "WriteMode": "overwrite"}
# Not all that Pillow knows: it reads some formats by running other programs.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "PPM", "PCX", "ICO", "JPEG2000", "WEBP")


@contextmanager
def _opened(name: Value, extension: str = "") -> Iterator["ImageFile"]:
    from PIL import Image, UnidentifiedImageError

    path = file_to_read(as_text(name), [f".{extension}"] if extension else [])
    try:
        with Image.open(path, formats=_FORMATS) as image:
            yield image
    except UnidentifiedImageError:
        raise MatlabError(f"{path} is not an image in any of {', '.join(_FORMATS)}.") from None
    except (OSError, EOFError, Image.DecompressionBombError) as error:
        raise MatlabError(f"Cannot read the image {path}: {error}") from None


def _colour_map(image: "Image") -> np.ndarray:
    if image.mode == "P":
        return np.reshape(image.getpalette() or [], (-1, 3)) / 255
    if image.format in ("BMP", "GIF") and image.mode in ("1", "L"):  # Pillow drops a grey palette
        return np.repeat(np.linspace(0, 1, 2 if image.mode == "1" else 256)[:, None], 3, axis=1)
    return EMPTY


@builtin
def imread(name: Value, *more: Value) -> tuple[Value, Value, Value]:
    """An image's pixels, its colour map if it is indexed, and its transparency."""
    rest = list(more)
    first = rest.pop(0) if len(rest) % 2 else 1.0
    options = name_values("imread", rest, Index=1.0 if is_text(first) else first)
    with _opened(name, as_text(first) if is_text(first) else "") as image:
        image.seek(as_int(options["Index"]) - 1)
        if image.mode.startswith("RGB") and re.search(r"RGBA?;16[BLN]", str(image.tile)):
            raise NotSupportedError("imread: 16-bit colour is not supported. Save it with 8 bits.")
        pixels, colours = np.array(image), _colour_map(image)
        if image.mode == "1" or (image.format == "BMP" and len(colours) == 2):
            pixels = np.array(image.convert("L") if image.mode == "1" else image) != 0
        elif image.mode.startswith("I"):
            pixels = pixels.astype(
                np.int32 if image.format == "TIFF" and image.mode == "I" else np.uint16
            )
        if image.mode in ("RGBA", "LA"):
            has_layer = image.format == "TIFF"
            return pixels if has_layer else pixels[..., :-1], colours, pixels[..., -1]
    return pixels, colours, EMPTY


@builtin
def imfinfo(name: Value, extension: Value = "") -> Struct:
    """An image's size and kind."""
    with _opened(name, as_text(extension)) as image:
        path, colours = Path(str(image.filename)), _colour_map(image)
        bands, file_type = len(image.getbands()), str(image.format).lower()
        kind = "truecolor" if bands > 2 else "grayscale"
        return Struct(
            Filename=str(path.resolve()),
            FileSize=float(path.stat().st_size),
            Format={"jpeg": "jpg", "tiff": "tif"}.get(file_type, file_type),
            Width=float(image.width),
            Height=float(image.height),
            BitDepth={"1": 1.0, "I;16": 16.0}.get(image.mode, 8.0 * bands),
            ColorType="indexed" if colours.size else kind,
            Colormap=colours,
        )


def _picture(pixels: np.ndarray, colours: Value, kind: str) -> "Image":
    from PIL import Image

    if pixels.shape[2:] not in ((), (3,)) or not pixels.size:
        raise MatlabError(f"imwrite takes a grey or colour image, not {describe(pixels)}.")
    if colours is None:
        keeps = (pixels.dtype == bool and kind != "JPEG") or (
            pixels.dtype == np.uint16 and kind in ("PNG", "TIFF")
        )
        if pixels.dtype == np.uint16 and pixels.ndim == 3:
            raise NotSupportedError("imwrite: 16-bit colour is not supported. Use im2uint8.")
        return Image.fromarray(pixels if keeps and pixels.ndim == 2 else im2uint8(pixels))
    picture = Image.fromarray(np.clip(pixels - (pixels.dtype.kind == "f"), 0, 255).astype(np.uint8))
    picture.putpalette(im2uint8(colours).tobytes())
    return picture.convert("RGB") if kind == "JPEG" else picture


@command
def imwrite(image: Value, *more: Value) -> None:
    """Write an image, with its colour map if it is indexed."""
    from PIL import Image

    colours, (name, *rest) = (None, more) if is_text(more[0]) else (more[0], more[1:])
    path = file_to_write(as_text(name))
    suffix = f".{as_text(rest.pop(0))}" if len(rest) % 2 else path.suffix
    options = name_values("imwrite", rest, Quality=75.0, Resolution=None, **_FILM_OPTIONS)
    kind = Image.registered_extensions().get(suffix.lower())
    if kind not in _FORMATS:
        raise NotSupportedError(f"imwrite: the format {suffix!r} is not supported. Use '.png'.")
    picture = _picture(as_array(image), colours, kind)
    settings: dict[str, Value] = {"quality": as_int(options["Quality"])} if kind == "JPEG" else {}
    if options["Resolution"] is not None:
        settings["dpi"] = tuple(np.resize(options["Resolution"], 2))

    if kind == "GIF":
        settings["duration"] = 1000 * options["DelayTime"]
        if options["LoopCount"]:
            settings["loop"] = int(options["LoopCount"]) if options["LoopCount"] < 2**16 else 0
    appends = one_of("imwrite", options["WriteMode"], "overwrite", "append") == "append"
    if appends and kind != "GIF":
        raise NotSupportedError("imwrite can append only to a GIF file.")

    def write(target: Path) -> None:
        with replacing(target) as scratch:
            if appends:
                scratch.write_bytes(_with_frame(target.read_bytes(), picture, settings["duration"]))
            else:
                picture.save(scratch, kind, optimize=False, **settings)

    change(path, write)


def _with_frame(film: bytes, picture: "Image", milliseconds: float) -> bytes:
    """A GIF file with one more frame. Saving all frames again would take ever longer."""
    from PIL import GifImagePlugin

    if not (film.startswith(b"GIF") and film.endswith(b";")):
        raise MatlabError("imwrite: the file to append to is not a GIF file.")
    frame = GifImagePlugin.getdata(picture, duration=milliseconds, include_color_table=True)
    return b"".join([b"GIF89a", film[6:-1], *frame, b";"])
