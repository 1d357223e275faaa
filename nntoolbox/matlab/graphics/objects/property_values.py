"""The properties of each kind of graphics object: names, defaults and checks."""

from collections.abc import Collection
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import StringArray, Value, plain
from nntoolbox.matlab.graphics.objects.colors import BLACK, ORDER, WHITE, as_color, color_map
from nntoolbox.toolbox.arguments.name_value import full_name
from nntoolbox.values import Cell

EMPTY = np.empty((0, 0))
LINE_STYLES = ("-", "--", ":", "-.", "none")
MARKERS = {
    **{symbol: symbol for symbol in "o+*.x_|^v><"},
    **{word: word[0] for word in ("square", "diamond", "pentagram", "hexagram")},
    "none": "none",
}


def _fields(names: str, default: Any) -> dict[str, Any]:
    return dict.fromkeys(names.split(), default)


def _each_axis(**defaults: Any) -> dict[str, Any]:
    return {axis + name: value for axis in "xyz" for name, value in defaults.items()}


_COMMON = {"visible": "on", "tag": "", "userdata": EMPTY, "handlevisibility": "on"}
_FONT = {"fontsize": 10.0, "fontweight": "normal", "fontangle": "normal", "fontname": "Helvetica"}
_DATA = _COMMON | _fields("xdata ydata zdata", EMPTY) | {"displayname": ""}
_STROKE = {"linestyle": "-", "linewidth": 0.5}
_MARKER = {"marker": "none", "markeredgecolor": "auto", "markerfacecolor": "none"}
_LINE = _DATA | _STROKE | _MARKER | {"color": BLACK, "markersize": 6.0}
_FACE = _DATA | _STROKE | {"facecolor": "flat", "edgecolor": BLACK, "facealpha": 1.0}
_TEXT = (
    (_COMMON | _FONT | {"string": "", "color": BLACK, "interpreter": "tex", "rotation": None})
    | {"horizontalalignment": "left", "verticalalignment": "middle", "units": "data"}
    | {"position": np.zeros(3), "backgroundcolor": "none", "edgecolor": "none"}
)

# None stands for a value that is chosen automatically.
DEFAULTS: dict[str, dict[str, Any]] = {
    "root": _COMMON | {"screensize": np.array([1.0, 1, 1920, 1080]), "units": "pixels"},
    "uicontrol": _COMMON,
    "toolbox legend": _COMMON,
    "figure": _COMMON
    | {"name": "", "color": WHITE, "position": None, "units": "pixels"}
    | {"colormap": color_map("parula")},
    "axes": (_COMMON | _FONT | _each_axis(lim=None, tick=None, ticklabel=None, color=BLACK))
    | _each_axis(scale="linear", dir="normal", grid="off", minorgrid="off", ticklabelrotation=0.0)
    | _each_axis(minortick="off", ticklabelformat=None, axis=None)
    | _fields("position clim colormap dataaspectratio plotboxaspectratio", None)
    | {"box": "on", "color": WHITE, "linewidth": 0.5, "nextplot": "replace", "tickdir": "in"}
    | {"view": np.array([0.0, 90]), "colororder": ORDER, "colororderindex": 1.0}
    | {"gridlinestyle": "-", "gridcolor": BLACK, "gridalpha": 0.15, "units": "normalized"}
    | {"xaxislocation": "bottom", "yaxislocation": "left", "ticklabelinterpreter": "tex"}
    | {"limitmethod": "tickaligned", "ticklength": np.array([0.01, 0.025])},
    "line": _LINE | {"markerindices": None},
    "stair": _LINE,
    "stem": _LINE | {"basevalue": 0.0},
    "errorbar": _LINE
    | _fields("ynegativedelta ypositivedelta xnegativedelta xpositivedelta", EMPTY)
    | {"capsize": 6.0},
    "constantline": _LINE | _FONT | {"value": 0.0, "interceptaxis": "y", "label": ""},
    "scatter": _DATA | _MARKER | {"linewidth": 0.5, "sizedata": 36.0, "cdata": EMPTY}
    | {"markerfacealpha": 1.0},
    "quiver": _LINE | _fields("udata vdata", EMPTY),
    "bar": _FACE
    | _fields("cdata xendpoints yendpoints", EMPTY)
    | {"barwidth": 0.8, "basevalue": 0.0, "horizontal": "off"},
    "histogram": _FACE | _fields("data values binedges bincounts binlimits", EMPTY)
    | {"orientation": "vertical"}
    | {"numbins": 0.0, "binwidth": 1.0, "normalization": "count", "facealpha": 0.6},
    "patch": _FACE | {"cdata": EMPTY},
    "surface": _FACE | {"cdata": EMPTY},
    "contour": _DATA | _STROKE
    | {"levellist": EMPTY, "fill": "off", "showtext": "off", "linecolor": "flat"},
    "image": _DATA | {"cdata": EMPTY, "cdatamapping": "direct"},
    "text": _TEXT,
    "annotation": _TEXT | _STROKE | {"shape": "textbox"},
    "legend": (_COMMON | _FONT | {"string": [], "location": "best", "orientation": "vertical"})
    | {"color": WHITE, "edgecolor": (0.4, 0.4, 0.4)}
    | {"box": "on", "interpreter": "tex", "numcolumns": None, "textcolor": BLACK, "position": None},
    "colorbar": _COMMON | _FONT | {"location": "eastoutside", "ticks": None, "ticklabels": None},
    "ruler": {},
    "chart": _COMMON | _FONT | _fields("title xlabel ylabel", "")
    | _fields("rowsummary columnsummary", "off")
    | {"normalization": "absolute", "normalizedvalues": EMPTY}
    | _fields("xdisplaylabels ydisplaylabels colormap celllabelformat", None),
}  # fmt: skip

# Properties of windows, paper and the mouse. They are stored, but do not change the picture. None
# stands for a default that depends on the release, the country or the screen.
WITHOUT_EFFECT: dict[str, Any] = (
    _fields("numbertitle resize dockcontrols doublebuffer backingstore inverthardcopy", "on")
    | _fields("clipping hittest autoupdate fontsmoothing fitboxtotext integerhandle", "on")
    | _fields("windowstyle windowstate erasemode drawmode", "normal")
    | _fields("buttondownfcn keypressfcn", "")
    | {"menubar": "figure", "toolbar": "auto", "pointer": "arrow", "closerequestfcn": "closereq"}
    | {"paperorientation": "portrait", "pickableparts": "visible", "layer": "bottom"}
    | {"fontunits": "points", "nextplot": "add", "showhiddenhandles": "off"}
    | {"recursionlimit": 500.0, "itemtokensize": np.array([30.0, 18])}
    | {"looseinset": np.array([0.13, 0.11, 0.095, 0.075])}
    | {"renderer": "painters", "paperpositionmode": "auto", "padding": "loose"}
    | {"paperunits": "inches", "papertype": "usletter", "tilespacing": "loose"}
    | _fields("paperposition papersize", None)
)
_NORMALIZATIONS = (
    *("count", "countdensity", "cumcount", "probability", "percentage", "pdf", "cdf"),
    *("absolute", "row-normalized", "column-normalized", "total-normalized"),
)
_NUMBERS = ("width", "size", "alpha", "rotation", "value", "index", "numcolumns")


def complete(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` spells or abbreviates without doubt, as MATLAB allows."""
    return full_name(word.strip(), choices, may_shorten=True)


def checked(name: str, value: Any) -> Any:
    """`value` in the form in which the property `name` is kept."""
    if name.endswith("color"):
        return as_color(value)
    if name == "colororder":
        colors = [value] if isinstance(value, str) else value
        return np.array([as_color(each) for each in colors], dtype=float)
    if name == "marker":
        return _choice(name, value, MARKERS)
    if name.endswith("linestyle"):
        return _choice(name, value, LINE_STYLES)
    if name == "normalization":
        return _choice(name, value, _NORMALIZATIONS)
    if name in ("xscale", "yscale", "zscale"):
        return _choice(name, value, ("linear", "log"))
    if name in ("xlim", "ylim", "zlim", "clim"):
        return _limits(value)
    if name.endswith(_NUMBERS) and name not in ("screensize", "papersize"):
        if isinstance(value, str | list) or np.size(value) != 1:
            raise ValueError(f"{name} must be one number, not {value!r}.")
        return float(np.ravel(value)[0])
    if name in ("visible", "box", "showtext") or name.endswith(("grid", "minortick")):
        word = value if isinstance(value, str) else on_off(value)
        return _choice(name, word, ("on", "off"))
    if name.endswith("tick"):
        if isinstance(value, str) and not value:
            return np.empty(0)
        return np.ravel(np.asarray(value, float))
    return value


def on_off(flag: Any) -> str:
    return "on" if np.all(flag) else "off"


def _choice(name: str, value: Any, choices: Collection[str]) -> str:
    choice = complete(value, choices) if isinstance(value, str) else None
    if choice is None:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return choice


def _limits(value: Any) -> Floats:
    limits = np.ravel(value)
    if limits.dtype.kind not in "fiub" or limits.size != 2 or not limits[0] < limits[1]:
        raise ValueError(f"limits must be two increasing numbers, not {limits.tolist()}.")
    return limits.astype(float)


def as_property(value: Any) -> Any:
    """A script's value as a property holds it: text of several lines as a list, arrays copied."""
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "U":
            return [
                "".join(row).rstrip() for row in value.reshape(len(value), -1 if value.size else 0)
            ]
        return value.copy()
    if isinstance(value, Cell | StringArray):
        return [as_property(plain(item)) for item in value.items]
    return value


def text_lines(value: Value) -> list[str]:
    """Any value as lines of text: a cell or a character matrix has one a row, numbers one each."""
    value = as_property(value)
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [line for entry in value for line in text_lines(entry) or [""]]
    if isinstance(value, float | int | np.ndarray):
        return [f"{number:g}" for number in np.ravel(value, order="F").astype(float)]
    return [] if value is None else [str(value)]


def joined_lines(value: Value) -> str:
    """Any value as one text, with a line break between its lines."""
    return "\n".join(text_lines(value))
