"""A script together with the files that it calls."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import PureWindowsPath
from typing import NamedTuple, Protocol

from nntoolbox.translate.analysis.known_functions import (
    CALL_BY_NAME,
    USE_HANDLE_TEXT,
    LibraryFunction,
)
from nntoolbox.translate.analysis.name_usage import IDENTIFIER, Facts, always_assigns
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.parser import parse
from nntoolbox.translate.problems import MAX_FILES, ScriptSyntaxError
from nntoolbox.translate.release_choice.decision import Evidence


class Source(NamedTuple):
    """A file's name, as messages give it, and its text."""

    name: str
    text: str

    def line(self, number: int) -> str:
        lines = re.split(r"\r\n|\r|\n", self.text, maxsplit=number)
        return lines[number - 1] if 0 < number <= len(lines) else ""


class Surroundings(Protocol):
    """The files around a script."""

    def add_folder(self, folder: str | None, with_subfolders: bool, first: bool = False) -> None:
        """Search another folder from now on, last or `first`; ``None`` is the script's own."""

    def find(self, name: str, exactly: bool) -> Source | None:
        """The file ``name.m``, in any letter case unless `exactly`."""

    def depends_on_path(self, name: str, changes_folder: bool, hides_function: bool) -> bool:
        """Whether the search path or the working folder decides which file a name means."""

    def others_mention(self, words: Sequence[str], known: list[Source]) -> bool:
        """Whether any file but the known ones has one of these words."""

    def find_private(self, name: str, caller: Source) -> Source | None:
        """The file in the caller's ``private`` folder, if other folders hold one of that name."""

    def variables_in(self, data_file: str) -> list[str] | None:
        """The variables that ``load`` would create, if the file is there."""

    def evidence_in(self, data_file: str) -> list[Evidence]:
        """What a data file shows of the age of its MATLAB, if the file is there."""


class Routine:
    """A function, or a script that is run or called."""

    def __init__(self, name: str, file: "File", node: syntax.Function | None) -> None:
        self.name, self.file, self.node = name, file, node
        self.body = node.body if node else file.parsed.body
        self.facts = Facts(self.body)
        self.parameters = node.parameters if node else []
        self.outputs = node.outputs if node else []
        self.variables = self.facts.assigned | {*self.parameters, *self.outputs}
        self.python_name = name
        self.is_exported = False  # the main function of a port, which Python code may call
        self.owner = name  # of persistent variables, which namesakes must not share
        self.parent: Routine | None = None
        self.nested = [Routine(each.name, file, each) for each in node.nested] if node else []
        # Variables that nested functions, load or the other users of a global may change.
        self.shared: set[str] = set(self.facts.maybe_global)
        for inner in self.nested:
            inner.parent = self
            own = {*inner.parameters, *inner.outputs}
            mentioned = self.variables | self.facts.reads.keys()
            inner.shared = (
                (inner.variables & mentioned) | (self.variables & inner.facts.reads.keys())
            ) - own
            self.shared |= inner.shared

    @property
    def reference(self) -> str:
        """The Python by which translated code calls it."""
        return f"{self.python_name}.in_script" if self.is_exported else self.python_name

    @cached_property
    def may_leave_output_unassigned(self) -> bool:
        """Whether a call may end without a value in the first output."""
        if not self.outputs or self.outputs[0] in ("varargout", *self.parameters):
            return False
        return not always_assigns(self.body, self.outputs[0])

    @property
    def is_local(self) -> bool:
        """Whether it is one of the functions after the first in its file."""
        return not self.parent and self is not self.file.routines[0]


class File:
    """A parsed file. Its first routine goes by the file's name; only it sees the others."""

    def __init__(
        self,
        source: Source,
        name: str,
        variables: frozenset[str] = frozenset(),
        global_names: frozenset[str] = frozenset(),
    ) -> None:
        self.source = source
        with blaming(source):
            self.parsed = parse(source.text, variables)
        if global_names and self.parsed.is_script:
            self.parsed.body.insert(0, syntax.Declare(1, "global", sorted(global_names)))
        functions = list(self.parsed.functions)
        first = None if self.parsed.is_script else functions.pop(0)
        self.routines = [Routine(name, self, first)]
        self.routines += [Routine(node.name, self, node) for node in functions]
        self.routines += [inner for routine in self.routines for inner in routine.nested]
        for routine in self.routines[1:]:
            routine.owner = f"{routine.name}_in_{name}"
        self.own = {routine.name: routine for routine in self.routines if routine.node}


@contextmanager
def blaming(source: Source) -> Iterator[None]:
    """Give a syntax error its file and the text of its line."""
    try:
        yield
    except ScriptSyntaxError as error:
        error.file, error.source_line = source.name, source.line(error.line)
        raise


class Program:
    """The main file, and every file that can be reached from it."""

    def __init__(
        self,
        main: File,
        library: Mapping[str, LibraryFunction],
        surroundings: Surroundings | None = None,
        starting_variables: frozenset[str] = frozenset(),
    ) -> None:
        self.starting_variables = starting_variables
        self.infers = True  # if not, every decision is left to the running script
        # Names for which the running script finds the file, and those of them that are scripts.
        self.late_files: set[str] = set()
        self.late_scripts: set[str] = set()
        self.library, self.surroundings = library, surroundings
        self.files = [main]
        self.main = main.routines[0]
        self._public: dict[str, Routine] = {}
        self._passed_over: set[tuple[str, bool]] = set()
        if self.main.node and self.main.name not in library:
            self._public[self.main.name] = self.main
        for file in self.files:  # the list grows as files are found
            for routine in file.routines if surroundings else ():
                self._follow(routine, surroundings)  # type: ignore[arg-type]
        self.routines = [routine for file in self.files for routine in file.routines]
        self._number_namesakes()
        self.mentioned = {name for routine in self.routines for name in routine.facts.reads}
        if not CALL_BY_NAME.isdisjoint(self.mentioned):
            self.mentioned |= {word for each in self.routines for word in each.facts.quoted_words}
        self.reaches_base = not self.mentioned.isdisjoint(("assignin", "evalin"))
        self.generated = {name for routine in self.routines for name in _generated(routine)}
        # Whether a name in a text could be looked up from another file than a local function's.
        self.separates_files = len(self.files) > 1 or not CALL_BY_NAME.isdisjoint(self.mentioned)
        self.reads_answer = "ans" in self.mentioned
        self.shows_handles = not self.mentioned.isdisjoint(USE_HANDLE_TEXT)
        self.shows_handles |= any(each.facts.displays_handle for each in self.routines)
        self.has_unseen_callers = False  # it was translated while its caller ran
        self.is_fragment = False  # it is text given to eval
        self.asks_handles_for_several = any(map(self._asks_handle_for_several, self.routines))

    def _number_namesakes(self) -> None:
        """Tell apart the owners that share a name, as those in two private folders may."""
        counts: Counter[str] = Counter()
        for routine in filter(lambda routine: routine.node, self.routines):
            counts[routine.owner] += 1
            if counts[routine.owner] > 1:
                routine.owner += f"_{counts[routine.owner]}"

    def _asks_handle_for_several(self, routine: Routine) -> bool:
        called = routine.facts.give_several
        if not routine.facts.reads.keys().isdisjoint(("fmincon", "ga", "rowfun")):
            return True  # these ask on their own, as for constraints
        if not called.isdisjoint(("splitapply", "structfun")):
            return True
        if any(_computes_name(*call) for call in routine.facts.calls):  # of a file not seen yet
            return True
        return any(name in CALL_BY_NAME or name in routine.variables or not name for name in called)

    def saves(self, data_file: str) -> bool:
        """Whether the script may write this MAT-file."""
        stem = data_file.lower().removesuffix(".mat")
        calls = (call for routine in self.routines for call in routine.facts.calls)
        files = [syntax.literal_texts(arguments[:1]) for name, arguments in calls if name == "save"]
        return any(not file or file[0].lower().removesuffix(".mat") == stem for file in files)

    def resolve(self, name: str, file: File) -> Routine | None:
        """The user's function or script that this name means in this file."""
        if name in self.generated:  # the file that lies there now is from an earlier run
            return file.own.get(name)
        return file.own.get(name) or self._public.get(name)

    def _follow(self, routine: Routine, surroundings: Surroundings) -> None:
        facts = routine.facts
        for name, arguments in facts.calls:
            if name in ("addpath", "cd", "path"):
                _add_folders(name, arguments, surroundings)
        names = sorted(facts.read_first - set(routine.parameters) - set(routine.file.own))
        for name in names:
            if source := surroundings.find_private(name, routine.file.source):
                routine.file.own[name] = self._file_of(source, name).routines[0]
            else:
                exactly = name in self.library or name in facts.assigned
                if not self._leave_for_later(name, routine, surroundings):
                    self._load(name, surroundings, exactly)
        # A name in quotes may be called too, perhaps by a function of the user's.
        calls_by_name = not CALL_BY_NAME.isdisjoint(facts.reads)
        for text in facts.texts:
            for name in IDENTIFIER.findall(text) if calls_by_name else [text]:
                is_name = name not in routine.variables and IDENTIFIER.fullmatch(name)
                if is_name and not self._leave_for_later(name, routine, surroundings):
                    self._load(name, surroundings, exactly=True, is_guess=True)

    def _leave_for_later(self, name: str, routine: Routine, surroundings: Surroundings) -> bool:
        """Whether only the running script can tell which file a name means. If so, note it."""
        if name in self.late_files:
            return True
        called = [each for file in self.files for r in file.routines for each in r.facts.reads]
        changes_folder = "cd" in called
        # A file that hides a built-in function does so only while its folder is on the path.
        own_calls = list(routine.facts.reads)
        comes_early = name in own_calls and "addpath" in own_calls[own_calls.index(name) :]
        hides = name in self.library and (changes_folder or comes_early or "rmpath" in called)
        if name in self._public or not surroundings.depends_on_path(name, changes_folder, hides):
            return False
        source = surroundings.find(name, exactly=True)
        is_script = source is not None and self._parsed(source, name).parsed.is_script
        if is_script and name in self.library:
            return False
        self.late_files.add(name)
        if is_script:
            self.late_scripts.add(name)
        return True

    def _file_of(self, source: Source, name: str) -> File:
        """The file of this source, which joins the program if it is new."""
        for file in self.files:
            if file.source.name == source.name:
                return file
        self.files.append(self._parsed(source, name))
        return self.files[-1]

    def _parsed(self, source: Source, name: str) -> File:
        if len(self.files) >= MAX_FILES:
            raise ValueError(f"A script may call {MAX_FILES} files at most.")
        return File(source, name)

    def _load(
        self, name: str, surroundings: Surroundings, exactly: bool, is_guess: bool = False
    ) -> None:
        if name in self._public or (name, is_guess) in self._passed_over:
            return
        if (source := surroundings.find(name, exactly)) is None:
            return
        self._passed_over.add((name, is_guess))
        if source.name == self.files[0].source.name:
            return
        try:
            file = self._parsed(source, name)
        except ScriptSyntaxError:
            if is_guess:
                return
            raise
        # A stray script called train.m or test.m cannot be what train(net, p, t) means.
        if file.parsed.is_script and (name in self.library or (is_guess and not self._runs_text())):
            return
        self._public[name] = file.routines[0]
        self.files.append(file)

    def _runs_text(self) -> bool:
        routines = (routine for file in self.files for routine in file.routines)
        return any(name in routine.facts.reads for routine in routines for name in ("eval", "run"))


def _computes_name(function: str, arguments: list[syntax.Expression]) -> bool:
    if function not in ("eval", "feval", "str2func") or not arguments:
        return False
    is_likely_handle = function == "feval" and type(arguments[0]) is syntax.Name
    return not (is_likely_handle or syntax.literal_texts(arguments[:1]))


def _generated(routine: Routine) -> Iterator[str]:
    """The functions that genFunction makes while the script runs."""
    for name, arguments in routine.facts.calls:
        if name == "genFunction":
            files = syntax.literal_texts(arguments[1:2]) or []
            yield from (PureWindowsPath(file).stem for file in [*files, "neural_function"])


def _add_folders(
    function: str, arguments: list[syntax.Expression], surroundings: Surroundings
) -> None:
    """Follow a change of the path. New folders come first, unless the call says otherwise."""
    words = [(syntax.literal_texts([node]) or [""])[0] for node in arguments]
    is_old_path = [type(node) is syntax.Name and node.name == "path" for node in arguments]
    first = "-end" not in words and not (function == "path" and is_old_path[:1] == [True])
    folders = [
        node
        for node, word, is_old in zip(arguments, words, is_old_path, strict=True)
        if word not in ("-begin", "-end", "-frozen") and not (is_old and function == "path")
    ]
    for folder in reversed(folders) if first else folders:
        _add_folder(folder, surroundings, first)


def _add_folder(argument: syntax.Expression, surroundings: Surroundings, first: bool) -> None:
    name, inner = syntax.as_call(argument)
    texts = syntax.literal_texts(inner if name == "genpath" else [argument])
    if texts:
        surroundings.add_folder(texts[0], with_subfolders=name == "genpath", first=first)
    else:
        surroundings.add_folder(None, with_subfolders=True)
