"""What every processing step provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_array, as_fields, as_number, as_whole_array
from nntoolbox.values import IndexList, Struct


class Step(ABC):
    """A way to process rows of data. All that it learns from data is kept in its settings."""

    name: ClassVar[str]
    defaults: ClassVar[dict[str, Any]] = {}

    def fit(self, x: Floats, parameters: Mapping[str, Any] | Struct | None = None) -> Struct:
        """The settings for this data. Other fields than the step's parameters are ignored."""
        given = as_fields(parameters, self.name, "the parameters")
        values = [
            self._parameter(name, given.get(name, default))
            for name, default in self.defaults.items()
        ]
        with np.errstate(all="ignore"):
            return self._fit(x, *values)

    def complete(self, settings: object) -> Struct:
        """Settings from a user or from any release's file, in the form that `fit` gives."""
        stored = Stored(self.name, as_fields(settings, self.name, "the settings"))
        with np.errstate(all="ignore"):
            return Struct(stored.fields, **self._complete(stored))

    def _parameter(self, name: str, value: object) -> Any:
        return as_number(value, self.name, name)

    @abstractmethod
    def _fit(self, x: Floats, *parameters: Any) -> Struct: ...

    @abstractmethod
    def _complete(self, stored: "Stored") -> dict[str, Any]: ...

    @abstractmethod
    def apply(self, x: Floats, settings: Struct) -> Floats: ...

    @abstractmethod
    def reverse(self, y: Floats, settings: Struct) -> Floats: ...

    @abstractmethod
    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        """For each processed row, the row that `reverse` puts it in, and by what factor."""


class Stored:
    """Settings whose numbers may come in any type or orientation."""

    def __init__(self, function: str, fields: Mapping[str, Any]) -> None:
        self.function = function
        self.fields = fields

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def _field(self, name: str) -> Any:
        if name not in self.fields:
            raise ValueError(
                f"{self.function}: the settings have no field {name!r}. "
                f"Pass the second output of [y, ps] = {self.function}(x)."
            )
        return self.fields[name]

    def number(self, name: str) -> float:
        return as_number(self._field(name), self.function, name)

    def matrix(self, name: str) -> Floats:
        return np.array(as_array(self._field(name), self.function, name), ndmin=2)

    def column(self, name: str, rows: int | None = None) -> Floats:
        column = as_array(self._field(name), self.function, name).reshape(-1, 1)
        if rows is not None and len(column) != rows:
            raise ValueError(
                f"{self.function}: the settings need {rows} numbers in {name}, not {len(column)}."
            )
        return column

    def rows(self, name: str, total: float) -> IndexList:
        rows = as_whole_array(self._field(name), self.function, name)
        if rows.size and rows.max() > total:
            raise ValueError(
                f"{self.function}: the settings name row {rows.max()} in {name}, "
                f"but there are only {total:g} rows."
            )
        return IndexList(rows)


def row_extremes(x: Floats) -> tuple[Floats, Floats]:
    """Columns of each row's minimum and maximum, skipping NaN."""
    return np.fmin.reduce(x, axis=1, keepdims=True), np.fmax.reduce(x, axis=1, keepdims=True)


def row_means(x: Floats, known: NDArray[np.bool_]) -> Floats:
    """A column of the means of each row's known entries."""
    return np.where(known, x, 0).sum(axis=1, keepdims=True) / known.sum(axis=1, keepdims=True)
