"""Opening figures, and finding the figure and the axes in which the next plot goes."""

import itertools

from nntoolbox.matlab.core import Value
from nntoolbox.matlab.graphics.figure_output import finish_at_exit
from nntoolbox.matlab.graphics.objects.axes import Axes, Place
from nntoolbox.matlab.graphics.objects.figure import Figure, axes_of
from nntoolbox.matlab.graphics.objects.graphics_object import (
    Handle,
    graphics,
    make_figure_current,
    screen,
)


def _measure(handle: Handle, name: str) -> Value:
    from nntoolbox.matlab.graphics.render.measurement import measure  # which loads Matplotlib

    return measure(handle, name)


def new_figure(number: int | None = None) -> Figure:
    """An empty figure. Without a number it is not on the screen, and never becomes current."""
    figure = Figure("figure", None if number is None else screen(), number)
    figure.measure = _measure
    return figure


def open_figure(number: int | None = None) -> Handle:
    """Make this figure, or else a new one, current."""
    if number is None:
        number = next(free for free in itertools.count(1) if free not in graphics().living)
    if number not in graphics().living:
        finish_at_exit()
        screen().parts.append(new_figure(number))
    make_figure_current(graphics().living[number])
    return graphics().living[number]


def current_figure() -> Handle:
    figures = screen().parts
    return figures[-1] if figures else open_figure()


def current_axes() -> Axes:
    figure = current_figure()
    if "currentaxes" not in figure.settings:
        others = axes_of(figure)
        figure.settings["currentaxes"] = others[-1] if others else Axes.create(figure, Place())
    return figure.settings["currentaxes"]


def subplot_at(place: Place) -> Axes:
    """Make the axes in this place current. New ones replace any that they cover."""
    figure = current_figure()
    others = [axes for axes in axes_of(figure) if axes.main is axes]
    axes = next((other for other in others if other.place == place), None)
    if axes is None:
        for other in others:
            if "position" not in other.settings and other.place.overlaps(place):
                other.delete()
        axes = Axes.create(figure, place)
    axes.make_current()
    return axes
