"""Writing MATLAB's operators: as Python's where that is proved safe, and as functions elsewhere."""

import operator as python

from nntoolbox.translate.analysis.kinds import (
    BOX,
    DATA,
    LARGEST_INTEGER,
    NUMBER,
    PLAIN,
    RICH,
    TRUTH,
    UNKNOWN,
    Bounds,
    Kind,
)
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.writing.python_text import (
    ATOM,
    BIT_AND,
    BIT_OR,
    COMPARISON,
    NOT,
    POWER,
    PRODUCT,
    SIGN,
    SUM,
    Code,
)
from nntoolbox.translate.writing.scope import Scope

_PRECEDENCE = {
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), COMPARISON),
    **dict.fromkeys(("*", "/", "@"), PRODUCT),
    "+": SUM,
    "-": SUM,
    "**": POWER,
    "&": BIT_AND,
    "|": BIT_OR,
}
_COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "~=": "ne"}
_AS_IN_PYTHON = {"+": "plus", "-": "minus", ".*": "times", **_COMPARISONS}
_FUNCTIONS = {
    **_AS_IN_PYTHON,
    "*": "mtimes",
    "/": "mrdivide",
    "./": "rdivide",
    "\\": "mldivide",
    ".\\": "ldivide",
    "^": "mpower",
    ".^": "power",
    "&": "and",
    "|": "or",
}
_ON_INTEGERS = {"+": python.add, "-": python.sub, "*": python.mul}


def is_comparison(node: syntax.Expression) -> bool:
    return isinstance(node, syntax.Binary) and node.operator in _COMPARISONS


def _symbol(node: syntax.Binary, left: Kind, right: Kind) -> str | None:
    """The Python operator that does what MATLAB's does on these operands, if there is one."""
    operator = node.operator
    if operator in _AS_IN_PYTHON:
        return {".*": "*", "~=": "!="}.get(operator, operator)
    # An operand that Python does not know is wrapped, which makes it rich.
    has_rich = left.form != PLAIN or right.form != PLAIN
    if operator == "*" and (left.is_scalar or right.is_scalar):
        return "*"
    if operator == "*":
        return "@" if has_rich else None
    if operator == "./" or (operator == "/" and right.is_scalar):
        return "/" if has_rich or right.is_nonzero else None
    if operator == ".^" or (operator == "^" and left.is_scalar and right.is_scalar):
        return "**" if has_rich or _tame_power(node) else None
    if operator in ("&", "|"):
        return operator if has_rich or (left.is_logical and right.is_logical) else None
    return None


def _tame_power(node: syntax.Binary) -> float | None:
    """The value of a power of two literal numbers, if Python surely gives what MATLAB does."""
    base, exponent = syntax.literal_number(node.left), syntax.literal_number(node.right)
    if base is None or exponent is None or not (1e-3 < base < 1e3 and abs(exponent) < 100):
        return None
    return base**exponent if base**exponent <= LARGEST_INTEGER else None


def _exact_range(symbol: str, left: Bounds, right: Bounds) -> Bounds | None:
    """The range of an operation on Python's integers, if they give what doubles would."""
    (low, high), (other_low, other_high) = left, right
    can_give_minus_zero = (low <= 0 <= high and other_low < 0) or (
        other_low <= 0 <= other_high and low < 0
    )
    if symbol == "*" and can_give_minus_zero:
        return None
    ends = [_ON_INTEGERS[symbol](a, b) for a in left for b in right]
    # Counting in ones, no program lives to get from the limit to where doubles start to round.
    if symbol != "*" and other_low >= -1 and other_high <= 1:
        ends = [max(-LARGEST_INTEGER, min(end, LARGEST_INTEGER)) for end in ends]
    return (min(ends), max(ends)) if max(map(abs, ends)) <= LARGEST_INTEGER else None


def _as_double(scope: Scope, code: Code) -> Code:
    """Convert a possible Python integer to a double, so that it rounds as in MATLAB."""
    kind = code.kind.as_object(PLAIN)
    if code.text.lstrip("-").isdigit():
        return code._replace(text=f"{code.text}.0", kind=kind)
    return Code(f"float({code.text})", kind) if kind.role == NUMBER else scope.boxed(code)


def _result(operator: str, left: Kind, right: Kind) -> Kind:
    """What is proved about the result of an operation."""
    is_logical = operator in ("&", "|") or operator in _COMPARISONS
    are_numbers = left.role == right.role == NUMBER
    # A row and a column expand to a matrix, so only a scalar is sure to keep the other's shape.
    kept = UNKNOWN
    if right.is_scalar and operator not in ("^", "\\"):
        kept = left
    elif left.is_scalar and operator not in ("^", "/"):
        kept = right
    return Kind(
        RICH,
        NUMBER if are_numbers and "^" not in operator else DATA,  # a power may be complex
        is_scalar=left.is_scalar and right.is_scalar,
        is_logical=is_logical,
        is_numeric=not is_logical,
        is_vector=kept.is_vector,
        is_filled=kept.is_filled,
    )


def binary(scope: Scope, node: syntax.Binary, left: Code, right: Code) -> Code:
    """An arithmetic, comparing or element-wise logical operation."""
    kind = _result(node.operator, left.kind, right.kind)
    symbol = _symbol(node, left.kind, right.kind) if scope.program.infers else None
    if symbol is None:
        name = "power" if node.operator == "^" and kind.is_scalar else _FUNCTIONS[node.operator]
        return Code(f"{scope.library(name)}({left.text}, {right.text})", kind)
    left = scope.at_least(PLAIN, left)
    if left.kind.form != BOX:
        right = scope.at_least(PLAIN, right)
    if symbol in _ON_INTEGERS and left.kind.integers and right.kind.integers:
        if bounds := _exact_range(symbol, left.kind.integers, right.kind.integers):
            is_integer = left.kind.is_integer and right.kind.is_integer
            is_nonzero = is_integer and (bounds[0] > 0 or bounds[1] < 0)
            kind = kind._replace(integers=bounds, is_integer=is_integer, is_nonzero=is_nonzero)
        elif not left.text.isdigit() and (right.text.isdigit() or left.kind.role != NUMBER):
            right = _as_double(scope, right)
        else:
            left = _as_double(scope, left)
    form = max(left.kind.form, right.kind.form)
    if form == RICH and symbol not in ("/", "@", "**", "&", "|"):
        form = PLAIN
    if form == PLAIN and kind.is_logical:
        kind = kind._replace(integers=(0, 1))
    if symbol == "**" and (power := _tame_power(node)):
        kind = kind._replace(role=NUMBER, is_nonzero=True)
        if left.kind.integers and right.kind.integers and power >= 1:
            kind = kind._replace(integers=(round(power), round(power)))
    precedence = _PRECEDENCE[symbol]
    before = left.within(precedence + (precedence in (COMPARISON, POWER)))
    after = right.within(SIGN if precedence == POWER else precedence + 1)
    space = "" if symbol == "**" and (before + after).replace(".", "").isalnum() else " "
    return Code(f"{before}{space}{symbol}{space}{after}", kind._replace(form=form), precedence)


def unary(scope: Scope, operator: str, operand: Code) -> Code:
    """A sign or a negation."""
    given = operand.kind
    kind = Kind(
        RICH,
        DATA,
        is_scalar=given.is_scalar,
        is_logical=operator == "~",
        is_numeric=operator != "~",
        is_vector=given.is_vector,
        is_filled=given.is_filled,
    )
    code = None
    if scope.program.infers and operator == "~":
        code = _negation(scope, operand, kind)
    elif scope.program.infers and operator == "-":
        code = _negative(scope, operand, kind)
    elif given.role == NUMBER and given.is_numeric:
        code = operand
    function = {"~": "not", "+": "uplus", "-": "uminus"}[operator]
    return code or Code(f"{scope.library(function)}({operand.text})", kind)


def is_safe_test(kind: Kind) -> bool:
    """Whether Python's test of truth is MATLAB's, which takes NaN for an error."""
    return kind.form >= RICH or (kind.form == PLAIN and (kind.is_logical or kind.is_integer))


def _negation(scope: Scope, operand: Code, kind: Kind) -> Code | None:
    given = operand.kind
    if given.is_scalar and (given.is_logical or given.role == NUMBER) and is_safe_test(given):
        return Code(f"not {operand.within(COMPARISON + 1)}", TRUTH, NOT)
    if given.form == PLAIN:
        return None
    operand = scope.at_least(RICH, operand)
    return Code(f"~{operand.within(POWER + 1)}", kind._replace(form=operand.kind.form), SIGN)


def _negative(scope: Scope, operand: Code, kind: Kind) -> Code | None:
    if operand.precedence == SIGN and operand.text.startswith("-"):  # linters take it for --x
        return None
    operand = scope.at_least(PLAIN, operand)
    if bounds := operand.kind.integers:
        if bounds[0] <= 0 <= bounds[1]:  # an integer has no negative zero
            operand = _as_double(scope, operand)
        else:
            negated = (-bounds[1], -bounds[0])
            kind = kind._replace(integers=negated, is_integer=operand.kind.is_integer)
    kind = kind._replace(
        form=BOX if operand.kind.form == BOX else PLAIN,
        role=NUMBER if operand.kind.role == NUMBER else DATA,
        is_nonzero=operand.kind.is_nonzero,
    )
    return Code(f"-{operand.within(POWER)}", kind, SIGN)


def transposed(scope: Scope, operand: Code, conjugates: bool) -> Code:
    """A quote, or a dot and a quote."""
    if conjugates and scope.program.infers:
        operand = scope.at_least(RICH, operand)
        return Code(f"{operand.within(ATOM)}.T", operand.kind.as_object(operand.kind.form))
    function = scope.library("ctranspose" if conjugates else "transpose")
    kind = operand.kind.as_object(RICH) if operand.kind.is_data else UNKNOWN
    return Code(f"{function}({operand.text})", kind)
