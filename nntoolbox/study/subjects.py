"""Run a script or a function from one start, unseen, and note how each `train` call ends."""

import contextlib
import functools
import hashlib
import io
import os
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox.engine.batch import CURVATURE, GRADIENT
from nntoolbox.engine.task import Floats, History, Result, Stop
from nntoolbox.engine.tiers import numpy_seconds, pinned_tier
from nntoolbox.session import restart_session, separate_session
from nntoolbox.streams import Stream, session
from nntoolbox.study.published import FIELDS
from nntoolbox.toolbox.model.core import is_network
from nntoolbox.toolbox.plots.canvas import redirected
from nntoolbox.toolbox.releases import RELEASES, use_release
from nntoolbox.toolbox.training.call import intercepted
from nntoolbox.toolbox.training.job import TrainingJob
from nntoolbox.values import Struct

if TYPE_CHECKING:
    from nntoolbox.matlab.scripts import Script

_LEAST_EPOCHS_A_CALL = 50  # so that an endless loop of calls that stop at once ends too

# A script's release, working folder and output belong to the whole process.
_one_at_a_time = threading.RLock()


class Start(NamedTuple):
    release: str
    skip: int


class End(NamedTuple):
    """How one `train` call ended."""

    perf: float
    epochs: int
    origin: bytes  # a digest of its initial weights and their error


@dataclass
class Trace:
    """One run of the subject. A failure leaves the calls before it valid."""

    start: Start
    ends: list[End] = field(default_factory=list)
    failure: str = ""
    gave_up: bool = False
    methods: frozenset[str] = frozenset()
    numpy_seconds: float = 0.0  # the price of the epochs that it made
    epochs_allowed: float = 0.0  # by its calls' limits; as many as it made, where there is none


class ScriptFile(NamedTuple):
    """What a worker needs in order to translate a script for itself."""

    path: str
    encoding: str | None
    working_folder: str
    search: bytes  # tells one search from the next, since the files may be edited in between

    @functools.lru_cache(maxsize=2)  # noqa: B019
    def translated(self) -> "Script":
        from nntoolbox.matlab.scripts import Script

        return Script(self.path, encoding=self.encoding)


Subject = ScriptFile | Callable[[], Any]


class _GiveUp(BaseException):
    """Not an Exception, which the script's own try and catch would take."""


def trace_all(
    subject: Subject,
    starts: Sequence[Start],
    quoted: str,
    tier: str,
    patience: float,
    nudged: bool = False,
) -> list[Trace]:
    """Run the subject from each start, and leave the user's session as it was.

    `quoted` is one of `FIELDS`. `nudged` moves every initial weight by one rounding error.
    """
    traces = []
    with _one_at_a_time, separate_session(), pinned_tier(tier), _runner(subject, quoted) as run:
        for start, stream in zip(starts, _streams(starts), strict=True):
            restart_session()
            use_release(start.release)
            session.current().become(stream)
            tracer = _Tracer(Trace(start), quoted, patience, nudged)
            try:
                with intercepted(tracer.train):
                    run(tracer.trace)
            except _GiveUp:
                tracer.trace.gave_up = True
            except Exception as error:
                tracer.trace.failure = _described(error, subject)
            traces.append(tracer.trace)
    return traces


def _described(error: Exception, subject: Subject) -> str:
    if isinstance(subject, ScriptFile):
        return str(error)  # which names the script's line
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each[0] != __file__]
    lines = traceback.format_list(frames[:1]) + traceback.format_exception_only(error)
    return "".join(lines).strip()


def _streams(starts: Sequence[Start]) -> Iterator[Stream]:
    """The random numbers of each start. One stream a release moves on, so none is made twice."""
    latest: dict[str, tuple[Stream, int]] = {}
    for release, skip in starts:
        stream, skipped = latest.get(release) or (None, 0)
        if stream is None or skipped > skip:
            stream, skipped = Stream.startup(RELEASES[release].modern), 0
        stream.skip(skip - skipped)
        latest[release] = stream, skip
        yield stream


class _Tracer:
    def __init__(self, trace: Trace, quoted: str, patience: float, nudged: bool) -> None:
        self.trace, self._quoted, self._nudged = trace, quoted, nudged
        self._epochs_left = patience

    def train(self, job: TrainingJob) -> Result:
        if self._epochs_left <= 0:
            raise _GiveUp
        trace, weights, limit = self.trace, job.model.weight_vector(), job.parameters["epochs"]
        watch = self._watch if limit == np.inf else None
        result = job.engine.run(_nudged(weights) if self._nudged else weights, watch)
        beginning = np.append(weights, result.history["performance"][0])
        origin = hashlib.blake2s(beginning.tobytes(), digest_size=8).digest()
        made = len(result.history["epoch"]) - 1
        epoch = made if self._quoted == "perf" else result.best_epoch
        trace.ends.append(End(result.history[FIELDS[self._quoted][0]].item(epoch), epoch, origin))
        order = CURVATURE if job.method.uses_jacobian else GRADIENT
        price = numpy_seconds(job.model.wiring.architecture, job.sample_count, order)
        trace.numpy_seconds += price * (made + 1)
        trace.epochs_allowed += max(made if watch else limit, _LEAST_EPOCHS_A_CALL)
        trace.methods |= {job.method.engine_name}
        self._epochs_left -= max(made, _LEAST_EPOCHS_A_CALL)
        return result

    def _watch(self, history: History, stop: Stop) -> None:
        if history["epoch"][-1] > self._epochs_left:
            raise _GiveUp


def _nudged(weights: Floats) -> Floats:
    directions = np.resize([np.inf, -np.inf], len(weights))
    return np.where(weights == 0, 0, np.nextafter(weights, directions))


@contextlib.contextmanager
def _runner(subject: Subject, quoted: str) -> Iterator[Callable[[Trace], Any]]:
    if isinstance(subject, ScriptFile):
        with contextlib.chdir(subject.working_folder):
            script = subject.translated()
            yield lambda trace: script.execute(silent=True)
        return
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        redirected(lambda plot: None),
    ):
        yield functools.partial(_call, subject, quoted)


def _call(function: Callable[[], Any], quoted: str, trace: Trace) -> None:
    """Of a function's calls, only the one whose record it returns counts."""
    try:
        record = _record_in(function())
    finally:
        origin, trace.ends = trace.ends[0].origin if trace.ends else b"", []
    if quoted == "perf":
        errors = np.ravel(record["perf"])
        trace.ends = [End(float(errors[-1]), len(errors) - 1, origin)]
    else:
        trace.ends = [End(float(record[quoted]), int(record["best_epoch"]), origin)]


def _record_in(returned: Any) -> Any:
    if is_network(returned):
        with contextlib.suppress(TypeError, ValueError):  # unless it comes straight from train
            returned = tuple(returned)
    for value in returned if isinstance(returned, tuple | list) else [returned]:
        if isinstance(value, Struct | Mapping) and "perf" in value:
            return value
    raise TypeError(
        f"The function must return tr, as in `net, tr = train(net, p, t)` and `return tr`, "
        f"but it returned {type(returned).__name__}."
    )


def subject_of(script: Any, encoding: str | None) -> Subject:
    if isinstance(script, str | os.PathLike):
        return ScriptFile(os.fspath(script), encoding, os.getcwd(), os.urandom(8))
    if not callable(script) or is_network(script):
        raise TypeError(
            "reproduce: script must be the path of a .m file, or a function that returns tr, "
            f"not {type(script).__name__}."
        )
    return script
