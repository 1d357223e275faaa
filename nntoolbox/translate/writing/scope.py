"""The state of the writer: the file being written, and the script or function within it."""

import builtins
from typing import NamedTuple

from nntoolbox.translate.analysis.kinds import (
    BOX,
    CALLABLE,
    DATA,
    FOREIGN,
    GLOBAL,
    LOADED,
    LOCAL,
    MARKERS,
    NETWORK,
    NUMBER,
    OPEN,
    PERSISTENT,
    RICH,
    UNKNOWN,
    UNSEEN,
    WORKSPACE,
    Flow,
    Kind,
    Kinds,
)
from nntoolbox.translate.analysis.program import Routine
from nntoolbox.translate.analysis.workspace_effects import EffectFinder, Effects
from nntoolbox.translate.problems import Finding
from nntoolbox.translate.writing.python_names import HELPERS, persistent_name, python_name
from nntoolbox.translate.writing.python_text import Code, text_literal

RUNTIME = "nntoolbox.matlab"
PERHAPS_IN_WORKSPACE = Kind(RICH, is_certain=False, home=WORKSPACE)


class Line(NamedTuple):
    """A line of Python, and the line of MATLAB that it came from."""

    text: str
    file: str = ""
    number: int = 0
    hint: str = ""  # what may explain an error on it
    is_in_port: bool = True  # if not, only `Script.run` needs it


class Notes:
    """What writing has brought to light. A loop that is written again takes its share back."""

    def __init__(self) -> None:
        self.imports: set[tuple[str, str]] = set()
        self.called: set[str] = set()
        self.findings: set[Finding] = set()
        self.hints: set[tuple[str, int, str]] = set()  # for an error in this file, on this line
        self.bound: set[str] = set()  # variables of this scope that some earlier line assigns
        self.unbound: set[str] = set()  # those that must start as `unassigned`

    def copy(self) -> "Notes":
        notes = Notes()
        vars(notes).update({name: set(entries) for name, entries in vars(self).items()})
        return notes


class Scope:
    """A script or a function being written.

    With `is_dynamic`, its variables are attributes of a workspace, ``ws``, because ``eval`` and
    ``load`` cannot make local variables in Python.
    """

    def __init__(
        self, effects: EffectFinder, routine: Routine, notes: Notes, is_dynamic: bool
    ) -> None:
        program = effects.program
        self.program, self.routine, self.facts = program, routine, routine.facts
        self.effects, self.notes, self.is_dynamic = effects, notes, is_dynamic
        is_borrowed = program.is_fragment or program.has_unseen_callers
        self.is_main_script = routine is program.main and not (routine.node or is_borrowed)
        self.is_top_level = self.is_main_script and not is_dynamic
        # Whether any name may be a variable of any kind at any time, as assignin can bring about.
        self.is_always_open = is_dynamic and not program.infers
        self.set_from_outside: frozenset[str] = frozenset()  # the same, for certain names
        self.needs_workspace = False
        self.asks_for_functions = False  # the workspace chooses between variables and functions
        self.unimported_functions: set[str] = set()  # which no loaded variable may hide either
        self.flow = Flow()
        self.loop_heads: dict[int, Kinds] = {}
        self.line = routine.node.line if routine.node else 1
        self.lambda_names: Kinds = {}
        main_variables = set() if program.main.node else program.main.variables
        self._taken = {routine.python_name for routine in program.routines if routine.node}
        self._taken |= set(map(python_name, routine.variables | main_variables))
        self._taken |= set(map(python_name, names_from_outside(effects)))
        notes.bound, notes.unbound = set(), set()
        for name in routine.shared:
            self.define(name, UNKNOWN)

    def helper(self, name: str) -> str:
        """A name of the runtime's, by its full name if the script uses the short one otherwise."""
        # The name pi is kept for the number, which comes from math.
        if name in HELPERS or (self.is_free(name) and name != "pi"):
            self.notes.imports.add((RUNTIME, name))
            return name
        self.notes.imports.add(("nntoolbox", "matlab"))
        return f"matlab.{name}"

    def is_free(self, python: str) -> bool:
        """Whether an import under this name would be seen here."""
        return python not in self._taken and python not in map(python_name, self.lambda_names)

    def library(self, name: str) -> str:
        """A function of MATLAB's."""
        if self.program.is_fragment:  # evaluated text may also call the script's own functions
            return f'find_function("{name}")'
        return self.helper(python_name(name))

    @property
    def has_workspace(self) -> bool:
        """Whether one workspace, ``ws``, lasts through the whole script or function."""
        is_shared = bool(self.routine.shared or self.set_from_outside)
        return self.is_top_level or self.is_dynamic or is_shared

    def workspace(self, asks_for_functions: bool = False) -> str:
        """An object through which all the variables can be read by name."""
        if self.is_top_level or self.is_dynamic:
            self.asks_for_functions |= asks_for_functions
            return self.holder(WORKSPACE)
        variables = "vars(ws) | locals()" if self.has_workspace else "locals()"
        text = f"{self.helper(workspace_class(asks_for_functions))}({variables})"
        for home in (GLOBAL, PERSISTENT):
            if names := [name for name, kind in self.flow.kinds.items() if kind.home == home]:
                text = self.linked(text, names, home)
        return text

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
        kind = code.kind.as_object(BOX)._replace(role=role)
        return Code(f"{self.helper('array')}({code.text})", kind)

    def at_least(self, form: int, code: Code) -> Code:
        return code if code.kind.form >= form else self.boxed(code)

    def kind_of(self, name: str) -> Kind | None:
        """What is known of the variable of this name, if the text shows that there may be one."""
        kind = self.lambda_names.get(name) or self.flow.kinds.get(name)
        return kind or (PERHAPS_IN_WORKSPACE if name in self.set_from_outside else None)

    @property
    def is_open(self) -> bool:
        """Whether any name at all may be a variable here."""
        return self.is_always_open or OPEN in self.flow.kinds

    @property
    def has_unseen_variables(self) -> bool:
        """Whether there may be variables that the text does not show."""
        return self.is_always_open or any(marker in self.flow.kinds for marker in MARKERS)

    def home_of(self, name: str) -> str:
        """Where an assignment to this name goes."""
        kind = self.flow.kinds.get(name)
        if kind and kind.home in (GLOBAL, PERSISTENT):
            return kind.home
        return WORKSPACE if self.is_dynamic or self._is_shared(name) else LOCAL

    def _is_shared(self, name: str) -> bool:
        """Whether any call may change the variable."""
        return name in self.routine.shared or name in self.set_from_outside

    def holder(self, home: str) -> str:
        """The object of which a variable that is not a Python one is an attribute."""
        if home != WORKSPACE:
            return self.helper("shared")
        self.needs_workspace = True
        return "ws"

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
            # If it is not assigned, Python must not find a function of its own by that name.
            is_doubtful = not kind.is_certain and hasattr(builtins, name)
            if name not in self.lambda_names and (is_doubtful or name not in self.notes.bound):
                self.notes.unbound.add(name)
        elif home == WORKSPACE and kind.form != FOREIGN:
            kind = kind.as_object(RICH)
        else:
            kind = UNKNOWN
        return Code(self.place(name, home), kind._replace(home=LOCAL, is_certain=True))

    def define(self, name: str, kind: Kind) -> str:
        """Note that a variable is assigned, and give the Python to assign to."""
        home = self.home_of(name)
        if self._is_shared(name) or self.is_always_open:
            kind = UNKNOWN
        self.flow.define(name, kind._replace(home=home, is_certain=not self.is_always_open))
        self.notes.bound.add(name)
        return self.place(name, home)

    def undergo(self, effects: Effects) -> None:
        """Note what a statement may have done to variables that it does not name."""
        if effects == Effects():
            return
        flow = self.flow
        # Only a workspace that is never open can check an assumption.
        is_unchecked = self.program.is_fragment or self.effects.of_routine(self.routine).is_open
        for name, kind in list(flow.kinds.items()):
            is_certain = kind.is_certain and not effects.may_clear
            remains = Kind(kind.form, integers=kind.integers, is_certain=is_certain, home=kind.home)
            if name not in MARKERS:
                flow.define(name, remains)
        for name in sorted(effects.possible):
            kind = flow.kinds.get(name, PERHAPS_IN_WORKSPACE)
            flow.define(name, kind._replace(is_certain=kind.is_certain or name in effects.certain))
        flow.define(UNSEEN if effects.makes_others else LOADED, UNKNOWN)
        if effects.is_open or (effects.is_assumed and is_unchecked):
            flow.define(OPEN, UNKNOWN)


def workspace_class(asks_for_functions: bool) -> str:
    """The runtime's class for a workspace."""
    return "OpenWorkspace" if asks_for_functions else "Workspace"


def names_from_outside(effects: EffectFinder) -> frozenset[str]:
    """The variables that are made by name, which no import and no function may displace."""
    return effects.made_by_name.possible | effects.program.starting_variables
