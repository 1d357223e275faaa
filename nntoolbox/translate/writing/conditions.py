"""Writing the test of an ``if`` or a ``while``, where even ``&`` and ``|`` stop early."""

from collections.abc import Callable

from nntoolbox.translate.analysis.kinds import DATA, NUMBER, PLAIN, RICH, TRUTH, Kind
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.writing import operators
from nntoolbox.translate.writing.python_text import AND, OR, Code
from nntoolbox.translate.writing.scope import Scope

_ELEMENTWISE = ("+", "-", "<", "<=", ">", ">=", "==", "~=")


class ConditionWriter:
    """Writes Python whose truth is that of a MATLAB expression."""

    def __init__(self, scope: Scope, value: Callable[[Expression], Code]) -> None:
        self.scope, self._value = scope, value

    def write(self, node: Expression, keeps_elements: bool = False) -> Code:
        """With `keeps_elements`, an array's elements stay apart, since a ``|`` combines them."""
        if not isinstance(node, syntax.Binary) or node.operator not in ("&&", "||", "&", "|"):
            return self._testable(self._value(node), keeps_elements)
        if node.operator in ("&&", "||"):
            return _joined(node.operator, self.write(node.left), self.write(node.right))
        left = self.write(node.left, keeps_elements or node.operator == "|")
        if left.kind.is_scalar or (node.operator == "&" and not keeps_elements):
            return _joined(node.operator, left, self.write(node.right, keeps_elements))
        if self._needs_no_early_stop(node):
            return self._testable(self._value(node), keeps_elements)
        # MATLAB skips the right side only if the left one is a scalar, which is not known yet.
        right = self.write(node.right, keeps_elements=True)
        if node.operator == "|":
            test, word, function = self.scope.helper("is_true_scalar"), "or", "or"
        else:
            test, word, function = f"not {self.scope.helper('is_false_scalar')}", "and", "and"
        both = f"{self.scope.library(function)}(_left, {right.text})"
        text = f"{test}(_left := {left.text}) {word} {both}"
        return Code(text, Kind(PLAIN), OR if word == "or" else AND)

    def _testable(self, code: Code, keeps_elements: bool) -> Code:
        if operators.is_safe_test(code.kind):
            return code
        if code.kind.form != PLAIN or (keeps_elements and not code.kind.is_scalar):
            return self.scope.at_least(RICH, code)
        return Code(f"{self.scope.helper('is_true')}({code.text})", TRUTH)

    def _needs_no_early_stop(self, node: syntax.Binary) -> bool:
        """Whether both sides of an element-wise and/or can safely be evaluated."""
        left, right = self._variables_in(node.left), self._variables_in(node.right)
        if left is None or right is None:
            return False
        return right <= left and operators.is_comparison(node.right)

    def _variables_in(self, expression: Expression) -> set[str] | None:
        """The variables of an expression that only adds and compares them, element by element."""
        names = set()
        for node in syntax.walk(expression):
            if type(node) is syntax.Name:
                kind = self.scope.kind_of(node.name)
                if kind is None or not kind.is_certain or kind.may_be_function:
                    return None
                names.add(node.name)
            elif type(node) is not syntax.Number:
                is_operation = isinstance(node, syntax.Binary | syntax.Unary)
                if not (is_operation and node.operator in _ELEMENTWISE):
                    return None
        return names


def _joined(operator: str, left: Code, right: Code) -> Code:
    """Python's ``and`` or ``or``, whose value is one of its operands."""
    word, precedence = ("and", AND) if "&" in operator else ("or", OR)
    text = f"{left.within(precedence)} {word} {right.within(precedence)}"
    is_scalar = left.kind.is_scalar and right.kind.is_scalar
    if is_scalar and left.kind.is_logical and right.kind.is_logical:
        are_numbers = left.kind.role == right.kind.role == NUMBER
        return Code(text, TRUTH if are_numbers else TRUTH._replace(role=DATA), precedence)
    return Code(text, Kind(PLAIN, is_scalar=is_scalar), precedence)
