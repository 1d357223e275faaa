"""Folders, the working directory, and whole files."""

import functools
import os
import re
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path, PureWindowsPath

from nntoolbox.files.atomic import replacing
from nntoolbox.matlab.core import MatlabError, Value, as_text, as_texts, builtin, command, is_text
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.paths import (
    announce_stand_in,
    file_to_write,
    find_file,
    find_folder,
    is_foreign,
    local_path,
    typed_path,
)
from nntoolbox.matlab.library.io.scratch import as_seen, change, names_in, remove
from nntoolbox.matlab.library.options import one_of
from nntoolbox.matlab.library.text.kinds import measure_text, same_kind
from nntoolbox.matlab.library.time.date_numbers import serial_of, written
from nntoolbox.messages import notice, warn
from nntoolbox.values import Cell, Struct, StructArray

_LISTED = ("name", "folder", "date", "bytes", "isdir", "datenum")


@builtin
def pwd() -> str:
    """The working directory."""
    return os.getcwd()


@command
def cd(name: Value = None, *, nargout: int = 1) -> str | None:
    """Change the working directory. The result is the old one."""
    old = os.getcwd()
    if name is None:
        if not nargout:
            print(old)
    elif (folder := find_folder(as_text(name))) is not None:
        os.chdir(folder)
    elif PureWindowsPath(name).drive or is_foreign(name):
        os.chdir(session.script_folder or old)
        notice(f"There is no folder {name} here, so the script's own folder is used instead.")
    else:
        raise MatlabError(f"cd: there is no folder {name!r} in {old}.")
    return old


chdir = command(cd)


def _matching(folder: Path, pattern: str, any_case: bool = True) -> list[str]:
    """The entries that a name with ``*`` matches: by default in any case, as on Windows."""
    source = ".*".join(map(re.escape, ("*" if pattern == "*.*" else pattern).split("*")))
    names = [".", "..", *names_in(folder)]
    flags = re.DOTALL | (re.IGNORECASE if any_case else re.NOFLAG)
    return [name for name in names if re.fullmatch(source, name, flags)]


def _beside_script(name: str, pattern: str) -> list[tuple[Path, str]]:
    """If a folder is missing, look beside the script, unless the pattern is too general."""
    folder = Path(session.script_folder or ".")
    found = _matching(folder, pattern) if pattern.strip("*.") else []
    if found:
        announce_stand_in(name, folder / pattern)
    return [(folder, entry) for entry in found]


def listing(name: str) -> list[tuple[Path, str]]:
    """The folder and the name of each entry in a folder, or of each that a pattern matches."""
    *steps, last = name.replace("\\", "/").split("/")
    if "*" not in name:
        if (folder := find_folder(name or ".")) is not None:
            return [(folder, entry) for entry in _matching(folder, "*")]
        return [(file.parent, file.name)] if (file := find_file(name)) else []
    fixed = next((k for k, step in enumerate(steps) if "*" in step), len(steps))
    base = find_folder("/".join([*steps[:fixed], ""]) if fixed else ".")
    if base is None:
        return _beside_script(name, last) if is_foreign(name) else []
    below = "/".join(steps[fixed:] + ["**"] * (last == "**"))
    folders = sorted(filter(Path.is_dir, base.glob(below))) if below else [base]
    return [(folder, entry) for folder in folders for entry in _matching(folder, last)]


def _described(folder: Path, name: str) -> Struct:
    path = as_seen(folder / name)
    facts, is_folder = path.stat() if path.exists() else path.lstat(), path.is_dir()
    serial = serial_of(datetime.fromtimestamp(int(facts.st_mtime)))
    size = 0.0 if is_folder else float(facts.st_size)
    fields = (name, str(folder.resolve()), written(serial), size, is_folder, serial)
    return Struct(dict(zip(_LISTED, fields, strict=True)))


@command
def dir_(name: Value = ".", *, nargout: int = 1) -> StructArray | None:
    """The files of a folder, or those that match a name with ``*``, sorted by name."""
    found = listing(as_text(name))
    if not nargout:
        print("\n".join(entry for _, entry in found))
        return None
    return StructArray([_described(*entry) for entry in found], (len(found), 1), _LISTED)


@command
def ls(name: Value = ".", *, nargout: int = 1) -> Value:
    """The names that dir finds, as the rows of a char matrix."""
    if not nargout:
        return dir_(name, nargout=0)
    return same_kind("", [entry for _, entry in listing(as_text(name))], ())


@builtin
def isfile(name: Value) -> Value:
    """Whether each file exists."""
    return measure_text(name, lambda each: find_file(each) is not None, bool)


@builtin
def isfolder(name: Value) -> Value:
    """Whether each folder exists."""
    return measure_text(name, lambda each: bool(each) and find_folder(each) is not None, bool)


isdir = builtin(isfolder)


def _attempt(action: Callable[[], object], nargout: int) -> tuple[bool, str, str]:
    """Change the disk. A script that asks for the status is told of a failure, not stopped."""
    try:
        action()
    except OSError as error:
        if not nargout:
            raise
        return False, str(error), "MATLAB:OSError"
    return True, "", ""


@command
def mkdir(*parts: Value, nargout: int = 1) -> tuple[bool, str, str]:
    """Make a folder, and any above it."""
    name = "/".join(map(as_text, parts))
    if PureWindowsPath(name).drive and not os.path.isdir(PureWindowsPath(name).anchor):
        notice(f"{name} cannot be made here. Files for it are written beside the script.")
        return True, "", ""
    return _attempt(lambda: change(local_path(name), _make_folder), nargout)


def _make_folder(path: Path) -> None:
    path.mkdir(parents=True, exist_ok=True)


@command
def rmdir(name: Value, flag: Value = None, *, nargout: int = 1) -> tuple[bool, str, str]:
    """Remove an empty folder or, with 's', a folder and all in it."""
    path = typed_path(as_text(name))
    if flag is None:
        return _attempt(lambda: remove(path, Path.rmdir), nargout)
    one_of("rmdir", flag, "s")
    if Path.cwd().is_relative_to(path.resolve()):
        raise MatlabError(f"rmdir: {name!r} holds the working directory, so it is not removed.")
    return _attempt(lambda: remove(path, shutil.rmtree), nargout)


def _named_here(name: str, any_case: bool) -> list[Path]:
    """What a name or pattern means in its own folder. No other folder is searched."""
    path = local_path(name) if any_case else typed_path(name)
    if "*" not in path.name:
        return [path] if name and as_seen(path).exists() else []
    is_folder = as_seen(path.parent).is_dir()
    entries = _matching(path.parent, path.name, any_case or os.name == "nt") if is_folder else []
    return [path.parent / entry for entry in entries if entry not in (".", "..")]


def _to_remove(name: str) -> list[Path]:
    """The entries to delete or move. For safety, the letter case of their names must match."""
    exact = _named_here(name, any_case=False)
    if exact and "*" not in name:
        return exact
    if spared := [path for path in _named_here(name, any_case=True) if path not in exact]:
        notice(
            f"{spared[0]} is left as it is, because it matches {name} only in another letter case."
        )
    return exact


@command
def delete(*names: Value) -> None:
    """Delete files, or graphics objects."""
    for name in names:
        if not (is_text(name) or isinstance(name, Cell)):
            _delete_graphics(name)
            continue
        for pattern in as_texts(name):
            files = [path for path in _to_remove(pattern) if as_seen(path).is_file()]
            if not files and "*" not in pattern:
                warn(f"delete: there is no file {pattern!r}.")
            for file in files:
                remove(file, Path.unlink)


def _delete_graphics(handles: Value) -> None:
    from nntoolbox.matlab.graphics.objects.graphics_object import handles_in

    for handle in handles_in(handles):
        handle.delete()


def _copy(source: Path, target: Path) -> None:
    if (found := as_seen(source)).is_dir():
        names = names_in(source)
        change(target, _make_folder)
        for name in names:
            _copy(source / name, target / name)
    else:
        change(target, functools.partial(_copy_file, found))


def _copy_file(source: Path, target: Path) -> None:
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)


def _move(source: Path, target: Path) -> None:
    if not session.writes_files:
        _copy(source, target / source.name if as_seen(target).is_dir() else target)
    remove(source, lambda path: shutil.move(path, target))


def _existing_folder(name: str) -> Path | None:
    path = local_path(name)
    return path if as_seen(path).is_dir() else None


def _transfer(action: Callable[[Path, Path], object], source: str, destination: str) -> None:
    found = _to_remove(source) if action is _move else _named_here(source, any_case=True)
    target = _existing_folder(destination) or file_to_write(destination)
    if not found:
        raise FileNotFoundError(f"There is no file {source!r}.")
    if "*" in source or destination.endswith(("/", "\\")):
        change(target, _make_folder)
    for path in found:
        if target.resolve().parent.is_relative_to(path.resolve()):
            raise OSError(f"The folder {source!r} cannot be put inside itself.")
        inside = as_seen(target).is_dir() and (as_seen(path).is_file() or "*" in source)
        action(path, target / path.name if inside else target)


@command
def copyfile(source: Value, target: Value = ".", _force: Value = "", *, nargout: int = 1) -> Value:
    """Copy files or folders."""
    return _attempt(lambda: _transfer(_copy, as_text(source), as_text(target)), nargout)


@command
def movefile(source: Value, target: Value = ".", _force: Value = "", *, nargout: int = 1) -> Value:
    """Move or rename files or folders."""
    return _attempt(lambda: _transfer(_move, as_text(source), as_text(target)), nargout)
