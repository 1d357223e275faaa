"""Reading a MAT-file's variables as SciPy and mat-io give them, whatever the file's version."""

import io
import math
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files import limits
from nntoolbox.files.mat import elements, network_objects
from nntoolbox.files.mat.elements import HEADER_BYTES, Budget
from nntoolbox.files.mat.optional import install_hint, mat_io

_HIGHEST_VERSION_4_TYPE = 4052
_ABOUT_THE_FILE = ("__header__", "__version__", "__globals__")

Matrix = bytes | bytearray | memoryview  # one variable, unpacked


class Container:
    """The variables of one file. This base reads version 4, which holds only matrices."""

    def __init__(self, path: Path) -> None:
        self.path, self.budget = path, Budget(str(path))
        self.with_objects: set[str] = set()  # of the variables that have been read

    @cached_property
    def _matrices(self) -> dict[str, Any]:
        from scipy.io import loadmat

        try:
            found = loadmat(io.BytesIO(self.path.read_bytes()), chars_as_strings=False)
        except ImportError:
            raise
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
    """Versions 5 to 7. SciPy reads them; mat-io, if it is there, adds tables and other objects."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        data = path.read_bytes()
        self.header, self.order = data[:HEADER_BYTES], elements.byte_order(data)
        self.elements = {element.name: element for element in elements.split(data, str(path))}

    def names(self) -> list[str]:
        return [name for name in self.elements if name]

    def _checked(self, name: str) -> tuple[Matrix, elements.Findings]:
        limits.check_bytes(self.budget.bytes + self.elements[name].size, self.path)
        return self._inspected(self.elements[name].unpacked())

    def _inspected(self, matrix: bytes | memoryview) -> tuple[Matrix, elements.Findings]:
        found = elements.inspect(matrix, self.order, self.budget)
        if not found.text_lengths:
            return matrix, found
        mended = bytearray(matrix)
        for place, length in found.text_lengths.items():
            struct.pack_into(f"{self.order}i", mended, place, length)
        return mended, found

    def read(self, name: str) -> Any:
        matrix, found = self._checked(name)
        if found.classes & elements.OBJECTS:
            self.with_objects.add(name)
        return self._parsed(matrix, found)

    def _parsed(self, matrix: Matrix, found: elements.Findings) -> Any:
        """SciPy's reading of a file that holds this one variable."""
        from scipy.io import loadmat

        file = io.BytesIO(self.header + matrix)
        codec = "utf-16-le" if self.order == "<" else "utf-16-be"

        def variable(as_class: bool) -> Any:
            read = loadmat(file, mat_dtype=as_class, chars_as_strings=False, uint16_codec=codec)
            return next(value for name, value in read.items() if name not in _ABOUT_THE_FILE)

        value = variable(as_class=True)
        if found.is_complex:
            return _with_imaginary_parts(value, variable(as_class=False))
        return value

    @cached_property
    def _object_data(self) -> tuple[Matrix, elements.Findings]:
        """The element without a name is a small file of its own, with a header of eight bytes."""
        inner = self._parsed(*self._checked("")).tobytes()[8:]
        (size,) = struct.unpack_from(f"{self.order}I", inner, 4)
        return self._inspected(inner[: 8 + size])

    @cached_property
    def _object_cell(self) -> Any:
        return self._parsed(*self._object_data)["MCOS"].item().item()[-1].ravel()

    @cached_property
    def _mat_io_objects(self) -> Any:
        from matio.v5.matreader5 import read_subsystem

        _ = self._object_data  # checks the limits
        file = io.BytesIO(self.header + self.elements[""].unpacked())
        return read_subsystem(file, HEADER_BYTES, self.order, False, False)

    def object_at(self, reference: Any) -> Any:
        *_, system, kind, address = reference.ravel()[0].item()
        system, kind = (s.decode() if isinstance(s, bytes) else s for s in (system, kind))
        if system != "MCOS" or "" not in self.elements:
            return Opaque(kind)
        try:
            if name := network_objects.ESSENCES.get(kind):
                essence = network_objects.property_of(self._object_cell, address, name)
                return Opaque(kind, {name: essence})
            with mat_io():
                return self._mat_io_objects.load_opaque_object(address, system, kind)
        except limits.LimitError:
            raise
        except ImportError:
            return Opaque(kind, hint=install_hint("mat-io"))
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


@dataclass
class Opaque:
    """An object that mat-io has not read."""

    classname: str
    properties: dict[str, Any] | None = None
    hint: str = ""  # how it could be read


class Hierarchical(Container):
    """Version 7.3, which is HDF5."""

    def __init__(self, path: Path) -> None:
        try:
            with mat_io():
                import h5py
                from matio.v7.matreader7 import MatRead7
        except ImportError as error:
            raise ImportError(
                f"{path} is a MAT-file of version 7.3, which MATLAB can also save with -v7. "
                + install_hint("mat-io")
            ) from error

        super().__init__(path)
        try:
            self.file = h5py.File(path, "r")
        except OSError:
            raise ValueError(f"{path} is cut short or damaged. Copy it again.") from None
        self.reader = MatRead7(self.file)
        self.reader.read_h5_data = self._guarded(self.reader.read_h5_data)
        self.depth = 0

    def _guarded(self, read: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Wrap mat-io's reader of arrays, so that each array is checked against the limits."""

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
            if getattr(first, "dtype", None) == "O":
                limits.check_values(len(node) * getattr(first, "size", 0), self.path)
        self.budget.spend(node.nbytes if is_array else 0, 1)
        if is_array and node.dtype == "O":
            limits.check_values(node.size, self.path)
        if is_array and node.attrs.get("MATLAB_empty"):
            self.budget.spend(0, math.prod(map(int, node[()].ravel())))

    def names(self) -> list[str]:
        return [name for name in self.file if not name.startswith("#")]

    def read(self, name: str) -> Any:
        from matio.subsystem import MatSubsystem

        with mat_io():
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
    if len(header) > 20 and code <= _HIGHEST_VERSION_4_TYPE:
        return Container
    return None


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
