"""Plots of a training record."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_number, is_empty
from nntoolbox.toolbox.plots.panels import SET_COLORS, Plot, present, present_excuse
from nntoolbox.toolbox.plots.text_and_fonts import as_plain_text
from nntoolbox.values import Struct

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TrainingRecord = Struct | Mapping[str, Any]

_SET_FIELDS = {"Training": "perf", "Validation": "vperf", "Test": "tperf"}
_COLOR_NAMES = {"Training": "Blue", "Goal": "Black", "Validation": "Green", "Test": "Red"}
_STATES = {
    "gradient": "Gradient",
    "mu": "Mu",
    "gamk": "Effective parameters",
    "ssX": "Sum of squared weights",
    "val_fail": "Validation checks",
    "lr": "Learning rate",
}
# A diverged run reaches 1e308, where the margins of a log axis overflow.
_SMALLEST, _LARGEST = 1e-100, 1e100
_NO_ERRORS = (
    "this network was trained without targets, so its record holds no errors. "
    "For a map, try plotsomhits(net, p) or plotsompos(net, p)."
)


def plotperf(
    tr: TrainingRecord,
    goal: float | None = None,
    name: str | None = None,
    epoch: int | None = None,
    *,
    ax: Axes | None = None,
) -> Figure:
    """Plot the error against the epoch, as toolbox 4 did during training.

    Parameters
    ----------
    tr : structure
        The record that `train` returned.
    goal : float, optional
        Drawn in black. By default the record's own, if it has one.
    name : str, optional
        The name of the window.
    epoch : int, optional
        The last epoch to show.
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tr = {"epoch": [0, 1, 2], "perf": [1, 0.1, 0.01]}
    >>> plotperf(tr, 1e-3).axes[0].get_title()
    'Performance is 0.01, Goal is 0.001'
    """
    if _is_unsupervised(tr):
        return present_excuse("plotperf", _NO_ERRORS, ax)
    epochs, curves = _curves("plotperf", tr)
    shown = epochs <= max(_number(epoch, math.inf), epochs[0])
    epochs, curves = epochs[shown], {label: curve[shown] for label, curve in curves.items()}
    target = _number(goal, _number(_field(tr, "goal"), math.nan))

    def paint(axes: Axes) -> None:
        for label, curve in curves.items():
            _draw_series(axes, epochs, curve, color=SET_COLORS[label])
        title = f"Performance is {curves['Training'][-1]:g}"
        if math.isfinite(target):
            title += f", Goal is {target:g}"
        drawn = list(curves)
        if 0 < target < math.inf:
            axes.plot([0, max(epochs[-1], 1)], [target, target], color="black")
            drawn.insert(1, "Goal")
        axes.set_title(title)
        axes.set_ylabel("  ".join(f"{label}-{_COLOR_NAMES[label]}" for label in drawn))
        _finish(axes, epochs)

    return present(Plot(name if isinstance(name, str) and name else "plotperf", [paint]), ax)


def plotperform(tr: TrainingRecord, *, ax: Axes | None = None) -> Figure:
    """Plot the training, validation and test errors, and mark the best epoch.

    Parameters
    ----------
    tr : structure
        The record that `train` returned.
    ax : matplotlib.axes.Axes, optional
        Where to draw. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tr = {"epoch": [0, 1, 2], "perf": [1, 0.1, 0.01], "vperf": [1, 0.2, 0.3]}
    >>> plotperform(tr).axes[0].get_title()
    'Best Validation Performance is 0.2 at epoch 1'
    """
    if _is_unsupervised(tr):
        return present_excuse("plotperform", _NO_ERRORS, ax)
    epochs, curves = _curves("plotperform", tr)
    judge = "Validation" if "Validation" in curves else "Training"
    lowest = np.argmin(np.where(np.isnan(curves[judge]), np.inf, curves[judge]))
    best = min(int(_number(_field(tr, "best_epoch"), float(lowest))), len(epochs) - 1)
    value, goal = curves[judge][best], _number(_field(tr, "goal"), 0)
    measure = _field(tr, "performFcn")

    def paint(axes: Axes) -> None:
        for label, curve in curves.items():
            _draw_series(axes, epochs, curve, color=SET_COLORS[label], label=label)
        axes.axvline(epochs[best], color="gray", linestyle=":", label="Best")
        if _SMALLEST < value < _LARGEST:
            ring: dict[str, Any] = {"markersize": 12, "fillstyle": "none", "clip_on": False}
            axes.plot(epochs[best], value, "o", color=SET_COLORS[judge], **ring)
        if 0 < goal < math.inf:
            axes.axhline(goal, color="black", linestyle="--", label="Goal")
        axes.set_title(f"Best {judge} Performance is {value:.5g} at epoch {epochs[best]:.0f}")
        as_plain_text(axes.set_ylabel(f"Performance ({measure})" if measure else "Performance"))
        axes.legend(loc="upper right")
        _finish(axes, epochs)

    return present(Plot("plotperform", [paint]), ax)


def plottrainstate(tr: TrainingRecord, *, ax: Axes | Sequence[Axes] | None = None) -> Figure:
    """Plot the trainer's own series, such as the gradient, mu and the learning rate.

    Parameters
    ----------
    tr : structure
        The record that `train` returned. Where it has no such series, as under toolbox 4's
        ``traingd``, the performance is shown.
    ax : matplotlib.axes.Axes or a sequence of them, optional
        One for each series, or one to divide among them. A new figure by default.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tr = {"epoch": [0, 1], "perf": [1, 0.1], "mu": [1e-3, 1e-4]}
    >>> plottrainstate(tr).axes[0].get_title()
    'Mu = 0.0001, at epoch 1'
    """
    if _is_unsupervised(tr):
        return present_excuse("plottrainstate", _NO_ERRORS, ax)
    epochs, _ = _curves("plottrainstate", tr)
    fields = [field for field in _STATES if field in tr] or ["perf"]

    def paint(field: str, values: Floats, axes: Axes) -> None:
        if field == "val_fail":
            axes.plot(epochs, values, "D", color="red", markersize=3, clip_on=False)
            axes.set_ylim(0, values.max() + 1)
            axes.locator_params(axis="y", integer=True)
        else:
            _draw_series(axes, epochs, values, log=field not in ("gamk", "lr"), color="blue")
        label = _STATES.get(field, "Performance")
        axes.set_title(f"{label} = {values[-1]:.5g}, at epoch {epochs[-1]:.0f}")
        axes.set_ylabel(field)
        _finish(axes, epochs, labelled=field == fields[-1])

    panels = [partial(paint, field, _series(tr, field)) for field in fields]
    return present(Plot("plottrainstate", panels, (6.0, max(1.8, 4 / len(fields))), True), ax)


def _is_unsupervised(tr: TrainingRecord) -> bool:
    return hasattr(tr, "keys") and "epoch" in tr and "perf" not in tr


def _curves(caller: str, tr: TrainingRecord) -> tuple[Floats, dict[str, Floats]]:
    """The epochs, and the error on each set that the run had."""
    if not (hasattr(tr, "keys") and "perf" in tr and np.size(tr["perf"])):
        outputs = spelling.spelled("net, tr", "[net, tr]")
        raise TypeError(
            f"{caller}: expected the training record, as in `{outputs} = train(net, p, t)` and "
            f"then `{caller}(tr)`, but this {spelling.type_name(tr)} has no series 'perf'."
        )
    curves = {label: _series(tr, field) for label, field in _SET_FIELDS.items() if field in tr}
    epochs = _series(tr, "epoch") if "epoch" in tr else np.arange(float(len(curves["Training"])))
    return epochs, {
        label: curve
        for label, curve in curves.items()
        if label == "Training" or not np.isnan(curve).all()
    }


def _series(tr: TrainingRecord, field: str) -> Floats:
    return np.array(tr[field], dtype=np.float64).ravel()


def _field(tr: TrainingRecord, field: str) -> Any:
    return tr.get(field) if isinstance(tr, dict) else getattr(tr, field, None)


def _number(value: Any, default: float) -> float:
    return default if is_empty(value) else as_number(value, "plotperf", "a goal or an epoch")


def _draw_series(
    axes: Axes, epochs: Floats, values: Floats, log: bool = True, **style: Any
) -> None:
    values = np.where(np.abs(values) < _LARGEST, values, np.nan)
    if log and (values > _SMALLEST).any():
        values = np.where(values > _SMALLEST, values, np.nan)
        axes.set_yscale("log")
    axes.plot(epochs, values, marker="o" if len(epochs) == 1 else "", linewidth=1.8, **style)


def _finish(axes: Axes, epochs: Floats, labelled: bool = True) -> None:
    axes.set_xlim(0, max(epochs[-1], 1))
    axes.locator_params(axis="x", integer=True)
    if labelled:
        axes.set_xlabel("One Epoch" if epochs[-1] == 1 else f"{epochs[-1]:.0f} Epochs")
