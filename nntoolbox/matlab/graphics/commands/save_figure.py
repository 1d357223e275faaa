"""Saving a figure where the script says."""

import re

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, builtin, command
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.graphics.current_figure import current_figure
from nntoolbox.matlab.graphics.figure_output import is_drawing
from nntoolbox.matlab.graphics.objects.graphics_object import Handle, handles_in
from nntoolbox.matlab.graphics.plot_arguments import options
from nntoolbox.matlab.library.io.paths import file_to_write
from nntoolbox.messages import NotSupportedError, notice

DOTS_PER_INCH = 150
_SUFFIXES = {"jpeg": "jpg", "tiff": "tif", "meta": "emf", "bitmap": "bmp"}
_FORMAT = re.compile("png|jpe?g|tiff?|bmp|gif|pdf|svg|eps|ps|emf|meta|bitmap|m?fig|m$")
_STAND_INS = {"fig": "png", "mfig": "png", "m": "png", "emf": "svg"}


def _figure_of(value: Value) -> Handle:
    return handles_in(value)[0].enclosing("figure") or current_figure()


def _save(
    figure: Handle,
    name: str,
    kind: str,
    usual: str,
    dpi: float = DOTS_PER_INCH,
    append: bool = False,
) -> None:
    """Save in the format `kind`, else in that of the name's suffix, else in the `usual` one."""
    if not (is_drawing() and session.writes_files):
        return
    path = file_to_write(name)
    suffix = path.suffix[1:].lower()
    named = bool(_FORMAT.fullmatch(suffix))
    match = _FORMAT.match(kind.lower() or (suffix if named else usual))
    if match is None or (not kind and not named and suffix.isalpha()):
        raise NotSupportedError(
            f"The picture format {kind or suffix!r} is not supported. Use png, jpg, tif, bmp, pdf, "
            "svg or eps."
        )
    kind = _SUFFIXES.get(match[0], match[0])
    if not named:
        path = path.with_name(f"{path.name}.{kind}")
    if append and path.exists():
        raise NotSupportedError(
            f"Appending a page to {path.name} is not supported. Save each figure in its own file."
        )
    if kind in _STAND_INS:
        asked, kind = path, _STAND_INS[kind]
        path = path.with_name(f"{path.name}.{kind}")  # never the name of another picture
        notice(f"{asked.name} is in a format that is not supported, so it is saved as {path.name}.")

    from nntoolbox.matlab.graphics.render.save_and_show import save

    save(figure, path, kind, dpi)


@command
def saveas(target: Value, name: Value, kind: Value = "") -> None:
    """Save a figure. MATLAB's own .fig becomes a PNG."""
    _save(_figure_of(target), name, kind, "fig")


@command
def savefig(*arguments: Value) -> None:
    """Save a figure as a PNG, in place of MATLAB's own .fig."""
    rest = list(arguments)
    figure = current_figure() if isinstance(rest[0], str) else _figure_of(rest.pop(0))
    _save(figure, rest[0], "fig", "fig")


hgsave = command(savefig)


@command
def exportgraphics(target: Value, name: Value, *arguments: Value) -> None:
    """Save a figure, or the one that holds some axes, at an optional 'Resolution'."""
    given = options(arguments, "resolution")
    dpi = float(given.get("resolution", DOTS_PER_INCH))
    _save(_figure_of(target), name, "", "png", dpi, bool(given.get("append")))


@command
def print_(*arguments: Value) -> None:
    """Save a figure: ``print -dpng -r300 name``. Nothing goes to a printer or the clipboard."""
    figure, name, kind, dpi = current_figure(), "", "", float(DOTS_PER_INCH)
    for value in arguments:
        if not isinstance(value, str):
            figure = _figure_of(value)
        elif value.startswith("-d"):
            kind = value[2:]
        elif re.fullmatch(r"-r\d+", value):
            dpi = float(value[2:]) or dpi
        elif re.fullmatch(r"-f\d+", value):
            figure = _figure_of(float(value[2:]))
        elif not value.startswith("-"):
            if name:
                raise MatlabError(f"print saves a figure in one file, not in {name} and {value}.")
            name = value
    if name:
        append = any(isinstance(value, str) and value == "-append" for value in arguments)
        _save(figure, name, kind, "ps", dpi, append)
    else:
        notice("print was given no file name, and nothing is sent to a printer or the clipboard.")


@builtin
def getframe(target: Value = None, rectangle: Value = None) -> Value:
    """The picture of a whole figure, as a structure with the field ``cdata``."""
    if rectangle is not None:
        raise NotSupportedError("getframe of a rectangle is not supported: crop its cdata instead.")
    figure = current_figure() if target is None else _figure_of(target)
    if is_drawing():
        from nntoolbox.matlab.graphics.render.save_and_show import pixels

        picture = pixels(figure)
    else:
        picture = np.full((480, 640, 3), 255, dtype=np.uint8)
    return {"cdata": picture, "colormap": np.empty((0, 0))}
