"""Making tables, converting them and rearranging their variables."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nntoolbox.matlab.core import (
    DTYPES,
    MatlabError,
    Value,
    as_double,
    as_int,
    as_shape,
    as_text,
    as_texts,
    builtin,
    class_of,
    command,
    describe,
    is_text,
    is_true,
    plain,
    shape_of,
    size_text,
)
from nntoolbox.matlab.core.conversion import field_names
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.library.containers.cells import cell
from nntoolbox.matlab.library.containers.structures import members, structures
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.tables.categorical import Categorical
from nntoolbox.matlab.library.tables.table import Table, from_cells
from nntoolbox.matlab.library.tables.variables import (
    columns_of,
    numbered_names,
    row_entries,
    stacked,
)
from nntoolbox.matlab.library.text.chars import strings
from nntoolbox.matlab.library.text.numbers import number_text
from nntoolbox.values import Cell, Struct


def checked(value: Value) -> Table:
    if not isinstance(value, Table):
        raise MatlabError(f"Expected a table, but got {describe(value)}.")
    return value


def _named(function: str, columns: list[Value], pairs: Sequence[Value], names: list[str]) -> Table:
    options = name_values(function, pairs, VariableNames=Cell(names), RowNames=Cell())
    return Table(as_texts(options["VariableNames"]), columns, as_texts(options["RowNames"]))


def _names_of(values: Sequence[Value], written: Sequence[str], first: int = 0) -> list[str]:
    """The script's name for each value that is a plain variable, and Var and a number otherwise."""
    given = [*written, *[""] * len(values)]
    return [given[k] or f"Var{first + k + 1}" for k in range(len(values))]


def _blank(kind: str, rows: int) -> Value:
    kind = one_of("table", kind, *DTYPES, "string", "categorical", "cell", "cellstr")
    if kind in ("cellstr", "char"):
        return Cell([""] * rows, (rows, 1))
    if kind in DTYPES:
        return plain(np.zeros((rows, 1), DTYPES[kind]))
    if kind == "categorical":
        return Categorical(np.full((rows, 1), np.nan), [])
    return (strings if kind == "string" else cell)(float(rows), 1.0)


def _first_option(arguments: Sequence[Value], *names: str) -> int:
    lowered = [name.lower() for name in names]
    words = [as_text(each).lower() if is_text(each) else "" for each in arguments[:-1]]
    return next((k for k, word in enumerate(words) if word in lowered), len(arguments))


@builtin(strings=True)
def table(*arguments: Value, argument_names: Sequence[str] = ()) -> Table:
    """A table of these variables, or a blank one of a 'Size' and 'VariableTypes'."""
    count = _first_option(arguments, "VariableNames", "RowNames", "Size", "VariableTypes")
    columns = list(arguments[:count])
    options = name_values(
        "table", arguments[count:], VariableNames=None, RowNames=None, Size=None, VariableTypes=None
    )
    size, kinds = options.pop("Size"), options.pop("VariableTypes")
    if size is not None:
        columns = [_blank(kind, as_shape([size])[0]) for kind in as_texts(kinds)]
        argument_names = ()
    pairs = [part for pair in options.items() if pair[1] is not None for part in pair]
    return _named("table", columns, pairs, _names_of(columns, argument_names))


def _column_names(count: int, argument_names: Sequence[str]) -> list[str]:
    stem = argument_names[0] if argument_names else ""
    return [stem] if stem and count == 1 else numbered_names(stem or "Var", count)


@builtin(strings=True)
def array2table(array: Value, *pairs: Value, argument_names: Sequence[str] = ()) -> Table:
    """A table with a variable for each column."""
    columns = columns_of(array)
    return _named("array2table", columns, pairs, _column_names(len(columns), argument_names))


@builtin
def cell2table(cells: Value, *pairs: Value, argument_names: Sequence[str] = ()) -> Table:
    """A table with a variable for each column of a cell."""
    columns = from_cells(cells).columns
    return _named("cell2table", columns, pairs, _column_names(len(columns), argument_names))


@builtin
def struct2table(value: Value, *pairs: Value) -> Table:
    """A table with a variable for each field."""
    items, names = members("struct2table", value), field_names(value)
    options = name_values("struct2table", pairs, AsArray=False, RowNames=Cell())
    if len(items) == 1 and not is_true(options["AsArray"]):
        columns = [plain(each) for each in vars(value).values()]
    else:
        columns = [stacked([vars(item)[name] for item in items]) for name in names]
    return Table(names, columns, as_texts(options["RowNames"]))


@builtin
def table2array(value: Value) -> Value:
    """All the variables as one array."""
    return checked(value).contents()


@builtin
def table2cell(value: Value) -> Cell:
    """A cell with an entry for each row of each variable."""
    entries = [entry for column in checked(value).columns for entry in row_entries(column)]
    return Cell(entries, value.shape)


@builtin
def table2struct(value: Value, *pairs: Value) -> Value:
    """A structure for each row, or with 'ToScalar' one that holds whole variables."""
    names, columns = checked(value).names, value.columns
    if is_true(name_values("table2struct", pairs, ToScalar=False)["ToScalar"]):
        return Struct(dict(zip(names, columns, strict=True)))
    rows = list(zip(*map(row_entries, columns), strict=True))
    return structures(names, rows, (len(rows), 1))


@builtin
def istable(value: Value) -> bool:
    """Whether this is a table."""
    return isinstance(value, Table)


@builtin
def height(value: Value) -> float:
    """The number of rows."""
    return shape_of(value)[0]


@builtin
def width(value: Value) -> float:
    """The number of variables or columns."""
    return shape_of(value)[1]


@builtin(strings=True)
def head(value: Value, count: Value = 8.0) -> Value:
    """The first rows."""
    return index(value, [plain(np.arange(1.0, height(value) + 1)[: as_int(count)]), ":"])


@builtin(strings=True)
def tail(value: Value, count: Value = 8.0) -> Value:
    """The last rows."""
    first = max(height(value) - as_int(count), 0) + 1.0
    return index(value, [plain(np.arange(first, height(value) + 1)), ":"])


@builtin
def removevars(value: Value, variables: Value) -> Table:
    """Without these variables."""
    return checked(value).without([":", variables])


@builtin
def renamevars(value: Value, variables: Value, names: Value) -> Table:
    """With new names for these variables."""
    new = dict(zip(checked(value).places(variables), as_texts(names), strict=True))
    return replace(value, names=[new.get(k, name) for k, name in enumerate(value.names)])


@builtin
def movevars(value: Value, variables: Value, *pairs: Value) -> Table:
    """With these variables before or after another, or last."""
    options = name_values("movevars", pairs, Before=None, After=None)
    moved, at = checked(value).places(variables), len(value.names)
    for side, offset in (("Before", 0), ("After", 1)):
        if options[side] is not None:
            at = value.places(options[side])[0] + offset
    others = [k for k in range(len(value.names)) if k not in moved]
    return value.with_variables(
        [k for k in others if k < at] + moved + [k for k in others if k >= at]
    )


@builtin(strings=True)
def addvars(value: Value, *more: Value, argument_names: Sequence[str] = ()) -> Table:
    """With further variables, last unless 'Before' or 'After' says where."""
    count = _first_option(more, "NewVariableNames", "Before", "After")
    names = Cell(_names_of(more[:count], argument_names[1:], checked(value).shape[1]))
    options = name_values("addvars", more[count:], NewVariableNames=names, Before=None, After=None)
    added = Table(as_texts(options.pop("NewVariableNames")), list(more[:count]))
    place = [part for pair in options.items() if pair[1] is not None for part in pair]
    return movevars(value.concatenate(1, [value, added]), Cell(added.names), *place)


def _statistics(column: Value) -> dict[str, float]:
    if isinstance(column, Categorical):
        counts = Counter(column.texts())
        return {label: counts[label] for label in column.categories}
    if class_of(column) not in DTYPES or class_of(column) == "char":
        return {}
    numbers = as_double(column)
    known = numbers[~np.isnan(numbers)]
    found = {"NumMissing": float(numbers.size - known.size)} if known.size < numbers.size else {}
    if not known.size:
        return found
    return {"Min": known.min(), "Median": float(np.median(known)), "Max": known.max()} | found


@command
def summary(value: Value) -> None:
    """Print the range of each variable, or the count of each category."""
    if isinstance(value, Categorical):
        width = max(map(len, value.categories), default=0)
        for label, count in _statistics(value).items():
            sys.stdout.write(f"     {label:<{width}}{count:>8}\n")
        return
    whole = value if isinstance(value, Table) else Table(["Values"], [value])
    for name, column in zip(whole.names, whole.columns, strict=True):
        sys.stdout.write(f"\n    {name}: {size_text(column)} {class_of(column)}\n")
        for label, number in _statistics(column).items():
            sys.stdout.write(f"        {label:<12}{number_text(number):>12}\n")
