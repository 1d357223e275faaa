"""``nntoolbox reproduce``: find the random start behind a published figure."""

import argparse

from nntoolbox.cli.script_options import add_load_argument
from nntoolbox.engine.tiers import TIERS, pinned_tier, selected_tier
from nntoolbox.release_names import EXPECTED
from nntoolbox.study.published import FIELDS
from nntoolbox.study.reproducing import OFFSETS, reproduce


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("script", help="the .m file")
    figure = parser.add_mutually_exclusive_group(required=True)
    figure.add_argument("--perf", help="the error as it was printed, such as 9.85186e-006")
    figure.add_argument("--printed", help="a number that the script prints, such as a test RMSE")
    add("--epochs", type=int, help="the epoch that was printed with it")
    add("--field", choices=list(FIELDS), help="which training error (default: the final)")
    add("--offsets", type=int, default=OFFSETS, metavar="N", help="how many (default: %(default)s)")
    add("--release", help=f"{EXPECTED} (default: all four)")
    add("--patience", type=int, metavar="EPOCHS", help="when to give up on an endless start")
    add("--jobs", type=int, metavar="N", help="how many workers (default: all cores, if faster)")
    add("--engine", choices=TIERS, help="how to train")
    add_load_argument(parser)
    add("--encoding", help="such as gbk or cp1251 (default: detected)")


def execute(arguments: argparse.Namespace) -> int:
    names = "printed", "offsets", "release", "field", "jobs", "patience", "encoding", "load"
    options = {name: getattr(arguments, name) for name in names}
    with pinned_tier(arguments.engine or selected_tier()):
        result = reproduce(arguments.script, arguments.perf, arguments.epochs, **options)
    print(result)
    if result.interrupted and not result.found:
        raise KeyboardInterrupt
    return 0 if result.found else 1
