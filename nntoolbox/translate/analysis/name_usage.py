"""What one script or function does with its names, wherever in its text."""

import re
from collections import Counter, defaultdict

from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Block, Expression

IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def always_assigns(block: Block, name: str) -> bool:
    """Whether every path through the block assigns the variable, or ends in ``error``."""
    for node in block:
        match node:
            case syntax.Assign(targets=targets):
                if name in (syntax.root_of(each).name for each in targets if each is not None):
                    return True
            case syntax.Evaluate(value=value) if syntax.as_call(value)[0] == "error":
                return True
            case syntax.If(branches=branches) | syntax.Switch(branches=branches):
                has_else = bool(branches) and branches[-1].test is None
                if has_else and all(always_assigns(each.body, name) for each in branches):
                    return True
        jumps = (each for each in syntax.walk(node) if type(each) is syntax.Jump)
        if any(jump.keyword == "return" for jump in jumps):
            return False
    return False


class Facts:
    """The uses of the names in a block."""

    def __init__(self, body: Block) -> None:
        self.assigned: set[str] = set()
        self.lines_assigning: dict[str, list[int]] = defaultdict(list)
        self.mutated: set[str] = set()  # assigned by parts
        self.first_by_parts: list[syntax.Name] = []  # first assigned by parts
        self.read_first: set[str] = set()  # read before any assignment, as a function is
        self.give_several: set[str] = set()  # asked for several outputs
        self.texts: list[str] = []
        self.fields: set[str] = set()
        self.calls: list[tuple[str, list[Expression]]] = []
        self.commands: list[tuple[str, list[Expression]]] = []  # calls that are whole statements
        self.reads: Counter[str] = Counter()
        self._passed: Counter[str] = Counter()
        self._indexed: set[str] = set()
        self.has_try = False
        self._hold_handles: set[str] = set()
        self.has_persistent = False
        self.globals: set[str] = set()
        # Declared in a branch or a loop, so that only the run tells whether they are global.
        self.maybe_global: set[str] = set()
        self._outermost = set(map(id, body))
        self._targets: dict[int, bool] = {}
        self._occurrences: Counter[str] = Counter()
        self._within_own_loop: Counter[str] = Counter()
        for node in syntax.walk(body):
            self._note(node)
        self.quoted_words = {word for text in self.texts for word in IDENTIFIER.findall(text)}

    @property
    def displays_handle(self) -> bool:
        """Whether a variable that is given an anonymous function is also displayed."""
        shown = {name for name, arguments in self.commands if not arguments}
        for name, arguments in self.calls:
            shown.update(_names(arguments) if name in ("disp", "display", "char") else ())
        return not shown.isdisjoint(self._hold_handles)

    def is_seen_after_loop(self, name: str) -> bool:
        """Whether a loop's variable is mentioned anywhere but in the loops that count it."""
        return self._occurrences[name] > self._within_own_loop[name] or name in self.quoted_words

    def is_only_passed(self, name: str) -> bool:
        """Whether the variable is only ever handed whole to functions, or displayed."""
        return self.reads[name] == self._passed[name] and name not in self.mutated

    def is_indexed(self, name: str) -> bool:
        return name in self._indexed

    def _note(self, node: Expression) -> None:
        if type(node) is syntax.Name:
            self._occurrences[node.name] += 1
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
                if type(value) is syntax.Lambda and targets[0] is not None:
                    self._hold_handles.add(syntax.as_call(syntax.root_of(targets[0]))[0])
                if len(targets) > 1:
                    self.give_several.add(syntax.as_call(value)[0])
            case syntax.For(_, variable, _, body):
                self._targets[id(variable)] = False
                self._note_loop(variable.name, body)
            case syntax.Try(_, _, variable):
                self._targets[id(variable)] = False
                self.has_try = True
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
        self.assigned.add(node.name)
        self.lines_assigning[node.name].append(node.line)

    def _note_loop(self, name: str, body: Block) -> None:
        nodes = list(syntax.walk(body))
        if not any(type(node) is syntax.For and node.variable.name == name for node in nodes):
            self._within_own_loop[name] += 1 + _names(nodes).count(name)

    def _note_passed(self, arguments: list[Expression]) -> None:
        self._passed.update(_names(arguments))

    def _note_indexed(self, base: Expression) -> None:
        if type(base) is syntax.Name:
            self._indexed.add(base.name)


def _names(nodes: list[Expression]) -> list[str]:
    return [node.name for node in nodes if type(node) is syntax.Name]
