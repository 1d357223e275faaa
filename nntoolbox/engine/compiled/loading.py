"""Get a program's compiled code ready to call, or find that NumPy must do the work."""

import ctypes
import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import IMPORTED_AT
from nntoolbox.engine.compiled import cache
from nntoolbox.engine.compiled.units import PACKAGE, ROOT, Unit, source_files
from nntoolbox.engine.selection import pinned_engine
from nntoolbox.messages import notice
from nntoolbox.session import first_time


class Program(NamedTuple):
    """Units that Python calls or points at, and a small fixed job that shows whether they work.

    `trial` is a module-level function that takes `classes` and returns arrays or numbers. It runs
    once on each engine, and the results must agree.
    """

    units: tuple[Unit, ...]
    trial: Callable[..., Sequence[Any]]
    classes: tuple[Any, ...] = ()

    def modules(self) -> list[str]:
        own = [part.__module__ for part in (self.trial, *self.classes)]
        return own + [module for unit in self.units for module in unit.modules()]


class _Outcome(NamedTuple):
    """What the cache keeps of a program."""

    sources: list[str]
    objects: dict[str, bytes]
    failure: str = ""
    circumstances: str = ""  # of the failure


_OUTDATED = "nntoolbox has changed on disk"
_USUAL_REMEDY = (
    'Try "python -m pip install --upgrade numba", or hide this notice with use_engine("numpy").'
)

_lock = threading.RLock()
_loaded: dict[Program, bool] = {}
_addresses: dict[str, int] = {}

_C_TYPES: dict[Any, Any] = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}


def load(program: Program) -> bool:
    """Whether the program can run as compiled code. The first call may have to compile it."""
    if program not in _loaded:
        with _lock:
            if program not in _loaded:
                _loaded[program] = _load(program)
    return _loaded[program]


def address_of(unit: Unit) -> int:
    """Where a unit of a loaded program starts."""
    return _addresses[unit.symbol()]


@functools.cache
def c_function(unit: Unit) -> Any:
    """A loaded unit, in Numba's calling convention. ctypes lets other threads run during a call.

    The first two arguments point at room for the result and for an error. Records follow as
    addresses, and numbers as themselves. It returns zero unless the code raised an error.
    """
    kinds = [_C_TYPES.get(kind, ctypes.c_void_p) for kind in unit.annotations()[:-1]]
    prototype = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *kinds)
    return prototype(address_of(unit))


def announce_compiling() -> None:
    _say("compiling", "compiling the fast engine. This takes some seconds, and happens once.")


def report_failure(failure: str) -> None:
    cause = failure.splitlines()[0][:200]
    remedy = "Restart Python." if failure == _OUTDATED else _USUAL_REMEDY
    _say("failure", f"the slower NumPy engine is used, because compiling failed: {cause}. {remedy}")


def _say(topic: str, message: str) -> None:
    if first_time(("engine", topic), in_process=True):
        notice(message)


def _load(program: Program) -> bool:
    try:
        from nntoolbox.engine.compiled import linker

        symbols = [unit.symbol() for unit in program.units]
        # Our own files are the same wherever they lie. A module from elsewhere may have namesakes.
        others = [name for name in program.modules() if not name.startswith(f"{PACKAGE}.")]
        places = [sys.modules[name].__file__ for name in others]
        subject = cache.digest(symbols, program.trial.__qualname__, places, linker.platform())
        outcome = _from_cache(subject) or _make(program, subject)
        if not outcome.failure:
            _addresses.update(linker.link(outcome.objects))
            return True
        failure = outcome.failure
    except Exception as error:  # a broken llvmlite may raise anything
        failure = f"{type(error).__name__}: {error}"
    report_failure(failure)
    return False


def _from_cache(subject: str) -> _Outcome | None:
    """Each stored version lists its source files, and is named by the digest of their text."""
    for path in cache.versions(subject):
        if (stored := cache.read(path)) is None:
            continue
        version = cache.sources_digest(_Outcome(*stored).sources)
        if os.path.basename(path) != version or _Outcome(*stored).failure:
            stored = cache.find(subject, version)
        if stored is not None:
            outcome = _Outcome(*stored)
            if outcome.failure and outcome.circumstances != _circumstances():
                return None
            return _unless_outdated(outcome.sources) or outcome
    return None


def _make(program: Program, subject: str) -> _Outcome:
    from nntoolbox.engine.compiled.child import ChildError, call_in_child, object_files

    sources = source_files([*program.modules(), __name__, object_files.__module__])
    if refusal := _unless_outdated(sources):
        return refusal
    version = cache.sources_digest(sources)
    try:
        if _numba_file() is None:
            raise ChildError("Numba is not installed")
        announce_compiling()
        objects = call_in_child(object_files, program.units)
        call_in_child(_try_against_numpy, program, objects)
        outcome = _Outcome(sources, objects)
    except ChildError as error:
        outcome = _Outcome(sources, {}, str(error), _circumstances())
    if refusal := _unless_outdated(sources):
        return refusal
    cache.store(subject, version, tuple(outcome))
    return outcome


def _unless_outdated(sources: list[str]) -> _Outcome | None:
    """After an upgrade under a running notebook, the files no longer match the code in memory."""
    for name in sources:
        if IMPORTED_AT < os.stat(os.path.join(ROOT, name)).st_mtime <= time.time():
            return _Outcome(sources, {}, _OUTDATED)
    return None


def _numba_file() -> str | None:
    from importlib.machinery import PathFinder

    spec = PathFinder.find_spec("numba")
    return spec.origin if spec else None


def _circumstances() -> str:
    """A failure is remembered until one of these changes."""
    numba = _numba_file()
    installed = numba and os.stat(numba).st_mtime
    return cache.digest(numba, installed, np.__version__, sys.version, sys.executable)


def _try_against_numpy(program: Program, objects: dict[str, bytes]) -> None:
    """Runs in a child that, like the user's process, has not imported Numba."""
    from nntoolbox.engine.compiled import child, linker

    _addresses.update(linker.link(objects))
    _loaded[program] = True
    results = []
    for engine in ("compiled", "numpy"):
        with pinned_engine(engine):
            results.append([np.array(result) for result in program.trial(*program.classes)])
    child.require_agreement(*results)
