"""A stand-in for a saved value that cannot be used here."""

from typing import Any, NoReturn

from nntoolbox.messages import NotSupportedError
from nntoolbox.values.equality import same_value


class Unsupported:
    """A function handle, an object or a kind of network that `load` found but cannot run.

    Using it raises `NotSupportedError`. It can be saved again.

    Attributes
    ----------
    kind : str
        MATLAB's class, such as ``"network"`` or ``"function_handle"``.
    reason : str
    contents
        What could be read: a structure of its fields, a function's text, or None.

    Examples
    --------
    >>> f = Unsupported("function_handle", "Function handles are not supported.", "@sin")
    >>> f(1)
    Traceback (most recent call last):
    nntoolbox.messages.NotSupportedError: Function handles are not supported.
    """

    __slots__ = ("contents", "kind", "reason")

    def __init__(self, kind: str, reason: str, contents: Any = None) -> None:
        self.kind, self.reason, self.contents = kind, reason, contents

    def refuse(self, *_: object, **__: Any) -> NoReturn:
        raise NotSupportedError(self.reason)

    __call__ = __getitem__ = __array__ = __float__ = refuse

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in self.__slots__:
            raise AttributeError(name)
        raise _RefusedAttributeError(self.reason)

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.__slots__:
            self.refuse()
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Unsupported):
            return NotImplemented
        return self.kind == other.kind and same_value(self.contents, other.contents)

    def __repr__(self) -> str:
        return f"<unsupported {self.kind}>"


class _RefusedAttributeError(NotSupportedError, AttributeError):
    """Also an AttributeError, so that `hasattr`, debuggers and notebooks can probe the value."""
