"""MATLAB's array of structures."""

from collections.abc import Iterable

from nntoolbox.values.grid import Grid
from nntoolbox.values.struct import Struct


class StructArray(Grid):
    """Structures with the same fields, indexed from 1: MATLAB's ``s(i)`` is ``s[i]``.

    Parameters
    ----------
    items : iterable of Struct
        The structures, column by column.
    shape : (rows, columns), optional
        One row by default.
    names : iterable of str, optional
        The fields, which only an empty array needs to be told.

    Examples
    --------
    >>> runs = StructArray([Struct(epochs=10), Struct(epochs=25)])
    >>> runs[2].epochs, runs.names
    (25, ['epochs'])
    """

    __slots__ = ("_names",)

    def __init__(
        self,
        items: Iterable[Struct] = (),
        shape: tuple[int, ...] | None = None,
        names: Iterable[str] = (),
    ) -> None:
        super().__init__(items, shape)
        self._names = list(names)

    @property
    def names(self) -> list[str]:
        """The fields, in order."""
        return list(vars(self.items[0]) if self.items else self._names)

    def __repr__(self) -> str:
        size = "x".join(map(str, self.shape))
        return f"{size} structure array with {', '.join(self.names) or 'no fields'}"
