"""Turning what SciPy and mat-io read into cells, structures, records and networks."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.files import limits
from nntoolbox.files.mat.containers import Container
from nntoolbox.files.mat.network_objects import ESSENCES
from nntoolbox.files.mat.optional import install_hint
from nntoolbox.files.mat.python_types import Notes, restored
from nntoolbox.files.mat.script_objects import in_python
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.network import network_from_fields
from nntoolbox.toolbox.network.restoration import is_network_fields
from nntoolbox.toolbox.training.record import is_record_fields, record_from_fields
from nntoolbox.values import Cell, Struct, StructArray

# The fields of the checkpoint that MATLAB's train saves. Its network is a plain structure.
_CHECKPOINT = ("file", "time", "number", "stage", "net", "tr")


class VariableReader:
    """Reads one variable. A `place` is the way into it, such as ``.layers{2}.size``."""

    def __init__(
        self, container: Container, name: str, notes: Notes, for_script: Callable[[Any], Any] | None
    ) -> None:
        self.container, self.name, self.notes = container, name, notes
        self.for_script = for_script  # gives a script its own tables, strings and other objects
        self.objects: dict[int, Any] = {}  # handle objects are shared, and may form rings

    def read(self) -> Any:
        return self._value(self.container.read(self.name), "", 0)

    def _value(self, raw: Any, place: str, depth: int) -> Any:
        limits.check_depth(depth, self.container.path)
        value = self._plain(raw, place, depth + 1)
        if note := self.notes.get(place):
            value = self._restored(value, note, place)
        if isinstance(value, Unsupported) and note and value.kind == "network":
            if value.contents:
                return self._network(value.contents, place)
            return value
        if type(value) is Struct and not note:
            if is_network_fields(value):
                return self._network(value, place)
            if all(name in value for name in _CHECKPOINT) and type(value.net) is Struct:
                value["net"] = self._network(value.net, f"{place}.net")
            with suppress(NotSupportedError, TypeError, ValueError):  # only the names are alike
                if is_record_fields(value):
                    return record_from_fields(value)
                return value
        return value

    def _restored(self, value: object, note: str, place: str) -> Any:
        is_pandas = note in ("table", "categorical") and type(value) is Struct
        if is_pandas and (self.for_script or not find_spec("pandas")):
            reason = f"{self._where(place)} is a {note}. {install_hint('pandas')}"
            value = Unsupported(note, reason, value)
        else:
            value = restored(value, note)
        if self.for_script and (isinstance(value, Unsupported) or note.startswith("strings")):
            return self.for_script(value)
        if isinstance(value, Unsupported) and not is_pandas:
            return in_python(value)
        return value

    def _plain(self, raw: Any, place: str, depth: int) -> Any:
        if type(raw) is np.ndarray:
            return self._array(raw, place, depth)
        kind = type(raw).__name__  # SciPy and mat-io each have classes of these names
        if kind == "MatlabCanonicalEmpty":
            return np.empty((0, 0))
        if kind == "MatlabFunction":
            return self._function(raw, place, depth)
        if kind == "MatlabOpaque" and isinstance(raw, np.ndarray):
            return self._plain(self.container.object_at(raw), place, depth)
        if kind == "MatlabObject":
            fields = self._array(np.asarray(raw), place, depth)
            return self._object(raw.classname, fields, place)
        if kind in ("MatlabOpaque", "Opaque"):
            return self._class_based(raw, place, depth)
        if kind == "MatlabEnumerationArray":
            return self._object(raw.classname, None, place)
        if kind == "MatlabContainerMap":
            pairs = [[self._value(item, place, depth) for item in pair] for pair in raw.items()]
            keys, values = (Cell(pair[side] for pair in pairs) for side in (0, 1))
            return self._object("containers.Map", Struct(keys=keys, values=values), place)
        if isinstance(raw, np.ndarray):
            return self._array(np.asarray(raw), place, depth)
        return self._dense(raw) if hasattr(type(raw), "tocsc") else raw

    def _array(self, array: NDArray[Any], place: str, depth: int) -> Any:
        if array.dtype.names:
            return self._structures(array, place, depth)
        if array.dtype.kind == "U":
            return _text(array)
        if array.dtype.kind == "O":
            items = array.ravel(order="F")
            if len(items) and items[0] is None:  # structures without fields
                empty = [Struct() for _ in items]
                if len(items) == 1:
                    return empty[0]
                return StructArray(empty, array.shape)
            values = [self._value(v, f"{place}{{{i}}}", depth) for i, v in enumerate(items, 1)]
            return Cell(values, np.atleast_2d(array).shape)
        if not array.dtype.isnative:
            array = array.astype(array.dtype.newbyteorder("="))
        if array.shape == (1, 1) and array.dtype.char in "d?DT":
            return array.item()
        return array if array.flags.writeable else array.copy()

    def _structures(self, array: NDArray[Any], place: str, depth: int) -> Struct | StructArray:
        names = array.dtype.names or ()

        def structure(record: Any, at: str) -> Struct:
            return Struct(
                {name: self._value(record[name], f"{at}.{name}", depth) for name in names}
            )

        records = array.ravel(order="F")
        if len(records) == 1:
            return structure(records[0], place)
        items = [structure(record, f"{place}({i})") for i, record in enumerate(records, 1)]
        return StructArray(items, array.shape, names)

    def _dense(self, sparse: Any) -> Any:
        """A sparse matrix as an ordinary array, unless that would take too much memory."""
        matrix = sparse.tocsc()
        matrix.check_format()
        size = 8 * matrix.shape[0] * matrix.shape[1]
        if self.container.budget.bytes + size > limits.MAX_BYTES // 2:
            return matrix
        self.container.budget.spend(size)
        dense = matrix.toarray()
        if dense.dtype.kind in "iu":
            return dense.astype(np.float64)
        return dense

    def _function(self, raw: Any, place: str, depth: int) -> Unsupported:
        try:
            text = _text(np.asarray(raw)["function_handle"].item()["function"].item())
            text = text[text.index("@") :] if "@" in text else f"@{text}"
        except (IndexError, ValueError, TypeError, AttributeError):
            text = None
        return self._object("function_handle", text, place)

    def _class_based(self, raw: Any, place: str, depth: int) -> Any:
        properties = raw.properties
        if str(raw.classname).startswith("nnet.guis."):  # the apps put a window in showWindow
            return True
        if not isinstance(properties, Mapping):
            return self._object(raw.classname, None, place, getattr(raw, "hint", ""))
        essence = ESSENCES.get(raw.classname)
        if essence in properties:
            fields = self._plain(np.asarray(properties[essence]), place, depth)
            if essence == "values":
                return fields
            return self._object(raw.classname, fields, place)
        if id(raw) in self.objects or depth > limits.MAX_DEPTH // 2:
            return self._object(raw.classname, None, place)
        self.objects[id(raw)] = raw
        fields = {k: self._value(v, f"{place}.{k}", depth) for k, v in properties.items()}
        usable = {name: value for name, value in fields.items() if name[:1].isalpha()}
        return self._object(raw.classname, Struct(usable), place)

    def _object(self, kind: str, contents: Any, place: str, hint: str = "") -> Any:
        if kind == "network" and isinstance(contents, Struct):
            return self._network(contents, place)
        ending = f". {hint}" if hint else ", which is not supported."
        reason = f"{self._where(place)} has MATLAB's class {kind}{ending}"
        return Unsupported(kind, reason, contents)

    def _network(self, fields: Struct, place: str) -> Any:
        try:
            return network_from_fields(fields)
        except (NotSupportedError, ValueError) as error:
            return Unsupported("network", f"{self._where(place)}: {error}", fields)

    def _where(self, place: str) -> str:
        return f"{self.name}{place} in {self.container.path.name}"


def _text(array: NDArray[np.str_]) -> Any:
    """One row as a str, and several as a matrix of characters. mat-io gives whole rows."""
    if array.ndim == 1 and len(array) > 1:
        return np.ascontiguousarray(array).view("U1").reshape(len(array), -1)
    if not array.size or (array.ndim <= 2 and len(array) == 1):
        # NumPy reads the character NUL in a matrix as an empty text.
        empty = "\0" if array.ndim > 1 else ""
        return "".join(letter or empty for letter in array.ravel().tolist())
    return array
