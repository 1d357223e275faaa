"""Read 100,000-row files beside pandas at its best: ``python benchmarks/reading.py [ROWS]``.

Warm times are the best of several reads in this process, against the faster of pandas' engines.
Cold times are a new process that imports the library and reads the file once.
"""

import importlib.util
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import nntoolbox

COLUMNS = 8
TEXT_ENGINES = ["c", "pyarrow"] if importlib.util.find_spec("pyarrow") else ["c"]


def workloads(folder, rows):
    """Each file, our reader, and pandas' reader with its options and engines."""
    data = np.random.default_rng(0).normal(50, 30, (rows, COLUMNS))
    table = pd.DataFrame(data.round(4)).add_prefix("x")
    for name, content, options in [
        ("four decimals.csv", table, {}),
        ("full precision.csv", pd.DataFrame(data).add_prefix("x"), {}),
        ("decimal commas.csv", table, {"sep": ";", "decimal": ","}),
        ("class labels.csv", table.assign(kind=np.where(data[:, 0] > 50, "birch", "alder")), {}),
    ]:
        content.to_csv(folder / name, index=False, **options)
        yield folder / name, "readmatrix", "read_csv", options, TEXT_ENGINES
    np.savetxt(folder / "aligned.txt", data, "%16.7e")
    yield folder / "aligned.txt", "load", "read_csv", {"sep": r"\s+", "header": None}, ["c"]
    nntoolbox.xlswrite(folder / "sheet.xlsx", [list(table), *table.to_numpy().tolist()])
    yield folder / "sheet.xlsx", "xlsread", "read_excel", {}, ["calamine"]


def best_seconds(call, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def cold_seconds(code):
    return best_seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True), 3)


def compare(path, ours, theirs, options, engines):
    read = partial(getattr(nntoolbox, ours), path)
    peers = [partial(getattr(pd, theirs), path, engine=engine, **options) for engine in engines]
    np.testing.assert_allclose(read()[:, :COLUMNS], peers[0]().iloc[:, :COLUMNS], rtol=1e-9)
    first = options | {"engine": engines[0]}
    repeats = 3 if path.suffix == ".xlsx" else 9
    warm = best_seconds(read, repeats), min(best_seconds(peer, repeats) for peer in peers)
    cold = (
        cold_seconds(f"import nntoolbox; nntoolbox.{ours}({str(path)!r})"),
        cold_seconds(f"import pandas; pandas.{theirs}({str(path)!r}, **{first})"),
    )
    return "".join(f"{a:12.3f}{b:10.3f}{b / a:7.1f}x" for a, b in (warm, cold))


def main():
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    print(f"{rows:,} rows, in seconds; pandas {pd.__version__} ({', '.join(TEXT_ENGINES)})")
    print(f"{'':20}" + "".join(f"{kind:>12}{'pandas':>10}{'':8}" for kind in ("warm", "cold")))
    with tempfile.TemporaryDirectory() as folder:
        for workload in workloads(Path(folder), rows):
            print(f"{workload[0].name:20}{compare(*workload)}", flush=True)


if __name__ == "__main__":
    main()
