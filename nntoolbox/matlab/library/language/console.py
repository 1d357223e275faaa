"""The command window, and stand-ins for whatever would need a person or a shell."""

import sys
from typing import NoReturn

from nntoolbox.matlab.core import EMPTY, MatlabError, Value, as_text, builtin, command, is_text
from nntoolbox.matlab.core.display import disp_text
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.support.workspace import Workspace
from nntoolbox.messages import NotSupportedError, notice, notice_once

_FORMATS = ("short", "long", "shorte", "longe", "shortg", "longg", "bank", "rat")


class Quit(SystemExit):
    """The script ends the whole run, where ``return`` would only end its own file."""


@command(strings=True)
def disp(value: Value) -> None:
    """Show a value without its name."""
    if not session.silent:
        sys.stdout.write(disp_text(value))


display = command(disp)


@command
def format_(*words: Value) -> None:
    """Choose how numbers are displayed."""
    style = "".join(map(as_text, words)).lower().replace("rational", "rat")
    if style in ("compact", "loose"):
        session.state["compact"] = style == "compact"
    elif style in (*_FORMATS, "", "default"):
        session.state["format"] = style if style in _FORMATS else "short"
    else:
        notice(f"format {style} is not supported, so numbers are displayed as before.")


def _nothing(*arguments: Value) -> None:
    """Accepted, and without effect in an unattended run."""


clc = command(_nothing)
home = command(_nothing)
more = command(_nothing)
beep = command(_nothing)
pause = command(_nothing)
pack = command(_nothing)
rehash = command(_nothing)
dbstop = command(_nothing)
dbclear = command(_nothing)
profile = command(_nothing)
commandwindow = command(_nothing)
savepath = command(_nothing)
nntraintool = command(_nothing)


def skipped(name: str, what: str) -> None:
    """Say, once a run, what a function would have done."""
    notice_once(f"{name} would {what}, and was skipped.")


@command
def web(*arguments: Value) -> None:
    """Say that a web page would have been opened."""
    skipped("web", "open a web page")


@command
def gensim(*arguments: Value) -> Value:
    """Say that a Simulink model would have been made. It and its block have empty names."""
    skipped("gensim", "make a Simulink model")
    return "", ""


@command
def echo(*words: Value) -> None:
    """Say that the script's lines would have been shown."""
    if "off" not in map(as_text, words):
        skipped("echo", "show each line as it runs")


@command
def keyboard() -> None:
    """Say that the script would have waited for commands."""
    skipped("keyboard", "wait for commands")


@command
def help_(*arguments: Value) -> None:
    """Say that MATLAB's help would have been shown."""
    skipped("help", "show MATLAB's manual")


@command
def system(*arguments: Value) -> NoReturn:
    """Refuse to run a shell command."""
    raise NotSupportedError("Shell commands (!, system, dos, unix) are refused: remove this line.")


dos = command(system)
unix = command(system)


@command
def exit_(*arguments: Value) -> NoReturn:
    """End the script."""
    raise Quit


quit_ = command(exit_)


@builtin
def input_(prompt: Value, form: Value = None, *, workspace: Workspace) -> Value:
    """Read a line from standard input, as an expression or, with ``'s'``, as text."""
    from nntoolbox.matlab.library.language.evaluation import eval_
    from nntoolbox.matlab.library.text.formatting import unescape

    if not is_text(prompt):
        raise MatlabError("input needs a prompt. If it is meant as a variable, none is defined.")
    print(unescape(as_text(prompt)), end="", flush=True)
    line = "" if session.silent else sys.stdin.readline()
    if not line:
        raise MatlabError(
            "input waits for an answer, and there is none. Pipe one in, or assign it."
        )
    line = line.rstrip("\r\n")
    if form is not None:
        return line
    return eval_(line, workspace=workspace) if line.strip() else EMPTY
