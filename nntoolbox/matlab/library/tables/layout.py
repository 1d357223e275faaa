"""How a table is displayed."""

from collections.abc import Sequence

from nntoolbox.matlab.core import StringArray, Value, as_array, class_of, plain, shape_of, size_text
from nntoolbox.matlab.library.containers.coded import CodedArray
from nntoolbox.matlab.library.text.kinds import is_char, texts_and_shape
from nntoolbox.matlab.library.text.numbers import general
from nntoolbox.values import Cell

_GAP = "    "


def _number(number: Value) -> str:
    if isinstance(number, bool):
        return str(number).lower()
    return general(number.real, 9 if number.real % 1 == 0 and abs(number) < 1e9 else 5)


def _cell_entry(item: Value) -> str:
    item = plain(item)
    if isinstance(item, str) and item:
        return f"'{item}'"
    return (
        f"[{_number(item)}]" if isinstance(item, float) else f"{size_text(item)} {class_of(item)}"
    )


def _aligned(column: Value) -> list[str]:
    """One text for each row of a variable, all of one width."""
    if is_char(column):
        return texts_and_shape(column)[0]
    height, justify = shape_of(column)[0], str.ljust
    if isinstance(column, Cell):
        inner = list(map(_cell_entry, column.items))
        longest = max(map(len, inner))
        texts = [f"{{{text:{longest}}}}" for text in inner]
    elif isinstance(column, StringArray):
        texts = [f'"{text}"' for text in column.items]
    elif isinstance(column, CodedArray):
        texts = column.texts()
    elif class_of(column) == "struct":
        texts = ["1x1 struct"] * height
    else:
        texts = list(map(_number, as_array(column).ravel("F").tolist()))
        justify = str.ljust if class_of(column) == "logical" else str.rjust
    width = max(map(len, texts), default=0)
    return [_GAP.join(justify(text, width) for text in texts[k::height]) for k in range(height)]


def table_text(names: Sequence[str], columns: Sequence[Value], row_names: Sequence[str]) -> str:
    """The headings, underlined, above the rows. Nothing if the table is empty."""
    if not columns or not shape_of(columns[0])[0]:
        return ""
    blocks = []
    if row_names:
        width = max(map(len, row_names))
        blocks.append([text.ljust(width) for text in ("", "", "", *row_names)])
    for name, column in zip(names, columns, strict=True):
        rows = _aligned(column)
        width = max(len(name), len(rows[0]))
        blocks.append([f"{text:^{width}}" for text in (name, "_" * width, "", *rows)])
    return "".join((_GAP + _GAP.join(line)).rstrip() + "\n" for line in zip(*blocks, strict=True))
