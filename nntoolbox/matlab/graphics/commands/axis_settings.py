"""The settings of the axes: limits, ticks, grid, box and viewpoint."""

from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, call, command
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.graphics_object import for_script, handles_in
from nntoolbox.matlab.graphics.objects.property_values import complete, on_off
from nntoolbox.matlab.graphics.plot_arguments import is_word, take_word, target_axes, vector
from nntoolbox.toolbox.plots.drawings import USUAL_VIEW

_ONES = np.ones(3)
_AUTOMATIC = {f"{axis}limmode": "auto" for axis in "xyz"}
_MODES: dict[str, dict[str, Value]] = {
    "on": {"visible": "on"},
    "off": {"visible": "off"},
    "ij": {"ydir": "reverse"},
    "xy": {"ydir": "normal"},
    "equal": {"dataaspectratio": _ONES},
    "square": {"plotboxaspectratio": _ONES, "dataaspectratiomode": "auto"},
    "normal": {"dataaspectratiomode": "auto", "plotboxaspectratiomode": "auto"},
    "tight": _AUTOMATIC | {"limitmethod": "tight"},
    "image": _AUTOMATIC | {"limitmethod": "tight", "dataaspectratio": _ONES},
    "auto": _AUTOMATIC | {"limitmethod": "tickaligned"},
    "padded": _AUTOMATIC | {"limitmethod": "padded"},
    "manual": dict.fromkeys(_AUTOMATIC, "manual"),
    "fill": {},
    "vis3d": {},
}


@command
def axis(*arguments: Value) -> Value:
    """Set limits, ``[xmin xmax ymin ymax]``, or modes such as equal, tight and off."""
    axes, rest = target_axes(arguments)
    for value in rest:
        if isinstance(value, str):
            _set_modes(axes, value.lower().split())
            continue
        limits = vector(value)
        if len(limits) not in (4, 6, 8):
            raise MatlabError(f"axis needs 4, 6 or 8 limits, but {len(limits)} were given.")
        for name, ends in zip("xyzc", limits.reshape(-1, 2), strict=False):
            axes.write(name + "lim", ends)
    if rest:
        return None
    return np.concatenate([axes.read(name + "lim") for name in axes.axis_names()])


def _set_modes(axes: Axes, words: list[str]) -> None:
    if len(words) == 2 and words[0] == "auto":
        for name in words[1]:
            axes.write(name + "limmode", "auto")
        return
    for word in words:
        if (mode := complete(word, _MODES)) is None:
            raise MatlabError(f"axis has no mode {word!r}. The modes are {', '.join(_MODES)}.")
        for name, value in _MODES[mode].items():
            axes.write(name, value)


def _property(name: str, arguments: Sequence[Value]) -> Value:
    """Read a property of the axes, or set it to a value, 'auto' or 'manual'."""
    axes, rest = target_axes(arguments)
    if not rest:
        return for_script(axes.read(name))
    if is_word(rest[0], "auto", "manual"):
        axes.write(name + "mode", rest[0].lower())
    elif name.endswith("lim") and is_word(rest[0], "tight", "padded", "tickaligned"):
        axes.write("limitmethod", rest[0].lower())
    else:
        axes.write(name, rest[0])
    return None


def _accessor(name: str) -> Callable[..., Value]:
    def access(*arguments: Value) -> Value:
        return _property(name, arguments)

    access.__doc__ = f"Read or set the axes' {name}."
    return access


xlim = command(_accessor("xlim"))
ylim = command(_accessor("ylim"))
zlim = command(_accessor("zlim"))
clim = command(_accessor("clim"))
caxis = command(clim)
xticks = command(_accessor("xtick"))
yticks = command(_accessor("ytick"))
zticks = command(_accessor("ztick"))
xticklabels = command(_accessor("xticklabel"))
yticklabels = command(_accessor("yticklabel"))
zticklabels = command(_accessor("zticklabel"))
xtickangle = command(_accessor("xticklabelrotation"))
ytickangle = command(_accessor("yticklabelrotation"))
xtickformat = command(_accessor("xticklabelformat"))
ytickformat = command(_accessor("yticklabelformat"))
daspect = command(_accessor("dataaspectratio"))
pbaspect = command(_accessor("plotboxaspectratio"))
colororder = command(_accessor("colororder"))
rlim = command(ylim)
rticks = command(yticks)
rticklabels = command(yticklabels)
thetaticklabels = command(xticklabels)


@command
def thetaticks(*arguments: Value) -> Value:
    """Read or set the angles, in degrees, at which a polar plot is marked."""
    axes, rest = target_axes(arguments)
    if not rest:
        return np.degrees(axes.settings.get("xtick", np.arange(8) * np.pi / 4))
    return xticks(axes, rest[0] if isinstance(rest[0], str) else np.radians(vector(rest[0])))


@command
def datetick(*arguments: Value) -> None:
    """Label the ticks of an axis as dates, in a form that `datestr` takes."""
    axes, rest = target_axes(arguments)
    while take_word(rest, "keeplimits", "keepticks"):
        continue
    name = take_word(rest, "x", "y", "z") or "x"
    marks = axes.settings[name + "tick"] = axes.read(name + "tick")
    axes.write(name + "ticklabel", call("datestr", marks[:, None], *rest))


def _switch(axes: Axes, names: Sequence[str], words: Sequence[Value]) -> None:
    """Turn properties on or off. Without a word, on becomes off and off becomes on."""
    state = words[0] if words else on_off(axes.read(names[0]) == "off")
    for name in names:
        axes.write(name, state)


@command
def grid(*arguments: Value) -> None:
    """Turn the grid on or off, or add the 'minor' one."""
    axes, rest = target_axes(arguments)
    major, minor = ([axis + name for axis in "xyz"] for name in ("grid", "minorgrid"))
    if rest and is_word(rest[0], "minor"):
        _switch(axes.main, minor, rest[1:])
    else:
        _switch(axes.main, major + minor if rest and is_word(rest[0], "off") else major, rest)


@command
def box(*arguments: Value) -> None:
    """Turn the outline of the axes on or off."""
    axes, rest = target_axes(arguments)
    _switch(axes, ["box"], rest)


@command
def linkaxes(objects: Value, which: Value = "xy") -> None:
    """Give several axes the same limits."""
    linked = handles_in(objects)
    for name in (axis + "lim" for axis in which if axis in "xyz"):
        ends = np.array([axes.read(name) for axes in linked])
        for axes in linked:
            axes.write(name, np.array([ends.min(), ends.max()]))


def set_viewpoint(arguments: Sequence[Value]) -> tuple[float, float]:
    """Follow ``view(az, el)``, ``view([x y z])``, ``view(2)`` or ``view(3)``."""
    axes, rest = target_axes(arguments)
    angles = np.concatenate([vector(value) for value in rest or [axes.read("view")]]).tolist()
    if angles in ([2], [3]):
        angles = [0.0, 90.0] if angles == [2] else list(USUAL_VIEW)
    elif len(angles) == 3:
        x, y, z = angles
        angles = np.degrees([np.arctan2(x, 0 - y), np.arctan2(z, np.hypot(x, y))]).tolist()
    if len(angles) != 2:
        raise MatlabError("Expected view(net), view(azimuth, elevation), view(2) or view(3).")
    axes.write("view", np.array(angles))
    return angles[0], angles[1]
