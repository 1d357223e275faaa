"""A MATLAB script, translated to Python and ready to run."""

import linecache
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, TextIO

from nntoolbox.files.limits import FilePath, no_such_file
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.python_values import unshared
from nntoolbox.matlab.scripts.command_window import CommandWindow, as_variables
from nntoolbox.matlab.scripts.error_reports import ScriptFailure
from nntoolbox.matlab.scripts.folders import Folders
from nntoolbox.matlab.scripts.live_scripts import is_live_script
from nntoolbox.matlab.scripts.release_evidence import evidence_in_live_script, evidence_in_values
from nntoolbox.session import separate_session
from nntoolbox.streams import session as random_numbers
from nntoolbox.toolbox.releases import use_release
from nntoolbox.translate import Source, Translation, translate
from nntoolbox.translate.problems import located
from nntoolbox.translate.release_choice.decision import choose_release

_SUPPLY = 'variables={{"{name}": ...}} in Python, or with --load {name}=FILE in a command.'
_LOAD_IT = "To give its data to a script, put --load before its name."
_NO_SCRIPTS = {
    ".mat": f"{_LOAD_IT} `nntoolbox show` lists the variables in it.",
    **dict.fromkeys((".csv", ".xls", ".xlsx"), _LOAD_IT),
    ".py": "Run it with python.",
    ".p": "Give the .m file that it was made from.",
    **dict.fromkeys((".slx", ".mdl"), "Simulink is not supported."),
}


class Compiled(NamedTuple):
    translation: Translation
    code: CodeType


class Script:
    """A ``.m`` or ``.mlx`` file and the files that it calls, to be run any number of times.

    Parameters
    ----------
    path : path
    release : str, optional
        A MATLAB such as ``"R2009b"``, or a toolbox: ``"4"``, ``"6"``, ``"7"`` or ``"modern"``.
        By default it is judged from the script and its data.
    encoding : str, optional
        Detected by default.

    Examples
    --------
    >>> _ = Path("squares.m").write_text("y = x .^ 2;")
    >>> Script("squares.m").run({"x": [1, 2, 3]})["y"]
    array([[1., 4., 9.]])
    """

    def __init__(
        self,
        path: FilePath,
        release: str | None = None,
        encoding: str | None = None,
        *,
        text: str | None = None,
        variables: Iterable[str] = (),
        search_path: Sequence[Path] = (),
        functions: Mapping[str, Source] | None = None,
    ) -> None:
        self.path = Path(path) if text is not None else _existing_script(Path(path))
        self.folder = self.path.resolve().parent
        self.release, self.encoding = release, encoding
        if text is None:
            own_path = self.folder / self.path.resolve().name
            self.source = Folders(self.folder, encoding).read(own_path)
        else:
            self.source = Source(self.path.name, text)
        self._compiled: dict[tuple[Any, ...], Compiled] = {}
        self.translation = self.compiled(variables, search_path, functions).translation

    def assigned_names(self) -> set[str]:
        """The variables that the script can be seen to make in its caller's workspace."""
        program = self.translation.program
        if program.main.node:
            return set()
        scripts = (routine for routine in program.routines if not routine.node)
        return set(self.translation.made_by_name).union(*(routine.variables for routine in scripts))

    def compiled(
        self,
        variables: Iterable[str],
        search_path: Sequence[Path] = (),
        functions: Mapping[str, Source] | None = None,
        global_names: frozenset[str] = frozenset(),
    ) -> Compiled:
        """The Python for a workspace with these variables, which hide functions of their names."""
        names, functions = frozenset(variables), functions or {}
        key = (names, tuple(search_path), tuple(functions.items()), global_names)
        if key not in self._compiled:
            folders = _FoldersAndFunctions(self.folder, self.encoding, functions)
            for folder in filter(Path.is_dir, search_path):
                folders.add_folder(str(folder), with_subfolders=False)
            translation = self._translated(folders, names - global_names, global_names)
            self._compiled[key] = Compiled(translation, self._code_of(translation))
        return self._compiled[key]

    def _translated(
        self, folders: Folders, variables: frozenset[str], global_names: frozenset[str]
    ) -> Translation:
        release, saved = self.release, None
        if is_live_script(self.path) and not release:
            saved = evidence_in_live_script(self.folder / self.path.name)
            release = saved.release
        translation = translate(
            self.source, entries(), folders, release, variables, global_names=global_names
        )
        if saved is None:
            return translation
        return translation._replace(release_reason=saved.reason, evidence=[saved])

    def _code_of(self, translation: Translation) -> CodeType:
        text = translation.text_to_run
        name = f"<Python for {self.source.name}, {hash(text) % 10**9}>"
        linecache.cache[name] = (len(text), None, text.splitlines(True), "")
        try:
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                return compile(text, name, "exec")
        except (SyntaxError, RecursionError, MemoryError) as error:
            line = translation.lines[(getattr(error, "lineno", 0) or 1) - 1]
            reason = f"This is too intricate to translate ({getattr(error, 'msg', 'too deep')})."
            files = (file.source for file in translation.program.files)
            quoted = "".join(each.line(line.number) for each in files if each.name == line.file)
            raise ScriptFailure(located(line.file, line.number, reason, quoted)) from error

    def run(
        self,
        variables: Mapping[str, Any] | None = None,
        *,
        release: str | None = None,
        skip: int = 0,
        figures: FilePath | None = None,
        silent: bool = False,
    ) -> dict[str, Any]:
        """Run the script as a fresh MATLAB would, and give the variables that it leaves.

        The caller's release, random numbers and arrays stay as they were.

        Parameters
        ----------
        variables : dict, optional
            What the workspace holds at the start: numbers, text, lists, dictionaries, NumPy
            arrays, Series, DataFrames, functions and networks.
        release : str, optional
            Overrides the script's own.
        skip : int
            Discard this many random numbers first.
        figures : path, optional
            The folder for figures. By default they are shown if there is a display.
        silent : bool
            Print nothing, draw nothing and write no files.
        """
        given = as_variables({} if variables is None else variables)
        evidence = [*self.compiled(given).translation.evidence, *evidence_in_values(given)]
        with separate_session():
            use_release(release or self.release or choose_release(evidence)[0])
            random_numbers.current().skip(skip)
            left = self.execute(given, figures=figures, silent=silent)
        return {name: unshared(value) for name, value in left.items()}

    def execute(
        self,
        variables: Mapping[str, Any] | None = None,
        *,
        figures: FilePath | None = None,
        silent: bool = False,
        output: TextIO | None = None,
    ) -> dict[str, Any]:
        """As `run`, but under the release and the random numbers that are in force.

        What a `silent` script prints goes to `output`, if that is given.
        """
        window = CommandWindow(_SUPPLY, silent, output)
        window.define(variables or {})
        with window.whole_run(self.path.stem, figures):
            window.run(self)
        return window.variables


class _FoldersAndFunctions(Folders):
    """The files around a script, after the functions that earlier cells of a notebook defined."""

    def __init__(self, home: Path, encoding: str | None, functions: Mapping[str, Source]) -> None:
        super().__init__(home, encoding)
        self._functions = functions

    def find(self, name: str, exactly: bool) -> Source | None:
        return self._functions.get(name) or super().find(name, exactly)


def _existing_script(path: Path) -> Path:
    for candidate in (Path(f"{path}{suffix}") for suffix in ("", ".m", ".mlx")):
        if candidate.is_file():
            if advice := _NO_SCRIPTS.get(candidate.suffix.lower()):
                raise ValueError(f"{path} is not a MATLAB script. {advice}")
            return candidate
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder: name the .m file in it.")
    raise no_such_file(path)


def run_text(text: str) -> dict[str, Any]:
    """Run MATLAB code, and give the variables that it leaves.

    Examples
    --------
    >>> run_text("x = sum([1 2 3]);")
    {'x': 6.0}
    """
    return Script("script.m", text=text).run()
