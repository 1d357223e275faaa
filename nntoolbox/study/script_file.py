"""A script and its starting variables, in a form that can be sent to a worker."""

import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nntoolbox.matlab.scripts import Script


@dataclass(frozen=True)
class ScriptFile:
    """What a worker needs in order to translate and run a script for itself."""

    path: str
    encoding: str | None
    load: tuple[str, ...]  # data files, as ``--load`` names them
    variables: Mapping[str, Any] = field(compare=False)  # from those files, and from the caller
    has_own_variables: bool  # which no command line can give
    working_folder: str = field(default_factory=os.getcwd)
    # This tells one search from the next, since the files may be edited in between.
    search: bytes = field(default_factory=lambda: os.urandom(8))

    @classmethod
    def opened(
        cls, path: str, encoding: str | None, load: Sequence[str], variables: Mapping[str, Any]
    ) -> "ScriptFile":
        from nntoolbox.matlab.scripts.command_window import as_variables
        from nntoolbox.matlab.scripts.data_files import DataFile

        values: dict[str, Any] = {}
        for text in load:
            values |= DataFile.parsed(text).variables()
        return cls(path, encoding, tuple(load), values | as_variables(variables), bool(variables))

    @functools.lru_cache(maxsize=2)  # noqa: B019
    def translated(self) -> "Script":
        from nntoolbox.matlab.scripts import Script

        return Script(self.path, encoding=self.encoding, variables=self.variables)

    def usual_release(self) -> str:
        """The release that the script follows when none is chosen."""
        from nntoolbox.matlab.scripts.data_files import DataFile
        from nntoolbox.matlab.scripts.release_evidence import evidence_in_file, evidence_in_values
        from nntoolbox.translate.release_choice.decision import choose_release

        evidence = [*self.translated().translation.evidence, *evidence_in_values(self.variables)]
        for text in self.load:
            evidence += evidence_in_file(DataFile.parsed(text).path)
        return choose_release(evidence)[0]
