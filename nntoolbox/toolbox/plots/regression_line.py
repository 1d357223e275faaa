"""Outputs against targets with a fitted line, as `postreg` and `plotregression` show them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.plots.panels import Plot, present

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SQUARE_INCHES = (4.4, 4.4)
MANY_SAMPLES = 2000  # more samples than this are drawn as dots


def draw_postreg(
    outputs: ArrayLike,
    targets: ArrayLike,
    slope: float,
    intercept: float,
    r: float,
    ax: Axes | None = None,
) -> Figure:
    """The picture that goes with the line that `postreg` has fitted."""
    a, t = np.array(outputs, dtype=float).ravel(), np.array(targets, dtype=float).ravel()

    def paint(axes: Axes) -> None:
        names = ("Data Points", "Best Linear Fit", "A = T")
        draw_regression(axes, t, a, slope, intercept, "red", names)
        axes.set_title(f"Best Linear Fit: A = {line_text(slope, intercept, 'T', 3)}")
        axes.set(xlabel="T", ylabel="A")
        axes.text(0.96, 0.04, f"R = {r:.3g}", transform=axes.transAxes, ha="right")

    return present(Plot("postreg", [paint], SQUARE_INCHES), ax)


def line_text(slope: float, intercept: float, variable: str, digits: int) -> str:
    sign = "-" if intercept < 0 else "+"
    return f"{slope:.{digits}g} × {variable} {sign} {abs(intercept):.{digits}g}"


def draw_regression(
    axes: Axes,
    targets: Floats,
    outputs: Floats,
    slope: float,
    intercept: float,
    color: str,
    names: tuple[str, str, str],
) -> None:
    both = np.concatenate([targets, outputs])
    both = both[np.isfinite(both)]
    low, high = (both.min(), both.max()) if both.size else (0.0, 1.0)
    margin = 0.04 * (high - low) or max(1.0, abs(low) / 10)
    ends = np.array([low - margin, high + margin])
    size = 5 if len(targets) <= MANY_SAMPLES else 1
    axes.plot(targets, outputs, "ko", fillstyle="none", markersize=size, label=names[0])
    axes.plot(ends, slope * ends + intercept, color=color, linewidth=2, label=names[1])
    axes.plot(ends, ends, "k:", linewidth=1, label=names[2])
    axes.set(xlim=tuple(ends), ylim=tuple(ends))
    axes.legend(loc="upper left")
