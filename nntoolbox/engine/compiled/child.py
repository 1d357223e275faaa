"""Compile and try code in child processes, so that no fault there can harm the user's own."""

import importlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import PathFinder
from typing import Any

import numpy as np

from nntoolbox.engine.compiled import cache, linker
from nntoolbox.engine.compiled.units import COMPILER, PACKAGE, ROOT, Unit, source_files

MOST_SECONDS = 900  # far more than a slow computer needs
TOLERANCE = 1e-7  # beside the largest number of a result

_MARK = b"\nanswer of the nntoolbox child\n"  # others may print before it
_START = f"""
import gc, importlib.machinery, importlib.util, itertools, pickle, sys
gc.disable()  # this process is short, and Numba makes very many objects
standard_library = itertools.takewhile(lambda folder: "-packages" not in folder, sys.path)
root, folders = pickle.load(sys.stdin.buffer)
sys.path[:] = [*standard_library, *folders]
try:
    spec = importlib.machinery.PathFinder.find_spec({PACKAGE!r}, [root])  # the parent's own copy
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    function, arguments = pickle.load(sys.stdin.buffer)
    answer = pickle.dumps(function(*arguments))
except Exception as error:
    sys.excepthook(*sys.exc_info())
    sys.exit(f"{{type(error).__name__}}: {{error}}".splitlines()[0])
sys.stdout.flush()
sys.stdout.buffer.write({_MARK!r} + answer)
sys.stdout.buffer.flush()
"""
_INTERRUPTED = (-signal.SIGINT, 0xC000013A)  # how Ctrl-C ends a process on POSIX and on Windows


class ChildError(RuntimeError):
    """The first line of the message gives the cause in short."""


def can_start_python() -> bool:
    """In a packaged or embedding program, `sys.executable` is that program itself, or nothing."""
    name = os.path.basename(sys.executable or "").lower()
    return "python" in name and not getattr(sys, "frozen", False)


def numba_file() -> str | None:
    spec = PathFinder.find_spec("numba")
    return spec.origin if spec else None


def _search_path() -> list[str]:
    """Our own `sys.path`, with the folders of the libraries first.

    Numba imports hundreds of modules. A user's script with the name of one must not run in its
    place, so the child also puts the standard library before all of these.
    """
    folders = [os.path.abspath(folder) for folder in sys.path]
    files = filter(None, [np.__file__, numba_file()])
    libraries = {os.path.dirname(os.path.dirname(file)) for file in files}
    return sorted(folders, key=lambda folder: folder not in libraries)


def call_in_child(function: Callable[..., Any], *arguments: Any) -> Any:
    """The result of a module-level function, called in a new Python process."""
    variables = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("NUMBA_") or name.startswith(("NUMBA_CPU_", "NUMBA_CACHE_DIR"))
    }
    variables.pop("PYTHONPATH", None)  # its folders are in the search path, in a safer order
    # Numba would optimize each function again in every caller. `compiler.build` does it once.
    variables.update(NUMBA_OPT="0", OPENBLAS_NUM_THREADS="1", PYTHONIOENCODING="utf-8")
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-W", "ignore", "-c", _START],
            input=pickle.dumps((ROOT, _search_path())) + pickle.dumps((function, arguments)),
            capture_output=True,
            env=variables,
            timeout=MOST_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ChildError(f"the compiler did not run: {type(error).__name__}") from error
    if child.returncode in _INTERRUPTED:
        raise KeyboardInterrupt
    _, mark, answer = child.stdout.partition(_MARK)
    if child.returncode == 0 and mark:
        return pickle.loads(answer)
    report = child.stderr.decode(errors="replace").strip()
    cause = f"the compiler ended with status {child.returncode}"
    if child.returncode == 1 and report:  # an exception, which the last line names
        cause = report.splitlines()[-1]
    raise ChildError(f"{cause}\n{report}")


def object_files(units: Sequence[Unit]) -> dict[str, bytes]:
    """The code of these units and of all that they call. Numba makes what the cache lacks."""
    objects: dict[str, bytes] = {}
    waiting = [(unit.symbol(), unit.modules(), unit) for unit in units]
    while waiting:
        symbol, modules, unit = waiting.pop()
        if symbol in objects:
            continue
        subject = cache.digest(symbol, linker.platform())
        version = cache.sources_digest(source_files(modules))
        stored = cache.find(subject, version)
        if stored is None:
            stored = importlib.import_module(COMPILER).compile_unit(unit or symbol, modules)
            cache.store(subject, version, stored)
        objects[symbol], callees = stored
        waiting += [(callee, [module], None) for callee, module in callees]  # type: ignore[misc]
    return objects


def require_agreement(compiled: Sequence[Any], expected: Sequence[Any]) -> None:
    for ours, numpys in zip(compiled, expected, strict=True):
        numbers = np.asarray(numpys, dtype=float)
        size = np.abs(numbers[np.isfinite(numbers)]).max(initial=0.0)
        same_shape = np.shape(ours) == numbers.shape
        if not same_shape or not np.allclose(ours, numbers, 0, TOLERANCE * size, equal_nan=True):
            print(f"compiled:\n{ours}\nNumPy:\n{numpys}", file=sys.stderr)
            raise ArithmeticError("the compiled code gave other numbers than NumPy")
