"""One axis of a plot: its scale, ticks and grid."""

import itertools
from typing import Any

from matplotlib.ticker import FixedLocator, FormatStrFormatter, MaxNLocator, ScalarFormatter

from nntoolbox.matlab.graphics.objects import axis_limits
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.property_values import text_lines
from nntoolbox.matlab.graphics.render import style
from nntoolbox.matlab.graphics.render.style import State, color
from nntoolbox.matlab.graphics.render.tex import typeset
from nntoolbox.matlab.library.time.datetimes import DateTime, Duration

_NAMED_FORMATS = {"percentage": "%g%%", "degrees": "%g°", "usd": r"\$%.2f", "eur": "€%.2f"}
_NAMED_FORMATS |= {"gbp": "£%.2f", "jpy": "¥%.0f"}
_NARROW_RATIO = 5  # a log axis that spans less is marked with plain numbers
_LETTER_INCHES = 0.008  # the width of an average letter, for each point of font size


def scale_axis(model: Axes, axes: Any, name: str, automatic: bool) -> None:
    settings, axis = model.settings, getattr(axes, name + "axis")
    if settings.get(name + "scale") == "log":
        getattr(axes, f"set_{name}scale")("log")
    elif automatic:
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    if automatic or name + "lim" in settings:
        backwards = str(settings.get(name + "dir", "")).lower().startswith("r")
        getattr(axes, f"set_{name}lim")(axis_limits.limits(model, name)[:: -1 if backwards else 1])


def mark_axis(model: Axes, axes: Any, name: str, automatic: bool) -> None:
    own, axis = model.settings, getattr(axes, name + "axis")
    state = model.main.state() | own
    ends = axis.get_view_interval().copy()
    placed = name + "tick" in own or name + "ticklabel" in own
    if placed or axis_limits.bar_places(model, name) is not None:
        ours = automatic or name + "tick" in own  # a toolbox plot has placed ticks of its own
        axis.set_ticks(axis_limits.ticks(model, name) if ours else axis.get_majorticklocs())
        getattr(axes, f"set_{name}lim")(ends)  # ticks outside the limits have widened them
    pattern = own.get(name + "ticklabelformat") or "auto"
    if name + "ticklabel" in own:
        _label_ticks(axis, own[name + "ticklabel"], state)
    elif own.get(name + "dates"):
        usual = "yyyy-MM-dd" if abs(ends[1] - ends[0]) > 4 else "MM-dd HH:mm"
        if not placed:
            axis.set_major_locator(MaxNLocator(4, integer=True))
        _write_dates(axis, usual if pattern == "auto" else pattern)
    elif name + "duration" in own:
        _write_durations(axis, own[name + "duration"], placed)
    elif own.get(name + "scale") == "log" and max(ends) < _NARROW_RATIO * min(ends) and not placed:
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        axis.set_major_formatter(ScalarFormatter(useOffset=False))
        axis.minorticks_off()
    elif "%" in (pattern := _NAMED_FORMATS.get(pattern, pattern)):
        axis.set_major_formatter(FormatStrFormatter(pattern.replace(",", "")))
    look = {"labelsize": style.font(state)["size"]} if "fontsize" in model.main.settings else {}
    if name + "color" in own:
        look["colors"] = color(own[name + "color"], "black")
    if name + "ticklabelrotation" in own:
        look["labelrotation"] = own[name + "ticklabelrotation"]
    axis.set_tick_params(which="both", **look)
    if "on" in (own.get(name + "minorgrid"), own.get(name + "minortick")):
        axis.minorticks_on()
    ink = {"color": color(state["gridcolor"], "black"), "alpha": state["gridalpha"]}
    if own.get(name + "grid") == "on":
        axis.grid(True, "major", linestyle=state["gridlinestyle"], **ink)
    if own.get(name + "minorgrid") == "on":
        axis.grid(True, "minor", linestyle=":", **ink)


def _write_dates(axis: Any, form: str) -> None:
    spelling = DateTime(0.0).with_field("Format", form).style
    axis.set_major_formatter(lambda day, _: DateTime(float(day), spelling).texts()[0])


def _write_durations(axis: Any, data: Duration, placed: bool) -> None:
    if not placed:
        low, high = sorted(axis.get_view_interval() / data.unit_days())
        marks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)
        axis.set_major_locator(FixedLocator([mark * data.unit_days() for mark in marks]))
    axis.set_major_formatter(lambda days, _: Duration(float(days), data.unit).texts()[0])


def _label_ticks(axis: Any, labels: Any, state: State) -> None:
    words = (labels.split("|") if isinstance(labels, str) else text_lines(labels)) or [""]
    texts = axis.set_ticklabels([""] * len(axis.get_majorticklocs()))
    pairs = zip(texts, itertools.cycle(words))  # MATLAB repeats too few labels
    interpreter = state["ticklabelinterpreter"]
    axis.set_ticklabels([typeset(text, word, interpreter).get_text() for text, word in pairs])
    room = axis.axes.bbox.width / axis.figure.dpi
    needed = max(map(len, words)) * len(texts) * state["fontsize"] * _LETTER_INCHES
    if axis.axis_name == "x" and needed > room:
        axis.set_tick_params(labelrotation=45)
