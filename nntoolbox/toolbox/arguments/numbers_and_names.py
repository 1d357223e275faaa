"""Numbers, names, parameters and their defaults, as users type them."""

from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from nntoolbox import spelling
from nntoolbox.messages import did_you_mean
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.matrices import as_array, as_matrix, is_empty, size_text
from nntoolbox.toolbox.arguments.name_value import given_options
from nntoolbox.values import Cell, IndexList, Struct

Entry = TypeVar("Entry")


def or_default(value: object, default: Any) -> Any:
    """The argument, or the default if the argument is left out or is MATLAB's ``[]``."""
    return default if is_empty(value) else value


def padded(arguments: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    """The arguments, with None for each of the first `count` that the call left out."""
    return arguments + (None,) * (count - len(arguments))


def as_number(value: object, function: str, name: str) -> float:
    """One real number, which may come as a 1x1 matrix."""
    if type(value) is float or type(value) is int:
        return float(value)
    array = as_array(value, function, name)
    if array.size != 1:
        raise ValueError(f"{function}: {name} must be one number, but it holds {array.size}.")
    return array.item()


def as_whole(value: object, function: str, name: str, least: float = 0) -> int:
    """One whole number, which may come as a float."""
    if type(value) is int and value >= least:
        return value
    number = as_number(value, function, name)
    if not number.is_integer() or number < least:
        _refuse_fraction(number, function, f"{name} must be a whole number", least)
    return int(number)


def as_whole_array(value: object, function: str, name: str, least: float = 1) -> NDArray[np.int64]:
    """The whole numbers in a vector, as a flat array."""
    if type(value) is IndexList:
        numbers = value + 0  # a plain array
        if not np.count_nonzero(numbers < least):
            return numbers
    array = as_array(value, function, name)
    if array.size and array.size != max(array.shape, default=1):
        raise ValueError(f"{function}: {name} must be a vector, but it is {size_text(array)}.")
    array = array.ravel()
    good = (array >= least) & (array == np.floor(array)) & (np.abs(array) <= 2.0**53)
    if not good.all():
        _refuse_fraction(array[~good][0], function, f"{name} must hold whole numbers", least)
    return array.astype(np.int64)


def as_wholes(value: object, function: str, name: str, least: float = 1) -> list[int]:
    """The whole numbers in a vector, as a list."""
    if type(value) is int and value >= least:
        return [value]
    if type(value) is list and all(type(entry) is int and entry >= least for entry in value):
        return value.copy()
    return as_whole_array(value, function, name, least).tolist()


def as_weight_shape(rows: int, columns: int | DataLike | None, function: str) -> tuple[int, int]:
    """The size arguments of `rands` and its relatives.

    `columns` is a number, or a matrix of input ranges with a row for each column.
    """
    row_count = as_whole(rows, function, "the number of rows")
    ranges = as_matrix(or_default(columns, 1), function, "the columns")
    if ranges.shape[1] == 2:
        return row_count, len(ranges)
    return row_count, as_whole(ranges, function, "the columns")


def _refuse_fraction(number: float, function: str, rule: str, least: float) -> NoReturn:
    bound = f" from {least} up" if least > -np.inf else ""
    raise ValueError(f"{function}: {rule}{bound}, not {number:.15g}.")


def as_names(value: Any, function: str, name: str) -> list[str]:
    """Function names in order, from one name or a list, tuple or cell of them."""
    if isinstance(value, str):
        return [value]
    if is_empty(value):
        return []
    if isinstance(value, (set, frozenset)) and len(value) > 1:
        raise TypeError(
            f"{function}: {name} is a Python set, which has no order. Where MATLAB has braces "
            f"around names, write a list: [{', '.join(sorted(map(repr, value)))}], in your order."
        )
    several = isinstance(value, (list, tuple, set, frozenset, Cell, np.ndarray))
    names = list(value) if several else [value]
    for entry in names:
        if not isinstance(entry, str):
            example = getattr(entry, "__name__", "tansig")
            raise TypeError(
                f"{function}: {name} must hold names in quotes, such as {example!r}, "
                f"not a {spelling.type_name(entry)}."
            )
    return names


def as_fields(value: object, function: str, name: str) -> Mapping[str, Any]:
    """The fields of a structure or a dict."""
    if isinstance(value, Struct):
        return vars(value)
    if isinstance(value, Mapping):
        return value
    if is_empty(value):
        return {}
    expected = "a structure" + spelling.spelled(" or a dict")
    raise TypeError(f"{function}: {name} must be {expected}, not a {spelling.type_name(value)}.")


def choose(given: object, table: Mapping[str, Entry], function: str, kind: str) -> Entry:
    """Look up a name that the user typed."""
    if isinstance(given, str) and given in table:
        return table[given]
    hint = did_you_mean(str(getattr(given, "__name__", given)), table)
    raise ValueError(
        f"{function}: {given!r} is not a {kind}.{hint} "
        f"The choices are {', '.join(filter(None, table))}."
    )


def parse_options(
    given: tuple[Any, ...], named: Mapping[str, Any], known: Mapping[str, Any], function: str
) -> dict[str, Any]:
    """The `known` defaults, changed by position, by name-value pairs, by a structure or by keyword.

    A structure may have other fields too, so that a function's own settings will do for one.
    """
    if not given and not named:
        return dict(known)
    if len(given) == 1 and isinstance(given[0], Struct | Mapping):
        fields = as_fields(given[0], function, "the parameters")
        options = {name: fields[name] for name in known if name in fields}
    elif given and isinstance(given[0], str):
        options = given_options(function, given, known)
    elif len(given) <= len(known):
        options = dict(zip(known, given, strict=False))
    else:
        if known:
            expected = f"{', '.join(known)}, in order or as names with values"
        else:
            expected = "none"
        raise TypeError(f"{function}: its parameters after the data are {expected}.")
    options |= given_options(function, (), known, named)
    return {**known, **{name: value for name, value in options.items() if not is_empty(value)}}
