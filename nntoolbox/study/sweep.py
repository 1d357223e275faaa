"""Train every candidate from many starts, and keep little of each run."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.formulas import performance
from nntoolbox.engine.selection import pinned_engine
from nntoolbox.engine.task import Floats, History, Stop
from nntoolbox.study.candidates import Candidate, Experiment
from nntoolbox.study.data_division import Pair, Samples, known_samples, stops_early
from nntoolbox.study.scores import codes_classes, misclassified, squared_errors
from nntoolbox.study.workers import Progress, Workers
from nntoolbox.toolbox.functions.performance import objective
from nntoolbox.toolbox.model.initialisers import initial_weights, uniforms_needed
from nntoolbox.toolbox.simulation import running
from nntoolbox.toolbox.training.diagnosis import DIVERGED

CURVE_POINTS = 96
_LAST_CURVE_EPOCH = 1e7
_SECONDS_FOR_PROCESSES = 3  # less work does not repay starting them
_MOST_NUMBERS_A_PIECE = 1_000_000
_RUN_SECONDS = 5e-5  # what a run costs beside its epochs

ENDS = np.dtype(
    [(name, np.int64) for name in ("start", "stop", "epochs")]
    + [(name, np.float64) for name in ("time", "perf", "vperf", "tperf", "misclassified")]
    + [("diverged", np.bool_)]
)


@dataclass
class Runs:
    """Some runs of one candidate, one a row."""

    place: int  # of the candidate, among all of the study
    ends: NDArray[np.void]  # of the type `ENDS`
    curves: NDArray[np.float32]  # the training error at `curve_epochs`
    weights: Floats
    squared_errors: Floats  # summed over the test set, with a column for each output

    def __len__(self) -> int:
        return len(self.ends)


def curve_epochs(candidate: Candidate) -> NDArray[np.int64]:
    """Where the error curves are kept: ever further apart, so long runs take no more memory."""
    return _spaced_up_to(min(candidate.parameter("epochs"), _LAST_CURVE_EPOCH))


@functools.lru_cache(maxsize=16)
def _spaced_up_to(last: float) -> NDArray[np.int64]:
    return np.unique([0, *np.geomspace(1, last, CURVE_POINTS - 1).round().astype(np.int64)])


class _Brake:
    """Stops the worker threads after Ctrl-C. joblib ends worker processes by itself."""

    is_on = False

    def __call__(self, history: History, stop: Stop) -> None:
        if self.is_on:
            raise InterruptedError


def sweep(
    experiment: Experiment,
    candidates: Sequence[Candidate],
    starts: int,
    engine: str,
    jobs: int | None,
) -> tuple[list[Runs], bool]:
    """Each candidate's runs, in the order of their starts, and whether Ctrl-C cut them short."""
    compiled = engine == "compiled"
    seconds = [one.seconds + _RUN_SECONDS for one in candidates]
    total = starts * len(candidates)
    worthwhile = total > 1 and (compiled or starts * sum(seconds) > _SECONDS_FOR_PROCESSES)
    workers = Workers.chosen(
        jobs, "threads" if compiled else "processes", worthwhile, experiment.caller
    )
    size = min(workers.piece_size(total, sum(seconds) / len(seconds)), starts)
    brake = _Brake()
    threads = None if total == 1 and jobs is None else 1  # a single run may use every core
    sets = [experiment.sets[one.fold] for one in candidates]
    tasks = (
        (place, candidates[place], sets[place], first, uniforms, engine, threads, brake)
        for place, first, uniforms in _pieces(experiment, candidates, starts, size)
    )
    with Progress(experiment.caller, total) as progress:
        try:
            pieces = workers.gather(_train, tasks, progress)
        finally:
            brake.is_on = True
    own: list[list[Runs]] = [[_blank(place, one, 0)] for place, one in enumerate(candidates)]
    for piece in sorted(pieces, key=lambda piece: piece.ends["start"][0]):
        own[piece.place].append(piece)
    return list(map(_joined, own)), progress.interrupted


def _pieces(
    experiment: Experiment, candidates: Sequence[Candidate], starts: int, size: int
) -> Iterator[tuple[int, int, Floats]]:
    """The runs in small batches.

    The candidates take turns, so that an interrupted study has some runs of each.
    """
    # The folds may differ in their numbers of weights, if one has a constant row.
    streams = {
        (one.hidden, one.fold): (experiment.stream(one), uniforms_needed(one.model))
        for one in candidates
    }
    size = min(size, max(_MOST_NUMBERS_A_PIECE // max(n for _, n in streams.values()), 1))
    for done in range(0, starts, size):
        count = min(size, starts - done)
        drawn = {
            key: stream.uniform(count * needed).reshape(count, needed)
            for key, (stream, needed) in streams.items()
        }
        for place, one in enumerate(candidates):
            yield place, done + 1, drawn[one.hidden, one.fold]


def _blank(place: int, candidate: Candidate, count: int) -> Runs:
    curves = np.empty((count, len(curve_epochs(candidate))), np.float32)
    weights = np.empty((count, len(candidate.model.weight_vector())))
    sums = np.full((count, len(candidate.test_targets)), np.nan)
    return Runs(place, np.empty(count, ENDS), curves, weights, sums)


def _joined(pieces: list[Runs]) -> Runs:
    arrays = [(piece.ends, piece.curves, piece.weights, piece.squared_errors) for piece in pieces]
    parts = zip(*arrays, strict=True)
    return Runs(pieces[0].place, *map(np.concatenate, parts))


def _train(
    place: int,
    candidate: Candidate,
    samples: Samples,
    first: int,
    uniforms: Floats,
    engine: str,
    threads: int | None,
    brake: _Brake,
) -> Runs:
    job = samples.job(candidate.net, threads, engine)
    runs, kept_epochs = _blank(place, candidate, len(uniforms)), curve_epochs(candidate)
    curves, ends = np.empty(runs.curves.shape), []
    for row, weights in enumerate(initial_weights(job.model, uniforms)):
        result = job.engine.run(weights, brake)
        history, best = result.history, result.best_epoch
        errors = history["performance"]
        errors.take(kept_epochs, out=curves[row], mode="clip")  # a finished run stays where it is
        runs.weights[row] = result.weights
        end = history["seconds"].item(-1), errors.item(best), history["validation"].item(best)
        diverged = _has_diverged(errors, result.stop, job.model.trainer)
        ends.append((first + row, result.stop, len(errors) - 1, *end, np.nan, np.nan, diverged))
    runs.ends[:] = ends
    with np.errstate(all="ignore"), pinned_engine(engine):
        runs.curves[:] = curves / candidate.unit
        runs.ends["perf"] /= candidate.unit
        if samples.validation and not stops_early(job.model):
            _validate(candidate, runs, samples.validation)
        elif samples.validation and candidate.unit != 1:
            runs.ends["vperf"] /= np.count_nonzero(~np.isnan(samples.validation[1]))
        if samples.test:
            _test(candidate, runs, samples.test, codes_classes(samples.training[1]))
    return runs


def _has_diverged(errors: Floats, stop: Stop, trainer: str) -> bool:
    """Judge by the last error, since `train` may hand back the weights of an earlier epoch."""
    first, last = errors.item(0), errors.item(-1)
    if trainer not in ("traingd", "traingdm"):  # the others recover from a step that is too long
        return not math.isfinite(last)
    # Validation ends a rising error after a few epochs, before it has grown much.
    limit = first if stop == Stop.VALIDATION else DIVERGED * first
    return not math.isfinite(last) or last > limit


def _validate(candidate: Candidate, runs: Runs, validation: Pair) -> None:
    inputs, targets = known_samples(candidate.model, validation)
    measure = objective(candidate.measure, {})._replace(regularization=0.0)
    for row, outputs in enumerate(_outputs_of_each(candidate, runs, inputs)):
        runs.ends["vperf"][row] = performance(measure, targets, outputs)


def _test(candidate: Candidate, runs: Runs, test: Pair, classifies: bool) -> None:
    inputs, targets = known_samples(candidate.model, test)
    measure = objective(candidate.measure, {})._replace(regularization=0.0)
    classifies = classifies and codes_classes(targets)
    for row, outputs in enumerate(_outputs_of_each(candidate, runs, inputs)):
        runs.ends["tperf"][row] = performance(measure, targets, outputs)
        runs.squared_errors[row] = squared_errors(targets, outputs)
        if classifies:
            runs.ends["misclassified"][row] = misclassified(targets, outputs)


def _outputs_of_each(candidate: Candidate, runs: Runs, inputs: Floats) -> Iterator[Floats]:
    """The outputs of each run's network, or nothing if there are no samples."""
    if not inputs.size:
        return
    model = candidate.model
    given = running.read_inputs(model, inputs, None, "compare")
    signals = running.with_states(model, given, None, None, "compare").signals
    for weights in runs.weights:
        yield running.run(model, signals, weights=weights)[0]
