"""Writing expressions: literals, operators and indexing. Names and calls are in `calls`."""

import keyword
from abc import ABC, abstractmethod

from nntoolbox.translate import operators, syntax
from nntoolbox.translate.code import ATOM, SUM, Code, listed, number_literal, text_literal
from nntoolbox.translate.kinds import (
    ANYTHING,
    ARRAY,
    BOX,
    DATA,
    FOREIGN,
    NETWORK,
    NUMBER,
    PLAIN,
    PYTHON_NUMBER,
    RICH,
    TRUTH,
    UNKNOWN,
    Kind,
)
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.scope import Scope
from nntoolbox.translate.syntax import Expression

PYTHON_DATA = Kind(FOREIGN, DATA)
WEIGHTS = ("iw", "lw", "b")
_ARRAY_ATTRIBUTES = ("T", "cells", "fields")


class ExpressionWriter(ABC):
    """Turns expression trees into Python."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._indexed: list[tuple[str, int, int]] = []  # what `end` refers to: array, place, count

    @abstractmethod
    def chain(self, node: Expression) -> Code:
        """A name, with whatever calls, indices and fields follow it."""

    @abstractmethod
    def handle(self, node: syntax.Lambda | syntax.HandleTo) -> Code:
        """A function handle."""

    def value(self, node: Expression) -> Code:
        """Any expression."""
        scope = self.scope
        match node:
            case syntax.Number():
                code = number_literal(node)
                imaginary = Code(f"{code.text}j", Kind(FOREIGN, DATA, is_scalar=True))
                return imaginary if node.is_imaginary else code
            case syntax.Text(text):
                return Code(text_literal(text), PYTHON_DATA._replace(is_scalar=len(text) == 1))
            case syntax.String(text):
                return Code(f"{scope.library('string')}({text_literal(text)})", ARRAY)
            case syntax.Colon():
                return Code('":"', PYTHON_DATA)
            case syntax.End(line):
                return self._end(line)
            case syntax.Unary("~", syntax.Binary("==" | "~=" as operator, left, right)):
                return self.value(syntax.Binary("~=" if operator == "==" else "==", left, right))
            case syntax.Unary(operator, operand):
                return operators.unary(scope, operator, self.value(operand))
            case syntax.Transpose(operand, conjugates):
                return operators.transposed(scope, self.value(operand), conjugates)
            case syntax.Binary("&&" | "||"):
                code = self.condition(node)
                return code if code.kind.is_logical else Code(f"bool({code.text})", TRUTH)
            case syntax.Binary(_, left, right):
                return operators.binary(scope, node, self.value(left), self.value(right))
            case syntax.Range(bounds):
                text = f"{scope.library('colon')}({', '.join(self.texts(bounds))})"
                return Code(text, ARRAY._replace(is_vector=True))
            case syntax.Matrix(rows):
                return self._matrix(rows)
            case syntax.NumberTable(rows):
                lists = [listed(row.split(", "), "[", "]") for row in rows.split("\n")]
                return Code(lists[0] if len(lists) == 1 else listed(lists, "[", "]"), PYTHON_DATA)
            case syntax.CellLiteral(rows):
                return self._cell(rows)
            case syntax.Lambda() | syntax.HandleTo():
                return self.handle(node)
        return self.chain(node)

    def texts(self, nodes: list[Expression]) -> list[str]:
        return [self.value(node).text for node in nodes]

    def condition(self, node: Expression) -> Code:
        """The test of an ``if`` or ``while``, where even ``&`` and ``|`` stop early."""
        if isinstance(node, syntax.Binary) and node.operator in ("&&", "||", "&", "|"):
            notes = self.scope.notes.copy() if node.operator == "|" else None
            left = self.condition(node.left)
            if notes is None or left.kind.is_scalar:
                return operators.short_circuit(node.operator, left, self.condition(node.right))
            self.scope.notes = notes
        return self.scope.at_least(PLAIN, self.value(node))

    def _matrix(self, rows: list[list[Expression]]) -> Code:
        codes = [[self.value(node) for node in row] for row in rows]
        if not codes:
            return Code("[]", PYTHON_DATA)
        if len(codes) == len(codes[0]) == 1 and not may_be_several(rows[0][0]):
            return codes[0][0]
        texts = [[code.text for code in row] for row in codes]
        are_numbers = all(code.kind.role == NUMBER for row in codes for code in row)
        if are_numbers and len(set(map(len, codes))) == 1:
            lists = [listed(row, "[", "]") for row in texts]
            kind = PYTHON_DATA._replace(is_vector=len(codes) == 1 or len(codes[0]) == 1)
            return Code(lists[0] if len(lists) == 1 else listed(lists, "[", "]"), kind)
        joined = [
            row[0]
            if len(row) == 1 and len(texts) > 1 and not may_be_several(nodes[0], fields=False)
            else listed(row, f"{self.scope.library('horzcat')}(", ")")
            for row, nodes in zip(texts, rows, strict=True)
        ]
        if len(joined) == 1:
            return Code(joined[0], ARRAY)
        return Code(listed(joined, f"{self.scope.library('vertcat')}(", ")"), ARRAY)

    def _cell(self, rows: list[list[Expression]]) -> Code:
        lists = [listed(self.texts(row), "[", "]") for row in rows]
        if len(rows) == 1 and all(type(node) is syntax.Text for node in rows[0]):
            return Code(lists[0], PYTHON_DATA)
        opener = f"{self.scope.helper('cell_of')}("
        return Code(
            f"{opener}{lists[0]})" if len(lists) == 1 else listed(lists, opener, ")"), ARRAY
        )

    def _end(self, line: int) -> Code:
        if not self._indexed:
            raise ScriptSyntaxError("'end' can only stand in an index of a variable.", line)
        array, place, count = self._indexed[-1]
        if count == 1:
            return Code(f"{self.scope.library('numel')}({array})", PYTHON_NUMBER)
        return Code(f"{self.scope.helper('end')}.of({array}, {place}, {count})", PYTHON_NUMBER)

    def _position(self, node: Expression) -> Code:
        """A subscript or a slice's bound, in which ``end`` stays a word if it is only shifted."""
        if not shifts_end(node):
            return self.value(node)
        if isinstance(node, syntax.End):
            return Code(self.scope.helper("end"), PYTHON_NUMBER)
        left = self._position(node.left)
        right = self.scope.at_least(PLAIN, self.value(node.right))
        kind = Kind(PLAIN, DATA, left.kind.is_scalar and right.kind.is_scalar)
        return Code(f"{left.text} {node.operator} {right.within(SUM + 1)}", kind, SUM)

    def subscripts(self, array: str, nodes: list[Expression]) -> tuple[str, Kind]:
        """The square brackets for an index into `array`, and the kind of what data gives."""
        texts, slices, scalars = [], 0, 0
        for place, node in enumerate(nodes, 1):
            self._indexed.append((array, place, len(nodes)))
            if isinstance(node, syntax.Colon | syntax.Range):
                bounds = [self._position(bound) for bound in getattr(node, "bounds", [])]
                # MATLAB has the step in the middle, and Python last.
                parts = [code.within(SUM) for code in bounds[:1] + bounds[:0:-1]]
                spaced = any(" " in part for part in parts)
                texts.append((" : " if spaced else ":").join(parts) or ":")
                slices += 1
            else:
                code = self._position(node)
                scalars += code.kind.is_scalar and not code.kind.is_logical
                texts.append(code.text)
            self._indexed.pop()
        is_vector = len(nodes) - scalars == 1 and (slices == 1 or len(nodes) == 2)
        kind = Kind(BOX if slices else RICH, DATA, scalars == len(nodes) > 0, is_vector=is_vector)
        return f"[{', '.join(texts) or '()'}]", kind

    def step_text(self, array: str, step: Expression) -> tuple[str, Kind]:
        """One index or field after an Array."""
        if isinstance(step, syntax.Paren):
            return self.subscripts(array, step.arguments)
        if isinstance(step, syntax.Brace):
            return ".cells" + self.subscripts(array, step.arguments)[0], UNKNOWN
        if is_attribute(step):
            return f".{step.name.value}", UNKNOWN
        return f".fields[{self.value(step.name).text}]", UNKNOWN

    def follow(self, code: Code, steps: list[Expression]) -> Code:
        """Apply indices and fields to a value."""
        if code.kind.role == NETWORK:
            text, count = self.network_steps(steps)
            is_weight = count == 2 and steps[0].name.value.lower() in WEIGHTS
            if count:
                code = Code(code.text + text, Kind(FOREIGN, DATA if is_weight else ANYTHING))
            steps = steps[count:]
        for step in steps:
            base = self.scope.at_least(RICH, code)
            text, kind = self.step_text(base.text, step)
            if not (base.kind.is_data or _takes_only_data(step)):
                kind = Kind(BOX if kind.form == BOX else RICH)
            code = Code(base.within(ATOM) + text, kind)
        return code

    def network_steps(self, steps: list[Expression]) -> tuple[str, int]:
        """The leading steps that a network takes as Python code writes them, and their number."""
        text = ""
        for count, step in enumerate(steps):
            if isinstance(step, syntax.Field) and is_attribute(step):
                if step.name.value.lower() == "userdata":
                    return text, count
                text += f".{step.name.value}"
            elif count and isinstance(step, syntax.Brace) and self._are_numbers(step.arguments):
                text += f"[{', '.join(self.texts(step.arguments))}]"
            else:
                return text, count
        return text, len(steps)

    def may_give_list(self, node: Expression) -> bool:
        """Whether braces, or a field of several structures, may give several values."""
        facts = self.scope.facts
        match node:
            case syntax.Brace(_, subscripts) | syntax.Field(syntax.Paren(_, subscripts)):
                return not all(map(self._is_one_number, subscripts))
            case syntax.Field(syntax.Name(name)):
                return name in facts.listings or any(name == each for each, _ in facts.calls)
        return False

    def _is_one_number(self, node: Expression) -> bool:
        match node:
            case syntax.Binary("+" | "-" | "*", left, right):
                return self._is_one_number(left) and self._is_one_number(right)
            case syntax.Name(name):
                return self.scope.flow.kinds.get(name, UNKNOWN).is_scalar
        return isinstance(node, syntax.Number | syntax.End)

    def _are_numbers(self, nodes: list[Expression]) -> bool:
        kinds = self.scope.lambda_names or self.scope.flow.kinds
        return bool(nodes) and all(
            type(node) is syntax.Number
            or (type(node) is syntax.Name and kinds.get(node.name, UNKNOWN).role == NUMBER)
            for node in nodes
        )


def is_attribute(step: syntax.Field) -> bool:
    """Whether a field can be written after a dot in Python."""
    name = step.name.value if type(step.name) is syntax.Text else ""
    is_word = name.isascii() and name.isidentifier() and name[0] != "_"
    return is_word and not keyword.iskeyword(name) and name not in _ARRAY_ATTRIBUTES


def _takes_only_data(step: Expression) -> bool:
    """Whether a subscript is a bare colon, which no one passes to a function handle."""
    return any(type(node) is syntax.Colon for node in getattr(step, "arguments", []))


def may_be_several(node: Expression, fields: bool = True) -> bool:
    """Whether an expression may give a comma-separated list."""
    return isinstance(node, syntax.Brace) or (fields and isinstance(node, syntax.Field))


def shifts_end(node: Expression) -> bool:
    """Whether this is ``end``, perhaps with amounts added or taken away."""
    while isinstance(node, syntax.Binary) and node.operator in ("+", "-"):
        node = node.left
    return isinstance(node, syntax.End)
