"""Writing assignments."""

from nntoolbox.translate.analysis.kinds import (
    ANYTHING,
    BOX,
    DATA,
    FOREIGN,
    LOCAL,
    NETWORK,
    NUMBER,
    RICH,
    UNKNOWN,
    Kind,
)
from nntoolbox.translate.analysis.result_kinds import RECORD, later_outputs
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.writing.calls import FUNCTION
from nntoolbox.translate.writing.function_handles import HandleWriter
from nntoolbox.translate.writing.python_names import matlab_name, python_name
from nntoolbox.translate.writing.python_text import Code, text_literal
from nntoolbox.translate.writing.scope import Scope


class AssignmentWriter:
    """Gives the lines of Python for an assignment."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.expressions = HandleWriter(scope)

    def assignment(self, node: syntax.Assign) -> list[str]:
        target = node.targets[0]
        self.expressions.keeps_source = node.is_shown
        if len(node.targets) > 1 or target is None:
            lines = self._assign_several(node)
        elif isinstance(target, syntax.Name):
            lines = [self._assign_variable(target.name, node.value)]
        elif node.is_bracketed and isinstance(target, syntax.Brace | syntax.Field):
            lines = self._distribute(target, node.value)
        else:
            lines = self._assign_part(target, node.value)
        names = [syntax.root_of(target).name for target in node.targets if target is not None]
        return lines + ([self.show(names)] if node.is_shown and names else [])

    def show(self, names: list[str]) -> str:
        """The statement that displays variables."""
        scope = self.scope
        arguments = {
            name: f"{python_name(name)}={scope.variable(name, scope.flow.kinds[name]).text}"
            for name in names
        }
        return f"{scope.helper('show')}({', '.join(arguments.values())})"

    def _assign_variable(self, name: str, value: Expression) -> str:
        code = self.expressions.value(value)
        called = syntax.as_call(value)[0]
        routine = self.expressions.routine_named(called) if called else None
        if routine and routine.may_leave_output_unassigned and not self.scope.kind_of(called):
            # MATLAB reports a missing output here, and not where the variable is first used.
            code = Code(f"{self.scope.helper('value_of')}({code.text})", code.kind)
        if self.scope.home_of(name) == LOCAL:
            code = self._fit_to_keep(name, value, code)
        kind = code.kind._replace(may_be_list=False)
        return f"{self.scope.define(name, kind)} = {code.text}"

    def _fit_to_keep(self, name: str, value: Expression, code: Code) -> Code:
        """The value in a form that suits what the script goes on to do with the variable."""
        scope, facts, kind = self.scope, self.scope.facts, code.kind
        is_mutated = name in facts.mutated
        source = matlab_name(code.text)
        alias = scope.flow.kinds.get(source)
        if alias and kind.role not in (NUMBER, NETWORK) and (is_mutated or source in facts.mutated):
            return Code(f"{scope.helper('copy')}({code.text})", kind.as_object(BOX))
        may_be_missing = alias and (not alias.is_certain or source in scope.routine.parameters)
        if kind.role == NETWORK and not may_be_missing:
            return code._replace(text=f"{code.text}.copy()") if alias and is_mutated else code
        if kind.form == FOREIGN:
            is_text = type(value) is syntax.Text and facts.is_only_passed(name)
            return code if is_text else scope.boxed(code)
        if is_mutated and (kind.form < BOX or may_be_missing):
            return scope.boxed(code)
        if kind.may_be_list or may_be_missing:
            return Code(f"{scope.helper('value_of')}({code.text})", kind.as_object(RICH))
        return scope.at_least(RICH, code) if facts.is_indexed(name) else code

    def _prepare(self, name: str, first_step: Expression, is_sure: bool) -> list[str]:
        """Whatever must come before an assignment to a part of a Python variable.

        `is_sure` says that nothing can look at the variable before the assignment is done.
        """
        scope, variable = self.scope, python_name(name)
        kind = scope.flow.kinds.get(name)
        if kind and kind.home == LOCAL and kind.form == BOX:
            if not kind.is_certain:
                scope.notes.unbound.add(name)
            return []
        if kind and kind.home == LOCAL and kind.role == NETWORK and kind.is_certain:
            return []
        if kind is None and not scope.has_unseen_variables:
            if is_sure and isinstance(first_step, syntax.Field):
                return [f"{variable} = {scope.library('struct')}()"]
            return [f"{variable} = {scope.helper('unassigned')}({text_literal(name)})"]
        if kind is None:  # a variable that was made by name is an Array already
            scope.notes.unbound.add(name)
            return []
        if kind.is_certain and name not in scope.routine.parameters:
            return [f"{variable} = {scope.boxed(scope.variable(name, kind)).text}"]
        scope.notes.unbound.add(name)
        return [f"{variable} = {scope.helper('existing')}({variable})"]

    def _part(
        self, target: Expression, new: Kind, is_sure: bool = False, needs_place: bool = False
    ) -> tuple[list[str], str]:
        """The lines that prepare for an assignment to a part, and the Python to assign to."""
        scope = self.scope
        name, steps = syntax.root_of(target).name, syntax.steps_of(target)
        old, home = scope.kind_of(name), scope.home_of(name)
        readable = text = scope.place(name, home)
        lines = self._prepare(name, steps[0], is_sure) if home == LOCAL else []
        is_network = home == LOCAL and old is not None and old.role == NETWORK and not lines
        if home != LOCAL:
            text = f"{scope.helper('edit')}({scope.holder(home)}).{scope.attribute(name, home)}"
        elif is_network:
            readable = text = f"{scope.helper('edit')}({text})"
        elif len(steps) > 1 or needs_place:
            text = f"{scope.helper('edit')}({text})"
        if lines and old:  # the subscripts may read the variable
            scope.flow.define(name, Kind(BOX, is_certain=old.is_certain))
        for step in steps:
            step_text = self.expressions.step_text(Code(readable, UNKNOWN), step)[0]
            readable, text = readable + step_text, text + step_text
        if not is_network:
            scope.define(name, self._kind_after(old, steps, new, needs_place))
        return lines, text

    def _kind_after(
        self, old: Kind | None, steps: list[Expression], new: Kind, fills_several: bool
    ) -> Kind:
        """What is known of a variable once a part of it has been assigned."""
        is_data = old.is_data if old else not self.scope.has_unseen_variables
        may_be_new = old is None or not old.is_certain
        if may_be_new and len(steps) == 1 and type(steps[0]) is syntax.Paren and not new.is_data:
            is_data = False  # f(1) = @sin makes a handle
        is_one = isinstance(steps[0], syntax.Field) and not fills_several
        return Kind(BOX, DATA if is_data else ANYTHING, is_one_structure=is_one)

    def _assign_part(self, target: Expression, value: Expression) -> list[str]:
        if isinstance(target, syntax.Paren) and syntax.is_empty_brackets(value):
            lines, place = self._part(target, Kind(BOX, DATA))
            return [*lines, f"del {place}"]
        code = self.expressions.value(value)
        if direct := self._network_property(target):
            return [f"{direct} = {code.text}"]
        scope, name = self.scope, syntax.root_of(target).name
        names = _names_in([target, value])
        looks_by_name = any(map(self._takes_workspace, names))
        is_read = name in _names_in(value)
        is_sure = not (scope.facts.has_try or looks_by_name or is_read)
        lines, place = self._part(target, code.kind, is_sure)
        return [*lines, f"{place} = {code.text}"]

    def _takes_workspace(self, name: str) -> bool:
        function = self.scope.program.library.get(name)
        return function is not None and "workspace" in function.keywords

    def _network_property(self, target: Expression) -> str | None:
        """The assignment as Python code would write it, if the variable is surely a network."""
        name, steps = syntax.root_of(target).name, syntax.steps_of(target)
        kind = self.scope.flow.kinds.get(name)
        if kind is None or not kind.is_certain or (kind.role, kind.home) != (NETWORK, LOCAL):
            return None
        text, count = self.expressions.network_steps(steps)
        return python_name(name) + text if count == len(steps) else None

    def _outputs_of(self, value: Expression, count: int | str) -> Code:
        if not isinstance(value, syntax.Name | syntax.Paren):
            code = self.expressions.value(value)
            return Code(f"{self.scope.helper('spread')}({code.text}, {count})", UNKNOWN)
        return self.expressions.chain(value, count)

    def _assign_several(self, node: syntax.Assign) -> list[str]:
        scope, count = self.scope, len(node.targets)
        if count == 1:
            return [f"_ = {self.expressions.value(node.value).text}"]
        name = syntax.as_call(node.value)[0]
        is_library = (
            scope.program.infers
            and self.expressions.meaning(name) == FUNCTION
            and name not in scope.program.late_files
            and not self.expressions.routine_named(name)
        )
        # What train returns unpacks as the network and its record.
        unpacks = is_library and name == "train" and count == 2
        code = self._outputs_of(node.value, 1 if unpacks else count)
        kinds = [later_outputs(name, code.kind) if is_library else UNKNOWN] * count
        if code.kind.form == FOREIGN:  # a network
            kinds[0] = code.kind
        if unpacks:
            kinds[1] = RECORD
        # MATLAB works out every subscript before it assigns anything, and Python does not.
        assigned = [syntax.root_of(target).name for target in node.targets if target is not None]
        subscripts = [step[1] for target in node.targets for step in syntax.steps_of(target)]
        if not set(assigned).isdisjoint(_names_in(subscripts)):
            return self._assign_in_turn(node.targets, code, kinds)
        lines, places = [], []
        for target, kind in zip(node.targets, kinds, strict=True):
            before, place = self._place_of(target, kind)
            lines += before
            places.append(place)
        return [*lines, f"[{', '.join(places)}] = {code.text}"]

    def _place_of(self, target: Expression | None, kind: Kind) -> tuple[list[str], str]:
        if target is None:
            return [], "_"
        if isinstance(target, syntax.Name):
            return [], self.scope.define(target.name, kind)
        return self._part(target, kind)

    def _assign_in_turn(
        self, targets: list[Expression | None], code: Code, kinds: list[Kind]
    ) -> list[str]:
        """Write ``[k, x(k)] = ...``, in which ``x(k)`` must use the old value of ``k``."""
        lines = [f"_outputs = [*{code.text}]"]
        for number in sorted(range(len(targets)), key=lambda k: type(targets[k]) is syntax.Name):
            before, place = self._place_of(targets[number], kinds[number])
            lines += [*before, f"{place} = _outputs[{number}]"]
        return lines

    def _distribute(self, target: Expression, value: Expression) -> list[str]:
        """``[s.field] = ...`` or ``[c{:}] = ...``, which take one output for each place."""
        scope = self.scope
        lines, place = self._part(target, UNKNOWN, needs_place=True)
        code = self._outputs_of(value, f"{scope.helper('places')}({place})")
        return [*lines, f"{scope.helper('distribute')}({place}, {code.text})"]


def _names_in(tree: Expression) -> list[str]:
    return [node.name for node in syntax.walk(tree) if type(node) is syntax.Name]
