"""``nntoolbox compare``: trainers and hidden sizes on a table of data, over many starts."""

import argparse
import functools
import math
import warnings
from pathlib import Path
from typing import Any

from nntoolbox.cli import help_texts
from nntoolbox.engine.selection import ENGINES, pinned_engine, selected_engine
from nntoolbox.files.atomic import check_writable, replacing
from nntoolbox.files.limits import locate
from nntoolbox.files.spreadsheets.workbook_reading import is_workbook, sheet_names
from nntoolbox.files.tables.table_finder import SUFFIXES, read_table
from nntoolbox.messages import notice
from nntoolbox.study.candidates import Hidden
from nntoolbox.study.compare_trainers import USUAL_TRAINERS, compare
from nntoolbox.study.comparison import Comparison
from nntoolbox.study.data_division import usual_share
from nntoolbox.study.table_data import TableData, table_data
from nntoolbox.toolbox.constructors.feedforward import feedforwardnet, patternnet
from nntoolbox.toolbox.model.labels import keep_names
from nntoolbox.toolbox.network import Network


def _sizes(text: str) -> list[tuple[int, ...]]:
    try:
        return [tuple(map(int, size.lower().split("x"))) for size in text.split(",") if size]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"expected sizes such as 5 10, or 8x4 for two layers, but got {text!r}"
        ) from None


def _setting(text: str) -> tuple[str, float | str]:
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
    add("--target", "--targets", **names, help="the columns to predict (default: the last)")
    add("--inputs", **names, help="the columns to predict from (default: all others)")
    add("--ignore", **names, help="the columns to leave out")
    add("--classes", action="store_true", help="treat the numbers in the target as classes")
    add("--sheet", help="the sheet's name or number (default: the first)")
    add("--delimiter", help="the character between columns (default: detected)")
    add(
        "--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, a point or a comma"
    )
    add("--encoding", help="the file's encoding, such as gbk or cp1251 (default: detected)")
    group = parser.add_argument_group("samples that are kept out of training")
    testing = group.add_mutually_exclusive_group().add_argument
    testing("--test", type=float, metavar="SHARE", help="the share for testing (default: 0.15)")
    testing(
        "--folds", type=int, metavar="K", help="cross-validate: test on each of K parts in turn"
    )
    group.add_argument(
        "--validation",
        type=float,
        metavar="SHARE",
        help="the share that stops training early and chooses the network to save (default: 0.15)",
    )
    add = parser.add_argument_group("training").add_argument
    add("--trainers", **names, help=f"the trainers to try (default: {' '.join(USUAL_TRAINERS)})")
    add(
        "--hidden",
        **many,
        type=_sizes,
        metavar="N",
        help="the numbers of hidden neurons to try; 8x4 means two hidden layers (default: 10)",
    )
    add(
        "--starts",
        type=int,
        default=20,
        metavar="N",
        help="try each trainer and size from this many random starts (default: 20)",
    )
    add("--epochs", type=int, metavar="N", help="stop a run after this many epochs (default: 1000)")
    add("--goal", type=float, metavar="MSE", help="stop at this mean squared error of the targets")
    add(
        "--set",
        **many,
        type=_setting,
        metavar="NAME=VALUE",
        help="set other fields of trainParam, as in --set lr=0.05",
    )
    add(
        "--seed",
        type=int,
        metavar="N",
        help="use other random starts, and another division of the samples",
    )
    add("--jobs", type=int, metavar="N", help=help_texts.JOBS)
    add("--engine", choices=ENGINES, help=help_texts.ENGINE)
    add = parser.add_argument_group("results").add_argument
    add("--csv", type=Path, metavar="FILE", help="write a table with a row for each run")
    add("--plot", type=Path, metavar="FILE", help="draw the error curves, as .png, .pdf or .svg")
    add(
        "--save",
        type=Path,
        metavar="FILE",
        help="save the network with the least validation error, as a .mat file",
    )


def execute(arguments: argparse.Namespace) -> int:
    _check_outputs(arguments)
    with warnings.catch_warnings(), pinned_engine(arguments.engine or selected_engine()):
        warnings.showwarning = lambda message, *_, **__: notice(f"warning: {message}")
        result = _compared(arguments)
    print(result, flush=True)
    if arguments.csv:
        result.to_csv(arguments.csv)
    if arguments.plot:
        import matplotlib

        matplotlib.use("agg")
        with replacing(arguments.plot) as scratch:
            result.plot().savefig(scratch)
    if arguments.save:
        _save_best(result, arguments.save)
    if result.interrupted:
        raise KeyboardInterrupt
    return 0


def _save_best(result: Comparison, path: Path) -> None:
    from nntoolbox.files.matfiles import save

    run = result.best()
    if result.runs["diverged"][run]:
        raise ValueError(
            f"--save: every run diverged, so {path} was not written. Lower the learning rate, as "
            "in --set lr=0.001, or use --trainers trainlm."
        )
    net = result.network(run)
    net.userdata.run = result.describe(run)
    save(path, net=net)
    reason = "the least validation error"
    if result.folds:
        reason += ", of the trainer and size with the least median"
    if math.isnan(result.runs["vperf"][run]):
        reason = "the least training error. It may be overfitted, as there is no validation set"
    print(f"\nSaved in {path}: the run with {reason}.\n{net.userdata.run}")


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
    share = usual_share(data.inputs.shape[1])
    test, validation = arguments.test, arguments.validation
    if test is None and arguments.folds is None:
        test = share
    if validation is None:
        validation = share
    return compare(
        data.inputs,
        data.targets,
        " ".join(arguments.trainers).replace(",", " ").split() or USUAL_TRAINERS,
        [size for sizes in arguments.hidden for size in sizes] or None,
        arguments.starts,
        dict(arguments.set) | {name: value for name, value in limits.items() if value is not None},
        test,
        arguments.jobs,
        validation=validation,
        folds=arguments.folds,
        network=functools.partial(_new_network, data),
        seed=arguments.seed,
    )


def _new_network(data: TableData, hidden: Hidden) -> Network:
    if data.classifies:
        # Every trainer can minimise the mse, so their errors can be compared.
        net = patternnet(hidden, performFcn="mse")
        keep_names(net, "class", data.class_names)
    else:
        net = feedforwardnet(hidden)
    keep_names(net, "input", data.input_names)
    keep_names(net, "output", data.output_names)
    return net


def _sheet(arguments: argparse.Namespace) -> str | int | None:
    """A number is a position, unless a sheet has it for its name."""
    sheet, file = arguments.sheet, locate(arguments.file, SUFFIXES)
    if sheet and sheet.isdecimal() and is_workbook(file) and sheet not in sheet_names(file):
        return int(sheet)
    return sheet
