"""Files that are translated while a script runs, since it puts their names together."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.matlab.core.calling import FILE_TABLES
from nntoolbox.matlab.core.errors import MatlabError
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.scripts.surroundings import Folders
from nntoolbox.translate.module import Translation, translate_called
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.program import IDENTIFIER


def translations() -> dict[str, Translation]:
    """What is running, by the file name that its Python frames have."""
    return session.state.setdefault("translations", {})


def _searched() -> list[Path]:
    home = session.script_folder or Path.cwd()
    return [home, home / "private", *session.search_path, Path.cwd()]


def file_named(name: str) -> Path | None:
    """The file ``name.m``, if no function has that name yet."""
    if name in session.functions or name in entries() or not IDENTIFIER.fullmatch(name):
        return None
    paths = (os.path.join(folder, f"{name}.m") for folder in _searched())
    return next(map(Path, filter(os.path.isfile, paths)), None)


def translated(path: Path, variables: frozenset[str] = frozenset()) -> Callable[..., Any]:
    """The function or script in a file. From now on it can be called by name too.

    A script must know which of its caller's `variables` hide functions, as ``input`` often does.
    """
    known = session.state.setdefault("late files", {})
    key = (path.resolve(), variables.intersection(entries()))
    if key not in known:
        known[key] = _defined(*key)
    return known[key]


def _defined(path: Path, variables: frozenset[str]) -> Callable[..., Any]:
    home, *others = _searched()
    folders = Folders(home, session.state.get("script encoding"))
    for folder in (path.parent, *others):
        if folder.is_dir():
            folders.add_folder(str(folder), with_subfolders=False)
    try:
        translation = translate_called(folders.read(path), entries(), folders, variables)
    except ScriptSyntaxError as error:
        raise MatlabError(str(error)) from None
    python_name = f"<Python for {path}, {len(translations())}>"
    translations()[python_name] = translation
    earlier = dict(session.functions)
    namespace: dict[str, Any] = {FILE_TABLES: {}}
    exec(compile(translation.text, python_name, "exec"), namespace)
    session.functions.update(earlier)  # the files that it calls displace nothing
    return namespace[translation.program.main.python_name]
