"""Files that are translated while a script runs, since only then is it known which are meant."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.scripts.folders import Folders
from nntoolbox.matlab.support.user_functions import is_script
from nntoolbox.translate.analysis.program import IDENTIFIER
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.writing.python_file import Translation, translate_called


def translations() -> dict[str, Translation]:
    """The translations that are running, by the file name in their Python tracebacks."""
    return session.state.setdefault("translations", {})


def _searched() -> list[Path]:
    """The folders in which MATLAB would seek a function now, in its order."""
    home, working = session.script_folder or Path.cwd(), Path.cwd()
    # A script that is run from another folder still comes before what lies in that one.
    has_moved = working != session.state.setdefault("first folder", working)
    return [*[working] * has_moved, home, home / "private", *session.search_path, working]


def file_named(name: str) -> Path | None:
    """The file ``name.m`` or ``name.mlx`` that comes first on the path."""
    if not IDENTIFIER.fullmatch(name):
        return None
    # Scripts call built-in functions by name in loops, so their absence is remembered.
    absent = session.state.setdefault("absent files", set())
    key = (name, os.getcwd(), *session.search_path)
    if key in absent:
        return None
    paths = (os.path.join(folder, name + end) for folder in _searched() for end in (".m", ".mlx"))
    found = next(map(Path, filter(os.path.isfile, paths)), None)
    if found is None and name in entries():
        absent.add(key)
    return found


def function_in_file(name: str) -> Callable[..., Any] | None:
    """The function or script in the file of this name. A script hides no built-in function."""
    if (path := file_named(name)) is None:
        return None
    function = translated(path)
    return None if name in entries() and is_script(function) else function


def translated(path: Path) -> Callable[..., Any]:
    """The function or script in a file, as that is now."""
    known = session.state.setdefault("late files", {})
    facts = path.stat()
    key = (path.resolve(), facts.st_mtime_ns, facts.st_size)
    if key not in known:
        known[key] = _defined(key[0])
    return known[key]


def _defined(path: Path) -> Callable[..., Any]:
    home = session.script_folder or Path.cwd()
    others = [folder for folder in _searched() if folder != home]
    folders = Folders(home, session.state.get("script encoding"))
    for folder in (path.parent, *others):
        if folder.is_dir():
            folders.add_folder(str(folder), with_subfolders=False)
    try:
        translation = translate_called(folders.read(path), entries(), folders)
    except ScriptSyntaxError as error:
        raise MatlabError(str(error)) from None
    python_name = f"<Python for {path}, {len(translations())}>"
    translations()[python_name] = translation
    earlier = dict(session.functions)
    namespace: dict[str, Any] = {}
    exec(compile(translation.text, python_name, "exec"), namespace)
    session.functions.clear()  # the path may change, so these names are sought anew each time
    session.functions.update(earlier)
    return namespace[translation.program.main.python_name]
