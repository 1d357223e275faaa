"""Reading 100,000-row files, beside pandas at its best."""

import importlib.util
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import nntoolbox
from benchmarks.timing import fastest, print_table, python

ROWS, COLUMNS = 100_000, 8
TEXT_ENGINES = ("c", "pyarrow") if importlib.util.find_spec("pyarrow") else ("c",)


class Workload(NamedTuple):
    path: Path
    ours: str
    theirs: str
    options: dict[str, Any]
    engines: tuple[str, ...]  # of pandas; a new process gets the first


def workloads(folder: Path) -> Iterator[Workload]:
    data = np.random.default_rng(0).normal(50, 30, (ROWS, COLUMNS))
    table = pd.DataFrame(data.round(4)).add_prefix("x")
    tables: list[tuple[str, pd.DataFrame, dict[str, Any]]] = [
        ("four decimals.csv", table, {}),
        ("full precision.csv", pd.DataFrame(data).add_prefix("x"), {}),
        ("decimal commas.csv", table, {"sep": ";", "decimal": ","}),
        ("class labels.csv", table.assign(kind=np.where(data[:, 0] > 50, "birch", "alder")), {}),
        ("gaps.csv", table.mask(data < -10), {}),
    ]
    for name, content, options in tables:
        content.to_csv(folder / name, index=False, **options)
        yield Workload(folder / name, "readmatrix", "read_csv", options, TEXT_ENGINES)
    np.savetxt(folder / "aligned.txt", data, "%16.7e")
    blanks = {"sep": r"\s+", "header": None}
    yield Workload(folder / "aligned.txt", "load", "read_csv", blanks, ("c",))
    nntoolbox.xlswrite(folder / "sheet.xlsx", [list(table), *table.to_numpy().tolist()])
    yield Workload(folder / "sheet.xlsx", "xlsread", "read_excel", {}, ("calamine",))


def measured(work: Workload) -> list[Any]:
    read = partial(getattr(nntoolbox, work.ours), work.path)
    peers = {
        engine: partial(getattr(pd, work.theirs), work.path, engine=engine, **work.options)
        for engine in work.engines
    }
    expected = peers[work.engines[0]]().iloc[:, :COLUMNS]
    np.testing.assert_allclose(read()[:, :COLUMNS], expected, rtol=1e-9)
    later = fastest({"ours": read, **peers})
    file, options = str(work.path), work.options | {"engine": work.engines[0]}
    programs = {
        "ours": f"import nntoolbox; nntoolbox.{work.ours}({file!r})",
        "pandas": f"import pandas; pandas.{work.theirs}({file!r}, **{options})",
    }
    first = fastest({name: partial(python, "-c", code) for name, code in programs.items()}, 3)
    row: list[Any] = [work.path.name]
    for times in (first, later):
        ours, theirs = times.pop("ours"), min(times.values())
        row += [1000 * ours, 1000 * theirs, f"{theirs / ours:.1f}×"]
    return row


def main() -> None:
    header = ["file", "new process", "pandas", "speed-up", "later reads", "pandas", "speed-up"]
    title = f"Reading {ROWS:,} rows, ms (pandas {pd.__version__}: {', '.join(TEXT_ENGINES)})"
    with tempfile.TemporaryDirectory() as folder:
        print_table(title, header, map(measured, workloads(Path(folder))))
