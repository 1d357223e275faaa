"""Opening, choosing and closing figures and axes."""

from nntoolbox.matlab.core import (
    MatlabError,
    Value,
    as_int,
    builtin,
    command,
    is_empty,
)
from nntoolbox.matlab.graphics.current_figure import (
    current_axes,
    current_figure,
    open_figure,
    subplot_at,
)
from nntoolbox.matlab.graphics.objects.axes import Axes, Place
from nntoolbox.matlab.graphics.objects.colors import ORDER
from nntoolbox.matlab.graphics.objects.figure import axes_of
from nntoolbox.matlab.graphics.objects.graphics_object import (
    Handle,
    find_handle,
    handles_in,
    screen,
)
from nntoolbox.matlab.graphics.plot_arguments import (
    configured,
    is_word,
    take_handle,
    take_word,
    target_axes,
    vector,
)

_LARGEST_FIGURE_NUMBER = 2**31 - 2


@command
def figure(*arguments: Value) -> Value:
    """Open a figure, or make one current."""
    number = None
    if arguments and not isinstance(arguments[0], str):
        number, arguments = float(vector(_number_of(arguments[0]))[0]), arguments[1:]
        if not (1 <= number <= _LARGEST_FIGURE_NUMBER and number.is_integer()):
            raise MatlabError(f"A figure's number is a whole number from 1 up, not {number:g}.")
    return configured([open_figure(None if number is None else int(number))], arguments)


def _number_of(value: Value) -> Value:
    return float(value) if isinstance(value, Handle) else value


@builtin
def gcf() -> Value:
    """The current figure."""
    return current_figure()


@builtin
def gca() -> Value:
    """The current axes."""
    return current_axes()


@builtin
def groot() -> Value:
    """The screen, whose children are the figures."""
    return screen()


@command
def close(*arguments: Value) -> Value:
    """Close the current figure, the ones given by handle or name, or 'all'."""
    rest, figures = list(arguments), screen().parts
    while take_word(rest, "force", "hidden"):
        continue
    if not rest:
        chosen = figures[-1:]
    elif isinstance(rest[0], str):
        everything = is_word(rest[0], "all")
        chosen = [each for each in figures if everything or each.read("name") == rest[0]]
    else:
        chosen = [] if is_empty(rest[0]) else handles_in(rest[0])
    for each in chosen:
        each.delete()
    return 1.0


@command
def clf(*arguments: Value) -> Value:
    """Clear a figure."""
    named = [value for value in arguments if not isinstance(value, str)]
    cleared = figure(named[0]) if named else current_figure()
    cleared.reset(keep=("name", "color", "position", "units", "colormap", "visible"))
    return cleared


@command
def cla(*arguments: Value) -> None:
    """Clear axes, and with 'reset' their properties too."""
    cleared, rest = target_axes(arguments)
    cleared.painter = None
    cleared.delete_parts()
    cleared.settings.pop("colororderindex", None)
    if rest:
        cleared.reset(keep=("position", "units"))


@command
def axes(*arguments: Value) -> Value:
    """Add axes to the current figure, or make some current."""
    rest = list(arguments)
    named = take_handle(rest)
    if not isinstance(named, Axes):
        named = Axes.create(named or current_figure(), Place())
    named.make_current()
    return configured([named], rest)


@command
def subplot(*arguments: Value) -> Value:
    """Choose one of a grid of axes: ``subplot(2,2,1)``, ``subplot 221``, ``subplot(2,2,3:4)``."""
    rest = list(arguments)
    replace = take_word(rest, "replace", "align", "v6") == "replace"
    if not rest:
        rest = [111.0]
    if isinstance(rest[0], str) and rest[0].strip().isdigit():
        rest = [float(word) for word in rest]
    if isinstance(rest[0], str) or isinstance(find_handle(rest[0]), Axes):
        return axes(*rest)
    if len(rest) == 1 or isinstance(rest[1], str):
        rest[:1] = map(float, f"{as_int(rest[0]):03d}")
    if len(rest) < 3:
        raise MatlabError("Expected subplot(rows, columns, number).")
    rows, across = as_int(rest[0]), as_int(rest[1])
    numbers = [int(number) for number in vector(rest[2])]
    if not (rows > 0 and numbers and min(numbers) >= 1 and max(numbers) <= rows * across):
        raise MatlabError(f"A {rows}x{across} grid of subplots has no place {numbers}.")
    chosen = subplot_at(Place.in_grid(rows, across, numbers))
    if replace:
        cla(chosen, "reset")
    return configured([chosen], rest[3:])


@command
def tiledlayout(*arguments: Value) -> Value:
    """Divide the figure into tiles for `nexttile`. The figure itself stands for the layout."""
    sizes = [as_int(value) for value in arguments[:2] if isinstance(value, float)]
    layout = clf()
    layout.settings["tiles"] = tuple(sizes) if len(sizes) == 2 else None
    return layout


@command
def nexttile(*arguments: Value) -> Value:
    """Choose the next free tile, or the one with this number; ``[rows columns]`` spans several."""
    layout = current_figure()
    given = [vector(value).astype(int) for value in arguments if not isinstance(value, Handle)]
    tiles = [tile for tile in axes_of(layout) if tile.main is tile]
    if not layout.settings.get("tiles"):
        return _flow(layout, tiles)
    rows, across = layout.settings["tiles"]
    high, wide = next((span for span in given if len(span) == 2), (1, 1))
    chosen = [number[0] for number in given if len(number) == 1]
    for first in chosen or range(1, rows * across + 1):
        last = first + (high - 1) * across + wide - 1
        place = Place.in_grid(rows, across, [int(first), int(last)])
        if last <= rows * across and (chosen or not any(place.overlaps(t.place) for t in tiles)):
            return subplot_at(place)
    raise MatlabError(f"The {rows}x{across} layout has no room for another tile.")


def _flow(layout: Handle, tiles: list[Axes]) -> Axes:
    """Add a tile to a layout of no fixed size, and rearrange the others."""
    tiles.append(Axes.create(layout, Place()))
    across = next(n for n in range(1, len(tiles) + 1) if n * n + n >= len(tiles))
    for number, tile in enumerate(tiles, 1):
        tile.place = Place.in_grid(-(-len(tiles) // across), across, [number])
    tiles[-1].make_current()
    return tiles[-1]


@command
def hold(*arguments: Value) -> None:
    """Keep ('on') or replace ('off') the present plot when the next is drawn."""
    held, rest = target_axes(arguments)
    if rest and not is_word(rest[0], "on", "off", "all"):
        raise MatlabError(f"Expected hold on or hold off, not hold {rest[0]}.")
    keep = not is_word(rest[0], "off") if rest else not held.is_held()
    held.main.settings["nextplot"] = "add" if keep else "replace"


@command
def newplot(*arguments: Value) -> Value:
    """Clear the axes, unless they are held."""
    cleared = target_axes(arguments)[0]
    cleared.start_plot()
    return cleared


@builtin
def ishold(*arguments: Value) -> Value:
    """Whether hold is on."""
    return target_axes(arguments)[0].is_held()


@command
def yyaxis(*arguments: Value) -> None:
    """Draw against the 'left' or the 'right' y axis from now on."""
    chosen, rest = target_axes(arguments)
    if not (rest and is_word(rest[0], "left", "right")):
        raise MatlabError("Expected yyaxis left or yyaxis right.")
    chosen.right_side()
    for side, color in zip(chosen.sides(), ORDER.tolist(), strict=False):
        side.settings.setdefault("ycolor", tuple(color))
    chosen.sides()[is_word(rest[0], "right")].make_current()


@command
def drawnow(*_: Value) -> None:
    """Do nothing: figures are drawn when the script ends, and no window waits for the mouse."""


shg = command(drawnow)
refresh = command(drawnow)
zoom = command(drawnow)
pan = command(drawnow)
rotate3d = command(drawnow)
datacursormode = command(drawnow)
movegui = command(drawnow)
orient = command(drawnow)
uiwait = command(drawnow)
waitfor = command(drawnow)
