"""Where a legend may stand, and which objects it names."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nntoolbox.matlab.graphics.objects.axes import Axes
    from nntoolbox.matlab.graphics.objects.graphics_object import Handle

_COMPASS = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")
_SHORT = dict(zip(("n", "s", "e", "w", "ne", "nw", "se", "sw"), _COMPASS, strict=True))
LOCATIONS = {
    place + side: place + side for place in (*_COMPASS, "best") for side in ("", "outside")
}
LOCATIONS |= _SHORT | {short + "o": place + "outside" for short, place in _SHORT.items()}
LOCATIONS["none"] = "best"


def legend_candidates(axes: Axes) -> list[Handle]:
    """The objects that a legend names, in the order of drawing."""
    return [
        part
        for side in axes.sides()
        for part in side.parts
        if part.kind not in ("text", "image", "chart")
        and part.settings.get("handlevisibility") != "off"
    ]


def numbered(names: list[str]) -> list[str]:
    """A legend's names, with data1, data2 and so on for the objects that have none."""
    unnamed = itertools.count(1)
    return [name or f"data{next(unnamed)}" for name in names]
