"""The one stream from which everything draws, as in MATLAB."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from nntoolbox.messages import warn
from nntoolbox.session import current_session, using_session
from nntoolbox.streams.stream import Stream


def current() -> Stream:
    """The stream that the caller draws from."""
    session = current_session()
    if session.stream is None:
        session.stream = Stream.startup(modern=False)
    return session.stream


def restart(modern: bool) -> None:
    """Start again as a modern MATLAB does, or as MATLAB 7.0 does."""
    current().become(Stream.startup(modern))


def switch_to(stream: Stream) -> None:
    """Go on with these generators, in the same session."""
    stream.met_modern = current().met_modern
    current().become(stream)


def expect_modern() -> None:
    """Give a modern network the numbers of a modern MATLAB, if it is not too late for that."""
    stream = current()
    if stream.met_modern:
        return
    stream.met_modern = True
    if stream.untouched:
        restart(modern=True)
    elif not stream.seeded:
        warn(
            "Random numbers were already drawn as MATLAB 7.0 draws them, but this network is a "
            'modern one. To get MATLAB\'s numbers, put use_release("modern") at the top.'
        )


@contextmanager
def using(stream: Stream) -> Iterator[Stream]:
    """Draw from another stream for a while, in this thread only."""
    with using_session(replace(current_session(), stream=stream)):
        yield stream
