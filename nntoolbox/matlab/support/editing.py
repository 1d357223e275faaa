"""Assignments that reach more than one step into a variable."""

from typing import Any

from nntoolbox.matlab.core.array import Array, Parts
from nntoolbox.matlab.core.forms import EMPTY, PLAIN_FORM, count_of, is_empty, plain, shape_of
from nntoolbox.matlab.core.indexing import folded, locate, spelled_out
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.paths import BRACE, DELETED, FIELD, PAREN, Path, update_object
from nntoolbox.matlab.core.subscripts import resolve
from nntoolbox.matlab.support.variables import array
from nntoolbox.matlab.support.workspace import Workspace, own_variable


class Place(Parts):
    """A part of a variable, which need not exist until something is assigned to it."""

    __slots__ = ("_path", "_root")

    def __init__(self, root: Any, path: Path = ()) -> None:
        object.__setattr__(self, "_root", root)
        object.__setattr__(self, "_path", path)

    def _read(self, kind: str, key: Any) -> "Place":
        return Place(self._root, (*self._path, (kind, key)))

    def _store(self, path: Path, new: Value) -> None:
        if type(self._root) is Array:
            self._root._store((*self._path, *path), new)
        else:
            update_object(self._root, (*self._path, *path), new)

    def __setitem__(self, key: Any, new: Any) -> None:
        self._store([(PAREN, key)], plain(new))

    def __delitem__(self, key: Any) -> None:
        self._store([(PAREN, key)], DELETED)

    def __setattr__(self, name: str, new: Any) -> None:
        self._store([(FIELD, name)], plain(new))


def _value_at(place: Place) -> Value:
    value = array(place._root)
    try:
        for kind, key in place._path:
            value = value._read(kind, key)
    except AttributeError:
        return EMPTY
    return plain(value)


PLAIN_FORM[Place] = _value_at


class _Variables:
    """The places that the variables of a workspace are."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def __getattr__(self, name: str) -> Place:
        return Place(own_variable(self._workspace, name))


def edit(variable: Any) -> Any:
    """Start an assignment deep inside a variable. Whatever is missing on the way is created.

    Examples
    --------
    >>> from nntoolbox.matlab import struct
    >>> runs = struct()
    >>> edit(runs)[2].best.cost = 0.5
    >>> runs[2].best.cost
    0.5
    """
    return _Variables(variable) if isinstance(variable, Workspace) else Place(variable)


def _each_place(place: Place) -> list[Path]:
    *way, (kind, key) = place._path
    if kind == BRACE:
        return [(*way, (BRACE, each)) for each in _each_index(Place(place._root, way), key)]
    if way and way[-1][0] == PAREN:
        chosen = _each_index(Place(place._root, way[:-1]), way[-1][1])
        return [(*way[:-1], (PAREN, each), (kind, key)) for each in chosen]
    holder = Place(place._root, way)
    if is_empty(holder) or count_of(holder) == 1:
        return [place._path]
    return [(*way, (PAREN, k + 1), (kind, key)) for k in range(count_of(holder))]


def _each_index(holder: Place, key: Any) -> list[tuple[int, ...]]:
    """Every combination of the subscripts, column by column."""
    subscripts = resolve(key, shape_of(holder))
    combinations: list[tuple[int, ...]] = [()]
    for subscript, extent in zip(
        subscripts, folded(shape_of(holder), len(subscripts)), strict=True
    ):
        numbers = spelled_out(locate(subscript, extent)[0]).tolist()
        combinations = [(*earlier, k + 1) for k in numbers for earlier in combinations]
    return combinations


def places(place: Place) -> int:
    """How many values ``[s.field] = ...`` or ``[c{:}] = ...`` takes.

    Examples
    --------
    >>> places(edit(array([])).cells[1:3])
    3
    """
    return len(_each_place(place))


def distribute(place: Place, values: Any) -> None:
    """Assign one value to each of the places.

    Examples
    --------
    >>> c = array([])
    >>> distribute(edit(c).cells[1:2], ("a", "b"))
    >>> print(c.cells[2])
    b
    """
    several = values if isinstance(values, tuple | list) else [values]
    for path, value in zip(_each_place(place), several, strict=False):
        Place(place._root)._store(path, plain(value))
