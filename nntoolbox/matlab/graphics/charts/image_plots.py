"""Images, colour maps and colour bars."""

from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_array,
    as_int,
    builtin,
    call,
    command,
    is_empty,
    size_text,
)
from nntoolbox.matlab.graphics.current_figure import current_figure
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.colors import MAP_NAMES, color_map
from nntoolbox.matlab.graphics.objects.figure import axes_of
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.plot_arguments import (
    configured,
    is_word,
    numbers,
    options,
    take_data,
    take_word,
    target_axes,
    vector,
)
from nntoolbox.messages import did_you_mean


def _add_image(axes: Axes, data: Sequence[Value], mapping: str) -> Handle:
    pixels = as_array(data[-1]).real.copy()
    if pixels.ndim > 3 or pixels.shape[2:] not in ((), (3,)):
        raise MatlabError(f"An image is MxN or MxNx3, but this one is {size_text(pixels)}.")
    ends = [vector(v)[[0, -1]] for v in data[:-1]] or [
        np.array([1.0, n]) for n in pixels.shape[1::-1]
    ]
    settings: dict[str, Value] = {"cdata": pixels, "cdatamapping": mapping}
    for axis, (first, last), count in zip("xy", ends, pixels.shape[1::-1], strict=True):
        half = (last - first) / max(count - 1, 1) / 2 or 0.5
        settings[axis + "data"] = np.array([first - half, last + half])
    axes.start_plot(ydir="reverse", limitmethod="tight")
    return axes.adopt("image", **settings)


@command
def image(*arguments: Value) -> Value:
    """Show a matrix of colour numbers, or a colour picture."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 3, "image(C) or image(x, y, C)")
    return configured([_add_image(axes, data, "direct")], rest)


@command
def imagesc(*arguments: Value) -> Value:
    """Show a matrix, with its range, or the given one, spread over the colour map."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 4, "imagesc(C) or imagesc(x, y, C)")
    limits = None if len(data) % 2 else data.pop()
    drawn = _add_image(axes, data, "scaled")
    if limits is not None:
        axes.write("clim", limits)
    return configured([drawn], rest)


@command
def imshow(*arguments: Value) -> Value:
    """Show a picture or a file; a second argument is the grey range, ``[]`` or a colour map."""
    axes, (picture, *rest) = target_axes(arguments)
    picture = as_array(call("imread", picture) if isinstance(picture, str) else picture)
    take_word(rest, "notruesize", "truesize")
    second = take_data(rest, 0, 1, "imshow(I), imshow(I, range) or imshow(X, map)")
    given = options(rest, "displayrange", "colormap")
    brightest = np.iinfo(picture.dtype).max if picture.dtype.kind in "iu" else 1
    scale = second[0] if second else given.get("displayrange", np.array([0.0, brightest]))
    indexed = np.shape(scale)[1:] == (3,)
    drawn = _add_image(axes, [picture], "direct" if indexed else "scaled")
    grays = given.get("colormap", color_map("gray", 256))
    axes.settings.update(visible="off", dataaspectratio=np.ones(3))
    axes.settings["colormap"] = numbers(scale if indexed else grays)
    if not (indexed or is_empty(scale)):
        axes.write("clim", scale)
    return drawn


@command
def colormap(*arguments: Value) -> Value:
    """Set the figure's, or some axes', colour map by name or as rows of red, green and blue."""
    rest = list(arguments)
    owner = rest.pop(0) if rest and isinstance(rest[0], Handle) else current_figure()
    if rest:
        colors = _named_map(rest[0]) if isinstance(rest[0], str) else numbers(rest[0])
        if (
            colors.shape[1:] != (3,)
            or not len(colors)
            or not 0 <= colors.min() <= colors.max() <= 1
        ):
            raise MatlabError("A colour map has three columns of numbers from 0 to 1.")
        for axes in axes_of(owner):
            axes.settings.pop("colormap", None)
        owner.settings["colormap"] = colors
    return owner.settings.get("colormap", current_figure().read("colormap"))


def _named_map(text: str) -> Floats:
    name, _, count = text.strip().lower().rstrip(")").partition("(")
    name = "parula" if name == "default" else name
    if name not in MAP_NAMES:
        raise MatlabError(f"There is no colour map {name!r}.{did_you_mean(name, MAP_NAMES)}")
    return color_map(name, int(count or 64))


@command
def colorbar(*arguments: Value) -> Value:
    """Show the colour scale beside the axes, or turn it 'off'."""
    axes, rest = target_axes(arguments)
    if take_word(rest, "peer"):
        axes, rest = target_axes(rest)
    scale = axes.settings["colorbar"] = Handle("colorbar", axes)
    if len(rest) % 2:
        removed = is_word(rest[0], "off", "hide", "delete")
        rest[:1] = ["visible", "off"] if removed else ["location", rest[0]]
    return configured([scale], rest)


def _map_function(name: str) -> Callable[..., Floats]:
    def colors(count: Value = 64.0) -> Floats:
        return color_map(name, as_int(count))

    colors.__doc__ = f"The colour map {name}, as rows of red, green and blue."
    return colors


parula = builtin(_map_function("parula"))
jet = builtin(_map_function("jet"))
turbo = builtin(_map_function("turbo"))
hsv = builtin(_map_function("hsv"))
hot = builtin(_map_function("hot"))
gray = builtin(_map_function("gray"))
bone = builtin(_map_function("bone"))
copper = builtin(_map_function("copper"))
pink = builtin(_map_function("pink"))
cool = builtin(_map_function("cool"))
spring = builtin(_map_function("spring"))
summer = builtin(_map_function("summer"))
autumn = builtin(_map_function("autumn"))
winter = builtin(_map_function("winter"))
white = builtin(_map_function("white"))
lines = builtin(_map_function("lines"))
