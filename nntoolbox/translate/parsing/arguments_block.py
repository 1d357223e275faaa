"""A function's ``arguments`` block, as the plain statements that do the same."""

from typing import NamedTuple

from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.expression_parser import ExpressionParser
from nntoolbox.translate.parsing.lexer import COMMENT, NAME, NEWLINE
from nntoolbox.translate.parsing.syntax import Block, Expression
from nntoolbox.translate.problems import ScriptSyntaxError

_CONVERSIONS = ("double", "single", "logical", "char", "string")


class Declaration(NamedTuple):
    """One line, such as ``options.rate (1,1) double {mustBePositive} = 0.1``."""

    line: int
    name: str
    option: str | None
    size: list[str]
    kind: str | None
    checks: list[Expression]
    default: Expression | None

    def target(self) -> Expression:
        name = syntax.Name(self.name, self.line)
        return syntax.Field(name, syntax.Text(self.option)) if self.option else name

    def call(self, function: str, *arguments: Expression) -> Expression:
        return syntax.Paren(syntax.Name(function, self.line), list(arguments))

    def setting(self, value: Expression) -> syntax.Assign:
        return syntax.Assign(self.line, [self.target()], value, False)

    def only_if(self, test: Expression, body: Block) -> syntax.If:
        return syntax.If(self.line, [syntax.Branch(self.line, test, body)])

    def enforcement(self) -> Block:
        block: Block = []
        if self.kind in _CONVERSIONS:
            block.append(self.setting(self.call(self.kind, self.target())))
        if self.size:
            extents = [
                syntax.Name("NaN", self.line) if each == ":" else syntax.Number(each)
                for each in self.size
            ]
            size, name = syntax.Matrix([extents]), syntax.Text(self.option or self.name)
            block.append(self.setting(self.call("declaredSize", self.target(), size, name)))
        for check in self.checks:
            call = self.call(check.name, self.target()) if type(check) is syntax.Name else check
            block.append(syntax.Evaluate(self.line, call, False))
        if block and self.option and self.default is None:
            owner = syntax.Name(self.name, self.line)
            return [self.only_if(self.call("isfield", owner, syntax.Text(self.option)), block)]
        return block


def read_declarations(parser: ExpressionParser) -> list[Declaration]:
    """The lines of the block, up to and including its ``end``."""
    found = []
    while not parser.accept("end"):
        if parser.accept(NEWLINE, COMMENT, ";", ","):
            continue
        name = parser.expect(NAME, "an argument's name")
        option = parser.expect(NAME, "an option's name").text if parser.accept(".") else None
        size = []
        if parser.accept("("):
            while not parser.accept(")"):
                size += [] if parser.accept(",") else [parser.advance().text]
                if not (size and (size[-1] == ":" or size[-1].isdigit())):
                    raise ScriptSyntaxError("A size is whole numbers and colons.", name.line)
        kind = parser.accept(NAME)
        checks = []
        if parser.accept("{"):
            while not parser.accept("}"):
                checks += [] if parser.accept(",") else [parser.expression()]
        default = parser.expression() if parser.accept("=") else None
        kind_name = kind.text if kind else None
        found.append(Declaration(name.line, name.text, option, size, kind_name, checks, default))
    return found


def _gathering(options: list[Declaration]) -> syntax.Assign:
    first = options[0]
    names = syntax.CellLiteral([[syntax.Text(each.option or "") for each in options]])
    defaults = [
        part
        for each in options
        if each.default is not None
        for part in (syntax.Text(each.option or ""), syntax.CellLiteral([[each.default]]))
    ]
    pairs = syntax.Brace(syntax.Name("varargin", first.line), [syntax.Colon()])
    value = first.call("namedArguments", names, first.call("struct", *defaults), pairs)
    return first._replace(option=None).setting(value)


def as_statements(parameters: list[str], declared: list[Declaration]) -> tuple[list[str], Block]:
    """The function's parameters, and the statements with which it starts."""
    options = [each for each in declared if each.option]
    block: Block = []
    for each in declared:
        if each.name not in (parameters[-1:] if each.option else parameters):
            reason = f"'{each.name}' must be one of the function's inputs, and options come last."
            raise ScriptSyntaxError(reason, each.line)
        if options and each is options[0]:
            block.append(_gathering(options))
        if each.default is not None and not each.option:
            if options:
                reason = "An 'arguments' block with optional inputs and options is not supported."
                raise ScriptSyntaxError(reason, each.line)
            place = syntax.Number(str(parameters.index(each.name) + 1))
            is_absent = syntax.Binary("<", syntax.Name("nargin", each.line), place)
            block.append(each.only_if(is_absent, [each.setting(each.default)]))
        block += each.enforcement()
    return [*parameters[:-1], "varargin"] if options else parameters, block
