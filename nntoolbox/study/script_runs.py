"""Run a script or a function from one start, with no output, and note its results."""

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
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.selection import pinned_engine
from nntoolbox.engine.task import Floats, History, Result, Stop
from nntoolbox.session import restart_session, separate_session
from nntoolbox.streams import Stream, session
from nntoolbox.study.printed import numbers_in
from nntoolbox.study.published import FIELDS, PRINTED, Published
from nntoolbox.study.script_file import ScriptFile
from nntoolbox.toolbox.plots.panels import redirected
from nntoolbox.toolbox.releases import RELEASES, use_release
from nntoolbox.toolbox.trainers.trainer_table import RULE_TRAINERS
from nntoolbox.toolbox.training.job import TrainingJob
from nntoolbox.toolbox.training.train import intercepted
from nntoolbox.values import Struct
from nntoolbox.values.networks import is_network

_LEAST_EPOCHS_A_CALL = 50  # so that an endless loop of calls that stop at once ends too

# A script's release, working folder and output belong to the whole process.
_one_at_a_time = threading.RLock()


class Start(NamedTuple):
    release: str
    skip: int


class End(NamedTuple):
    """How one `train` call ended, or the printed number that is nearest to the figure."""

    perf: float
    epochs: int
    origin: bytes  # a digest of what makes this run differ from those of other starts


@dataclass
class Trace:
    """One run of the program. A failure leaves the calls before it valid."""

    start: Start
    ends: list[End] = field(default_factory=list)
    printed: list[End] = field(default_factory=list)  # one or none
    numbers_printed: int = 0  # since training began
    characters_before: int = 0  # printed before that
    failure: str = ""
    gave_up: bool = False
    has_error: bool = False  # whether training measured one, as it does not for a map
    releases: frozenset[str] = frozenset()  # of the networks that it trained
    seconds: float = 0.0  # of training, estimated from sizes so that searches repeat
    epochs_allowed: float = 0.0  # by its calls' limits; as many as it made, where there is none

    def ends_for(self, published: Published) -> list[End]:
        """The results among which that figure may be."""
        return self.printed if published.field == PRINTED else self.ends

    def distances(self, published: Published) -> list[float]:
        return [published.distance(end.perf, end.epochs) for end in self.ends_for(published)]

    def outcome(self) -> str:
        """A text that is the same for two runs that went the same way.

        Printed numbers count only if nothing was trained, since a printed time always differs.
        """
        return repr(self.ends or self.printed)


class Request(NamedTuple):
    """How to run each start, and what to note."""

    field: str  # one of `FIELDS`
    printed: Published | None  # the figure to look for in the output
    engine: str
    patience: float
    nudged: bool  # move every initial weight by one rounding error


Program = ScriptFile | Callable[[], object]


class _GiveUp(BaseException):
    """Ends a run early. It is no Exception, so that the script's try and catch let it pass."""


def trace_all(program: Program, starts: Sequence[Start], request: Request) -> list[Trace]:
    """Run the program from each start, and leave the user's session as it was."""
    traces = []
    with _one_at_a_time, separate_session(), pinned_engine(request.engine), _runner(program) as run:
        for start, stream in zip(starts, _streams(starts), strict=True):
            restart_session()
            use_release(start.release)
            session.current().become(stream)
            tracer = _Tracer(Trace(start), request)
            try:
                with intercepted(tracer.train):
                    run(tracer)
            except _GiveUp:
                tracer.trace.gave_up = True
            except Exception as error:
                tracer.trace.failure = _described(error, program)
            tracer.read_output(stream)
            traces.append(tracer.trace)
    return traces


def _described(error: Exception, program: Program) -> str:
    if isinstance(program, ScriptFile):
        return str(error)  # which names the script's line
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each[0] != __file__]
    lines = traceback.format_list(frames[:1]) + traceback.format_exception_only(error)
    return "".join(lines).strip()


def _streams(starts: Sequence[Start]) -> Iterator[Stream]:
    """The random numbers of each start.

    Each release has one stream that moves from start to start, so no number is drawn twice.
    """
    latest: dict[str, tuple[Stream, int]] = {}
    for release, skip in starts:
        stream, skipped = latest.get(release) or (None, 0)
        if stream is None or skipped > skip:
            stream, skipped = Stream.startup(RELEASES[release].modern), 0
        stream.skip(skip - skipped)
        latest[release] = stream, skip
        yield stream


class _Tracer:
    """Takes over the `train` calls of one run, and notes their results in its trace."""

    def __init__(self, trace: Trace, request: Request) -> None:
        self.trace, self.request = trace, request
        self.output = None if request.printed is None else io.StringIO()
        self._epochs_left = request.patience

    def train(self, job: TrainingJob) -> Result:
        if self._epochs_left <= 0:
            raise _GiveUp
        trace, weights, limit = self.trace, job.model.weight_vector(), job.parameters["epochs"]
        if self.output is not None and not trace.releases:  # what came before was only the data
            trace.characters_before = self.output.tell()
            self.output.seek(0)
            self.output.truncate()
        trace.releases |= {job.model.release.name}
        watch = self._watch if limit == np.inf else None
        result = job.engine.run(_nudged(weights) if self.request.nudged else weights, watch)
        origin = _digest(weights, result.history["performance"][:1])
        if job.model.trainer in RULE_TRAINERS:
            # These often begin from fixed weights, and then present the samples in a random order.
            origin = _digest(weights, result.weights)
        trace.has_error |= not np.isnan(result.history["performance"][0])
        made = len(result.history["epoch"]) - 1
        epoch = made if self.request.field == "perf" else result.best_epoch
        series = result.history[FIELDS[self.request.field][0]]
        trace.ends.append(End(series.item(epoch), epoch, origin))
        if watch is None:
            trace.seconds += job.engine.estimated_seconds * (made + 1) / (limit + 1)
        trace.epochs_allowed += max(made if watch else limit, _LEAST_EPOCHS_A_CALL)
        self._epochs_left -= max(made, _LEAST_EPOCHS_A_CALL)
        return result

    def read_output(self, stream: Stream) -> None:
        """Note the printed number that is nearest to the figure. The run began with `stream`."""
        trace, figure = self.trace, self.request.printed
        if self.output is None or figure is None or (trace.failure and not trace.ends):
            return
        numbers = numbers_in(self.output.getvalue())
        trace.numbers_printed = len(numbers)
        if numbers:
            nearest = min(numbers, key=lambda number: abs(number - figure.value))
            if trace.ends:
                last = trace.ends[-1]
            else:
                last = End(0, 0, _random_numbers_used(stream))
            trace.printed = [last._replace(perf=nearest)]

    def _watch(self, history: History, stop: Stop) -> None:
        if history["epoch"][-1] > self._epochs_left:
            raise _GiveUp


def _digest(*arrays: Floats) -> bytes:
    return hashlib.blake2s(np.concatenate(arrays).tobytes(), digest_size=8).digest()


def _random_numbers_used(start: Stream) -> bytes:
    """A digest of where a run left the stream. It is empty if the run drew nothing.

    So it is the same for every start if the run needs no random numbers, or seeds them itself.
    """
    following = session.current().copy().uniform(1)
    if following == start.copy().uniform(1):
        return b""
    return _digest(following)


def _nudged(weights: Floats) -> Floats:
    directions = np.resize([np.inf, -np.inf], len(weights))
    return np.where(weights == 0, 0, np.nextafter(weights, directions))


@contextlib.contextmanager
def _runner(program: Program) -> Iterator[Callable[[_Tracer], object]]:
    if isinstance(program, ScriptFile):
        with contextlib.chdir(program.working_folder):
            script = program.translated()
            yield lambda tracer: script.execute(
                program.variables, silent=True, output=tracer.output
            )
        return
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        redirected(lambda plot: None),
    ):
        yield functools.partial(_call, program)


def _call(function: Callable[[], object], tracer: _Tracer) -> None:
    """Run a user's function. Only the `train` call whose record it returns is counted."""
    trace, quoted = tracer.trace, tracer.request.field
    if tracer.output is not None:
        with contextlib.redirect_stdout(tracer.output):
            function()
        return
    try:
        record = _record_in(function())
    finally:
        origin = trace.ends[0].origin if trace.ends else b""
        trace.ends = []
    trace.has_error = True
    if quoted == "perf":
        errors = np.ravel(record["perf"])
        trace.ends = [End(float(errors[-1]), len(errors) - 1, origin)]
    else:
        trace.ends = [End(float(record[quoted]), int(record["best_epoch"]), origin)]


def _record_in(returned: Any) -> Struct | Mapping[str, Any]:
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


def program_of(
    script: str | os.PathLike[str] | Callable[[], object],
    encoding: str | None,
    load: Sequence[str],
    variables: Mapping[str, object],
) -> Program:
    if isinstance(script, str | os.PathLike):
        return ScriptFile.opened(os.fspath(script), encoding, load, variables)
    if load or variables:
        raise TypeError("reproduce: load and variables are for a .m file, not for a function.")
    if not callable(script) or is_network(script):
        raise TypeError(
            "reproduce: script must be the path of a .m file, or a function that returns tr, "
            f"not {type(script).__name__}."
        )
    return script
