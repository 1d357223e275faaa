"""What is known about a value before the script runs, which decides how it may be written.

Python's own operators are safe on some values and not on others: ``1 / 0`` raises, a float has
no ``.T``, and ``"a" == "ab"`` is not element-wise. The writer uses an operator where the kinds
prove it safe, and a function of the runtime elsewhere.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

# How much of MATLAB's behaviour the Python object has. Each form includes those after it.
FOREIGN = 0  # perhaps a str, a list, a NumPy array or a network: only a function can take it
PLAIN = 1  # perhaps a Python number: + - * and comparisons are right
RICH = 2  # perhaps the runtime's scalar: every operator and index is right, once
BOX = 3  # an Array: so are the results of its operators, and it can be assigned into

# What the value is. A number is a real Python number, and data is anything that is not called.
NUMBER, DATA, CALLABLE, NETWORK, ANYTHING = "number", "data", "callable", "network", ""
PARTITION = "partition"  # a cvpartition, whose methods may follow a dot
# Where a variable lives.
LOCAL, WORKSPACE, GLOBAL, PERSISTENT = "local", "workspace", "global", "persistent"


class Kind(NamedTuple):
    form: int
    role: str = ANYTHING
    is_scalar: bool = False
    is_logical: bool = False
    is_nonzero: bool = False
    is_vector: bool = False
    is_certain: bool = True  # the variable is defined on every path to here
    home: str = LOCAL

    @property
    def is_data(self) -> bool:
        return self.role in (NUMBER, DATA)


PYTHON_NUMBER = Kind(PLAIN, NUMBER, is_scalar=True)
TRUTH = PYTHON_NUMBER._replace(is_logical=True)
ARRAY = Kind(BOX, DATA)
UNKNOWN = Kind(RICH)
Kinds = dict[str, Kind]


def join(first: Kind | None, second: Kind | None) -> Kind:
    """What holds on both of two paths, on one of which the variable may be undefined."""
    if first is None or second is None:
        return (first or second or UNKNOWN)._replace(is_certain=False)
    mixed_role = DATA if first.is_data and second.is_data else ANYTHING
    homes = {first.home, second.home}
    return Kind(
        min(first.form, second.form),
        first.role if first.role == second.role else mixed_role,
        first.is_scalar and second.is_scalar,
        first.is_logical and second.is_logical,
        first.is_nonzero and second.is_nonzero,
        first.is_vector and second.is_vector,
        first.is_certain and second.is_certain,
        next(home for home in (GLOBAL, PERSISTENT, WORKSPACE, LOCAL) if home in homes),
    )


def merged(first: Kinds, second: Kinds) -> Kinds:
    """The variables where two paths meet."""
    return {
        name: kind
        if (other := second.get(name)) is first.get(name)
        else join(first.get(name), other)
        for name, kind in (first | second).items()
    }


class Flow:
    """The variables that exist at the point being written."""

    def __init__(self) -> None:
        self.kinds: Kinds = {}
        self._watchers: list[Kinds] = []

    def define(self, name: str, kind: Kind) -> None:
        self.kinds[name] = kind
        for seen in self._watchers:
            seen[name] = join(seen.get(name), kind)

    def forget(self, name: str) -> None:
        self.kinds.pop(name, None)
        for seen in self._watchers:
            if name in seen:
                seen[name] = join(seen[name], None)

    @contextmanager
    def watching(self) -> Iterator[Kinds]:
        """Collect what holds at every point of a block, which may be left or repeated anywhere."""
        self._watchers.append(dict(self.kinds))
        yield self._watchers[-1]
        self._watchers.pop()
