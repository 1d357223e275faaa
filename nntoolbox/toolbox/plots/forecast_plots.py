"""Plots by which a forecast is judged."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_whole, counted, parse_options
from nntoolbox.toolbox.arguments.name_value import split_at_name
from nntoolbox.toolbox.arguments.series import as_data
from nntoolbox.toolbox.plots.named_sets import named_sets
from nntoolbox.toolbox.plots.panels import SET_COLORS, Plot, present
from nntoolbox.toolbox.plots.text_and_fonts import add_legend
from nntoolbox.toolbox.time_series.correlation import correlation

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_LAGS = 20
_ORANGE = "#ff9900"
_COLORS = (*SET_COLORS.values(), "#b000b0", "#009999")
_INDICES = {"outputIndex": 1, "inputIndex": 1, "sampleIndex": 1}


def _with_indices(
    function: str, arguments: Sequence[Any], named: Mapping[str, Any]
) -> tuple[Sequence[Any], dict[str, int]]:
    """The data, and which output, input and series of it to show."""
    data, pairs = split_at_name(arguments, _INDICES)
    options = parse_options(tuple(pairs), named, _INDICES, function)
    return data, {name: as_whole(value, function, name, 1) for name, value in options.items()}


def _series(function: str, value: Any, name: str, row: int, series: int) -> Floats:
    """One row of one series. The columns of a plain matrix count as steps."""
    data = as_data(value, function, name)
    steps = data.steps if data.steps > 1 else data.series
    block = data.stacked.reshape(-1, steps, data.columns // steps)
    if row > len(block) or series > block.shape[2]:
        raise ValueError(
            f"{function}: {name} has {counted(len(block), 'row')} and {block.shape[2]} series, "
            f"so it has no row {row} in series {series}."
        )
    return block[row - 1, :, series - 1].copy()


def plotresponse(*data: Any, ax: Axes | Sequence[Axes] | None = None, **indices: Any) -> Figure:
    """Plot targets and outputs against time, and the errors below them.

    Parameters
    ----------
    *data
        ``t, y``, or several named sets of targets and then the outputs, as in
        ``t1, "Training", t2, "Test", y``. A set has NaN at the steps that are not its own.
    **indices
        ``outputIndex`` and ``sampleIndex`` choose the row and the series, counted from 1.
    ax : matplotlib.axes.Axes or two of them, optional

    Examples
    --------
    >>> plotresponse([1, 2, 3], [1, 3, 2]).axes[0].get_title()
    'Response of Output Element 1 for Time-Series 1'
    """
    arguments, chosen = _with_indices("plotresponse", data, indices)
    if len(arguments) < 2:
        raise TypeError("plotresponse takes targets and outputs, as in plotresponse(t, y).")
    row, series = chosen["outputIndex"], chosen["sampleIndex"]
    y = _series("plotresponse", arguments[-1], "y", row, series)
    sets = [
        (name, _series("plotresponse", t, "t", row, series))
        for name, (t,) in named_sets("plotresponse", arguments[:-1], ("t",))
    ]
    for _, t in sets:
        if len(t) != len(y):
            raise ValueError(f"plotresponse: t has {len(t)} time steps, but y has {len(y)}.")
    time = np.arange(1, len(y) + 1)

    def paint_response(axes: Axes) -> None:
        entries: list[tuple[Any, str]] = []
        for number, (name, t) in enumerate(sets):
            color, known = _COLORS[number % len(_COLORS)], ~np.isnan(t)
            errors = axes.vlines(time[known], t[known], y[known], color=_ORANGE, linewidth=1)
            (dots,) = axes.plot(time[known], t[known], ".", color=color)
            (crosses,) = axes.plot(time[known], y[known], "+", color=color)
            entries += [(dots, f"{name} Targets".strip()), (crosses, f"{name} Outputs".strip())]
        (line,) = axes.plot(time, y, color="black", linewidth=1)
        add_legend(axes, [*entries, (errors, "Errors"), (line, "Response")], fontsize="small")
        axes.set_title(f"Response of Output Element {row} for Time-Series {series}")
        axes.set(ylabel="Output and Target", xlim=(0.5, len(y) + 0.5))

    def paint_errors(axes: Axes) -> None:
        axes.axhline(0, color="black", linewidth=0.8)
        for number, (_, t) in enumerate(sets):
            known = ~np.isnan(t)
            axes.vlines(time[known], 0, (t - y)[known], color=_ORANGE, linewidth=1)
            axes.plot(time, t - y, ".", color=_COLORS[number % len(_COLORS)])
        axes.set(xlabel="Time", ylabel="Error", xlim=(0.5, len(y) + 0.5))

    return present(Plot("plotresponse", [paint_response, paint_errors], (7.0, 2.8), True), ax)


def ploterrcorr(*data: Any, ax: Axes | None = None, **indices: Any) -> Figure:
    """Plot the autocorrelation of errors: ``ploterrcorr(e)``.

    A good forecast leaves errors that are unrelated in time, so all bars but the middle one lie
    between the dotted limits. ``outputIndex`` and ``sampleIndex`` are as for `plotresponse`.

    Examples
    --------
    >>> ploterrcorr([0.1, -0.3, 0.2, 0.1]).axes[0].get_title()
    'Autocorrelation of Error 1'
    """
    arguments, chosen = _with_indices("ploterrcorr", data, indices)
    if len(arguments) != 1:
        raise TypeError("ploterrcorr takes the errors, as in ploterrcorr(gsubtract(t, y)).")
    row = chosen["outputIndex"]
    e = _series("ploterrcorr", arguments[0], "e", row, chosen["sampleIndex"])
    bars = _correlation(e, e)
    limit = 2 * bars[len(bars) // 2] / np.sqrt(len(e))
    return _present_bars("ploterrcorr", f"Autocorrelation of Error {row}", bars, limit, ax)


def plotinerrcorr(*data: Any, ax: Axes | None = None, **indices: Any) -> Figure:
    """Plot the correlation between an input and the errors: ``plotinerrcorr(x, e)``.

    Bars beyond the dotted limits suggest that longer input delays would help. ``inputIndex``,
    ``outputIndex`` and ``sampleIndex`` choose the rows and the series, counted from 1.

    Examples
    --------
    >>> plotinerrcorr([1, 2, 3, 4], [0.1, -0.3, 0.2, 0.1]).axes[0].get_title()
    'Correlation between Input 1 and Error 1'
    """
    arguments, chosen = _with_indices("plotinerrcorr", data, indices)
    if len(arguments) != 2:
        raise TypeError("plotinerrcorr takes the inputs and the errors: plotinerrcorr(x, e).")
    x = _series("plotinerrcorr", arguments[0], "x", chosen["inputIndex"], chosen["sampleIndex"])
    e = _series("plotinerrcorr", arguments[1], "e", chosen["outputIndex"], chosen["sampleIndex"])
    if len(x) != len(e):
        raise ValueError(f"plotinerrcorr: x has {len(x)} time steps, but e has {len(e)}.")
    limit = 2 * _spread(x) * _spread(e) / np.sqrt(len(e))
    title = f"Correlation between Input {chosen['inputIndex']} and Error {chosen['outputIndex']}"
    return _present_bars("plotinerrcorr", title, _correlation(x, e), limit, ax)


def _spread(series: Floats) -> float:
    known = series[~np.isnan(series)]
    return float(known.std(ddof=1)) if len(known) > 1 else 0.0


def _correlation(a: Floats, b: Floats) -> Floats:
    return correlation(a[:, None], b[:, None], min(_MOST_LAGS, len(a) - 1))


def _present_bars(name: str, title: str, bars: Floats, limit: float, ax: Axes | None) -> Figure:
    def paint(axes: Axes) -> None:
        drawn = axes.bar(np.arange(len(bars)) - len(bars) // 2, bars, color="#3355cc")
        zero = axes.axhline(0, color="black", linewidth=0.8)
        upper, _ = (axes.axhline(side, color="red", linestyle=":") for side in (limit, -limit))
        entries = [(drawn, "Correlations"), (zero, "Zero Correlation"), (upper, "Confidence Limit")]
        add_legend(axes, entries, fontsize="small")
        axes.set(title=title, xlabel="Lag", ylabel="Correlation")

    return present(Plot(name, [paint]), ax)
