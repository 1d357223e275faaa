"""The ``nntoolbox`` command.

Each subcommand is a module here with ``add_arguments(parser)`` and ``execute(arguments)``, which
returns the exit status. Only the one that is asked for is imported.
"""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from nntoolbox import __version__
from nntoolbox.cli.help_texts import COMMANDS
from nntoolbox.messages import did_you_mean, escape_unprintable_output

_COMMAND_FOR = {".m": "run", ".mlx": "run", ".mat": "show"}
FAILED, MISUSED, INTERRUPTED = 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="nntoolbox",
        description="MATLAB's classic Neural Network Toolbox for Python.",
        epilog="Each command has its own help, as in: nntoolbox run --help",
    )
    _add_version(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, texts in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=texts.summary,
            description=texts.description,
            epilog=f"example:\n  {texts.example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if words[:1] == [name]:
            module = importlib.import_module(f"nntoolbox.cli.{name}")
            module.add_arguments(command)
            command.add_argument(
                "--traceback", action="store_true", help="show Python's traceback after an error"
            )
            _add_version(command)
            command.set_defaults(execute=module.execute)
    arguments = _parsed(parser, words)
    escape_unprintable_output()
    gc.set_threshold(100_000)  # frequent collections slow a search
    try:
        status = int(arguments.execute(arguments))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except KeyboardInterrupt:
        print("nntoolbox: interrupted", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if arguments.traceback:
            raise
        print(f"nntoolbox: {error}", file=sys.stderr)
        return FAILED


def _parsed(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """The arguments, with advice on the slips of people who are new to a command line."""
    if not words:
        parser.exit(MISUSED, parser.format_help())
    if (first := words[0]) not in COMMANDS and not first.startswith("-"):
        meant = _COMMAND_FOR.get(os.path.splitext(first)[1].lower())
        hint = f' Did you mean: nntoolbox {meant} "{first}"' if meant else ""
        hint = hint or did_you_mean(first, COMMANDS) or " `nntoolbox --help` lists them."
        parser.error(f"{first!r} is not a command.{hint}")
    arguments, surplus = parser.parse_known_args(words)
    if hasattr(arguments, "scripts") and not any(word.startswith("-") for word in surplus):
        arguments.scripts += surplus  # those that follow an option
    elif surplus:
        if surplus[0].startswith("-"):
            hint = ""
        else:
            hint = '. Put a name with spaces in "quotes".'
        parser.error(f"unrecognized arguments: {' '.join(surplus)}{hint}")
    return arguments


def _add_version(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"nntoolbox {__version__}")
