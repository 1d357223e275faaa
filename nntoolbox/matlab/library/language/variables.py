"""Asking about, clearing, saving and loading variables."""

import copy
import re
import sys
from collections.abc import Sequence

from nntoolbox.matlab.core import (
    MatlabError,
    MatlabObject,
    Value,
    as_text,
    builtin,
    call,
    class_of,
    command,
    size_text,
)
from nntoolbox.matlab.core.calling import users_function
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.paths import file_to_read, file_to_write, find_file, find_folder
from nntoolbox.matlab.library.io.scratch import change
from nntoolbox.matlab.support.workspace import (
    Workspace,
    assign_variable,
    remove_variable,
    shared,
    variable_names,
    variable_values,
)
from nntoolbox.translate.naming import name_for_data_file, persistent_name, select_variables
from nntoolbox.values import Cell, Struct, StructArray

_DEFAULT_FILE = "matlab.mat"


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
    if where in ("", "var") and workspace and name in variable_names(workspace):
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
        at = patterns.index("-file")
        values = dict(sorted(vars(_read(patterns[at + 1], [], [])).items()))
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


class _ReadOnlyFile(MatlabObject):
    class_name = "matfile"

    def __init__(self, variables: Struct) -> None:
        self.variables = vars(variables)

    def field(self, name: str) -> Value:
        return self.variables[name] if name in self.variables else super().field(name)


@builtin
def matfile(file: Value) -> Value:
    """A MAT-file's variables, for reading only."""
    return _ReadOnlyFile(_read(as_text(file), [], []))


@builtin
def which(name: Value) -> str:
    """The full name of a file, the name of a built-in function, or else nothing."""
    found = find_file(as_text(name), (".m",))
    return str(found.resolve()) if found else as_text(name) * (as_text(name) in entries())


def _file_and_rest(words: Sequence[Value]) -> tuple[str, list[str], list[str]]:
    """The file, the names or patterns, and the flags, which may stand anywhere."""
    texts = [as_text(word) for word in words]
    flags = [text for text in texts if text.startswith("-") and text != "-regexp"]
    file, *names = [text for text in texts if text not in flags] or [_DEFAULT_FILE]
    return file, names, [flag.lower() for flag in flags]


def _read(file: str, names: list[str], flags: list[str]) -> Value:
    from nntoolbox.files import matfiles
    from nntoolbox.files.datasets import data_set_variables
    from nntoolbox.matlab.library.language.stored import from_stored

    if find_file(file, (".mat",)) is None and (kept := data_set_variables(file)) is not None:
        return Struct({name: kept[name] for name in matfiles.select_names(kept, names)})
    return from_stored(matfiles.load(file_to_read(file, (".mat",)), *names, *flags))


@command
def load(*words: Value, workspace: Workspace | None = None) -> Value:
    """Read a MAT-file or a text file: into the workspace as a statement, or else as a value."""
    file, names, flags = _file_and_rest(words)
    contents = _read(file, names, flags)
    if workspace is None:
        return contents
    if not isinstance(contents, Struct):
        contents = Struct({name_for_data_file(file): contents})
    for name, value in vars(contents).items():
        if re.fullmatch(r"[A-Za-z]\w*", name):
            assign_variable(workspace, name, value)
    return None


@command
def save(*words: Value, workspace: Workspace) -> None:
    """Write all variables, or those that are named, to a MAT-file or as text."""
    from nntoolbox.files import matfiles
    from nntoolbox.matlab.library.language.stored import storable

    file, names, flags = _file_and_rest(words)
    values = variable_values(workspace)
    if "-struct" in flags and names and isinstance(values.get(names[0]), Struct):
        values, names = dict(vars(values[names[0]])), names[1:]
        flags.remove("-struct")
    for name in names if "-regexp" not in names else ():
        if name not in values and "*" not in name:
            raise MatlabError(f"There is no variable '{name}' to save.")
    # Text files hold the variables in the order in which they are named.
    patterns = [[name] for name in names] if names and "-regexp" not in names else [names]
    chosen = {n: values[n] for each in patterns for n in matfiles.select_names(values, each)}
    variables = storable(chosen)
    if not session.writes_files:  # they are written later, if at all
        variables = copy.deepcopy(variables)
    change(file_to_write(file), lambda target: matfiles.save(target, variables, *flags))
