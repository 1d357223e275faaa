"""Writing MATLAB's operators: as Python's where that is safe, and as functions elsewhere."""

from nntoolbox.translate import syntax
from nntoolbox.translate.code import (
    AND,
    ATOM,
    BIT_AND,
    BIT_OR,
    COMPARISON,
    LARGEST_EXACT,
    NOT,
    OR,
    POWER,
    PRODUCT,
    SIGN,
    SUM,
    Code,
)
from nntoolbox.translate.kinds import BOX, DATA, NUMBER, PLAIN, RICH, TRUTH, Kind
from nntoolbox.translate.scope import Scope

_PRECEDENCE = {
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), COMPARISON),
    **dict.fromkeys(("*", "/", "@"), PRODUCT),
    "+": SUM,
    "-": SUM,
    "**": POWER,
    "&": BIT_AND,
    "|": BIT_OR,
}
_FUNCTIONS = {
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


def _symbol(node: syntax.Binary, left: Kind, right: Kind) -> str | None:
    """The Python operator that does what MATLAB's does on these operands, if there is one."""
    operator = node.operator
    # An operand that Python does not know is wrapped, which makes it rich.
    has_rich = left.form != PLAIN or right.form != PLAIN
    if operator == "*":
        return "*" if left.is_scalar or right.is_scalar else "@" if has_rich else None
    if operator == "./" or (operator == "/" and right.is_scalar):
        return "/" if has_rich or right.is_nonzero else None
    if operator == ".^" or (operator == "^" and left.is_scalar and right.is_scalar):
        return "**" if has_rich or _is_tame_power(node) else None
    if operator in ("&", "|"):
        return operator if has_rich or (left.is_logical and right.is_logical) else None
    return None if operator in _FUNCTIONS else {".*": "*", "~=": "!="}.get(operator, operator)


def _is_tame_power(node: syntax.Binary) -> bool:
    base, exponent = syntax.literal_number(node.left), syntax.literal_number(node.right)
    if base is None or exponent is None or not (1e-3 < base < 1e3 and abs(exponent) < 100):
        return False
    return base**exponent < LARGEST_EXACT


def binary(scope: Scope, node: syntax.Binary, left: Code, right: Code) -> Code:
    """An arithmetic, comparing or element-wise logical operation."""
    symbol = _symbol(node, left.kind, right.kind)
    is_scalar = left.kind.is_scalar and right.kind.is_scalar
    is_logical = node.operator in ("&", "|") or _PRECEDENCE.get(symbol or "") == COMPARISON
    # A row and a column expand to a matrix, so only a scalar is sure to keep a vector one.
    is_vector = any(
        a.kind.is_vector and b.kind.is_scalar for a, b in ((left, right), (right, left))
    )
    both_numbers = left.kind.role == right.kind.role == NUMBER
    role = NUMBER if both_numbers and "^" not in node.operator else DATA
    if symbol is None:
        name = "power" if node.operator == "^" and is_scalar else _FUNCTIONS[node.operator]
        text = f"{scope.library(name)}({left.text}, {right.text})"
        return Code(text, Kind(RICH, role, is_scalar, is_logical, is_vector=is_vector))
    left = scope.at_least(PLAIN, left)
    if left.kind.form != BOX:
        right = scope.at_least(PLAIN, right)
    form = max(left.kind.form, right.kind.form)
    if form == RICH and symbol not in ("/", "@", "**", "&", "|"):
        form = PLAIN
    is_nonzero = symbol == "**" and _is_tame_power(node)
    precedence = _PRECEDENCE[symbol]
    before = left.within(precedence + (precedence in (COMPARISON, POWER)))
    after = right.within(SIGN if precedence == POWER else precedence + 1)
    kind = Kind(form, role, is_scalar, is_logical, is_nonzero, is_vector)
    space = "" if symbol == "**" and (before + after).replace(".", "").isalnum() else " "
    return Code(f"{before}{space}{symbol}{space}{after}", kind, precedence)


def unary(scope: Scope, operator: str, operand: Code) -> Code:
    """A sign or a negation."""
    kind = operand.kind
    if operator == "~":
        if kind.is_scalar and (kind.is_logical or kind.role == NUMBER):
            return Code(f"not {operand.within(COMPARISON + 1)}", TRUTH, NOT)
        if kind.form == PLAIN:
            return Code(
                f"{scope.library('not')}({operand.text})", Kind(RICH, DATA, kind.is_scalar, True)
            )
        operand = scope.at_least(RICH, operand)
        negated = Kind(operand.kind.form, DATA, kind.is_scalar, is_logical=True)
        return Code(f"~{operand.within(POWER + 1)}", negated, SIGN)
    if operator == "+":
        if kind.role == NUMBER and not kind.is_logical:
            return operand
        return Code(f"{scope.library('uplus')}({operand.text})", Kind(RICH, DATA, kind.is_scalar))
    if operand.precedence == SIGN and operand.text.startswith("-"):  # linters take it for --x
        return Code(f"{scope.library('uminus')}({operand.text})", Kind(RICH, DATA, kind.is_scalar))
    operand = scope.at_least(PLAIN, operand)
    form = BOX if operand.kind.form == BOX else PLAIN
    role = NUMBER if kind.role == NUMBER else DATA
    negative = Kind(form, role, kind.is_scalar, False, kind.is_nonzero, kind.is_vector)
    return Code(f"-{operand.within(POWER)}", negative, SIGN)


def transposed(scope: Scope, operand: Code, conjugates: bool) -> Code:
    """A quote, or a dot and a quote."""
    if not conjugates:
        kind = Kind(RICH, DATA, operand.kind.is_scalar)
        return Code(f"{scope.library('transpose')}({operand.text})", kind)
    operand = scope.at_least(RICH, operand)
    return Code(f"{operand.within(ATOM)}.T", operand.kind)


def short_circuit(operator: str, left: Code, right: Code) -> Code:
    """Python's ``and`` or ``or``, whose value is a truth only if both operands are."""
    word, precedence = ("and", AND) if "&" in operator else ("or", OR)
    is_truth = all(each.kind.is_logical and each.kind.is_scalar for each in (left, right))
    text = f"{left.within(precedence)} {word} {right.within(precedence)}"
    return Code(text, TRUTH if is_truth else Kind(PLAIN), precedence)
