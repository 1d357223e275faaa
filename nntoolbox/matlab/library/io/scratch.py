"""Every change that a script makes to the disk, and where a run that must make none puts it.

Such a run changes copies in a scratch folder, and finds them there in place of the originals.
Most scripts never read what they write, so a change is only made once the script looks for a file.
"""

import functools
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from nntoolbox.matlab.core.session import session

Action = Callable[[Path], object]


def change(path: Path, action: Action) -> None:
    """Write a file by calling `action`. The call may be put off, so its data must not change."""
    if session.writes_files:
        action(path)
    else:
        _scratch().waiting.append((path.absolute(), action))


def remove(path: Path, action: Action) -> None:
    """Have `action` remove this file or folder, or else only hide it from the script."""
    if session.writes_files:
        action(path)
    else:
        _scratch().hide(path)


def as_seen(path: Path) -> Path:
    """Where the script finds this file or folder, after its own changes."""
    return _scratch().as_seen(path) if "scratch" in session.state else path


def names_in(folder: Path) -> list[str]:
    """The entries of a folder, in order, after the script's own changes."""
    return sorted(_scratch().names_in(folder) if "scratch" in session.state else os.listdir(folder))


class _Scratch:
    def __init__(self) -> None:
        self.waiting: list[tuple[Path, Action]] = []
        self._hidden: set[Path] = set()
        self._mirrors: dict[str, Path] = {}  # of each drive

    @functools.cached_property
    def _folder(self) -> Path:
        folder = tempfile.TemporaryDirectory(prefix="nntoolbox-", ignore_cleanup_errors=True)
        path, start = Path(folder.name).resolve(), Path.cwd()

        def remove_folder() -> None:
            if Path.cwd().is_relative_to(path):  # Windows cannot remove the working directory
                os.chdir(start)
            folder.cleanup()

        session.state.setdefault("at end", []).append(remove_folder)
        return path

    def original_and_copy(self, path: Path) -> tuple[Path, Path]:
        """The two places of a path, which may be either of them, with all changes made."""
        waiting, self.waiting = self.waiting, []
        for changed, action in waiting:
            action(self._copied(changed))
        path = path.resolve()
        for anchor, mirror in self._mirrors.items():
            if path.is_relative_to(mirror):
                return Path(anchor, path.relative_to(mirror)), path
        mirror = self._mirrors.setdefault(path.anchor, self._folder / str(len(self._mirrors)))
        return path, mirror.joinpath(*path.parts[1:])

    def as_seen(self, path: Path) -> Path:
        original, copy = self.original_and_copy(path)
        is_new = os.path.isfile(copy) or (os.path.exists(copy) and not os.path.exists(original))
        return copy if is_new or self._is_hidden(original) else original

    def names_in(self, folder: Path) -> set[str]:
        original, copy = self.original_and_copy(folder)
        is_there = original.is_dir() and not self._is_hidden(original)
        names = set(os.listdir(original) if is_there else ())
        names -= {path.name for path in self._hidden if path.parent == original}
        return names.union(os.listdir(copy) if copy.is_dir() else ())

    def hide(self, path: Path) -> None:
        original, copy = self.original_and_copy(path)
        self._hidden.add(original)
        if copy.is_dir():
            shutil.rmtree(copy)
        copy.unlink(missing_ok=True)

    def _is_hidden(self, original: Path) -> bool:
        return not self._hidden.isdisjoint([original, *original.parents])

    def _copied(self, path: Path) -> Path:
        """The action may add to what the file holds, and may add a suffix to its name."""
        original, copy = self.original_and_copy(path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        for name in os.listdir(original.parent) if original.parent.is_dir() else ():
            if original.name in (name, os.path.splitext(name)[0]):
                file = original.with_name(name)
                if file.is_file() and self.as_seen(file) == file:
                    shutil.copyfile(file, copy.with_name(name))
        return copy


def _scratch() -> _Scratch:
    return session.state.setdefault("scratch", _Scratch())
