"""Surfaces and contours."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    command,
    size_text,
)
from nntoolbox.matlab.graphics.charts.line_plots import GRID_ON, VIEW_3D
from nntoolbox.matlab.graphics.current_figure import current_axes
from nntoolbox.matlab.graphics.objects.axis_limits import bar_spacing, round_step
from nntoolbox.matlab.graphics.objects.colors import BLACK, WHITE
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, for_script, handles_in
from nntoolbox.matlab.graphics.plot_arguments import (
    columns,
    configured,
    is_word,
    numbers,
    take_data,
    take_spec,
    target_axes,
    vector,
)
from nntoolbox.messages import warn


def _grid(data: Sequence[Value]) -> dict[str, Floats]:
    """x, y and z as matrices of one size, from z alone or from all three."""
    z = numbers(data[-1])
    if z.ndim > 2 or min(z.shape) < 2:
        raise MatlabError(f"Z must be a matrix of at least 2x2, but it is {size_text(z)}.")
    x, y = map(numbers, data[:-1] or [np.arange(1.0, count + 1) for count in z.shape[::-1]])
    if x.size == z.shape[1] and y.size == len(z):
        x, y = np.meshgrid(x, y)
    if not x.shape == y.shape == z.shape:
        raise MatlabError(
            f"X is {size_text(x)} and Y is {size_text(y)}, which do not fit Z, {size_text(z)}: "
            "X needs an entry for each column of Z, and Y one for each row."
        )
    return {"xdata": x, "ydata": y, "zdata": z}


def _surface(arguments: Sequence[Value], view: dict[str, Value], **style: Value) -> Value:
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 4, "Z, or X, Y and Z")
    colors = None if len(data) % 2 else numbers(data.pop())
    grid = _grid(data)
    axes.start_plot(**view)
    cdata = grid["zdata"] if colors is None else colors
    return configured([axes.adopt("surface", cdata=cdata, **grid, **style)], rest)


@command
def surf(*arguments: Value) -> Value:
    """Plot a coloured surface."""
    return _surface(arguments, VIEW_3D | GRID_ON)


@command
def mesh(*arguments: Value) -> Value:
    """Plot a surface as a coloured mesh."""
    return _surface(arguments, VIEW_3D | GRID_ON, facecolor=WHITE, edgecolor="flat")


@command
def pcolor(*arguments: Value) -> Value:
    """Plot a matrix as a chequerboard."""
    return _surface(arguments, {"limitmethod": "tight"})


@command
def bar3(*arguments: Value) -> Value:
    """Plot a block for each entry of a matrix: ``bar3(Z)``, ``bar3(y, Z, width)``."""
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 3, "bar3(Z) or bar3(y, Z)")
    width = data.pop() if len(data) > 1 and isinstance(data[-1], float) else 0.8
    heights = columns(data[-1])
    places = vector(data[0]) if len(data) == 2 else np.arange(1.0, len(heights) + 1)
    axes.start_plot(ydir="reverse", **VIEW_3D, **GRID_ON)
    # A block is a sheet that rises at its edges, and NaN parts it from the next.
    sides, raised = width * np.array([-0.5, -0.5, 0.5, 0.5, np.nan]), np.array([0, 1, 1, 0, 0])
    y = (places[:, None] + bar_spacing(places) * sides).ravel()
    made = []
    for number, column in enumerate(heights.T, 1):
        grid = _grid([number + sides, y, np.kron(column[:, None], np.outer(raised, raised))])
        made.append(axes.adopt("surface", **grid, cdata=0 * grid["zdata"] + number, blocks=True))
    return for_script(made)


def _with_contours(surface: Handle) -> Handle:
    grid = {name: surface.settings[name] for name in ("xdata", "ydata", "zdata")}
    surface.owner.adopt(
        "contour", **grid, levellist=contour_levels(grid["zdata"], None), floor=True
    )
    return surface


@command
def surfc(*arguments: Value) -> Value:
    """Plot a coloured surface above its contours."""
    return _with_contours(surf(*arguments))


@command
def meshc(*arguments: Value) -> Value:
    """Plot a mesh above its contours."""
    return _with_contours(mesh(*arguments))


def contour_levels(z: Floats, given: Floats | None) -> Floats:
    if given is not None and len(given) > 1:
        return np.unique(given)
    known = z[np.isfinite(z)]
    if not known.size or known.min() == known.max():
        return np.empty(0)
    if given is not None:
        return np.linspace(known.min(), known.max(), int(given[0]) + 2)[1:-1]
    step = round_step(known.min(), known.max(), 14)
    return step * np.arange(np.ceil(known.min() / step), np.floor(known.max() / step) + 1)


def _contour_matrix(drawn: Handle) -> Floats:
    """For each line, a column with its level and its number of points, and then those points."""
    from contourpy import contour_generator

    x, y, z = (drawn.read(f"{axis}data") for axis in "xyz")
    tracer = contour_generator(x, y, z, line_type="Separate")
    rows = [np.empty((0, 2))]
    for level in np.unique(drawn.read("levellist")):
        for points in tracer.lines(level):
            rows += [np.array([[level, len(points)]]), np.asarray(points)]
    return np.vstack(rows).T


def _contour(
    arguments: Sequence[Value], nargout: int, view: dict[str, Value], fill: str = "off"
) -> Value:
    axes, rest = target_axes(arguments)
    data = take_data(rest, 1, 4, "Z, or X, Y and Z, and then the levels")
    given = None if len(data) % 2 else vector(data.pop())
    grid, spec = _grid(data), take_spec(rest)
    spec["linecolor"] = spec.pop("color", BLACK if fill == "on" else "flat")
    axes.start_plot(limitmethod="tight", **view)
    drawn = axes.adopt(
        "contour", **grid, **spec, fill=fill, levellist=contour_levels(grid["zdata"], given)
    )
    configured([drawn], rest)
    return _contour_matrix(drawn) if nargout else np.empty((2, 0)), drawn


@command
def contour(*arguments: Value, nargout: int = 1) -> Value:
    """Plot contour lines: automatic, a number of them, or at given levels."""
    return _contour(arguments, nargout, {})


@command
def contourf(*arguments: Value, nargout: int = 1) -> Value:
    """Plot filled contours."""
    return _contour(arguments, nargout, {}, "on")


@command
def contour3(*arguments: Value, nargout: int = 1) -> Value:
    """Plot contour lines at their heights."""
    return _contour(arguments, nargout, VIEW_3D | GRID_ON)


@command
def clabel(_matrix: Value, contours: Value = None, *_: Value) -> None:
    """Write the levels on contour lines: the given ones, or those of the current axes."""
    parts = [contours] if isinstance(contours, Handle) else current_axes().parts
    for part in parts:
        if part.kind == "contour":
            part.write("showtext", "on")


@command
def shading(*arguments: Value) -> None:
    """Show ('faceted') or hide ('flat', 'interp') the black edges of surfaces."""
    axes, rest = target_axes(arguments)
    for part in axes.parts:
        if part.kind == "surface" and part.read("edgecolor") != "flat":
            part.settings["edgecolor"] = BLACK if is_word(rest[0], "faceted") else "none"


@command
def hidden(state: Value = "off") -> None:
    """Let meshes hide what lies behind them ('on'), or not ('off')."""
    for part in current_axes().parts:
        if part.kind == "surface" and part.read("edgecolor") == "flat":
            part.settings["facecolor"] = WHITE if is_word(state, "on") else "none"


@command
def alpha(*arguments: Value) -> None:
    """Make the filled objects of the axes, or the given ones, transparent."""
    objects = handles_in(arguments[0]) if len(arguments) > 1 else [current_axes()]
    for part in (each for handle in objects for each in handle.descendants()):
        for name in {"facealpha", "markerfacealpha"} & part.state().keys():
            part.write(name, arguments[-1])


@command
def camlight(*_: Value) -> None:
    """Warn that lighting is not drawn."""
    warn("Lighting is not supported, so surfaces are drawn in their plain colours.")


light = command(camlight)
lighting = command(camlight)
material = command(camlight)
