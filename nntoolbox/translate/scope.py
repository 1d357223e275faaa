"""The state of the writer: the file being written, and the script or function within it."""

from typing import NamedTuple

from nntoolbox.translate.code import Code, text_literal
from nntoolbox.translate.kinds import (
    BOX,
    CALLABLE,
    DATA,
    FOREIGN,
    GLOBAL,
    LOCAL,
    NETWORK,
    NUMBER,
    PERSISTENT,
    RICH,
    UNKNOWN,
    WORKSPACE,
    Flow,
    Kind,
    Kinds,
)
from nntoolbox.translate.naming import persistent_name, python_name
from nntoolbox.translate.problems import Finding
from nntoolbox.translate.program import Program, Routine

RUNTIME = "nntoolbox.matlab"
# Entries among the variables that say: others may exist, made by load, eval or a script.
UNSEEN, LOADED = "<unseen>", "<loaded>"


class Line(NamedTuple):
    """A line of Python, and the line of MATLAB that it came from."""

    text: str
    file: str = ""
    number: int = 0


class Notes:
    """What writing has brought to light. A loop that is written again takes its share back."""

    def __init__(self) -> None:
        self.imports: set[tuple[str, str]] = set()
        self.called: set[str] = set()
        self.findings: set[Finding] = set()
        self.bound: set[str] = set()  # variables of this scope that some earlier line assigns
        self.unbound: set[str] = set()  # those that must start as None

    def copy(self) -> "Notes":
        notes = Notes()
        vars(notes).update({name: set(entries) for name, entries in vars(self).items()})
        return notes


class Scope:
    """A script or a function being written.

    With `is_dynamic`, its variables are attributes of a workspace, ``ws``, because ``eval`` and
    ``load`` cannot make local variables in Python.
    """

    def __init__(self, program: Program, routine: Routine, notes: Notes, is_dynamic: bool) -> None:
        self.program, self.routine, self.facts = program, routine, routine.facts
        self.notes, self.is_dynamic = notes, is_dynamic
        self.is_top_level = routine is program.main and not routine.node and not is_dynamic
        self.needs_workspace = False
        self.flow = Flow()
        self.loop_heads: dict[int, Kinds] = {}
        self.loop_depth = 0
        self.line = routine.node.line if routine.node else 1
        self.lambda_names: Kinds = {}
        # The variables of the other files that may work in this one's workspace.
        self.neighbours = {
            name
            for script in program.routines
            if not script.node and script not in (routine, program.main)
            for name in script.variables
        }
        main_variables = set() if program.main.node else program.main.variables
        self._taken = {routine.python_name for routine in program.routines if routine.node}
        self._taken |= set(map(python_name, routine.variables | main_variables))
        notes.bound, notes.unbound = set(), set()
        for name in routine.shared:
            self.define(name, UNKNOWN)

    def helper(self, name: str) -> str:
        """A name that supports translated code, which no variable can have."""
        self.notes.imports.add((RUNTIME, name))
        return name

    def is_free(self, name: str) -> bool:
        """Whether an import under this name would be seen here."""
        variables = (self.lambda_names, self.program.loaded)
        return python_name(name) not in self._taken and all(name not in each for each in variables)

    def library(self, name: str) -> str:
        """A function of MATLAB's, by its full name if the script uses the short one otherwise."""
        if self.program.is_fragment:  # evaluated text may also call the script's own functions
            return f'find_function("{name}")'
        if self.is_free(name):
            return self.helper(python_name(name))
        self.notes.imports.add(("nntoolbox", "matlab"))
        return f"matlab.{python_name(name)}"

    def workspace(self) -> str:
        """The object through which variables are reached by name."""
        if self.has_workspace:
            self.needs_workspace = True
            return "ws"
        text = f"{self.helper('Workspace')}(locals())"
        for home in (GLOBAL, PERSISTENT):
            if names := [name for name, kind in self.flow.kinds.items() if kind.home == home]:
                text = self.linked(text, names, home)
        return text

    @property
    def has_workspace(self) -> bool:
        """Whether one workspace, ``ws``, lasts through the whole script or function."""
        return self.is_top_level or self.is_dynamic or bool(self.routine.shared)

    def linked(self, workspace: str, names: list[str], home: str) -> str:
        """The Python that lets a workspace reach global or persistent variables."""
        owner = [f"owner={text_literal(self.routine.owner)}"] * (home == PERSISTENT)
        arguments = [workspace, *map(text_literal, names), *owner]
        return f"{self.helper('link_globals')}({', '.join(arguments)})"

    def report(self, level: str, message: str) -> None:
        self.notes.findings.add(Finding(level, self.routine.file.source.name, self.line, message))

    def boxed(self, code: Code) -> Code:
        """The value in an Array of its own."""
        role = {NUMBER: DATA, NETWORK: CALLABLE}.get(code.kind.role, code.kind.role)
        return Code(f"{self.helper('array')}({code.text})", code.kind._replace(form=BOX, role=role))

    def at_least(self, form: int, code: Code) -> Code:
        return code if code.kind.form >= form else self.boxed(code)

    def home_of(self, name: str) -> str:
        """Where an assignment to this name goes."""
        kind = self.flow.kinds.get(name)
        if kind and kind.home in (GLOBAL, PERSISTENT):
            return kind.home
        return WORKSPACE if self.is_dynamic or name in self.routine.shared else LOCAL

    def holder(self, home: str) -> str:
        """The object of which a variable that is not a Python one is an attribute."""
        return self.workspace() if home == WORKSPACE else self.helper("shared")

    def attribute(self, name: str, home: str) -> str:
        """A variable's name in its holder."""
        owner = self.routine.owner
        return python_name(persistent_name(owner, name) if home == PERSISTENT else name)

    def place(self, name: str, home: str) -> str:
        """The Python that reads or assigns a variable."""
        if home == LOCAL:
            return python_name(name)
        return f"{self.holder(home)}.{self.attribute(name, home)}"

    def variable(self, name: str, kind: Kind) -> Code:
        """Read a variable."""
        home = kind.home
        if home == LOCAL:
            if name not in self.notes.bound and name not in self.lambda_names:
                self.notes.unbound.add(name)
        elif home == WORKSPACE and kind.form != FOREIGN:
            kind = kind._replace(form=RICH)
        else:
            kind = UNKNOWN
        return Code(self.place(name, home), kind._replace(home=LOCAL, is_certain=True))

    def define(self, name: str, kind: Kind) -> str:
        """Note that a variable is assigned, and give the Python to assign to."""
        home = self.home_of(name)
        if name in self.routine.shared:  # any call may change it
            kind = UNKNOWN
        self.flow.define(name, kind._replace(home=home, is_certain=True))
        self.notes.bound.add(name)
        return self.place(name, home)

    def open_up(self, names: list[str] | None) -> None:
        """Note that these variables, or any at all, have been assigned from outside the text."""
        for name in list(self.flow.kinds) if names is None else names:
            kind = self.flow.kinds.get(name) or Kind(RICH, home=WORKSPACE)
            self.flow.define(name, Kind(kind.form, is_certain=kind.is_certain, home=kind.home))
        self.flow.define(UNSEEN if names is None else LOADED, UNKNOWN)

    @property
    def is_open(self) -> bool:
        return UNSEEN in self.flow.kinds or LOADED in self.flow.kinds
