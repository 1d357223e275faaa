"""Train every entrant from many starts, and keep little of each run."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.formulas import performance
from nntoolbox.engine.task import Floats, History, Stop
from nntoolbox.engine.tiers import pinned_tier
from nntoolbox.study.entrants import Entrant, Field
from nntoolbox.study.samples import Pair, Samples
from nntoolbox.study.scores import codes_classes, misclassified
from nntoolbox.study.workers import Progress, Workers
from nntoolbox.toolbox.model.initialisers import initial_weights, uniforms_needed
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.performance import objective
from nntoolbox.toolbox.simulation import sim

CURVE_POINTS = 96
_LAST_CURVE_EPOCH = 1e7
_SECONDS_FOR_PROCESSES = 3  # less work does not repay starting them
_MOST_NUMBERS_A_PIECE = 1_000_000
_RUN_SECONDS = 5e-5  # what a run costs beside its epochs

ENDS = np.dtype(
    [(name, np.int64) for name in ("start", "stop", "epochs")]
    + [(name, np.float64) for name in ("time", "perf", "vperf", "tperf", "misclassified")]
)


@dataclass
class Runs:
    """Some runs of one entrant, one a row."""

    place: int  # the entrant's
    ends: NDArray[Any]  # of the type `ENDS`
    curves: NDArray[np.float32]  # the training error at `curve_epochs`
    weights: Floats

    def __len__(self) -> int:
        return len(self.ends)


def curve_epochs(entrant: Entrant) -> NDArray[np.int64]:
    """Where the error curves are kept: ever further apart, so long runs take no more memory."""
    return _spaced_up_to(min(entrant.parameter("epochs"), _LAST_CURVE_EPOCH))


@functools.lru_cache(maxsize=16)
def _spaced_up_to(last: float) -> NDArray[np.int64]:
    return np.unique([0, *np.geomspace(1, last, CURVE_POINTS - 1).round().astype(np.int64)])


class _Brake:
    """Stops the threads that Ctrl-C does not reach. joblib ends other processes by itself."""

    is_on = False

    def __call__(self, history: History, stop: Stop) -> None:
        if self.is_on:
            raise InterruptedError


def sweep(
    field: Field, entrants: Sequence[Entrant], starts: int, tier: str, jobs: int | None
) -> tuple[list[Runs], bool]:
    """The runs of each entrant, in the order of their starts, and whether Ctrl-C cut them short."""
    compiled = tier == "compiled"
    seconds = [one.seconds + _RUN_SECONDS for one in entrants]
    total = starts * len(entrants)
    worthwhile = total > 1 and (compiled or starts * sum(seconds) > _SECONDS_FOR_PROCESSES)
    workers = Workers.chosen(jobs, "threads" if compiled else "processes", worthwhile, field.caller)
    size = min(workers.piece_size(total, sum(seconds) / len(seconds)), starts)
    brake, threads = _Brake(), None if total == 1 and jobs is None else 1
    tasks = (
        (place, entrants[place], field.samples, first, uniforms, tier, threads, brake)
        for place, first, uniforms in _pieces(field, entrants, starts, size)
    )
    with Progress(field.caller, total) as progress:
        try:
            pieces = workers.gather(_train, tasks, progress)
        finally:
            brake.is_on = True
    own: list[list[Runs]] = [[_blank(place, one, 0)] for place, one in enumerate(entrants)]
    for piece in sorted(pieces, key=lambda piece: piece.ends["start"][0]):
        own[piece.place].append(piece)
    return list(map(_joined, own)), progress.interrupted


def _pieces(
    field: Field, entrants: Sequence[Entrant], starts: int, size: int
) -> Iterator[tuple[int, int, Floats]]:
    """The entrants take turns, so that an interrupted study has runs of them all."""
    streams = {one.hidden: (field.stream(one), uniforms_needed(one.model)) for one in entrants}
    size = min(size, max(_MOST_NUMBERS_A_PIECE // max(n for _, n in streams.values()), 1))
    for done in range(0, starts, size):
        count = min(size, starts - done)
        drawn = {
            hidden: stream.uniform(count * needed).reshape(count, needed)
            for hidden, (stream, needed) in streams.items()
        }
        for place, one in enumerate(entrants):
            yield place, done + 1, drawn[one.hidden]


def _blank(place: int, entrant: Entrant, count: int) -> Runs:
    curves = np.empty((count, len(curve_epochs(entrant))), np.float32)
    weights = np.empty((count, len(entrant.model.weight_vector())))
    return Runs(place, np.empty(count, ENDS), curves, weights)


def _joined(pieces: list[Runs]) -> Runs:
    parts = zip(*[(piece.ends, piece.curves, piece.weights) for piece in pieces], strict=True)
    return Runs(pieces[0].place, *map(np.concatenate, parts))


def _train(
    place: int,
    entrant: Entrant,
    samples: Samples,
    first: int,
    uniforms: Floats,
    tier: str,
    threads: int | None,
    brake: _Brake,
) -> Runs:
    job = samples.job(entrant.net, threads, tier)
    runs, kept_epochs = _blank(place, entrant, len(uniforms)), curve_epochs(entrant)
    curves, ends = np.empty(runs.curves.shape), []
    for row, weights in enumerate(initial_weights(job.model, uniforms)):
        result = job.engine.run(weights, brake)
        history, best = result.history, result.best_epoch
        errors = history["performance"]
        errors.take(kept_epochs, out=curves[row], mode="clip")  # a finished run stays where it is
        runs.weights[row] = result.weights
        end = history["seconds"].item(-1), errors.item(best), history["validation"].item(best)
        ends.append((first + row, result.stop, len(errors) - 1, *end, np.nan, np.nan))
    runs.ends[:] = ends
    with np.errstate(all="ignore"), pinned_tier(tier):
        runs.curves[:] = curves / entrant.unit
        runs.ends["perf"] /= entrant.unit
        if samples.validation:
            summed = np.count_nonzero(~np.isnan(samples.validation[1]))
            runs.ends["vperf"] /= summed if entrant.unit != 1 else 1
        if samples.test:
            _test(entrant, runs, samples.test, codes_classes(samples.training[1]))
    return runs


def _test(entrant: Entrant, runs: Runs, test: Pair, classifies: bool) -> None:
    model = entrant.model
    # As in training, a sample whose inputs stay unknown is left out.
    known = ~np.isnan(test[0] if model.prepare is None else model.prepare(test[0])).any(axis=0)
    inputs, targets = test[0][:, known], test[1][:, known]
    measure = objective(entrant.measure, {})._replace(regularization=0.0)
    classifies = classifies and codes_classes(targets)
    for end, weights in zip(runs.ends, runs.weights if known.any() else (), strict=False):
        outputs = sim(Network(model.copy(weights)), inputs)
        end["tperf"] = performance(measure, targets, outputs)
        if classifies:
            end["misclassified"] = misclassified(targets, outputs)
