"""Finding the file that a script means, although it was written on another computer."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PureWindowsPath

from nntoolbox.matlab.core.other_products import sample_file_hint
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.scratch import as_seen, change, names_in
from nntoolbox.messages import did_you_mean, notice
from nntoolbox.session import first_time

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".ppm")

Listing = Callable[[Path], list[str]]


def typed_path(name: str) -> Path:
    """The path with this system's slashes, and each letter as it was typed."""
    return Path(os.path.expanduser(name.replace("\\", "/")))


def other_spellings(path: Path, listing: Listing = names_in) -> list[str]:
    """The entries of the path's folder that have its name, in any letter case."""
    wanted = path.name.casefold()
    return [entry for entry in _entries(path.parent, listing) if entry.casefold() == wanted]


def local_path(name: str, listing: Listing = names_in) -> Path:
    """The path as this system spells it: either slash, and each existing part in any case."""
    path = typed_path(name)
    if os.path.exists(path):
        return path
    found = Path(path.anchor)
    for part in path.parts[bool(path.anchor) :]:
        found = found / _actual_spelling(found, part, listing)
    return found


def _actual_spelling(folder: Path, part: str, listing: Listing) -> str:
    if os.path.exists(folder / part):
        return part
    matches = other_spellings(folder / part, listing)
    if part in matches:  # it exists only among the changes of a run that makes none
        return part
    if len(matches) > 1:
        raise FileNotFoundError(
            f"There is no {part!r}, and {' and '.join(map(repr, matches))} differ from it only "
            "in letter case. Type the one that you mean."
        )
    return matches[0] if matches else part


def _entries(folder: Path, listing: Listing = names_in) -> list[str]:
    try:
        return sorted(listing(folder))
    except OSError:
        return []


def is_foreign(name: str) -> bool:
    """Whether this is an absolute path, of any system, into a folder that is not here."""
    absolute = PureWindowsPath(name).drive or name.startswith(("/", "\\"))
    return bool(absolute) and not os.path.isdir(as_seen(local_path(name).parent))


def _home() -> Path:
    return Path(session.script_folder or ".")


def _candidates(name: str) -> Iterator[tuple[Path, bool]]:
    """The paths to try, best first. Each says whether it replaces a missing absolute path."""
    yield local_path(name), False
    written = PureWindowsPath(name)
    if not written.anchor:
        for folder in (_home(), *session.search_path):
            yield local_path(f"{folder}/{name}"), False
    elif written.drive or is_foreign(name):
        # The longest tail first, so that D:\work\test\1.bmp prefers test/1.bmp to 1.bmp.
        for start in range(1, len(written.parts)):
            yield local_path("/".join([str(_home()), *written.parts[start:]])), True


def announce_stand_in(name: str, path: Path) -> None:
    # Once for a folder of a thousand images.
    if first_time(("moved folder", PureWindowsPath(name).parent, path.parent)):
        notice(f"{name} does not exist here, so {path}, beside the script, is used instead.")


def find_file(name: str, suffixes: Sequence[str] = ()) -> Path | None:
    """The existing file that `name` means, or None. Each suffix is tried after the bare name."""
    for suffix in ("", *suffixes) if name else ():
        for path, moved in _candidates(name + suffix):
            if os.path.isfile(found := as_seen(path)):
                if moved:
                    announce_stand_in(name, path)
                return found
    return None


def find_folder(name: str) -> Path | None:
    """The existing folder that `name` means, or None."""
    for path, moved in _candidates(name):
        if os.path.isdir(found := as_seen(path)):
            if moved:
                announce_stand_in(name, path)
            return found
    return None


def file_to_read(name: str, suffixes: Sequence[str] = ()) -> Path:
    """Like `find_file`, but a missing file is an error that says where it was sought."""
    found = find_file(name, suffixes)
    if found is not None:
        return found
    if is_foreign(name):
        base = PureWindowsPath(name).name
        raise FileNotFoundError(f"There is no file {name}. Put {base} beside the script.")
    path = local_path(name)
    hint = did_you_mean(path.name, _entries(path.parent)) or sample_file_hint(path.stem)
    place = "" if path.is_absolute() else f" in {Path.cwd()}"
    raise FileNotFoundError(f"There is no file {name!r}{place}.{hint}")


def file_to_write(name: str, suffix: str = "", updates: bool = False) -> Path:
    """Where to write `name`, which gets the suffix if it has none.

    A file whose name differs only in letter case is never replaced. If the write `updates` a file,
    as appending does, it starts from a copy of that one.
    """
    name += "" if PureWindowsPath(name).suffix else suffix
    if PureWindowsPath(name).drive and is_foreign(name):
        return _beside_script(name)
    typed = typed_path(name)
    if os.path.exists(typed):
        return typed
    folder = local_path(str(typed.parent), os.listdir)  # names_in would make the waiting changes
    path = folder / typed.name
    others = [folder / entry for entry in other_spellings(path, os.listdir)]
    if os.path.isfile(path):
        _tell_once(f"There is no folder {typed.parent}, so {path} is written.")
    elif others and others[0].is_file():
        _tell_once(
            f"{path} and {others[0]} differ only in letter case. Windows takes them for one file, "
            f"but here they are two, and {others[0]} is left as it is."
        )
        if updates:
            change(path, lambda copy: copy.exists() or shutil.copyfile(others[0], copy))
    return path


def _tell_once(message: str) -> None:
    if first_time(message):
        notice(message)


def _beside_script(name: str) -> Path:
    """A Windows folder that is not here becomes the script's folder."""
    path = local_path(f"{_home()}/{PureWindowsPath(name).name}")
    ours = session.state.setdefault("moved outputs", {})
    if path.exists() and ours.get(path) != name:
        raise FileNotFoundError(
            f"Cannot write {name}: that folder does not exist here, and writing beside the "
            f"script instead would replace {path}. Change the path, or move that file away."
        )
    ours[path] = name
    announce_stand_in(name, path)
    return path
