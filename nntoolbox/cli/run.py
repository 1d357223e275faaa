"""``nntoolbox run``"""

import argparse
import sys
from pathlib import Path

from nntoolbox.cli.script_options import add_script_arguments, open_script, report_repairs


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number from 0, but got {text!r}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_script_arguments(parser)
    parser.add_argument(
        "--skip", type=_count, default=0, metavar="N", help="first discard N random numbers"
    )
    parser.add_argument("--figures", metavar="DIR", help="save the figures in this folder")
    parser.add_argument("--engine", choices=["auto", "numpy", "compiled"], help="how to train")


def execute(arguments: argparse.Namespace) -> int:
    script = open_script(arguments)
    report_repairs(script)
    if arguments.figures:
        _prepare_folder(Path(arguments.figures))
    if arguments.engine:
        from nntoolbox.engine.tiers import use_engine

        use_engine(arguments.engine)
    try:
        script.run(skip=arguments.skip, figures=arguments.figures)
    finally:
        sys.stdout.flush()
    return 0


def _prepare_folder(folder: Path) -> None:
    """Refuse now what would lose the figures after all the training."""
    from nntoolbox.files.atomic import check_writable

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(f"--figures: cannot make the folder {folder} ({error.strerror}).") from error
    check_writable(folder / "the figures")
