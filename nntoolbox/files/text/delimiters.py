"""Working out how a text table is separated, and splitting its lines."""

import csv
import re
from collections.abc import Iterable, Iterator

from nntoolbox.files.tables.number_spelling import is_missing, is_number

BLANKS = " "  # as a delimiter: any run of spaces and tabs
_CANDIDATES = ("\t", ";", "|", ",", BLANKS)  # the earlier wins a tie
_SAMPLE_LINES = 20
_SAMPLE_BYTES = 50_000
_SAMPLE_FIELDS = 40
_QUOTED_OR_WORD = re.compile(r'"[^"]*"|\S+')
_UNUSUAL = re.compile(r'\s%|;$|"|[^\S ]')
_UNUSUAL_SIGNS = (*'%#;"\t\r\v\f\x1c\x1d\x1e\x1f', "//")
_LINE = re.compile(rb"[^\n]*\n?")
_COMMENT = re.compile(r"\s*(%|#\s|#$|//)")


def sample_lines(heading: str, body: memoryview) -> list[str]:
    """The first lines, and others from all through the UTF-8 body, without comments."""
    lines = heading.split("\n")
    end = size = 0
    while end < len(body) and size < _SAMPLE_BYTES and (line := _LINE.match(body, end)):
        lines.append(line[0].decode().rstrip("\r\n"))
        size += len(line[0])
        skipped = _LINE.match(body, end + len(body) // _SAMPLE_LINES)
        end = skipped.end() if skipped else len(body)
    return [line for line in lines if line.strip() and not is_comment(line)]


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def are_ordinary(fields: list[str]) -> bool:
    """Whether none of the fields starts a comment or a remark, or ends a row."""
    together = "".join(fields)
    if together.isascii() and not any(sign in together for sign in _UNUSUAL_SIGNS):
        return True
    return not any(is_comment(field) or _UNUSUAL.search(field) for field in fields)


def as_header(comment: str, delimiter: str) -> str:
    """A comment above the data as a header line, or an empty line if it holds a number."""
    words = comment.lstrip("%#/ \t").replace('"', "")
    if any(map(is_number, sample_fields([words], delimiter)[0])):
        return "\n"
    return words or "\n"


def split_lines(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """The fields of each line, without their quotes."""
    if delimiter != BLANKS:
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return map(_split_at_blanks, lines)


def _split_at_blanks(line: str) -> list[str]:
    if '"' in line:
        return [word.strip('"') for word in _QUOTED_OR_WORD.findall(line)]
    return line.rstrip().removesuffix(";").split()


def without_remark(line: str, delimiter: str) -> str:
    """A line of numbers without the ``% remark`` that follows them."""
    data, sign, remark = line.partition("%")
    if not sign or not data[-1:].isspace() or (delimiter != BLANKS and not remark.strip()):
        return line
    if delimiter != BLANKS and remark.lstrip().startswith(delimiter):
        return line
    fields = next(split_lines([data], delimiter), [])
    if fields and all(is_number(field.strip()) for field in fields):
        return data
    return line


def sample_fields(lines: list[str], delimiter: str) -> list[list[str]]:
    rows = (next(split_lines([without_remark(line, delimiter)], delimiter)) for line in lines)
    return [[field.strip() for field in row] for row in rows]


def find_delimiter(lines: list[str], name: str) -> str:
    """The delimiter under which most lines are all numbers or, failing that, hold some."""
    present = [c for c in _CANDIDATES if c == BLANKS or any(c in line for line in lines)]
    if len(present) == 1:
        return BLANKS
    wholly, partly, split = (dict.fromkeys(present, 0) for _ in range(3))
    for candidate in present:
        for row in sample_fields(lines, candidate):
            fields = [field for field in row[:_SAMPLE_FIELDS] if field and not is_missing(field)]
            numeric = [bool(is_number(field)) for field in fields]
            if len(row) > 1:
                wholly[candidate] += bool(numeric) and all(numeric)
                partly[candidate] += any(numeric)
                split[candidate] += 1
    alone = sum("," not in line for line in lines if is_number(line))
    if alone > max(partly.values()) and not wholly.get(","):
        return "\t"  # one column, under a title that may hold anything
    if 2 * max(wholly.values()) > max(partly.values()):
        scores = wholly
    else:
        scores = partly
    scores = scores if any(scores.values()) else split
    best = next(c for c in present if scores[c] >= 0.7 * max(scores.values()))
    if best == ",":
        _refuse_lone_decimal_column(lines, name)
    return best


def _refuse_lone_decimal_column(lines: list[str], name: str) -> None:
    """``3,14`` is two columns, unless something in the file suggests that it is one."""
    numeric = [line.strip() for line in lines if re.search(r"^[^A-Za-z]*\d", line)]
    if not all(re.fullmatch(r"[-+]?\d+(,\d+([eE][-+]?\d+)?)?", line) for line in numeric):
        return
    pairs = [line for line in numeric if "," in line]
    headings = [line for line in lines if line.strip() not in numeric]
    if pairs and (
        len(pairs) < len(numeric)
        or any(re.search(r",0\d|[eE]|^-0,", line) for line in pairs)
        or (headings and "," not in headings[-1])
    ):
        raise ValueError(
            f"{name}: {pairs[0]!r} may be two columns, or one number with a decimal comma. Say "
            "which with readmatrix(file, 'Delimiter', ',') or (file, 'DecimalSeparator', ',')."
        )
