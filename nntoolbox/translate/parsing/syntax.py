"""The tree that the parser builds."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

# mypy cannot follow named tuples that refer to each other through a union.
Expression = Any
Statement = Any
Block = list[Statement]


class Number(NamedTuple):
    text: str

    @property
    def is_imaginary(self) -> bool:
        return self.text[-1] in "ijIJ"

    @property
    def value(self) -> float:
        return float(self.text.lower().rstrip("ij").replace("d", "e"))


class Text(NamedTuple):
    value: str


class String(NamedTuple):
    value: str


class Name(NamedTuple):
    name: str
    line: int


class Colon(NamedTuple):
    """A colon alone, as a subscript."""


class End(NamedTuple):
    line: int


class Unary(NamedTuple):
    operator: str
    operand: Expression


class Transpose(NamedTuple):
    operand: Expression
    conjugates: bool


class Binary(NamedTuple):
    operator: str
    left: Expression
    right: Expression


class Range(NamedTuple):
    bounds: list[Expression]


class Matrix(NamedTuple):
    rows: list[list[Expression]]


class NumberTable(NamedTuple):
    rows: str  # one to a line, with commas


class CellLiteral(NamedTuple):
    rows: list[list[Expression]]


class Paren(NamedTuple):
    """A call or an index: which one is known only once names are resolved."""

    base: Expression
    arguments: list[Expression]


class Brace(NamedTuple):
    base: Expression
    arguments: list[Expression]


class Field(NamedTuple):
    base: Expression
    name: Expression  # a Text, unless the name is computed


class Lambda(NamedTuple):
    parameters: list[str]
    body: Expression
    source: str


class HandleTo(NamedTuple):
    target: Name


class Assign(NamedTuple):
    line: int
    targets: list[Expression | None]
    value: Expression
    is_shown: bool
    is_bracketed: bool = False


class Evaluate(NamedTuple):
    line: int
    value: Expression
    is_shown: bool


class Branch(NamedTuple):
    """One arm of an ``if`` or a ``switch``. The last may have no test."""

    line: int
    test: Expression | None
    body: Block


class If(NamedTuple):
    line: int
    branches: list[Branch]


class Switch(NamedTuple):
    line: int
    subject: Expression
    comments: Block
    branches: list[Branch]


class For(NamedTuple):
    line: int
    variable: Name
    values: Expression
    body: Block
    is_parallel: bool = False  # a parfor, which runs as any other loop does


class While(NamedTuple):
    line: int
    test: Expression
    body: Block


class Try(NamedTuple):
    line: int
    body: Block
    variable: Name | None
    handler: Block


class Jump(NamedTuple):
    line: int
    keyword: str


class Declare(NamedTuple):
    line: int
    keyword: str
    names: list[str]


class Comment(NamedTuple):
    line: int
    text: str
    is_trailing: bool


class Blank(NamedTuple):
    line: int


class Function(NamedTuple):
    line: int
    name: str
    parameters: list[str]
    outputs: list[str]
    body: Block
    comments: Block
    nested: list[Any]


def children(node: Sequence[Any]) -> list[Any]:
    """The nodes directly inside a node or a list, with an assignment's value before its targets."""
    parts = (node.value, node.targets) if type(node) is Assign else node
    found = []
    for part in parts:
        if isinstance(part, list):
            found += children(part)
        elif isinstance(part, tuple):
            found.append(part)
    return found


def walk(root: Sequence[Any]) -> Iterator[Any]:
    """Every node of a tree or of a list of trees, in the order in which they run."""
    pending = children(root)[::-1] if isinstance(root, list) else [root]
    while pending:
        node = pending.pop()
        yield node
        if type(node) not in (Number, Name, Text):
            pending += children(node)[::-1]


def root_of(target: Expression) -> Expression:
    """What a chain of indices and fields starts from."""
    while isinstance(target, Paren | Brace | Field):
        target = target.base
    return target


def steps_of(chain: Expression) -> list[Expression]:
    """The indices and fields of a chain, from its root outwards."""
    steps = []
    while isinstance(chain, Paren | Brace | Field):
        steps.append(chain)
        chain = chain.base
    return steps[::-1]


def as_call(node: Expression) -> tuple[str, list[Expression]]:
    """The name and arguments of ``name`` or ``name(...)``; no name for anything else."""
    if isinstance(node, Paren) and isinstance(node.base, Name):
        return node.base.name, node.arguments
    return node.name if isinstance(node, Name) else "", []


def literal_texts(nodes: list[Expression]) -> list[str] | None:
    """The texts, if every node is written out as one."""
    if all(isinstance(node, Text | String) for node in nodes):
        return [node.value for node in nodes]
    return None


def literal_number(node: Expression) -> float | None:
    """The value of a real number that is written out, with or without a sign."""
    if isinstance(node, Unary) and node.operator in "+-" and isinstance(node.operand, Number):
        value = literal_number(node.operand)
        return -value if value and node.operator == "-" else value
    return node.value if isinstance(node, Number) and not node.is_imaginary else None


def is_empty_brackets(node: Expression) -> bool:
    """Whether a node is ``[]`` or ``''``, either of which deletes when it is assigned."""
    return (isinstance(node, Matrix) and not node.rows) or (type(node) is Text and not node.value)
