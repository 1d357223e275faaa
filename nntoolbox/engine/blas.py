"""Hold BLAS to one thread, since the way that it splits a sum changes the rounding."""

import functools
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# The least work that OpenBLAS may split, in multiplications.
SPLITS_PRODUCTS_FROM = 100_000
SPLITS_ANYTHING_FROM = 9000  # dot products and solvers too

_lock = threading.Lock()
_holds: dict[tuple[str, int], tuple[int, int]] = {}  # how many callers, and the setting before


def _libraries() -> list[Any]:
    # SciPy brings a BLAS of its own, so the search is repeated once SciPy has been imported.
    return _loaded_libraries("scipy.linalg" in sys.modules)


@functools.cache
def _loaded_libraries(with_scipy: bool) -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


def _scope(library: Any) -> tuple[str, int]:
    """Some libraries keep the setting for each thread, and the others for the process."""
    # threadpoolctl sets MKL for the whole process in 3.5 and 3.6, and later for the thread.
    is_local = "MKL_Set_Num_Threads_Local" in getattr(library, "check_symbols", ())
    is_openmp = getattr(library, "threading_layer", "") == "openmp"
    by_thread = is_local or is_openmp
    # Each search makes new controllers, so only its file identifies a library.
    return library.filepath, threading.get_ident() if by_thread else 0


def _set(library: Any, threads: int) -> None:
    # threadpoolctl heeds only the thread that set a limit first, until that is cleared.
    clear = getattr(library, "clear_controlling_thread", lambda force: None)
    clear(force=True)
    library.set_num_threads(threads)
    clear(force=True)


@contextmanager
def one_thread(needed: bool = True) -> Iterator[None]:
    """The last caller to leave restores the setting."""
    scopes = {_scope(library): library for library in _libraries()} if needed else {}
    with _lock:
        for scope, library in scopes.items():
            callers, before = _holds.get(scope) or (0, library.get_num_threads())
            _holds[scope] = callers + 1, before
            _set(library, 1)
    try:
        yield
    finally:
        with _lock:
            for scope, library in scopes.items():
                callers, before = _holds.pop(scope)
                if callers > 1:
                    _holds[scope] = callers - 1, before
                else:
                    _set(library, before)
