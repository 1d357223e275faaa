"""What becomes of a script's figures when it ends: they are shown, or else saved."""

from __future__ import annotations

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from nntoolbox.messages import notebook_shell
from nntoolbox.session import current_session

if TYPE_CHECKING:  # a script that draws nothing starts sooner without it
    from nntoolbox.matlab.graphics.objects.graphics_object import Handle


@dataclass(frozen=True)
class Delivery:
    """Where the figures of one run go."""

    name: str
    folder: Path
    always_save: bool = False
    draw: bool = True


@contextmanager
def script_figures(
    name: str = "script", folder: str | os.PathLike[str] | None = None, draw: bool = True
) -> Iterator[None]:
    """Run a script with no figures open, and deliver those that it leaves, even if it fails.

    Parameters
    ----------
    name : str
        Figures are saved as ``<name>_figure<number>.png``.
    folder : path, optional
        Save them here. By default they are shown if there is a display, and otherwise saved in
        the present working folder.
    draw : bool
        If false, nothing is drawn or saved, and Matplotlib is never imported.

    Raises
    ------
    OSError
        If a figure could not be saved. The others are saved first.

    Examples
    --------
    >>> from nntoolbox.matlab.graphics.charts.line_plots import plot
    >>> with script_figures("demo", "pictures"):
    ...     _ = plot([1, 4, 9])
    >>> os.listdir("pictures")
    ['demo_figure1.png']
    """
    discard_figures()
    graphics = current_session().graphics
    delivery = Delivery(name, Path(folder or "").absolute(), folder is not None, draw)
    earlier, graphics.delivery = graphics.delivery, delivery
    failure = ""
    try:
        yield
    except KeyboardInterrupt:
        discard_figures()
        raise
    except Exception as error:
        failure = str(error)
        raise
    finally:
        graphics.delivery = earlier
        loss = _finish(delivery, failure)
    if loss:  # reached only if the script has no error of its own to report
        raise OSError(f"The script ran to its end, but {loss}.")


def is_drawing() -> bool:
    delivery = current_session().graphics.delivery
    return delivery is None or delivery.draw


def finish_at_exit() -> None:
    """Under plain Python, deliver the figures when the program, or a notebook's cell, ends."""
    if current_session().graphics.delivery:
        return
    program = Path(getattr(sys.modules["__main__"], "__file__", None) or "script")
    delivery = Delivery(program.stem, Path.cwd())
    current_session().graphics.delivery = delivery
    if shell := notebook_shell():
        shell.events.register("post_execute", lambda: _finish(delivery))
    else:
        atexit.register(_finish, delivery)


def discard_figures() -> None:
    """Forget every figure, and the defaults that a script has set."""
    current_session().graphics.living.clear()
    current_session().graphics.user_defaults.clear()


def has_picture(figure: Handle) -> bool:
    return any(
        part.kind != "axes" or part.parts or getattr(part, "painter", None) for part in figure.parts
    )


def _finish(delivery: Delivery, failure: str = "") -> str:
    """Deliver the figures, and say what was lost, if anything."""
    try:
        if delivery.draw and (figures := _pictures()):
            from nntoolbox.matlab.graphics.render.save_and_show import deliver

            unsaved = deliver(
                figures, delivery.folder, delivery.name, delivery.always_save, failure
            )
            if unsaved:
                return f"{unsaved} of {len(figures)} figures could not be saved"
        return ""
    finally:
        discard_figures()


def _pictures() -> dict[str, Handle]:
    """The figures worth delivering, by the name that each takes in a file."""
    if 0 not in current_session().graphics.living:
        return {}
    screen = current_session().graphics.living[0]
    figures = {f"figure{figure.key:.0f}": figure for figure in sorted(screen.parts, key=float)}
    for number, diagram in enumerate(screen.settings.get("diagrams", {}).values(), 1):
        figures[f"network{number}"] = diagram
    return {
        name: figure
        for name, figure in figures.items()
        if has_picture(figure) and figure.read("visible") == "on"
    }
