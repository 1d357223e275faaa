"""Putting a ported file together."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nntoolbox.release_names import release_name
from nntoolbox.translate.analysis.known_functions import LibraryFunction
from nntoolbox.translate.analysis.program import (
    IDENTIFIER,
    File,
    Program,
    Routine,
    Source,
    Surroundings,
)
from nntoolbox.translate.analysis.workspace_effects import EffectFinder
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.parser import is_code
from nntoolbox.translate.problems import Finding, ScriptSyntaxError
from nntoolbox.translate.release_choice.decision import Evidence, choose_release
from nntoolbox.translate.release_choice.evidence import gather_evidence
from nntoolbox.translate.writing.control_flow import indented
from nntoolbox.translate.writing.lint_waivers import waived_rules
from nntoolbox.translate.writing.python_names import import_lines, python_name
from nntoolbox.translate.writing.python_text import text_literal
from nntoolbox.translate.writing.routines import (
    write_borrowing_script,
    write_function,
    write_script,
)
from nntoolbox.translate.writing.scope import RUNTIME, Line, Notes, names_from_outside

Library = Mapping[str, LibraryFunction]
_ROW_OF_NUMBERS = re.compile(r" +(\[[-+0-9.eE, ]*\]|[-+0-9.eE, ]*),")  # long data, with no logic
FRAGMENT = "evaluated_text"
RESULT = "evaluated_result"


class Translation(NamedTuple):
    """A ported file, and what was learned on the way."""

    lines: list[Line]
    program: Program
    release: str
    release_reason: str
    findings: list[Finding]
    evidence: Sequence[Evidence] = ()  # of the release, for `choose_release`
    made_by_name: frozenset[str] = frozenset()  # the variables that load or eval is seen to make

    @property
    def text(self) -> str:
        """The Python that a port holds."""
        return "".join(f"{line.text}\n" for line in self.lines if line.is_in_port)

    @property
    def text_to_run(self) -> str:
        """The same, with the lines that matter only to a caller who looks at the variables."""
        return "".join(f"{line.text}\n" for line in self.lines)


def translate(
    source: Source,
    library: Library,
    surroundings: Surroundings | None = None,
    release: str | None = None,
    variables: frozenset[str] = frozenset(),
    infers: bool = True,
    global_names: frozenset[str] = frozenset(),
) -> Translation:
    """Translate a script, with the function files that it calls, into one Python module.

    `variables` are those that exist, with any values, when the script starts, and `global_names`
    are those that an earlier script declared global. Without `infers`, nothing is worked out in
    advance: every name is looked up and every operator is a function. That translation is slow and
    hard to read. The tests hold the usual one to its results.

    Examples
    --------
    >>> print(translate(Source("a.m", "x = 1 + 2^3;  % a sum"), {}).lines[-1].text.strip())
    x = 1 + 2**3  # a sum
    """
    main_file = _named_file(source, variables, global_names)
    program = Program(main_file, library, surroundings, variables)
    main = program.main
    main.is_exported, program.infers = bool(main.node), infers
    program.asks_handles_for_several |= not infers
    effects = EffectFinder(program)
    definitions, notes = _definitions(effects)
    body = [Line(f"{main.reference}()")]
    if not main.node:
        body, notes = write_script(effects, notes)
    missing = {finding.message for finding in notes.findings if finding.level == "unsupported"}
    evidence = gather_evidence(program, notes.called | missing)
    chosen, why = choose_release(evidence)
    if release is not None:
        chosen, why = release_name(release, "release"), "as asked"
    if main.node:
        _export(definitions[main], main, chosen, notes)
    tables = _file_tables(program, notes)
    start = [Line(f'start_script(globals(), release="{chosen}")'), *tables.pop(None, [])]
    notes.imports.add((RUNTIME, "start_script"))
    lines = [*map(Line, import_lines(notes.imports)), Line("")]
    for block in (*definitions.values(), *tables.values()):
        lines += [Line(""), *block, Line("")]
    lines += [Line("")] * bool(definitions)
    lines += [Line(_main_test(main)), *indented([*start, Line(""), *_trimmed(body)])]
    hints = {(file, number): hint for file, number, hint in sorted(notes.hints)}
    lines = [line._replace(hint=hints.get((line.file, line.number), "")) for line in lines]
    lines[:0] = map(Line, _heading(source.name, [line for line in lines if line.is_in_port]))
    for file in program.files:
        repairs = file.parsed.repairs.items()
        notes.findings |= {Finding("notice", file.source.name, n, what) for what, n in repairs}
    findings = sorted(notes.findings, key=lambda finding: finding[1:])
    made_by_name = effects.made_by_name.possible
    return Translation(_trimmed(lines), program, chosen, why, findings, evidence, made_by_name)


def _export(lines: list[Line], main: Routine, release: str, notes: Notes) -> None:
    """Give the main function the decorator with which Python code can call it."""
    named = [name for name in main.outputs if name != "varargout"]
    settings = [f'release="{release}"', f"outputs={len(named)}"]
    settings += ["has_varargout=True"] * (len(named) < len(main.outputs))
    place = next(k for k, line in enumerate(lines) if line.text.startswith("def "))
    lines.insert(place, lines[place]._replace(text=f"@exported({', '.join(settings)})"))
    notes.imports.add((RUNTIME, "exported"))


def _main_test(main: Routine) -> str:
    """Importing runs nothing. Nor does pasting a function that takes inputs into a notebook."""
    is_file = ' and "__file__" in globals()' * bool(main.parameters)
    return f'if __name__ == "__main__"{is_file}:'


def translate_called(source: Source, library: Library, surroundings: Surroundings) -> Translation:
    """A module that only defines a file's functions, for a caller that is running already."""
    program = Program(_named_file(source), library, surroundings)
    program.asks_handles_for_several = program.separates_files = True
    program.has_unseen_callers = program.shows_handles = True
    definitions, notes = _definitions(EffectFinder(program))
    blocks = (*definitions.values(), *_file_tables(program, notes).values())
    lines = [line for block in blocks for line in block]
    return Translation([*map(Line, import_lines(notes.imports)), *lines], program, "", "", [])


def _named_file(
    source: Source,
    variables: frozenset[str] = frozenset(),
    global_names: frozenset[str] = frozenset(),
) -> File:
    stem = re.split(r"[/\\]", source.name)[-1].removesuffix(".m")
    return File(source, stem if IDENTIFIER.fullmatch(stem) else "main", variables, global_names)


def _is_main_script(program: Program, routine: Routine) -> bool:
    return routine is program.main and not routine.node and not program.has_unseen_callers


def _definitions(effects: EffectFinder) -> tuple[dict[Routine, list[Line]], Notes]:
    """Every function and script but the main script."""
    _name_routines(effects)
    notes, definitions = Notes(), {}
    for routine in effects.program.routines:
        if not (_is_main_script(effects.program, routine) or routine.parent):
            lines, notes = write_function(effects, routine, notes)
            definitions[routine] = _trimmed(lines)
    return definitions, notes


def _file_tables(program: Program, notes: Notes) -> dict[File | None, list[Line]]:
    """Tell the runtime which functions each file alone can call by name. None is the script."""
    tables: dict[File | None, list[Line]] = {}
    for file in program.files if program.separates_files else ():
        first = file.routines[0]
        local = [each.reference for each in file.routines if each.is_local]
        private = [each.reference for each in file.own.values() if each.file is not file]
        if local or private:
            is_main = _is_main_script(program, first)
            arguments = ["None" if is_main else first.reference, *local]
            arguments += [f"private=[{', '.join(private)}]"] * bool(private)
            notes.imports.add((RUNTIME, "file_functions"))
            tables[None if is_main else file] = [Line(f"file_functions({', '.join(arguments)})")]
    return tables


def _heading(file: str, lines: list[Line]) -> list[str]:
    title = text_literal(f"Ported from {file} by nntoolbox.".replace("\\", "/"))
    heading = [f'""{title}""', ""]
    code = (line.text for line in lines if not _ROW_OF_NUMBERS.fullmatch(line.text))
    if rules := waived_rules("\n".join(code)):
        waiver = f"# ruff: noqa: {', '.join(sorted([*rules, 'RUF100']))}"
        heading += ["# The script's own logic is kept as it was written.", waiver, ""]
    return heading


def _name_routines(effects: EffectFinder) -> None:
    """Give each function a Python name that no variable and no other function has."""
    program = effects.program
    variables = {python_name(name) for routine in program.routines for name in routine.variables}
    taken = variables | set(map(python_name, names_from_outside(effects)))
    for routine in program.routines:
        name = python_name(routine.name)
        is_seen_by_all = program.resolve(routine.name, program.files[0]) is routine
        while name in taken or (name in program.library and not is_seen_by_all):
            name += "_"
        routine.python_name = name
        if routine.node or routine is not program.main:
            taken.add(name)


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [place for place, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else []


class Fragment(NamedTuple):
    """Python for the text given to ``eval``: a module that defines ``evaluated_text(ws)``."""

    text: str
    assigned: frozenset[str]


def translate_fragment(
    text: str, library: Library, variables: frozenset[str], scripts: frozenset[str], outputs: int
) -> Fragment:
    """Translate text for a workspace with these `variables`, from which these `scripts` are seen.

    If `outputs` are wanted, they are left in the variables ``evaluated_result1`` and so on.
    """
    file = File(Source("the evaluated text", text), FRAGMENT, variables)
    body = file.parsed.body
    if file.parsed.functions:
        raise ScriptSyntaxError("Evaluated text cannot define a function.", 1)
    if outputs:
        code = list(filter(is_code, body))
        if len(code) != 1 or not isinstance(code[0], syntax.Evaluate):
            raise ScriptSyntaxError(f"Expected an expression, but got {text[:60]!r}.", 1)
        targets = [syntax.Name(f"{RESULT}{k}", 1) for k in range(1, outputs + 1)]
        body[:] = [syntax.Assign(1, list(targets), code[0].value, is_shown=False)]
    program = Program(file, library)
    program.is_fragment = program.reads_answer = program.shows_handles = True
    program.asks_handles_for_several = True
    program.late_scripts = program.late_files = set(scripts)
    lines, notes = write_borrowing_script(EffectFinder(program), program.main, Notes(), variables)
    python = "\n".join([*import_lines(notes.imports), *(line.text for line in lines[1:])])
    return Fragment(python, frozenset(program.main.variables))
