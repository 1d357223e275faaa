"""The error curve that a notebook shows while a long training runs.

It is written as SVG directly. Matplotlib needs about a tenth of a second for each picture, which
would slow the training noticeably.
"""

import math
from html import escape
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats, History, Stop

PATIENCE_SECONDS = 1.0  # a shorter training shows nothing
REDRAW_SECONDS = 0.5
_MOST_POINTS = 600

# The series of the history, with the name and the colour of each.
_CURVES = {
    "performance": ("Training", "#0000ff"),
    "validation": ("Validation", "#009900"),
    "test": ("Test", "#ff0000"),
}
_WIDTH, _HEIGHT = 560, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 530, 52, 258  # of the plot's frame


class LiveCurve:
    """An observer of the training. The last picture stays in the notebook."""

    def __init__(self, trainer: str, performance: str, goal: float) -> None:
        self._trainer, self._performance, self._goal = trainer, performance, goal
        self._unread: list[History] = []
        self._points = np.empty((1 + len(_CURVES), 0))  # the epochs, and a row for each curve
        self._stride = 1  # the points are so many epochs apart
        self._next_drawing = PATIENCE_SECONDS
        self._display: Any = None

    def __call__(self, history: History, stop: Stop) -> None:
        self._unread.append(history)
        seconds = history["seconds"][-1]
        if seconds >= self._next_drawing or (stop and self._display is not None):
            self._next_drawing = seconds + REDRAW_SECONDS
            self._show()

    def _show(self) -> None:
        from IPython.display import DisplayHandle

        points = self._read()
        epoch, error = points[:2, -1]
        title = f"{self._trainer}: {self._performance} {error:.4g} at epoch {epoch:.0f}"
        picture = {"image/svg+xml": curve_svg(title, points, self._goal), "text/plain": title}
        if self._display is None:
            self._display = DisplayHandle()
            self._display.display(picture, raw=True)
        else:
            self._display.update(picture, raw=True)

    def _read(self) -> Floats:
        """Evenly spaced epochs, and the latest one. Their number is bounded, and so is the cost."""
        names, latest = ("epoch", *_CURVES), self._unread[-1]
        while latest["epoch"][-1] > self._stride * _MOST_POINTS:
            self._stride *= 2
            self._points = self._points[:, ::2]
        new = []
        for stretch in self._unread:
            first = -int(stretch["epoch"][0]) % self._stride
            new.append(np.array([stretch[name][first :: self._stride] for name in names]))
        self._unread.clear()
        self._points = np.hstack([self._points, *new])
        return np.column_stack([self._points, [latest[name][-1] for name in names]])


def curve_svg(title: str, points: Floats, goal: float) -> str:
    """Errors on a logarithmic axis. `points` has the epochs, and then a row for each curve."""
    epochs, errors = points[0], points[1:]
    is_drawn = np.isfinite(errors) & (errors > 0)
    logs = np.log10(np.where(is_drawn, errors, 1))
    goals = [math.log10(goal)] if 0 < goal < math.inf else []
    levels = [*logs[is_drawn].tolist(), *goals] or [0]
    low = math.floor(min(levels))
    high, last = max(math.ceil(max(levels)), low + 1), max(epochs[-1], 1)

    def x(epoch: Any) -> Any:
        return _LEFT + (_RIGHT - _LEFT) * epoch / last

    def y(level: Any) -> Any:
        return _BOTTOM - (_BOTTOM - _TOP) * (level - low) / (high - low)

    parts = [_text(_LEFT, 20, title, 'font-weight="bold"')]
    for level in range(low, high + 1, math.ceil((high - low) / 8)):
        parts.append(_line([_LEFT, _RIGHT], [y(level)] * 2, "#dddddd"))
        parts.append(_text(_LEFT - 6, y(level) + 4, f"1e{level}", 'text-anchor="end"'))
    for epoch in range(0, int(last) + 1, _round_step(last / 6)):
        parts.append(_line([x(epoch)] * 2, [_TOP, _BOTTOM], "#dddddd"))
        parts.append(_text(x(epoch), _BOTTOM + 16, str(epoch), 'text-anchor="middle"'))
    parts.append(_text((_LEFT + _RIGHT) / 2, _BOTTOM + 34, "Epochs", 'text-anchor="middle"'))
    curves = [
        (name, colour, x(epochs[drawn]), y(row[drawn]))
        for (name, colour), row, drawn in zip(_CURVES.values(), logs, is_drawn, strict=True)
        if drawn.any()
    ]
    curves += [("Goal", "#000000", [_LEFT, _RIGHT], [y(level)] * 2) for level in goals]
    for place, (name, colour, across, down) in enumerate(curves):
        parts.append(_line(across, down, colour, width=1.5))
        parts.append(_text(_LEFT + 90 * place, 42, f"— {name}", f'fill="{colour}"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        'font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(parts)}</svg>"
    )


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least this."""
    unit = 10 ** max(math.floor(math.log10(least)), 0)
    return next(unit * digit for digit in (1, 2, 5, 10) if unit * digit >= least)


def _line(across: Any, down: Any, colour: str, width: float = 1) -> str:
    pairs = zip(np.asarray(across).tolist(), np.asarray(down).tolist(), strict=True)
    places = " ".join(f"{x:.1f},{y:.1f}" for x, y in pairs)
    return f'<polyline points="{places}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'
