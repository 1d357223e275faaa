"""What the commands that take a script have in common."""

import argparse
import os
import warnings
from collections.abc import Sequence

import numpy as np

from nntoolbox.cli import help_texts
from nntoolbox.matlab.core import Value, class_of, size_text
from nntoolbox.matlab.scripts import Script
from nntoolbox.matlab.scripts.data_files import DataFile
from nntoolbox.matlab.scripts.error_reports import show_warning
from nntoolbox.matlab.scripts.release_evidence import evidence_in_file
from nntoolbox.messages import notice
from nntoolbox.release_names import EXPECTED, title
from nntoolbox.translate.parsing.parser import is_code
from nntoolbox.translate.release_choice.decision import choose_release

_VARIABLES_LISTED = 8


def add_script_arguments(parser: argparse.ArgumentParser) -> None:
    """One script, and how to read it."""
    parser.add_argument("script", help="the .m or .mlx file")
    _add_reading_arguments(parser)


def add_workspace_arguments(parser: argparse.ArgumentParser) -> None:
    """Several scripts for one workspace, the data that it starts with, and how to read them."""
    add = parser.add_argument
    add(
        "scripts",
        nargs="*",
        metavar="FILE",
        help="the .m or .mlx files, which run in order and share their variables",
    )
    add(
        "-e",
        dest="lines",
        action="append",
        metavar="CODE",
        help="add this line of MATLAB code after the files",
    )
    add_load_argument(parser)
    _add_reading_arguments(parser)


def add_load_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--load",
        action="append",
        default=[],
        metavar="[NAME=]FILE",
        help="first read variables from a file, as in --load work.mat, --load p=inputs.xlsx or "
        "--load t=data.xlsx:Sheet1:D:D. You can repeat this option",
    )


def _add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--release", help=f"follow this release: {EXPECTED} (default: detected)")
    parser.add_argument("--encoding", help=help_texts.SCRIPT_ENCODING)


def loaded_variables(arguments: argparse.Namespace) -> dict[str, Value]:
    """Read the files of ``--load``, and say what each gave. A later one wins, as with `load`."""
    variables: dict[str, Value] = {}
    for data_file in map(DataFile.parsed, arguments.load):
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.showwarning = show_warning
            found = data_file.variables()
        listed = [f"{name} ({size_text(value)} {class_of(value)})" for name, value in found.items()]
        if len(listed) > _VARIABLES_LISTED:
            listed[_VARIABLES_LISTED:] = [f"and {len(listed) - _VARIABLES_LISTED} more"]
        replaced = ", ".join(name for name in found if name in variables)
        ending = f", in place of the earlier {replaced}" if replaced else ""
        notice(f"loaded {', '.join(listed) or 'nothing'} from {data_file.path.name}{ending}.")
        variables |= found
    return variables


def open_script(arguments: argparse.Namespace) -> Script:
    """Translate the script, and say which release it follows."""
    script = Script(arguments.script, arguments.release, arguments.encoding)
    _announce([script], script.translation.release, script.translation.release_reason)
    return script


def open_workspace(arguments: argparse.Namespace) -> tuple[dict[str, Value], list[Script], str]:
    """The variables to start with, the files and lines, and the one release that all follow.

    Everything is translated now, so that a slip in the last file does not waste the first's work.
    """
    _check_names(arguments)
    variables = loaded_variables(arguments)
    pieces = [(path, None) for path in arguments.scripts]
    pieces += [("-e", line) for line in arguments.lines or ()]
    scripts: list[Script] = []
    names = set(variables)
    for path, text in pieces:
        folders = [script.folder for script in scripts]
        scripts.append(
            Script(
                path,
                arguments.release,
                arguments.encoding,
                text=text,
                variables=names,
                search_path=folders,
            )
        )
        names |= scripts[-1].assigned_names()
    release, reason = scripts[0].translation.release, scripts[0].translation.release_reason
    if not arguments.release:
        evidence = [each for script in scripts for each in script.translation.evidence]
        for text in arguments.load:
            evidence += evidence_in_file(DataFile.parsed(text).path)
        release, reason = choose_release(evidence)
    _announce(scripts, release, reason)
    return variables, scripts, release


def _check_names(arguments: argparse.Namespace) -> None:
    if not arguments.scripts and not arguments.lines:
        raise ValueError(f"Name a file, as in `nntoolbox {arguments.command} fit.m`.")
    for name in arguments.scripts:
        if "=" in name and not os.path.exists(name) and arguments.load:
            raise ValueError(f"Each variable needs a --load of its own: write --load {name}")
    joined = " ".join(arguments.scripts)
    if len(arguments.scripts) > 1 and os.path.isfile(joined):
        raise ValueError(f'Put a name with spaces in quotes: "{joined}".')


def _announce(scripts: Sequence[Script], release: str, reason: str) -> None:
    subject = scripts[0].path.name
    if len(scripts) > 1 or subject == "-e":
        subject = "the code"
    notice(f"{subject} follows {title(release)}: {reason}.")
    for script in scripts:
        parsed = script.translation.program.main.file.parsed
        if not parsed.functions and not any(map(is_code, parsed.body)):
            notice(f"{script.path.name} has no statements.")
