"""Finding the file that a script means, although it was written on another computer."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PureWindowsPath

from nntoolbox.matlab.core.other_products import sample_file_hint
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.scratch import as_seen, names_in
from nntoolbox.messages import did_you_mean, notice

Listing = Callable[[Path], list[str]]


def local_path(name: str, listing: Listing = names_in) -> Path:
    """The path as this system spells it: either slash, and each existing part in any case."""
    path = Path(os.path.expanduser(name.replace("\\", "/")))
    if os.path.exists(path):
        return path
    found = Path(path.anchor)
    for part in path.parts[bool(path.anchor) :]:
        found = found / _actual_spelling(found, part, listing)
    return found


def _actual_spelling(folder: Path, part: str, listing: Listing) -> str:
    if os.path.exists(folder / part):
        return part
    matches = [entry for entry in _entries(folder, listing) if entry.casefold() == part.casefold()]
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
    """Where the name may lead, best first, and whether that is a stand-in for an absolute path."""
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
    said = session.state.setdefault("moved folders", set())
    folders = (PureWindowsPath(name).parent, path.parent)
    if folders not in said:  # once for a folder of a thousand images
        said.add(folders)
        notice(f"{name} does not exist here, so {path}, beside the script, is used instead.")


def commit_open_files() -> None:
    """Put on disk what the script has printed to files, as it may be about to read one."""
    for file in session.state.get("open files", {}).values():
        file.commit()


def find_file(name: str, suffixes: Sequence[str] = ()) -> Path | None:
    """The existing file that `name` means, or None. Each suffix is tried after the bare name."""
    commit_open_files()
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


def file_to_write(name: str) -> Path:
    """Where to write `name`. A Windows folder that is not here becomes the script's folder."""
    if not (PureWindowsPath(name).drive and is_foreign(name)):
        return local_path(name, os.listdir)  # names_in would make the changes that can wait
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
