"""Records as compiled code sees them: each dataclass is a C structure, passed by its address.

A record's mirror holds a copy of its numbers, and points at the record's own arrays.
"""

import ctypes
import dataclasses
import functools
import typing
from collections.abc import Callable
from typing import Annotated, Any

from numpy.typing import NDArray

from nntoolbox.engine.compiled.loading import address_of
from nntoolbox.engine.compiled.units import is_protocol, method_units
from nntoolbox.engine.memory import CACHE_LINE
from nntoolbox.engine.primitives import PADDED, STRIDED, ArrayKind

_WORD = ctypes.c_int64
NUMBER_TYPES: dict[Any, Any] = {float: ctypes.c_double, int: _WORD, bool: ctypes.c_bool}


@functools.cache
def field_types(record_class: Any) -> dict[str, Any]:
    types = {field.name: field.type for field in dataclasses.fields(record_class)}
    if any(isinstance(annotation, str) for annotation in types.values()):
        hints = typing.get_type_hints(record_class, include_extras=True)
        return {name: hints[name] for name in types}
    return types


def array_kind(annotation: Any) -> ArrayKind | None:
    return annotation.__metadata__[0] if typing.get_origin(annotation) is Annotated else None


def _address(array: NDArray[Any]) -> int:
    return array.__array_interface__["data"][0]


def array_words(array: NDArray[Any], kind: ArrayKind) -> tuple[int, ...]:
    """The address and the number of columns, and for a matrix its rows and both steps."""
    address, size = _address(array), array.itemsize
    fits = array.dtype == kind.dtype and array.ndim == kind.dimensions
    if fits and array.size and kind.layout != STRIDED:
        fits = array.strides[-1] == size or array.shape[-1] == 1
        if kind.layout == PADDED:
            row_bytes = array.strides[0] if array.ndim == 2 and len(array) > 1 else 0
            fits = fits and (address | row_bytes) % (CACHE_LINE * size) == 0
    if not fits:
        raise TypeError(f"expected {kind}, but got {array.dtype} with strides {array.strides}")
    return (address, len(array)) if array.ndim == 1 else matrix_words(array, address)


def matrix_words(matrix: NDArray[Any], address: int = 0) -> tuple[int, ...]:
    (rows, columns), (row_bytes, column_bytes), size = matrix.shape, matrix.strides, matrix.itemsize
    return address or _address(matrix), columns, rows, row_bytes // size, column_bytes // size


def _c_field(annotation: Any) -> tuple[Any, Callable[[Any, "Mirrors"], Any]]:
    """A field's C type, and the function that gives its content."""
    if annotation in NUMBER_TYPES:
        return NUMBER_TYPES[annotation], lambda number, _: number
    if kind := array_kind(annotation):
        return _WORD * (2 if kind.dimensions == 1 else 5), lambda array, _: array_words(array, kind)
    if typing.get_origin(annotation) is list:
        (item,) = typing.get_args(annotation)
        return _WORD * 2, lambda records, mirrors: (mirrors.table(records, item), len(records))
    return _WORD, lambda record, mirrors: mirrors.address(record, annotation)


@functools.cache
def structure_of(record_class: type) -> Any:
    fields = {name: _c_field(annotation) for name, annotation in field_types(record_class).items()}
    members = {
        "_fields_": [(name, c_type) for name, (c_type, _) in fields.items()],
        "_fillers": [(name, fill) for name, (_, fill) in fields.items()],
        "_numbers": [
            name for name, kind in field_types(record_class).items() if kind in NUMBER_TYPES
        ],
    }
    return type(record_class.__name__, (ctypes.Structure,), members)


@functools.cache
def _method_addresses(protocol: type, implementation: type) -> list[int]:
    return [address_of(unit) for unit in method_units(protocol, implementation)]


def copy_numbers(source: Any, target: Any) -> None:
    """Copy the number fields from a record to its mirror, or back. A record alone has no mirror."""
    for name in getattr(source, "_numbers", None) or getattr(target, "_numbers", ()):
        setattr(target, name, getattr(source, name))


class Mirrors:
    """Makes each record's C structure once, and keeps all that they point at alive.

    Records that the `earlier` mirrors know keep the structures that they have there.
    """

    def __init__(self, earlier: "Mirrors | None" = None) -> None:
        self._earlier = earlier
        self._made: dict[int, tuple[Any, Any]] = {}
        self._saved: list[tuple[memoryview, bytes]] = []
        self._tables: list[Any] = []

    def of(self, record: Any) -> Any:
        if self._earlier is not None and id(record) in self._earlier._made:
            return self._earlier.of(record)
        if id(record) not in self._made:
            structure = structure_of(record.__class__)
            values = []
            for name, fill in structure._fillers:
                try:
                    values.append(fill(getattr(record, name), self))
                except TypeError as error:
                    error.add_note(f"in the field {structure.__name__}.{name}")
                    raise
            self._made[id(record)] = structure(*values), record
        return self._made[id(record)][0]

    def address(self, record: Any, annotation: Any = None) -> int:
        """Under a protocol, this is the address of a table: the record, and then its methods."""
        address = ctypes.addressof(self.of(record))
        if is_protocol(annotation):
            return self._table([address, *_method_addresses(annotation, record.__class__)])
        return address

    def table(self, records: list[Any], annotation: Any) -> int:
        return self._table([self.address(record, annotation) for record in records])

    def save(self) -> None:
        """Remember the present content of the structures that were made here, for `restore`."""
        self._saved = [(memoryview(one).cast("B"), bytes(one)) for one, _ in self._made.values()]

    def restore(self) -> None:
        for memory, content in self._saved:
            memory[:] = content

    def copy_numbers_back(self) -> None:
        for mirror, record in self._made.values():
            copy_numbers(mirror, record)

    def _table(self, addresses: list[int]) -> int:
        self._tables.append((_WORD * len(addresses))(*addresses))
        return ctypes.addressof(self._tables[-1])
