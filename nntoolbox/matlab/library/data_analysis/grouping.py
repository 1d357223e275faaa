"""Class labels as numbers, and results for each group."""

import math
import sys
from typing import NamedTuple

import numpy as np

from nntoolbox.matlab.core import (
    FunctionHandle,
    MatlabError,
    Value,
    as_array,
    as_scalar,
    as_texts,
    builtin,
    call,
    class_of,
    command,
    count_of,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.conversion import check_size
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.arguments import (
    Grid,
    along,
    column,
    flat,
    given,
    is_row,
    is_vector,
    lying_like,
    matrix,
    wholes,
)
from nntoolbox.matlab.library.options import name_values
from nntoolbox.values import Cell


class Groups(NamedTuple):
    """The distinct labels, and each observation's place among them: from 0, or -1 if missing."""

    labels: list[Value]
    codes: Grid


def labels_of(x: Value) -> list[Value]:
    """Each observation's label as text or a number, or None where it is missing."""
    if class_of(x) == "categorical":
        return [None if math.isnan(code) else x.categories[int(code) - 1] for code in flat(x)]
    if class_of(x) in ("cell", "string", "char"):
        return [text.rstrip() or None for text in as_texts(x)]
    return [None if math.isnan(number) else number for number in flat(x).tolist()]


def grouped(*variables: Value, order: Value = None) -> Groups:
    """Join the variables end to end, and find the groups among their observations.

    Numbers ascend, categories keep their own order, and text comes in order of appearance.
    """
    observed = [label for x in variables for label in labels_of(x)]
    declared = [name for x in variables if class_of(x) == "categorical" for name in x.categories]
    labels = [label for label in dict.fromkeys(declared + observed) if label is not None]
    if len(set(map(type, labels))) > 1:
        raise MatlabError("The labels must be all numbers or all text, not a mixture.")
    if order is not None:
        labels = labels_of(order)
    elif labels and isinstance(labels[0], float):
        labels.sort()
    places = {label: place for place, label in enumerate(labels)}
    return Groups(labels, np.array([places.get(label, -1) for label in observed], np.intp))


def label_column(model: Value, labels: list[Value]) -> Value:
    """Labels as a column of the same class as `model`."""
    kind = class_of(model)
    if kind not in ("cell", "string", "char", "categorical"):
        return column(labels).astype(as_array(model).dtype)
    texts = Cell(labels, (len(labels), 1))
    if kind == "categorical":
        return call("categorical", texts, Cell(dict.fromkeys([*model.categories, *labels])))
    return texts if kind == "cell" else call(kind, texts)


def _from_one(codes: Grid) -> Grid:
    return np.where(codes < 0, np.nan, codes + 1.0)


@builtin(strings=True)
def grp2idx(x: Value) -> Value:
    """Group numbers, the groups' names, and their labels."""
    labels, codes = grouped(x)
    names = [label if isinstance(label, str) else f"{label:.15g}" for label in labels]
    return column(_from_one(codes)), Cell(names, (len(names), 1)), label_column(x, labels)


@builtin(strings=True)
def findgroups(x: Value) -> Value:
    """Group numbers, in sorted order of the labels that occur, and those labels."""
    seen = set(labels_of(x))
    labels = [label for label in grouped(x).labels if label in seen]
    order = label_column(x, labels if class_of(x) == "categorical" else sorted(labels))
    numbers = lying_like(x, _from_one(grouped(x, order=order).codes))
    return numbers, call("transpose", order) if is_row(x) else order


@builtin(strings=True)
def splitapply(function: Value, *data_and_groups: Value, nargout: int = 1) -> Value:
    """A function's result for each group, stacked."""
    *data, groups = data_and_groups
    numbers, axis = flat(groups), int(is_row(groups))
    results = []
    for group in range(1, int(np.nanmax(numbers)) + 1):
        members = plain(column(numbers == group))
        subscripts = [":", members] if axis else [members, ":"]
        results.append(call(function, *(index(x, subscripts) for x in data), nargout=nargout))
    if nargout > 1:
        return tuple(concatenate(axis, list(each)) for each in zip(*results, strict=True))
    return concatenate(axis, results)


def _indicators(codes: Grid, count: int) -> Grid:
    return np.where(codes[:, None] < 0, np.nan, codes[:, None] == np.arange(count))


@builtin(strings=True)
def dummyvar(x: Value) -> Grid:
    """One column of zeros and ones for each group."""
    if class_of(x) in ("cell", "string", "char", "categorical"):
        nested = isinstance(x, Cell) and not all(isinstance(plain(item), str) for item in x)
        groups = [grouped(plain(item)) for item in x] if nested else [grouped(x)]
        return np.hstack([_indicators(codes, len(labels)) for labels, codes in groups])
    numbers = column(flat(x)) if is_vector(x) else matrix("dummyvar", x)
    if ((numbers < 1) | (numbers % 1 > 0)).any():
        raise MatlabError("dummyvar: group numbers must be positive integers. Try grp2idx first.")
    places = np.nan_to_num(numbers.T).astype(int) - 1
    return np.hstack([_indicators(codes, codes.max() + 1) for codes in places])


@builtin(strings=True)
def onehotencode(x: Value, dim: Value, *pairs: Value) -> Grid:
    """Each label as a vector of zeros and a one, along a dimension."""
    labels, codes = grouped(
        x, order=name_values("onehotencode", pairs, ClassNames=None)["ClassNames"]
    )
    places, axis = along(codes.reshape(shape_of(x), order="F"), dim)
    if places.shape[axis] != 1:
        raise MatlabError("onehotencode: the labels must have length 1 along that dimension.")
    encoded = _indicators(places.ravel(), len(labels)).reshape(*places.shape, len(labels))
    return encoded.swapaxes(axis, -1)[..., 0]


@builtin(strings=True)
def onehotdecode(scores: Value, classes: Value, dim: Value, kind: Value = "categorical") -> Value:
    """The class with the highest score, along a dimension."""
    array, axis = along(matrix("onehotdecode", scores), dim)
    names = index(classes, [":"])
    if as_texts(kind) == ["categorical"]:
        names = names if class_of(names) == "categorical" else call("categorical", names, names)
    else:
        names = call(kind, names)
    winners = index(names, [plain(column(array.argmax(axis) + 1.0))])
    return winners if axis else call("transpose", winners)


@command(strings=True)
def tabulate(x: Value, *, nargout: int = 1) -> Value:
    """Each value, its count and its percentage. As a statement, it prints them."""
    labels, codes = grouped(x)
    numeric = all(isinstance(label, float) for label in labels)
    if numeric and labels and all(label > 0 and label % 1 == 0 for label in labels):
        labels, codes = grouped(x, order=np.arange(1.0, labels[-1] + 1))
    counts = np.bincount(codes[codes >= 0], minlength=len(labels)).astype(float)
    percents = 100 * counts / counts.sum()
    if not nargout:
        names = [f"{label:g}" if numeric else label for label in labels]
        width = max([5, *map(len, names)]) + 2
        sys.stdout.write(f"{'Value':>{width}}    Count   Percent\n")
        for name, count, percent in zip(names, counts, percents, strict=True):
            sys.stdout.write(f"{name:>{width}}{count:9.0f}{percent:10.2f}%\n")
        return None
    if numeric:
        return np.column_stack([labels, counts, percents])
    return Cell([*labels, *counts.tolist(), *percents.tolist()], (len(labels), 3))


@builtin
def crosstab(first: Value, second: Value) -> Value:
    """Counts of each pair of labels, and the chi-square test of independence."""
    from scipy.special import chdtrc

    rows, columns = grouped(first), grouped(second)
    counts = pair_counts("crosstab", rows, columns)
    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    statistic = np.nansum((counts - expected) ** 2 / expected)
    return counts, statistic, chdtrc((len(counts) - 1) * (len(counts.T) - 1), statistic)


def pair_counts(function: str, rows: Groups, columns: Groups) -> Grid:
    """How many observations have each pair of labels; a missing label leaves its pair out."""
    if len(rows.codes) != len(columns.codes):
        raise MatlabError(
            f"{function} needs the same number of labels in both arguments, "
            f"but was given {len(rows.codes)} and {len(columns.codes)}."
        )
    counts = np.zeros((len(rows.labels), len(columns.labels)))
    known = (rows.codes >= 0) & (columns.codes >= 0)
    np.add.at(counts, (rows.codes[known], columns.codes[known]), 1)
    return counts


@builtin
def accumarray(
    subscripts: Value, values: Value, size: Value = None, function: Value = None, fill: Value = None
) -> Value:
    """The sum, or another function, of the values that share a subscript."""
    places = matrix("accumarray", subscripts)
    if places.shape == (0, 0) or (len(places) == 1 and count_of(values) == places.size > 1):
        places = column(places)
    if ((places < 1) | (places % 1 != 0)).any():
        raise MatlabError("accumarray: the subscripts must be positive integers.")
    if count_of(values) not in (1, len(places)):
        raise MatlabError(f"accumarray: {len(places)} subscripts need as many values, or one.")
    needed = places.max(axis=0, initial=0).astype(int).tolist()
    shape = wholes(size) if given(size) else needed + [1] * (len(needed) == 1)
    extents = [math.prod(shape)] if len(needed) == 1 else shape
    if len(extents) != len(needed) or np.greater(needed, extents).any():
        raise MatlabError(f"accumarray: the subscripts reach {needed}, beyond the size {shape}.")
    check_size(shape)
    cells = np.ravel_multi_index(tuple(places.T.astype(int) - 1), extents, order="F")
    weights = np.broadcast_to(flat(values), len(cells))
    result = np.full(math.prod(shape), as_scalar(fill) if given(fill) else 0.0)
    if not isinstance(function, FunctionHandle):
        result[cells] = np.bincount(cells, weights)[cells]
        return result.reshape(shape, order="F")
    order = cells.argsort(kind="stable")
    used, starts = np.unique(cells[order], return_index=True)
    answers = [call(function, column(part)) for part in np.split(weights[order], starts)[1:]]
    if answers and isinstance(answers[0], Cell):
        by_cell = {cell: answer.items[0] for cell, answer in zip(used, answers, strict=True)}
        return Cell([by_cell.get(cell, np.zeros((0, 0))) for cell in range(len(result))], (*shape,))
    result[used] = [as_scalar(answer) for answer in answers]
    return result.reshape(shape, order="F")
