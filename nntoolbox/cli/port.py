"""``nntoolbox port``"""

import argparse
import sys
from pathlib import Path

from nntoolbox.cli.script_options import add_script_arguments, open_script
from nntoolbox.files.atomic import write_atomically
from nntoolbox.matlab.scripts.check import findings
from nntoolbox.messages import notice
from nntoolbox.translate.problems import located


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_script_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        help="write this file; - prints the Python (default: NAME.py beside the script)",
    )
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def _beside(script: Path) -> Path:
    """The port's file, beside the script.

    A name such as random.py gets a suffix, or it would hide the module that NumPy imports.
    """
    hides_module = script.stem in {*sys.stdlib_module_names, "nntoolbox", "numpy", "scipy"}
    if hides_module:
        return script.with_name(f"{script.stem}_script.py")
    return script.with_name(f"{script.stem}.py")


def execute(arguments: argparse.Namespace) -> int:
    script = open_script(arguments)
    output = Path(arguments.output or _beside(script.path))
    if output.suffix.lower() == ".m" or (output.exists() and output.samefile(script.path)):
        raise ValueError(f"{output} is a MATLAB file's name: give -o a name that ends in .py.")
    if arguments.output != "-" and output.exists() and not arguments.force:
        raise FileExistsError(f"{output} exists. Add --force to replace it, or choose another -o.")
    for finding in findings(script):
        notice(located(finding.file, finding.line, finding.message))
    if arguments.output == "-":
        sys.stdout.buffer.write(script.translation.text.encode())  # Python reads source as UTF-8
    else:
        write_atomically(output, script.translation.text)
        print(output)
    return 0
