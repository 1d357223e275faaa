"""Numba's cache of compiled code, made so that no fault of the disk can stop a program."""

import hashlib
import pickle
from contextlib import suppress
from typing import Any

from numba.core import config
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


class _Checked(CompileResultCacheImpl):
    """Damaged machine code would crash the process, or give wrong numbers."""

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        content = dumps(super().reduce(compiled))
        return hashlib.sha256(content).digest(), content

    def rebuild(self, context: Any, saved: tuple[bytes, bytes]) -> Any:
        digest, content = saved
        if hashlib.sha256(content).digest() != digest:
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(content))


class _Cache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written stays in memory."""

    _impl_class = _Checked

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle may raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, compiled)


def keep_on_disk(compiled: Any) -> None:
    """Cache a function that Numba has yet to compile, if any folder may be written to."""
    if config.DISABLE_JIT:
        raise RuntimeError(
            "The variable NUMBA_DISABLE_JIT is set, so nothing can be compiled. "
            'Unset it, or call use_engine("numpy") first.'
        )
    with suppress(RuntimeError):
        compiled._cache = _Cache(compiled.__wrapped__)
