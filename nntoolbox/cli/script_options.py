"""What the commands that take a script have in common."""

import argparse

from nntoolbox.matlab.scripts import Script
from nntoolbox.messages import notice
from nntoolbox.release_names import EXPECTED, title
from nntoolbox.translate.parser import is_code
from nntoolbox.translate.problems import located


def add_script_arguments(parser: argparse.ArgumentParser) -> None:
    """The script, and how to read it."""
    parser.add_argument("script", help="the .m file")
    parser.add_argument("--release", help=f"{EXPECTED} (default: detected)")
    parser.add_argument("--encoding", help="such as gbk or cp1251 (default: detected)")


def open_script(arguments: argparse.Namespace) -> Script:
    """Translate the script, and say which release it follows."""
    script = Script(arguments.script, arguments.release, arguments.encoding)
    release, reason = script.translation.release, script.translation.release_reason
    notice(f"{script.path.name} follows {title(release)}: {reason}.")
    parsed = script.translation.program.main.file.parsed
    if not parsed.functions and not any(map(is_code, parsed.body)):
        notice(f"{script.path.name} has no statements.")
    return script


def report_repairs(script: Script) -> None:
    """Say how text that was damaged by pasting has been read."""
    for level, file, line, message in script.translation.findings:
        if level == "notice":
            notice(located(file, line, f"{message}, here and below."))
