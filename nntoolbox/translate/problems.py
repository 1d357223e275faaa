"""What can be wrong with a script, and the limits on what is read."""

from typing import NamedTuple

MAX_CHARACTERS = 5_000_000
MAX_BRACKET_DEPTH = 40
MAX_BLOCK_DEPTH = 18  # Python compiles loops nested 20 deep at most
MAX_EXPRESSION_DEPTH = 180  # and 200 parentheses
MAX_FILES = 500


class ScriptSyntaxError(ValueError):
    """The text is not MATLAB that can be translated."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        self.file = ""
        self.source_line = ""

    def __str__(self) -> str:
        return located(self.file, self.line, self.reason, self.source_line)


class Finding(NamedTuple):
    """Something to tell the user about a line: a "notice", "suspicious" or "unsupported"."""

    level: str
    file: str
    line: int
    message: str


def located(file: str, line: int, message: str, source_line: str = "") -> str:
    """A message with its place, and under it the line's text."""
    text = printable(source_line.strip())
    quoted = f"\n    {text[:200]}{'...' * (len(text) > 200)}" if text else ""
    return f"{file}{', ' * bool(file)}line {line}: {message}{quoted}"


def printable(text: str) -> str:
    """Text for a comment or a message, which cannot break out of its line."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)
