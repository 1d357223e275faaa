"""What lasts for one run of a script."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Session:
    """The settings and the memory of the script that is running."""

    writes_files: bool = True
    script_folder: Path | None = None
    silent: bool = False
    is_started: bool = False
    search_path: list[Path] = field(default_factory=list)
    state: dict[str, Any] = field(default_factory=dict)
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)

    def restart(self, **settings: Any) -> None:
        """Forget the last run."""
        vars(self).update(vars(Session(**settings)))


session = Session()
