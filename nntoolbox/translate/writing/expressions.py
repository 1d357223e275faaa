"""Writing expressions: literals, operators and indexing. Names and calls are in `calls`."""

import keyword
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from nntoolbox.translate.analysis.kinds import (
    ARRAY,
    BOX,
    DATA,
    FLOAT,
    FOREIGN,
    NETWORK,
    NUMBER,
    PLAIN,
    RICH,
    TRUTH,
    UNKNOWN,
    Kind,
    integer_between,
)
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.writing import operators
from nntoolbox.translate.writing.conditions import ConditionWriter
from nntoolbox.translate.writing.python_text import (
    ATOM,
    SUM,
    Code,
    listed,
    number_literal,
    text_literal,
)
from nntoolbox.translate.writing.scope import Scope

PYTHON_DATA = Kind(FOREIGN, DATA)
WEIGHTS = ("iw", "lw", "b")
_ARRAY_ATTRIBUTES = ("T", "cells", "fields", "shape", "to_numpy")
_EXTENT = integer_between(0, 2**31)


class Indexed(NamedTuple):
    """The subscript being written, to which ``end`` refers."""

    array: str
    place: int
    total: int
    may_be_function: bool


class ExpressionWriter(ABC):
    """Turns expression trees into Python."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.indexed: list[Indexed] = []

    @abstractmethod
    def chain(self, node: Expression) -> Code:
        """A name, with whatever calls, indices and fields follow it."""

    @abstractmethod
    def handle(self, node: syntax.Lambda | syntax.HandleTo) -> Code:
        """A function handle."""

    def value(self, node: Expression) -> Code:
        """Any expression."""
        code = self._value(node)
        if self.scope.program.infers:
            return code
        text = self.scope.at_least(RICH, code).within(ATOM)
        return Code(text, UNKNOWN._replace(may_be_list=code.kind.may_be_list))

    def _value(self, node: Expression) -> Code:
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
            case syntax.Unary("~", syntax.Binary("==" | "~=" as operator, left, right)) if (
                scope.program.infers
            ):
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
                codes = [self.value(bound) for bound in bounds]
                text = f"{scope.library('colon')}({', '.join(code.text for code in codes)})"
                return Code(text, ARRAY._replace(is_vector=True, is_filled=has_elements(codes)))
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
        return ConditionWriter(self.scope, self.value).write(node)

    def _matrix(self, rows: list[list[Expression]]) -> Code:
        codes = [[self.value(node) for node in row] for row in rows]
        entries = [code for row in codes for code in row]
        if not codes:
            return Code("[]", PYTHON_DATA)
        if len(codes) == len(entries) == 1 and not entries[0].kind.may_be_list:
            return entries[0]
        are_numbers = all(code.kind.role == NUMBER for code in entries)
        if are_numbers and len(set(map(len, codes))) == 1:
            lists = [listed([code.text for code in row], "[", "]") for row in codes]
            is_vector = len(codes) == 1 or len(codes[0]) == 1
            kind = PYTHON_DATA._replace(is_vector=is_vector, is_filled=bool(entries))
            return Code(lists[0] if len(lists) == 1 else listed(lists, "[", "]"), kind)
        joined = []
        for row in codes:
            if len(row) == 1 and len(codes) > 1 and not row[0].kind.may_be_list:
                joined.append(row[0].text)
            else:
                texts = [code.text for code in row]
                joined.append(listed(texts, f"{self.scope.library('horzcat')}(", ")"))
        kind = ARRAY if any(code.kind.is_data for code in entries) else Kind(BOX)
        if len(joined) == 1:
            return Code(joined[0], kind)
        return Code(listed(joined, f"{self.scope.library('vertcat')}(", ")"), kind)

    def _cell(self, rows: list[list[Expression]]) -> Code:
        lists = [listed(self.texts(row), "[", "]") for row in rows]
        are_texts = len(rows) == 1 and all(type(node) is syntax.Text for node in rows[0])
        if are_texts and self.scope.program.infers:
            return Code(lists[0], PYTHON_DATA)
        opener = f"{self.scope.helper('cell_of')}("
        return Code(
            f"{opener}{lists[0]})" if len(lists) == 1 else listed(lists, opener, ")"), ARRAY
        )

    def _end(self, line: int) -> Code:
        """``end`` belongs to the innermost name around it that is a variable."""
        candidates = []
        for each in reversed(self.indexed):
            candidates.append(f"{each.array}, {each.place}, {each.total}")
            if not each.may_be_function:
                break
        if not candidates:
            raise ScriptSyntaxError("'end' can only stand in an index of a variable.", line)
        if len(candidates) > 1:
            places = ", ".join(f"({each})" for each in candidates)
            return Code(f"{self.scope.helper('end')}.of_first_variable({places})", _EXTENT)
        if self.indexed[-1].total == 1:
            return Code(f"{self.scope.library('numel')}({self.indexed[-1].array})", FLOAT)
        return Code(f"{self.scope.helper('end')}.of({candidates[0]})", _EXTENT)

    @contextmanager
    def inside(self, indexed: Indexed) -> Iterator[None]:
        """While a subscript is written, let ``end`` refer to it."""
        self.indexed.append(indexed)
        yield
        self.indexed.pop()

    def _position(self, node: Expression) -> Code:
        """A subscript, or a bound of a slice. ``end`` and ``end - 1`` are written as they stand."""
        if not (shifts_end(node) and self.scope.program.infers):
            return self.value(node)
        if isinstance(node, syntax.End):
            return Code(self.scope.helper("end"), FLOAT)
        left = self._position(node.left)
        right = self.scope.at_least(PLAIN, self.value(node.right))
        is_scalar = left.kind.is_scalar and right.kind.is_scalar
        kind = Kind(PLAIN, DATA, is_scalar=is_scalar, is_numeric=True)
        return Code(f"{left.text} {node.operator} {right.within(SUM + 1)}", kind, SUM)

    def subscripts(self, array: str, nodes: list[Expression]) -> tuple[str, Kind]:
        """The square brackets for an index into `array`, and the kind of what data gives."""
        texts, slices, positions, has_list = [], 0, 0, False
        for place, node in enumerate(nodes, 1):
            with self.inside(Indexed(array, place, len(nodes), may_be_function=False)):
                if isinstance(node, syntax.Colon | syntax.Range):
                    bounds = [self._position(bound) for bound in getattr(node, "bounds", [])]
                    # MATLAB has the step in the middle, and Python last.
                    parts = [code.within(SUM) for code in bounds[:1] + bounds[:0:-1]]
                    spaced = any(" " in part for part in parts)
                    texts.append((" : " if spaced else ":").join(parts) or ":")
                    slices += 1
                else:
                    code = self._position(node)
                    positions += code.kind.is_position
                    has_list |= code.kind.may_be_list
                    texts.append(code.text)
        # One subscript alone, unless it is a range, gives the result its own shape.
        is_vector = len(nodes) - positions == 1 and (slices == 1 or len(nodes) > 1)
        kind = Kind(
            BOX if slices else RICH,
            DATA,
            is_scalar=positions == len(nodes) > 0,
            is_vector=is_vector and not has_list,
        )
        return f"[{', '.join(texts) or '()'}]", kind

    def step_text(self, base: Code, step: Expression) -> tuple[str, Kind]:
        """One index or field after an Array, and the kind of what it gives."""
        if isinstance(step, syntax.Field):
            is_one = base.kind.is_one_structure or base.kind.is_scalar
            kind = UNKNOWN._replace(may_be_list=not is_one)
            if is_attribute(step):
                return f".{step.name.value}", kind
            return f".fields[{self.value(step.name).text}]", kind
        text, kind = self.subscripts(base.text, step.arguments)
        if isinstance(step, syntax.Brace):
            return f".cells{text}", UNKNOWN._replace(may_be_list=not kind.is_scalar)
        return text, kind if base.kind.is_data else Kind(kind.form)

    def follow(self, code: Code, steps: list[Expression]) -> Code:
        """Apply indices and fields to a value."""
        if code.kind.role == NETWORK:
            text, count = self.network_steps(steps)
            is_weight = count == 2 and steps[0].name.value.lower() in WEIGHTS
            if count:
                code = Code(code.text + text, Kind(RICH, DATA) if is_weight else Kind(FOREIGN))
            steps = steps[count:]
        for step in steps:
            base = self.scope.at_least(RICH, code)
            text, kind = self.step_text(base, step)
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

    def _are_numbers(self, nodes: list[Expression]) -> bool:
        for node in nodes:
            if type(node) is syntax.Name:
                kind = self.scope.kind_of(node.name)
                if not (kind and kind.is_certain and kind.role == NUMBER and kind.is_numeric):
                    return False
            elif type(node) is not syntax.Number:
                return False
        return bool(nodes)


def has_elements(bounds: list[Code]) -> bool:
    """Whether a range with these bounds is proved not to be empty."""
    ranges = [code.kind.integers for code in bounds if code.kind.is_integer and code.kind.integers]
    if len(ranges) < len(bounds):
        return False
    first, last = ranges[0], ranges[-1]
    step = ranges[1] if len(ranges) == 3 else (1, 1)
    return (step[0] > 0 and first[1] <= last[0]) or (step[1] < 0 and first[0] >= last[1])


def is_attribute(step: syntax.Field) -> bool:
    """Whether a field can be written after a dot in Python."""
    name = step.name.value if type(step.name) is syntax.Text else ""
    is_word = name.isascii() and name.isidentifier() and name[0] != "_"
    return is_word and not keyword.iskeyword(name) and name not in _ARRAY_ATTRIBUTES


def shifts_end(node: Expression) -> bool:
    """Whether this is ``end``, perhaps with amounts added or taken away."""
    while isinstance(node, syntax.Binary) and node.operator in ("+", "-"):
        node = node.left
    return isinstance(node, syntax.End)
