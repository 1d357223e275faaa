"""Keep Ctrl-C out of Numba.

An interrupted import leaves it broken for the rest of a notebook's life, and a KeyboardInterrupt
in one of LLVM's callbacks is printed and then lost.
"""

import functools
import importlib
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def ctrl_c_deferred() -> Iterator[None]:
    """Act on Ctrl-C when the block ends."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    presses: list[Any] = []
    signal.signal(signal.SIGINT, lambda *press: presses.append(press))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            handler(*presses[0])


@functools.cache
def import_whole(module: str) -> Any:
    with ctrl_c_deferred():
        return importlib.import_module(module)
