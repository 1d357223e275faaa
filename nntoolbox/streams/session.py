"""The stream from which the caller draws.

The main thread has MATLAB's numbers. Any other thread, and any worker process, has a stream of its
own, as a worker of MATLAB's ``parfor`` does.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, get_ident

from nntoolbox import spelling
from nntoolbox.messages import warn
from nntoolbox.session import RandomStreams, current_session
from nntoolbox.streams.stream import Stream

_counting = Lock()


def current() -> Stream:
    """The stream that the calling thread draws from."""
    streams = current_session().streams
    if streams.owner != get_ident():
        if getattr(streams.others, "stream", None) is None:
            streams.others.stream = _stream_for_thread(streams)
        return streams.others.stream
    return streams.main or _first_stream(streams)


def _first_stream(streams: RandomStreams) -> Stream:
    # A worker has always imported multiprocessing, so other programs need not wait for it.
    multiprocessing = sys.modules.get("multiprocessing") if streams.may_be_worker else None
    if multiprocessing and getattr(multiprocessing.current_process(), "_inheriting", False):
        # On Windows and macOS a worker first runs the top of the user's program again. That must
        # give the data that the parent has, but a seed there must not make all the workers alike.
        return vars(streams.others).setdefault("stream", Stream.startup(modern=False))
    if streams.is_forked or (multiprocessing and multiprocessing.parent_process()):
        streams.main = Stream.independent()
    else:
        streams.main = Stream.startup(modern=False)
    return streams.main


def _stream_for_thread(streams: RandomStreams) -> Stream:
    """If the main thread was seeded, the streams of the others follow from it, and so repeat."""
    if streams.main is None or not streams.main.seeded:
        return Stream.independent()
    with _counting:
        streams.thread_count += 1
        next_number = streams.main.copy().uniform(1).item()
        return Stream.independent([int(next_number * 2**53), streams.thread_count])


def _leave_parents_stream() -> None:
    """A forked process would otherwise repeat the numbers of its parent and its siblings."""
    current_session().streams = RandomStreams(may_be_worker=True, is_forked=True)


if hasattr(os, "register_at_fork"):  # Windows does not fork
    os.register_at_fork(after_in_child=_leave_parents_stream)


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
        advice = spelling.spelled(
            'put use_release("modern") at the top', "run with --release modern"
        )
        warn(
            "Random numbers were already drawn as MATLAB 7.0 draws them, but this network is a "
            f"modern one. To get MATLAB's numbers, {advice}."
        )


@contextmanager
def using(stream: Stream) -> Iterator[Stream]:
    """Draw from another stream for a while, in this thread only."""
    streams = current_session().streams
    if streams.owner == get_ident():
        holder, name = vars(streams), "main"
    else:
        holder, name = vars(streams.others), "stream"
    earlier, holder[name] = holder.get(name), stream
    try:
        yield stream
    finally:
        holder[name] = earlier
