"""Writing blocks: branches, loops and ``try``, following the variables through each."""

from collections.abc import Callable
from functools import cached_property, reduce

from nntoolbox.translate.analysis.kinds import (
    ARRAY,
    BOX,
    DATA,
    LARGEST_COUNTER,
    LOCAL,
    NUMBER,
    PLAIN,
    RICH,
    UNKNOWN,
    Kind,
    Kinds,
    merged,
    widened,
)
from nntoolbox.translate.analysis.result_kinds import RICH_NUMBER
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Block, Statement
from nntoolbox.translate.writing.expressions import has_elements
from nntoolbox.translate.writing.python_text import Code, comment_text
from nntoolbox.translate.writing.scope import Line, Scope
from nntoolbox.translate.writing.simple_statements import StatementWriter

INDENT = "    "
_LOOK_AT_ANY_VARIABLE = ("who", "whos", "eval", "evalc", "run", "input")


class BlockWriter(StatementWriter):
    """Gives the lines of Python for any statements."""

    def __init__(self, scope: Scope, return_statement: Callable[[], str]) -> None:
        super().__init__(scope)
        self._return_statement = return_statement

    def lines(self, number: int, *texts: str) -> list[Line]:
        """Lines of Python that stand for this line of the file."""
        file = self.scope.routine.file.source.name
        return [Line(part, file, number) for text in texts for part in text.split("\n")]

    def block(self, block: Block, heading: list[Line] | None = None) -> list[Line]:
        """Statements, indented under their heading if they have one."""
        lines = list(heading or [])
        indent = INDENT * bool(heading)
        for node in block:
            self.scope.line = node.line
            if isinstance(node, syntax.Comment) and node.is_trailing and lines and lines[-1].text:
                if text := comment_text(node.text):
                    lines[-1] = lines[-1]._replace(text=f"{lines[-1].text}  {text}")
                continue
            written = self._statement(node)
            lines += [each._replace(text=indent * bool(each.text) + each.text) for each in written]
        body = (each.text.strip() for each in lines[len(heading or []) :])
        if heading and not any(text and not text.startswith("#") for text in body):
            lines.append(heading[-1]._replace(text=f"{indent}pass"))
        return lines

    def _statement(self, node: Statement) -> list[Line]:
        match node:
            case syntax.Assign():
                texts = self.assignment(node)
            case syntax.Evaluate():
                texts = self.evaluation(node)
            case syntax.Declare():
                texts = self.declaration(node)
            case syntax.Comment(_, text):
                texts = [comment_text(text)]
            case syntax.Jump(_, keyword):
                texts = [self._return_statement() if keyword == "return" else keyword]
            case syntax.If(_, branches):
                return self._branches(branches, lambda test: self.expressions.condition(test).text)
            case syntax.Switch():
                return self._switch(node)
            case syntax.For():
                return self._for(node)
            case syntax.While():
                return self._loop(
                    node, lambda: f"while {self.expressions.condition(node.test).text}:"
                )
            case syntax.Try():
                return self._try(node)
            case _:
                texts = [""]
        return self.lines(node.line, *texts)

    def _branches(
        self, branches: list[syntax.Branch], test_text: Callable[[syntax.Expression], str]
    ) -> list[Line]:
        flow, lines = self.scope.flow, list[Line]()
        ends: list[Kinds] = []
        for branch in branches:
            self.scope.line = branch.line
            if branch.test is not None:
                heading = f"{'elif' if lines else 'if'} {test_text(branch.test)}:"
            else:
                heading = "else:" if lines else "if True:"
            not_taken = dict(flow.kinds)
            lines += self.block(branch.body, self.lines(branch.line, heading))
            ends.append(flow.kinds)
            flow.kinds = not_taken
        if not branches or branches[-1].test is not None:
            ends.append(flow.kinds)
        flow.kinds = reduce(merged, ends)
        return lines

    def _switch(self, node: syntax.Switch) -> list[Line]:
        subject = self.expressions.value(node.subject).text
        lines = []
        if not subject.isidentifier():
            lines, subject = self.lines(node.line, f"selector = {subject}"), "selector"

        def test_text(label: syntax.Expression) -> str:
            return (
                f"{self.scope.helper('matches')}({subject}, {self.expressions.value(label).text})"
            )

        return lines + self.block(node.comments) + self._branches(node.branches, test_text)

    def _for(self, node: syntax.For) -> list[Line]:
        scope, name = self.scope, node.variable.name
        values, kind, is_entered = self._values_of_loop(node.values)
        # A loop without passes leaves its variable empty. The values may depend on the old one.
        reads = {each.name for each in syntax.walk(node.values) if type(each) is syntax.Name}
        before: list[Line] = []
        if not is_entered and self._is_seen_after_loop(name):
            if name in reads or scope.facts.has_try or scope.is_dynamic:
                before, values = self.lines(node.line, f"selector = {values}"), "selector"
            emptied = f"{scope.define(name, ARRAY)} = {scope.helper('array')}([])"
            before += self.lines(node.line, emptied)
        elif not is_entered and scope.is_top_level and name not in reads:
            # The script never reads the variable again, but `Script.run` gives it to its caller.
            (line,) = self.lines(node.line, f"{scope.place(name, LOCAL)} = []")
            before.append(line._replace(is_in_port=False))
        return before + self._loop(
            node, lambda: f"for {scope.define(name, kind)} in {values}:", is_entered
        )

    def _values_of_loop(self, values: syntax.Expression) -> tuple[str, Kind, bool]:
        """The Python to iterate over, the kind of each value, and whether there surely is one."""
        scope = self.scope
        if isinstance(values, syntax.Range):
            bounds = [self.expressions.value(bound) for bound in values.bounds]
            text = f"{scope.helper('span')}({', '.join(code.text for code in bounds)})"
            return text, _counter(bounds), has_elements(bounds)
        code = self.expressions.value(values)
        kind = Kind(RICH, DATA) if code.kind.is_data else UNKNOWN
        if isinstance(values, syntax.Matrix) and len(values.rows) == 1 and scope.program.infers:
            are_numbers = None not in map(syntax.literal_number, values.rows[0])
            kind = RICH_NUMBER if are_numbers else kind
        if code.kind.form < BOX or code.kind.may_be_list:
            code = scope.boxed(code)
        return code.text, kind, code.kind.is_filled

    def _is_seen_after_loop(self, name: str) -> bool:
        """Whether anything may read what a loop leaves in its variable."""
        scope, routine = self.scope, self.scope.routine
        if scope.is_dynamic or scope.home_of(name) != LOCAL or name in routine.outputs:
            return True
        return self._may_look_at_any_variable or scope.facts.is_seen_after_loop(name)

    @cached_property
    def _may_look_at_any_variable(self) -> bool:
        scope = self.scope
        if scope.is_top_level and (scope.program.reaches_base or scope.program.starting_variables):
            return True
        for function, arguments in scope.facts.commands + scope.facts.calls:
            called = self.expressions.routine_named(function)
            words = syntax.literal_texts(arguments[1:]) or ["*"]
            saves_all = function == "save" and not all(map(str.isidentifier, words))
            is_computed = function == "exist" and not syntax.literal_texts(arguments[:1])
            if saves_all or is_computed or (called and not called.node):
                return True
        return not scope.facts.reads.keys().isdisjoint(_LOOK_AT_ANY_VARIABLE)

    def _loop(
        self, node: syntax.For | syntax.While, heading: Callable[[], str], is_entered: bool = False
    ) -> list[Line]:
        """Write the loop again until what is known at its head holds for every pass."""
        scope, flow = self.scope, self.scope.flow
        head = merged(flow.kinds, scope.loop_heads.get(id(node), flow.kinds))
        while True:
            notes, flow.kinds, scope.line = scope.notes.copy(), dict(head), node.line
            with flow.watching() as seen:
                body = self.block(node.body, self.lines(node.line, heading()))
            if seen == head:
                break
            head, scope.notes = widened(head, seen), notes
        scope.loop_heads[id(node)] = head
        jumps = any(type(each) is syntax.Jump for each in syntax.walk(node.body))
        if jumps or not is_entered:  # otherwise the loop ends where its last pass does
            flow.kinds = dict(head)
        return body

    def _try(self, node: syntax.Try) -> list[Line]:
        scope, flow = self.scope, self.scope.flow
        with flow.watching() as seen:
            lines = self.block(node.body, self.lines(node.line, "try:"))
        succeeded, flow.kinds = flow.kinds, seen
        caught = f"{scope.helper('caught')}(failure)"
        if node.variable:
            caught = f"{scope.define(node.variable.name, UNKNOWN)} = {caught}"
        heading = f"except {scope.helper('ScriptError')} as failure:"
        lines += self.lines(node.line, heading, INDENT + caught)
        handler = self.block(node.handler)
        flow.kinds = merged(succeeded, flow.kinds)
        return lines + indented(handler)


def indented(lines: list[Line]) -> list[Line]:
    """The lines, one level further in."""
    return [each._replace(text=INDENT * bool(each.text) + each.text) for each in lines]


def _counter(bounds: list[Code]) -> Kind:
    """The kind of a loop's variable that runs over a range."""
    first, *step, last = (code.kind for code in bounds)
    rises = not step or (step[0].is_integer and (step[0].integers or (0, 0))[0] > 0)
    low, high = -LARGEST_COUNTER, LARGEST_COUNTER
    if rises and first.is_integer and first.integers:
        low = min(max(low, first.integers[0]), high)
    if rises and last.is_integer and last.integers:
        high = max(min(high, last.integers[1]), low)
    # The range has the class of its bounds, which may be single, an integer class or text.
    are_doubles = all(code.kind.role == NUMBER for code in bounds)
    return Kind(
        PLAIN,
        NUMBER if are_doubles else DATA,
        is_scalar=True,
        is_numeric=first.is_numeric or last.is_numeric,
        is_nonzero=low > 0,
        is_integer=are_doubles and _stays_small(bounds),
        integers=(low, high),
    )


def _stays_small(bounds: list[Code]) -> bool:
    """Whether a loop surely counts in Python's integers."""
    return all(
        code.kind.is_integer and max(map(abs, code.kind.integers or ())) <= LARGEST_COUNTER
        for code in bounds
    )
