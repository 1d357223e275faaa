"""Choosing a table's variables by class, converting them, and summing up groups of rows."""

from dataclasses import replace

import numpy as np

from nntoolbox.matlab.core import (
    FunctionHandle,
    Value,
    as_double,
    as_text,
    as_texts,
    builtin,
    call,
    class_of,
    plain,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.library.tables.functions import checked
from nntoolbox.matlab.library.tables.table import Table
from nntoolbox.matlab.library.tables.variables import columns_of, numbered_names
from nntoolbox.matlab.library.text.options import one_of
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell

_METHODS = ("sum", "mean", "median", "mode", "var", "std", "min", "max", "range", "nnz")


@builtin
def vartype(kind: Value) -> FunctionHandle:
    """A subscript that chooses a table's variables of one class."""
    name = as_text(kind)

    def has_class(column: Value) -> bool:
        return call("iscellstr", column) if name == "cellstr" else call("isa", column, name)

    return FunctionHandle(has_class, f"@(x)isa(x,'{name}')")


@builtin
def convertvars(value: Value, variables: Value, kind: Value) -> Table:
    """With these variables converted to a class, or by a function."""
    chosen = checked(value).places(variables)
    columns = [call(kind, each) if k in chosen else each for k, each in enumerate(value.columns)]
    return replace(value, columns=columns)


def _groups(table: Table, variables: Value) -> tuple[Table, list[np.ndarray]]:
    """A row for each group, in order and with its count, and the rows that belong to each."""
    keys = table.with_variables(table.places(variables))
    codes = np.hstack([as_double(call("findgroups", column)) for column in keys.columns])
    _, firsts, which = np.unique(np.nan_to_num(codes, nan=np.inf), True, True, axis=0)
    counts = np.bincount(which.ravel())
    members = np.split(np.argsort(which.ravel(), kind="stable"), np.cumsum(counts)[:-1])
    rows = replace(keys.paren([plain(firsts + 1), ":"]), row_names=[])
    return rows.with_field("GroupCount", plain(counts[:, None])), members


@builtin
def groupcounts(value: Value, variables: Value = None, *, nargout: int = 1) -> Value:
    """How many rows each group has: a table for a table, and otherwise counts, groups, percent."""
    table = value if isinstance(value, Table) else Table(["Group"], [value])
    groups, _ = _groups(table, ":" if variables is None else variables)
    counts = groups.field("GroupCount")
    percent = plain(100 * as_double(counts) / table.shape[0])
    if isinstance(value, Table):
        return groups.with_field("Percent", percent)
    return (counts, groups.columns[0], percent)[:nargout]


@builtin
def groupsummary(
    value: Value, variables: Value, methods: Value = None, data: Value = None
) -> Table:
    """For each group of a table's rows, statistics of its other variables, leaving out NaN."""
    if class_of(value) != "table" or isinstance(methods, FunctionHandle):
        raise NotSupportedError("groupsummary is supported for tables and named methods only.")
    groups, members = _groups(checked(value), variables)
    others = [k for k, name in enumerate(value.names) if name not in groups.names]
    names = [one_of("groupsummary", each, *_METHODS) for each in as_texts(methods or Cell())]
    for place in others if data is None else value.places(data):
        for method in names:
            numbers = as_double(value.columns[place])
            results = [call(method, numbers[rows][~np.isnan(numbers[rows])]) for rows in members]
            groups = groups.with_field(f"{method}_{value.names[place]}", concatenate(0, results))
    return groups


@builtin
def splitvars(value: Value, variables: Value = ":") -> Table:
    """With a variable for each column of those that have several."""
    chosen = checked(value).places(variables)
    found: dict[str, Value] = {}
    for place, (name, column) in enumerate(zip(value.names, value.columns, strict=True)):
        parts = columns_of(column) if place in chosen else [column]
        names = numbered_names(f"{name}_", len(parts)) if len(parts) > 1 else [name]
        found |= zip(names, parts, strict=True)
    return Table(list(found), list(found.values()), value.row_names)
