"""``nntoolbox reproduce``: find the random start behind a published figure."""

import argparse

from nntoolbox.cli import help_texts
from nntoolbox.cli.script_options import add_load_argument
from nntoolbox.engine.selection import ENGINES, pinned_engine, selected_engine
from nntoolbox.release_names import EXPECTED
from nntoolbox.study.published import FIELDS
from nntoolbox.study.reproduce_figure import OFFSETS, reproduce


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("script", help="the .m or .mlx file")
    figure = parser.add_mutually_exclusive_group(required=True)
    figure.add_argument("--perf", help="the training error as it was printed, such as 9.85186e-006")
    figure.add_argument("--printed", help="a number that the script prints, such as a test RMSE")
    add("--epochs", type=int, metavar="N", help="the epoch that was printed with the error")
    add(
        "--field",
        choices=list(FIELDS),
        help="which error --perf is: the last training error (perf, the default), or the "
        "training, validation or test error at the best epoch",
    )
    add(
        "--offsets",
        type=int,
        default=OFFSETS,
        metavar="N",
        help="try this many random starts (default: %(default)s)",
    )
    add("--release", help=f"try only this release: {EXPECTED} (default: all four)")
    add(
        "--patience",
        type=int,
        metavar="EPOCHS",
        help="give up a start that is still training after this many epochs",
    )
    add("--jobs", type=int, metavar="N", help=help_texts.JOBS)
    add("--engine", choices=ENGINES, help=help_texts.ENGINE)
    add_load_argument(parser)
    add("--encoding", help=help_texts.SCRIPT_ENCODING)


def execute(arguments: argparse.Namespace) -> int:
    names = "printed", "offsets", "release", "field", "jobs", "patience", "encoding", "load"
    options = {name: getattr(arguments, name) for name in names}
    with pinned_engine(arguments.engine or selected_engine()):
        result = reproduce(arguments.script, arguments.perf, arguments.epochs, **options)
    print(result)
    if result.interrupted and not result.found:
        raise KeyboardInterrupt
    return 0 if result.found else 1
