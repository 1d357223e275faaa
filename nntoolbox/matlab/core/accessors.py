"""How a ported script reaches into a value, in place of MATLAB's brackets, braces and dots."""

from typing import Any

from nntoolbox.matlab.core.conversion import as_text
from nntoolbox.matlab.core.nested_assignment import BRACE, FIELD, PAREN
from nntoolbox.matlab.core.plain_values import plain


class Parts:
    """The ways to reach into a value: ``x[i]``, ``x.cells[i]`` and ``x.fields[name]``."""

    __slots__ = ()

    def _read(self, kind: str, key: Any) -> Any:
        raise NotImplementedError

    def _field(self, name: str) -> Any:
        if name[0] == "_":
            raise AttributeError(name)
        return self._read(FIELD, name)

    @property
    def cells(self) -> "Lookup":
        """MATLAB's braces: ``c{i,j}`` is ``c.cells[i, j]``."""
        return Lookup(self, BRACE)

    @property
    def fields(self) -> "Lookup":
        """A field by its name: ``s.(name)`` is ``s.fields[name]``."""
        return Lookup(self, FIELD)

    def __getitem__(self, key: Any) -> Any:
        return self._read(PAREN, key)

    def __call__(self, *arguments: Any, nargout: int = 1, **_: object) -> Any:
        """Index with round brackets. This is written where a name might be a function."""
        return self._read(PAREN, arguments)


class Lookup:
    """The square brackets after ``.cells`` or ``.fields``."""

    __slots__ = ("kind", "owner")

    def __init__(self, owner: Any, kind: str) -> None:
        self.owner, self.kind = owner, kind

    def __getitem__(self, key: Any) -> Any:
        return self.owner._read(self.kind, key if self.kind == BRACE else _field_name(key))

    def __setitem__(self, key: Any, new: Any) -> None:
        kind = self.kind
        self.owner._store([(kind, key if kind == BRACE else _field_name(key))], plain(new))


def _field_name(key: Any) -> Any:
    return key if isinstance(key, int | float) else as_text(key)  # a table's may be a number
