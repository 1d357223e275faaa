"""The variables of an ordinary MAT-file (versions 5 to 7), one by one and still packed.

SciPy trusts a file's sizes and nesting, and gives up on the whole file at one bad variable. So
each is unpacked here within the limits, checked, and handed over as a file of its own.
The layout is that of MathWorks' "MAT-File Format".
"""

import math
import struct
import zlib
from dataclasses import dataclass, field

from nntoolbox.files import limits

HEADER_BYTES = 128
_OFFSET_FIELD = slice(116, 124)  # where the properties of class-based objects are
MATRIX, _COMPRESSED = 14, 15
_DATA_TYPES = frozenset({1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18})
CELL, STRUCT, _OBJECT, CHAR, SPARSE, _FUNCTION, _OPAQUE = 1, 2, 3, 4, 5, 16, 17
_ITEM_BYTES = {CHAR: 4, 6: 8, 7: 4, 8: 1, 9: 1, 10: 2, 11: 2, 12: 4, 13: 4, 14: 8, 15: 8}
COMPLEX, LOGICAL = 0x800, 0x200
_UINT16, _UTF8, UTF16 = 4, 16, 17
CLASS_BASED = frozenset({_FUNCTION, _OPAQUE})  # these refer to the element without a name
OBJECTS = CLASS_BASED | {_OBJECT}
_PEEK_BYTES = 1024
DAMAGE = (ValueError, zlib.error, struct.error)


@dataclass
class Budget:
    """What has been unpacked from one file so far."""

    name: str
    bytes: int = 0
    values: int = 0

    def spend(self, size: int, values: int = 0) -> None:
        self.bytes += size
        self.values += values
        limits.check_bytes(self.bytes, self.name)
        limits.check_values(self.values, self.name)


@dataclass(frozen=True)
class Element:
    """One variable as it stands in the file. The objects' properties are one without a name."""

    name: str
    stored: bytes | memoryview
    size: int  # once unpacked
    is_compressed: bool

    def unpacked(self) -> bytes | memoryview:
        if not self.is_compressed:
            return self.stored
        inflater = zlib.decompressobj()
        data = inflater.decompress(self.stored[8:], self.size + _PEEK_BYTES)
        if inflater.unconsumed_tail:
            raise ValueError("it is longer than it declares")
        return data


def byte_order(header: bytes) -> str:
    return "<" if header[126:128] == b"IM" else ">"


def split(data: bytes, name: str) -> list[Element]:
    """The file's variables, without unpacking more than their names."""
    order, view, at = byte_order(data), memoryview(data), HEADER_BYTES
    found: list[Element] = []
    while at < len(data) and (len(data) - at >= 8 or any(view[at:])):
        try:
            kind, size = struct.unpack_from(f"{order}II", data, at)
            if kind not in (MATRIX, _COMPRESSED) or at + 8 + size > len(data):
                raise ValueError
            stored = start = view[at : at + 8 + size]
            if kind == _COMPRESSED:
                packed = stored[8 : 8 * _PEEK_BYTES]
                start = memoryview(zlib.decompressobj().decompress(packed, _PEEK_BYTES))
            walker = _Walker(start, order)
            unpacked_size = 8 + walker.matrix_tag()
            title = walker.header()[2].decode("latin-1")
        except DAMAGE:
            after = f" after the variable {found[-1].name}" if found else ""
            raise ValueError(f"{name} is cut short or damaged{after}. Copy it again.") from None
        found.append(Element(title, stored, unpacked_size, kind == _COMPRESSED))
        at += len(stored)
    # Cut between two variables. Some writers fill the offset with text, which gives a huge one.
    (objects_at,) = struct.unpack(f"{order}Q", data[_OFFSET_FIELD])
    if not found or len(data) <= objects_at <= limits.MAX_BYTES:
        if found:
            state = "is cut short"
        else:
            state = "holds no variables, and may be cut short"
        raise ValueError(f"{name} {state}. Copy it again.")
    return found


def compressed(name: str, matrix: bytes | memoryview) -> Element:
    packed = zlib.compress(matrix, 1)
    return Element(name, struct.pack("<II", _COMPRESSED, len(packed)) + packed, len(matrix), True)


def joined(header: bytes, variables: list[Element]) -> list[bytes | memoryview]:
    """The pieces of a file of these variables."""
    named = [variable.stored for variable in variables if variable.name]
    objects = [variable.stored for variable in variables if not variable.name]
    start = bytearray(header)
    offset = HEADER_BYTES + sum(map(len, named)) if objects else 0
    start[_OFFSET_FIELD] = struct.pack(f"{byte_order(header)}Q", offset)
    return [bytes(start), *named, *objects]


@dataclass
class Findings:
    """What a variable holds, at any depth."""

    classes: set[int] = field(default_factory=set)
    is_complex: bool = False
    # MATLAB counts a character past U+FFFF as two, and older Octaves count bytes. SciPy needs the
    # number of characters, so here is the right one for each such text, by where it belongs.
    text_lengths: dict[int, int] = field(default_factory=dict)


def classes_in(variable: Element, order: str) -> frozenset[int]:
    """The classes in a variable. One that cannot be read may hold any object."""
    try:
        limits.check_bytes(variable.size, variable.name)
        return frozenset(inspect(variable.unpacked(), order, Budget(variable.name)).classes)
    except DAMAGE:
        return OBJECTS


def inspect(matrix: bytes | memoryview, order: str, budget: Budget) -> Findings:
    """Check an unpacked variable against the format and the limits."""
    walker = _Walker(memoryview(matrix), order)
    pending, found = [1], Findings()  # arrays yet to come, at each depth
    size = count = 0
    while pending:
        if not pending[-1]:
            pending.pop()
            continue
        pending[-1] -= 1
        declared = walker.matrix_tag()
        end = walker.at + declared
        if not declared:
            continue
        flags, length, _ = walker.header()
        kind = flags & 0xFF
        found.classes.add(kind)
        if kind == CHAR:
            size += length * _ITEM_BYTES[CHAR]
            found.text_lengths.update(walker.text())
            continue
        if kind in _ITEM_BYTES or kind == SPARSE:
            parts = 2 if flags & COMPLEX else 1
            found.is_complex |= parts == 2
            size += length * parts * _ITEM_BYTES.get(kind, 0)
            for _ in range(parts + 2 * (kind == SPARSE)):
                size += len(walker.data()) * (kind == SPARSE)
            continue
        if walker.at < end or kind != _FUNCTION:
            children = walker.children(kind, length)
        else:
            children = 0
        count += max(children, length)
        limits.check_values(budget.values + count, budget.name)
        limits.check_depth(len(pending), budget.name)
        pending.append(children)
    budget.spend(size, count)
    return found


class _Walker:
    """Steps through the tags of an unpacked variable."""

    def __init__(self, view: memoryview, order: str) -> None:
        self.view, self.order, self.at = view, order, 0
        self.pair = struct.Struct(f"{order}II").unpack_from
        self.kind = 0  # of the last data
        self.shape: tuple[int, ...] = ()  # of the last array
        self.shape_at = 0

    def matrix_tag(self) -> int:
        kind, size = self.pair(self.view, self.at)
        if kind != MATRIX:
            raise ValueError("an array is missing")
        self.at += 8
        return size

    def data(self) -> memoryview:
        kind, size = self.pair(self.view, self.at)
        start = self.at + 8
        if kind >> 16:  # up to four bytes share the tag
            kind, size, start = kind & 0xFFFF, kind >> 16, start - 4
            self.at += 8
        else:
            self.at = start + size + -size % 8
        if kind not in _DATA_TYPES or start + size > min(self.at, len(self.view)):
            raise ValueError("its data is broken")
        self.kind = kind
        return self.view[start : start + size]

    def text(self) -> dict[int, int]:
        """Step over a text. If it is one row of another length than it declares, say so."""
        data = self.data()
        if self.kind not in (_UINT16, _UTF8, UTF16) or len(self.shape) != 2 or self.shape[0] != 1:
            return {}
        wide = "utf-16-le" if self.order == "<" else "utf-16-be"
        length = len(str(data, "utf-8" if self.kind == _UTF8 else wide, "replace"))
        if 0 < length < self.shape[1]:
            return {self.shape_at + 4: length}
        return {}

    def header(self) -> tuple[int, int, bytes]:
        """An array's flags, its number of entries and its name."""
        flags = self.pair(self.view, self.at + 8)[0]
        self.at += 16
        if flags & 0xFF == _OPAQUE:
            return flags, 1, bytes(self.data())
        self.shape_at = self.at + 8
        sizes = self.data()
        self.shape = struct.unpack(f"{self.order}{len(sizes) // 4}I", sizes)
        return flags, math.prod(self.shape[:64]), bytes(self.data())

    def children(self, kind: int, length: int) -> int:
        """How many arrays a container holds."""
        for _ in range({_OBJECT: 1, _OPAQUE: 2}.get(kind, 0)):
            self.data()  # its class
        if kind in (STRUCT, _OBJECT):
            (name_length,) = struct.unpack(f"{self.order}i", self.data())
            return length * (len(self.data()) // max(name_length, 1))
        if kind not in (CELL, _FUNCTION, _OPAQUE):
            raise ValueError(f"it has the unknown class {kind}")
        return length if kind == CELL else 1
