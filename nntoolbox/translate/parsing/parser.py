"""Parsing statements, functions and whole files."""

from typing import NamedTuple

from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.arguments_block import as_statements, read_declarations
from nntoolbox.translate.parsing.expression_parser import ExpressionParser
from nntoolbox.translate.parsing.lexer import (
    BLOCK_OPENERS,
    COMMENT,
    END_OF_FILE,
    KEYWORDS,
    NAME,
    NEWLINE,
    SHELL,
    WORD,
    Lexer,
    Token,
)
from nntoolbox.translate.parsing.syntax import Block, Expression, Statement
from nntoolbox.translate.problems import MAX_BLOCK_DEPTH, ScriptSyntaxError

_BLOCK_ENDS = frozenset(
    {"end", "else", "elseif", "case", "otherwise", "catch", "function", END_OF_FILE}
)
_STATEMENT_ENDS = frozenset({";", ",", NEWLINE, COMMENT}) | KEYWORDS | _BLOCK_ENDS


class ParsedFile(NamedTuple):
    """A file's statements, its functions, and how pasted text in it was read, by line."""

    body: Block
    functions: list[syntax.Function]
    repairs: dict[str, int]

    @property
    def is_script(self) -> bool:
        return not self.functions or any(map(is_code, self.body))


def is_code(statement: Statement) -> bool:
    """Whether a statement is more than a comment or a blank line."""
    return not isinstance(statement, syntax.Comment | syntax.Blank)


def parse(text: str, variables: frozenset[str] = frozenset()) -> ParsedFile:
    """Parse a file's text, or raise `ScriptSyntaxError`.

    Examples
    --------
    >>> parse("y = -2^2;").body[0].value
    Unary(operator='-', operand=Binary(operator='^', left=Number(text='2'), right=Number(text='2')))
    """
    lexer = Lexer(text, variables)
    parser = _Parser(lexer)
    return ParsedFile(parser.file(), parser.functions, lexer.repairs)


class _Parser(ExpressionParser):
    def __init__(self, lexer: Lexer) -> None:
        super().__init__(lexer)
        self.functions: list[syntax.Function] = []
        self._open_blocks: list[str] = []
        kinds = [token.kind for token in self.tokens]
        self._functions_end = kinds.count("end") >= sum(
            kind in BLOCK_OPENERS or kind == "arguments" for kind in kinds
        )

    def file(self) -> Block:
        body = self._block()
        while self.token.kind == "function":
            self.functions.append(self._function(_take_heading(body)))
            body += self._block()
        if self.token.kind != END_OF_FILE:
            raise ScriptSyntaxError(
                f"This '{self.token.kind}' belongs to nothing.", self.token.line
            )
        return body

    def _block(self, until: str = END_OF_FILE) -> Block:
        block: Block = []
        while self.token.kind not in _BLOCK_ENDS and self.token.kind != until:
            starts_line = not self.position or self.tokens[self.position - 1].kind == NEWLINE
            token = self.token
            if self.accept(COMMENT):
                block.append(syntax.Comment(token.line, token.text, not starts_line))
            elif self.accept(NEWLINE, ";", ","):
                block += [syntax.Blank(token.line)] * (starts_line and token.kind == NEWLINE)
            else:
                statement = self._statement()
                block += [syntax.Comment(t.line, t.text, False) for t in self.inner_comments]
                self.inner_comments.clear()
                block.append(statement)
        return block

    def _statement(self) -> Statement:
        token = self.token
        if token.kind in ("if", "for", "parfor", "while", "switch", "try"):
            return self._compound(self.advance())
        if self.accept("break", "continue", "return"):
            in_loop = not {"for", "parfor", "while"}.isdisjoint(self._open_blocks)
            return syntax.Jump(token.line, token.kind if in_loop else "return")
        if self.accept("global", "persistent"):
            names = []
            while name := self.accept(NAME):
                names.append(name.text)
            return syntax.Declare(token.line, token.kind, names)
        if token.kind == "classdef":
            raise ScriptSyntaxError("Classes (classdef) are not supported.", token.line)
        if token.kind == "arguments":
            reason = "Only one 'arguments' block is supported, at the start of a function."
            raise ScriptSyntaxError(reason, token.line)
        if self.accept(SHELL):
            call = syntax.Paren(syntax.Name("system", token.line), [syntax.Text(token.text)])
            return syntax.Evaluate(token.line, call, False)
        if token.kind == NAME and self.tokens[self.position + 1].kind == WORD:
            call = syntax.Paren(syntax.Name(self.advance().text, token.line), [])
            while word := self.accept(WORD):
                call.arguments.append(syntax.Text(word.text))
            return syntax.Evaluate(token.line, call, self._is_shown())
        if token.kind == "[" and self._starts_outputs():
            targets, value = self._outputs(), self.expression()
            return syntax.Assign(token.line, targets, value, self._is_shown(), is_bracketed=True)
        value = self.expression()
        if not self.accept("="):
            return syntax.Evaluate(token.line, value, self._is_shown())
        target = _assignable(value, token.line)
        return syntax.Assign(token.line, [target], self.expression(), self._is_shown())

    def _is_shown(self) -> bool:
        if self.token.kind not in _STATEMENT_ENDS:
            raise self.unexpected("an operator or the end of the statement")
        return not self.accept(";")

    def _starts_outputs(self) -> bool:
        depth, position = 0, self.position
        while True:
            kind = self.tokens[position].kind
            depth += (kind == "[") - (kind == "]")
            position += 1
            if not depth:
                return self.tokens[position].kind == "="

    def _outputs(self) -> list[Expression | None]:
        line = self.advance().line
        targets: list[Expression | None] = []
        while not self.accept("]"):
            if self.accept("~"):
                targets.append(None)
            elif not self.accept(","):
                targets.append(_assignable(self.expression(), line))
        if not targets:
            raise ScriptSyntaxError("There is nothing to assign to.", line)
        self.advance()
        return targets

    def _compound(self, opener: Token) -> Statement:
        self._open_blocks.append(opener.kind)
        if len(self._open_blocks) + self._open_blocks.count("try") * 2 > MAX_BLOCK_DEPTH:
            raise ScriptSyntaxError(f"Blocks may nest {MAX_BLOCK_DEPTH} deep at most.", opener.line)
        statement: Statement
        if opener.kind == "if":
            first = syntax.Branch(opener.line, self.expression(), self._block())
            statement = syntax.If(opener.line, [first, *self._branches("elseif", "else")])
        elif opener.kind == "switch":
            subject, comments = self.expression(), self._block()
            if stray := next(filter(is_code, comments), None):
                raise ScriptSyntaxError("Expected 'case' after 'switch'.", stray.line)
            branches = self._branches("case", "otherwise")
            statement = syntax.Switch(opener.line, subject, comments, branches)
        elif opener.kind == "while":
            statement = syntax.While(opener.line, self.expression(), self._block())
        elif opener.kind == "try":
            statement = self._try(opener.line)
        else:
            statement = self._for(opener.line, is_parallel=opener.kind == "parfor")
        self._close(opener)
        self._open_blocks.pop()
        return statement

    def _close(self, opener: Token) -> None:
        if self.token.kind in (END_OF_FILE, "function"):
            raise ScriptSyntaxError(f"This '{opener.kind}' has no 'end'.", opener.line)
        self.expect("end", f"the 'end' of the '{opener.kind}' on line {opener.line}")

    def _branches(self, tested: str, untested: str) -> list[syntax.Branch]:
        branches = []
        while token := self.accept(tested):
            branches.append(syntax.Branch(token.line, self.expression(), self._block()))
        if token := self.accept(untested):
            branches.append(syntax.Branch(token.line, None, self._block()))
        return branches

    def _for(self, line: int, is_parallel: bool) -> Statement:
        enclosed = self.accept("(")
        name = self.expect(NAME, "the loop's variable")
        self.expect("=")
        values = self.expression()
        if enclosed:
            if self.accept(","):  # parfor's number of workers
                self.expression()
            self.expect(")")
        return syntax.For(line, syntax.Name(name.text, line), values, self._block(), is_parallel)

    def _try(self, line: int) -> Statement:
        body = self._block()
        if not self.accept("catch"):
            return syntax.Try(line, body, None, [])
        variable = None
        if self.token.kind == NAME and self.tokens[self.position + 1].kind in _STATEMENT_ENDS:
            variable = syntax.Name(self.advance().text, line)
        return syntax.Try(line, body, variable, self._block())

    def _function(self, comments: Block, is_nested: bool = False) -> syntax.Function:
        opener = self.advance()
        outputs = []
        if self.accept("["):
            while not self.accept("]"):
                if not self.accept(","):
                    outputs.append(self.expect(NAME, "an output's name").text)
            self.expect("=")
        name = self.expect(NAME, "the function's name").text
        if not outputs and self.accept("="):
            outputs, name = [name], self.expect(NAME, "the function's name").text
        parameters = self.parameters() if self.accept("(") else []
        body: Block = []
        ahead = self.position
        while self.tokens[ahead].kind in (NEWLINE, COMMENT, ";"):
            ahead += 1
        if self.tokens[ahead].kind == "arguments":
            body = self._block(until="arguments")
            self.advance()
            parameters, start = as_statements(parameters, read_declarations(self))
            body += start
        body, nested = body + self._block(), []
        while self._functions_end and self.token.kind == "function":
            if is_nested:
                raise ScriptSyntaxError("Functions may nest one deep at most.", self.token.line)
            nested.append(self._function(_take_heading(body), is_nested=True))
            body += self._block()
        if self._functions_end:
            self._close(opener)
        else:
            self.accept("end")
        return syntax.Function(opener.line, name, parameters, outputs, body, comments, nested)


def _take_heading(body: Block) -> Block:
    """Remove the comments that stand right before a function."""
    start = len(body)
    while start and isinstance(body[start - 1], syntax.Comment) and not body[start - 1].is_trailing:
        start -= 1
    heading = body[start:]
    del body[start:]
    return heading


def _assignable(target: Expression, line: int) -> Expression:
    if not isinstance(syntax.root_of(target), syntax.Name):
        raise ScriptSyntaxError("The left side of = must be a variable or a part of one.", line)
    return target
