"""Saving figures in files, and showing them in windows or in a notebook."""

import base64
import io
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends import backend_registry
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

from nntoolbox.files.atomic import replacing
from nntoolbox.matlab.graphics.objects.graphics_object import Handle
from nntoolbox.matlab.graphics.render.draw_axes import reporting_failure
from nntoolbox.matlab.graphics.render.draw_figure import draw_figure
from nntoolbox.messages import in_notebook, notice

_MOST_WINDOWS = 20
_SAVED_DOTS_PER_INCH = 120
_INLINE_DOTS_PER_INCH = 100


@contextmanager
def quiet_matplotlib() -> Iterator[None]:
    """Hide Matplotlib's warnings, which are about our code and not about the script."""
    # Without chunks, Agg refuses a line of very many points.
    chunks = matplotlib.rc_context({"agg.path.chunksize": 10_000})
    log = logging.getLogger("matplotlib")
    with warnings.catch_warnings(action="ignore"), chunks, ExitStack() as stack:
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.ERROR)
        yield


def save(model: Handle, path: Path, kind: str, dpi: float, hurried: bool = False) -> None:
    with quiet_matplotlib(), replacing(path) as scratch:
        if kind in ("bmp", "gif"):
            from PIL import Image

            Image.fromarray(pixels(model, dpi)).save(scratch, kind)
        else:
            packing: dict[str, Any] = {}
            if kind == "tif":
                packing["pil_kwargs"] = {"compression": "tiff_lzw"}
            draw_figure(model, hurried=hurried).savefig(scratch, format=kind, dpi=dpi, **packing)


def pixels(model: Handle, dpi: float = 100) -> NDArray[np.uint8]:
    with quiet_matplotlib():
        figure = draw_figure(model)
        figure.set_dpi(dpi)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
    return np.array(canvas.buffer_rgba())[..., :3]


def deliver(
    figures: dict[str, Handle], folder: Path, script: str, always_save: bool, failure: str
) -> int:
    """Show the figures if there is a display. Save them if there is none, or too many for it.

    Files go in `folder`, and their names start with `script`. `failure` is the script's error,
    if it had one. The result is the number of figures that could not be saved.
    """
    sys.stdout.flush()  # the results come first, also through a pipe
    inline = _shows_inline()
    showing = not always_save and (inline or _has_display())
    many = len(figures) > _MOST_WINDOWS
    if many:
        notice(
            f"saving {len(figures)} figures. The script has finished, so Ctrl+C loses only these."
        )
    unsaved = 0
    if many or not showing:
        unsaved = len(figures)
        for name, model in figures.items():
            path = folder / f"{script}_{name}.png"
            with reporting_failure(path.name):
                try:
                    folder.mkdir(parents=True, exist_ok=True)
                    save(model, path, "png", _SAVED_DOTS_PER_INCH, hurried=many)
                    unsaved -= 1
                    notice(f"saved {path}")
                except OSError as error:  # the disk's fault, not the picture's
                    notice(str(error))
    first_figures = dict(list(figures.items())[:_MOST_WINDOWS])
    if showing and inline:
        _show_inline(first_figures)
    elif showing:
        if not matplotlib.is_interactive():
            if failure:  # otherwise the user would see the error only after closing the windows
                notice(failure)
            notice("close the figure windows, or press Ctrl+C, to finish.")
        _show(first_figures)
    return unsaved


def _has_display() -> bool:
    backend = matplotlib.get_backend()  # which falls back to Agg where no window can open
    # A command that a notebook starts inherits the inline backend, but cannot show anything in it.
    return "inline" not in backend and backend_registry.resolve_backend(backend)[1] is not None


def _shows_inline() -> bool:
    """Whether this is a notebook whose user has not asked for windows or widgets."""
    return in_notebook() and not _has_display()


def _show_inline(figures: dict[str, Handle]) -> None:
    from IPython.display import display

    for name, model in figures.items():
        with quiet_matplotlib(), reporting_failure(name):
            picture = io.BytesIO()
            draw_figure(model).savefig(picture, format="png", dpi=_INLINE_DOTS_PER_INCH)
            encoded = base64.b64encode(picture.getvalue()).decode()
            display({"image/png": encoded, "text/plain": f"<{name}>"}, raw=True)


def _show(figures: dict[str, Handle]) -> None:
    from matplotlib import pyplot

    with quiet_matplotlib():
        for name, model in figures.items():
            with reporting_failure(name):
                figure: Figure = draw_figure(model, pyplot.figure)
                words = [name.replace("figure", "Figure "), str(model.read("name"))]
                if figure.canvas.manager is not None:
                    figure.canvas.manager.set_window_title(": ".join(filter(None, words)))
        pyplot.show()
