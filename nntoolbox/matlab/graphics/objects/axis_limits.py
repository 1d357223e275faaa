"""Automatic limits and ticks: round numbers that enclose the data, as in MATLAB."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.engine.task import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes as MatplotlibAxes

    from nntoolbox.matlab.graphics.objects.axes import Axes
    from nntoolbox.matlab.graphics.objects.graphics_object import Handle

_PADDING = 0.07  # of the range of the data, on each side
LARGEST = 1e150  # anything beyond is left out, as Inf is: arithmetic on the axis would overflow
_MOST_STEPS, _MOST_BAR_TICKS = 10, 20


def limits(axes: Axes, axis: str) -> tuple[float, float]:
    """The limits of the x, y or z axis. An infinite one that the script gave is automatic."""
    log = axes.settings.get(axis + "scale") == "log"
    low, high = map(float, axes.settings.get(axis + "lim", (-math.inf, math.inf)))
    free_low = low < -LARGEST or (log and low <= 0)
    free_high = high > LARGEST or (log and high <= 0)
    if free_low or free_high:
        least, most = _automatic_limits(axes, axis, log)
        low = least if free_low else low
        high = most if free_high else high
        if low >= high and free_high:
            high = low + max(abs(low), 1)
        elif low >= high:
            low = high / 10 if log else high - max(abs(high), 1)
    return low, high


def ticks(axes: Axes, axis: str) -> Floats:
    """Where the ticks stand."""
    if axis + "tick" in axes.settings:
        return axes.settings[axis + "tick"]
    if (places := bar_places(axes, axis)) is not None:
        return places
    low, high = limits(axes, axis)
    if (ruler := painted_axis(axes, axis)) is not None:
        ruler.axes.set(**{axis + "lim": (low, high)})
        marks = np.asarray(ruler.get_majorticklocs(), float)
        return marks[(low <= marks) & (marks <= high)]
    if axes.settings.get(axis + "scale") == "log":
        return np.power(10.0, np.arange(np.ceil(np.log10(low)), np.floor(np.log10(high)) + 1))
    step = round_step(low, high)
    return step * np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1.0)


def tick_labels(axes: Axes, axis: str) -> list[str]:
    """The automatic labels. A toolbox plot may have named its ticks."""
    names = {}
    if (ruler := painted_axis(axes, axis)) is not None:
        from matplotlib.ticker import FixedLocator

        if isinstance(ruler.get_major_locator(), FixedLocator):
            texts = [label.get_text() for label in ruler.get_majorticklabels()]
            names = dict(zip(ruler.get_majorticklocs(), texts, strict=True))
    return [names.get(mark, f"{mark:g}") for mark in ticks(axes, axis)]


def color_limits(axes: Axes) -> tuple[float, float]:
    """The values that take the first and the last colour of the map."""
    ends = axes.settings.get("clim")
    if ends is None:
        values = [np.empty(0)]
        for part in axes.parts:
            data = np.asarray(part.settings.get("zdata" if part.kind == "contour" else "cdata", ()))
            listed = part.kind in ("scatter", "bar") and data.shape[-1:] == (3,)
            if data.ndim < 3 and not listed:
                values.append(data.astype(float).ravel())
        known = np.concatenate(values)
        known = known[np.abs(known) < LARGEST]
        ends = (known.min(), known.max()) if known.size else (0, 1)
    margin = 1 if ends[0] == ends[1] else 0
    return float(ends[0] - margin), float(ends[1] + margin)


def painted(axes: Axes) -> MatplotlibAxes | None:
    """Draw a toolbox plot on temporary axes, to read its limits. None for any other plot."""
    if axes.painter is None:
        return None
    from matplotlib.figure import Figure

    scratch = Figure().add_subplot()
    axes.painter(scratch)
    return scratch


def painted_axis(axes: Axes, axis: str) -> Any:
    return getattr(painted(axes), axis + "axis", None)


def round_step(low: float, high: float, most: int = _MOST_STEPS) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that covers the range in `most` steps."""
    least = max((high - low) / most, 1 / LARGEST)
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def bar_places(axes: Axes, axis: str) -> Floats | None:
    """The ticks of a bar chart, if this axis runs along a few bars."""
    bars = [part for part in _parts(axes, axis) if _runs_along(part, axis)]
    if not bars or any(bar.settings.get("counts") for bar in bars):
        return None
    places = np.unique(np.concatenate([np.ravel(bar.read("xdata")) for bar in bars]))
    is_wanted = len(places) <= _MOST_BAR_TICKS or axis + "ticklabel" in axes.settings
    return places if is_wanted else None


def bar_spacing(places: Floats) -> float:
    gaps = np.diff(np.unique(places[np.isfinite(places)]))
    return float(gaps.min()) if gaps.size else 1.0


def _parts(axes: Axes, axis: str) -> list[Handle]:
    if axis == "y":  # each side has a y axis of its own
        return axes.parts
    return [part for side in axes.sides() for part in side.parts]


def _runs_along(part: Handle, axis: str) -> bool:
    return part.kind == "bar" and axis == ("y" if part.read("horizontal") == "on" else "x")


def _automatic_limits(axes: Axes, axis: str, log: bool) -> tuple[float, float]:
    parts = _parts(axes, axis)
    values = np.concatenate([np.empty(0), *(_reach(part, axis) for part in parts)])
    values = values[(values < LARGEST) & (values > (1 / LARGEST if log else -LARGEST))]
    if (scratch := painted(axes)) is not None and axis != "z":
        ends = getattr(scratch, f"get_{axis}lim")()
        grows = getattr(scratch, f"get_autoscale{axis}_on")()
        values = np.append(values if grows else [], ends)
        return float(values.min()), float(values.max())
    if not values.size:
        return (0.1, 1.0) if log else (0.0, 1.0)
    low, high = float(values.min()), float(values.max())
    if high - low <= 1e-13 * max(abs(low), abs(high), 1 / LARGEST):
        margin = max(1.0, abs(low) * 1e-6)
        return (low / 10, high * 10) if log else (low - margin, high + margin)
    method = axes.main.read("limitmethod")
    if method == "tight" or any(_runs_along(part, axis) for part in parts):
        return low, high
    if method == "padded":
        margin = high**_PADDING / low**_PADDING if log else _PADDING * (high - low)
        return (low / margin, high * margin) if log else (low - margin, high + margin)
    if log:
        if any(part.kind in ("bar", "histogram") for part in parts):
            low /= 2  # so that the lowest bar has some height
        return 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high))
    step = round_step(low, high)
    return step * math.floor(low / step + 1e-9), step * math.ceil(high / step - 1e-9)


def _reach(part: Handle, axis: str) -> Floats:
    """The coordinates along one axis that an object occupies."""
    settings = part.settings
    if _runs_along(part, axis):
        places = np.ravel(settings["xdata"])
        margin = 0.7 * bar_spacing(places)
        return np.concatenate([places - margin, places + margin])
    if part.kind == "bar" and axis != "z":
        return np.append(settings["bottoms"] + np.ravel(settings["ydata"]), part.read("basevalue"))
    if part.kind == "histogram" and axis != "z":
        across = "y" if part.read("orientation") == "horizontal" else "x"
        return settings["binedges"] if axis == across else np.append(settings["values"], 0)
    if part.kind == "constantline":
        return np.array([settings["value"]] if axis == settings["interceptaxis"] else [])
    values = np.ravel(settings.get(axis + "data", ())).astype(float, copy=False)
    upright = "z" if "zdata" in settings else "y"
    if part.kind == "stem" and axis == upright:
        return np.append(values, part.read("basevalue"))
    if part.kind == "errorbar" and np.size(settings.get(axis + "negativedelta", ())) == len(values):
        below, above = (np.ravel(settings[f"{axis}{s}delta"]) for s in ("negative", "positive"))
        return np.concatenate([values, values - abs(below), values + abs(above)])
    return values
