"""Data pasted between brackets, which is read whole because token by token would be slow."""

import re

_BRACKETS = re.compile(r"\[([-+0-9.eE,; \t\n]{400,})\]")
# Only spellings that are Python's too: no leading zeros, and integers that a double holds exactly.
_NUMBER = r"-?(?:(?:0|[1-9][0-9]{0,14})(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_ROW = re.compile(rf"{_NUMBER}(?:, {_NUMBER})*+")


def read_number_table(text: str, start: int) -> tuple[str, int] | None:
    """The rows of a long table of numbers, one to a line with commas, and where it stops."""
    match = _BRACKETS.match(text, start)
    if not match:
        return None
    entries = (line.replace(",", " ").split() for line in re.split("[;\n]", match[1]))
    rows = [", ".join(row) for row in entries if row]
    if len({row.count(",") for row in rows}) != 1 or not all(map(_ROW.fullmatch, rows)):
        return None
    return "\n".join(rows), match.end()
