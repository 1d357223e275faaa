"""Deciding whether a name is a variable or a function, and writing calls."""

from nntoolbox.translate.analysis import known_functions
from nntoolbox.translate.analysis.kinds import (
    ARRAY,
    CALLABLE,
    FLOAT,
    FOREIGN,
    LARGEST_COUNTER,
    LOADED,
    LOCAL,
    NETWORK,
    RICH,
    TRUTH,
    UNKNOWN,
    UNSEEN,
    WORKSPACE,
    integer_between,
)
from nntoolbox.translate.analysis.program import Routine
from nntoolbox.translate.analysis.result_kinds import result_kind
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.writing.expressions import ExpressionWriter, Indexed, shifts_end
from nntoolbox.translate.writing.python_names import python_name
from nntoolbox.translate.writing.python_text import ATOM, Code, listed, text_literal
from nntoolbox.translate.writing.scope import PERHAPS_IN_WORKSPACE

# How many outputs a call is asked for: a number, or Python text that gives one.
Outputs = int | str
# What a name means at one place. If it may be either, the running script decides.
VARIABLE, FUNCTION, EITHER, UNDEFINED = "variable", "function", "either", "undefined"
_LONG_CALL = 80


class CallWriter(ExpressionWriter):
    """Writes everything that starts with a name."""

    def is_function(self, name: str) -> bool:
        """Whether the user or the library has a function of this name."""
        program = self.scope.program
        is_late = name in program.late_files or name in program.generated
        return is_late or name in program.library or bool(self.routine_named(name))

    def routine_named(self, name: str) -> Routine | None:
        return self.scope.program.resolve(name, self.scope.routine.file)

    def meaning(self, name: str) -> str:
        scope = self.scope
        kind = scope.kind_of(name)
        if kind is None and name in ("nargin", "nargout") and scope.routine.node:
            return FUNCTION
        if not self.is_function(name):
            return VARIABLE if kind or scope.has_unseen_variables else UNDEFINED
        if kind is None:
            return EITHER if scope.is_open else FUNCTION
        return VARIABLE if kind.is_certain and not kind.may_be_function else EITHER

    def _meaning_with(self, name: str, steps: list[Expression], outputs: Outputs) -> str:
        """Whether a name is a variable or a function, given how it is used here.

        A use that would be an error for the function shows that the name is a variable.
        """
        if name == "nargin" and _arguments_of(steps) and self.scope.kind_of(name) is None:
            return FUNCTION  # nargin(f) can be asked outside a function too
        meaning = self.meaning(name)
        if meaning not in (FUNCTION, EITHER):
            return meaning
        arguments = _arguments_of(steps)
        bounds = [bound for node in arguments for bound in getattr(node, "bounds", [node])]
        if not self.indexed and any(map(shifts_end, bounds)):
            return VARIABLE if meaning == EITHER else UNDEFINED
        if meaning == FUNCTION or not self.scope.program.infers:
            return meaning
        routine, kind = self.routine_named(name), self.scope.kind_of(name)
        if routine and not routine.node:  # a script has no inputs and no outputs
            return VARIABLE if steps or outputs != 0 else EITHER
        function = None if routine else self.scope.program.library.get(name)
        # A Python variable that was not assigned gives an error, as the function would.
        is_local = kind is not None and kind.home == LOCAL and not kind.may_be_function
        is_read_whole = not arguments and outputs != 0 and not _is_method_form(name, steps)
        if is_local and is_read_whole and function and not function.has_value_alone:
            return VARIABLE
        return EITHER

    def chain(
        self,
        node: Expression,
        outputs: Outputs = 1,
        is_borrowed: bool = False,
        is_shown: bool = False,
    ) -> Code:
        """The Python for a name and the indices, fields and calls that follow it.

        A network that `is_borrowed` is only read, so it needs no copy.

        With `is_shown`, a name that turns out to be a variable displays its value.
        """
        root, steps = syntax.root_of(node), syntax.steps_of(node)
        if not isinstance(root, syntax.Name):
            return self._finish(self.value(root), steps, outputs)
        scope, name = self.scope, root.name
        scope.line = root.line
        meaning = self._meaning_with(name, steps, outputs)
        if meaning == VARIABLE:
            if scope.kind_of(name) is None:
                self._note_unseen(name)
            code = scope.variable(name, scope.kind_of(name) or PERHAPS_IN_WORKSPACE)
            if self.is_function(name) and _arguments_of(steps):
                self._note_hidden_function(name, _arguments_of(steps))
            may_change = code.kind.role == NETWORK and name in scope.facts.mutated
            if may_change and not steps and not is_borrowed:
                return Code(f"{code.text}.copy()", code.kind)
            return self._finish(code, steps, outputs)
        if meaning == UNDEFINED:
            scope.report("unsupported", name)
            missing = Code(f"{scope.helper('unknown')}({text_literal(name)})", UNKNOWN)
            return self._finish(missing, steps, outputs)
        arguments, is_bare = _arguments_of(steps), False
        if _is_method_form(name, steps):
            arguments, steps = [steps[0].name, *steps[1].arguments], steps[2:]
        elif steps and isinstance(steps[0], syntax.Paren):
            steps = steps[1:]
        else:
            is_bare = bool(steps) or outputs == 1
        callee = self.either(name, is_shown) if meaning == EITHER else None
        code = self._call(name, callee, arguments, 1 if steps else outputs)
        if is_bare and code.text == f"{callee}()":  # a handle in the variable must not be called
            code = code._replace(text=f"{scope.helper('value_of')}({callee})")
        if outputs == 0 or name == "evalc":
            scope.undergo(scope.effects.of_statement(name, arguments, scope.routine.file))
        return self._finish(code, steps, outputs)

    def either(self, name: str, is_shown: bool = False) -> str:
        """Python that gives the variable of this name if it exists, and otherwise the function."""
        scope = self.scope
        if name in scope.lambda_names:
            return python_name(name)
        workspace = scope.workspace(asks_for_functions=True)
        if is_shown:
            workspace = f"{scope.helper('shown')}({workspace})"
        return f"{workspace}.{python_name(name)}"

    def _note_hidden_function(self, name: str, subscripts: list[Expression]) -> None:
        """Prepare the words for an error on this line, whose author may have meant a call."""
        scope = self.scope
        lines = scope.facts.lines_assigning[name]
        earlier = [line for line in lines if line < scope.line] or lines[:1]
        origin = f", set in line {earlier[-1]}," if earlier else ""
        hint = f"'{name}' is a variable here{origin} and hides the function of that name."
        scope.notes.hints.add((scope.routine.file.source.name, scope.line, hint))
        first = syntax.as_call(subscripts[0])[0]
        kind, function = scope.kind_of(first), scope.program.library.get(first)
        if (kind.role if kind else function and function.gives) == NETWORK:
            scope.report("notice", hint.removesuffix("."))

    def _note_unseen(self, name: str) -> None:
        scope = self.scope
        if self.is_function(name):
            return
        if UNSEEN not in scope.flow.kinds and not scope.is_always_open:
            scope.report("unsupported", name)
        elif scope.is_main_script:
            scope.report("unseen", name)

    def _finish(self, code: Code, steps: list[Expression], outputs: Outputs) -> Code:
        """Apply the steps, of which the last may call a handle, a network or a method."""
        last = steps[-1] if steps else None
        if not isinstance(last, syntax.Paren):
            return self.follow(code, steps)
        is_called = len(steps) == 1 and code.kind.role in (CALLABLE, NETWORK)
        # Square brackets call a method too, but round ones read better.
        has_objects = not self.scope.program.mentioned.isdisjoint(("cvpartition", "inputParser"))
        is_method = has_objects and _calls_method(steps[-2:], known_functions.METHODS)
        reads_as_call = is_method or not last.arguments
        has_end = any(type(node) is syntax.End for node in syntax.walk(last.arguments))
        if not (is_called or outputs not in (0, 1) or (reads_as_call and not has_end)):
            return self.follow(code, steps)
        callee = self.follow(code, steps[:-1])
        if callee.kind.role == NETWORK and not self.routine_named("sim"):
            arguments = [callee.text, *self.texts(last.arguments), *_nargout(outputs)]
            return Code(f"{self.scope.library('sim')}({', '.join(arguments)})", ARRAY)
        callee = self.scope.at_least(RICH, callee)
        codes = self._arguments("", callee.text, last.arguments)
        arguments = [code.text for code in codes] + _nargout(outputs)
        return Code(f"{callee.within(ATOM)}({', '.join(arguments)})", UNKNOWN)

    def _call(
        self, name: str, callee: str | None, arguments: list[Expression], outputs: Outputs
    ) -> Code:
        """A call of the function of this name or, if given, of the `callee` that stands for it."""
        scope, program = self.scope, self.scope.program
        if name == "nargin" and arguments:
            return self._library_call("declaredInputs", None, arguments, 1)
        if name in ("nargin", "nargout") and not self.is_function(name):
            return Code(name, integer_between(0, LARGEST_COUNTER))
        if name in program.late_scripts:
            return Code(f"{callee or self._late(name)}(workspace={scope.workspace()})", UNKNOWN)
        routine = self.routine_named(name)
        if name in program.late_files or (name in program.generated and not routine):
            texts = [code.text for code in self._arguments("", callee, arguments)]
            texts += ["nargout=0"] if outputs == 0 else _nargout(outputs)
            return Code(f"{callee or self._late(name)}({', '.join(texts)})", UNKNOWN)
        if routine is None:
            return self._library_call(name, callee, arguments, outputs)
        if routine.node is None:
            workspace = f"workspace={scope.workspace()}" if callee else scope.workspace()
            return Code(f"{callee or routine.reference}({workspace})", UNKNOWN)
        texts = [code.text for code in self._arguments("", callee, arguments)]
        counts = outputs == 0 and "nargout" in routine.facts.reads
        texts += ["nargout=0"] if counts else _nargout(outputs)
        if "inputname" in routine.facts.read_first:
            texts.append(self._argument_names(arguments))
        if routine.python_name != python_name(name):
            scope.unimported_functions.add(name)
        return Code(f"{callee or routine.reference}({', '.join(texts)})", UNKNOWN)

    def _late(self, name: str) -> str:
        self.scope.unimported_functions.add(name)
        return f"{self.scope.helper('on_path')}({text_literal(name)})"

    def _argument_names(self, arguments: list[Expression]) -> str:
        """The names of the variables that are passed as arguments, which ``inputname`` reads."""
        names = []
        for node in arguments:
            if type(node) is syntax.Brace:
                break
            name = node.name if type(node) is syntax.Name else ""
            is_variable = self.scope.kind_of(name) or not self.is_function(name)
            names.append(text_literal(name if is_variable else ""))
        return f"argument_names=[{', '.join(names)}]"

    def _library_call(
        self, name: str, callee: str | None, arguments: list[Expression], outputs: Outputs
    ) -> Code:
        scope, function = self.scope, self.scope.program.library[name]
        if scope.kind_of(name) is None:
            scope.notes.called.add(name)
        if callee is None:
            is_constant = name in known_functions.CONSTANTS or name in ("true", "false")
            may_be_hidden = LOADED in scope.flow.kinds or UNSEEN in scope.flow.kinds
            if may_be_hidden and (is_constant or not scope.is_free(python_name(name))):
                scope.unimported_functions.add(name)
            if not arguments and (constant := self._constant(name)):
                return constant
        if name == "mfilename" and scope.routine.file is not scope.program.main.file:
            file = syntax.Text(scope.routine.file.source.name)
            arguments = [*(arguments or [syntax.Text("")]), file]
        codes = self._arguments(name, callee, arguments)
        texts = [code.text for code in codes]
        counts = outputs == 0 and function.is_command and "nargout" in function.keywords
        texts += ["nargout=0"] if counts else _nargout(outputs)
        if "workspace" in function.keywords and _needs_workspace(name, arguments, outputs):
            assigns = name == "load" and scope.has_workspace
            texts.append(f"workspace={scope.holder(WORKSPACE) if assigns else scope.workspace()}")
        if name == "inputname":  # which asks about the call of the function that it stands in
            texts += ["argument_names=argument_names"] * bool(scope.routine.node)
        elif "argument_names" in function.keywords:
            names = (node.name if type(node) is syntax.Name else "" for node in arguments)
            texts.append(f"argument_names=[{', '.join(map(text_literal, names))}]")
        kind = result_kind(name, function.gives, [code.kind for code in codes])
        if callee is not None or not scope.program.infers:
            kind = UNKNOWN._replace(form=FOREIGN) if kind.form == FOREIGN else UNKNOWN
        spelling = {"inf": "Inf", "nan": "NaN"}.get(name, name)  # the others are math's constants
        return Code(listed(texts, f"{callee or scope.library(spelling)}(", ")", _LONG_CALL), kind)

    def _arguments(self, function: str, callee: str | None, nodes: list[Expression]) -> list[Code]:
        """The arguments of a library `function`. They are subscripts if `callee` is a variable."""
        if callee is None:
            return [self._argument(node, function) for node in nodes]
        codes = []
        for place, node in enumerate(nodes, 1):
            with self.inside(Indexed(callee, place, len(nodes), may_be_function=True)):
                codes.append(self._argument(node, function))
        return codes

    def _argument(self, node: Expression, function: str) -> Code:
        entry = self.scope.program.library.get(function)
        if isinstance(node, syntax.Name) and entry and entry.is_toolbox:
            return self.chain(node, is_borrowed=True)
        if function == "assert" and isinstance(node, syntax.Binary) and node.operator == "&&":
            return self.condition(node)
        if isinstance(node, syntax.String) and function in known_functions.TAKE_TEXT:
            node = syntax.Text(node.value)
        return self.value(node)

    def _constant(self, name: str) -> Code | None:
        if name in ("true", "false"):
            return Code(name.title(), TRUTH)
        spelling = known_functions.CONSTANTS.get(name)
        if spelling is None or not self.scope.is_free(spelling):
            return None
        self.scope.notes.imports.add(("math", spelling))
        return Code(spelling, FLOAT._replace(is_nonzero=True))


def _nargout(outputs: Outputs) -> list[str]:
    return [] if outputs in (0, 1) else [f"nargout={outputs}"]


def _arguments_of(steps: list[Expression]) -> list[Expression]:
    return steps[0].arguments if steps and isinstance(steps[0], syntax.Paren) else []


def _is_method_form(name: str, steps: list[Expression]) -> bool:
    """Whether this is ``mapminmax.apply(x, ps)``, which means ``mapminmax('apply', x, ps)``."""
    return name in known_functions.PROCESSING and _calls_method(
        steps, frozenset(("apply", "reverse"))
    )


def _calls_method(steps: list[Expression], methods: frozenset[str]) -> bool:
    match steps:
        case [syntax.Field(_, syntax.Text(method)), syntax.Paren(), *_]:
            return method in methods
    return False


def _needs_workspace(name: str, arguments: list[Expression], outputs: Outputs) -> bool:
    if name == "exist":
        return syntax.literal_texts(arguments[1:]) not in (["file"], ["dir"])
    return name != "load" or outputs == 0
