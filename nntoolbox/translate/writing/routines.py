"""Writing a whole script or function."""

import textwrap
from itertools import takewhile

from nntoolbox.translate.analysis import known_functions
from nntoolbox.translate.analysis.kinds import ARRAY, LOCAL, OPEN, UNKNOWN, UNSEEN, WORKSPACE
from nntoolbox.translate.analysis.program import Routine, blaming
from nntoolbox.translate.analysis.workspace_effects import EffectFinder, combined
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.writing.control_flow import INDENT, BlockWriter, indented
from nntoolbox.translate.writing.function_handles import parameter_list
from nntoolbox.translate.writing.python_names import python_name
from nntoolbox.translate.writing.python_text import docstring_lines, listed, text_literal
from nntoolbox.translate.writing.scope import (
    PERHAPS_IN_WORKSPACE,
    Line,
    Notes,
    Scope,
    workspace_class,
)
from nntoolbox.translate.writing.simple_statements import cleared, without_values


def _needs_dynamic_variables(effects: EffectFinder, routine: Routine) -> bool:
    """Whether a function makes or removes variables that its text does not name."""
    facts, program = routine.facts, effects.program
    if routine.nested or facts.maybe_global or not (program.infers or routine.parent):
        return True
    for name, arguments in facts.commands:
        called = program.resolve(name, routine.file)
        is_script = name in program.late_scripts or (called and not called.node)
        if is_script or (name == "load" and name in facts.read_first):
            return True
        words = syntax.literal_texts(arguments)
        if name in known_functions.CLEARERS and (words is None or cleared(words, []) is None):
            return True
    return not known_functions.EVALUATORS.isdisjoint(facts.read_first - set(routine.parameters))


def _only_loaded(effects: EffectFinder, routine: Routine) -> frozenset[str]:
    """The variables that a function loads, if they are known and nothing else needs a workspace."""
    facts, program = routine.facts, effects.program
    library, made = program.library, effects.of_routine(routine)
    by_name = {n for n in facts.read_first if n in library and "workspace" in library[n].keywords}
    if by_name != {"load"} or routine.nested or routine.parent or facts.maybe_global:
        return frozenset()
    called = (program.resolve(name, routine.file) for name, _ in facts.commands)
    runs_script = any(each and not each.node for each in called)
    if made.is_open or runs_script or made.possible & set(routine.parameters) or not program.infers:
        return frozenset()
    return made.possible


def _workspace_lines(scope: Scope, variables: str, own: frozenset[str] = frozenset()) -> list[str]:
    """Make ``ws``. If what ``load`` or ``eval`` makes was assumed, have the workspace check it."""
    lines = [f"ws = {scope.helper(workspace_class(scope.asks_for_functions))}({variables})"]
    made = scope.effects.of_routine(scope.routine)
    if made.is_assumed and not (made.is_open or scope.is_always_open):
        names = map(text_literal, sorted((scope.unimported_functions | own) - made.possible))
        lines.append(listed(["ws", "globals()", *names], f"{scope.helper('reserve_names')}(", ")"))
    return lines


def _starting_without_values(scope: Scope) -> list[str]:
    return without_values(scope, sorted(scope.notes.unbound))


def write_script(effects: EffectFinder, notes: Notes) -> tuple[list[Line], Notes]:
    """The main script, whose variables are the module's."""
    program, main = effects.program, effects.program.main
    for called in program.routines[1:]:
        if not called.node:  # its declarations hold here too, once it has run
            main.shared |= called.facts.globals & main.variables
    is_always_open = effects.on_base.is_open or not program.infers
    is_dynamic = is_always_open or _may_declare_unseen(effects)
    scope = Scope(effects, main, notes, is_dynamic)
    scope.is_always_open = is_always_open
    scope.set_from_outside = effects.on_base.possible | ({"ans"} if program.reads_answer else set())
    for name in sorted(program.starting_variables):
        scope.define(name, UNKNOWN)
    writer = BlockWriter(scope, lambda: "raise SystemExit")
    with blaming(main.file.source):
        body = writer.block(main.body)
    scope.notes.unbound -= program.starting_variables
    start = _workspace_lines(scope, "globals()") if scope.needs_workspace else []
    lines = [part for text in start + _starting_without_values(scope) for part in text.split("\n")]
    return [*map(Line, lines), *body], scope.notes


def _may_declare_unseen(effects: EffectFinder) -> bool:
    """Whether evaluated text, or a script with a computed name, may make a variable global."""
    made = effects.of_routine(effects.program.main)
    if not made.makes_others:
        return False
    scripts = (routine for routine in effects.program.routines if not routine.node)
    is_quoted = any("global" in script.facts.quoted_words for script in scripts)
    return is_quoted or (made.is_open and effects.unseen_file_mentions("global"))


def write_borrowing_script(
    effects: EffectFinder, routine: Routine, notes: Notes, variables: frozenset[str] | None
) -> tuple[list[Line], Notes]:
    """Write a called script, or the text of an ``eval``. Both use their caller's variables.

    Those `variables` are given if they are known exactly. Otherwise they may be any caller's.
    """
    scope = Scope(effects, routine, notes, is_dynamic=True)
    if variables is None:
        _assume_any_caller(scope)
    for name in variables or ():
        scope.define(name, UNKNOWN)
    scope.flow.define(UNSEEN, UNKNOWN)
    writer = BlockWriter(scope, lambda: "return")
    with blaming(routine.file.source):
        heading = writer.lines(1, f"@{scope.helper('script')}", f"def {routine.python_name}(ws):")
        lines = writer.block(routine.body, heading)
    if scope.asks_for_functions:
        lines[2:2] = writer.lines(1, f"{INDENT}ws = {scope.helper('OpenWorkspace')}(vars(ws))")
    return lines, scope.notes


def _assume_any_caller(scope: Scope) -> None:
    effects, program = scope.effects, scope.program
    callers = [
        routine
        for routine in program.routines
        if not routine.node or _needs_dynamic_variables(effects, routine)
    ]
    made = combined([effects.on_base, *map(effects.of_routine, callers)])
    names = made.possible.union(program.starting_variables, *(each.variables for each in callers))
    for name in names - scope.flow.kinds.keys():
        scope.flow.define(name, PERHAPS_IN_WORKSPACE)
    scope.set_from_outside = effects.on_base.possible
    scope.is_always_open |= effects.on_base.is_open
    if made.is_open or program.has_unseen_callers:
        scope.flow.define(OPEN, UNKNOWN)


class _FunctionWriter:
    def __init__(self, effects: EffectFinder, routine: Routine, notes: Notes) -> None:
        self.routine = routine
        self.loaded = _only_loaded(effects, routine)
        is_dynamic = not self.loaded and _needs_dynamic_variables(effects, routine)
        self.scope = Scope(effects, routine, notes, is_dynamic)
        if not (is_dynamic or routine.parent):
            self.scope.set_from_outside = self.loaded | (routine.facts.reads.keys() & {"ans"})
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
            is_held = scope.is_dynamic or name in scope.set_from_outside
            if name in self.routine.facts.maybe_global:
                texts.append(scope.place(name, WORKSPACE))
                continue
            if is_held and is_unsure and name != "varargout":
                texts.append(f"{scope.helper('if_assigned')}(ws, {text_literal(name)})")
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

    def _nested_functions(self) -> list[Line]:
        lines = []
        for inner in self.routine.nested:
            written, self.scope.notes = write_function(self.scope.effects, inner, self.scope.notes)
            lines += [Line(""), *indented(written)]
        return lines + [Line("")] * bool(lines)

    def write(self, node: syntax.Function) -> list[Line]:
        scope, writer = self.scope, self.writer
        named = [name for name in node.parameters if name != "~"]
        for name in named:
            scope.define(name, ARRAY if name == "varargin" else UNKNOWN)
        start = []
        if "varargout" in node.outputs:
            start.append(f"{scope.define('varargout', ARRAY)} = {scope.helper('cell_of')}()")
        code = [each for each in node.body if type(each) not in (syntax.Comment, syntax.Blank)]
        help_text, body, comments = _help_and_rest(node)
        while body and type(body[-1]) is syntax.Blank:
            body.pop()
        if code and type(code[-1]) is syntax.Jump:
            body.remove(code[-1])
        if node.outputs:
            body.append(syntax.Jump(body[-1].line if body else node.line, "return"))
        is_hidden = self.routine.is_local and scope.program.separates_files
        heading = writer.lines(node.line, self._signature())
        if not self.routine.is_exported:  # whose decorator must wait until the release is known
            decorator = scope.helper("local_function" if is_hidden else "function")
            heading[:0] = writer.lines(node.line, f"@{decorator}")
        lines = writer.block(body, heading)
        scope.notes.unbound -= set(named)
        if scope.is_dynamic or scope.set_from_outside:
            held = map(python_name, (named + self._counts()) * scope.is_dynamic)
            given = ", ".join(f'"{name}": {name}' for name in held)
            own = frozenset() if scope.is_dynamic else frozenset(self.routine.variables)
            start[:0] = _workspace_lines(scope, f"{{{given}}}", own)
        start = help_text + start + _starting_without_values(scope)
        opening = writer.lines(node.line, *start)
        lines[len(heading) : len(heading)] = indented(opening) + self._nested_functions()
        return writer.block(comments) + lines


def _help_and_rest(node: syntax.Function) -> tuple[list[str], syntax.Block, syntax.Block]:
    """A function's help comment as a docstring, then its body and leading comments without it."""
    body, above = list(node.body), node.comments
    comments = list(takewhile(lambda each: type(each) is syntax.Comment, body))
    comments = [each for each in comments if not each.is_trailing]
    if comments:
        body = [each for each in body if not any(each is comment for comment in comments)]
    else:
        comments, above = [each for each in above if type(each) is syntax.Comment], []
    texts = [comment.text.lstrip("%").rstrip() for comment in comments]
    texts = "\n".join(texts).strip().split("\n")
    if not texts[0]:
        return [], body, above
    rest = textwrap.dedent("\n".join(texts[1:])).split("\n") if texts[1:] else []
    return docstring_lines([texts[0], *rest]), body, above


def write_function(
    effects: EffectFinder, routine: Routine, notes: Notes
) -> tuple[list[Line], Notes]:
    """A function, or a script that is called by name."""
    if routine.node is None:
        return write_borrowing_script(effects, routine, notes, None)
    with blaming(routine.file.source):
        function = _FunctionWriter(effects, routine, notes)
        return function.write(routine.node), function.scope.notes
