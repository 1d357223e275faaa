"""Everything that a MATLAB session remembers from one call to the next."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nntoolbox.streams.stream import Stream
    from nntoolbox.toolbox.releases import Release


@dataclass
class Session:
    """The state of one session. A new one is like a MATLAB that has just started."""

    release: Release | None = None  # None until `use_release` is called
    stream: Stream | None = None  # None until a random number is needed
    engine: str = ""  # empty until `use_engine` is called
    warns_of_obsolete_calls: bool = True
    short_call_seconds: float = 0.0  # spent in training calls too short to be compiled
    said: set[Hashable] = field(default_factory=set)


_PROCESS_SESSION = Session()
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


def first_time(topic: Hashable) -> bool:
    """Whether this session has not met the topic before. Use it to say something only once."""
    said = current_session().said
    is_new = topic not in said
    said.add(topic)
    return is_new
