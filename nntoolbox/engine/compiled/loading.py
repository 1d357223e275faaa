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


class _Unavailable(Exception):
    """Why NumPy must do the work, and a sentence that says what the user can do about it."""


_UPDATE_NUMBA = 'Try "python -m pip install --upgrade numba".'

_lock = threading.RLock()
_loaded: dict[Program, bool] = {}
_addresses: dict[str, int] = {}

_C_TYPES: dict[Any, Any] = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}


def _renew_lock() -> None:
    """A forked process lacks the thread that may have held the lock while it compiled."""
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):  # Windows does not fork
    os.register_at_fork(after_in_child=_renew_lock)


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
    _say("compiling", "compiling for speed. This takes some seconds, and happens once.")


def report_failure(failure: str, remedy: str) -> None:
    cause = failure.splitlines()[0][:200]
    _say(
        "failure",
        f"the slower NumPy engine is used, because compiling failed: {cause}. {remedy} "
        'To hide this notice, call use_engine("numpy").',
    )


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
        trial = program.trial.__qualname__
        subject = cache.digest(symbols, trial, places, linker.platform(), _Outcome._fields)
        _addresses.update(linker.link(_from_cache(subject) or _make(program, subject)))
    except _Unavailable as error:
        report_failure(*error.args)
    except Exception as error:  # a broken llvmlite may raise anything
        report_failure(f"{type(error).__name__}: {error}", _remedy_for_import())
    else:
        return True
    return False


def _remedy_for_import() -> str:
    """A user's own random.py, beside the script, keeps llvmlite from being imported."""
    for name in sorted(sys.stdlib_module_names & sys.modules.keys()):
        file = getattr(sys.modules[name], "__file__", None) or ""
        is_standard = file.startswith((sys.base_prefix, sys.prefix))
        if os.path.basename(file) == f"{name}.py" and not is_standard:
            return f"Rename {file}, which hides Python's own module {name}."
    return _UPDATE_NUMBA


def _from_cache(subject: str) -> dict[str, bytes] | None:
    """Each stored version lists its source files, and is named by the digest of their text."""
    remembered = None
    for path in cache.versions(subject):
        if (stored := cache.read(path)) is None:
            continue
        outcome = _Outcome(*stored)
        if os.path.basename(path) != _version(outcome.sources, bool(outcome.failure)):
            continue
        _require_unchanged(outcome.sources)
        if not outcome.failure:
            return outcome.objects
        remembered = _failure(outcome.failure, path)
    if remembered:
        raise remembered
    return None


def _make(program: Program, subject: str) -> dict[str, bytes]:
    from nntoolbox.engine.compiled import child

    if not child.can_start_python():
        remedy = "Run your script once with the python command, and its compiled code is kept."
        raise _Unavailable("this program cannot start Python", remedy)
    if child.numba_file() is None:
        raise _Unavailable("Numba is not installed", _UPDATE_NUMBA)
    sources = source_files([*program.modules(), __name__, child.__name__])
    _require_unchanged(sources)
    announce_compiling()
    try:
        objects = child.call_in_child(child.object_files, program.units)
        child.call_in_child(_try_against_numpy, program, objects)
        outcome = _Outcome(sources, objects)
    except child.ChildError as error:
        outcome = _Outcome(sources, {}, str(error))
    version = _version(sources, bool(outcome.failure))
    _require_unchanged(sources)
    path = cache.store(subject, version, tuple(outcome))
    if outcome.failure:
        raise _failure(outcome.failure, path)
    if path is None:
        _say(
            "not kept",
            "the compiled code cannot be saved, so the next program will compile it again. "
            "Set NUMBA_CACHE_DIR to a folder of your own that has free space.",
        )
    return outcome.objects


def _version(sources: list[str], failed: bool) -> str:
    """A failure has a name of its own, so it never replaces what another process has compiled.

    It is remembered until Numba, NumPy or Python changes.
    """
    version = cache.sources_digest(sources)
    if not failed:
        return version
    from nntoolbox.engine.compiled.child import numba_file

    numba = numba_file()
    installed = numba and os.stat(numba).st_mtime
    return cache.digest(version, numba, installed, np.__version__, sys.version, sys.executable)


def _failure(cause: str, path: str | None) -> _Unavailable:
    """The cause may have passed, as a lack of memory does, so say how to try again."""
    again = f" Or delete {path} to compile again." if path else ""
    return _Unavailable(cause, _UPDATE_NUMBA + again)


def _require_unchanged(sources: list[str]) -> None:
    """After an upgrade under a running notebook, the files no longer match the code in memory."""
    for name in sources:
        path = os.path.join(ROOT, name)
        file = os.stat(path)
        changed = file.st_mtime
        if changed <= IMPORTED_AT < file.st_ctime:
            # uv puts files in place with their old dates, but that changes their folder.
            changed = os.stat(os.path.dirname(path)).st_mtime
        if IMPORTED_AT < changed <= time.time():
            raise _Unavailable("nntoolbox has changed on disk", "Restart Python.")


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
