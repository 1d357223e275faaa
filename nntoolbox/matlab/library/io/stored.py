"""Between a script's values and those that MAT-files are read into and written from."""

import functools
import importlib
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.matlab.core import (
    FunctionHandle,
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    plain,
)
from nntoolbox.matlab.core.conversion import as_array, as_grid, like
from nntoolbox.matlab.core.objects import MISSING_TEXT
from nntoolbox.matlab.core.plain_values import WIDE_INTEGERS
from nntoolbox.matlab.library.io import stored_handles
from nntoolbox.matlab.python_values import from_python
from nntoolbox.values import Cell, IndexList, Struct, StructArray

# The objects that can be saved, by MATLAB's name for the class: where ours is, and its attributes.
# Those are part of the saved format, so files that have them must always open.
_CLASSES = {
    "table": ("library.tables.table.Table", "names columns row_names notes"),
    "categorical": ("library.tables.categorical.Categorical", "codes categories ordinal"),
    "datetime": ("library.time.datetimes.DateTime", "codes style"),
    "duration": ("library.time.datetimes.Duration", "codes unit"),
    "calendarDuration": ("library.other_products.dates.months.Months", "codes"),
    "missing": ("library.containers.absent.Missing", ""),
    "containers.Map": (
        "library.containers.maps.Map",
        "entries key_type value_type awaits_arguments",
    ),
    "cvpartition": (
        "library.other_products.statistics.cross_validation.Partition",
        "kind codes setting sets",
    ),
    "LinearModel": (
        "library.other_products.statistics.linear_model.LinearModel",
        "names response estimates results",
    ),
    "classperformance": (
        "library.other_products.statistics.prediction_scores.ClassPerformance",
        "truth counts",
    ),
    "RandStream": ("library.arrays.random_streams.SeededStream", "generator seed"),
    "sym": ("library.other_products.vpa.Digits", "numbers count"),
    "strel": ("library.other_products.images.morphology.Element", "neighbourhood"),
    "matlab.io.datastore.ImageDatastore": (
        "library.other_products.images.datastore.Datastore",
        "properties done",
    ),
    "ImportOptions": ("library.io.import_options.ImportOptions", "settings date_formats"),
    "MException": ("library.io.stored.SavedError", "message identifier stack"),
}


class SavedError(MatlabObject):
    """An ``MException`` that was loaded."""

    class_name = "MException"

    def field(self, name: str) -> Value:
        return vars(self)[name] if name in vars(self) else super().field(name)


def _throughout(convert: Callable[[Any], Any], value: Any) -> Any:
    """Convert a value, or whatever its cells and structures hold."""
    if type(value) is Struct:
        return Struct({name: _throughout(convert, each) for name, each in vars(value).items()})
    if type(value) is Cell:
        return Cell([_throughout(convert, each) for each in value], value.shape)
    if type(value) is StructArray:
        return StructArray([_throughout(convert, each) for each in value], value.shape, value.names)
    return convert(value)


def storable(variables: Mapping[str, Value]) -> dict[str, Any]:
    """The variables as a MAT-file can hold them. One that it cannot hold is an error."""
    converted = {}
    for name, value in variables.items():
        try:
            converted[name] = _throughout(to_stored, value)
        except TypeError as error:
            raise MatlabError(
                f"save: {name} cannot be saved, because {error}. The file is left as it was. "
                f"Name the variables to save, or type clear {name} first."
            ) from None
    return converted


def to_stored(value: Value) -> Any:
    """One value as a MAT-file can hold it. Cells, structures and networks stay as they are."""
    if isinstance(value, FunctionHandle):
        return _stand_in("function_handle", _throughout(to_stored, stored_handles.parts_of(value)))
    if isinstance(value, StringArray):
        return as_grid(value).astype(np.dtypes.StringDType())
    if isinstance(value, MatlabObject):
        kind = value.class_name
        if kind not in _CLASSES:
            raise TypeError(f"saving a value of class {kind} is not supported")
        get = value.field if kind == "MException" else functools.partial(getattr, value)
        names = _CLASSES[kind][1].split()
        return _stand_in(kind, Struct({name: _stored_attribute(get(name)) for name in names}))
    if isinstance(value, np.ndarray):
        is_graphics = value.dtype.kind == "O"
    else:
        is_ordinary = isinstance(value, int | float | Unsupported | np.generic | IndexList)
        is_graphics = hasattr(type(value), "__float__") and not is_ordinary
    if is_graphics:
        return plain(as_array(value))  # handles of graphics are numbers, as they were until 2014
    return value


def _stand_in(kind: str, contents: Struct) -> Unsupported:
    return Unsupported(kind, f"This {kind} was saved by a script, and works in scripts.", contents)


def _stored_attribute(value: Any) -> Any:
    if isinstance(value, dict):  # its keys need not be names, so they go in a list
        return list(value), _stored_attribute(list(value.values()))
    if isinstance(value, list):
        return list(map(_stored_attribute, value))
    return _throughout(to_stored, value)


def _loaded_attribute(value: Any) -> Any:
    if isinstance(value, tuple):
        return dict(zip(value[0], _loaded_attribute(value[1]), strict=True))
    if isinstance(value, list):
        return list(map(_loaded_attribute, value))
    is_ready = value.dtype.kind != "T" if isinstance(value, np.ndarray) else type(value) is int
    return value if is_ready or value is None else from_stored(value)


def from_stored(value: Any) -> Value:
    """What was loaded, as a script's values."""
    return _throughout(_loaded, value)


def _loaded(value: Any) -> Value:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame | pandas.Categorical):  # from mat-io
        from nntoolbox.files.mat.from_python import pandas_fields

        fields, kind = pandas_fields(value)
        value = Unsupported(kind, f"This {kind} could not be read.", fields)
    if pandas and isinstance(value, pandas.Series):
        return from_python(value)
    if isinstance(value, Unsupported):
        return _object(value) if isinstance(value.contents, Struct) else value
    if isinstance(value, dict):
        return from_stored(Struct(value))
    if isinstance(value, np.ndarray | np.generic):
        return _array(np.atleast_2d(value))
    return plain([] if value is None else value)


def _array(array: np.ndarray) -> Value:
    kind = array.dtype.kind
    if kind == "T":
        texts = array.astype(object)
        texts[texts != texts] = MISSING_TEXT
        return like(StringArray(), texts)
    if kind in "mM":
        return from_python(array)
    if kind in "iu" and array.size and max(int(array.max()), -int(array.min())) >= 2**53:
        reason = f"{array.dtype} values of 2^53 or more are not supported, as they may be rounded."
        return Unsupported(str(array.dtype), reason, array)
    if array.dtype.name in WIDE_INTEGERS:
        return array.astype(WIDE_INTEGERS[array.dtype.name])
    return plain(array)


def _class_of(kind: str) -> Any:
    module, _, name = _CLASSES[kind][0].rpartition(".")
    return getattr(importlib.import_module(f"nntoolbox.matlab.{module}"), name)


def _object(saved: Unsupported) -> Value:
    """Rebuild a saved object. One of an unknown class stays an `Unsupported` placeholder."""
    kind, fields = saved.kind, saved.contents
    if kind == "function_handle":
        return stored_handles.from_parts(from_stored(fields))
    if kind in _CLASSES and list(fields) == _CLASSES[kind][1].split():
        restored = object.__new__(_class_of(kind))
        attributes = {name: _loaded_attribute(fields[name]) for name in fields}
        if kind == "classperformance":
            restored.__init__(attributes["truth"])  # which finds the classes again
        vars(restored).update(attributes)
        return restored
    if kind == "table" and "rowsName" in fields:
        rows = [] if fields["rows"] is None else list(fields["rows"])
        row_names = rows if all(isinstance(row, str) for row in rows) else []
        columns = list(map(_column, fields["columns"]))
        return _class_of(kind)(list(map(str, fields["names"])), columns, row_names)
    if kind == "categorical" and "ordered" in fields:
        codes = np.where(fields["codes"] < 0, np.nan, fields["codes"] + 1.0).reshape(-1, 1)
        return _class_of(kind)(plain(codes), map(str, fields["categories"]), fields["ordered"])
    return saved


def _column(entries: Any) -> Value:
    if not isinstance(entries, np.ndarray):
        return _loaded(entries)
    if entries.dtype.kind == "O":
        return Cell(map(_loaded, entries.tolist()), (len(entries), 1))
    return _array(entries.reshape(-1, 1))
