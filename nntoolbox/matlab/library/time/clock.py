"""The stopwatch and the clock."""

import time
from datetime import datetime

import numpy as np

from nntoolbox.matlab.core import MatlabError, Value, as_double, as_scalar, builtin, command
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.library.time.date_numbers import DAY, serial_of, serials, written

_TICKS = 1e6  # a second: whole numbers of them are exact as doubles


@command
def tic(*, nargout: int = 1) -> float | None:
    """Start the stopwatch, or give a start for toc and leave the stopwatch alone."""
    start = float(round(time.perf_counter() * _TICKS))
    if nargout:
        return start
    session.state["tic"] = start
    return None


@command
def toc(start: Value = None, *, nargout: int = 1) -> float | None:
    """The seconds since tic."""
    start = session.state.get("tic") if start is None else as_scalar(start)
    if start is None:
        raise MatlabError("toc needs a tic before it.", "MATLAB:toc:callTicFirstNoInputs")
    elapsed = max(time.perf_counter() - start / _TICKS, 0.0)
    if nargout:
        return elapsed
    print(f"Elapsed time is {elapsed:.6f} seconds.")
    return None


@builtin
def cputime() -> float:
    """The seconds of processor time used so far."""
    return time.process_time()


@builtin
def clock() -> np.ndarray:
    """The year, month, day, hour, minute and second."""
    moment = datetime.now()
    return np.array([*moment.timetuple()[:5], moment.second + moment.microsecond / 1e6])


@builtin
def etime(later: Value, earlier: Value) -> np.ndarray:
    """The seconds between two results of clock."""
    end, start = as_double(later), as_double(earlier)
    days = serials(*end.T[:3]) - serials(*start.T[:3])
    return (DAY * days + (end[:, 3:] - start[:, 3:]) @ [3600, 60, 1]).reshape(-1, 1)


@builtin
def now() -> float:
    """This moment as a date number."""
    return serial_of(datetime.now())


@builtin
def today() -> float:
    """This day as a date number."""
    return now() // 1


@builtin
def date() -> str:
    """This day as text."""
    return written(today())
