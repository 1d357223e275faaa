"""The numbers of a comparison: a row for each run, and a row for each trainer and size."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats, Stop
from nntoolbox.study.candidates import Candidate, Hidden
from nntoolbox.study.scores import rmse_and_r2
from nntoolbox.study.sweep import ENDS, Runs
from nntoolbox.study.text_tables import spread

Columns = dict[str, NDArray[Any]]

ENDINGS = ("_low", "", "_high")  # of the names of the 5th percentile, the median and the 95th
_STOPS = np.array([Stop(number).name.lower() for number in range(len(Stop))])


class Group(NamedTuple):
    """The runs of one candidate."""

    candidate: Candidate
    runs: Runs


def by_trainer_and_size(groups: Sequence[Group]) -> list[list[Group]]:
    """The groups of each row of the summary: one, or one for each fold."""
    rows = groupby(groups, lambda group: (group.candidate.model.trainer, group.candidate.hidden))
    return [list(folds) for _, folds in rows]


def run_columns(groups: Sequence[Group]) -> Columns:
    counts = [len(runs) for _, runs in groups]
    ends = np.concatenate([runs.ends for _, runs in groups])
    columns = {name: column.repeat(counts) for name, column in _labels(groups).items()}
    if groups[0].candidate.fold:
        columns["fold"] = np.repeat([candidate.fold for candidate, _ in groups], counts)
    columns |= {"start": ends["start"], "reached": ends["stop"] == Stop.GOAL}
    columns |= {name: ends[name].copy() for name in ENDS.names or ()}
    columns["stop"] = _STOPS[ends["stop"]]
    scores = [rmse_and_r2(runs.squared_errors, one.test_targets) for one, runs in groups]
    return columns | {name: np.concatenate([own[name] for own in scores]) for name in scores[0]}


def summary_columns(groups: Sequence[Group], fold_count: int) -> Columns:
    by_row = by_trainer_and_size(groups)
    rows = [_summary_row(folds, fold_count) for folds in by_row]
    columns = _labels([folds[0] for folds in by_row])
    return columns | {name: np.array([row[name] for row in rows]) for name in rows[0]}


def _summary_row(folds: list[Group], fold_count: int) -> dict[str, float]:
    ends = np.concatenate([runs.ends for _, runs in folds])
    reached, diverged = ends["stop"] == Stop.GOAL, ends["diverged"]
    row = {"runs": len(ends), "reached": reached.mean(), "diverged": diverged.mean()}
    epochs = ends["epochs"]
    if folds[0].candidate.parameter("goal"):
        epochs = np.where(reached, epochs, np.inf)
    row |= _percentiles("epochs", epochs) | _percentiles("time", ends["time"])
    for name in "perf", "vperf":
        row |= _percentiles(name, ends[name], diverged)
    scores, any_diverged = _test_scores(folds, fold_count)
    for name, values in scores.items():
        row |= _percentiles(name, values, any_diverged)
    return row


def _test_scores(folds: list[Group], fold_count: int) -> tuple[Columns, NDArray[np.bool_]]:
    """Each start's scores over the test samples of all folds, and whether it diverged in any."""
    complete = np.arange(0)  # after Ctrl-C, a start may lack some folds
    if len(folds) == fold_count:
        starts = np.concatenate([runs.ends["start"] for _, runs in folds])
        complete = np.flatnonzero(np.bincount(starts) == fold_count)
    chosen = [np.isin(runs.ends["start"], complete) for _, runs in folds]
    ends = np.stack([runs.ends[rows] for (_, runs), rows in zip(folds, chosen, strict=True)])
    sums = np.stack(
        [runs.squared_errors[rows] for (_, runs), rows in zip(folds, chosen, strict=True)]
    )
    targets = [candidate.test_targets for candidate, _ in folds]
    sizes = np.array([np.count_nonzero(~np.isnan(one)) for one in targets])
    counted = sizes > 0
    if not counted.any():
        counted[:] = sizes[:] = 1  # there is no test set, so every score comes out as NaN
    shares = sizes[counted] / sizes.sum()
    scores = {name: shares @ ends[name][counted] for name in ("tperf", "misclassified")}
    scores |= rmse_and_r2(sums[counted].sum(axis=0), np.hstack(targets))
    return scores, np.logical_or.reduce(ends["diverged"])


def _percentiles(
    name: str, values: Floats, diverged: NDArray[np.bool_] | bool = False
) -> dict[str, float]:
    """The percentiles of a score, or NaN if no run measured it. A diverged run ranks last."""
    found = np.full(len(ENDINGS), np.nan)
    if not np.isnan(values).all() or (name == "perf" and len(values)):
        if name.startswith("r2"):  # the higher the better
            found = -spread(np.where(diverged, np.inf, -values))[::-1]
        else:
            found = spread(np.where(diverged, np.inf, values))
    return {name + ending: value for ending, value in zip(ENDINGS, found, strict=True)}


def _labels(groups: Sequence[Group]) -> Columns:
    sizes: list[Hidden] = [candidate.hidden for candidate, _ in groups]
    all_one_layer = all(isinstance(size, int) for size in sizes)
    return {
        "trainer": np.array([candidate.model.trainer for candidate, _ in groups]),
        "hidden": np.fromiter(sizes, np.int64 if all_one_layer else object),
    }
