"""MATLAB's structure."""

from collections.abc import ItemsView, Iterator, KeysView, Mapping
from typing import Any

import numpy as np

from nntoolbox.messages import did_you_mean
from nntoolbox.values.equality import same_value
from nntoolbox.values.index_list import IndexList

_NO_FIELDS: Mapping[str, Any] = {}


class Struct:
    """Named fields in order, reached by attribute or by key.

    A field may be called ``keys`` or ``items``, so code that takes any structure uses ``vars``.

    Examples
    --------
    >>> settings = Struct({"lambda": 5e-7}, epochs=100)
    >>> settings.epochs, settings["lambda"]
    (100, 5e-07)
    >>> print(settings)
    lambda: 5e-07
    epochs: 100
    """

    def __init__(self, fields: "Mapping[str, Any] | Struct" = _NO_FIELDS, /, **more: Any) -> None:
        self.__dict__.update(vars(fields) if isinstance(fields, Struct) else fields, **more)

    def __getattr__(self, name: str) -> Any:
        hint = "" if name.startswith("_") else did_you_mean(name, self)
        raise AttributeError(f"There is no field {name!r}.{hint}", name=name)

    def __getitem__(self, name: str) -> Any:
        try:
            return self.__dict__[name]
        except KeyError:
            pass
        try:
            return self.__getattr__(name)
        except AttributeError as error:
            raise KeyError(str(error)) from None

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def __contains__(self, name: object) -> bool:
        return name in self.__dict__

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def keys(self) -> KeysView[str]:
        return self.__dict__.keys()

    def items(self) -> ItemsView[str, Any]:
        return self.__dict__.items()

    def __eq__(self, other: object) -> bool:
        fields = vars(other) if isinstance(other, Struct) else other
        if not isinstance(fields, Mapping):
            return NotImplemented
        return self.__dict__.keys() == fields.keys() and all(
            same_value(value, fields[name]) for name, value in self.__dict__.items()
        )

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        lines = [f"{name:>{width}}: {summary(value)}" for name, value in self.__dict__.items()]
        return "\n".join(lines) or "(no fields)"


def summary(value: object) -> str:
    """A value on one short line."""
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, Struct):
        return f"structure with {', '.join(value) or 'no fields'}"
    if isinstance(value, IndexList):
        return summary(np.asarray(value)) if len(value) <= 6 else f"[{len(value)} indices]"
    if isinstance(value, np.ndarray) and value.size <= 6 and value.dtype.kind in "fiub":
        matrix = np.atleast_2d(value)
        rows = matrix.reshape(-1, matrix.shape[-1] or 1)
        return "[" + "; ".join(" ".join(f"{entry:g}" for entry in row) for row in rows) + "]"
    text = repr(value)
    if len(text) <= 60 and "\n" not in text and not isinstance(value, np.ndarray):
        return text
    size = "x".join(map(str, getattr(value, "shape", ())))
    return f"[{size} {type(value).__name__}]" if size else f"[{type(value).__name__}]"
