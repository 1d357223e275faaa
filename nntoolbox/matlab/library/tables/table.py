"""The table: named variables of one height, and the ways to index it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default

import numpy as np
from numpy.typing import DTypeLike

from nntoolbox.matlab.core import (
    EMPTY,
    FunctionHandle,
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_array,
    as_texts,
    call,
    class_of,
    count_of,
    describe,
    is_text,
    plain,
    shape_of,
)
from nntoolbox.matlab.core.assignment import assign
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.core.errors import MissingFieldError
from nntoolbox.matlab.core.indexing import index, is_colon, locate, positions, spelled_out
from nntoolbox.matlab.core.objects import Subscripts
from nntoolbox.matlab.library.tables.layout import table_text
from nntoolbox.matlab.library.tables.variables import columns_of, grown, numbered_names, stacked
from nntoolbox.matlab.library.text.kinds import cell_column, cell_row
from nntoolbox.matlab.library.text.names import valid_name
from nntoolbox.messages import did_you_mean
from nntoolbox.values import Cell, Struct

_NOTES = {"Description": "", "UserData": EMPTY, "VariableDescriptions": Cell()} | {
    "VariableUnits": Cell()
}


def _is_names(subscript: Value) -> bool:
    return not is_colon(subscript) and (
        is_text(subscript) or isinstance(subscript, Cell | StringArray)
    )


def _numbers(places: Sequence[int] | np.ndarray) -> Value:
    return plain(np.asarray(places, dtype=float).reshape(-1, 1) + 1)


@dataclass(frozen=True, eq=False)
class Table(MatlabObject):
    """Variables side by side. Each is any array with a row for each row of the table."""

    class_name = "table"

    names: list[str]
    columns: list[Value]
    row_names: list[str] = default(default_factory=list)
    notes: dict[str, Value] = default(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.names) != len(self.columns):
            raise MatlabError(f"A table of {len(self.columns)} variables needs as many names.")
        if len(set(self.names)) < len(self.names):
            twice = next(name for name in self.names if self.names.count(name) > 1)
            raise MatlabError(f"A table cannot have two variables called '{twice}'.")
        heights = {shape_of(column)[0] for column in self.columns}
        if len(heights | ({len(self.row_names)} - {0})) > 1:
            sizes = ", ".join(map(describe, self.columns))
            raise MatlabError(f"All parts of a table need the same number of rows, not {sizes}.")

    @property
    def shape(self) -> tuple[int, ...]:
        return (shape_of(self.columns[0])[0] if self.columns else 0, len(self.columns))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return np.array(as_array(self.contents()), dtype=dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        mine = Cell([self.names, *self.columns])
        return isinstance(other, Table) and mine == Cell([other.names, *other.columns])

    def field_names(self) -> list[str]:
        return [*self.names, "Properties", "Row", "Variables"]

    def place_of(self, name: str) -> int:
        """Where a variable is. Its heading in the file will do as well as its valid name."""
        for spelling in (name, valid_name(name)):
            if spelling in self.names:
                return self.names.index(spelling)
        hint = did_you_mean(name, self.names)
        raise MissingFieldError(f"The table has no variable '{name}'.{hint}")

    def places(self, subscript: Value) -> list[int]:
        """Where the variables are that names, numbers, a mask or a test choose."""
        if isinstance(subscript, FunctionHandle):
            return [k for k, column in enumerate(self.columns) if call(subscript, column)]
        if _is_names(subscript):
            return list(map(self.place_of, as_texts(subscript)))
        return positions(subscript, len(self.names)).tolist()

    def _rows(self, subscript: Value) -> Value:
        if not _is_names(subscript):
            return subscript
        for name in as_texts(subscript):
            if name not in self.row_names:
                raise MatlabError(f"The table has no row '{name}'.")
        return _numbers(list(map(self.row_names.index, as_texts(subscript))))

    def _both(self, subscripts: Subscripts) -> tuple[Value, Value]:
        if len(subscripts) != 2:
            raise MatlabError("A table takes two subscripts, for rows and variables: T(rows, :).")
        return self._rows(subscripts[0]), subscripts[1]

    def with_variables(self, places: Sequence[int]) -> "Table":
        names, columns = [self.names[k] for k in places], [self.columns[k] for k in places]
        return Table(names, columns, self.row_names)

    def contents(self) -> Value:
        """All the variables as one array."""
        kinds = [
            isinstance(column, Cell | MatlabObject) and class_of(column) for column in self.columns
        ]
        if len(set(kinds)) > 1:
            odd = next(k for k, kind in enumerate(kinds) if kind)
            raise MatlabError(
                f"The variables cannot form one array, because '{self.names[odd]}' is a "
                f"{kinds[odd]} and others are not. Leave it out, or convert it."
            )
        return concatenate(1, self.columns)

    def paren(self, subscripts: Subscripts) -> "Table":
        rows, variables = self._both(subscripts)
        chosen = self.with_variables(self.places(variables))
        if is_colon(rows):
            return chosen
        kept = positions(rows, self.shape[0])
        columns = [index(column, [_numbers(kept), ":"]) for column in chosen.columns]
        row_names = [self.row_names[k] for k in kept] if self.row_names else []
        return Table(chosen.names, columns, row_names)

    def brace(self, subscripts: Subscripts) -> Value:
        return self.paren(subscripts).contents()

    def field(self, name: str) -> Value:
        if name == "Properties":
            rows = cell_column(self.row_names) if self.row_names else Cell()
            return Struct(_NOTES | self.notes, VariableNames=cell_row(self.names), RowNames=rows)
        if name in ("Variables", "Row") and name not in self.names:
            return self.contents() if name == "Variables" else cell_column(self.row_names)
        if not isinstance(name, str):  # T.(2)
            return self.columns[self.places(plain(name))[0]]
        return self.columns[self.place_of(name)]

    def with_field(self, name: str, value: Value) -> "Table":
        if name == "Properties":
            notes = dict(vars(value))
            names, rows = as_texts(notes.pop("VariableNames")), as_texts(notes.pop("RowNames"))
            return Table(names, self.columns, rows, notes)
        if name == "Variables" and name not in self.names:
            return self.with_brace([":", ":"], value)
        if not isinstance(name, str):
            name = self.names[self.places(plain(name))[0]]
        variables = dict(zip(self.names, self.columns, strict=True)) | {name: value}
        if isinstance(value, np.ndarray) and value.shape == (0, 0):
            del variables[self.names[self.place_of(name)]]
        elif name in self.names and shape_of(value)[0] > self.shape[0]:
            variables = {key: grown(each, shape_of(value)[0]) for key, each in variables.items()}
        return replace(self, names=list(variables), columns=list(variables.values()))

    def _targets(self, variables: Value, new_names: list[str]) -> list[str]:
        """The names of the variables to be written, some of which may be new."""
        if _is_names(variables):
            return as_texts(variables)
        if is_colon(variables):
            return self.names or new_names
        places = spelled_out(locate(variables, len(self.names))[0])
        return [self.names[k] if k < len(self.names) else f"Var{k + 1}" for k in places]

    def _written(self, rows: Value, names: list[str], parts: list[Value]) -> "Table":
        if len(parts) != len(names):
            raise MatlabError(f"{len(parts)} values cannot be put in {len(names)} variables.")
        variables = dict(zip(self.names, self.columns, strict=True))
        for name, part in zip(names, parts, strict=True):
            if name not in variables and is_colon(rows):
                repeats = shape_of(part)[0] == 1 and self.columns
                first = _numbers([0] * self.shape[0])
                variables[name] = index(part, [first, ":"]) if repeats else part
                continue
            old = variables[name] if name in variables else index(part, [EMPTY, ":"])
            if isinstance(old, Cell) and not isinstance(part, Cell):
                part = Cell([part])
            variables[name] = assign(old, [rows, ":"], part)
        height = max(shape_of(column)[0] for column in variables.values())
        columns = [grown(column, height) for column in variables.values()]
        numbered = [f"Row{k + 1}" for k in range(len(self.row_names), height) if self.row_names]
        return Table(list(variables), columns, self.row_names + numbered, self.notes)

    def with_entries(
        self, name: str, subscripts_for: Callable[..., Subscripts], new: Value
    ) -> "Table":
        """After ``T.name(subscripts) = new``, which grows downwards and may add the variable."""
        old = self.field(name) if name in self.names else np.zeros((self.shape[0], 1))
        subscripts = subscripts_for(shape_of(old))
        if len(subscripts) == 1 and shape_of(old)[1] == 1:
            column = new if is_text(new) else index(new, [":"])
            return self._written(subscripts[0], [name], [column])
        return self.with_field(name, assign(old, subscripts, new))

    def numbered(self, listing: str, subscript: Value) -> Value:
        """A subscript of ``Properties.VariableNames`` or its like, with numbers for its names."""
        if not _is_names(subscript):
            return subscript
        return self._rows(subscript) if listing == "RowNames" else _numbers(self.places(subscript))

    def with_paren(self, subscripts: Subscripts, value: Value) -> "Table":
        rows, variables = self._both(subscripts)
        if isinstance(value, Cell):
            value = from_cells(value)
        if not isinstance(value, Table):
            return self.with_brace(subscripts, value)
        names = self._targets(variables, value.names)
        return self._written(
            rows, names, value.columns * (len(names) if value.shape[1] == 1 else 1)
        )

    def with_brace(self, subscripts: Subscripts, value: Value) -> "Table":
        rows, variables = self._both(subscripts)
        names = self._targets(variables, numbered_names("Var", shape_of(value)[1]))
        if len(names) == 1 or count_of(value) == 1:
            return self._written(rows, names, [value] * len(names))
        return self._written(rows, names, columns_of(value))

    def without(self, subscripts: Subscripts) -> "Table":
        rows, variables = self._both(subscripts)
        if is_colon(variables):
            kept = np.ones((self.shape[0], 1), dtype=bool)
            kept[positions(rows, len(kept))] = False
            return self.paren([kept, ":"])
        if not is_colon(rows):
            raise MatlabError("Delete whole rows or whole variables: one subscript must be ':'.")
        unwanted = self.places(variables)
        return self.with_variables([k for k in range(len(self.names)) if k not in unwanted])

    def concatenate(self, axis: int, values: Sequence[Value]) -> "Table":
        parts = [value for value in values if shape_of(value) != (0, 0)]
        for k, part in enumerate(parts):
            if isinstance(part, Cell):
                extra = [f"Var{self.shape[1] + n + 1}" for n in range(part.shape[1])]
                parts[k] = from_cells(part, extra if axis else self.names or None)
            elif not isinstance(part, Table):
                raise MatlabError(f"A table cannot be joined with {describe(part)}.")
        if not parts:
            return self
        if axis:
            names = [name for part in parts for name in part.names]
            return Table(names, [each for part in parts for each in part.columns], self.row_names)
        names = parts[0].names
        if any(sorted(part.names) != sorted(names) for part in parts):
            raise MatlabError("Tables can be stacked only if they have the same variables.")
        columns = [concatenate(0, [part.field(name) for part in parts]) for name in names]
        return Table(names, columns, [name for part in parts for name in part.row_names])

    def disp_text(self) -> str:
        return table_text(self.names, self.columns, self.row_names) or super().disp_text()


def from_cells(cells: Cell, names: list[str] | None = None) -> Table:
    """A table with a variable for each column of a cell."""
    columns = [stacked(column.items) for column in columns_of(cells)]
    return Table(names or numbered_names("Var", len(columns)), columns)
