"""Opening pyplot's figures. The oldest are closed, so that a loop cannot fill the memory."""

from typing import Any

from matplotlib import pyplot
from matplotlib.figure import Figure

# Fewer than the 20 at which pyplot warns, so the user's own figures have room.
MOST_OPEN = 12


class ToolboxFigure(Figure):
    """A figure that a notebook shows once, whether or not it is the value of its cell."""

    def _repr_mimebundle_(self, **_: Any) -> None:
        if _inline():
            pyplot.close(self)  # or the end of the cell would show it again


_open: list[Figure] = []


def new_figure(name: str, inches: tuple[float, float]) -> Figure:
    """Open a figure. The oldest ones leave pyplot, but whoever holds one can still save it."""
    _open[:] = [figure for figure in _open if _is_open(figure)]
    if len(_open) >= MOST_OPEN:
        oldest = _open.pop(0)
        if _inline():
            from IPython.display import display

            display(oldest)
        pyplot.close(oldest)
    figure = pyplot.figure(figsize=inches, layout="constrained", FigureClass=ToolboxFigure)
    if figure.canvas.manager is not None:
        figure.canvas.manager.set_window_title(name)
    _open.append(figure)
    return figure


def _is_open(figure: Figure) -> bool:
    manager = figure.canvas.manager
    return manager is not None and pyplot.fignum_exists(manager.num)


def _inline() -> bool:
    return "inline" in pyplot.get_backend()
