"""The values of properties that a script has not set, where they depend on the picture."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.matlab.graphics.objects.legends import legend_candidates, numbered

if TYPE_CHECKING:
    from nntoolbox.matlab.graphics.objects.graphics_object import Handle


def _measured(handle: Handle, name: str) -> Any:
    """Ask the figure to draw itself and measure the property. None if there is no figure."""
    figure = handle.enclosing("figure")
    return figure and figure.measure(handle, name)


def _is_caption(text: Handle) -> bool:
    return text not in text.owner.parts


def _rotation(text: Handle, name: str) -> Any:
    return _measured(text, name) if _is_caption(text) else 0.0


def _legend_names(legend: Handle, name: str) -> list[str]:
    entries = legend.settings.get("entries") or legend_candidates(legend.owner)
    return numbered([entry.settings.get("displayname", "") for entry in entries])


def _legend_columns(legend: Handle, name: str) -> float:
    in_a_row = str(legend.read("orientation")).lower().startswith("h")
    return float(len(legend.read("string"))) if in_a_row else 1.0


_RULES: dict[str, dict[str, Callable[[Handle, str], Any]]] = {
    "axes": dict.fromkeys(("dataaspectratio", "plotboxaspectratio", "tightinset"), _measured)
    | {f"{axis}ticklabelformat": lambda *_: "%g" for axis in "xyz"},
    "line": {"markerindices": lambda line, _: np.arange(1.0, np.size(line.read("ydata")) + 1)},
    "text": {
        "rotation": _rotation,
        "extent": _measured,
        "position": lambda text, name: _measured(text, name) if _is_caption(text) else np.zeros(3),
        "clipping": lambda *_: "off",
    },
    "annotation": {"rotation": lambda *_: 0.0},
    "legend": {"position": _measured, "string": _legend_names, "numcolumns": _legend_columns},
    "colorbar": dict.fromkeys(("position", "ticks", "ticklabels"), _measured)
    | {"limits": lambda bar, _: bar.owner.read("clim")},
}


def is_automatic(handle: Handle, name: str) -> bool:
    return name in _RULES.get(handle.kind, ())


def automatic_value(handle: Handle, name: str) -> Any:
    """What the property is in the picture as it stands, or None if that cannot be told."""
    return _RULES[handle.kind][name](handle, name)
