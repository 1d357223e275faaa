"""A network in a ported script's variable, where every index counts from 1.

The toolbox's own network gives NumPy arrays, which count from 0. These views give the script's
arrays instead, and pass every assignment on to the network.
"""

import copy
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.matlab.core.array import Array, boxed, call_method
from nntoolbox.matlab.core.nested_assignment import BRACE, FIELD, Path, Step, update_object
from nntoolbox.matlab.core.objects import Value
from nntoolbox.matlab.core.plain_values import PLAIN_FORM, plain
from nntoolbox.values import Cell, IndexList

if TYPE_CHECKING:
    from nntoolbox.toolbox.network.network import Network


class NetworkPart:
    """A property that has parts of its own, such as ``net.trainParam`` or ``net.IW``.

    Square brackets after it are MATLAB's braces, as they are on the toolbox's network.
    """

    __slots__ = ("_network", "_part", "_path")

    def __init__(self, network: "Network", path: tuple[Step, ...], part: Any) -> None:
        object.__setattr__(self, "_network", network)
        object.__setattr__(self, "_path", path)
        object.__setattr__(self, "_part", part)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._part, name)
        if name[0] == "_" or callable(found):
            return found
        return _view(self._network, (*self._path, (FIELD, name)), found)

    def __setattr__(self, name: str, new: Any) -> None:
        update_object(self._network, (*self._path, (FIELD, name)), plain(new))

    def __getitem__(self, key: Any) -> Any:
        return _view(self._network, (*self._path, _step(key)), self._part[key])

    def __setitem__(self, key: Any, new: Any) -> None:
        update_object(self._network, (*self._path, _step(key)), plain(new))

    def __iter__(self) -> Iterator[Any]:
        if isinstance(self._part, Cell):
            return (self[number] for number in range(1, len(self._part) + 1))
        return iter(self._part)

    def __len__(self) -> int:
        return len(self._part)

    def __bool__(self) -> bool:
        return bool(self._part)

    def __eq__(self, other: object) -> bool:
        return bool(self._part == getattr(other, "_part", other))

    def __dir__(self) -> list[str]:
        return dir(self._part)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return copy.copy, (self._part,)

    def __repr__(self) -> str:
        return repr(self._part)

    def __str__(self) -> str:
        return str(self._part)


class NetworkView(NetworkPart):
    """The network itself. The functions of ``nntoolbox`` take it as they take their own.

    Examples
    --------
    >>> from nntoolbox.matlab import newff
    >>> net = newff([[0, 1], [0, 1]], [2, 1])
    >>> net.IW[1, 1][1, 2] = 0.5
    >>> net.IW[1, 1][1, 2], net.IW[1, 1].shape
    (0.5, (2, 2))
    """

    __slots__ = ()

    def __init__(self, network: "Network") -> None:
        super().__init__(network, (), network)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._network)  # so that isinstance(net, Network) holds

    @property
    def _record(self) -> Any:
        """The toolbox knows a network by this attribute of its class."""
        return self._network._record

    def copy(self) -> "NetworkView":
        """MATLAB's ``b = net``: later changes to one do not reach the other."""
        return NetworkView(self._network.copy())

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        return call_method("sim", self._network, *arguments, nargout=nargout)

    def __iter__(self) -> Iterator[Any]:
        """What ``train`` gives unpacks as the network and its record."""
        network, record = self._network
        return iter((NetworkView(network), boxed(plain(record))))


class NetworkArray(Array):
    """Weights or another matrix of a network. Assigning into it changes the network."""

    __slots__ = ("_network", "_path")

    def __init__(self, network: "Network", path: Path, value: Value) -> None:
        self._network, self._path, self._value = network, path, value

    def __setitem__(self, key: Any, new: Any) -> None:
        changed = boxed(self._value)
        changed[key] = new
        update_object(self._network, self._path, plain(changed))
        self._value = plain(changed)

    def _store(self, path: Path, new: Value) -> None:
        update_object(self._network, [*self._path, *path], new)


class AbsentPart(NetworkArray):
    """The empty entry of a missing connection or output. Setting its properties only warns."""

    __slots__ = ("_entry",)

    def __init__(self, network: "Network", path: Path, entry: Any) -> None:
        slots = {"_network": network, "_path": path, "_value": np.zeros((0, 0)), "_entry": entry}
        for name, value in slots.items():
            object.__setattr__(self, name, value)

    def __getattr__(self, name: str) -> Any:
        if name.lower() == "learnparam":  # on the way to an assignment to one of its fields
            return self
        return self._entry.__getattr__(name)  # which says why there is no such property

    def __setattr__(self, name: str, new: Any) -> None:
        setattr(self._entry, name, new)


def _step(key: Any) -> Step:
    return (FIELD if isinstance(key, str) else BRACE), key


def _view(network: "Network", path: tuple[Step, ...], found: Any) -> Any:
    if found is None:
        found = []
    if isinstance(found, bool | int | float | str):
        return found
    if hasattr(type(found), "_report_assignment"):
        return AbsentPart(network, path, found)
    if isinstance(found, np.ndarray | IndexList | list):
        found = plain(copy.copy(found))
        if not isinstance(found, Cell):
            return NetworkArray(network, path, found)
    return NetworkPart(network, path, found)


PLAIN_FORM[NetworkArray] = PLAIN_FORM[AbsentPart] = lambda array: array._value
PLAIN_FORM[NetworkPart] = PLAIN_FORM[NetworkView] = lambda view: plain(view._part)
