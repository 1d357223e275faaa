"""From a table with a sample in each row to a network's inputs and targets."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.files.tables.table_finder import Table

MOST_CLASSES = 100
_LISTED = 8


class TableData(NamedTuple):
    """Samples in columns, and a few sentences on how they were read."""

    inputs: Floats
    targets: Floats
    classifies: bool
    notes: list[str]
    input_names: list[str]  # one for each row
    output_names: list[str]
    class_names: list[str]  # empty unless it classifies


def table_data(
    table: Table,
    targets: Sequence[str] = (),
    inputs: Sequence[str] = (),
    ignored: Sequence[str] = (),
    classifies: bool = False,
) -> TableData:
    """By default the last column is the target, and all others are inputs.

    A column of labels becomes a row of zeros and ones for each label.
    """
    left_out = _named(table, ignored)
    offered = [name for name in table.names if name not in left_out]
    target_names = _named(table, targets) or offered[-1:]
    input_names = _named(table, inputs) or [name for name in offered if name not in target_names]
    if both := [name for name in input_names if name in target_names]:
        raise ValueError(f"The column {both[0]!r} cannot be both an input and a target.")
    if not input_names:
        raise ValueError(f"No column is left for the inputs. The table has {_listed(table.names)}.")
    columns = {name: _tidied(table[name]) for name in (*input_names, *target_names)}
    if not inputs:
        _refuse_mostly_empty(columns, input_names, target_names)
    complete, notes = _complete_rows(columns, table)
    columns = {name: column[complete] for name, column in columns.items()}
    classifies = classifies or any(columns[name].dtype.kind == "U" for name in target_names)
    if classifies and len(target_names) > 1:
        raise ValueError(
            f"Classes come from one target column, but there are several: {_listed(target_names)}."
        )
    p = np.vstack([_rows(name, columns[name], False, "--ignore") for name in input_names])
    t = np.vstack([_rows(name, columns[name], classifies, "--target") for name in target_names])
    if classifies and len(t) < 2:
        raise ValueError(
            f"The column {target_names[0]!r} has only one class: nothing to learn. "
            "Choose another with --target."
        )
    task = f"{len(t)} classes of" if classifies else "fitting"
    notes.append(
        f"{p.shape[1]:,} samples: {task} {_listed(target_names)}, from {_listed(input_names)}."
    )
    if len(t) == 1 and not (t % 1).any() and 3 * len(np.unique(t)) <= min(t.size, 60):
        notes.append(f"If the numbers in {target_names[0]!r} stand for classes, add --classes.")
    typed = {
        name: _labels(table[name][complete], column)
        for name, column in columns.items()
        if column.dtype.kind == "U" or (classifies and name in target_names)
    }
    for name, column in columns.items():
        if column.dtype.kind == "U":
            _, counts = np.unique(column, return_counts=True)
            tally = [f"{label!r} ({n:,})" for label, n in zip(typed[name], counts, strict=True)]
            notes.append(f"The labels of {name}, in order: {_listed(tally)}.")
    notes += [
        f"The input {name!r} counts the rows. If that is not meant, leave it out with --ignore."
        for name in input_names
        if len(table.rows) > _LISTED and _counts_rows(table[name])
    ]
    row_names = _row_names(input_names, typed), _row_names(target_names, typed)
    return TableData(p, t, classifies, notes, *row_names, typed.get(target_names[0], []))


def _labels(typed: NDArray[Any], tidied: NDArray[Any]) -> list[str]:
    """The labels in the order of their rows, each as it was most often typed."""
    if tidied.dtype.kind != "U":
        return [f"{number:.15g}" for number in np.unique(tidied)]
    spellings = (Counter(typed[tidied == label]) for label in np.unique(tidied))
    return [str(counts.most_common(1)[0][0]).strip() for counts in spellings]


def _row_names(names: Sequence[str], labels: dict[str, list[str]]) -> list[str]:
    """A column of labels has a row for each, such as "Soil = clay"."""
    rows = []
    for name in names:
        rows += [f"{name} = {label}" for label in labels.get(name, [])] or [name]
    return rows


def _counts_rows(column: NDArray[Any]) -> bool:
    """From 1, or from 0 as pandas writes its index."""
    return any(np.array_equal(column, np.arange(len(column)) + first) for first in (0, 1))


def _named(table: Table, words: Sequence[str]) -> list[str]:
    """The columns' own names, for names in any letter case, lists with commas, or numbers."""
    known = {name.casefold(): name for name in table.names}
    known = {str(n): name for n, name in enumerate(table.names, 1)} | known
    names = []
    for word in words:
        for part in [word] if word.strip().casefold() in known else word.split(","):
            if part in table.names:
                name = part
            else:
                name = known.get(part.strip().casefold(), part)
            try:
                table[name]
            except KeyError as error:
                raise ValueError(error.args[0]) from None
            names.append(name)
    return list(dict.fromkeys(names))


def _tidied(column: NDArray[Any]) -> NDArray[Any]:
    """Labels that differ only in letter case, spaces, width or a full stop are one label."""
    if column.dtype != object:
        return column
    tidy = {
        label: " ".join(unicodedata.normalize("NFKC", label).split()).casefold().removesuffix(".")
        for label in set(column)
    }
    return np.array([tidy[label] for label in column])


def _gaps(column: NDArray[Any]) -> NDArray[Any]:
    if column.dtype.kind == "U":
        return np.asarray(column == "")
    return np.asarray(~np.isfinite(column))


def _refuse_mostly_empty(
    columns: dict[str, NDArray[Any]], input_names: Sequence[str], target_names: Sequence[str]
) -> None:
    """A column of remarks that became an input by default would discard most of the samples."""
    has_target = ~np.any([_gaps(columns[name]) for name in target_names], axis=0)
    samples = np.count_nonzero(has_target)
    for name in input_names:
        empty = np.count_nonzero(_gaps(columns[name]) & has_target)
        if 2 * empty > samples:
            raise ValueError(
                f"The column {name!r} is empty in {empty:,} of {samples:,} rows, which would be "
                "lost. Leave it out with --ignore. To train on the other rows alone, name all "
                "the inputs with --inputs."
            )


def _complete_rows(
    columns: dict[str, NDArray[Any]], table: Table
) -> tuple[NDArray[np.bool_], list[str]]:
    gaps = np.array([_gaps(column) for column in columns.values()])
    complete, worst = gaps.sum(axis=0) == 0, list(columns)[gaps.sum(axis=1).argmax()]
    if complete.sum() < 2:
        hint = ""
        if gaps.any():
            hint = f" The column {worst!r} has the most gaps: --ignore leaves it out."
        raise ValueError(f"Fewer than two rows have a value in every column.{hint}")
    if complete.all():
        return complete, []
    lines = _listed([str(line) for line in table.rows[~complete]])
    return complete, [f"Rows with gaps, most of them in {worst!r}, are left out: {lines}."]


def _rows(name: str, column: NDArray[Any], as_labels: bool, option: str) -> Floats:
    if column.dtype.kind != "U" and not as_labels:
        return column[np.newaxis]
    labels, members = np.unique(column, return_inverse=True)
    if len(labels) > MOST_CLASSES or len(labels) == len(column) > _LISTED:
        raise ValueError(
            f"The column {name!r} has {len(labels):,} different labels in {len(column):,} rows, "
            f"such as {labels.item(0)!r}, which is too many for classes. Choose other columns "
            f"with {option}."
        )
    return np.eye(len(labels))[:, members]


def _listed(names: Sequence[str]) -> str:
    if len(names) > _LISTED:
        more = f" and {len(names) - _LISTED:,} more"
    else:
        more = ""
    return ", ".join(names[:_LISTED]) + more
