"""MATLAB's colours and colour maps, as numbers."""

import re
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.plots.drawings import Color

LETTERS: dict[str, Color] = {
    "r": (1, 0, 0),
    "g": (0, 1, 0),
    "b": (0, 0, 1),
    "c": (0, 1, 1),
    "m": (1, 0, 1),
    "y": (1, 1, 0),
    "k": (0, 0, 0),
    "w": (1, 1, 1),
}
_WORDS = ("red", "green", "blue", "cyan", "magenta", "yellow", "black", "white")
NAMES = dict(zip(_WORDS, LETTERS.values(), strict=True))
BLACK, WHITE = LETTERS["k"], LETTERS["w"]
_MODES = ("none", "auto", "flat", "interp", "texturemap")

ORDER: Floats = np.array(
    [
        (0.000, 0.447, 0.741),
        (0.850, 0.325, 0.098),
        (0.929, 0.694, 0.125),
        (0.494, 0.184, 0.556),
        (0.466, 0.674, 0.188),
        (0.301, 0.745, 0.933),
        (0.635, 0.078, 0.184),
    ]
)

# Evenly spaced colours of each map. parula is MathWorks' own, so viridis stands in for it.
_MAP_ANCHORS = {
    "parula": "440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725",
    "turbo": "30123b 466be3 28bceb 31f299 a4fc3c edd03a fb7e21 d02f05 7a0403",
    "hsv": "ff0000 ffff00 00ff00 00ffff 0000ff ff00ff ff0000",
    "hot": "000000 550000 aa0000 ff0000 ff5500 ffaa00 ffff00 ffff80 ffffff",
    "gray": "000000 ffffff",
    "bone": "000000 1c1c27 38384e 545474 707b8f 8ca1ab a7c7c7 d3e3e3 ffffff",
    "copper": "000000 40281a 805033 bf784d ff9f66 ffc77f",
    "pink": "1e0000 a16868 d0ac94 e9e9b6 ffffff",
    "cool": "00ffff ff00ff",
    "spring": "ff00ff ffff00",
    "summer": "008066 ffff66",
    "autumn": "ff0000 ffff00",
    "winter": "0000ff 00ff80",
    "white": "ffffff ffffff",
}
MAP_NAMES = (*_MAP_ANCHORS, "jet", "lines")


def as_color(value: Any) -> Color | str:
    """A colour as three numbers, or one of the words such as 'none' that stand in for one."""
    if isinstance(value, str):
        word = value.strip().lower()
        if word in _MODES:
            return word
        if re.fullmatch(r"#([0-9a-f]{3}){1,2}", word):
            digits = word[1:]
            if len(digits) == 3:  # #f80 is short for #ff8800
                digits = "".join(2 * digit for digit in digits)
            red, green, blue = (byte / 255 for byte in bytes.fromhex(digits))
            return red, green, blue
        if word in LETTERS or word in NAMES:
            return LETTERS.get(word) or NAMES[word]
    elif not isinstance(value, list):
        parts = np.ravel(value).tolist()
        if len(parts) in (3, 4) and all(0 <= part <= 1 for part in parts):
            return parts[0], parts[1], parts[2]
        value = parts
    raise ValueError(
        f"{value!r} is not a colour: use a letter such as 'r', a name such as 'red', "
        "or three numbers from 0 to 1."
    )


def color_map(name: str, count: int = 64) -> Floats:
    """`count` rows of red, green and blue."""
    if name == "lines":
        return ORDER[np.arange(count) % len(ORDER)]
    if name == "jet":
        return _jet(count)
    anchors = np.frombuffer(bytes.fromhex(_MAP_ANCHORS[name]), np.uint8).reshape(-1, 3) / 255
    places = np.linspace(0, 1, count, endpoint=name != "hsv")
    known = np.linspace(0, 1, len(anchors))
    return np.column_stack([np.interp(places, known, channel) for channel in anchors.T])


def _jet(count: int) -> Floats:
    """Blue, green and red each rise, stay and fall, a quarter of the map apart."""
    quarter = max(-(-count // 4), 1)
    green_starts = (quarter + 1) // 2 - (count % 4 == 1)
    steps = np.arange(1, count + 1)[:, None] - green_starts - quarter * np.array([1, 0, -1])
    return np.clip(np.minimum(steps, 3 * quarter - steps) / quarter, 0, 1)
