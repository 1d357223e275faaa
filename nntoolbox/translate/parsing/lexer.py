"""Splitting MATLAB text into tokens.

The hard parts live here: spaces that separate elements inside brackets, a quote that may be a
transpose, command syntax, a dot after a number, and continued lines.
"""

import re
from typing import NamedTuple

from nntoolbox.translate.parsing.number_tables import read_number_table
from nntoolbox.translate.parsing.pasted_characters import CLOSING_QUOTES, plain_character
from nntoolbox.translate.problems import MAX_BRACKET_DEPTH, MAX_CHARACTERS, ScriptSyntaxError

BLOCK_OPENERS = frozenset({"if", "for", "parfor", "while", "switch", "try", "function"})
KEYWORDS = BLOCK_OPENERS | {
    *("end", "else", "elseif", "case", "otherwise", "catch", "break", "continue", "return"),
    *("global", "persistent", "classdef"),
}
# The other kinds of token are the keywords and operators themselves.
NUMBER, NAME, TEXT, STRING, WORD = "<number>", "<name>", "<text>", "<string>", "<word>"
COMMENT, SHELL, NEWLINE, END_OF_FILE = "<comment>", "<shell>", "<newline>", "<end of file>"
TABLE = "<table>"  # a long matrix of numbers
LAST = "<end>"  # `end` in an index

_OPERAND_ENDS = frozenset({NUMBER, NAME, TEXT, STRING, TABLE, LAST, ")", "]", "}", "'", ".'"})
_STATEMENT_STARTS = frozenset({NEWLINE, ";", ",", "else", "try", "otherwise"})
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+(?:\.(?![*/\\^']|\.\.)[0-9]*)?|\.[0-9]+)"
    r"(?:[eEdD][+-]?[0-9]+)?(?:[ijIJ](?![A-Za-z0-9_]))?)"
    r"|(?P<name>[A-Za-z][A-Za-z0-9_]*)"
    r"|(?P<operator>\.[*/\\^']|[=~!<>]=|&&|\|\||[-+*/\\^<>=&|~!:,;.@()\[\]{}])"
)
_SPACE = re.compile(r"[^\S\n]*")
_PROMPT = re.compile(r"[^\S\n]*(?:(?:K|EDU)?(?:>>|»|》|＞＞)[^\S\n]*)+")
_STARTS_ELEMENT = re.compile(r"""[A-Za-z0-9(\[{@'"‘’“”]|\.[0-9]|[+-](?=\S)|[~!](?!=)""")
# An operator and a space start an expression, unless nothing follows them, as in `cd ..`.
_NOT_A_COMMAND = re.compile(
    r"[(=;,%\n（＝；，％]|[-+*/\\^<>=&|~:.]*\.\.\.|[-+*/\\^<>=&|~:.]+[^\S\n]+[^\s;,%]|\Z"
)
_ALONE = re.compile(r"[^\S\n]*[%\n]")
_BLOCK_MARK = re.compile(r"[^\S\n]*%([{}])[^\S\n]*(?:\n|\Z)")


class Token(NamedTuple):
    """A piece of the text, with the offset at which it starts."""

    kind: str
    text: str
    line: int
    offset: int


class Lexer:
    """Reads a text into `tokens`, noting in `repairs` the lines that were damaged by pasting."""

    def __init__(self, text: str, variables: frozenset[str] = frozenset()) -> None:
        if len(text) > MAX_CHARACTERS:
            raise ScriptSyntaxError(f"The limit for a file is {MAX_CHARACTERS:,} characters.", 1)
        self.text = text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
        # Code is read from a copy with plain punctuation; text and comments from the original.
        self.code = text if text.isascii() else "".join(map(plain_character, text))
        self.tokens: list[Token] = []
        self.repairs: dict[str, int] = {}
        self._at, self._line = 0, 1
        self._brackets: list[Token] = []
        self._previous = NEWLINE
        self._variables = set(variables)
        self._statement_names: list[str] = []
        self._in_declarations = False
        while self._at < len(text):
            self._read_token()
        if self._brackets:
            opener = self._brackets[-1]
            raise ScriptSyntaxError(f"This {opener.text} is never closed.", opener.line)
        self._add(END_OF_FILE, "", self._at)

    def _add(self, kind: str, text: str, stop: int) -> None:
        self.tokens.append(Token(kind, text, self._line, self._at))
        self._at = stop
        if kind != COMMENT:
            self._previous = kind

    def _repair(self, what: str) -> None:
        self.repairs.setdefault(what, self._line)

    def _line_end(self) -> int:
        stop = self.text.find("\n", self._at)
        return len(self.text) if stop < 0 else stop

    def _skip_space(self, at: int) -> int:
        return _SPACE.match(self.code, at).end()  # type: ignore[union-attr]

    def _read_token(self) -> None:
        start, code = self._at, self.code
        if (start == 0 or code[start - 1] == "\n") and self._read_line_start():
            return
        self._at = self._skip_space(self._at)
        continues = code.startswith(("...", "…"), self._at)
        while continues:
            self._at = self._skip_space(min(self._line_end() + 1, len(code)))
            self._line += 1
            marks = ("...", "…", "%") if self._brackets else ("...", "…")
            continues = code.startswith(marks, self._at)
        if self._at >= len(code):
            return
        in_matrix = bool(self._brackets) and self._brackets[-1].kind in ("[", "{")
        follows_operand = self._previous in _OPERAND_ENDS
        if in_matrix and follows_operand and self._at > start and self._starts_element():
            self._add(",", " ", self._at)
            follows_operand = False
        character = code[self._at]
        if character == "\n":
            self._end_line(in_matrix)
        elif character == "%":
            self._add(COMMENT, self.text[self._at + 1 : self._line_end()], self._line_end())
        elif character in "'‘’" and follows_operand and not self._quotes_after_condition(start):
            self._note_pasted(self._at + 1)
            self._add("'", "'", self._at + 1)
        elif character in CLOSING_QUOTES:
            quoted, stop = self._read_quoted(self._at)
            self._add(STRING if character in '"“”' else TEXT, quoted, stop)
        elif character == "!" and self._starts_statement():
            self._add(SHELL, self.text[self._at + 1 : self._line_end()], self._line_end())
        elif character == "[" and (table := read_number_table(code, self._at)):
            lines = code.count("\n", self._at, table[1])
            self._add(TABLE, *table)
            self._line += lines
        else:
            self._read_plain_token()

    def _starts_element(self) -> bool:
        return bool(_STARTS_ELEMENT.match(self.code, self._at))

    def _quotes_after_condition(self, start: int) -> bool:
        """Whether a spaced quote opens text, as in ``if a 'yes', end``, and is no transpose."""
        spaced = self._at > start and not self._brackets
        return spaced and self.code[self._at + 1 : self._at + 2].isalpha()

    def _starts_statement(self) -> bool:
        return not self._brackets and self._previous in _STATEMENT_STARTS

    def _read_line_start(self) -> bool:
        """Drop a pasted prompt, and read a block comment if one starts here."""
        if prompt := _PROMPT.match(self.text, self._at):
            self._repair("the >> prompts were dropped")
            self._at = prompt.end()
        mark = _BLOCK_MARK.match(self.text, self._at)
        if not mark or mark[1] != "{":
            return False
        depth = 0
        while self._at < len(self.text):
            stop = self._line_end()
            if mark := _BLOCK_MARK.match(self.text, self._at):
                depth += 1 if mark[1] == "{" else -1
            else:
                self._add(COMMENT, " " + self.text[self._at : stop], stop)
                if not self._brackets:
                    self._add(NEWLINE, "", stop)
            self._at, self._line = min(stop + 1, len(self.text)), self._line + 1
            if not depth:
                break
        return True

    def _end_line(self, in_matrix: bool) -> None:
        if self._brackets and not in_matrix:
            raise ScriptSyntaxError(
                "A ( is still open at the end of the line: close it, or continue with ...",
                self._line,
            )
        self._add(";" if in_matrix else NEWLINE, "\n", self._at + 1)
        self._line += 1

    def _read_quoted(self, start: int) -> tuple[str, int]:
        """The text that a quote opens, and where it stops. A doubled quote stands for one."""
        opener = self.code[start]
        straight = self.text[start] in "'\""
        if not straight:
            self._repair("curly quotes were read as straight ones")
        # A straight quote is closed by a curly one only if nothing else closes it.
        for closers in ([opener] if straight else []) + [CLOSING_QUOTES[opener]]:
            pattern = f"((?:[^{closers}\n]|[{closers}]{{2}})*+)[{closers}]"
            if match := re.compile(pattern).match(self.text, start + 1):
                if closers != opener:
                    self._repair("curly quotes were read as straight ones")
                quote = CLOSING_QUOTES[opener][0]
                return re.sub(f"[{closers}]{{2}}", quote, match[1]), match.end()
        raise ScriptSyntaxError("This text has no closing quote.", self._line)

    def _note_pasted(self, stop: int) -> None:
        original = self.text[self._at : stop]
        if not original.isascii():
            self._repair("full-width and typographic punctuation was read as plain")

    def _read_plain_token(self) -> None:
        match = _TOKEN.match(self.code, self._at)
        if not match:
            character = self.text[self._at]
            hint = "" if character.isascii() else " Is a % missing before a comment?"
            raise ScriptSyntaxError(f"{character!r} cannot stand here.{hint}", self._line)
        text, stop = match[0], match.end()
        if self.code is not self.text:
            self._note_pasted(stop)
        if self._starts_statement():
            self._statement_names = []
        if match.lastgroup == "number":
            self._add(NUMBER, text, stop)
        elif match.lastgroup == "name":
            self._read_name(text, stop)
        else:
            self._read_operator(text, stop)

    def _read_name(self, name: str, stop: int) -> None:
        is_field = self._previous == "."
        if name == "end" and self._brackets and not is_field:
            self._add(LAST, name, stop)
        elif name in KEYWORDS and not is_field and not self._brackets:
            self._in_declarations = False
            self._add(name, name, stop)
        elif name == "arguments" and self._starts_statement() and _ALONE.match(self.code, stop):
            self._in_declarations = True
            self._add(name, name, stop)
        elif self._in_declarations:  # there, `x double` is no command
            self._add(NAME, name, stop)
        else:
            # After a condition, as in `if (a) hold on`, a name can only start a statement.
            follows_condition = self._previous in _OPERAND_ENDS - {NAME} and not self._brackets
            starts = self._starts_statement() or follows_condition
            may_be_command = starts and name not in self._variables
            if not is_field and not (self._brackets and self._brackets[-1].kind != "["):
                self._statement_names.append(name)
            self._add(NAME, name, stop)
            after = self._skip_space(stop)
            if may_be_command and after > stop and not _NOT_A_COMMAND.match(self.code, after):
                self._read_words()

    def _read_operator(self, text: str, stop: int) -> None:
        if text[0] == "!":
            self._repair("! was read as ~")
        kind = text.replace("!", "~")
        if kind == "=":
            self._variables.update(self._statement_names)
        elif kind in _CLOSERS:
            # Spaces separate nothing in braces that index, nor after a function's parameters.
            indexes = kind == "{" and self._previous in _OPERAND_ENDS
            role = "(" if indexes else kind
            if kind == "(" and self._previous == "@":
                role = "@"
            self._brackets.append(Token(role, kind, self._line, self._at))
            if len(self._brackets) > MAX_BRACKET_DEPTH:
                reason = f"Brackets may be nested {MAX_BRACKET_DEPTH} deep at most."
                raise ScriptSyntaxError(reason, self._line)
        elif kind in ")]}":
            opener = self._brackets.pop() if self._brackets else None
            if opener is None or _CLOSERS[opener.text] != kind:
                instead = f": the {opener.text} of line {opener.line} is open" if opener else ""
                raise ScriptSyntaxError(f"This {kind} closes nothing{instead}.", self._line)
            if opener.kind == "@":
                self._add(kind, text, stop)
                self._previous = "@" + kind
                return
        self._add(kind, text, stop)

    def _read_words(self) -> None:
        """Read the rest of a command, such as ``hold on``, as separate texts."""
        code = self.code
        while True:
            at = self._at = self._skip_space(self._at)
            if code.startswith("...", at):
                self._at, self._line = min(self._line_end() + 1, len(code)), self._line + 1
                continue
            pieces, depth = [], 0
            while at < len(code) and code[at] not in "\n%":
                character = code[at]
                if not depth and (character in ",;" or character.isspace()):
                    break
                if character in CLOSING_QUOTES:
                    quoted, at = self._read_quoted(at)
                    pieces.append(quoted)
                else:
                    depth = max(depth + (character in "([{") - (character in ")]}"), 0)
                    pieces.append(self.text[at])
                    at += 1
            if not pieces:
                return
            self._add(WORD, "".join(pieces), at)
