"""The rules of ruff that a port can break only by keeping the script's own logic as written.

Merging two nested ``if`` statements or dropping an unused variable is for the script's author to
do, so a ported file that may break such a rule says so once, at the top.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise


def waived_rules(python: str) -> list[str]:
    """The codes of the rules that this text may break. Some may turn out not to apply."""
    try:
        tree = ast.parse(python)
        return sorted({rule for node in ast.walk(tree) for rule in _rules(node)})
    except (SyntaxError, RecursionError, MemoryError):  # too intricate: reported when it is run
        return []


def _rules(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.If():
            yield from _if_rules(node)
        case ast.Compare(left, _, [right]):
            if all(isinstance(side, ast.Constant) for side in (left, right)):
                yield "PLR0133"
            if isinstance(left, ast.Name) and _same(left, right):
                yield "PLR0124"
            if any(isinstance(side, ast.Name) and side.id == "nan" for side in (left, right)):
                yield "PLW0177"
        case ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not())):
            yield "SIM208"
        case ast.BoolOp(_, values):
            yield from _logic_rules(values)
        case ast.Assign([ast.Name() as target], value) if _same(target, value):
            yield "PLW0127"
        case ast.Assign([ast.List(targets)]):
            named = [each.id for each in targets if isinstance(each, ast.Name) and each.id != "_"]
            yield from ["PLW0128"] * (len(set(named)) < len(named))
        case ast.For(target, values):
            shared = _names(target, ast.expr_context) & _names(values, ast.Load)
            yield from ["B020"] * bool(shared)
        case ast.FunctionDef():
            yield from _function_rules(node)


def _same(first: ast.AST, second: ast.AST) -> bool:
    return ast.dump(first).replace("Store", "Load") == ast.dump(second).replace("Store", "Load")


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _if_rules(node: ast.If) -> Iterator[str]:
    match node:
        case ast.If(_, [ast.If(orelse=[])], []):
            yield "SIM102"
        case ast.If(ast.Compare(left, _, [right]), [ast.Assign([target], value)], []):
            if any(_same(target, a) and _same(value, b) for a, b in ((left, right), (right, left))):
                yield "PLR1730"
        case ast.If(_, body, [ast.If(_, following)]):
            if len(body) == len(following) and all(map(_same, body, following)):
                yield "SIM114"


def _logic_rules(values: list[ast.expr]) -> Iterator[str]:
    if any(isinstance(value, ast.Constant) for value in values):
        yield from ("SIM222", "SIM223")
    for first, second in pairwise(values):
        if isinstance(first, ast.Compare) and isinstance(second, ast.Compare):
            sides = (first.comparators[0], second.left)
            yield from ["PLR1716"] * (isinstance(sides[0], ast.Name) and _same(*sides))
    negated = [v.operand for v in values if isinstance(v, ast.UnaryOp) and type(v.op) is ast.Not]
    if any(_same(value, other) for value in values for other in negated):
        yield from ("SIM220", "SIM221")


def _function_rules(node: ast.FunctionDef) -> Iterator[str]:
    if _names(node, ast.Store) - _names(node, ast.Load) - {"_"}:
        yield from ("F841", "RUF059")
    loops = {ast.unparse(each.target) for each in ast.walk(node) if isinstance(each, ast.For)}
    if not loops.isdisjoint(argument.arg for argument in node.args.args):
        yield "PLR1704"
