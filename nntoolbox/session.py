"""Everything that a MATLAB session remembers from one call to the next.

A process has one session. `Script.run` and the studies work in separate ones, so they leave the
caller's release, random numbers, figures and open files as they were.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathlib import Path

    from nntoolbox.matlab.graphics.figure_output import Delivery
    from nntoolbox.matlab.graphics.objects.graphics_object import Handle
    from nntoolbox.streams.stream import Stream
    from nntoolbox.toolbox.releases import Release


@dataclass
class RandomStreams:
    """Where each thread gets its random numbers. `streams.session` makes them on first use."""

    owner: int | None = field(default_factory=threading.get_ident)  # the thread that has `main`
    main: Stream | None = None
    others: threading.local = field(default_factory=threading.local)
    thread_count: int = 0  # how many other threads have asked for a stream
    may_be_worker: bool = False  # if not, `main` starts as MATLAB's even in a worker process
    is_forked: bool = False


@dataclass
class ScriptState:
    """The settings and the memory of the MATLAB code that is running."""

    writes_files: bool = True
    script_folder: Path | None = None
    silent: bool = False
    is_started: bool = False  # by the runner, which has chosen the release and the random numbers
    reader_writes_matlab: bool = False  # so messages quote MATLAB code, and not Python
    search_path: list[Path] = field(default_factory=list)
    state: dict[str, Any] = field(default_factory=dict)  # what library functions keep, by topic
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)
    # The functions that only the file whose code is running can call.
    local_functions: dict[str, Callable[..., Any]] = field(default_factory=dict)

    def restart(self, **settings: Any) -> None:
        """Forget the last run."""
        vars(self).update(vars(ScriptState(**settings)))


@dataclass
class Graphics:
    """The figures that MATLAB code has opened."""

    living: dict[float, Handle] = field(default_factory=dict)  # every object, by its number
    user_defaults: dict[str, dict[str, Any]] = field(default_factory=dict)
    delivery: Delivery | None = None  # where the figures go at the end


@dataclass
class Session:
    """The state of one session. A new one is like a MATLAB that has just started."""

    release: Release | None = None  # None until `use_release` is called
    engine: str = ""  # empty until `use_engine` is called
    warns_of_obsolete_calls: bool = True
    # The MAT-file that each name was last loaded from, and whether it held MATLAB's objects.
    loaded_variables: dict[str, tuple[Path, bool]] = field(default_factory=dict)
    said: set[Hashable] = field(default_factory=set)
    streams: RandomStreams = field(default_factory=RandomStreams)
    script: ScriptState = field(default_factory=ScriptState)
    graphics: Graphics = field(default_factory=Graphics)


_PROCESS_SESSION = Session(streams=RandomStreams(threading.main_thread().ident, may_be_worker=True))
_current = ContextVar("session", default=_PROCESS_SESSION)

current_session = _current.get


@contextmanager
def using_session(session: Session) -> Iterator[Session]:
    """Work in this session for a while, in the calling thread only."""
    token = _current.set(session)
    try:
        yield session
    finally:
        _current.reset(token)


def new_session() -> Session:
    """A session as a new process has it, but with the engine that the user chose."""
    return Session(engine=current_session().engine)


@contextmanager
def separate_session() -> Iterator[Session]:
    """Work as in a new process for a while, and leave the caller's session as it is."""
    with using_session(new_session()) as session:
        yield session


def restart_session() -> None:
    """Put the current session back as a new process has it."""
    vars(current_session()).update(vars(new_session()))


def first_time(topic: Hashable, *, in_process: bool = False) -> bool:
    """Whether this session has not met the topic before. Use it to say something only once.

    With `in_process`, all the sessions of the process count as one.
    """
    said = (_PROCESS_SESSION if in_process else current_session()).said
    is_new = topic not in said
    said.add(topic)
    return is_new
