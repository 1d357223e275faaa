"""Files by number: fopen, and reading and writing a piece at a time."""

import itertools
import re
import sys

import numpy as np

from nntoolbox.matlab.core import (
    DTYPES,
    MatlabError,
    StringArray,
    Value,
    as_int,
    as_numbers,
    as_text,
    builtin,
    cast,
    command,
    is_text,
)
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.open_file import OpenFile, file_numbered, file_text, open_files
from nntoolbox.matlab.library.io.paths import file_to_read, file_to_write, typed_path
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.text.formatting import format_in, format_text
from nntoolbox.matlab.library.text.kinds import is_char
from nntoolbox.matlab.library.text.scanning import in_columns, requested_size, scan
from nntoolbox.messages import NotSupportedError

_BYTE_ORDERS = {
    **dict.fromkeys(("n", "native", "l", "ieee-le"), "<"),
    **dict.fromkeys(("b", "ieee-be"), ">"),
}
_PRECISIONS = {
    **{name: name for name in DTYPES if name not in ("char", "logical")},
    **dict.fromkeys(("char", "uchar", "unsigned char"), "uint8"),
    **dict.fromkeys(("float", "float32"), "single"),
    **dict.fromkeys(("int", "long"), "int32"),
    "schar": "int8",
    "short": "int16",
    "ushort": "uint16",
    "uint": "uint32",
    "ulong": "uint32",
    "float64": "double",
}


def _byte_order(function: str, name: Value) -> str:
    return _BYTE_ORDERS[one_of(function, name, *_BYTE_ORDERS)]


@builtin
def fopen(
    name: Value, permission: Value = "r", byte_order: Value = "n", encoding: Value = ""
) -> tuple[Value, str]:
    """A number for the file, or -1 and the reason."""
    if not is_text(name):
        file = file_numbered(name)
        return str(file.path), file.mode
    mode = re.sub("[tb]", "", as_text(permission).lower())
    if not re.fullmatch(r"[rwa]\+?", mode):
        raise MatlabError(f"fopen: the permission is 'r', 'w' or 'a', not {permission!r}.")
    order = _byte_order("fopen", byte_order)
    try:
        path = file_to_read(name) if mode[0] == "r" else file_to_write(name, updates=mode[0] == "a")
        if mode == "r+" and path.name != typed_path(name).name:  # it has another letter case
            path = file_to_write(name, updates=True)
        file = OpenFile(path, mode, order, as_text(encoding) or None)
    except OSError as error:
        session.state["fopen fault"] = str(error)
        return -1.0, str(error)
    number = next(number for number in itertools.count(3) if number not in open_files())
    open_files()[number] = file
    return float(number), ""


@builtin
def fclose(number: Value) -> float:
    """Close a file, or 'all'."""
    for each in list(open_files()) if is_text(number) else [as_int(number)]:
        file_numbered(float(each)).close()
        del open_files()[each]
    return 0.0


@command(strings=True)
def fprintf(first: Value, *more: Value) -> float:
    """Print formatted text, or write it to a file. The result is the number of bytes."""
    number = 1.0
    if more and not isinstance(first, str) and not (is_text(first) or is_char(first)):
        number, first, more = first, more[0], more[1:]
    text = format_text(first if isinstance(first, str) else format_in(first), more)
    if number == 1 or number == 2:
        (sys.stdout if number == 1 else sys.stderr).write(text)
        return float(len(text))
    file = file_numbered(number)
    data = text.encode(file.encoding or "utf-8")
    file.write(data)
    return float(len(data))


@builtin
def fgets(number: Value, most: Value = None) -> Value:
    """The next line with its line feed, or -1 at the end."""
    file = file_numbered(number)
    text, start = file.text(), file.position
    if start >= len(text):
        return -1.0
    end = text.find("\n", start) + 1 or len(text)
    file.position = end if most is None else min(end, start + as_int(most))
    return text[start : file.position]


@builtin
def fgetl(number: Value) -> Value:
    """The next line, or -1 at the end."""
    line = fgets(number)
    return line.removesuffix("\n") if isinstance(line, str) else line


@builtin
def fscanf(number: Value, template: Value, size: Value = None) -> tuple[Value, int]:
    """Values read by a format, and their count."""
    file = file_numbered(number)
    values, count, file.position = scan(file.text(), file.position, as_text(template), size)
    return values, count


@builtin
def feof(number: Value) -> float:
    """Whether all of the file has been read."""
    file = file_numbered(number)
    return float(file.position >= len(file))


@builtin
def ftell(number: Value) -> float:
    """The position in the file."""
    return file_numbered(number).position


@builtin
def fseek(number: Value, offset: Value, origin: Value) -> float:
    """Move in the file. The result is 0, or -1 if that place lies outside it."""
    file, origins = file_numbered(number), ("bof", "cof", "eof")
    which = origins.index(one_of("fseek", origin, *origins)) if is_text(origin) else origin + 1
    position = (0, file.position, len(file))[int(which)] + as_int(offset)
    if not 0 <= position <= len(file):
        return -1.0
    file.position = position
    return 0.0


@command
def frewind(number: Value) -> None:
    """Go back to the start of the file."""
    file_numbered(number).position = 0


def _stored_type(function: str, file: OpenFile, precision: str, more: tuple[Value, ...]) -> Value:
    order: Value = file.byte_order
    for option in more:
        if is_text(option):
            order = _byte_order(function, option)
        elif as_int(option):
            raise NotSupportedError(f"{function}: skipping bytes is not supported.")
    return DTYPES[_PRECISIONS[one_of(function, precision, *_PRECISIONS)]].newbyteorder(order)


@builtin
def fread(number: Value, *more: Value) -> tuple[Value, int]:
    """Binary values, as doubles unless the precision says ``*`` or ``=>``; and their count."""
    file = file_numbered(number)
    size, rest = (more[0], more[1:]) if more and not is_text(more[0]) else (None, more)
    precision = as_text(rest[0]) if rest else "uint8"
    source, _, target = (part.strip() for part in precision.lstrip("*").partition("=>"))
    target = source if precision.startswith("*") else target or "double"
    stored = _stored_type("fread", file, source, rest[1:])
    rows, most = requested_size(size)
    data = file.read(most * stored.itemsize)
    count = len(data) // stored.itemsize
    values = np.frombuffer(data, stored, count).astype(stored.newbyteorder("="))
    return cast(in_columns(values, rows), DTYPES.get(target) or DTYPES[_PRECISIONS[target]]), count


@builtin
def fwrite(number: Value, values: Value, precision: Value = "uint8", *more: Value) -> float:
    """Write binary values column by column. The result is their count."""
    if number == 1 or number == 2:
        return fprintf(number, "%s", values)
    file = file_numbered(number)
    stored = _stored_type("fwrite", file, as_text(precision), more)
    array = cast(as_numbers(values), stored.newbyteorder("="))
    file.write(array.astype(stored).tobytes("F"))
    return array.size


@builtin
def fileread(name: Value, *pairs: Value) -> str:
    """All of a text file."""
    encoding = name_values("fileread", pairs, Encoding=None)["Encoding"]
    return file_text(file_to_read(as_text(name)), encoding or None)


@builtin
def readlines(name: Value, *pairs: Value) -> StringArray:
    """The lines of a text file, as a column of strings."""
    options = name_values("readlines", pairs, Encoding="", EmptyLineRule="read")
    lines = fileread(name, "Encoding", options["Encoding"]).split("\n")
    if one_of("readlines", options["EmptyLineRule"], "read", "skip") == "skip":
        lines = [line for line in lines if line.strip()]
    return StringArray(lines, (len(lines), 1))


@command
def type_(name: Value) -> None:
    """Print a text file."""
    print(f"\n{file_text(file_to_read(as_text(name), ('.m',)))}")
