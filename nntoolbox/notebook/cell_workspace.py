"""The workspace that a notebook's MATLAB cells share."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from nntoolbox.matlab.python_values import to_python
from nntoolbox.matlab.scripts.command_window import CommandWindow
from nntoolbox.matlab.scripts.error_reports import report_repairs
from nntoolbox.matlab.scripts.release_evidence import evidence_in_values
from nntoolbox.matlab.scripts.runner import Script
from nntoolbox.messages import notice
from nntoolbox.release_names import title
from nntoolbox.session import current_session
from nntoolbox.streams import session as random_numbers
from nntoolbox.toolbox.releases import RELEASES
from nntoolbox.translate import Source
from nntoolbox.translate.analysis.program import File
from nntoolbox.translate.release_choice.decision import Evidence, choose_release


class NotebookWorkspace:
    """Runs cells in the notebook's own session, so they share its random numbers with Python."""

    def __init__(self) -> None:
        self.window = CommandWindow("%%matlab -i {name}")
        self._evidence: set[Evidence] = set()
        self._release = "4"

    def run(self, name: str, text: str, inputs: Mapping[str, Any]) -> None:
        """Run one cell, and show its figures."""
        self.window.define(inputs)
        parsed = File(Source(name, text), "main", frozenset(self.window.variables)).parsed
        self._keep_functions(name, text, {each.name: each.line for each in parsed.functions})
        if not parsed.is_script:
            return
        script = Script(
            name,
            text=text,
            variables=self.window.variables,
            search_path=self.window.search_path,
            functions=self.window.functions,
        )
        report_repairs(script.translation)
        self._evidence.update(script.translation.evidence, evidence_in_values(inputs))
        with self._judged_release(), self.window.active("cell"):
            self.window.run(script)

    def value_of(self, name: str) -> Any:
        """A copy of a variable, for Python."""
        return to_python(self.window.variables[name])

    def _keep_functions(self, cell: str, text: str, first_lines: dict[str, int]) -> None:
        """Let later cells call these functions, as if each had a file of its own."""
        lines = re.split(r"\r\n|\r|\n", text)
        ends = [*first_lines.values(), len(lines) + 1][1:]
        for (name, first), end in zip(first_lines.items(), ends, strict=True):
            # The empty lines keep the numbers that errors give.
            own = "\n" * (first - 1) + "\n".join(lines[first - 1 : end - 1])
            self.window.functions[name] = Source(f"{cell}, function {name}", own)

    @contextlib.contextmanager
    def _judged_release(self) -> Iterator[None]:
        """Unless the user chose one, follow the release that the cells so far would as a script."""
        session = current_session()
        if session.release is not None:
            yield
            return
        release, reason = choose_release(sorted(self._evidence, key=lambda each: each.reason))
        if release != self._release:
            self._release = release
            notice(f"the MATLAB cells follow {title(release)}: {reason}.")
        judged = session.release = RELEASES[release]
        if judged.modern and random_numbers.current().untouched:
            random_numbers.restart(modern=True)
        try:
            yield
        finally:
            if session.release is judged:
                session.release = None
