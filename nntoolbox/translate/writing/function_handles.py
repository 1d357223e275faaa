"""Writing function handles and anonymous functions."""

from nntoolbox.translate.analysis.kinds import CALLABLE, LOCAL, NETWORK, RICH, UNKNOWN
from nntoolbox.translate.analysis.result_kinds import HANDLE
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.writing.calls import EITHER, VARIABLE, CallWriter
from nntoolbox.translate.writing.python_names import python_name
from nntoolbox.translate.writing.python_text import Code, text_literal


class HandleWriter(CallWriter):
    """Writes any expression."""

    keeps_source = False  # an anonymous function is to be displayed, so it needs its text

    def handle(self, node: syntax.Lambda | syntax.HandleTo) -> Code:
        scope = self.scope
        if isinstance(node, syntax.Lambda):
            return Code(f"{scope.helper('handle')}({', '.join(self._lambda(node))})", HANDLE)
        name = node.target.name
        routine = self.routine_named(name)
        if routine and routine.node:
            return Code(f"{scope.helper('handle')}({routine.reference})", HANDLE)
        if not self.is_function(name):
            scope.report("unsupported", name)
        return Code(f"{scope.helper('handle')}({text_literal(name)})", HANDLE)

    def _lambda(self, node: syntax.Lambda) -> list[str]:
        """The arguments of ``handle``: the function, then the variables that it captures."""
        scope, program = self.scope, self.scope.program
        used = dict.fromkeys(_free_names(node))
        captured = {name: code for name in used if (code := self._captured(name))}
        outer, indexed = scope.lambda_names, self.indexed
        self.indexed = []
        scope.lambda_names = dict.fromkeys(node.parameters, UNKNOWN)
        for name, (_, kind, _) in captured.items():
            role = CALLABLE if kind.role == NETWORK else kind.role
            scope.lambda_names[name] = kind.as_object(RICH)._replace(role=role)
        passes_on = program.asks_handles_for_several and type(node.body) is syntax.Paren
        body = self.chain(node.body, "nargout") if passes_on else self.value(node.body)
        scope.lambda_names, self.indexed = outer, indexed
        parameters = parameter_list(node.parameters, "")
        keywords = [python_name(name) for name in captured] + ["nargout=1"] * passes_on
        if keywords:
            parameters += ["*", *keywords]
        arguments = [f"lambda{' ' * bool(parameters)}{', '.join(parameters)}: {body.text}"]
        if self.keeps_source or self._may_be_displayed():
            arguments.append(text_literal(node.source))
        return arguments + [f"{python_name(name)}={code.text}" for name, code in captured.items()]

    def _may_be_displayed(self) -> bool:
        """Whether the program may show a handle's text somewhere, or work with it."""
        program = self.scope.program
        return program.shows_handles or not program.infers

    def _captured(self, name: str) -> Code | None:
        """The value that an anonymous function captures for a name that may be a variable."""
        scope, meaning = self.scope, self.meaning(name)
        if meaning == EITHER:
            return Code(self.either(name), UNKNOWN._replace(may_be_function=True))
        if meaning != VARIABLE:
            return None
        kind = scope.kind_of(name)
        if (kind and kind.is_certain) or name in scope.lambda_names:
            return self.chain(syntax.Name(name, scope.line))
        # A missing variable is an error only when the function is called, and reads it.
        if kind is None or kind.home != LOCAL:
            self.chain(syntax.Name(name, scope.line))
            arguments = f"{scope.workspace()}, {text_literal(name)}"
            return Code(f"{scope.helper('if_assigned')}({arguments})", UNKNOWN)
        scope.notes.unbound.add(name)
        return self.chain(syntax.Name(name, scope.line))


def _free_names(node: syntax.Lambda) -> list[str]:
    """The names in an anonymous function that are not parameters, its own or an inner one's."""
    names, pending = [], [node.body]
    while pending:
        part = pending.pop()
        if type(part) is syntax.Name:
            names.append(part.name)
        elif type(part) is syntax.Lambda:
            names += _free_names(part)
        elif type(part) is not syntax.HandleTo:
            pending += syntax.children(part)[::-1]
    return [name for name in names if name not in node.parameters]


def parameter_list(names: list[str], default: str) -> list[str]:
    """Python's parameters for MATLAB's. The runtime gathers ``varargin`` into one cell."""
    return [
        (f"_{place}" if name == "~" else python_name(name)) + default
        for place, name in enumerate(names, 1)
    ]
