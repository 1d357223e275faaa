"""What is proved about a value before the script runs, which decides how it may be written.

Python's own operators are safe on some values and not on others: ``1 / 0`` raises, a float has
no ``.T``, and an integer never rounds. The writer uses an operator where the kinds prove it safe,
and a function of the runtime elsewhere. A field that starts with ``is_`` is true only with a proof.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

# How much of MATLAB's behaviour the Python object is proved to have, from least to most.
# A value with a higher form may be used wherever a lower one is enough.
FOREIGN = 0  # perhaps a str, a list or a network: only a function can take it
PLAIN = 1  # perhaps a Python number: + - * and comparisons are right
RICH = 2  # perhaps the runtime's scalar: one operator or index on it follows MATLAB's rules
BOX = 3  # an Array: its results follow MATLAB's rules too, and it can be assigned into

# What the value is. A number is a real Python number. Data is an array of any class, so that
# round brackets after it index it. They would call a handle or a network, and look up in a map.
NUMBER, DATA, CALLABLE, NETWORK, ANYTHING = "number", "data", "callable", "network", ""
# Where a variable lives.
LOCAL, WORKSPACE, GLOBAL, PERSISTENT = "local", "workspace", "global", "persistent"

# Entries among the variables, which say that others may exist that the text does not assign.
LOADED = "<loaded>"  # a data file may hold more than it did, but nothing that hides a function
UNSEEN = "<unseen>"  # a script or eval may have made more, but nothing that hides a function
OPEN = "<open>"  # any name at all may be a variable
MARKERS = (LOADED, UNSEEN, OPEN)

LARGEST_COUNTER = 2**24  # a loop counts in Python's integers up to here, and in floats beyond
LARGEST_INTEGER = 2**52  # a Python integer stays about this small, so a double holds it exactly
Bounds = tuple[int, int]


class Kind(NamedTuple):
    form: int
    role: str = ANYTHING
    is_scalar: bool = False
    is_logical: bool = False
    is_numeric: bool = False  # neither logical nor text, so as a subscript it is a position
    is_nonzero: bool = False
    is_vector: bool = False  # at most one of its dimensions differs from 1; it may be empty
    is_filled: bool = False  # it is not empty
    is_one_structure: bool = False  # a field of it gives one value, and not a list
    is_integer: bool = False  # a Python integer or bool
    integers: Bounds | None = None  # its range if it is a Python integer; None if it cannot be one
    may_be_list: bool = False  # a comma-separated list, such as c{:} gives
    may_be_function: bool = False  # an anonymous function captured a variable or else a function
    is_certain: bool = True  # the variable is defined on every path to here
    home: str = LOCAL

    @property
    def is_data(self) -> bool:
        return self.role in (NUMBER, DATA)

    @property
    def is_position(self) -> bool:
        """Whether, as a subscript, it picks exactly one element."""
        return self.is_scalar and self.is_numeric

    def as_object(self, form: int) -> "Kind":
        """The same value once it is one of the runtime's objects."""
        return self._replace(form=form, is_integer=False, integers=None, may_be_list=False)


FLOAT = Kind(PLAIN, NUMBER, is_scalar=True, is_numeric=True)
TRUTH = Kind(PLAIN, NUMBER, is_scalar=True, is_logical=True, integers=(0, 1))
ARRAY = Kind(BOX, DATA)
UNKNOWN = Kind(RICH)
Kinds = dict[str, Kind]
_PROOFS = [field for field in Kind._fields if field.startswith("is_")]


def integer_between(low: int, high: int) -> Kind:
    """A Python integer in this range."""
    return FLOAT._replace(is_integer=True, integers=(low, high), is_nonzero=low > 0 or high < 0)


def join(first: Kind, second: Kind) -> Kind:
    """What holds on both of two paths."""
    if first == second:
        return first
    role = first.role
    if role != second.role:
        role = DATA if first.is_data and second.is_data else ANYTHING
    ends = (first.integers or ()) + (second.integers or ())
    homes = {first.home, second.home}
    return Kind(
        min(first.form, second.form),
        role,
        integers=(min(ends), max(ends)) if ends else None,
        home=next(home for home in (GLOBAL, PERSISTENT, WORKSPACE, LOCAL) if home in homes),
        **{proof: getattr(first, proof) and getattr(second, proof) for proof in _PROOFS},
    )


def _joined_with(kind: Kind, name: str, others: Kinds) -> Kind:
    """A variable's kind where its path meets another, on which it may not have been assigned."""
    if name in others:
        return join(kind, others[name])
    if name not in MARKERS and any(marker in others for marker in MARKERS):
        kind = join(kind, Kind(BOX))  # it may have been loaded there
    return kind._replace(is_certain=False)


def merged(first: Kinds, second: Kinds) -> Kinds:
    """The variables where two paths meet."""
    kinds = first | second
    for name in [name for name in kinds if first.get(name) is not second.get(name)]:
        others = first if name in second else second
        kinds[name] = _joined_with(kinds[name], name, others)
    return kinds


def widened(before: Kinds, after: Kinds) -> Kinds:
    """`after`, with each range that a loop's pass made larger taken to a limit at once."""
    limits = (-LARGEST_INTEGER, -LARGEST_COUNTER, 0, LARGEST_COUNTER, LARGEST_INTEGER)
    kinds = dict(after)
    for name, kind in before.items():
        if kind.integers and (bounds := after[name].integers):
            low, high = bounds
            if low < kind.integers[0]:
                low = max(limit for limit in limits if limit <= low)
            if high > kind.integers[1]:
                high = min(limit for limit in limits if limit >= high)
            kinds[name] = after[name]._replace(integers=(low, high))
    return kinds


class Flow:
    """The variables that exist at the point being written."""

    def __init__(self) -> None:
        self.kinds: Kinds = {}
        self._watchers: list[Kinds] = []

    def define(self, name: str, kind: Kind) -> None:
        self.kinds[name] = kind
        for seen in self._watchers:
            if name in MARKERS:  # the variables of other paths may be loaded on this one
                seen.update(merged(seen, self.kinds))
            else:
                seen[name] = _joined_with(kind, name, seen)

    def forget(self, name: str) -> None:
        self.kinds.pop(name, None)
        for seen in self._watchers:
            if name in seen:
                seen[name] = _joined_with(seen[name], name, self.kinds)

    @contextmanager
    def watching(self) -> Iterator[Kinds]:
        """Collect what holds at every point of a block, which may be left or repeated anywhere."""
        self._watchers.append(dict(self.kinds))
        yield self._watchers[-1]
        self._watchers.pop()
