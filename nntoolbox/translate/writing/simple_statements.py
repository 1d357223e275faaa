"""Writing the statements that take one line and assign nothing: calls and declarations."""

from nntoolbox.translate.analysis import known_functions
from nntoolbox.translate.analysis.kinds import LOCAL, MARKERS, RICH, UNKNOWN, WORKSPACE, Kind
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.writing.assignments import AssignmentWriter
from nntoolbox.translate.writing.calls import EITHER, FUNCTION, VARIABLE
from nntoolbox.translate.writing.python_names import python_name, select_variables
from nntoolbox.translate.writing.python_text import Code, comment_text, listed, text_literal
from nntoolbox.translate.writing.scope import Scope


class StatementWriter(AssignmentWriter):
    """Gives the lines of Python for a simple statement."""

    def evaluation(self, node: syntax.Evaluate) -> list[str]:
        """A statement that is only an expression."""
        scope, value = self.scope, node.value
        name, arguments = syntax.as_call(value)
        meaning = self.expressions.meaning(name) if name else VARIABLE
        is_bare = type(value) is syntax.Name
        if is_bare and meaning == VARIABLE:
            return [self._variable_alone(value, node.is_shown)]
        is_callable = meaning in (FUNCTION, EITHER)
        routine = self.expressions.routine_named(name) if is_callable else None
        is_library = is_callable and not routine and name not in scope.program.late_files
        function = scope.program.library.get(name) if is_library else None
        if function and name in known_functions.CLEARERS:
            return self._clear(value, name, arguments, is_sure=meaning == FUNCTION)
        if function and name == "display" and [type(each) for each in arguments] == [syntax.Name]:
            return self.evaluation(syntax.Evaluate(node.line, arguments[0], is_shown=True))
        gives_nothing = bool(
            (routine and not routine.outputs) or (function and function.is_command)
        )
        is_call = isinstance(value, syntax.Name | syntax.Paren)
        if is_call:
            displays = node.is_shown and (gives_nothing or is_bare)
            code = self.expressions.chain(value, 0, is_shown=displays)
        else:
            code = self.expressions.value(value)
        if gives_nothing:
            return [code.text]
        if scope.program.reads_answer and scope.home_of("ans") == WORKSPACE:
            return [self._keeping_answer(code, node.is_shown)]
        if node.is_shown:
            return [f"{scope.helper('show')}({code.text})"]
        return [code.text if is_call and code.text.endswith(")") else f"_ = {code.text}"]

    def _variable_alone(self, variable: syntax.Name, is_shown: bool) -> str:
        kind = self.scope.kind_of(variable.name)
        if not is_shown and kind and kind.is_certain:
            return f"# {variable.name};"
        text = self.expressions.chain(variable, is_borrowed=True).text
        if is_shown:
            return f"{self.scope.helper('show')}({python_name(variable.name)}={text})"
        return f"{self.scope.helper('value_of')}({text})"

    def _keeping_answer(self, code: Code, is_shown: bool) -> str:
        """The statement that leaves a value in ``ans``, if there is one."""
        scope = self.scope
        text = f"{scope.helper('keep_answer')}({scope.holder(WORKSPACE)}, {code.text})"
        scope.flow.define("ans", UNKNOWN._replace(is_certain=False, home=WORKSPACE))
        return f"{scope.helper('show')}({text})" if is_shown else text

    def _clear(
        self, call: Expression, name: str, arguments: list[Expression], is_sure: bool
    ) -> list[str]:
        scope, flow = self.scope, self.scope.flow
        words = syntax.literal_texts(arguments)
        gone = cleared(words, list(flow.kinds)) if words is not None and is_sure else None
        has_nothing = not flow.kinds and not scope.set_from_outside
        if gone is not None and (has_nothing or not (scope.is_top_level or scope.is_dynamic)):
            scope.notes.called.add(name)
            names = [each for each in gone if each not in MARKERS]
            own = [each for each in names if flow.kinds[each].home == LOCAL]
            scope.notes.bound.update(own)
            lines = without_values(scope, own)
            if shared := [each for each in names if flow.kinds[each].home == WORKSPACE]:
                texts = ", ".join(map(text_literal, shared))
                lines.append(f"{scope.library('clear')}({texts}, workspace=ws)")
            lines = lines or [comment_text(" ".join([name, *(words or [])]))]
        else:
            lines = [self.expressions.chain(call, 0).text]
        if gone is None:
            for each, kind in list(flow.kinds.items()):
                flow.define(each, kind._replace(is_certain=False))
        # The markers go first, since a variable is not surely gone while one of them is there.
        for each in sorted(gone or (), key=lambda each: each not in MARKERS):
            flow.forget(each)
        return lines + self._clear_functions(words or []) * (name == "clear")

    def _clear_functions(self, words: list[str]) -> list[str]:
        """Reset the persistent variables in the files that ``clear`` names, but for this one."""
        program, own = self.scope.program, self.scope.routine
        named = [routine.file for word in words if (routine := program.resolve(word, own.file))]
        is_all = words[:1] == ["functions"]
        functions = [
            text_literal(routine.owner)
            for routine in program.routines
            if routine.facts.has_persistent
            and routine is not own
            and (is_all or any(routine.file is file for file in named))
        ]
        return [f"{self.scope.library('clear')}({', '.join(functions)})"] if functions else []

    def declaration(self, node: syntax.Declare) -> list[str]:
        """``global`` or ``persistent``."""
        scope = self.scope
        doubtful = scope.facts.maybe_global.intersection(node.names)
        for name in node.names:
            scope.flow.define(
                name, Kind(RICH, home=WORKSPACE if name in doubtful else node.keyword)
            )
        library = scope.program.library
        by_name = any("workspace" in library[n].keywords for n in scope.facts.reads if n in library)
        called = (scope.program.resolve(name, scope.routine.file) for name in scope.facts.reads)
        by_name = by_name or any(routine and not routine.node for routine in called)
        if doubtful or scope.is_dynamic or scope.is_top_level or (scope.has_workspace and by_name):
            return [scope.linked(scope.holder(WORKSPACE), node.names, node.keyword)]
        return [f"# {node.keyword} {' '.join(node.names)}"]


def without_values(scope: Scope, names: list[str]) -> list[str]:
    """The statement after which these Python variables are undefined for MATLAB."""
    if not names:
        return []
    call = listed(list(map(text_literal, names)), f"{scope.helper('unassigned')}(", ")")
    return [f"{', '.join(map(python_name, names))} = {call}"]


def cleared(words: list[str], names: list[str]) -> list[str] | None:
    """The names that ``clear`` or ``clearvars`` removes, or None if that is not certain."""
    if not {"global", "-global", "-regexp"}.isdisjoint(words):
        return None
    variables = [name for name in names if name not in MARKERS]
    removes_all = select_variables(["any_name"], words) and "-except" not in words
    return names if removes_all else select_variables(variables, words)
