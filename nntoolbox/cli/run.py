"""``nntoolbox run``"""

import argparse
import sys
from pathlib import Path

from nntoolbox.cli import help_texts
from nntoolbox.cli.script_options import add_workspace_arguments, open_workspace
from nntoolbox.matlab.scripts import Script
from nntoolbox.matlab.scripts.command_window import CommandWindow
from nntoolbox.matlab.scripts.error_reports import report_repairs
from nntoolbox.messages import notice
from nntoolbox.session import separate_session
from nntoolbox.streams import session as random_numbers
from nntoolbox.toolbox.releases import use_release

_SUPPLY = "--load {name}=FILE, where FILE is a spreadsheet, a text table or a MAT-file."


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number from 0, but got {text!r}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_workspace_arguments(parser)
    parser.add_argument(
        "--skip",
        type=_count,
        default=0,
        metavar="N",
        help="first discard N random numbers, as `reproduce` tells you to",
    )
    parser.add_argument(
        "--figures",
        metavar="DIR",
        help="save the figures in this folder, even if there is a screen",
    )
    parser.add_argument("--engine", choices=["auto", "numpy", "compiled"], help=help_texts.ENGINE)


def execute(arguments: argparse.Namespace) -> int:
    variables, scripts, release = open_workspace(arguments)
    for script in scripts:
        report_repairs(script.translation)
    if arguments.figures:
        _prepare_folder(Path(arguments.figures))
    with separate_session():
        if arguments.engine:
            from nntoolbox.engine.selection import use_engine

            use_engine(arguments.engine)
        use_release(release)
        random_numbers.current().skip(arguments.skip)
        window = CommandWindow(_SUPPLY)
        window.define(variables)
        variables.clear()  # the window has its own copies
        name = Path(arguments.scripts[-1]).stem if arguments.scripts else "script"
        try:
            with window.whole_run(name, arguments.figures):
                _run_in_order(window, scripts)
        finally:
            sys.stdout.flush()
    return 0


def _run_in_order(window: CommandWindow, scripts: list[Script]) -> None:
    for script in scripts:
        # In `run f.m -e "y = f(3)"`, the file is only there to be called.
        parameters = script.translation.program.main.parameters
        if parameters and script is scripts[-1]:
            call = f"{script.path.stem}({', '.join(parameters)})"
            notice(f'{script.path.name} is a function. To give it arguments, add -e "{call}".')
        if not parameters or script is scripts[-1]:
            window.run(script)
        if window.has_quit:
            return
        window.add_to_path(script)


def _prepare_folder(folder: Path) -> None:
    """Refuse now what would lose the figures after all the training."""
    from nntoolbox.files.atomic import check_writable

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(f"--figures: cannot make the folder {folder} ({error.strerror}).") from error
    check_writable(folder / "the figures")
