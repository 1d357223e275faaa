"""What one script or function does with its names, wherever in its text."""

from collections import Counter

from nntoolbox.translate import syntax
from nntoolbox.translate.syntax import Block, Expression
from nntoolbox.translate.vocabulary import TAKE_SIZES


class Facts:
    """The uses of the names in a block."""

    def __init__(self, body: Block) -> None:
        self.assigned: set[str] = set()
        self.mutated: set[str] = set()  # assigned by parts
        self.first_by_parts: list[syntax.Name] = []  # first assigned by parts
        self.read_first: set[str] = set()  # read before any assignment, as a function is
        self.multiplied_up: set[str] = set()  # assigned a product of itself
        self.give_several: set[str] = set()  # asked for several outputs
        self.listings: set[str] = set()  # assigned what is likely an array of structures
        self.texts: list[str] = []
        self.fields: set[str] = set()
        self.calls: list[tuple[str, list[Expression]]] = []
        self.commands: list[tuple[str, list[Expression]]] = []  # calls that are whole statements
        self.reads: Counter[str] = Counter()
        self._passed: Counter[str] = Counter()
        self._indexed: set[str] = set()
        self.reassigned: set[str] = set()  # assigned whole
        self.used_as_data: set[str] = set()  # in ways in which no function handle is
        self.used_as_sizes: set[str] = set()
        self.has_persistent = False
        self.globals: set[str] = set()
        # Declared in a branch or a loop, so that only the run tells whether they are global.
        self.maybe_global: set[str] = set()
        self._outermost = set(map(id, body))
        self._targets: dict[int, bool] = {}
        for node in syntax.walk(body):
            self._note(node)

    def is_only_passed(self, name: str) -> bool:
        """Whether the variable is only ever handed whole to functions, or displayed."""
        return self.reads[name] == self._passed[name] and name not in self.mutated

    def is_indexed(self, name: str) -> bool:
        return name in self._indexed

    def _note(self, node: Expression) -> None:
        match node:
            case syntax.Name(name) if id(node) in self._targets:
                self._note_target(node, by_parts=self._targets[id(node)])
            case syntax.Name(name):
                self.reads[name] += 1
                if name not in self.assigned:
                    self.read_first.add(name)
                if name in ("narginchk", "nargoutchk"):  # which read the count unseen
                    self._note(syntax.Name(name.removesuffix("chk"), node.line))
            case syntax.Text(text) | syntax.String(text):
                self.texts.append(text)
            case syntax.Assign(_, targets, value):
                for target in filter(None, targets):
                    self._targets[id(syntax.root_of(target))] = type(target) is not syntax.Name
                if syntax.as_call(value)[0] in ("dir", "repmat", "regionprops", "struct"):
                    self.listings.update(_names(targets))
                if len(targets) > 1:
                    self.give_several.add(syntax.as_call(value)[0])
                if type(targets[0]) is syntax.Name and _multiplies(value, targets[0].name):
                    self.multiplied_up.add(targets[0].name)
            case syntax.For(_, variable) | syntax.Try(_, _, variable):
                self._targets[id(variable)] = False
            case syntax.Declare(_, keyword, names):
                self.has_persistent |= keyword == "persistent"
                self.assigned.update(names)
                if keyword == "global":
                    if id(node) not in self._outermost:
                        self.maybe_global.update(names)
                    self.globals.update(names)
            case syntax.Evaluate(_, value):
                self.commands.append(syntax.as_call(value))
                self._note_passed([value])
            case syntax.Paren(base, arguments):
                self.calls.append(syntax.as_call(node))
                self._note_passed(arguments)
                self._note_indexed(base)
                self._note_roles(*syntax.as_call(node))
            case syntax.Binary(_, left, right):
                self.used_as_data.update(_names([left, right]))
            case syntax.Field(base, name):
                self.fields.update(syntax.literal_texts([name]) or ())
                self._note_indexed(base)
            case syntax.Brace(base) | syntax.Transpose(base):
                self._note_indexed(base)

    def _note_target(self, node: syntax.Name, by_parts: bool) -> None:
        if by_parts:
            self.mutated.add(node.name)
            self.reads[node.name] += 1
            if node.name not in self.assigned:
                self.first_by_parts.append(node)
        else:
            self.reassigned.add(node.name)
        self.assigned.add(node.name)

    def _note_roles(self, name: str, arguments: list[Expression]) -> None:
        if name in ("size", "length", "numel", "reshape"):
            self.used_as_data.update(_names(arguments))
        if any(type(node) in (syntax.Colon, syntax.End) for node in arguments):
            self.used_as_data.add(name)
        sizes = arguments[1:] if name == "reshape" else arguments * (name in TAKE_SIZES)
        if len(sizes) > 1 and name not in self.assigned and not syntax.literal_texts(sizes[-1:]):
            self.used_as_sizes.update(_names(sizes))

    def _note_passed(self, arguments: list[Expression]) -> None:
        self._passed.update(_names(arguments))

    def _note_indexed(self, base: Expression) -> None:
        if type(base) is syntax.Name:
            self._indexed.add(base.name)


def _names(nodes: list[Expression]) -> list[str]:
    return [node.name for node in nodes if type(node) is syntax.Name]


def _multiplies(value: Expression, name: str) -> bool:
    if type(value) is not syntax.Binary:
        return False
    nodes = list(syntax.walk(value))
    has_product = any(type(n) is syntax.Binary and n.operator in ("*", ".*") for n in nodes)
    return has_product and any(type(n) is syntax.Name and n.name == name for n in nodes)
