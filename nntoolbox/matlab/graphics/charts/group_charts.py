"""Charts of groups: box plots, grouped scatter plots, confusion charts and heat maps."""

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import MatlabError, Value, call, class_of, command, is_empty
from nntoolbox.matlab.graphics.charts.line_plots import add_series
from nntoolbox.matlab.graphics.commands.titles_and_legends import legend
from nntoolbox.matlab.graphics.objects.axes import Axes
from nntoolbox.matlab.graphics.objects.colors import LETTERS
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, for_script
from nntoolbox.matlab.graphics.objects.property_values import as_property, text_lines
from nntoolbox.matlab.graphics.plot_arguments import (
    columns,
    configured,
    drawn_options,
    numbers,
    take_data,
    take_spec,
    target_axes,
    vector,
)
from nntoolbox.messages import warn


def _groups(labels: Value) -> tuple[list[str], Floats]:
    """The names of the groups, and each sample's group. Text keeps its order of appearance."""
    if class_of(labels) == "categorical":
        return text_lines(call("categories", labels)), vector(labels) - 1
    if isinstance(as_property(labels), list):
        lines = text_lines(labels)
        numbering = {name: number for number, name in enumerate(dict.fromkeys(lines))}
        return list(numbering), np.array([numbering[line] for line in lines])
    values, members = np.unique(vector(labels), return_inverse=True)
    return text_lines(values), members.astype(float)


@command
def boxplot(*arguments: Value) -> Value:
    """Plot a box for each column, or for each group: ``boxplot(x, group, 'Labels', names)``."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 2, "boxplot(x) or boxplot(x, group)")
    given = drawn_options("boxplot", rest, "labels", "positions", "whisker", "widths", "symbol")
    samples = list(columns(data[0]).T)
    names = text_lines(np.arange(1.0, len(samples) + 1))
    if len(data) == 2 and len(samples) == 1:
        names, members = _groups(data[1])
        samples = [samples[0][members == number] for number in range(len(names))]
    elif len(data) == 2:
        names = text_lines(data[1])
    names = text_lines(given.get("labels", names))
    places = vector(given.get("positions", np.arange(1.0, len(samples) + 1)))
    whisker, half = given.get("whisker", 1.5), vector(given.get("widths", 0.5))[0] / 2
    outliers = {"marker": "+", "color": LETTERS["r"]} | take_spec([given.get("symbol", "")])
    axes.start_plot(limitmethod="padded")
    axes.settings.update(xtick=places, xticklabel=names, ticklabelinterpreter="none")
    axes.settings["xlim"] = np.array([places.min() - 0.5, places.max() + 0.5])
    made: list[Handle] = []
    for place, sample in zip(places, samples, strict=True):
        if (known := sample[np.isfinite(sample)]).size:
            made += _add_box(axes, place, half, known, whisker, outliers)
    return for_script(made)


boxchart = command(boxplot)


def _add_box(
    axes: Axes, x: float, half: float, sample: Floats, whisker: float, outliers: dict[str, Value]
) -> list[Handle]:
    low, median, high = np.percentile(sample, [25, 50, 75], method="hazen")
    near = (sample >= low - whisker * (high - low)) & (sample <= high + whisker * (high - low))
    least, most, gap = sample[near].min(initial=low), sample[near].max(initial=high), np.nan
    black, dashed = {"color": LETTERS["k"]}, {"linestyle": "--"}
    pieces: dict[str, tuple[Value, Value, dict[str, Value]]] = {
        "Whisker": ([0, 0, gap, 0, 0], [least, low, gap, high, most], black | dashed),
        "Adjacent Value": ([-0.5, 0.5, gap, -0.5, 0.5], [least, least, gap, most, most], black),
        "Box": ([-1, 1, 1, -1, -1], [low, low, high, high, low], {"color": LETTERS["b"]}),
        "Median": ([-1, 1], [median, median], {"color": LETTERS["r"]}),
        "Outliers": (0 * sample[~near], sample[~near], outliers),
    }
    return [
        add_series(axes, "line", [(x + half * np.array(dx), np.array(y))], style | {"tag": tag})[0]
        for tag, (dx, y, style) in pieces.items()
    ]


@command
def gscatter(*arguments: Value) -> Value:
    """Plot points by group: ``gscatter(x, y, group, colours, markers, sizes)``."""
    axes, (x, y, labels, *rest) = target_axes(arguments)
    colors, markers, sizes = [*rest, "", "", ""][:3]
    names, members = _groups(labels)
    axes.start_plot()
    made = []
    for number, name in enumerate(names):
        points = (vector(x)[members == number], vector(y)[members == number])
        made += add_series(axes, "line", [points], {"marker": ".", "displayname": name})
        made[-1].write("markersize", 15.0 if is_empty(markers) else 6.0)
        for feature, choices in ("color", colors), ("marker", markers), ("markersize", sizes):
            if not is_empty(choices):
                choices = vector(choices) if feature == "markersize" else choices
                made[-1].write(feature, choices[number % len(choices)])
    legend(axes)
    return for_script(made)


def _add_table(axes: Axes, values: Floats, across: list[str], down: list[str]) -> Handle:
    if values.shape != (len(down), len(across)):
        raise MatlabError(
            f"There are {len(down)} row names and {len(across)} column names for a table of "
            f"{values.shape[0]}x{values.shape[1]} values."
        )
    axes.start_plot()
    return axes.adopt("chart", normalizedvalues=values, xdisplaylabels=across, ydisplaylabels=down)


@command
def confusionchart(*arguments: Value) -> Value:
    """Plot a confusion matrix, given as counts or as true and predicted labels."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 2, "confusionchart(counts) or confusionchart(true, predicted)")
    if len(data) == 2 and min(np.shape(data[0]) or (1,)) == 1:
        data = list(call("confusionmat", *data, nargout=2))
    counts = numbers(data[0])
    labels = data[1] if len(data) == 2 else np.arange(1.0, len(counts) + 1)
    names = text_lines(call("cellstr", labels) if class_of(labels) == "categorical" else labels)
    chart = _add_table(axes, counts, names, names)
    chart.settings.update(xlabel="Predicted Class", ylabel="True Class", confusion=True)
    return configured([chart], rest)


@command
def heatmap(*arguments: Value) -> Value:
    """Plot a matrix as coloured cells with their values: ``heatmap(xnames, ynames, values)``."""
    axes, rest = target_axes(arguments)
    if rest and class_of(rest[0]) == "table":
        warn("heatmap of a table is not supported, so not drawn. Give it a matrix.")
        return Handle("text", None)
    data = take_data(rest, 1, 3, "heatmap(values) or heatmap(xnames, ynames, values)")
    values = numbers(data[-1])
    names = data[:-1] or [np.arange(1.0, count + 1) for count in values.shape[::-1]]
    return configured([_add_table(axes, values, *map(text_lines, names))], rest)
