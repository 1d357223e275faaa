"""The files around a script, as the translator asks for them."""

import filecmp
import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath

from nntoolbox.files.text.decoding import decode
from nntoolbox.matlab.scripts.live_scripts import is_live_script, read_live_script
from nntoolbox.matlab.scripts.release_evidence import evidence_in_file
from nntoolbox.translate import Source
from nntoolbox.translate.problems import MAX_CHARACTERS
from nntoolbox.translate.release_choice.decision import Evidence

MAX_FOLDERS = 2000
_MOST_BYTES_A_CHARACTER = 4


def folders_within(folder: Path) -> list[Path]:
    """A folder and those inside it, apart from hidden ones."""

    def visible() -> Iterator[Path]:
        for parent, names, _ in os.walk(folder):
            names[:] = sorted(name for name in names if name[0] not in ".@+")
            yield Path(parent)

    return list(itertools.islice(visible(), MAX_FOLDERS))


class Folders:
    """The script's folder, and those that it adds to the path."""

    def __init__(self, home: Path, encoding: str | None) -> None:
        self.home, self.encoding = home, encoding
        self._files: dict[str, list[Path]] = {}  # of each name, the one that wins comes first
        self._add_files(home, first=False)

    def read(self, path: Path) -> Source:
        """A file's text, under its name relative to the script's folder."""
        try:
            name = Path(os.path.relpath(path, self.home)).as_posix()
        except ValueError:  # on another of Windows' drives
            name = path.as_posix()
        if is_live_script(path):
            return Source(name, read_live_script(path).text)
        if path.stat().st_size > MAX_CHARACTERS * _MOST_BYTES_A_CHARACTER:
            raise ValueError(f"{name}: the limit for a file is {MAX_CHARACTERS:,} characters.")
        return Source(name, decode(path.read_bytes(), self.encoding, name))

    def _add_files(self, folder: Path, first: bool) -> None:
        for place in (folder, folder / "private"):
            paths = [*sorted(place.glob("*.[mM]")), *sorted(place.glob("*.mlx"))]
            for path in filter(Path.is_file, paths):
                known = self._files.setdefault(path.stem, [])
                # No folder of the path comes before the script's own.
                known.insert(sum(map(self._is_own, known)) if first else len(known), path)

    def _is_own(self, path: Path) -> bool:
        return path.parent in (self.home, self.home / "private")

    def _local(self, name: str) -> Path:
        from nntoolbox.matlab.library.io.paths import local_path

        return local_path(name if os.path.isabs(name) else f"{self.home}/{name}")

    def add_folder(self, folder: str | None, with_subfolders: bool, first: bool = False) -> None:
        path = self._local(folder) if folder else self.home
        if not path.is_dir():  # on the author's computer; its copy may lie beside the script
            path, with_subfolders, first = self.home, True, False
        folders = folders_within(path) if with_subfolders else [path]
        for each in reversed(folders) if first else folders:
            self._add_files(each, first)

    def find(self, name: str, exactly: bool) -> Source | None:
        paths = self._files.get(name)
        if paths is None and not exactly:
            paths = next(
                (p for stem, p in self._files.items() if stem.lower() == name.lower()), None
            )
        return self.read(paths[0]) if paths else None

    def depends_on_path(self, name: str, changes_folder: bool, hides_function: bool) -> bool:
        paths = self._files.get(name, [])
        if not paths or (self._is_own(paths[0]) and not changes_folder):
            return False
        rivals = (other for other in paths[1:] if other.parent.name != "private")
        differ = not all(filecmp.cmp(paths[0], other, shallow=False) for other in rivals)
        return differ or (hides_function and not self._is_own(paths[0]))

    def others_mention(self, words: Sequence[str], known: list[Source]) -> bool:
        seen = {(self.home / source.name).resolve() for source in known}
        paths = {path.resolve() for each in self._files.values() for path in each} - seen
        texts = (path.read_bytes() for path in paths if path.stat().st_size <= MAX_CHARACTERS)
        return any(word.encode() in text for text in texts for word in words)

    def find_private(self, name: str, caller: Source) -> Source | None:
        paths = self._files.get(name, [])
        if len(set(paths)) < 2:
            return None
        folder = (self.home / caller.name).parent
        private = (folder if folder.name == "private" else folder / "private").resolve()
        return next((self.read(path) for path in paths if path.parent.resolve() == private), None)

    def evidence_in(self, data_file: str) -> list[Evidence]:
        paths = (self._local(data_file + suffix) for suffix in ("", ".mat", ".xls", ".xlsx"))
        path = next(filter(os.path.isfile, paths), None)
        return evidence_in_file(path) if path else []

    def variables_in(self, data_file: str) -> list[str] | None:
        from nntoolbox.files.included_data import data_set_variables
        from nntoolbox.files.matfiles import variable_names

        # As `load` does, look in the working folder, beside the script, and under the bare name.
        names = (os.path.abspath(data_file), data_file, PureWindowsPath(data_file).name)
        paths = (self._local(name + suffix) for name in names for suffix in ("", ".mat"))
        path = next(filter(os.path.isfile, paths), None)
        try:
            if path is not None:
                return variable_names(path)
            included = data_set_variables(data_file)
            return None if included is None else list(included)
        except (ValueError, OSError, NotImplementedError):  # load will say what is wrong
            return None
