"""The result of `compare`."""

import csv
import io
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.files.atomic import write_atomically
from nntoolbox.messages import optional_package
from nntoolbox.study.candidates import Candidate, Experiment, size_label
from nntoolbox.study.curves import plot_curves
from nntoolbox.study.summary import Group, by_trainer_and_size, run_columns, summary_columns
from nntoolbox.study.summary_table import (
    TextColumns,
    as_rows,
    held_out_columns,
    label_columns,
    training_columns,
)
from nntoolbox.study.sweep import ENDS, Runs
from nntoolbox.study.text_tables import aligned, markdown
from nntoolbox.toolbox.arguments import counted
from nntoolbox.toolbox.model.initialisers import initial_weights, uniforms_needed
from nntoolbox.toolbox.network import Network

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

Choice = str | int | Sequence[int]  # a trainer, a hidden size, a fold or a start


class Comparison:
    """The runs of a comparison. It prints as a table.

    Attributes
    ----------
    runs : dict of arrays
        One entry for each run: ``trainer``, ``hidden``, ``start`` (from 1), ``reached`` (the goal),
        ``stop`` (why it ended), ``epochs``, ``time`` (seconds), and ``diverged``. The final
        network's errors are ``perf``, ``vperf`` and ``tperf``. On the test set it also has
        ``rmse``, ``r2`` and the share ``misclassified``, and with several targets ``rmse_1``,
        ``r2_1`` and so on. Cross-validation adds ``fold`` (from 1). What was not measured is NaN.
    summary : dict of arrays
        One entry for each trainer and size: its ``runs``, the shares that ``reached`` the goal and
        that ``diverged``, and the medians of the numbers above. Each has its 5th and 95th
        percentiles, as in ``epochs_low`` and ``epochs_high``. A run that missed its goal counts as
        infinitely many epochs, and one that diverged as an infinite error. In cross-validation,
        the test scores of each start are taken over all its folds together.
    folds : int or None
    engine : {"numpy", "compiled"}
        The engine on which every run was trained.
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
        experiment: Experiment,
        candidates: Sequence[Candidate],
        runs: Sequence[Runs],
        engine: str,
        interrupted: bool,
    ) -> None:
        self.engine, self.interrupted = engine, interrupted
        pairs = zip(candidates, runs, strict=True)
        self._groups = [Group(one, own) for one, own in pairs if len(own)]
        self._streams = [experiment.stream(one) for one, _ in self._groups]
        self.folds = max(experiment.sets) or None
        self._tabulate()

    def _tabulate(self) -> None:
        self.runs = run_columns(self._groups)
        self.summary = summary_columns(self._groups, self.folds or 1)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "folds" not in state:  # pickled by version 0.1.0
            self.folds = None
            self._groups = [Group(one, _upgraded(own)) for one, own in state["_groups"]]
            self._tabulate()

    def network(self, run: int | None = None, **which: Choice) -> Network:
        """The trained network of one run.

        Parameters
        ----------
        run : int, optional
            Its position in `runs`, from 0.
        **which
            Or any of ``trainer``, ``hidden``, ``fold`` and ``start``. Of the runs that fit, it is
            the one that `best` chooses.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> result = compare([[0, 1, 2]], [0, 1, 4], "trainlm", [1, 2], 5)
        >>> result.network(hidden=2, start=3).IW[1, 1].shape
        (2, 1)
        """
        count = len(self.runs["start"])
        if run is None:
            run = self.best(**which)
        elif which or not isinstance(run, int | np.integer) or not -count <= run < count:
            raise ValueError(
                f"network: give a position in runs, from 0 to {count - 1}, or else keywords, as "
                f"in network(trainer={self.runs['trainer'].item(0)!r}, start=1)."
            )
        firsts = np.cumsum([0, *(len(runs) for _, runs in self._groups)])
        place = int(np.searchsorted(firsts, run % count, "right")) - 1
        (candidate, runs), row = self._groups[place], run % count - firsts[place]
        model = candidate.model.copy(runs.weights[row].copy())
        stream, needed = self._streams[place].copy(), uniforms_needed(model)
        stream.skip(needed * (int(runs.ends["start"][row]) - 1))
        model.initial = model.wiring, initial_weights(candidate.model, stream.uniform(needed))
        return Network(model)

    def best(self, **which: Choice) -> int:
        """The position in `runs` of the run with the least validation error.

        Without a validation set it is the run with the least training error, which may well be
        overfitted. The test set plays no part, and runs that diverged come last.

        In cross-validation one fold may have easy validation samples. So the trainer and size are
        chosen first, by their median over all folds, and then the best of their runs.

        Parameters
        ----------
        **which
            Look only at the runs with this ``trainer``, ``hidden``, ``fold`` or ``start``.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> result = compare([[0, 1, 2]], [0, 1, 4], ["traingd", "trainlm"], 2, 5)
        >>> print(result.runs["trainer"][result.best()])
        trainlm
        """
        fits = np.ones(len(self.runs["start"]), dtype=bool)
        labels = [name for name in ("trainer", "hidden", "fold", "start") if name in self.runs]
        for name, value in which.items():
            if name not in labels:
                raise TypeError(f"network: choose by {' or '.join(labels)}, not by {name}.")
            wanted = tuple(value) if isinstance(value, list) else value
            fits &= [entry == wanted for entry in self.runs[name].tolist()]
        if not fits.any():
            asked = ", ".join(f"{name}={value!r}" for name, value in which.items())
            raise ValueError(f"network: no run has {asked}. Starts count from 1.")
        has_validation = not np.isnan(self.runs["vperf"]).all()
        error = "vperf" if has_validation else "perf"
        keys = [self.runs["diverged"], self.runs[error]]  # the first decides first
        if self.folds:
            keys.insert(1, self.summary[error].repeat(self.summary["runs"]))
        ranking = np.lexsort(keys[::-1])
        return int(ranking[fits[ranking]][0])

    def describe(self, run: int) -> str:
        """Name the run at this position in `runs`, and give its errors.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).describe(3)
        'trainrp, hidden size 2, start 4: training mse ...'
        """
        entry = {name: column.item(run) for name, column in self.runs.items()}
        labels = [entry["trainer"], f"hidden size {size_label(entry['hidden'])}"]
        labels += [f"{name} {entry[name]}" for name in ("fold", "start") if name in entry]
        measure = self._groups[0].candidate.measure
        sets = {"perf": "training", "vperf": "validation", "tperf": "test"}
        scores = ["diverged"] if entry["diverged"] else []
        for name, title in sets.items():
            if not np.isnan(entry[name]):
                scores.append(f"{title} {measure} {entry[name]:.3g}")
        return f"{', '.join(labels)}: {', '.join(scores)}"

    def plot(self, ax: "Axes | Sequence[Axes] | None" = None) -> "Figure":
        """Draw each trainer's median error curve with its spread, in a panel for each size.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).plot().savefig("curves.png")
        """
        return plot_curves(self._groups, ax)

    def to_pandas(self) -> "DataFrame":
        """`runs` as a data frame, with a row for each run.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).to_pandas().shape
        (5, 14)
        """
        pandas = optional_package("pandas", "to_pandas")
        return pandas.DataFrame(self.runs)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write `runs`, with a row for each run and every digit. NaN becomes an empty experiment.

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
        """The summary, as one table in Markdown.

        Examples
        --------
        >>> from nntoolbox.study import compare
        >>> print(compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 5).to_markdown())
        | trainer | hidden | epochs | ...
        """
        labels, training, held_out = self._text_columns()
        return markdown(as_rows(labels | training | held_out))

    def __repr__(self) -> str:
        labels, *parts = self._text_columns()
        tables = [aligned(as_rows(labels | part)) for part in parts if part]
        return "\n\n".join([*tables, "\n".join(self._notes())])

    def _text_columns(self) -> tuple[TextColumns, TextColumns, TextColumns]:
        candidates = [folds[0].candidate for folds in by_trainer_and_size(self._groups)]
        return (
            label_columns(self.summary),
            training_columns(self.summary, candidates, self.interrupted),
            held_out_columns(self.summary, candidates[0]),
        )

    def _notes(self) -> list[str]:
        counts = self.summary["runs"]
        starts = "the finished runs"
        if not np.ptp(counts) and not (self.interrupted and self.folds):
            starts = counted(counts[0] // (self.folds or 1), "start") + " each"
        notes = [f"Medians, with the 5th to 95th percentiles, of {starts}."]
        if self.folds:
            notes.append(
                f"{self.folds}-fold cross-validation: a start's test scores cover every sample, "
                "each predicted by the network that did not see it."
            )
        if np.isinf(self.summary["epochs_high"]).any():
            notes.append("A run that missed the goal counts as needing more than all its epochs.")
        if self.summary["diverged"].any():
            notes.append("A run that diverged counts as the worst. A lower lr usually cures that.")
        if self.interrupted:
            notes.append("The comparison was interrupted.")
        return notes


def _upgraded(old: Runs) -> Runs:
    """Runs of version 0.1.0, which kept no squared errors and no mark for divergence."""
    ends = np.zeros(len(old), ENDS)
    for name in old.ends.dtype.names or ():
        ends[name] = old.ends[name]
    ends["diverged"] = ~np.isfinite(old.curves[:, -1])
    return Runs(old.place, ends, old.curves, old.weights, np.full((len(old), 1), np.nan))
