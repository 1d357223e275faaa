"""Which engine runs a call: compiled code, or NumPy."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from nntoolbox.session import current_session

ENGINES = ("auto", "numpy", "compiled")

_pinned: ContextVar[str] = ContextVar("pinned_engine", default="")


def use_engine(name: str) -> None:
    """Choose how networks are trained and simulated from now on.

    Parameters
    ----------
    name : {"auto", "numpy", "compiled"}
        ``"auto"``, the default, and ``"compiled"`` both mean compiled code, or NumPy on a
        computer where nothing can be compiled. ``"numpy"`` never compiles anything, and is
        slower. The variable ``NNTOOLBOX_ENGINE`` sets the same from outside. The engines round
        differently, as two computers do.

    Examples
    --------
    >>> use_engine("numpy")
    >>> use_engine("auto")
    """
    current_session().engine = _checked(name, "use_engine")


@contextmanager
def pinned_engine(name: str) -> Iterator[None]:
    """Use this engine for the calls that the current thread makes inside the block."""
    token = _pinned.set(_checked(name, "engine"))
    try:
        yield
    finally:
        _pinned.reset(token)


def selected_engine() -> str:
    session = current_session()
    if not session.engine:
        session.engine = _checked(os.environ.get("NNTOOLBOX_ENGINE") or "auto", "NNTOOLBOX_ENGINE")
    return _pinned.get() or session.engine


def _checked(name: str, source: str) -> str:
    if not isinstance(name, str) or name.lower() not in ENGINES:
        raise ValueError(f'{source}: expected "auto", "numpy" or "compiled", but got {name!r}.')
    return name.lower()
