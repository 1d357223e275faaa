"""The variables that ``--load`` takes from MAT-files, spreadsheets and text tables."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nntoolbox.files.limits import locate
from nntoolbox.files.spreadsheets.workbook_reading import is_workbook
from nntoolbox.matlab.core import Value, call
from nntoolbox.matlab.core.operators import ctranspose
from nntoolbox.messages import did_you_mean, notice
from nntoolbox.translate.analysis.program import IDENTIFIER
from nntoolbox.translate.writing.python_names import name_for_data_file

_COLUMNS = r"[A-Z]{1,3}\d*:[A-Z]{1,3}\d*|\d+:\d+"
# What may follow the file's name: a sheet or a variable, then a range.
_PARTS = re.compile(rf"(?::(?P<part>[^:]+))??(?::(?P<area>{_COLUMNS}))?", re.IGNORECASE)
_FORM = "Write --load work.mat, --load p=data.xlsx, or --load p=data.xlsx:Sheet1:A:C."


class DataFile(NamedTuple):
    """One ``--load``, whose whole form is ``NAME=FILE:PART:RANGE'``."""

    path: Path
    name: str = ""  # of the variable to make; by default the file decides
    part: str = ""  # a sheet of a workbook, or a variable of a MAT-file
    area: str = ""  # a range of cells, such as A:C or B2:D50
    is_transposed: bool = False

    @classmethod
    def parsed(cls, text: str) -> "DataFile":
        if Path(text).is_file():
            return cls(Path(text))
        name, equals, rest = text.partition("=")
        if not equals:
            name, rest = "", text
        name, rest = name.strip(), rest.strip()
        if not rest:
            raise ValueError(f"--load {text}: the file's name is missing. {_FORM}")
        if equals and not IDENTIFIER.fullmatch(name):
            raise ValueError(f"--load {text}: {name!r} cannot be a variable's name. {_FORM}")
        is_transposed, rest = rest.endswith("'"), rest.removesuffix("'")
        # The colon of a drive, as in C:\data.xlsx, belongs to the file's name.
        colon = -1 if Path(rest).is_file() else rest.find(":", 2)
        file, after = (rest, "") if colon < 0 else (rest[:colon], rest[colon:])
        if not (parts := _PARTS.fullmatch(after)):
            raise ValueError(f"--load {text}: {after[1:]!r} is not a sheet or a range. {_FORM}")
        path = locate(Path(file).expanduser(), (".mat",))
        return cls(path, name, parts["part"] or "", parts["area"] or "", is_transposed)

    def variables(self) -> dict[str, Value]:
        """Read the file."""
        with self.path.open("rb") as file:
            is_mat_file = file.read(6) == b"MATLAB" or self.path.suffix.lower() == ".mat"
        found = self._saved_variables() if is_mat_file else self._table()
        if self.is_transposed:
            return {name: ctranspose(value) for name, value in found.items()}
        return found

    def _saved_variables(self) -> dict[str, Value]:
        if self.area:
            raise ValueError(f"--load: {self.path} is a MAT-file, so it has no range {self.area}.")
        contents = call("load", str(self.path.resolve()))
        if isinstance(contents, np.ndarray | float):  # text that was saved with -ascii
            return {self.name or name_for_data_file(self.path.name): contents}
        saved = dict(vars(contents))
        wanted = self.part or self.name
        if not wanted:
            return saved
        if len(saved) == 1 and not self.part:
            (wanted,) = saved
        if wanted not in saved:
            example = f"{self.name or wanted}={self.path}:{next(iter(saved), 'x')}"
            raise ValueError(
                f"--load: {self.path} has no variable {wanted!r}.{did_you_mean(wanted, saved)} It "
                f"holds {', '.join(saved) or 'nothing'}. Choose one, as in --load {example}"
            )
        return {self.name or wanted: saved[wanted]}

    def _table(self) -> dict[str, Value]:
        """A matrix if every column holds numbers, and otherwise a table, which keeps the text."""
        if self.part and not is_workbook(self.path):
            raise ValueError(
                f"--load: {self.path} is a text file, so it has no sheet {self.part!r}. "
                f"To choose columns, give a range, as in {self.path}:B:B."
            )
        options: list[Value] = [str(self.path.resolve())]
        if self.part:
            options += ["Sheet", float(self.part) if self.part.isdecimal() else self.part]
        if self.area:
            options += ["Range", self.area]
        value = call("readmatrix", *options)
        if np.isnan(np.atleast_2d(value)).all(axis=0).any():
            table = call("readtable", *options, "VariableNamingRule", "preserve")
            columns = zip(table.names, table.columns, strict=True)
            if others := [name for name, each in columns if not call("isnumeric", each)]:
                value = table
                notice(
                    f"the column {others[0]!r} of {self.path.name} does not hold numbers, so the "
                    "data become a table. For a matrix, choose the columns, as in "
                    f"{self.path.name}:B:D."
                )
        return {self.name or name_for_data_file(self.path.name): value}
