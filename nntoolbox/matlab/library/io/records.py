"""Reading formatted records into columns: textscan, textread and strread."""

import contextlib
import math
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from nntoolbox.files.text.matrix_readers import dlmread
from nntoolbox.matlab.core import (
    DTYPES,
    MatlabError,
    StringArray,
    Value,
    as_int,
    as_scalar,
    as_text,
    as_texts,
    builtin,
    cast,
    class_of,
    is_text,
    is_true,
)
from nntoolbox.matlab.core.concatenation import concatenate
from nntoolbox.matlab.library.io.open_file import file_numbered, file_text
from nntoolbox.matlab.library.io.paths import file_to_read
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.text.formatting import unescape
from nntoolbox.matlab.library.text.kinds import cell_column, cell_row, char_matrix
from nntoolbox.matlab.library.text.scanning import NUMBER, character_class, to_float
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.values import Cell

_FIELD = re.compile(r"%(\*?)(\d*)(?:\.\d+)?(\[\^?\]?[^\]]*\]|[duf](?:8|16|32|64)?|.)|[^%\s]+", re.S)
_CLASSES = {"d": "int32", "u": "uint32", "f32": "single"} | {
    f"{letter}{bits}": f"{name}{bits}"
    for letter, name in (("d", "int"), ("u", "uint"))
    for bits in (8, 16, 32)
}
_COMMENTS = {"matlab": ["%"], "shell": ["#"], "c": ["/*", "*/"], "c++": ["//"]}
_DEFAULTS: dict[str, Value] = {
    "Delimiter": "",
    "HeaderLines": 0.0,
    "CommentStyle": "",
    "TreatAsEmpty": "",
    "MultipleDelimsAsOne": False,
    "Whitespace": " \b\t",
    "EndOfLine": "\n",
    "BufSize": None,  # changes no result
}


class _Field(NamedTuple):
    pattern: re.Pattern[str]  # group 1 is the value; group 2 is the end of its line
    letter: str
    kept: bool


def _either(texts: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


class _Reader:
    """One format and its options, as a regular expression for each field."""

    def __init__(self, function: str, options: dict[str, Value]) -> None:
        self.function = function
        one_of(function, unescape(options["EndOfLine"]), "\n", "\r\n", "\r")
        given = options["Delimiter"]
        delimiters = as_texts(given) if isinstance(given, Cell) else unescape(given)
        marks = [mark for mark in map(unescape, delimiters) if mark not in ("\n", "\r")]
        blanks = [blank for blank in unescape(as_text(options["Whitespace"])) if blank not in marks]
        style = options["CommentStyle"]
        start, *end = _COMMENTS.get(style, [style]) if isinstance(style, str) else as_texts(style)
        rest = f"(?s:.*?){re.escape(end[0])}" if end else ".*"
        self.blank = _either(blanks) + (f"|{re.escape(start)}{rest}" if start else "")
        self.mark = _either(marks)
        word_end = f"\n|{self.mark}" + ("" if delimiters else f"|{self.blank}")
        stops = marks if delimiters else blanks
        is_simple = all(len(stop) == 1 for stop in stops) and bool(delimiters or not start)
        # A class of characters matches several times faster than a look ahead at each one.
        self.word_letter = (
            f"[^\n{re.escape(''.join(stops))}]" if is_simple else f"(?:(?!{word_end}).)"
        )
        self.gap = _either([text for text in as_texts(options["TreatAsEmpty"]) if text])
        self.repeat = "*+" if is_true(options["MultipleDelimsAsOne"]) else "?+"
        leading = f"|{self.mark}" if self.repeat == "*+" or marks == [" "] else ""
        self.between_records = re.compile(f"(?:\n|{self.blank}{leading})*")

    def _value(self, letter: str, width: str, literal_after: str) -> str:
        count = f"{{0,{width}}}" if width else "*"
        word = self.word_letter + count
        if letter in ("s", "q"):
            return rf'"(?:[^"]|"")*"|{word}' if letter == "q" else word
        if letter == "c":
            return f".{{{width or 1}}}"
        if letter[0] == "[":
            return character_class(letter) + count
        if letter[0] not in "dufn":
            raise NotSupportedError(f"{self.function}: %{letter} is not supported. Read it as %s.")
        number = f"[-+.0-9]{{1,{width}}}" if width else NUMBER
        return rf"{self.gap}|{number}|(?=\n|{self.mark}|\Z|{_either([literal_after or chr(10)])})"

    def fields(self, template: str) -> list[_Field]:
        pieces = list(_FIELD.finditer(unescape(template)))
        fields = []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            literal_after = following[0] if following and not following[3] else ""
            letter = piece[3] or ""
            value = self._value(letter, piece[2], literal_after) if letter else re.escape(piece[0])
            blanks = f"(?:{self.blank})*+"
            mark = "" if literal_after else f"(?:(?:{self.mark}){blanks}){self.repeat}"
            pattern = re.compile(rf"{blanks}({value}){blanks}(?:(?=(\n))|{mark})")
            fields.append(_Field(pattern, letter, bool(letter) and not piece[1]))
        return fields

    def guessed_format(self, text: str, at: int) -> str:
        """As many numbers as the first line has."""
        line = text[self.skip(text, at) :].partition("\n")[0].strip()
        blank = f"(?:{self.blank})"
        return "%f" * len(re.split(f"{blank}*(?:{self.mark}){blank}*|{blank}+", line))

    def skip(self, text: str, at: int) -> int:
        found = self.between_records.match(text, at)
        return found.end() if found else at

    def _whole_records(
        self, text: str, at: int, fields: list[_Field], most: float
    ) -> tuple[list[list[str]], int]:
        """The records that fit on one line each, with one match for all of a record's fields."""
        steps = r"(?!\n)".join(f"(?>{field.pattern.pattern})" for field in fields)
        match = re.compile(rf"(?>{self.between_records.pattern})(?!\Z)(){steps}").match
        texts: list[str] = []
        count = 0
        while count < most and (found := match(text, at)) and found.end() > found.start(1):
            texts += found.groups()[1::2]
            at, count = found.end(), count + 1
        return [texts[k :: len(fields)] for k in range(len(fields))], at

    def read(
        self, text: str, at: int, fields: list[_Field], most: float, wraps: bool
    ) -> tuple[list[list[str]], int, bool]:
        """The texts of each field, where reading stopped, and whether that was at a misfit."""
        columns: list[list[str]] = [[] for _ in fields]
        while True:
            usual, at = self._whole_records(text, at, fields, most - len(columns[0]))
            for column, texts in zip(columns, usual, strict=True):
                column += texts
            if len(columns[0]) >= most or (at := self.skip(text, at)) >= len(text):
                break
            began, line_ended = at, False
            for field, column in zip(fields, columns, strict=True):
                if line_ended and wraps:
                    at = self.skip(text, at)
                match = field.pattern.match(text, at)
                if match is None:
                    return columns, at, True
                column.append(match[1])
                at, line_ended = match.end(), match[2] is not None
            if at == began:
                return [column[:-1] for column in columns], at, True
        return columns, at + (text[at : at + 1] == "\n"), False


def _column(texts: list[str], letter: str, empty: float, gaps: list[str]) -> Value:
    if letter == "c":
        return char_matrix(texts)
    if letter == "q":
        texts = [text[1:-1].replace('""', '"') if text[:1] == '"' else text for text in texts]
    if letter[0] in "sq[":
        return cell_column(texts)
    if not any(gaps):
        with contextlib.suppress(ValueError):  # at an empty field, or a Fortran exponent
            return np.array(texts, dtype=float).reshape(-1, 1)
    numbers = [to_float(text) if text and text not in gaps else empty for text in texts]
    return np.array(numbers, dtype=float).reshape(-1, 1)


def _split_arguments(more: Sequence[Value]) -> tuple[str, float, Sequence[Value]]:
    """The format, the most records, and the options."""
    template = as_text(more[0]) if more else ""
    if template and "%" not in template:  # no format, but options
        return "", math.inf, more
    if len(more) > 1 and not is_text(more[1]):
        count = as_scalar(more[1])
        return template, count if count >= 0 else math.inf, more[2:]
    return template, math.inf, more[1:]


def _records(
    function: str, text: str, at: int, template: str, most: float, options: dict[str, Value]
) -> tuple[list[tuple[Value, str]], int]:
    for _ in range(as_int(options["HeaderLines"])):
        at = text.find("\n", at) + 1 or len(text)
    reader = _Reader(function, options)
    fields = reader.fields(template or reader.guessed_format(text, at))
    texts, at, misfit = reader.read(text, at, fields, most, wraps=function != "textscan")
    if misfit:
        found = text[at : at + 30].partition("\n")[0]
        problem = f"{function}: line {text.count(chr(10), 0, at) + 1} does not fit the format"
        if not is_true(options.get("ReturnOnError", False)):
            raise MatlabError(f"{problem}, at {found!r}. Check 'Delimiter' and 'HeaderLines'.")
        warn(f"{problem}, so reading stops at {found!r}, as in MATLAB.")
    if len(texts) > 1 and (blank := sum(not any(row) for row in zip(*texts, strict=False))):
        warn(
            f"{function} keeps lines of only delimiters as empty rows, as in MATLAB ({blank} here)."
        )
    empty, gaps = as_scalar(options["EmptyValue"]), as_texts(options["TreatAsEmpty"])
    kept = [(field.letter, each) for field, each in zip(fields, texts, strict=True) if field.kept]
    return [(_column(column, letter, empty, gaps), letter) for letter, column in kept], at


@builtin
def textscan(source: Value, *more: Value) -> tuple[Cell, int]:
    """A cell with a column for each field of the format, and the position reached."""
    template, most, pairs = _split_arguments(more)
    own = {"EmptyValue": math.nan, "CollectOutput": False, "ReturnOnError": True}
    options = name_values("textscan", pairs, **_DEFAULTS, **own, TextType="char")
    file = None if is_text(source) else file_numbered(source)
    text, at = (source, 0) if file is None else (file.text(), file.position)
    found, at = _records("textscan", text, at, template, most, options)
    if file is not None:
        file.position = at
    columns = [
        cast(column, DTYPES[_CLASSES[letter]]) if letter in _CLASSES else column
        for column, letter in found
    ]
    if one_of("textscan", options["TextType"], "char", "string") == "string":
        columns = [StringArray(c.items, c.shape) if isinstance(c, Cell) else c for c in columns]
    if is_true(options["CollectOutput"]):
        columns = [concatenate(1, list(group)) for _, group in groupby(columns, class_of)]
    return cell_row(columns), at


def _as_outputs(function: str, text: str, more: Sequence[Value], nargout: int) -> tuple[Value, ...]:
    template, most, pairs = _split_arguments(more)
    options = name_values(function, pairs, **_DEFAULTS, EmptyValue=0.0)
    columns = [column for column, _ in _records(function, text, 0, template, most, options)[0]]
    if not template and nargout == 1:
        return (concatenate(1, columns),)
    if len(columns) != nargout:
        raise MatlabError(
            f"{function}: the format has {len(columns)} fields for {nargout} outputs."
        )
    return tuple(columns)


@builtin
def textread(name: Value, *more: Value, nargout: int = 1) -> tuple[Value, ...]:
    """An output for each field of the format or, without a format, the file's matrix."""
    path = file_to_read(as_text(name))
    if not any(more) and nargout == 1:
        return (dlmread(path),)
    return _as_outputs("textread", file_text(path), more, nargout)


@builtin
def strread(text: Value, *more: Value, nargout: int = 1) -> tuple[Value, ...]:
    """Like textread, from text."""
    return _as_outputs("strread", as_text(text), more, nargout)
