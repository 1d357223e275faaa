"""Parsing expressions by precedence."""

from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.lexer import (
    COMMENT,
    END_OF_FILE,
    LAST,
    NAME,
    NEWLINE,
    NUMBER,
    STRING,
    TABLE,
    TEXT,
    Lexer,
    Token,
)
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.problems import MAX_EXPRESSION_DEPTH, ScriptSyntaxError

_RANGE, _UNARY = 6, 9
_PRECEDENCE = {
    "||": 1,
    "&&": 2,
    "|": 3,
    "&": 4,
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "~="), 5),
    ":": _RANGE,
    **dict.fromkeys(("+", "-"), 7),
    **dict.fromkeys(("*", "/", "\\", ".*", "./", ".\\"), 8),
}
_SIGNS = ("+", "-", "~")
_LITERALS = {
    NUMBER: syntax.Number,
    TEXT: syntax.Text,
    STRING: syntax.String,
    TABLE: syntax.NumberTable,
}
_TOO_DEEP = f"An expression may chain or nest {MAX_EXPRESSION_DEPTH} operations at most."


class ExpressionParser:
    """Reads expressions from a lexer's tokens."""

    def __init__(self, lexer: Lexer) -> None:
        self.text = lexer.text
        self.tokens = lexer.tokens
        self.position = 0
        self.inner_comments: list[Token] = []
        self._depth = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.position]

    def advance(self) -> Token:
        token = self.token
        self.position += token.kind != END_OF_FILE
        return token

    def accept(self, *kinds: str) -> Token | None:
        return self.advance() if self.token.kind in kinds else None

    def expect(self, kind: str, wanted: str = "") -> Token:
        if self.token.kind != kind:
            raise self.unexpected(wanted or kind)
        return self.advance()

    def unexpected(self, wanted: str) -> ScriptSyntaxError:
        token = self.token
        ends = token.kind in (NEWLINE, END_OF_FILE, COMMENT) or token.text == "\n"
        found = "the end of the line" if ends else repr(token.text[:30])
        hint = " To compare, write ==." if token.kind == "=" else ""
        return ScriptSyntaxError(f"Expected {wanted}, but found {found}.{hint}", token.line)

    def expression(self) -> Expression:
        """A whole expression, within the limit on depth."""
        start = self.position
        tree = self._binary(0)
        if self.position - start > MAX_EXPRESSION_DEPTH:
            level = [tree]
            for _ in range(MAX_EXPRESSION_DEPTH):
                level = [child for node in level for child in syntax.children(node)]
            if level:
                raise ScriptSyntaxError(_TOO_DEEP, self.tokens[start].line)
        return tree

    def _binary(self, above: int) -> Expression:
        self._depth += 1
        if self._depth > MAX_EXPRESSION_DEPTH // 2:
            raise ScriptSyntaxError(_TOO_DEEP, self.token.line)
        sign = self.accept(*_SIGNS)
        left = syntax.Unary(sign.kind, self._binary(_UNARY)) if sign else self._power()
        while (precedence := _PRECEDENCE.get(self.token.kind, 0)) > above:
            operator = self.advance().kind
            right = self._binary(precedence)
            if precedence == _RANGE:
                more = [self._binary(_RANGE)] if self.accept(":") else []
                left = syntax.Range([left, right, *more])
            else:
                left = syntax.Binary(operator, left, right)
        self._depth -= 1
        return left

    def _power(self) -> Expression:
        """Powers and transposes bind alike, from the left; an exponent may have signs."""
        left = self._indexed(self._primary())
        while token := self.accept("^", ".^", "'", ".'"):
            if token.kind.endswith("'"):
                left = self._indexed(syntax.Transpose(left, token.kind == "'"))
                continue
            signs = []
            while sign := self.accept(*_SIGNS):
                signs.append(sign.kind)
            exponent = self._indexed(self._primary())
            for operator in reversed(signs):
                exponent = syntax.Unary(operator, exponent)
            left = syntax.Binary(token.kind, left, exponent)
        return left

    def _indexed(self, base: Expression) -> Expression:
        if isinstance(base, syntax.Number | syntax.Lambda):
            return base
        while token := self.accept("(", "{", "."):
            if token.kind == "(":
                base = syntax.Paren(base, self._arguments(")"))
            elif token.kind == "{":
                base = syntax.Brace(base, self._arguments("}"))
            elif self.accept("("):
                base = syntax.Field(base, self._binary(0))
                self.expect(")")
            else:
                base = syntax.Field(base, syntax.Text(self.expect(NAME, "a field's name").text))
        return base

    def _arguments(self, closer: str) -> list[Expression]:
        arguments: list[Expression] = []
        while not self.accept(closer):
            if arguments:
                self.expect(",", f"a comma or {closer}")
            if self.accept(":"):
                arguments.append(syntax.Colon())
                continue
            argument = self._binary(0)
            if isinstance(argument, syntax.Name) and self.accept("="):
                arguments += [syntax.Text(argument.name), self._binary(0)]
            else:
                arguments.append(argument)
        return arguments

    def _primary(self) -> Expression:
        token = self.token
        if token.kind in _LITERALS:
            return _LITERALS[token.kind](self.advance().text)
        if self.accept(NAME):
            return syntax.Name(token.text, token.line)
        if self.accept(LAST):
            return syntax.End(token.line)
        if self.accept("("):
            inner = self._binary(0)
            self.expect(")")
            return inner
        if self.accept("["):
            return syntax.Matrix(self._rows("]"))
        if self.accept("{"):
            return syntax.CellLiteral(self._rows("}"))
        if self.accept("@"):
            return self._handle(token)
        raise self.unexpected("a value")

    def _handle(self, at_sign: Token) -> Expression:
        if not self.accept("("):
            name = self.expect(NAME, "a function's name")
            return syntax.HandleTo(syntax.Name(name.text, name.line))
        parameters = self.parameters()
        body = self._binary(0)
        return syntax.Lambda(
            parameters, body, self.text[at_sign.offset : self.token.offset].strip()
        )

    def parameters(self) -> list[str]:
        """The names up to a closing parenthesis. An ignored one is ``~``."""
        names: list[str] = []
        while not self.accept(")"):
            if names:
                self.expect(",", "a comma or )")
            token = self.accept("~") or self.expect(NAME, "a parameter's name")
            if token.kind == NAME and token.text in names:
                raise ScriptSyntaxError(f"The parameter '{token.text}' is repeated.", token.line)
            names.append(token.text)
        return names

    def _rows(self, closer: str) -> list[list[Expression]]:
        rows: list[list[Expression]] = [[]]
        while not self.accept(closer):
            if comment := self.accept(COMMENT):
                self.inner_comments.append(comment)
            elif self.accept(";"):
                rows.append([])
            elif not self.accept(","):
                rows[-1].append(self._binary(0))
                if self.token.kind not in (",", ";", COMMENT, closer):
                    raise self.unexpected(f"a comma, a semicolon or {closer}")
        return [row for row in rows if row]
