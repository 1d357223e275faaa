"""Deciding whether a name is a variable or a function, and writing calls and handles."""

from nntoolbox.translate import syntax, vocabulary
from nntoolbox.translate.code import ATOM, Code, listed, text_literal
from nntoolbox.translate.expressions import ExpressionWriter, may_be_several, shifts_end
from nntoolbox.translate.kinds import (
    ARRAY,
    CALLABLE,
    LOCAL,
    NETWORK,
    PARTITION,
    PYTHON_NUMBER,
    RICH,
    TRUTH,
    UNKNOWN,
    WORKSPACE,
    Kind,
)
from nntoolbox.translate.naming import python_name
from nntoolbox.translate.results import HANDLE, result_kind
from nntoolbox.translate.scope import UNSEEN
from nntoolbox.translate.syntax import Expression

# How many outputs a call is asked for: a number, or Python text that gives one.
Outputs = int | str
_PARSER_METHODS = ("addRequired", "addOptional", "addParameter", "addParamValue", "parse")
_LONG_CALL = 80


class CallWriter(ExpressionWriter):
    """Writes everything that starts with a name."""

    keeps_source = False  # an anonymous function is to be displayed, so it needs its text

    def is_function(self, name: str) -> bool:
        """Whether the user or the library has a function of this name."""
        program = self.scope.program
        return name in program.library or bool(program.resolve(name, self.scope.routine.file))

    def kind_of_variable(self, name: str, steps: list[Expression]) -> Kind | None:
        """What is known of the variable that a name means here, if it means one."""
        scope = self.scope
        if kind := scope.lambda_names.get(name) or scope.flow.kinds.get(name):
            may_be_undefined = not kind.is_certain and kind.home == LOCAL
            is_too_early = name not in scope.notes.bound or _starts_with_text(steps)
            return None if may_be_undefined and is_too_early and self.is_function(name) else kind
        if name in ("nargin", "nargout") and scope.routine.node:
            return None
        unseen = Kind(RICH, home=WORKSPACE)
        if not self.is_function(name):
            return unseen if scope.is_open else None
        if self._may_be_hidden(name):
            if not (steps and self._is_call(name, steps)):
                return unseen  # without arguments, the workspace falls back on the function
            if self._takes_workspace(name):  # as input and load do, whose calls start with text
                return None if _starts_with_text(steps) else unseen
        return unseen if UNSEEN in scope.flow.kinds and _looks_like_data(name, steps) else None

    def _may_be_hidden(self, name: str) -> bool:
        """Whether another file's variable may hide this function, as a loop's ``i`` does."""
        scope = self.scope
        if name not in scope.neighbours or UNSEEN not in scope.flow.kinds:
            return False
        routine = scope.program.resolve(name, scope.routine.file)
        return not routine or bool(routine.node)

    def _takes_workspace(self, name: str) -> bool:
        function = self.scope.program.library.get(name)
        return function is not None and "workspace" in function.keywords

    def chain(self, node: Expression, outputs: Outputs = 1, is_borrowed: bool = False) -> Code:
        """A network that `is_borrowed` is only looked at, so it needs no copy."""
        root, steps = syntax.root_of(node), syntax.steps_of(node)
        if not isinstance(root, syntax.Name):
            return self._finish(self.value(root), steps, outputs)
        scope, name = self.scope, root.name
        scope.line = root.line
        given = getattr(steps[0], "arguments", []) if steps else []
        if given and name not in scope.flow.kinds:
            if name in scope.program.generated:
                call = self._library_call("feval", [syntax.Text(name), *given], outputs)
                return self._finish(call, steps[1:], outputs)
            if name == "nargin":
                return self._library_call("declaredInputs", given, 1)
        if kind := self.kind_of_variable(name, steps):
            if name not in scope.flow.kinds and name not in scope.lambda_names:
                self._note_unseen(name)
            code = scope.variable(name, kind)
            methods = ("test", "training") if kind.role == PARTITION else ()
            of_parser = _PARSER_METHODS if "inputParser" in scope.program.mentioned else ()
            if _calls_method(steps, (*methods, *of_parser)):
                call = self._library_call(steps[0].name.value, [root, *steps[1].arguments], 1)
                return self._finish(call, steps[2:], outputs)
            may_change = code.kind.role == NETWORK and name in scope.facts.mutated
            if may_change and not steps and not is_borrowed:
                return Code(f"{code.text}.copy()", code.kind)
            return self._finish(code, steps, outputs)
        if not self._is_call(name, steps):
            scope.report("unsupported", name)
            missing = Code(f"{scope.helper('unknown')}({text_literal(name)})", UNKNOWN)
            return self._finish(missing, steps, outputs)
        arguments: list[Expression] = []
        if _is_method_form(name, steps):
            arguments, steps = [steps[0].name, *steps[1].arguments], steps[2:]
        elif steps and isinstance(steps[0], syntax.Paren):
            arguments, steps = steps[0].arguments, steps[1:]
        return self._finish(self._call(name, arguments, 1 if steps else outputs), steps, outputs)

    def _is_call(self, name: str, steps: list[Expression]) -> bool:
        """Whether a name that is no variable can be called as it is written."""
        if not self.is_function(name):
            return name in ("nargin", "nargout") and bool(self.scope.routine.node)
        arguments = getattr(steps[0], "arguments", []) if steps else []
        bounds = [bound for node in arguments for bound in getattr(node, "bounds", [node])]
        return bool(self._indexed) or not any(map(shifts_end, bounds))

    def _note_unseen(self, name: str) -> None:
        if self.is_function(name):
            return
        if UNSEEN not in self.scope.flow.kinds:
            self.scope.report("unsupported", name)
        elif self.scope.is_top_level:
            self.scope.report("unseen", name)

    def _finish(self, code: Code, steps: list[Expression], outputs: Outputs) -> Code:
        """Apply the steps, of which the last may call a handle or a network."""
        last = steps[-1] if steps else None
        if not isinstance(last, syntax.Paren):
            return self.follow(code, steps)
        is_called = len(steps) == 1 and code.kind.role in (CALLABLE, NETWORK)
        if not (is_called or outputs not in (0, 1) or not last.arguments) or (
            not is_called and any(type(node) is syntax.End for node in syntax.walk(last.arguments))
        ):
            return self.follow(code, steps)
        callee = self.follow(code, steps[:-1])
        arguments = self.texts(last.arguments) + _nargout(outputs)
        if callee.kind.role == NETWORK:
            return Code(
                f"{self.scope.library('sim')}({', '.join([callee.text, *arguments])})", ARRAY
            )
        callee = self.scope.at_least(RICH, callee)
        return Code(f"{callee.within(ATOM)}({', '.join(arguments)})", UNKNOWN)

    def _call(self, name: str, arguments: list[Expression], outputs: Outputs) -> Code:
        scope = self.scope
        if name in ("nargin", "nargout") and not self.is_function(name):
            return Code(name, PYTHON_NUMBER)
        # It may have become a variable by a loop's second pass, or in another file.
        is_hidden = self._may_be_hidden(name) and not self._takes_workspace(name)
        # Or by load: path(k) as a value is far more often a variable than the function.
        is_hidden |= name in ("path", "formula") and outputs != 0 and UNSEEN in scope.flow.kinds
        if name in scope.flow.kinds or is_hidden:
            either = f"{scope.workspace()}[{text_literal(name)}]"
            return Code(
                f"{either}({', '.join(self.texts(arguments) + _nargout(outputs))})", UNKNOWN
            )
        if routine := scope.program.resolve(name, scope.routine.file):
            texts = self.texts(arguments) if routine.node else [scope.workspace()]
            counts = outputs == 0 and "nargout" in routine.facts.reads
            texts += ["nargout=0"] if counts and routine.node else _nargout(outputs)
            if routine.node and "inputname" in routine.facts.read_first:
                texts.append(self._argument_names(arguments))
            return Code(f"{routine.python_name}({', '.join(texts)})", UNKNOWN)
        return self._library_call(name, arguments, outputs)

    def _argument_names(self, arguments: list[Expression]) -> str:
        """For ``inputname``: the variables that are passed whole, up to a list of values."""
        names = []
        for node in arguments:
            if type(node) is not syntax.Name and may_be_several(node, fields=False):
                break
            is_variable = type(node) is syntax.Name and self.kind_of_variable(node.name, [])
            names.append(text_literal(node.name if is_variable else ""))
        return f"argument_names=[{', '.join(names)}]"

    def _library_call(self, name: str, arguments: list[Expression], outputs: Outputs) -> Code:
        scope, function = self.scope, self.scope.program.library[name]
        scope.notes.called.add(name)
        if not arguments and (constant := self._constant(name)):
            return constant
        name = {"inf": "Inf", "nan": "NaN"}.get(name, name)  # the others are math's constants
        if name == "mfilename" and scope.routine.file is not scope.program.main.file:
            file = syntax.Text(scope.routine.file.source.name)
            arguments = [*(arguments or [syntax.Text("")]), file]
        is_borrowed = function.is_toolbox or function.is_command
        codes = [self._argument(node, name, is_borrowed) for node in arguments]
        texts = [code.text for code in codes]
        counts = outputs == 0 and function.is_command and "nargout" in function.keywords
        texts += ["nargout=0"] if counts else _nargout(outputs)
        if "workspace" in function.keywords and _needs_workspace(name, arguments, outputs):
            texts.append(f"workspace={scope.workspace()}")
        if name == "inputname":  # which asks about the call of the function that it stands in
            texts += ["argument_names=argument_names"] * bool(scope.routine.node)
        elif "argument_names" in function.keywords:
            names = (node.name if type(node) is syntax.Name else "" for node in arguments)
            texts.append(f"argument_names=[{', '.join(map(text_literal, names))}]")
        is_counted = not any(may_be_several(node, fields=False) for node in arguments)
        kinds = [code.kind for code in codes] if is_counted else None
        text = listed(texts, f"{scope.library(name)}(", ")", _LONG_CALL)
        return Code(text, result_kind(name, function.gives, kinds))

    def _argument(self, node: Expression, function: str, is_borrowed: bool) -> Code:
        if isinstance(node, syntax.Name):
            return self.chain(node, is_borrowed=is_borrowed)
        if function == "assert" and isinstance(node, syntax.Binary) and node.operator == "&&":
            return self.condition(node)
        if isinstance(node, syntax.String) and function in vocabulary.TAKE_TEXT:
            node = syntax.Text(node.value)
        return self.value(node)

    def _constant(self, name: str) -> Code | None:
        if name in ("true", "false"):
            return Code(name.title(), TRUTH)
        spelling = vocabulary.CONSTANTS.get(name)
        if spelling is None or not self.scope.is_free(spelling):
            return None
        self.scope.notes.imports.add(("math", spelling))
        return Code(spelling, PYTHON_NUMBER._replace(is_nonzero=True))

    def handle(self, node: syntax.Lambda | syntax.HandleTo) -> Code:
        scope = self.scope
        if isinstance(node, syntax.Lambda):
            return Code(f"{scope.helper('handle')}({', '.join(self._lambda(node))})", HANDLE)
        name = node.target.name
        routine = scope.program.resolve(name, scope.routine.file)
        if routine and routine.node:
            return Code(f"{scope.helper('handle')}({routine.python_name})", HANDLE)
        if name not in scope.program.library:
            scope.report("unsupported", name)
        return Code(f"{scope.helper('handle')}({text_literal(name)})", HANDLE)

    def _lambda(self, node: syntax.Lambda) -> list[str]:
        """The arguments of ``handle``: the function, then the variables that it captures."""
        scope = self.scope
        used = dict.fromkeys(n.name for n in syntax.walk(node.body) if type(n) is syntax.Name)
        captured = {
            name: self.chain(syntax.Name(name, scope.line))
            for name in used
            if name not in node.parameters and self._is_captured(name)
        }
        outer, indexed = scope.lambda_names, self._indexed
        self._indexed = []
        scope.lambda_names = dict.fromkeys(node.parameters, UNKNOWN) | {
            name: kind._replace(form=RICH, role=CALLABLE if kind.role == NETWORK else kind.role)
            for name, (_, kind, _) in captured.items()
        }
        passes_on = scope.program.asks_handles_for_several and type(node.body) is syntax.Paren
        body = self.chain(node.body, "nargout") if passes_on else self.value(node.body)
        scope.lambda_names, self._indexed = outer, indexed
        parameters = parameter_list(node.parameters, "")
        keywords = [python_name(name) for name in captured] + ["nargout=1"] * passes_on
        if keywords:
            parameters += ["*", *keywords]
        arguments = [f"lambda{' ' * bool(parameters)}{', '.join(parameters)}: {body.text}"]
        if self.keeps_source or not {"func2str", "save"}.isdisjoint(scope.program.mentioned):
            arguments.append(text_literal(node.source))
        return arguments + [f"{python_name(name)}={code.text}" for name, code in captured.items()]

    def _is_captured(self, name: str) -> bool:
        kind = self.kind_of_variable(name, [])
        is_seen = name in self.scope.flow.kinds or name in self.scope.lambda_names
        return bool(kind) and (is_seen or not self.is_function(name))


def parameter_list(names: list[str], default: str) -> list[str]:
    """Python's parameters for MATLAB's. The runtime gathers ``varargin`` into one cell."""
    return [
        (f"_{place}" if name == "~" else python_name(name)) + default
        for place, name in enumerate(names, 1)
    ]


def _nargout(outputs: Outputs) -> list[str]:
    return [] if outputs in (0, 1) else [f"nargout={outputs}"]


def _starts_with_text(steps: list[Expression]) -> bool:
    return bool(steps and syntax.literal_texts(getattr(steps[0], "arguments", [])[:1]))


def _looks_like_data(name: str, steps: list[Expression]) -> bool:
    """Whether a function's name is used as only a variable from a data file could be."""
    if not steps:
        return name in vocabulary.LIKELY_VARIABLES and name != "load"
    if not isinstance(steps[0], syntax.Paren):
        return not _is_method_form(name, steps) and name != "containers"
    arguments = steps[0].arguments
    if any(isinstance(node, syntax.Colon) for node in arguments):
        return True
    is_range = any(isinstance(node, syntax.Range | syntax.Number) for node in arguments[:1])
    return is_range and name in ("input", "error", "test", "train", "load", "class")


def _is_method_form(name: str, steps: list[Expression]) -> bool:
    """Whether this is ``mapminmax.apply(x, ps)``, which means ``mapminmax('apply', x, ps)``."""
    is_process = name in (
        "mapminmax",
        "mapstd",
        "removeconstantrows",
        "removerows",
        "fixunknowns",
        "processpca",
    )
    return is_process and _calls_method(steps, ("apply", "reverse"))


def _calls_method(steps: list[Expression], methods: tuple[str, ...]) -> bool:
    match steps:
        case [syntax.Field(_, syntax.Text(method)), syntax.Paren(), *_]:
            return method in methods
    return False


def _needs_workspace(name: str, arguments: list[Expression], outputs: Outputs) -> bool:
    if name == "exist":
        return syntax.literal_texts(arguments[1:]) not in (["file"], ["dir"])
    return name != "load" or outputs == 0
