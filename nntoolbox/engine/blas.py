"""Hold BLAS to one thread, since the way that it splits a sum changes the rounding."""

import functools
import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

THREADED_FROM = 9000  # multiplications in one call; BLAS does not split smaller ones


@functools.cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


class _OneThread:
    """The setting belongs to the process, so the last caller to leave restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._callers = 0
        self._before: list[int] = []

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._before = [library.get_num_threads() for library in _libraries()]
                for library in _libraries():
                    library.set_num_threads(1)
            self._callers += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                for library, threads in zip(_libraries(), self._before, strict=True):
                    library.set_num_threads(threads)


_ONE_THREAD, _AS_IT_IS = _OneThread(), nullcontext()


def one_thread(multiplications: int) -> AbstractContextManager[None]:
    """A context for work whose largest product has about this many multiplications."""
    return _ONE_THREAD if multiplications >= THREADED_FROM else _AS_IT_IS
