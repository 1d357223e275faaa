"""The result of `compare`."""

import csv
import io
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Stop
from nntoolbox.files.atomic import write_atomically
from nntoolbox.study.entrants import Entrant, Field, Hidden
from nntoolbox.study.sweep import ENDS, Runs
from nntoolbox.study.tables import aligned, markdown, percent, spread
from nntoolbox.toolbox.model.initialisers import initial_weights, uniforms_needed
from nntoolbox.toolbox.network import Network

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

Columns = dict[str, NDArray[Any]]

_STOPS = np.array([Stop(number).name.lower() for number in range(len(Stop))])
_SPREAD_OUT = ("epochs", "time", "perf", "tperf", "misclassified")
_ENDINGS = ("_low", "", "_high")


class Comparison:
    """The runs of a comparison. It prints as a table.

    Attributes
    ----------
    runs : dict of arrays
        One entry a run: ``trainer``, ``hidden``, ``start`` (from 1), ``reached`` (the goal),
        ``stop`` (why it ended), ``epochs``, ``time`` (seconds), and the final network's errors,
        ``perf``, ``vperf`` and ``tperf``, with the share of the test set ``misclassified``.
        What was not measured is NaN.
    summary : dict of arrays
        One entry for each trainer and size: its ``runs``, the share that ``reached`` the goal, and
        the medians ``epochs``, ``time``, ``perf``, ``tperf`` and ``misclassified``. Each has its
        5th and 95th percentiles, as in ``epochs_low`` and ``epochs_high``. A run that missed
        its goal counts as infinitely many epochs, and one that diverged as an infinite error.
    engine : {"numpy", "compiled"}
        The tier on which every run was trained.
    interrupted : bool
        Whether Ctrl-C cut the comparison short.

    Examples
    --------
    >>> from nntoolbox.study import compare
    >>> result = compare([[0, 1, 2]], [0, 1, 4], "trainlm", [1, 2], 10, {"goal": 1e-6})
    >>> print(result)
    trainer  hidden  reached goal  epochs to goal  ...
    trainlm  1       ...
    """

    def __init__(
        self,
        field: Field,
        entrants: Sequence[Entrant],
        runs: Sequence[Runs],
        engine: str,
        interrupted: bool,
    ) -> None:
        self.engine, self.interrupted = engine, interrupted
        self._groups = [(one, own) for one, own in zip(entrants, runs, strict=True) if len(own)]
        self._streams = [field.stream(one) for one, _ in self._groups]
        self._is_tested = field.samples.test is not None
        counts = np.array([len(own) for _, own in self._groups])
        self._firsts = np.cumsum(counts) - counts
        ends = np.concatenate([own.ends for _, own in self._groups])
        labels = {
            "trainer": np.array([one.model.trainer for one, _ in self._groups]),
            "hidden": _column([one.hidden for one, _ in self._groups]),
        }
        self.runs: Columns = {name: column.repeat(counts) for name, column in labels.items()}
        self.runs |= {"start": ends["start"], "reached": ends["stop"] == Stop.GOAL}
        self.runs |= {name: ends[name].copy() for name in ENDS.names or ()}
        self.runs["stop"] = _STOPS[ends["stop"]]
        rows = [self._summarised(one, own) for one, own in self._groups]
        self.summary: Columns = {**labels, "runs": counts}
        self.summary |= {name: np.array([row[name] for row in rows]) for name in rows[0]}

    def _summarised(self, entrant: Entrant, runs: Runs) -> dict[str, float]:
        reached = runs.ends["stop"] == Stop.GOAL
        values = {name: runs.ends[name] for name in _SPREAD_OUT}
        if entrant.parameter("goal"):
            values["epochs"] = np.where(reached, values["epochs"], np.inf)
        measured = {
            "tperf": self._is_tested,
            "misclassified": not np.isnan(values["misclassified"]).all(),
        }
        row = {"reached": float(reached.mean())}
        for name, column in values.items():
            for ending, value in zip(_ENDINGS, spread(column), strict=True):
                row[name + ending] = value if measured.get(name, True) else np.nan
        return row

    def network(self, run: int | None = None, **which: Any) -> Network:
        """The trained network of one run.

        Parameters
        ----------
        run : int, optional
            Its position in `runs`, from 0.
        **which
            Or any of ``trainer``, ``hidden`` and ``start``. Of the runs that fit, it is the one
            with the least validation error or, without that set, the least training error.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> result = compare([[0, 1, 2]], [0, 1, 4], "trainlm", [1, 2], 5)
        >>> result.network(hidden=2, start=3).IW[1, 1].shape
        (2, 1)
        """
        count = len(self.runs["start"])
        if run is None:
            run = self._best_of(which)
        elif which or not isinstance(run, int | np.integer) or not -count <= run < count:
            raise ValueError(
                f"network: give a position in runs, from 0 to {count - 1}, or else keywords, as "
                f"in network(trainer={self.runs['trainer'].item(0)!r}, start=1)."
            )
        place = int(np.searchsorted(self._firsts, run % count, "right")) - 1
        (entrant, runs), row = self._groups[place], run % count - self._firsts[place]
        model = entrant.model.copy(runs.weights[row].copy())
        stream, needed = self._streams[place].copy(), uniforms_needed(model)
        stream.skip(needed * (int(runs.ends["start"][row]) - 1))
        model.initial = model.wiring, initial_weights(entrant.model, stream.uniform(needed))
        return Network(model)

    def _best_of(self, which: dict[str, Any]) -> int:
        fits = np.ones(len(self.runs["start"]), dtype=bool)
        for name, value in which.items():
            if name not in ("trainer", "hidden", "start"):
                raise TypeError(f"network: choose by trainer, hidden and start, not by {name}.")
            wanted = tuple(value) if isinstance(value, list) else value
            fits &= [entry == wanted for entry in self.runs[name].tolist()]
        if not fits.any():
            asked = ", ".join(f"{name}={value!r}" for name, value in which.items())
            raise ValueError(f"network: no run has {asked}. Starts count from 1.")
        errors = self.runs["perf" if np.isnan(self.runs["vperf"]).all() else "vperf"][fits]
        return int(np.flatnonzero(fits)[np.argsort(errors, kind="stable")[0]])

    def plot(self, ax: Any = None) -> "Figure":
        """Draw each trainer's median error curve with its spread, in a panel for each size.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).plot().savefig("curves.png")
        """
        from nntoolbox.study.curves import plot_curves

        return plot_curves(self._groups, ax)

    def to_pandas(self) -> "DataFrame":
        """`runs` as a data frame, with a row for each run.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).to_pandas().shape
        (5, 11)
        """
        import pandas

        return pandas.DataFrame(self.runs)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write `runs`, with a row for each run and every digit. NaN becomes an empty field.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).to_csv("runs.csv")
        """
        columns = {name: column.tolist() for name, column in self.runs.items()}
        columns["hidden"] = list(map(size_label, columns["hidden"]))
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(columns)
        for row in zip(*columns.values(), strict=True):
            writer.writerow([value if value == value else "" for value in row])
        write_atomically(path, text.getvalue())

    def to_markdown(self) -> str:
        """The printed table, in Markdown.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> print(compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).to_markdown())
        | trainer | hidden | epochs | ...
        """
        return markdown(self._table())

    def __repr__(self) -> str:
        counts = self.summary["runs"]
        starts = f"{counts.max():,} starts each" if not np.ptp(counts) else "the finished runs"
        notes = [f"Medians, with the 5th to 95th percentiles, of {starts}."]
        if np.isinf(self.summary["epochs_high"]).any():
            notes.append("A run that missed the goal counts as needing more than all its epochs.")
        if self.interrupted:
            notes.append("The comparison was interrupted.")
        return "\n".join([aligned(self._table()), "", *notes])

    def _table(self) -> list[list[str]]:
        summary, entrants = self.summary, [one for one, _ in self._groups]
        measure, has_goal = entrants[0].measure, any(one.parameter("goal") for one in entrants)
        limits = [one.parameter("epochs") for one in entrants]

        def ranges(name: str, spell: Callable[[float, int], str]) -> list[str]:
            triples = zip(*(summary[name + ending] for ending in _ENDINGS), strict=True)
            return [
                f"{spell(median, row)} ({spell(low, row)} to {spell(high, row)})"
                for row, (low, median, high) in enumerate(triples)
            ]

        def epochs(value: float, row: int) -> str:
            if value < np.inf:
                return f"{value:.0f}"
            return f">{limits[row]:.0f}" if limits[row] < np.inf else "never"

        def error(value: float, row: int) -> str:
            return f"{value:.3g}"

        columns = {
            "trainer": summary["trainer"].tolist(),
            "hidden": [size_label(one.hidden) for one in entrants],
        }
        if self.interrupted:
            columns["runs"] = list(map(str, summary["runs"]))
        if has_goal:
            columns["reached goal"] = list(map(percent, summary["reached"]))
        columns["epochs to goal" if has_goal else "epochs"] = ranges("epochs", epochs)
        factor, unit = (1, "s") if summary["time_high"].max() >= 1 else (1000, "ms")
        columns[f"time, {unit}"] = ranges("time", lambda value, row: error(factor * value, row))
        columns[f"training {measure}"] = ranges("perf", error)
        if self._is_tested:
            columns[f"test {measure}"] = ranges("tperf", error)
        if not np.isnan(summary["misclassified"]).all():
            columns["test misclassified"] = ranges("misclassified", lambda x, _: f"{x:.1%}")
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def size_label(hidden: Hidden) -> str:
    # Not "8-4", which a spreadsheet would turn into a date.
    return str(hidden) if isinstance(hidden, int) else "x".join(map(str, hidden)) or "0"


def _column(sizes: list[Hidden]) -> NDArray[Any]:
    plain = all(isinstance(size, int) for size in sizes)
    return np.fromiter(sizes, np.int64 if plain else object)
