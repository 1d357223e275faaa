"""Reading a MAT-file's variables as SciPy and mat-io give them, whatever the file's version."""

import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files import limits
from nntoolbox.files.mat import elements
from nntoolbox.files.mat.elements import HEADER_BYTES, Budget

_HIGHEST_VERSION_4_TYPE = 4052


class Container:
    """The variables of one file. This base reads version 4, which holds only matrices."""

    def __init__(self, path: Path) -> None:
        self.path, self.budget = path, Budget(str(path))

    @cached_property
    def _matrices(self) -> dict[str, Any]:
        from scipy.io import loadmat

        try:
            found = loadmat(io.BytesIO(self.path.read_bytes()), chars_as_strings=False)
        except Exception:
            raise ValueError(f"{self.path} is damaged, or is not a MAT-file.") from None
        return {k: v.astype(float) if v.dtype.kind in "iu" else v for k, v in found.items()}

    def names(self) -> list[str]:
        return list(self._matrices)

    def read(self, name: str) -> Any:
        return self._matrices[name]

    def object_at(self, reference: Any) -> Any:
        """The class-based object that SciPy left as a reference."""
        raise NotImplementedError

    def close(self) -> None:
        pass


class Ordinary(Container):
    """Versions 5 to 7. SciPy reads them; mat-io, slower to import, adds what SciPy lacks."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        data = path.read_bytes()
        self.header, self.order = data[:HEADER_BYTES], elements.byte_order(data)
        self.elements = {element.name: element for element in elements.split(data, str(path))}

    def names(self) -> list[str]:
        return [name for name in self.elements if name]

    def _alone(self, name: str) -> tuple[io.BytesIO, bool]:
        """A file of this variable only, checked, and whether any of it is complex."""
        limits.check_bytes(self.budget.bytes + self.elements[name].size, self.path)
        matrix = self.elements[name].unpacked()
        is_complex = elements.inspect(matrix, self.order, self.budget)
        return io.BytesIO(self.header + matrix), is_complex

    def read(self, name: str) -> Any:
        from scipy.io import loadmat

        file, is_complex = self._alone(name)
        codec = "utf-16-le" if self.order == "<" else "utf-16-be"

        def variable(as_class: bool) -> Any:
            found = loadmat(file, mat_dtype=as_class, chars_as_strings=False, uint16_codec=codec)
            return found[name if name in found else "None"]

        try:
            value = variable(as_class=True)
        except TypeError:  # SciPy miscounts characters that take two UTF-16 units
            from matio.v5.matreader5 import MatFile5Reader

            objects = self._objects if "" in self.elements else None
            return MatFile5Reader(file, self.order, objects).get_variables()[name]
        return _with_imaginary_parts(value, variable(as_class=False)) if is_complex else value

    @cached_property
    def _objects(self) -> Any:
        from matio.v5.matreader5 import load_subsys_stream, read_subsystem

        file, _ = self._alone("")
        inner = load_subsys_stream(file, HEADER_BYTES, self.order).getbuffer()
        elements.inspect(inner[8:], self.order, self.budget)
        return read_subsystem(file, HEADER_BYTES, self.order, False, False)

    def object_at(self, reference: Any) -> Any:
        *_, system, kind, address = reference.ravel()[0].item()
        system, kind = (s.decode() if isinstance(s, bytes) else s for s in (system, kind))
        if system != "MCOS" or "" not in self.elements:
            return Opaque(kind)
        try:
            return self._objects.load_opaque_object(address, system, kind)
        except limits.LimitError:
            raise
        except Exception:  # an unreadable object must not cost the network that mentions it
            return Opaque(kind)


def _with_imaginary_parts(value: Any, stored: Any) -> Any:
    """SciPy gives an array either its class or its imaginary part, so join both readings."""
    if not isinstance(stored, np.ndarray):
        return value
    if stored.dtype.kind == "c":
        return stored.astype(np.result_type(value.dtype, np.complex64))
    if stored.dtype.hasobject:
        for field in stored.dtype.names or [...]:
            for index in np.ndindex(stored.shape):
                value[field][index] = _with_imaginary_parts(
                    value[field][index], stored[field][index]
                )
    return value


class Opaque:
    """An object of which only the class is known."""

    def __init__(self, classname: str) -> None:
        self.classname, self.properties = classname, None


class Hierarchical(Container):
    """Version 7.3, which is HDF5."""

    def __init__(self, path: Path) -> None:
        import h5py
        from matio.v7.matreader7 import MatRead7

        super().__init__(path)
        try:
            self.file = h5py.File(path, "r")
        except OSError:
            raise ValueError(f"{path} is cut short or damaged. Copy it again.") from None
        self.reader = MatRead7(self.file)
        self.reader.read_h5_data = self._guarded(self.reader.read_h5_data)
        self.depth = 0

    def _guarded(self, read: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """mat-io calls this for every array, so the limits hold however references are tied."""

        def guarded(node: Any) -> Any:
            is_sparse = "MATLAB_sparse" in node.attrs
            for part in node.values() if is_sparse else [node]:
                self._check(part)
            limits.check_depth(self.depth, self.path)
            self.depth += 1
            try:
                return read(node)
            finally:
                self.depth -= 1

        return guarded

    def _check(self, node: Any) -> None:
        is_array = hasattr(node, "dtype")
        if node.id.fileno != self.file.id.fileno or (
            is_array and (node.external or node.is_virtual)
        ):
            raise ValueError("it refers to another file")
        if not is_array:
            first = next(iter(node.values()), None)  # a structure array is as long as its fields
            is_list = getattr(first, "dtype", None) == "O"
            limits.check_values(len(node) * getattr(first, "size", 0) * is_list, self.path)
        self.budget.spend(node.nbytes if is_array else 0, 1)
        if is_array and node.dtype == "O":
            limits.check_values(node.size, self.path)
        if is_array and node.attrs.get("MATLAB_empty"):
            self.budget.spend(0, math.prod(map(int, node[()].ravel())))

    def names(self) -> list[str]:
        return [name for name in self.file if not name.startswith("#")]

    def read(self, name: str) -> Any:
        from matio.subsystem import MatSubsystem

        if self.reader.subsystem is None and "#subsystem#" in self.file:
            self.reader.subsystem = objects = MatSubsystem("<")
            objects.load_subsystem(self.reader.read_struct(self.file["#subsystem#"]))
        return self.reader.read_h5_data(self.file[name])

    def close(self) -> None:
        self.file.close()


def container_type(path: Path) -> type[Container] | None:
    """What reads this file, if it is a MAT-file."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if header[124:] in (b"\0\1IM", b"\1\0MI"):
        return Ordinary
    if header[124:] in (b"\0\2IM", b"\2\0MI"):
        return Hierarchical
    if header.startswith((b"# Created by Octave", b"# name: ", b"Octave-1-")):
        raise ValueError(f"{path} is in Octave's own format. Save it there with: save -v7")
    if header.startswith(b"MATLAB") and b"MAT-file" in header[:20]:
        raise ValueError(f"{path} is cut short or damaged. Copy it again.")
    code = min(int.from_bytes(header[:4], "little"), int.from_bytes(header[:4], "big"))
    return Container if len(header) > 20 and code <= _HIGHEST_VERSION_4_TYPE else None


@contextmanager
def opened(path: Path) -> Iterator[Container]:
    kind = container_type(path)
    if kind is None:
        raise ValueError(f"{path} is not a MAT-file. If it is text, use load(file, '-ascii').")
    with warnings.catch_warnings():
        # These are about parts of objects that we do not use; what fails is reported by name.
        warnings.filterwarnings("ignore", module=r"(matio|scipy)\b")
        warnings.filterwarnings("ignore", module=__name__)
        container = kind(path)
        try:
            yield container
        finally:
            container.close()
