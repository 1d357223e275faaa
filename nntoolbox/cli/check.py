"""``nntoolbox check``"""

import argparse

from nntoolbox.cli.script_options import add_workspace_arguments, open_workspace
from nntoolbox.matlab.scripts.check import findings, uncompared_functions
from nntoolbox.translate.problems import located


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_workspace_arguments(parser)


def execute(arguments: argparse.Namespace) -> int:
    _, scripts, _ = open_workspace(arguments)
    found = [
        finding
        for count, script in enumerate(scripts)
        for finding in findings(script, earlier=scripts[:count])
    ]
    for level, file, line, message in dict.fromkeys(found):
        print(located(file, line, f"{level}: {message}"))
    if not found:
        print("Nothing is unsupported or suspicious.")
    if names := sorted({name for script in scripts for name in uncompared_functions(script)}):
        print(
            "note: these functions follow MATLAB's documentation, but no other program has "
            f"confirmed their results: {', '.join(names)}."
        )
    return int(any(finding.level == "unsupported" for finding in found))
