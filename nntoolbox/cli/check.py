"""``nntoolbox check``"""

import argparse

from nntoolbox.cli.script_options import add_script_arguments, open_script
from nntoolbox.matlab.scripts.findings import findings
from nntoolbox.translate.problems import located


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_script_arguments(parser)


def execute(arguments: argparse.Namespace) -> int:
    found = findings(open_script(arguments))
    for level, file, line, message in found:
        print(located(file, line, f"{level}: {message}"))
    if not found:
        print("Nothing is unsupported or suspicious.")
    return int(any(finding.level == "unsupported" for finding in found))
