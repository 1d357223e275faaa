"""A file that a script has opened. It lives in memory, and reaches the disk whole."""

from pathlib import Path

from nntoolbox.files.atomic import write_atomically
from nntoolbox.files.decoding import decode
from nntoolbox.files.limits import check_bytes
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
    """Its position counts bytes until text is read, and characters from then on."""

    def __init__(self, path: Path, mode: str, byte_order: str, encoding: str | None) -> None:
        self.path, self.mode = path.absolute(), mode
        self.byte_order, self.encoding = byte_order, encoding
        keeps_content = mode[0] == "r" or (mode.startswith("a+") and as_seen(path).exists())
        self.data = bytearray(file_bytes(as_seen(path)) if keeps_content else b"")
        self.position = 0
        self._text: str | None = None
        self._committed = len(self.data)
        self._changed = mode[0] != "r"

    def __len__(self) -> int:
        return len(self.data if self._text is None else self._text)

    def _switch(self, text: str | None) -> None:
        before = len(self)
        self._text = text
        if self.position and len(self) != before:
            raise NotSupportedError(
                f"Mixing text and binary access is not supported for {self.path.name}, whose "
                "characters are not one byte each. Call frewind in between."
            )

    def text(self) -> str:
        if self._text is None:
            self._switch(decode(bytes(self.data), self.encoding, self.path.name))
        return self._text or ""

    def binary(self) -> bytearray:
        self._switch(None)
        return self.data

    def write(self, data: bytes) -> None:
        if self.mode[0] == "r" and "+" not in self.mode:
            raise MatlabError(f"{self.path.name} is open for reading. Use fopen(name, 'w').")
        if self.mode[0] == "a":
            self._text, self.position = None, len(self.data)
        self.binary()[self.position : self.position + len(data)] = data
        self.position += len(data)
        self._changed = True

    def commit(self) -> None:
        if self._changed:
            appends = self.mode[0] == "a"
            store(self.path, bytes(self.data[self._committed if appends else 0 :]), appends)
        self._changed, self._committed = False, len(self.data)


def open_files() -> dict[int, OpenFile]:
    """This run's files by their numbers. Those left open are written when it ends."""
    if "open files" not in session.state:
        files: dict[int, OpenFile] = {}

        def close_all() -> None:
            while files:
                files.popitem()[1].commit()

        session.state["open files"] = files
        session.state.setdefault("at end", []).append(close_all)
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
