"""The summary of a comparison as columns of text."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.study.candidates import Candidate, size_label
from nntoolbox.study.summary import ENDINGS, Columns
from nntoolbox.study.text_tables import percent
from nntoolbox.toolbox.model.labels import names_of

TextColumns = dict[str, list[str]]

_MOST_OUTPUTS_APART = 3  # with more, a column for each would make the table too wide


def label_columns(summary: Columns) -> TextColumns:
    return {
        "trainer": summary["trainer"].tolist(),
        "hidden": [size_label(size) for size in summary["hidden"].tolist()],
    }


def training_columns(
    summary: Columns, candidates: Sequence[Candidate], interrupted: bool
) -> TextColumns:
    """How the training went. `candidates` has one for each row."""
    columns: TextColumns = {}
    if interrupted:
        columns["runs"] = list(map(str, summary["runs"]))
    if summary["diverged"].any():
        columns["diverged"] = list(map(percent, summary["diverged"]))
    title = "epochs"
    if any(one.parameter("goal") for one in candidates):
        columns["reached goal"] = list(map(percent, summary["reached"]))
        title = "epochs to goal"
    limits = [one.parameter("epochs") for one in candidates]
    missed = [f">{limit:.0f}" if limit < np.inf else "never" for limit in limits]
    columns[title] = _ranges(summary, "epochs", ".0f", missed)
    if summary["time_high"].max() >= 1:
        columns["time, s"] = _ranges(summary, "time")
    else:
        columns["time, ms"] = _ranges(summary, "time", factor=1000)
    columns[f"training {candidates[0].measure}"] = _ranges(summary, "perf")
    return columns


def held_out_columns(summary: Columns, candidate: Candidate) -> TextColumns:
    """The errors on the validation and test samples, as far as there are any."""
    wanted = {
        f"validation {candidate.measure}": ("vperf", ".3g"),
        f"test {candidate.measure}": ("tperf", ".3g"),
    }
    count = len(candidate.test_targets)
    classifies = not np.isnan(summary["misclassified"]).all()
    if count == 1 or (count > _MOST_OUTPUTS_APART and not classifies):
        wanted |= {"test RMSE": ("rmse", ".3g"), "test R2": ("r2", ".4f")}
    elif not classifies:
        for number, name in enumerate(names_of(candidate.model, "output", count), 1):
            wanted[f"test RMSE of {name}"] = f"rmse_{number}", ".3g"
            wanted[f"test R2 of {name}"] = f"r2_{number}", ".4f"
    wanted["test misclassified"] = "misclassified", ".1%"
    return {
        title: _ranges(summary, name, style)
        for title, (name, style) in wanted.items()
        if not np.isnan(summary[name]).all()
    }


def as_rows(columns: TextColumns) -> list[list[str]]:
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def _ranges(
    summary: Columns,
    name: str,
    style: str = ".3g",
    for_infinity: Sequence[str] = (),
    factor: float = 1,
) -> list[str]:
    """Each row's "median (5th to 95th percentile)". An infinite error reads "diverged"."""
    texts = []
    for row in range(len(summary[name])):
        word = for_infinity[row] if for_infinity else "diverged"
        values = [factor * summary[name + ending][row] for ending in ENDINGS]
        low, median, high = (word if np.isinf(value) else format(value, style) for value in values)
        if np.isnan(values).all():
            texts.append("-")
        elif low == high == "diverged":
            texts.append(word)
        else:
            texts.append(f"{median} ({low} to {high})")
    return texts
