"""Writing a whole script or function."""

from nntoolbox.translate import syntax, vocabulary
from nntoolbox.translate.blocks import INDENT, BlockWriter
from nntoolbox.translate.calls import parameter_list
from nntoolbox.translate.kinds import ARRAY, DATA, LOCAL, RICH, UNKNOWN, WORKSPACE, Kind
from nntoolbox.translate.naming import python_name
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.program import Program, Routine, blaming
from nntoolbox.translate.scope import UNSEEN, Line, Notes, Scope
from nntoolbox.translate.statements import cleared


def _needs_dynamic_variables(program: Program, routine: Routine) -> bool:
    """Whether a function makes or removes variables that its text does not name."""
    facts = routine.facts
    if routine.nested or facts.maybe_global:
        return True
    for name, arguments in facts.commands:
        called = program.resolve(name, routine.file)
        if (name == "load" and name in facts.read_first) or (called and not called.node):
            return True
        words = syntax.literal_texts(arguments)
        if name in vocabulary.CLEARERS and (words is None or cleared(words, []) is None):
            return True
    return not vocabulary.EVALUATORS.isdisjoint(facts.read_first - set(routine.parameters))


def _only_loaded(program: Program, routine: Routine) -> set[str] | None:
    """The variables that a function loads, if they are known and nothing else needs a workspace."""
    facts, library = routine.facts, program.library
    by_name = {n for n in facts.read_first if n in library and "workspace" in library[n].keywords}
    called = (program.resolve(name, routine.file) for name, _ in facts.commands)
    if by_name != {"load"} or routine.nested or routine.parent or facts.maybe_global:
        return None
    loads = [program.variables_loaded(words) for name, words in facts.commands if name == "load"]
    names = {name for each in loads for name in each or ()}
    runs_script = any(each and not each.node for each in called)
    return None if None in loads or runs_script or names & set(routine.parameters) else names


def _starting_as_none(scope: Scope) -> list[str]:
    names = "".join(f"{python_name(name)} = " for name in sorted(scope.notes.unbound))
    return [f"{names}None"] if names else []


def write_script(
    program: Program, notes: Notes, variables: frozenset[str]
) -> tuple[list[Line], Notes]:
    """The main script, whose variables are the module's."""
    for called in program.routines[1:]:
        if not called.node:  # its declarations hold here too, once it has run
            program.main.shared |= called.facts.globals & program.main.variables
    program.main.variables |= variables
    scope = Scope(program, program.main, notes, is_dynamic=False)
    for name in variables:
        scope.define(name, UNKNOWN)
    writer = BlockWriter(scope, lambda: "raise SystemExit")
    if program.reaches_base:
        scope.open_up(None)
        scope.workspace()
    with blaming(program.main.file.source):
        body = writer.block(program.main.body)
    start = [f"ws = {scope.helper('Workspace')}(globals())"] if scope.needs_workspace else []
    return [*map(Line, start + _starting_as_none(scope)), *body], scope.notes


def write_borrowing_script(
    program: Program, routine: Routine, notes: Notes, variables: frozenset[str]
) -> tuple[list[Line], Notes]:
    """A script that another calls, or text that it evaluates: both use the caller's variables."""
    scope = Scope(program, routine, notes, is_dynamic=True)
    for name in variables:
        scope.define(name, UNKNOWN)
    scope.neighbours |= program.loaded
    for caller in program.routines:
        if caller is not routine and (not caller.node or _needs_dynamic_variables(program, caller)):
            scope.neighbours |= caller.variables
    scope.flow.define(UNSEEN, UNKNOWN)
    writer = BlockWriter(scope, lambda: "return")
    with blaming(routine.file.source):
        heading = writer.lines(1, f"@{scope.helper('script')}", f"def {routine.python_name}(ws):")
        return writer.block(routine.body, heading), scope.notes


class _FunctionWriter:
    def __init__(self, program: Program, routine: Routine, notes: Notes) -> None:
        self.routine = routine
        self.loaded = _only_loaded(program, routine)
        routine.shared |= self.loaded or set()
        is_dynamic = not self.loaded and _needs_dynamic_variables(program, routine)
        self.scope = Scope(program, routine, notes, is_dynamic)
        if routine.parent and self.scope.is_dynamic:
            what = "load, eval, a script, or global in a branch or loop"
            reason = f"A nested function cannot use {what}: move it out."
            raise ScriptSyntaxError(reason, self.scope.line)
        self.writer = BlockWriter(self.scope, self._return_statement)

    def _return_statement(self) -> str:
        scope, texts = self.scope, []
        for name in self.routine.outputs:
            kind = scope.flow.kinds.get(name)
            is_unsure = kind is None or not kind.is_certain or name in self.routine.shared
            if name in self.routine.facts.maybe_global:
                texts.append(scope.place(name, WORKSPACE))
                continue
            if scope.is_dynamic and is_unsure and name != "varargout":
                texts.append(f'vars(ws).get("{python_name(name)}")')
                continue
            if kind is None or not kind.is_certain:
                scope.notes.unbound.add(name)
            home = kind.home if kind else LOCAL
            text = scope.place(name, home)
            texts.append(
                f"{scope.helper('array')}({text}).cells[:]" if name == "varargout" else text
            )
        return f"return {', '.join(texts)}".rstrip()

    def _counts(self) -> list[str]:
        return [name for name in ("nargin", "nargout") if name in self.routine.facts.read_first]

    def _signature(self) -> str:
        routine = self.routine
        parameters = parameter_list(routine.parameters, "=None")
        keywords = [f"{name}={int(name == 'nargout')}" for name in self._counts()]
        keywords += ["argument_names=None"] * ("inputname" in routine.facts.read_first)
        parameters += ["*", *keywords] * bool(keywords)
        return f"def {routine.python_name}({', '.join(parameters)}):"

    def _kind_of_parameter(self, name: str) -> Kind:
        """What the function's own use of a parameter shows it to be."""
        facts = self.routine.facts
        if name == "varargin" or name in facts.reassigned:
            return ARRAY if name == "varargin" else UNKNOWN
        is_size = name in facts.used_as_sizes and name not in facts.mutated
        return Kind(RICH, DATA, is_size) if is_size or name in facts.used_as_data else UNKNOWN

    def _nested_functions(self) -> list[Line]:
        lines = []
        for inner in self.routine.nested:
            written, self.scope.notes = write_function(self.scope.program, inner, self.scope.notes)
            lines += [Line(""), *(each._replace(text=INDENT + each.text) for each in written)]
        return [each._replace(text=each.text.rstrip()) for each in lines] + [Line("")] * bool(lines)

    def write(self, node: syntax.Function) -> list[Line]:
        scope, writer = self.scope, self.writer
        named = [name for name in node.parameters if name != "~"]
        for name in named:
            scope.define(name, self._kind_of_parameter(name))
        start = []
        if scope.is_dynamic or self.loaded:
            held = map(python_name, (named + self._counts()) * scope.is_dynamic)
            given = ", ".join(f'"{name}": {name}' for name in held)
            start.append(f"ws = {scope.helper('Workspace')}({{{given}}})")
        if "varargout" in node.outputs:
            start.append(f"{scope.define('varargout', ARRAY)} = {scope.helper('cell_of')}()")
        code = [each for each in node.body if type(each) not in (syntax.Comment, syntax.Blank)]
        body = list(node.body)
        while body and type(body[-1]) is syntax.Blank:
            body.pop()
        if code and type(code[-1]) is syntax.Jump:
            body.remove(code[-1])
        if node.outputs:
            body.append(syntax.Jump(body[-1].line if body else node.line, "return"))
        is_hidden = self.routine.is_local and scope.program.separates_files
        decorator = scope.helper("local_function" if is_hidden else "function")
        heading = writer.lines(node.line, f"@{decorator}", self._signature())
        lines = writer.block(body, heading)
        scope.notes.unbound -= set(named)
        start += _starting_as_none(scope)
        lines[2:2] = writer.lines(node.line, *(INDENT + text for text in start))
        lines[2 + len(start) : 2 + len(start)] = self._nested_functions()
        return writer.block(node.comments) + lines


def write_function(program: Program, routine: Routine, notes: Notes) -> tuple[list[Line], Notes]:
    """A function, or a script that is called by name."""
    if routine.node is None:
        return write_borrowing_script(program, routine, notes, frozenset())
    with blaming(routine.file.source):
        function = _FunctionWriter(program, routine, notes)
        return function.write(routine.node), function.scope.notes
