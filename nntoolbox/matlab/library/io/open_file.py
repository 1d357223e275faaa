"""A file that a script has opened."""

import os
import sys
from pathlib import Path

from nntoolbox.files.atomic import is_stream, write_atomically
from nntoolbox.files.limits import check_bytes
from nntoolbox.files.text.decoding import decode
from nntoolbox.matlab.core import MatlabError, Value, as_scalar
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.scratch import as_seen, change
from nntoolbox.messages import NotSupportedError


def file_bytes(path: Path) -> bytes:
    check_bytes(path.stat().st_size, path)
    return path.read_bytes()


def file_text(path: Path, encoding: str | None = None) -> str:
    return decode(file_bytes(path), encoding, str(path))


def store(path: Path, data: bytes, append: bool) -> None:
    """Make these bytes the file's content, or add them to it."""

    def add(target: Path) -> None:
        with target.open("ab") as file:
            file.write(data)

    change(path, add if append else lambda target: write_atomically(target, data))


class OpenFile:
    """A real file. Its position counts bytes until text is read, and characters from then on."""

    def __init__(self, path: Path, mode: str, byte_order: str, encoding: str | None) -> None:
        self.path, self.mode = path.absolute(), mode
        self.byte_order, self.encoding = byte_order, encoding
        self._is_stream = session.writes_files and is_stream(path)
        if mode != "r" and not session.writes_files:
            change(path, Path.touch)  # from now on the script sees its own copy
        self._file = as_seen(path).open("ab" if self._is_stream else f"{mode}b")
        self._text: str | None = None
        self.position = len(self) if mode == "a" else 0

    def __len__(self) -> int:
        return os.fstat(self._file.fileno()).st_size if self._text is None else len(self._text)

    def _switch(self, text: str | None) -> None:
        before = len(self)
        self._text = text
        if self.position and len(self) != before:
            raise NotSupportedError(
                f"Mixing text and binary access is not supported for {self.path.name}, whose "
                "characters are not one byte each. Call frewind in between."
            )

    def _bytes(self, start: int, count: int) -> bytes:
        if not self._file.readable():
            raise MatlabError(f"{self.path.name} is open for writing. Use fopen(name, 'r').")
        check_bytes(count, self.path)
        self._file.seek(start)
        return self._file.read(count)

    def text(self) -> str:
        """All of the file as text."""
        if self._text is None:
            self._switch(decode(self._bytes(0, len(self)), self.encoding, self.path.name))
        return self._text or ""

    def read(self, most: float) -> bytes:
        """The next bytes: as many as there are, but no more than `most`."""
        self._switch(None)
        data = self._bytes(self.position, int(min(most, max(len(self) - self.position, 0))))
        self.position += len(data)
        return data

    def write(self, data: bytes) -> None:
        if not self._file.writable():
            raise MatlabError(f"{self.path.name} is open for reading. Use fopen(name, 'w').")
        if self._is_stream:
            sys.stdout.flush()  # in case that is where the path leads
        elif self.mode[0] == "a":
            self._text = None
            self.position = len(self)
        else:
            if self._text is not None:
                self._switch(None)
            self._file.seek(self.position)
        self._file.write(data)
        self._file.flush()  # as MATLAB does, so that a run that is killed leaves all its output
        self.position += len(data)

    def close(self) -> None:
        self._file.close()


def open_files() -> dict[int, OpenFile]:
    """This run's files by their numbers. Those left open are closed when it ends."""
    if "open files" not in session.state:
        files: dict[int, OpenFile] = {}

        def close_all() -> None:
            while files:
                files.popitem()[1].close()

        session.state["open files"] = files
        # First of all, because Windows cannot remove a scratch folder with an open file in it.
        session.state.setdefault("at end", []).insert(0, close_all)
    return session.state["open files"]


def file_numbered(number: Value) -> OpenFile:
    """The open file that `fopen` gave this number."""
    found = open_files().get(int(as_scalar(number)))
    if found is None:
        reason = session.state.get("fopen fault") if number == -1 else None
        raise MatlabError(
            f"fopen failed. {reason}" if reason else f"No open file has the number {number:g}.",
            "MATLAB:badfid_mx",
        )
    return found
