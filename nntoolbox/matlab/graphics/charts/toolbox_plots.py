"""The toolbox's plots, drawn into the script's figures."""

from collections.abc import Callable
from functools import partial, wraps

import numpy as np

from nntoolbox.matlab.core import Value, as_texts, builtin, call, class_of, command
from nntoolbox.matlab.graphics.charts.toolbox_drawings import ScriptBackend
from nntoolbox.matlab.graphics.commands.axis_settings import set_viewpoint
from nntoolbox.matlab.graphics.commands.figures_and_subplots import clf
from nntoolbox.matlab.graphics.current_figure import (
    current_axes,
    current_figure,
    new_figure,
    open_figure,
    subplot_at,
)
from nntoolbox.matlab.graphics.figure_output import finish_at_exit, has_picture
from nntoolbox.matlab.graphics.objects.axes import Axes, Place
from nntoolbox.matlab.graphics.objects.figure import axes_of
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, screen
from nntoolbox.toolbox.data import regression_and_confusion
from nntoolbox.toolbox.plots import confusion_and_roc, network_diagram
from nntoolbox.toolbox.plots.drawings import using_backend
from nntoolbox.toolbox.plots.panels import Plot, redirected
from nntoolbox.values.networks import is_network

# Toolbox 4 drew these with plain `plot`, so they fit in a subplot. The others take the figure.
_IN_CURRENT_AXES = ("postreg", "plotperf", "ploterr", "barerr")


def _place(plot: Plot) -> Handle:
    figure = current_figure()
    if plot.name in _IN_CURRENT_AXES and figure.settings.get("plot") in (None, plot.name):
        panels = [current_axes()]
        panels[0].start_plot()
    else:
        # A picture of another kind is kept, since a script's user has no chance to see it first.
        if has_picture(figure) and figure.settings.get("plot") != plot.name:
            same = [f for f in screen().parts if f.settings.get("plot") == plot.name]
            figure = open_figure(int(float(same[-1])) if same else None)
        clf()
        figure.settings.update(plot=plot.name, inches=plot.inches)
        places = [Place.in_grid(*plot.grid, [i + 1]) for i in range(len(plot.panels))]
        panels = [subplot_at(place) for place in places]
        panels[0].make_current()
    for axes, painter in zip(panels, plot.panels, strict=True):
        axes.painter = painter
    return figure


def in_script_figures(function: Callable[..., Value]) -> Callable[..., Value]:
    """One of the toolbox's plots, made to draw into the script's figures."""

    @wraps(function)
    def draw(*arguments: Value, **keywords: Value) -> Value:
        with redirected(_place), using_backend(ScriptBackend()):
            return function(*arguments, **keywords)

    return draw


@command
def plotconfusion(*arguments: Value) -> Value:
    """`nntoolbox.plotconfusion`, in the current figure. It also takes categorical labels."""
    labels = [value for value in arguments if class_of(value) == "categorical"]
    names = list(dict.fromkeys(n for value in labels for n in as_texts(call("categories", value))))

    def one_hot(value: Value) -> Value:
        return np.equal.outer(names, as_texts(call("cellstr", value)))

    sets = [one_hot(value) if class_of(value) == "categorical" else value for value in arguments]
    figure = in_script_figures(confusion_and_roc.plotconfusion)(*sets)
    if labels:
        for axes in axes_of(figure):
            axes.settings.update(xticklabel=names, yticklabel=names)
    return figure


@builtin
def postreg(*arguments: Value) -> Value:
    """`nntoolbox.postreg`, with its plot in the current axes."""
    with redirected(_place):
        return tuple(regression_and_confusion.postreg(*arguments, plot=True))


@command
def view(*arguments: Value, nargout: int = 1) -> Value:
    """Draw a network in a figure of its own, or set the viewpoint of the axes."""
    if not (arguments and is_network(arguments[0])):
        angles = set_viewpoint(arguments)
        return angles if nargout > 1 else np.array(angles)
    with redirected(partial(_place_aside, str(arguments[0]))):
        return network_diagram.view(arguments[0])


def _place_aside(description: str, plot: Plot) -> Handle:
    """Keep a network's diagram apart. As in MATLAB, it has no number and never becomes current."""
    diagrams = screen().settings.setdefault("diagrams", {})
    if description in diagrams:
        diagrams[description].delete()
    figure = diagrams[description] = new_figure()
    figure.settings.update(name=plot.name, inches=plot.inches)
    Axes.create(figure, Place()).painter = plot.panels[0]
    finish_at_exit()
    return figure
