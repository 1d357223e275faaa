"""Copying what a script prints to a file."""

import io
import sys
from pathlib import Path
from typing import Any

from nntoolbox.matlab.core import Value, as_text, command
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.io.open_file import store
from nntoolbox.matlab.library.io.paths import file_to_write


class _Copier(io.TextIOBase):
    """Stands in for standard output while a diary is on."""

    def __init__(self, path: Path) -> None:
        self.path, self.screen = path, sys.stdout

    def write(self, text: str) -> int:
        store(self.path, text.encode("utf-8", "replace"), append=True)
        return self.screen.write(text)

    def __getattr__(self, name: str) -> Any:
        """A notebook tells its standard output, by methods of its own, which cell is running."""
        return getattr(self.screen, name)

    def flush(self) -> None:
        if sys.stdout is self:
            self.screen.flush()


def _stop() -> None:
    if isinstance(sys.stdout, _Copier):
        sys.stdout = sys.stdout.screen


@command
def diary(word: Value = None) -> None:
    """Start adding the output to a file, or turn that 'on' or 'off'. Alone, it switches."""
    opposite = "off" if isinstance(sys.stdout, _Copier) else "on"
    given = opposite if word is None else as_text(word)
    _stop()
    if given.lower() not in ("on", "off"):
        session.state["diary"] = given
    if given.lower() != "off" and session.writes_files:
        path = file_to_write(session.state.get("diary", "diary"), updates=True).resolve()
        store(path, b"", append=True)
        session.state.setdefault("at end", []).append(_stop)
        sys.stdout = _Copier(path)
