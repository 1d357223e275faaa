"""Values as JSON text, and back."""

import json
import math

import numpy as np

from nntoolbox.matlab.core import (
    EMPTY,
    MatlabError,
    StringArray,
    Value,
    as_array,
    as_text,
    as_texts,
    builtin,
    call,
    class_of,
    is_text,
    is_true,
    plain,
)
from nntoolbox.matlab.library.options import name_values
from nntoolbox.matlab.library.text.kinds import cell_column
from nntoolbox.matlab.library.text.names import valid_name
from nntoolbox.values import Cell, Struct, StructArray


def _numbers(entry: Value) -> Value:
    if isinstance(entry, list):
        return list(map(_numbers, entry))
    if not isinstance(entry, float):
        return entry
    if entry.is_integer():
        return int(entry)
    return entry if math.isfinite(entry) else None


def _encodable(value: Value) -> Value:
    value = plain(call("table2struct", value) if class_of(value) == "table" else value)
    if is_text(value):
        return as_text(value)
    if isinstance(value, Struct):
        return {name: _encodable(each) for name, each in vars(value).items()}
    if isinstance(value, Cell | StructArray | StringArray):
        return list(map(_encodable, value))
    if class_of(value) in ("char", "categorical", "datetime"):
        texts = as_texts(call("cellstr", value))
        return texts[0] if len(texts) == 1 else texts
    array = as_array(value)
    if not array.size:
        return []
    return _numbers((array.squeeze() if array.ndim == 2 else array).tolist())


@builtin(strings=True)
def jsonencode(value: Value, *pairs: Value) -> str:
    """The value as JSON. NaN and Inf become null."""
    is_pretty = is_true(name_values("jsonencode", pairs, PrettyPrint=False)["PrettyPrint"])
    layout: Value = {"indent": 2} if is_pretty else {"separators": (",", ":")}
    return json.dumps(_encodable(value), ensure_ascii=False, **layout)


def _regular(entries: list[Value]) -> np.ndarray | None:
    """Evenly nested numbers, or truth values, as an array."""
    grid = np.array(entries, dtype=object)
    kinds = set(map(type, grid.ravel().tolist()))
    if not (kinds == {bool} or kinds <= {float, type(None)}):
        return None
    array = grid.astype(bool if kinds == {bool} else float)
    return array[:, None] if array.ndim == 1 else array


def _decoded(entry: Value) -> Value:
    if entry is None or entry == []:
        return EMPTY
    if isinstance(entry, dict):
        return Struct({valid_name(name): _decoded(each) for name, each in entry.items()})
    if not isinstance(entry, list):
        return entry
    if (array := _regular(entry)) is not None:
        return plain(array)
    items = list(map(_decoded, entry))
    if all(isinstance(each, dict) and list(each) == list(entry[0]) for each in entry):
        return plain(StructArray(items, (len(items), 1), list(vars(items[0]))))
    return cell_column(items)


@builtin
def jsondecode(text: Value) -> Value:
    """The value that JSON text spells. Lists become columns."""
    try:
        return _decoded(json.loads(as_text(text), parse_int=float))
    except json.JSONDecodeError as error:
        raise MatlabError(f"jsondecode: {error}.") from None
