"""Writing blocks: branches, loops and ``try``, following the variables through each."""

from collections.abc import Callable

from nntoolbox.translate import syntax, vocabulary
from nntoolbox.translate.code import comment_text
from nntoolbox.translate.facts import Facts
from nntoolbox.translate.kinds import BOX, DATA, PYTHON_NUMBER, RICH, UNKNOWN, Kind, Kinds, merged
from nntoolbox.translate.scope import Line, Scope
from nntoolbox.translate.statements import StatementWriter
from nntoolbox.translate.syntax import Block, Statement

INDENT = "    "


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
        before = flow.kinds
        after: Kinds | None = None if branches and branches[-1].test is None else dict(before)
        for branch in branches:
            flow.kinds, self.scope.line = dict(before), branch.line
            if branch.test is not None:
                heading = f"{'elif' if lines else 'if'} {test_text(branch.test)}:"
            else:
                heading = "else:" if lines else "if True:"
            lines += self.block(branch.body, self.lines(branch.line, heading))
            after = flow.kinds if after is None else merged(after, flow.kinds)
        flow.kinds = after or {}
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
        if isinstance(node.values, syntax.Range) and type(node.values.bounds[0]) is not syntax.Text:
            bounds = node.values.bounds
            values = f"{scope.helper('span')}({', '.join(self.expressions.texts(bounds))})"
            rises = all((syntax.literal_number(bound) or 0) > 0 for bound in bounds[:-1])
            kind = PYTHON_NUMBER._replace(is_nonzero=rises)
        else:
            values = scope.at_least(BOX, self.expressions.value(node.values)).text
            is_row = isinstance(node.values, syntax.Matrix) and len(node.values.rows) == 1
            is_row = is_row and None not in map(syntax.literal_number, node.values.rows[0])
            kind = PYTHON_NUMBER._replace(form=RICH) if is_row else Kind(RICH, DATA)
        return self._loop(node, lambda: f"for {scope.define(name, kind)} in {values}:")

    def _loop(self, node: syntax.For | syntax.While, heading: Callable[[], str]) -> list[Line]:
        """Write the loop again until what is known at its head holds for every pass."""
        scope, flow = self.scope, self.scope.flow
        lines = self.lines(node.line, *self._prepare_growth(node))
        head = merged(flow.kinds, scope.loop_heads.get(id(node), flow.kinds))
        while True:
            notes, flow.kinds, scope.line = scope.notes.copy(), dict(head), node.line
            with flow.watching() as seen:
                body = self.block(node.body, self.lines(node.line, heading()))
            if seen == head:
                break
            head, scope.notes = seen, notes
        scope.loop_heads[id(node)], flow.kinds = head, dict(head)
        return lines + body

    def _prepare_growth(self, loop: Statement) -> list[str]:
        """Make, ahead of a loop, the arrays that it grows from nothing."""
        facts = Facts([loop])
        if not facts.reads.keys().isdisjoint({"exist", "load", *vocabulary.CLEARERS}):
            return []
        return [line for variable in facts.first_by_parts for line in self.prepare(variable.name)]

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
        return lines + [
            each._replace(text=INDENT * bool(each.text) + each.text) for each in handler
        ]
