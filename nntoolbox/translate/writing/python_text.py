"""Pieces of Python text, and literals written so that nothing in them can become code."""

import math
from typing import NamedTuple

from nntoolbox.translate.analysis.kinds import FLOAT, LARGEST_INTEGER, Kind, integer_between
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.problems import printable

# Python's precedence, from the loosest.
OR, AND, NOT, COMPARISON, BIT_OR, BIT_AND, SUM, PRODUCT, SIGN, POWER, ATOM = range(11)
_WIDTH = 72


class Code(NamedTuple):
    """A Python expression, with what is known about its value."""

    text: str
    kind: Kind
    precedence: int = ATOM

    def within(self, precedence: int) -> str:
        """The text, in parentheses if it binds more loosely than its place needs."""
        return self.text if self.precedence >= precedence else f"({self.text})"


def text_literal(text: str) -> str:
    r"""A Python string with exactly this text.

    Examples
    --------
    >>> print(text_literal("%d\\n"), text_literal('a "b"\n'))
    r"%d\n" "a \"b\"\n"
    """
    if "\\" in text and text.isprintable() and '"' not in text and not text.endswith("\\"):
        return f'r"{text}"'
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    escaped = (each if each.isprintable() else ascii(each)[1:-1] for each in quoted)
    return f'"{"".join(escaped)}"'


def docstring_lines(lines: list[str]) -> list[str]:
    """A Python docstring with these lines."""
    escaped = [printable(line).replace("\\", "\\\\").replace('"', '\\"') for line in lines]
    if len(escaped) == 1:
        return [f'"""{escaped[0]}"""']
    return [f'"""{escaped[0]}', *escaped[1:], '"""']


def comment_text(text: str) -> str:
    """A Python comment for the text after MATLAB's ``%``, or nothing if that is blank."""
    text = printable(text).rstrip()
    text = f"%{text}" if text.startswith("%") else text.removeprefix(" ")
    return f"# {text}" if text else ""


def number_literal(node: syntax.Number) -> Code:
    """A real number, spelt as in the script where Python allows it."""
    text = node.text.lower().rstrip("ij").replace("d", "e")
    if not text.isdigit():
        whole, _, rest = text.partition(".")
        if "." in text:
            text = f"{whole or 0}.{rest if rest[:1].isdigit() else '0' + rest}"
    elif node.value <= LARGEST_INTEGER:
        whole_number = int(node.value)
        return Code(str(whole_number), integer_between(whole_number, whole_number))
    else:
        text += ".0"
    return Code(text, FLOAT._replace(is_nonzero=0 < node.value < math.inf))


def listed(items: list[str], opener: str = "", closer: str = "", width: int = _WIDTH) -> str:
    """Items between brackets: on one line if they fit, and otherwise filled over several."""
    line = ", ".join(items)
    if len(items) == 1 or (len(line) <= width and "\n" not in line):
        return f"{opener}{line}{closer}"
    lines = [""]
    are_rows = all(item.startswith(("[", "horzcat(")) for item in items)
    for item in items:
        if lines[-1] and (are_rows or len(lines[-1]) + len(item) > width):
            lines.append("")
        lines[-1] += f"{item}, "
    body = "\n".join(line.rstrip() for line in lines).replace("\n", "\n    ")
    return f"{opener}\n    {body}\n{closer}"
