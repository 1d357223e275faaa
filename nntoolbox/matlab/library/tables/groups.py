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
    shape_of,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.tables.functions import checked
from nntoolbox.matlab.library.tables.table import Table
from nntoolbox.matlab.library.tables.variables import columns_of, numbered_names
from nntoolbox.messages import NotSupportedError
from nntoolbox.values import Cell

_METHODS = ("sum", "mean", "median", "mode", "var", "std", "min", "max", "range", "nnz")
_APPLYING = {"InputVariables": None, "GroupingVariables": None, "OutputFormat": "table"}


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


def _parts(value: Value, options: dict[str, Value]) -> tuple[Table | None, list[Table]]:
    """The groups, if the options name any, and the input variables of each."""
    table, by, inputs = checked(value), options["GroupingVariables"], options["InputVariables"]
    keys = [] if by is None else table.places(by)
    others = [k for k in range(len(table.names)) if k not in keys]
    chosen = table.with_variables(others if inputs is None else table.places(inputs))
    if by is None:
        return None, [chosen]
    groups, members = _groups(table, by)
    gaps = np.hstack([np.isnan(as_double(call("findgroups", table.columns[k]))) for k in keys])
    known = np.flatnonzero([not gaps[rows].any() for rows in members])
    parts = [chosen.paren([plain(members[k] + 1), ":"]) for k in known]
    return groups.paren([plain(known + 1), ":"]), parts


def _gathered(
    function: str, groups: Table | None, names: list[str], results: list[list[Value]], form: Value
) -> Value:
    """Collect the results in the requested form. A table also shows each result's group."""
    form = one_of(function, form, "table", "uniform", "cell")
    if form == "cell":
        return concatenate(0, [Cell(row) for row in results])
    columns = [concatenate(0, [row[k] for row in results]) for k in range(len(names))]
    if form == "uniform":
        return concatenate(1, columns)
    if groups is None:
        return Table(names, columns)
    heights = [shape_of(row[0])[0] if row else 1 for row in results]
    owners = np.repeat(np.arange(1.0, len(results) + 1), heights)
    return Table([*groups.names, *names], [*groups.paren([plain(owners), ":"]).columns, *columns])


@builtin
def varfun(function: Value, value: Value, *pairs: Value) -> Value:
    """The function's result for each variable, in each group if any are named."""
    options = name_values("varfun", pairs, **_APPLYING)
    groups, parts = _parts(value, options)
    stem = "Fun" if "(" in repr(function) else repr(function).lstrip("@")
    names = [f"{stem}_{name}" for part in parts[:1] for name in part.names]
    results = [[call(function, column) for column in part.columns] for part in parts]
    return _gathered("varfun", groups, names, results, options["OutputFormat"])


@builtin
def rowfun(function: Value, value: Value, *pairs: Value) -> Value:
    """The function's result for each row or group, with the variables as its arguments."""
    options = name_values("rowfun", pairs, OutputVariableNames=None, **_APPLYING)
    groups, parts = _parts(value, options)
    if groups is None:
        parts = [parts[0].paren([row + 1.0, ":"]) for row in range(value.shape[0])]
    usual = f"Var{1 if groups is None else len(groups.names) + 1}"
    names = as_texts(options["OutputVariableNames"] or usual)
    found = [call(function, *part.columns, nargout=len(names)) for part in parts]
    results = [list(each) if len(names) > 1 else [each] for each in found]
    gathered = _gathered("rowfun", groups, names, results, options["OutputFormat"])
    keeps_names = groups is None and isinstance(gathered, Table)
    return replace(gathered, row_names=value.row_names) if keeps_names else gathered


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
