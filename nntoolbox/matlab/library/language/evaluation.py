"""Running text, and calling functions that are given as values."""

import contextlib
import functools
import io
import re
from pathlib import Path, PureWindowsPath
from types import CodeType
from typing import Any

from nntoolbox.matlab.core import (
    EMPTY,
    FunctionHandle,
    MatlabError,
    Value,
    as_text,
    as_texts,
    builtin,
    call,
    command,
    describe,
    plain,
)
from nntoolbox.matlab.core.feval import function_named, users_function
from nntoolbox.matlab.core.registry import Entry, entries
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.text.kinds import cell_column
from nntoolbox.matlab.support.exceptions import caught
from nntoolbox.matlab.support.user_functions import Functions, handle, is_script, seeing
from nntoolbox.matlab.support.workspace import Workspace, assign_variable, check_names, has_variable
from nntoolbox.translate.analysis.program import IDENTIFIER, File, Source
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.writing.python_file import FRAGMENT, RESULT, translate_fragment

_USERS_FUNCTION = Entry("", "")


@functools.lru_cache(maxsize=1024)
def _compiled(
    text: str,
    variables: frozenset[str],
    functions: frozenset[str],
    scripts: frozenset[str],
    outputs: int,
) -> tuple[CodeType, frozenset[str]]:
    """The code for a text, and the variables that it assigns."""
    library = entries() | dict.fromkeys(functions, _USERS_FUNCTION)
    try:
        python, assigned = translate_fragment(text, library, variables, scripts, outputs)
    except ScriptSyntaxError as error:
        raise MatlabError(f"In the text {text[:80]!r}: {error.reason}") from None
    return compile(python, "<evaluated text>", "exec"), assigned


def _variables_in(text: str, workspace: Workspace) -> frozenset[str]:
    return frozenset(word for word in IDENTIFIER.findall(text) if has_variable(workspace, word))


def _evaluate(
    text: str, workspace: Workspace, outputs: int, late: Functions | None = None
) -> Value:
    """Run text, which may also call the `late` functions that were translated for it."""
    local = (late or {}) | session.local_functions
    visible = session.functions | local
    own = visible.keys() & set(IDENTIFIER.findall(text))
    scripts = frozenset(name for name in own if is_script(visible[name]))
    variables = _variables_in(text, workspace)
    code, assigned = _compiled(text, variables, frozenset(own - scripts), scripts, outputs)
    check_names(workspace, assigned - variables)
    namespace: dict[str, Any] = {"find_function": function_named}
    exec(code, namespace)
    seeing(local, namespace[FRAGMENT])(workspace)
    results = (vars(workspace).pop(f"{RESULT}{k}") for k in range(1, outputs + 1))
    return tuple(map(plain, results)) or None


def _evaluate_with_files(text: str, workspace: Workspace, outputs: int) -> Value:
    """As `_evaluate`, having first translated any further files that the text calls."""
    from nntoolbox.matlab.scripts.files_on_path import file_named, function_in_file

    variables, late = _variables_in(text, workspace), {}
    words = set(IDENTIFIER.findall(text)) - variables
    if names := {word for word in words if not users_function(word) and file_named(word)}:
        with contextlib.suppress(ScriptSyntaxError):  # which evaluating reports
            facts = File(Source("", text), FRAGMENT, variables).routines[0].facts
            for name in sorted(facts.read_first & names):
                if function := function_in_file(name):
                    late[name] = function
    return _evaluate(text, workspace, outputs, late)


@command
def eval_(text: Value, fallback: Value = None, *, workspace: Workspace, nargout: int = 1) -> Value:
    """Run text as code, and the fallback if that fails."""
    try:
        return _evaluate_with_files(as_text(text), workspace, nargout)
    except Exception as error:
        if fallback is None:
            raise
        caught(error)
    return _evaluate_with_files(as_text(fallback), workspace, nargout)


@builtin
def evalc(text: Value, *, workspace: Workspace, nargout: int = 1) -> Value:
    """Run text as code, and give what it prints."""
    was_silent, session.silent = session.silent, False
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            results = _evaluate_with_files(as_text(text), workspace, nargout - 1)
    finally:
        session.silent = was_silent
    return (printed.getvalue(), *(results or ()))


def _base_workspace(which: Value) -> Workspace:
    if as_text(which) != "base":
        raise MatlabError("Only the 'base' workspace can be reached: pass arguments instead.")
    return session.state.setdefault("base workspace", Workspace({}))


@command
def evalin(which: Value, text: Value, *, nargout: int = 1) -> Value:
    """Run text among the main script's variables."""
    return _evaluate_with_files(as_text(text), _base_workspace(which), nargout)


@command
def assignin(which: Value, name: Value, value: Value) -> None:
    """Set one of the main script's variables."""
    if not IDENTIFIER.fullmatch(as_text(name)):
        raise MatlabError(f"{as_text(name)!r} cannot be a variable's name.")
    assign_variable(_base_workspace(which), as_text(name), value)


@command
def run(file: Value, *, workspace: Workspace) -> None:
    """Run a script, given its name or its path."""
    from nntoolbox.matlab.library.io.paths import find_file
    from nntoolbox.matlab.scripts.files_on_path import translated

    written = as_text(file).removesuffix(".m")
    name = PureWindowsPath(written).name
    # Several folders may each hold a script of this name, and a name may be no identifier.
    is_path = not IDENTIFIER.fullmatch(written)
    if not (
        found := find_file(written if written.endswith(".mlx") else f"{written}.m")
        if is_path
        else None
    ):
        _evaluate_with_files(name, workspace, 0)
        return
    script = translated(found)
    if is_script(script):
        script(workspace)
    else:
        script(nargout=0)


@builtin
def str2num(text: Value) -> Value:
    """The matrix that text spells, or ``[]``; and whether it spells one."""
    rows = as_texts(text)
    if len(rows) == 1 and re.fullmatch(r"\s*-?[0-9]+(\.[0-9]*)?\s*", rows[0]):
        return float(rows[0]), True
    try:
        return _evaluate(f"[{';'.join(rows)}]", Workspace({}), 1)[0], True
    except (MatlabError, ValueError):
        return EMPTY, False


@builtin(strings=True)
def feval(function: Value, *arguments: Value, nargout: int = 1) -> Value:
    """Call a function, given its handle or its name."""
    return call(function, *arguments, nargout=nargout)


@builtin
def str2func(text: Value) -> Value:
    """The handle for a function's name, or for the text of an anonymous function."""
    source = as_text(text).strip()
    if not source.startswith("@"):
        return plain(handle(source))
    return FunctionHandle(_evaluate_with_files(source, Workspace({}), 1)[0].function, source)


@builtin
def func2str(function: Value) -> Value:
    """A handle's name or text."""
    if not isinstance(function, FunctionHandle):
        raise MatlabError(f"Expected a function handle, but got {describe(function)}.")
    if function.text.endswith(")..."):
        raise MatlabError(
            f"The text of the function {function.text} was not kept. Make it in the same file or "
            "cell that asks for its text, or make it with str2func."
        )
    return function.text


@builtin
def inline(formula: Value, *parameters: Value) -> Value:
    """A function from a formula. Its parameters are, by default, the formula's unknown names."""
    text = as_text(formula)
    words = set(re.findall(r"(?<![\w.])[A-Za-z]\w*", text))
    unknowns = sorted(word for word in words - entries().keys() if not users_function(word))
    return str2func(f"@({','.join(map(as_text, parameters or unknowns or ['x']))}){text}")


@builtin
def fcnchk(function: Value, *parameters: Value) -> Value:
    """A function from a name, a formula or a handle; and ``[]``, for no complaint."""
    names = [name for name in map(as_text, parameters) if name != "vectorized"]
    if not isinstance(function, FunctionHandle):
        text = as_text(function).strip()
        is_name = text.startswith("@") or (IDENTIFIER.fullmatch(text) and text not in names)
        if len(names) < len(parameters):
            text = vectorize(text)
        function = str2func(text) if is_name else inline(text, *names)
    return function, EMPTY


@builtin
def vectorize(function: Value) -> Value:
    """A formula, as text or as a function, made to work element by element."""
    if isinstance(function, FunctionHandle):
        return str2func(vectorize(function.text))
    return re.sub(r"\.?([*/^])", r".\1", as_text(function))


def _parameters_and_formula(function: Value) -> tuple[str, str]:
    parameters, _, body = func2str(function).removeprefix("@(").partition(")")
    return (parameters, body.strip()) if body else ("", parameters)


@builtin
def formula(function: Value) -> Value:
    """The formula that `inline` was given."""
    return _parameters_and_formula(function)[1]


@builtin
def argnames(function: Value) -> Value:
    """The parameters of a function that `inline` made, as a column."""
    return cell_column(IDENTIFIER.findall(_parameters_and_formula(function)[0]))


@builtin(strings=True)
def deal(*values: Value, nargout: int = 1) -> Value:
    """Hand the inputs to the outputs, or one input to them all."""
    if len(values) not in (1, nargout):
        raise MatlabError(f"deal was given {len(values)} inputs for {nargout} outputs.")
    return values * (nargout // len(values))


def _folders(lists: tuple[Value, ...]) -> list[Path]:
    """The folders that exist, among those that these texts list."""
    from nntoolbox.matlab.library.io.paths import find_folder

    separator = r";|(?<!^[A-Za-z])(?<![;:][A-Za-z]):"  # but not the colon after a drive's letter
    names = [name for each in lists for name in re.split(separator, as_text(each)) if name]
    return [found.resolve() for name in names if (found := find_folder(name))]


@command
def addpath(*folders: Value) -> None:
    """Seek files in these folders too."""
    added = _folders(folders)
    others = [folder for folder in session.search_path if folder not in added]
    session.search_path = others + added if "-end" in map(as_text, folders) else added + others


@command
def rmpath(*folders: Value) -> None:
    """Stop seeking files in these folders."""
    removed = _folders(folders)
    session.search_path = [folder for folder in session.search_path if folder not in removed]


@command
def path(*folders: Value, nargout: int = 1) -> Value:
    """The folders that were added to the path or, with arguments, a whole new list of them."""
    listed = list(map(str, session.search_path))
    if folders:
        session.search_path = _folders(folders)
    elif not nargout:
        print(*listed, sep="\n")
    return ";".join(listed) if nargout else None


@builtin
def genpath(folder: Value) -> Value:
    """A folder and those within it, as ``addpath`` takes them."""
    from nntoolbox.matlab.library.io.paths import find_folder
    from nntoolbox.matlab.scripts.folders import folders_within

    found = find_folder(as_text(folder))
    return ";".join(map(str, folders_within(found))) if found else ""


@builtin
def mfilename(option: Value = "", file: Value = "") -> Value:
    """A file's name, or with ``'fullpath'`` its path, without the extension.

    The translator gives `file`, unless that is the main script.
    """
    name = as_text(file).removesuffix(".m") or session.state.get("script name", "")
    return str(Path(session.script_folder or ".", name)) if as_text(option) else Path(name).name
