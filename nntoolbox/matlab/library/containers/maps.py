"""containers.Map."""

from collections.abc import Callable, Sequence

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    StringArray,
    Value,
    as_scalar,
    as_text,
    builtin,
    command,
    describe,
    is_text,
    plain,
)
from nntoolbox.matlab.core.objects import Subscripts
from nntoolbox.matlab.library.containers.cells import elements
from nntoolbox.matlab.library.options import name_values
from nntoolbox.matlab.library.text.kinds import array_of, cell_row
from nntoolbox.values import Cell, Struct


def _listed(value: Value) -> list[Value]:
    if isinstance(value, Cell | StringArray):
        return [plain(item) for item in value.items]
    return [value] if is_text(value) else elements(value)


class Method(MatlabObject):
    """A method that was looked up, as in ``m.isKey``, and has not been called yet."""

    def __init__(self, function: Callable[..., Value], owner: Value) -> None:
        self.function, self.owner = function, owner

    def paren(self, subscripts: Subscripts) -> Value:
        return self.function(self.owner, *subscripts)


class Map(MatlabObject):
    """Values by text or number. It is a handle, as in MATLAB: every copy sees each change."""

    class_name = "containers.Map"

    def __init__(self) -> None:
        self.entries: dict[str | float, Value] = {}
        self.key_type, self.value_type = "char", "any"
        # `containers.Map` is already a map; parentheses right after it are its arguments.
        self.awaits_arguments = True

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.entries), 1)

    def key(self, given: Value) -> str | float:
        if is_text(given) != (self.key_type == "char"):
            raise MatlabError(f"This map has {self.key_type} keys, but got {describe(given)}.")
        return as_text(given) if is_text(given) else as_scalar(given)

    def existing_key(self, given: Value) -> str | float:
        if (key := self.key(given)) not in self.entries:
            raise MatlabError(f"The map has no key {key!r}.", "MATLAB:Containers:Map:NoKey")
        return key

    def _fill(self, arguments: Sequence[Value]) -> None:
        first = arguments[0]
        if not (is_text(first) and as_text(first) in ("KeyType", "ValueType", "UniformValues")):
            names, contents, *arguments = arguments
            given = _listed(names)
            items = _listed(contents) if len(given) != 1 or type(contents) is Cell else [contents]
            if len(given) != len(items):
                raise MatlabError(f"containers.Map: {len(given)} keys for {len(items)} values.")
            self.key_type = "char" if all(map(is_text, given)) else "double"
            self.entries = dict(zip(map(self.key, given), items, strict=True))
            if all(type(item) is float for item in items):
                self.value_type = "double"
        options = name_values(
            self.class_name,
            arguments,
            KeyType=self.key_type,
            ValueType=self.value_type,
            UniformValues=True,
        )
        self.key_type, self.value_type = options["KeyType"], options["ValueType"]

    def paren(self, subscripts: Subscripts) -> Value:
        if self.awaits_arguments and len(subscripts) > 1:
            self.awaits_arguments = False
            self._fill(subscripts)
            return self
        return self.entries[self.existing_key(subscripts[0])]

    def with_paren(self, subscripts: Subscripts, value: Value) -> Value:
        self.awaits_arguments = False
        self.entries[self.key(subscripts[0])] = value
        return self

    def field(self, name: str) -> Value:
        if name in ("isKey", "remove"):
            return Method(isKey if name == "isKey" else remove, self)
        if name in ("keys", "values"):
            return keys(self) if name == "keys" else values(self)
        count = float(len(self.entries))
        known = {"Count": count, "length": count}
        found = (known | {"KeyType": self.key_type, "ValueType": self.value_type}).get(name)
        return super().field(name) if found is None else found

    def disp_text(self) -> str:
        return (
            f"  Map with properties:\n\n        Count: {len(self.entries)}\n"
            f"      KeyType: {self.key_type}\n    ValueType: {self.value_type}\n"
        )


def _as_map(value: Value) -> Map:
    if not isinstance(value, Map):
        raise MatlabError(f"Expected a containers.Map, but got {describe(value)}.")
    return value


@builtin
def containers() -> Struct:
    """The package that holds Map."""
    return Struct(Map=Map())


@builtin
def keys(mapping: Value) -> Cell:
    """A map's keys, in order."""
    return cell_row(sorted(_as_map(mapping).entries))


@builtin
def values(mapping: Value, chosen: Value = None) -> Cell:
    """A map's values, for all its keys or for those in a cell."""
    chosen = keys(mapping) if chosen is None else chosen
    return Cell([_as_map(mapping).paren([key]) for key in chosen.items], chosen.shape)


@builtin
def isKey(mapping: Value, key: Value) -> Value:
    """Whether a map has this key, or each of those in a cell."""
    if isinstance(key, Cell):
        return array_of([isKey(mapping, each) for each in key.items], key.shape, bool)
    return (as_text(key) if is_text(key) else as_scalar(key)) in _as_map(mapping).entries


@command
def remove(mapping: Value, unwanted: Value) -> Map:
    """Take keys out of a map."""
    for key in list(map(_as_map(mapping).existing_key, _listed(unwanted))):
        mapping.entries.pop(key, None)
    return _as_map(mapping)
