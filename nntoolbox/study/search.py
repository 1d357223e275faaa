"""The steps of a search through the random stream: probe, scan, confirm."""

from collections.abc import Iterator, Sequence
from time import perf_counter, process_time, sleep
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.tiers import selected_tier
from nntoolbox.engine.trainers import find_method
from nntoolbox.study.published import Published
from nntoolbox.study.subjects import End, Start, Subject, Trace, trace_all
from nntoolbox.study.workers import PIECE_SECONDS, Progress, Workers, tier_for

MOST_EPOCHS = 1_000_000  # of one start, over all its calls, before the search gives it up
_PROBES = (0, 97, 1, *range(2, 12))  # the first few that train show how the subject behaves
_ENOUGH_PROBES = 3
_SECONDS_FOR_PROCESSES = 8  # each must import the engine and translate the script first
_LONG_SEARCH, _OFFSETS_A_ROUND = 300, 200  # in NumPy's seconds; a longer search goes in rounds
_SECOND_LOOK = 15  # NumPy's seconds to spend on near misses, where rounding matters
_NUDGED_STARTS = 10
_CLOCK_TICK = 0.02  # seconds, after which sum(100 * clock) is another seed
SURE_BELOW = 0.05  # the chance of a coincidence


class Match(NamedTuple):
    """A `train` call that ends with the published figure."""

    start: Start
    call: int  # from 1
    end: End
    engine: str  # the setting under which it does


class Search:
    """Runs one subject from many starts, and keeps their traces."""

    def __init__(
        self, subject: Subject, published: Published, jobs: int | None, patience: int | None
    ) -> None:
        self.subject, self.published, self._jobs = subject, published, jobs
        self.traces: list[Trace] = []
        self.fixed: set[str] = set()  # the releases under which skipping changes nothing
        self.is_unrepeatable = self.interrupted = False
        self.usual_tier = self.tier = selected_tier()
        self._given_patience, self.patience = patience, patience or MOST_EPOCHS
        self._probes: dict[str, list[Trace]] = {}
        self._seconds_each = np.inf

    def _run(self, starts: Sequence[Start], tier: str, nudged: bool = False) -> list[Trace]:
        return trace_all(self.subject, starts, self.published.field, tier, self.patience, nudged)

    def probe(self, release: str) -> Trace | None:
        """Try a few starts. If none of them trains, give the first, which shows why."""
        tried: list[Trace] = []
        for skip in _PROBES:
            tried += self._run([Start(release, skip)], self.usual_tier)
            trained = [trace for trace in tried if trace.ends]
            if len(trained) == _ENOUGH_PROBES or sum(trace.gave_up for trace in tried) > 2:
                break
        if not trained:
            return tried[0]
        self._probes[release] = trained
        if len(tried) > 1 and len({repr(trace.ends) for trace in tried}) == 1:
            self.fixed.add(release)
        return None

    def scan(self, offsets: int) -> None:
        """Run the offsets under each release whose probes trained, until there is a sure find."""
        probes = [trace for traces in self._probes.values() for trace in traces]
        if not self._repeats(probes[0]):
            self.is_unrepeatable, self.traces = True, probes
            return
        starts = [
            Start(release, skip)
            for skip in range(offsets)
            for release in self._probes
            if not skip or release not in self.fixed
        ]
        price = len(starts) * float(np.mean([trace.numpy_seconds for trace in probes]))
        if self._given_patience is None:
            allowed = max(trace.epochs_allowed for trace in probes)
            self.patience = int(max(min(100 * allowed, MOST_EPOCHS), 2 * allowed))
        if len(starts) > len(self._probes):
            self.tier = tier_for(price)
        self._time(probes[0])
        with Progress("reproduce", len(starts)) as progress:
            for more in self._rounds(starts, is_long=price > _LONG_SEARCH):
                self.traces += self._run_in_parallel(more, self.tier, progress)
                found = self.matches(self.traces, self.tier)
                if self.interrupted or (found and self.chance(found[0]) < SURE_BELOW):
                    break

    def _rounds(self, starts: list[Start], is_long: bool) -> Iterator[list[Start]]:
        """A release at a time, the likelier first; in a long search, the early offsets of all."""
        if not is_long:
            for release in self._probes:
                yield [start for start in starts if start.release == release]
            return
        done, least = 0, _OFFSETS_A_ROUND * len(self._probes)
        while more := starts[done : done + max(least, done // 2)]:
            yield more
            done += len(more)

    def _repeats(self, probe: Trace) -> bool:
        """Whether the first `train` call begins in the same way when the start is run again."""
        sleep(_CLOCK_TICK)
        (again,) = self._run([probe.start], self.usual_tier)
        return bool(again.ends) and again.ends[0].origin == probe.ends[0].origin

    def _time(self, probe: Trace) -> None:
        """The clock chooses how many workers there are, and nothing that changes a result."""
        if self.tier == "compiled":
            from nntoolbox.engine.compiled.runner import entry_for

            for method in sorted(probe.methods):
                entry_for(find_method(method))  # here, where its notice can be seen
        for repeat in range(10):  # the first few are slow, until Python has warmed up
            if repeat > 1 and self._seconds_each > PIECE_SECONDS / 10:
                break
            began, used = perf_counter(), process_time()
            self._run([probe.start], self.tier)
            # Time spent waiting for a core is no reason for more workers. Windows counts the
            # processor's time too coarsely to see a short run.
            seconds = process_time() - used or np.inf
            self._seconds_each = min(perf_counter() - began, seconds, self._seconds_each)

    def _run_in_parallel(self, starts: list[Start], tier: str, progress: Progress) -> list[Trace]:
        seconds = self._seconds_each
        if tier != self.tier:
            seconds += float(np.mean([trace.numpy_seconds for trace in self.traces]))
        worthwhile = len(starts) > 1 and progress.remaining * seconds > _SECONDS_FOR_PROCESSES
        workers = Workers.chosen(self._jobs, "processes", worthwhile, "reproduce")
        size = workers.piece_size(len(starts), seconds / 4)  # each piece first winds the stream on
        tasks = (
            (self.subject, starts[first : first + size], self.published.field, tier, self.patience)
            for first in range(0, len(starts), size)
        )
        pieces = workers.gather(trace_all, tasks, progress)
        self.interrupted |= progress.interrupted
        traces = {trace.start: trace for piece in pieces for trace in piece}
        return [traces[start] for start in starts if start in traces]

    def matches(self, traces: Sequence[Trace], tier: str) -> list[Match]:
        """The likeliest first: under the first release, early in the stream, in a late call."""
        found = [
            Match(trace.start, call, end, tier)
            for trace in traces
            for call, end in enumerate(trace.ends, 1)
            if self.published.fits(end.perf, end.epochs)
        ]
        releases = list(self._probes)
        return sorted(found, key=lambda m: (releases.index(m.start.release), m.start.skip, -m.call))

    def chance(self, match: Match | None) -> float:
        """That of a coincidence. A run that several starts or calls repeat counts once."""
        runs = {end for trace in self.traces for end in trace.ends}
        if match is not None:
            runs -= {match.end, self.scanned(match)}
        ends = np.array(sorted(end[:2] for end in runs if end.perf < np.inf)).reshape(-1, 2)
        return self.published.chance(*ends.T)

    def scanned(self, match: Match) -> End:
        """How this call ended in the scan, whose tier may round differently."""
        ends = next(trace.ends for trace in self.traces if trace.start == match.start)
        return ends[match.call - 1] if match.call <= len(ends) else match.end

    def nearest(self) -> list[Trace]:
        def distance(trace: Trace) -> float:
            return min(self.published.distance(*end[:2]) for end in trace.ends)

        return sorted((trace for trace in self.traces if trace.ends), key=distance)

    def sensitivity(self, match: Match | None, nearest: list[Trace]) -> tuple[int, int]:
        """How many starts a rounding error changes, of how many: the match, or else the nearest."""
        if match is not None:
            nearest = [trace for trace in nearest if trace.start == match.start]
        tried, changed = nearest[: 1 if self.interrupted else _NUDGED_STARTS], 0
        for trace in tried:
            (again,) = self._run([trace.start], self.tier, nudged=True)
            distances = [self.published.distance(*end[:2]) for end in trace.ends]
            call = distances.index(min(distances))
            changed += len(again.ends) <= call or self.published.tells_apart(
                trace.ends[call].perf, again.ends[call].perf
            )
        return changed, len(tried)

    def confirm(self, nearest: list[Trace]) -> Match | None:
        """The first match that holds as ``nntoolbox run`` runs it, if need be on our own tier."""
        found = self.matches(self.traces, self.tier)
        if self.tier != self.usual_tier:
            # The tiers round differently, so a near miss on one may be a match on the other.
            starts = [match.start for match in found[:_NUDGED_STARTS]]
            for start in dict.fromkeys(starts + [trace.start for trace in nearest[:3]]):
                if confirmed := self.matches(self._run([start], self.usual_tier), self.usual_tier):
                    return confirmed[0]
        return next(iter(found), None)

    def look_again(self, nearest: list[Trace]) -> Match | None:
        """Where rounding matters, run many near misses as ``nntoolbox run`` runs them."""
        if self.tier == self.usual_tier or self.interrupted:
            return None
        prices = np.cumsum([trace.numpy_seconds for trace in nearest])
        starts = [trace.start for trace in nearest[: np.searchsorted(prices, _SECOND_LOOK)]]
        with Progress("reproduce, near misses", len(starts)) as progress:
            traces = self._run_in_parallel(starts, self.usual_tier, progress)
        return next(iter(self.matches(traces, self.usual_tier)), None)
