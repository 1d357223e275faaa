"""Call a portable function from Python, as compiled code where that is possible."""

import ctypes
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.compiled.loading import Program, c_function, load
from nntoolbox.engine.compiled.structures import (
    NUMBER_TYPES,
    Mirrors,
    array_kind,
    array_words,
    field_types,
)
from nntoolbox.engine.compiled.units import Unit, declared_types, is_open
from nntoolbox.engine.primitives import Floats
from nntoolbox.engine.selection import selected_engine


class NumpyCall:
    """A function with its records, which are its first arguments. Call it with the others."""

    compiled = False

    def __init__(self, function: Callable[..., Any], records: Sequence[Any]) -> None:
        self._function = functools.partial(function, *records)

    @np.errstate(all="ignore")
    def __call__(self, *numbers: float) -> Any:
        return self._function(*numbers)

    def numbers(self, record: Any) -> Any:
        """The object on which to read and set this record's number fields."""
        return record

    def set_array(self, record: Any, field: str, array: Floats) -> None:
        """Point a field at another array, which the caller must keep alive."""
        setattr(record, field, array)


class CompiledCall:
    """The same as `NumpyCall`, for a loaded unit. The records must keep their arrays."""

    compiled = True

    def __init__(self, unit: Unit, records: Sequence[Any], mirrors: Mirrors | None = None) -> None:
        self.mirrors = mirrors or Mirrors()
        self.numbers = self.mirrors.of
        self._name, result = unit.function.__name__, declared_types(unit.function)[-1]
        self._room = (ctypes.c_int64 * 2)()  # for the result and for an error
        room = ctypes.addressof(self._room)
        self._result = NUMBER_TYPES[result].from_address(room) if result in NUMBER_TYPES else None
        addresses = map(self.mirrors.address, records)
        self._function = functools.partial(c_function(unit), room, room + 8, *addresses)

    def __call__(self, *numbers: float) -> Any:
        if self._function(*numbers):
            raise ValueError(f'{self._name} failed. To see why, call use_engine("numpy") first.')
        return None if self._result is None else self._result.value

    def set_array(self, record: Any, field: str, array: Floats) -> None:
        kind = array_kind(field_types(record.__class__)[field])
        assert kind is not None
        setattr(self.numbers(record), field, array_words(array, kind))


Call = NumpyCall | CompiledCall


class Entry:
    """A portable function that Python calls. It is compiled when it is first needed.

    Parameters
    ----------
    function
        A module-level function with annotations. It takes records and then numbers, and returns
        a number or nothing. It is compiled anew for each class that is given for a protocol.
    trial
        A module-level function that does a small fixed job through this entry, and returns the
        results. Compiled code is used only if those equal NumPy's. It receives the class of each
        argument that is a protocol.
    in_numpy
        What the NumPy engine runs, if `function` is made of loops that Python would find slow.
    also
        The `method_units` of each class that may stand in a field whose type is a protocol.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        trial: Callable[..., Sequence[Any]],
        in_numpy: Callable[..., Any] | None = None,
        also: Sequence[Unit] = (),
    ) -> None:
        self._function, self._trial, self._also = function, trial, tuple(also)
        self._in_numpy = in_numpy or function

    def is_compiled(self, *classes: type) -> bool:
        """Whether a call would run as compiled code. Give a class for each protocol."""
        units = tuple(dict.fromkeys([*self._also, Unit(self._function, classes)]))
        return selected_engine() != "numpy" and load(Program(units, self._trial, classes))

    def bind(self, *records: Any) -> Call:
        """Get ready for many calls with the same records."""
        declared = zip(records, declared_types(self._function), strict=False)
        classes = tuple(type(record) for record, kind in declared if is_open(kind))
        if self.is_compiled(*classes):
            return CompiledCall(Unit(self._function, classes), records)
        return NumpyCall(self._in_numpy, records)

    def __call__(self, *arguments: Any) -> Any:
        records = sum(kind not in NUMBER_TYPES for kind in declared_types(self._function)[:-1])
        call = self.bind(*arguments[:records])
        result = call(*arguments[records:])
        if isinstance(call, CompiledCall):
            call.mirrors.copy_numbers_back()
        return result
