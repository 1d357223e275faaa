"""Asking about variables, and clearing them."""

import sys
from collections.abc import Sequence

from nntoolbox.matlab.core import (
    Value,
    as_text,
    builtin,
    call,
    class_of,
    command,
    size_text,
)
from nntoolbox.matlab.core.feval import users_function
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.library.io.paths import find_file, find_folder
from nntoolbox.matlab.support.workspace import (
    Workspace,
    has_variable,
    remove_variable,
    shared,
    variable_names,
    variable_values,
)
from nntoolbox.translate.writing.python_names import persistent_name, select_variables
from nntoolbox.values import Cell, Struct, StructArray


@command
def clear(*words: Value, workspace: Workspace | None = None) -> None:
    """Remove all variables, or those that are named, matched or not excepted.

    A function's name stands for its persistent variables.
    """
    texts = [as_text(word) for word in words]
    owners = [] if "-except" in texts else texts
    for name in variable_names(shared):
        if any(name.startswith(persistent_name(owner, "")) for owner in owners):
            remove_variable(shared, name)
    reaches_globals = not {"global", "-global", "all", "-all"}.isdisjoint(texts[:1])
    for holder in [workspace or Workspace({}), *[shared] * reaches_globals]:
        names = variable_names(holder)
        if texts[:1] in (["global"], ["-global"]):
            names = [name for name in names if name in variable_names(shared)]
        for name in select_variables(names, texts[reaches_globals:]):
            remove_variable(holder, name)


@command
def clearvars(*words: Value, workspace: Workspace | None = None) -> None:
    """Remove variables, as `clear` does."""
    clear(*words, workspace=workspace)


def _is_file(name: str) -> bool:
    return bool(users_function(name) or find_file(name, (".m",)))


@builtin
def exist(name: Value, where: Value = "", *, workspace: Workspace | None = None) -> Value:
    """1 for a variable, 2 for a file, 5 for a built-in function, 7 for a folder, and else 0."""
    name, where = as_text(name), as_text(where).lower()
    if where in ("", "var") and workspace and name and has_variable(workspace, name):
        return 1
    if where in ("", "file") and name and _is_file(name):
        return 2
    if where in ("", "file", "dir") and name and find_folder(name):
        return 7
    if where in ("", "file", "builtin") and name in entries():
        return 2 if where == "file" or entries()[name].is_toolbox else 5
    return 0


def _listed(words: Sequence[Value], workspace: Workspace) -> dict[str, Value]:
    """The variables that match, in the workspace or, after ``-file``, in a file."""
    patterns = [as_text(word) for word in words]
    if "-file" in patterns[:-1]:
        from nntoolbox.matlab.library.io.mat_files import read_variables

        at = patterns.index("-file")
        values = dict(sorted(vars(read_variables(patterns[at + 1], [], [])).items()))
        del patterns[at : at + 2]
    else:
        found = variable_values(workspace)
        values = {name: found[name] for name in variable_names(workspace)}
    return {name: values[name] for name in select_variables(list(values), patterns)}


@command
def who(*patterns: Value, workspace: Workspace, nargout: int = 1) -> Value:
    """The names of the variables."""
    names = list(_listed(patterns, workspace))
    if nargout:
        return Cell(names, (len(names), 1))
    sys.stdout.write(f"Your variables are:\n\n{'  '.join(names)}\n\n" if names else "")
    return None


@command
def whos(*patterns: Value, workspace: Workspace, nargout: int = 1) -> Value:
    """The variables with their sizes and classes."""
    values = _listed(patterns, workspace)
    if nargout:
        found = [
            Struct({"name": name, "size": call("size", value), "class": class_of(value)})
            for name, value in values.items()
        ]
        return StructArray(found, (len(found), 1), ["name", "size", "class"])
    rows = [("Name", "Size", "Class")] + [
        (name, size_text(value), class_of(value)) for name, value in values.items()
    ]
    sys.stdout.write("".join("  {:<16} {:<12} {}\n".format(*row) for row in rows))
    return None


@builtin
def which(name: Value) -> str:
    """The full name of a file, the name of a built-in function, or else nothing."""
    found = find_file(as_text(name), (".m",))
    return str(found.resolve()) if found else as_text(name) * (as_text(name) in entries())
