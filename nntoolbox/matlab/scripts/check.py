"""What can be said about a script without running it."""

from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from nntoolbox.files.dataset_names import INCLUDED_SETS, MATHWORKS_SETS, missing_data_message
from nntoolbox.matlab.core.registry import missing_function
from nntoolbox.matlab.graphics.charts.unsupported_plots import NOT_DRAWN
from nntoolbox.matlab.library.io.paths import find_file
from nntoolbox.matlab.scripts.check_networks import network_findings
from nntoolbox.matlab.scripts.error_reports import missing_variable
from nntoolbox.matlab.scripts.runner import Script
from nntoolbox.matlab.scripts.uncompared import UNCOMPARED
from nntoolbox.messages import NotSupportedError, did_you_mean
from nntoolbox.session import separate_session
from nntoolbox.toolbox.releases import RELEASES
from nntoolbox.translate import Finding
from nntoolbox.translate.analysis.program import Program, Routine
from nntoolbox.translate.parsing import syntax

_READERS = {
    **dict.fromkeys(("csvread", "dlmread", "textread", "importdata", "imread", "fileread"), ()),
    **dict.fromkeys(("xlsread", "readtable", "readmatrix"), (".xlsx", ".xls", ".csv", ".txt")),
    "load": (".mat",),
}
_WRITERS = ("save", "xlswrite", "csvwrite", "dlmwrite", "writematrix", "writetable", "imwrite")
_SHELLS = ("system", "dos", "unix")


def notices(script: Script) -> list[Finding]:
    """Notices that say how text that was damaged by pasting has been read."""
    return [finding for finding in script.translation.findings if finding.level == "notice"]


def findings(script: Script, earlier: Sequence[Script] = ()) -> list[Finding]:
    """Everything that is unsupported or suspicious, in the order of the text.

    The `earlier` scripts run first, and may write the files that this one reads.
    """
    found = [*notices(script), *_unknown_names(script)]
    programs = [each.translation.program for each in (*earlier, script)]
    written = [stem for program in programs for stem in _files_written(program)]
    with separate_session() as session:
        session.script.script_folder = script.folder
        for routine in script.translation.program.routines:
            found += _calls(script, routine, written)
            found += _training_parameters(routine)
            found += network_findings(script.translation.program, routine)
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.file, finding.line))


def uncompared_functions(script: Script) -> set[str]:
    """The functions that the script calls and whose results no other program has confirmed."""
    program = script.translation.program
    return {
        name
        for routine in program.routines
        for name, _ in routine.facts.calls
        if name in UNCOMPARED
        and name not in routine.variables
        and not program.resolve(name, routine.file)
    }


def _unknown_names(script: Script) -> Iterator[Finding]:
    program, reported = script.translation.program, set()
    texts = [text for routine in program.routines for text in routine.facts.texts]
    for level, file, line, name in script.translation.findings:
        if level == "notice" or (file, name) in reported:
            continue
        reported.add((file, name))
        error = missing_function(name)
        if level == "unsupported" or isinstance(error, NotSupportedError):
            message = str(error)
            if missing_variable(error):
                message += f" If it stands for your data, supply it with --load {name}=FILE."
            yield Finding("unsupported", file, line, message)
        elif not any(name.rstrip("0123456789") in text for text in texts):
            message = f"'{name}' is no function, so load, eval or a script must create it."
            yield Finding("suspicious", file, line, message)


def _files_written(program: Program) -> list[str]:
    return [
        PureWindowsPath(text).stem
        for each in program.routines
        for name, arguments in each.facts.calls
        for text in syntax.literal_texts(arguments[:2]) or syntax.literal_texts(arguments[:1]) or ()
        if name in (*_WRITERS, "fopen")
    ]


def _calls(script: Script, routine: Routine, written: list[str]) -> Iterator[Finding]:
    program, file = script.translation.program, routine.file.source.name
    for node in syntax.walk(routine.body):
        name, arguments = syntax.as_call(node)
        if not name or name in routine.variables or program.resolve(name, routine.file):
            continue
        if name in NOT_DRAWN:
            message = f"{name} is not drawn: the script goes on without it."
            yield Finding("suspicious", file, syntax.root_of(node).line, message)
        if name in MATHWORKS_SETS and name not in written and not find_file(f"{name}.mat"):
            yield Finding(
                "unsupported", file, syntax.root_of(node).line, missing_data_message(name)
            )
        if not arguments:
            continue
        data_file = (syntax.literal_texts(arguments[:1]) or ["-"])[0]
        if name in _SHELLS:
            yield Finding("unsupported", file, node.base.line, "Shell commands are refused.")
        elif name == "input":
            yield Finding("suspicious", file, node.base.line, "input waits for a typed answer.")
        elif name in _READERS and data_file[:1] != "-":
            is_own = PureWindowsPath(data_file).stem in (*written, *INCLUDED_SETS)
            if not is_own and not find_file(data_file, _READERS[name]):
                message = f"There is no file {data_file!r}: put it beside the script."
                yield Finding("suspicious", file, node.base.line, message)


def _training_parameters(routine: Routine) -> Iterator[Finding]:
    defaults = [each for release in RELEASES.values() for each in release.trainer_defaults.items()]
    trainers = {trainer for trainer, _ in defaults}.intersection(routine.facts.texts)
    every = {name for _, fields in defaults for name in fields}
    # A trainer that is not named may be a constructor's default, or come from a caller.
    trainers = trainers or ({"trainlm", "trainscg"} if not routine.parameters else set())
    own = {name for trainer, fields in defaults if trainer in trainers for name in fields} or every
    made_by_parts = {variable.name for variable in routine.facts.first_by_parts}
    for node in syntax.walk(routine.body):
        target = node.targets[0] if isinstance(node, syntax.Assign) else None
        match target:
            case syntax.Field(
                syntax.Field(syntax.Name(net), syntax.Text(group)), syntax.Text(name)
            ) if group.lower() == "trainparam":
                if (
                    net in made_by_parts - set(routine.parameters)
                    and "load" not in routine.facts.reads
                ):
                    message = f"'{net}' is not a network, so this setting has no effect."
                elif name not in every:
                    message = f"No trainer has the parameter '{name}'.{did_you_mean(name, own)}"
                elif name not in own:
                    message = f"'{name}' has no effect on {' or '.join(sorted(trainers))}."
                else:
                    continue
                yield Finding("suspicious", routine.file.source.name, node.line, message)
