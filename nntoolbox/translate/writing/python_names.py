"""The Python names of a ported file, and its imports."""

import keyword
import re
import textwrap
from fnmatch import fnmatchcase

# What most translated code imports besides MATLAB's own functions. No variable gets these names.
HELPERS = frozenset(
    {"array", "cell_of", "copy", "edit", "existing", "matches", "shared", "spread", "show", "span"}
    | {"distribute", "places", "function", "handle", "unknown", "caught", "ScriptError", "end"}
    | {"Workspace", "find_function", "link_globals", "script", "start_script"}
    | {"local_function", "file_functions", "exported"}
)
_RESERVED = HELPERS | {
    *keyword.kwlist,
    *("matlab", "ws", "selector", "failure", "locals", "globals", "bool", "vars", "SystemExit"),
    *("argument_names", "float"),
}
_LINE_LENGTH = 88  # ruff's default


def python_name(name: str) -> str:
    """A MATLAB name, with one more underscore if Python or the runtime needs it for itself.

    Examples
    --------
    >>> python_name("rate"), python_name("class"), python_name("class_")
    ('rate', 'class_', 'class__')
    """
    return name + "_" if name.rstrip("_") in _RESERVED else name


def matlab_name(name: str) -> str:
    """The inverse of `python_name`."""
    return name.removesuffix("_") if name.rstrip("_") in _RESERVED else name


def persistent_name(function: str, variable: str) -> str:
    """The name under which a function's persistent variable is kept among the global ones.

    Examples
    --------
    >>> persistent_name("fitness", "calls")
    'fitness__calls'
    """
    return f"{function}__{variable}"


def name_for_data_file(file: str) -> str:
    """The variable that ``load`` makes from a text file.

    Examples
    --------
    >>> name_for_data_file("data/2019 run.txt")
    'X2019_run'
    """
    stem = re.split(r"[/\\]", file)[-1].rsplit(".", 1)[0]
    name = re.sub(r"[^A-Za-z0-9]", "_", stem)
    return name if name[:1].isalpha() else f"X{name}"


def select_variables(names: list[str], words: list[str]) -> list[str]:
    """The variables that the words after ``clear`` or ``who`` choose.

    Examples
    --------
    >>> select_variables(["a1", "a2", "b"], ["a*", "-except", "a2"])
    ['a1']
    """
    if "-except" in words:
        cut = words.index("-except")
        kept = select_variables(names, words[cut + 1 :])
        return [name for name in select_variables(names, words[:cut]) if name not in kept]
    if words[:1] == ["-regexp"]:
        return [name for name in names if any(re.search(each, name) for each in words[1:])]
    if not words or words[0].lstrip("-") in ("all", "classes", "variables"):
        return names
    return [name for name in names if any(fnmatchcase(name, each) for each in words)]


def _import_order(name: str) -> tuple[tuple[bool, bool], list[str | int], str]:
    """Constants, classes and then functions, with numbers in order of size, as isort has it."""
    is_constant = name.isupper() and len(name) > 1
    group = (not is_constant, not name[0].isupper())
    parts = re.split(r"([0-9]+)", name.lower())
    return group, [_sortable(part) for part in parts], name


def _sortable(part: str) -> str | int:
    return int(part) if part.isdigit() else part


def import_lines(imports: set[tuple[str, str]]) -> list[str]:
    """The statements for pairs of a module and a name in it."""
    lines = []
    for module in sorted({module for module, _ in imports}):
        names = sorted((name for home, name in imports if home == module), key=_import_order)
        line = f"from {module} import {', '.join(names)}"
        if len(line) <= _LINE_LENGTH:
            lines.append(line)
        else:
            filled = textwrap.wrap(", ".join(names) + ",", _LINE_LENGTH - 4)
            lines += [f"from {module} import (", *(f"    {each}" for each in filled), ")"]
        lines += [""] * (module == "math")
    if ")" in lines:  # isort wants one name on each line, which would fill the first screen
        lines[0] += "  # noqa: I001"
    return lines
