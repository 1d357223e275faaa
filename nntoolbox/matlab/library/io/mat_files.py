"""A script's ``load`` and ``save``."""

import copy
import re
from collections.abc import Sequence

from nntoolbox.files import matfiles
from nntoolbox.files.included_data import data_set_variables
from nntoolbox.files.limits import locate
from nntoolbox.files.mat.loading import load_variables, select_names
from nntoolbox.matlab.core import MatlabError, MatlabObject, Value, as_text, builtin, command, plain
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.paths import file_to_read, file_to_write, find_file
from nntoolbox.matlab.library.io.scratch import change
from nntoolbox.matlab.library.io.stored import from_stored, storable, to_stored
from nntoolbox.matlab.support.workspace import Workspace, assign_variable, variable_values
from nntoolbox.translate.writing.python_names import name_for_data_file
from nntoolbox.values import Struct

_DEFAULT_FILE = "matlab.mat"


class _ReadOnlyFile(MatlabObject):
    class_name = "matfile"

    def __init__(self, variables: Struct) -> None:
        self.variables = vars(variables)

    def field(self, name: str) -> Value:
        return self.variables[name] if name in self.variables else super().field(name)


@builtin
def matfile(file: Value) -> Value:
    """A MAT-file's variables, for reading only."""
    return _ReadOnlyFile(read_variables(as_text(file), [], []))


def _file_and_rest(words: Sequence[Value]) -> tuple[str, list[str], list[str]]:
    """The file, the names or patterns, and the flags, which may stand anywhere."""
    texts = [as_text(word) for word in words]
    flags = [text for text in texts if text.startswith("-") and text != "-regexp"]
    file, *names = [text for text in texts if text not in flags] or [_DEFAULT_FILE]
    return file, names, [flag.lower() for flag in flags]


def read_variables(file: str, names: list[str], flags: list[str]) -> Value:
    """The variables of a MAT-file or of a sample data set, or the matrix in a text file."""
    if find_file(file, (".mat",)) is None and (kept := data_set_variables(file)) is not None:
        return Struct({name: kept[name] for name in select_names(kept, names)})
    path = locate(file_to_read(file, (".mat",)))
    if matfiles.holds_text(path, flags):
        return plain(matfiles.load(path, "-ascii"))
    return from_stored(load_variables(path, names, from_stored))


@command
def load(*words: Value, workspace: Workspace | None = None) -> Value:
    """Read a MAT-file or a text file: into the workspace as a statement, or else as a value."""
    file, names, flags = _file_and_rest(words)
    contents = read_variables(file, names, flags)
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
    variables = storable({n: values[n] for each in patterns for n in select_names(values, each)})
    if names and not variables:
        raise MatlabError(f"No variable matches {' '.join(names)}, so {file} is left as it was.")
    if not session.writes_files:  # they are written later, if at all
        variables = copy.deepcopy(variables)
    if "-ascii" in flags:
        path = file_to_write(file, updates="-append" in flags)
        change(path, lambda target: matfiles.save(target, variables, *flags))
        return
    from nntoolbox.files.mat.saving import Conversion, save_variables

    append = "-append" in matfiles.save_arguments([variables, *flags], {})[0]
    path = file_to_write(file, ".mat", updates=append)
    conversion = Conversion(to_stored, from_stored)
    change(path, lambda target: save_variables(target, variables, append, conversion))
