"""Putting a ported file together."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nntoolbox.release_names import release_name
from nntoolbox.translate import syntax
from nntoolbox.translate.code import text_literal
from nntoolbox.translate.evidence import gather_evidence
from nntoolbox.translate.naming import import_lines, python_name
from nntoolbox.translate.parser import is_code
from nntoolbox.translate.problems import Finding, ScriptSyntaxError
from nntoolbox.translate.program import IDENTIFIER, File, Program, Source, Surroundings
from nntoolbox.translate.release import Evidence, choose_release
from nntoolbox.translate.routines import write_borrowing_script, write_function, write_script
from nntoolbox.translate.scope import RUNTIME, Line, Notes
from nntoolbox.translate.style_waivers import waived_rules
from nntoolbox.translate.vocabulary import LibraryFunction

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

    @property
    def text(self) -> str:
        """The Python."""
        return "".join(f"{line.text}\n" for line in self.lines)


def translate(
    source: Source,
    library: Library,
    surroundings: Surroundings | None = None,
    release: str | None = None,
    variables: frozenset[str] = frozenset(),
) -> Translation:
    """Translate a script, with the function files that it calls, into one Python module.

    Examples
    --------
    >>> print(translate(Source("a.m", "x = 1 + 2^3;  % a sum"), {}).lines[-1].text)
    x = 1 + 2**3  # a sum
    """
    program = Program(_named_file(source, variables), library, surroundings)
    definitions, notes = _definitions(program)
    if tables := _file_tables(program, notes, is_called=False):
        definitions += [Line(""), *tables]
    if program.main.node:
        body = [Line(f"{program.main.python_name}()")]
    else:
        body, notes = write_script(program, notes, variables)
    missing = {finding.message for finding in notes.findings if finding.level == "unsupported"}
    evidence = gather_evidence(program, notes.called | missing)
    chosen, why = choose_release(evidence)
    if release is not None:
        chosen, why = release_name(release, "release"), "as asked"
    imports = [*import_lines(notes.imports | {(RUNTIME, "start_script")}), ""]
    start = [
        *map(Line, [""] * bool(definitions)),
        Line(f'start_script(__file__, release="{chosen}")'),
    ]
    lines = [*map(Line, imports), *definitions, *start, Line(""), *_trimmed(body)]
    lines[:0] = map(Line, _heading(source.name, lines))
    for file in program.files:
        repairs = file.parsed.repairs.items()
        notes.findings |= {Finding("notice", file.source.name, n, what) for what, n in repairs}
    findings = sorted(notes.findings, key=lambda finding: finding[1:])
    return Translation(_trimmed(lines), program, chosen, why, findings, evidence)


def translate_called(
    source: Source, library: Library, surroundings: Surroundings, variables: frozenset[str]
) -> Translation:
    """A module that only defines a file's functions, for a running caller with these variables."""
    program = Program(_named_file(source), library, surroundings)
    program.asks_handles_for_several = program.separates_files = True
    lines, notes = _definitions(program)
    if not program.main.node:
        script, notes = write_borrowing_script(program, program.main, notes, variables)
        lines += script
    lines += _file_tables(program, notes, is_called=True)
    return Translation([*map(Line, import_lines(notes.imports)), *lines], program, "", "", [])


def _named_file(source: Source, variables: frozenset[str] = frozenset()) -> File:
    stem = re.split(r"[/\\]", source.name)[-1].removesuffix(".m")
    return File(source, stem if IDENTIFIER.fullmatch(stem) else "main", variables)


def _definitions(program: Program) -> tuple[list[Line], Notes]:
    """Every function and script but the main script."""
    _name_routines(program)
    notes, definitions = Notes(), []
    for routine in program.routines:
        if (routine is not program.main or routine.node) and not routine.parent:
            lines, notes = write_function(program, routine, notes)
            definitions += [Line(""), *_trimmed(lines), Line("")]
    return definitions, notes


def _file_tables(program: Program, notes: Notes, is_called: bool) -> list[Line]:
    """Tell the runtime which functions each file alone can call by name."""
    lines = []
    for file in program.files if program.separates_files else ():
        first = file.routines[0]
        local = [each.python_name for each in file.routines if each.is_local]
        private = [each.python_name for each in file.own.values() if each.file is not file]
        if local or private:
            is_module = first is program.main and not first.node and not is_called
            arguments = ["None" if is_module else first.python_name, *local]
            arguments += [f"private=[{', '.join(private)}]"] * bool(private)
            notes.imports.add((RUNTIME, "file_functions"))
            lines.append(Line(f"file_functions({', '.join(arguments)})"))
    return lines


def _heading(file: str, lines: list[Line]) -> list[str]:
    title = text_literal(f"Ported from {file} by nntoolbox.".replace("\\", "/"))
    heading = [f'""{title}""', ""]
    code = (line.text for line in lines if not _ROW_OF_NUMBERS.fullmatch(line.text))
    if rules := waived_rules("\n".join(code)):
        waiver = f"# ruff: noqa: {', '.join(sorted([*rules, 'RUF100']))}"
        heading += ["# The script's own logic is kept as it was written.", waiver, ""]
    return heading


def _name_routines(program: Program) -> None:
    """Give each function a Python name that no variable and no other function has."""
    variables = {python_name(name) for routine in program.routines for name in routine.variables}
    taken = variables | set(map(python_name, program.loaded))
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


def translate_fragment(text: str, library: Library, variables: frozenset[str], outputs: int) -> str:
    """Python for the text given to ``eval``: a module that defines ``evaluated_text(ws)``.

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
    program.is_fragment = True
    lines, notes = write_borrowing_script(program, program.main, Notes(), variables)
    return "\n".join([*import_lines(notes.imports), *(line.text for line in lines[1:])])
