"""Writing the statements that take one line: assignments, calls and declarations."""

import re

from nntoolbox.translate import syntax, vocabulary
from nntoolbox.translate.calls import CallWriter
from nntoolbox.translate.code import Code, comment_text, text_literal
from nntoolbox.translate.expressions import WEIGHTS, may_be_several
from nntoolbox.translate.kinds import (
    ANYTHING,
    BOX,
    DATA,
    FOREIGN,
    LOCAL,
    NETWORK,
    NUMBER,
    RICH,
    UNKNOWN,
    WORKSPACE,
    Kind,
)
from nntoolbox.translate.naming import matlab_name, python_name, select_variables
from nntoolbox.translate.results import RICH_NUMBER
from nntoolbox.translate.scope import LOADED, UNSEEN, Scope
from nntoolbox.translate.syntax import Expression


class StatementWriter:
    """Gives the lines of Python for a simple statement."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.expressions = CallWriter(scope)

    def assignment(self, node: syntax.Assign) -> list[str]:
        target = node.targets[0]
        self.expressions.keeps_source = node.is_shown
        if len(node.targets) > 1 or target is None:
            lines = self._assign_several(node)
        elif isinstance(target, syntax.Name):
            lines = [self._assign_variable(target.name, node.value)]
        elif node.is_bracketed and may_be_several(target):
            lines = self._distribute(target, node.value)
        else:
            lines = self._assign_part(target, node.value)
        self._note_unnamed(node.value, is_statement=False)
        roots = [syntax.root_of(target) for target in node.targets if target is not None]
        return lines + ([self._show(roots)] if node.is_shown and roots else [])

    def _show(self, variables: list[syntax.Name]) -> str:
        arguments = {}
        for variable in variables:
            name, text = variable.name, self.expressions.chain(variable, is_borrowed=True).text
            arguments[name] = f"{python_name(name)}={text}"
        return f"{self.scope.helper('show')}({', '.join(arguments.values())})"

    def _assign_variable(self, name: str, value: Expression) -> str:
        code = self.expressions.value(value)
        if self.scope.home_of(name) == LOCAL:
            code = self._fit_to_keep(name, value, code)
        return f"{self.scope.define(name, code.kind)} = {code.text}"

    def _fit_to_keep(self, name: str, value: Expression, code: Code) -> Code:
        """The value in a form that suits what the script goes on to do with the variable."""
        scope, facts, kind = self.scope, self.scope.facts, code.kind
        is_mutated = name in facts.mutated
        is_alias = matlab_name(code.text) in scope.flow.kinds
        if kind.role == NETWORK:
            return code._replace(text=f"{code.text}.copy()") if is_alias and is_mutated else code
        if (
            is_alias
            and kind.role != NUMBER
            and (is_mutated or matlab_name(code.text) in facts.mutated)
        ):
            return Code(f"{scope.helper('copy')}({code.text})", kind._replace(form=BOX))
        if kind.form == FOREIGN:
            return code if kind.is_data and facts.is_only_passed(name) else scope.boxed(code)
        if is_mutated:
            return scope.at_least(BOX, code)
        if self.expressions.may_give_list(value):  # of which an assignment takes the first
            return scope.boxed(code)
        if name in facts.multiplied_up and re.fullmatch("-?[0-9]+", code.text):
            return code._replace(text=f"{code.text}.0")  # Python's integers never overflow
        return scope.at_least(RICH, code) if facts.is_indexed(name) else code

    def prepare(self, name: str, first_step: Expression | None = None) -> list[str]:
        """Whatever must come before an assignment to a part of this variable."""
        scope = self.scope
        kind = scope.flow.kinds.get(name)
        if scope.home_of(name) != LOCAL:
            scope.define(name, UNKNOWN)
            return []
        is_ready = kind and (kind.role == NETWORK or (kind.form == BOX and kind.is_certain))
        if kind and kind.home == LOCAL and is_ready:
            return []
        variable = python_name(name)
        if kind is None and UNSEEN not in scope.flow.kinds:
            is_field = isinstance(first_step, syntax.Field)
            text = f"{scope.library('struct')}()" if is_field else f"{scope.helper('array')}()"
        elif kind and kind.is_certain and name not in scope.routine.parameters:
            text = scope.boxed(scope.variable(name, kind)).text
        else:
            scope.notes.unbound.add(name)
            text = f"{scope.helper('existing')}({variable})"
        role = ANYTHING if kind and not kind.is_data else DATA
        return [f"{scope.define(name, Kind(BOX, role))} = {text}"]

    def _part(self, target: Expression) -> tuple[list[str], str]:
        """The lines that prepare for an assignment to a part, and the Python to assign to."""
        scope = self.scope
        name, steps = syntax.root_of(target).name, syntax.steps_of(target)
        lines = self.prepare(name, steps[0])
        kind = scope.flow.kinds[name]
        readable = text = scope.place(name, kind.home)
        if kind.home != LOCAL:
            edited = f"{scope.helper('edit')}({scope.holder(kind.home)})"
            text = f"{edited}.{scope.attribute(name, kind.home)}"
        elif kind.role == NETWORK:
            readable = text = f"{scope.helper('edit')}({text})"
        else:
            text = f"{scope.helper('edit')}({text})" if len(steps) > 1 else text
            scope.define(name, Kind(BOX, DATA if kind.is_data else ANYTHING))
        for step in steps:
            step_text = self.expressions.step_text(readable, step)[0]
            readable, text = readable + step_text, text + step_text
        return lines, text

    def _assign_part(self, target: Expression, value: Expression) -> list[str]:
        if isinstance(target, syntax.Paren) and syntax.is_empty_brackets(value):
            lines, place = self._part(target)
            return [*lines, f"del {place}"]
        code = self.expressions.value(value)
        if direct := self._network_property(target, code):
            return [f"{direct} = {code.text}"]
        lines, place = self._part(target)
        return [*lines, f"{place} = {code.text}"]

    def _network_property(self, target: Expression, value: Code) -> str | None:
        """The assignment as Python code would write it, if the network takes the value as it is."""
        name, steps = syntax.root_of(target).name, syntax.steps_of(target)
        kind = self.scope.flow.kinds.get(name)
        if kind is None or (kind.role, kind.home) != (NETWORK, LOCAL):
            return None
        text, count = self.expressions.network_steps(steps)
        is_weight = count == 2 and steps[0].name.value.lower() in WEIGHTS
        is_python = value.kind.role == NUMBER or (value.kind.form == FOREIGN and value.kind.is_data)
        if count == len(steps) and (is_python or is_weight):
            return python_name(name) + text
        return None

    def _outputs_of(self, value: Expression, count: int | str) -> Code:
        if not isinstance(value, syntax.Name | syntax.Paren):
            code = self.expressions.value(value)
            return Code(f"{self.scope.helper('spread')}({code.text}, {count})", UNKNOWN)
        return self.expressions.chain(value, count)

    def _assign_several(self, node: syntax.Assign) -> list[str]:
        scope, count = self.scope, len(node.targets)
        if count == 1:
            return [f"_ = {self.expressions.value(node.value).text}"]
        code = self._outputs_of(node.value, count)
        name = syntax.as_call(node.value)[0]
        is_data = code.kind.is_data or code.kind.role == NETWORK
        is_scalar = name in ("max", "min") and code.kind.is_scalar
        rest = Kind(max(code.kind.form, RICH), DATA, is_scalar) if is_data else UNKNOWN
        kinds = [code.kind if code.kind.role == NETWORK else rest] + [rest] * (count - 1)
        if name == "size" and rest != UNKNOWN:
            kinds = [RICH_NUMBER] * count
        record = node.targets[1]
        is_kept_whole = type(record) is syntax.Name and scope.facts.is_only_passed(record.name)
        if name == "train" and code.kind.role == NETWORK and count == 2 and is_kept_whole:
            # What train returns unpacks as the network and its record.
            code = code._replace(text=re.sub(r",\s+nargout=2(?=[,\s]*\)$)", "", code.text))
            kinds[1] = Kind(FOREIGN, DATA)
        lines, places = [], []
        for target, kind in zip(node.targets, kinds, strict=True):
            if target is None:
                places.append("_")
            elif isinstance(target, syntax.Name):
                places.append(scope.define(target.name, kind))
            else:
                before, place = self._part(target)
                lines += before
                places.append(place)
        return [*lines, f"[{', '.join(places)}] = {code.text}"]

    def _distribute(self, target: Expression, value: Expression) -> list[str]:
        """``[s.field] = ...`` or ``[c{:}] = ...``, which take one output for each place."""
        scope = self.scope
        lines, place = self._part(target)
        if not place.startswith("edit("):
            root = python_name(syntax.root_of(target).name)
            place = f"{scope.helper('edit')}({root}){place.removeprefix(root)}"
        code = self._outputs_of(value, f"{scope.helper('places')}({place})")
        return [*lines, f"{scope.helper('distribute')}({place}, {code.text})"]

    def evaluation(self, node: syntax.Evaluate) -> list[str]:
        """A statement that is only an expression."""
        scope, value = self.scope, node.value
        name, arguments = syntax.as_call(value)
        is_variable = not name or self.expressions.kind_of_variable(name, syntax.steps_of(value))
        if is_variable and type(value) is syntax.Name and name in scope.flow.kinds:
            return [self._show([value]) if node.is_shown else f"# {name};"]
        routine = None if is_variable else scope.program.resolve(name, scope.routine.file)
        function = None if is_variable or routine else scope.program.library.get(name)
        if function and name in vocabulary.CLEARERS:
            return self._clear(value, name, arguments)
        if function and name == "display" and [type(each) for each in arguments] == [syntax.Name]:
            return self.evaluation(syntax.Evaluate(node.line, arguments[0], is_shown=True))
        is_call = isinstance(value, syntax.Name | syntax.Paren)
        code = self.expressions.chain(value, 0) if is_call else self.expressions.value(value)
        self._note_unnamed(value, is_statement=True)
        if (routine and not routine.outputs) or (function and function.is_command):
            return [code.text]
        if is_variable and type(value) is syntax.Name:
            return [self._show([value]) if node.is_shown else f"_ = {code.text}"]
        if "ans" in scope.facts.reads or scope.program.is_fragment:
            code = scope.at_least(RICH, code)
            answer = scope.define("ans", UNKNOWN)
            shown = [f"{scope.helper('show')}({answer})"] if node.is_shown else []
            return [f"{answer} = {code.text}", *shown]
        if node.is_shown:
            return [f"{scope.helper('show')}({code.text})"]
        return [code.text if is_call and code.text.endswith(")") else f"_ = {code.text}"]

    def _note_unnamed(self, value: Expression, is_statement: bool) -> None:
        """Note the variables that a statement makes without naming them."""
        scope = self.scope
        name, arguments = syntax.as_call(value)
        called = {n.name for n in syntax.walk(value) if type(n) is syntax.Name}
        called -= scope.flow.kinds.keys()
        routine = scope.program.resolve(name, scope.routine.file) if name in called else None
        if routine and not routine.node:
            scope.open_up(None)
            scope.open_up(sorted(routine.variables))
        elif not vocabulary.EVALUATORS.isdisjoint(called):
            scope.open_up(None)
        elif is_statement and name == "load" and name in called and not routine:
            scope.open_up(scope.program.variables_loaded(arguments))

    def _clear(self, call: Expression, name: str, arguments: list[Expression]) -> list[str]:
        scope, flow = self.scope, self.scope.flow
        words = syntax.literal_texts(arguments)
        gone = cleared(words, list(flow.kinds)) if words is not None else None
        in_python = not (scope.is_top_level or scope.is_dynamic)
        if gone is not None and (in_python or not flow.kinds):
            scope.notes.called.add(name)
            names = [
                each for each in gone if flow.kinds[each].home == LOCAL and each.isidentifier()
            ]
            scope.notes.bound.update(names)
            assignments = "".join(f"{python_name(each)} = " for each in names)
            said = comment_text(" ".join([name, *(words or [])]))
            lines = [f"{assignments}None" if names else said]
        else:
            lines = [self.expressions.chain(call, 0).text]
        for each in list(flow.kinds) if gone is None else gone:
            kind = flow.kinds[each]
            flow.forget(each)
            if gone is None:
                flow.define(each, kind._replace(is_certain=False))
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
        is_reached = scope.is_top_level and scope.program.reaches_base
        if doubtful or scope.is_dynamic or (scope.has_workspace and (by_name or is_reached)):
            return [scope.linked(scope.workspace(), node.names, node.keyword)]
        return [f"# {node.keyword} {' '.join(node.names)}"]


def cleared(words: list[str], names: list[str]) -> list[str] | None:
    """Which names ``clear`` or ``clearvars`` removes, if its words are simple enough to say."""
    if not {"global", "-global", "-regexp"}.isdisjoint(words):
        return None
    variables = [name for name in names if name not in (UNSEEN, LOADED)]
    removes_all = select_variables(["any_name"], words) and "-except" not in words
    return names if removes_all else select_variables(variables, words)
