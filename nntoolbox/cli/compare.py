"""``nntoolbox compare``: trainers and hidden sizes on a table of data, over many starts."""

import argparse
import functools
import warnings
from pathlib import Path
from typing import Any

from nntoolbox.engine.tiers import TIERS, pinned_tier, selected_tier
from nntoolbox.files.atomic import check_writable, replacing
from nntoolbox.files.limits import locate
from nntoolbox.files.tables import SUFFIXES, read_table
from nntoolbox.files.workbook import is_workbook, sheet_names
from nntoolbox.messages import notice
from nntoolbox.study.comparing import USUAL_TRAINERS, compare
from nntoolbox.study.comparison import Comparison
from nntoolbox.study.table_data import table_data
from nntoolbox.toolbox.constructors.feedforward import feedforwardnet, patternnet

_TEST_SHARE = 0.15
_FEWEST_TO_DIVIDE = 20  # with fewer samples, as in XOR, each is needed for training


def _sizes(text: str) -> list[tuple[int, ...]]:
    try:
        return [tuple(map(int, size.lower().split("x"))) for size in text.split(",") if size]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"expected sizes such as 5 10, or 8x4 for two layers, but got {text!r}"
        ) from None


def _setting(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, such as lr=0.05, but got {text!r}")
    try:
        return name, float(value)
    except ValueError:
        return name, value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a CSV file or a spreadsheet, with a sample in each row")
    many: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    names = {**many, "metavar": "NAME"}
    add = parser.add_argument_group("data").add_argument
    add("--target", "--targets", **names, help="columns to predict (default: the last)")
    add("--inputs", **names, help="columns to predict from (default: all others)")
    add("--ignore", **names, help="columns to leave out")
    add("--classes", action="store_true", help="the target's numbers are class labels")
    add("--test", type=float, metavar="SHARE", help="samples to hold out (default: 0.15)")
    add("--validation", type=float, default=0, metavar="SHARE", help="samples for stopping early")
    add("--sheet", help="its name or number (default: the first)")
    add("--delimiter", help="between columns (default: detected)")
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma")
    add("--encoding", help="such as gbk or cp1251 (default: detected)")
    add = parser.add_argument_group("training").add_argument
    add("--trainers", **names, help=f"default: {' '.join(USUAL_TRAINERS)}")
    add("--hidden", **many, type=_sizes, metavar="N", help="sizes, or 8x4 (default: 10)")
    add("--starts", type=int, default=20, metavar="N", help="default: %(default)s")
    add("--epochs", type=int, metavar="N", help="the limit (default: 1000)")
    add("--goal", type=float, metavar="MSE", help="in the targets' own units")
    add("--set", **many, type=_setting, metavar="NAME=VALUE", help="other trainParam fields")
    add("--seed", type=int, metavar="N", help="for other starts, and another division")
    add("--jobs", type=int, metavar="N", help="how many workers (default: all cores, if faster)")
    add("--engine", choices=TIERS, help="how to train")
    add = parser.add_argument_group("results").add_argument
    add("--csv", type=Path, metavar="FILE", help="write a row for each run")
    add("--plot", type=Path, metavar="FILE", help="draw the error curves, as .png, .pdf or .svg")
    add("--save", type=Path, metavar="FILE", help="write the best network to a MAT-file")


def execute(arguments: argparse.Namespace) -> int:
    _check_outputs(arguments)
    with warnings.catch_warnings(), pinned_tier(arguments.engine or selected_tier()):
        warnings.showwarning = lambda message, *_, **__: notice(f"warning: {message}")
        result = _compared(arguments)
    print(result, flush=True)
    if arguments.csv:
        result.to_csv(arguments.csv)
    if arguments.save:
        from nntoolbox.files.matfiles import save

        save(arguments.save, net=result.network())
    if arguments.plot:
        import matplotlib

        matplotlib.use("agg")
        with replacing(arguments.plot) as scratch:
            result.plot().savefig(scratch)
    if result.interrupted:
        raise KeyboardInterrupt
    return 0


def _check_outputs(arguments: argparse.Namespace) -> None:
    """Refuse now what would fail, or do harm, after all the training."""
    suffixes = {"csv": (".csv", ".txt"), "plot": (".png", ".pdf", ".svg"), "save": (".mat",)}
    for option, allowed in suffixes.items():
        if (path := getattr(arguments, option)) is None:
            continue
        if path.suffix.lower() not in allowed:
            raise ValueError(f"--{option}: the name {path} must end in {' or '.join(allowed)}.")
        if path.exists() and path.samefile(locate(arguments.file, SUFFIXES)):
            raise ValueError(f"--{option}: {path} holds the data. Choose another name.")
        check_writable(path)


def _compared(arguments: argparse.Namespace) -> Comparison:
    reading = {name: getattr(arguments, name) for name in ("delimiter", "decimal", "encoding")}
    table = read_table(arguments.file, sheet=_sheet(arguments), **reading)
    data = table_data(
        table, arguments.target, arguments.inputs, arguments.ignore, arguments.classes
    )
    for note in data.notes:
        notice(note)
    limits = {name: getattr(arguments, name) for name in ("epochs", "goal")}
    test = _TEST_SHARE if len(data.inputs[0]) >= _FEWEST_TO_DIVIDE else 0
    # Every trainer can minimise the mse, so their errors can be compared.
    classifier = functools.partial(patternnet, performFcn="mse")
    return compare(
        data.inputs,
        data.targets,
        " ".join(arguments.trainers).replace(",", " ").split() or USUAL_TRAINERS,
        [size for sizes in arguments.hidden for size in sizes] or None,
        arguments.starts,
        dict(arguments.set) | {name: value for name, value in limits.items() if value is not None},
        test if arguments.test is None else arguments.test,
        arguments.jobs,
        validation=arguments.validation,
        network=classifier if data.classifies else feedforwardnet,
        seed=arguments.seed,
    )


def _sheet(arguments: argparse.Namespace) -> str | int | None:
    """A number is a position, unless a sheet has it for its name."""
    sheet, file = arguments.sheet, locate(arguments.file, SUFFIXES)
    if sheet and sheet.isdecimal() and is_workbook(file) and sheet not in sheet_names(file):
        return int(sheet)
    return sheet
