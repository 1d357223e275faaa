"""The steps of a search through the random stream: probe the script, scan it, judge a find."""

from collections.abc import Iterator, Sequence
from time import perf_counter, process_time, sleep
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.selection import selected_engine
from nntoolbox.release_names import MATLABS
from nntoolbox.study.published import PRINTED, Published
from nntoolbox.study.script_runs import End, Program, Request, Start, Trace, trace_all
from nntoolbox.study.workers import PIECE_SECONDS, Progress, Workers

MOST_EPOCHS = 1_000_000  # of one start, over all its calls, before the search gives it up
SURE_BELOW = 0.05  # the chance of a coincidence
_PROBES = (0, 97, 1, *range(2, 12))  # the first few that work show how the program behaves
_ENOUGH_PROBES = 3
_SECONDS_FOR_PROCESSES = 8  # each must import the engine and translate the script first
_LONG_SEARCH = 1  # estimated seconds of training for one release; a script takes longer
_OFFSETS_A_ROUND = 100
_NUDGED_STARTS = 10
_CLOCK_TICK = 0.02  # seconds, after which sum(100 * clock) is another seed
# Unless the user asks for it, the output is searched only where a find there would mean something.
_MOST_NUMBERS_UNASKED, _MOST_CHANCE_UNASKED = 100, 0.5
_MOST_CHARACTERS_UNASKED = 10_000  # laying out more of them would slow every start


class Match(NamedTuple):
    """A `train` call that ends with the published figure, or a run that prints it."""

    published: Published
    start: Start
    call: int  # from 1
    end: End


class Search:
    """Runs one program from many starts, and keeps their traces.

    `sought` holds the figure once for each place where it may be, the likelier first.
    """

    def __init__(
        self, program: Program, sought: list[Published], jobs: int | None, patience: int | None
    ) -> None:
        self.program, self.sought, self._jobs = program, sought, jobs
        self.traces: list[Trace] = []
        self.fixed: set[str] = set()  # the releases under which skipping changes nothing
        self.is_unrepeatable = self.interrupted = False
        self.engine = selected_engine()
        self._given_patience, self.patience = patience, patience or MOST_EPOCHS
        self._probes: dict[str, list[Trace]] = {}
        self._seconds_each = np.inf

    @property
    def releases(self) -> list[str]:
        """The releases under which the program works, with the most likely first."""
        return list(self._probes)

    def _request(self, nudged: bool = False) -> Request:
        printed = next((each for each in self.sought if each.field == PRINTED), None)
        field = next((each.field for each in self.sought if each.field != PRINTED), "perf")
        return Request(field, printed, self.engine, self.patience, nudged)

    def _run(self, start: Start, nudged: bool = False) -> Trace:
        return trace_all(self.program, [start], self._request(nudged))[0]

    def has_result(self, trace: Trace) -> bool:
        return any(trace.ends_for(published) for published in self.sought)

    def measures_anything(self) -> bool:
        """Whether any probe gave a training error or a printed number to compare."""
        probes = [trace for traces in self._probes.values() for trace in traces]
        return any(trace.has_error or trace.printed for trace in probes)

    def probe(self, release: str) -> Trace | None:
        """Try a few starts. If none of them has a result, give the first, which shows why."""
        tried: list[Trace] = []
        for skip in _PROBES:
            tried.append(self._run(Start(release, skip)))
            if len(self.sought) > 1 and _prints_much(tried[-1]):
                self.sought = self.sought[:1]
            worked = list(filter(self.has_result, tried))
            if len(worked) == _ENOUGH_PROBES or sum(trace.gave_up for trace in tried) > 2:
                break
        if not worked:
            return tried[0]
        self._probes[release] = worked
        if len(tried) > 1 and len({trace.outcome() for trace in tried}) == 1:
            self.fixed.add(release)
        return None

    def drop_too_old(self) -> None:
        """Leave out the releases that cannot make, or load, the program's networks."""
        ages = list(MATLABS)
        possible = {
            release: probes
            for release, probes in self._probes.items()
            if all(ages.index(used) <= ages.index(release) for used in probes[0].releases)
        }
        self._probes = possible or self._probes

    def scan(self, offsets: int) -> None:
        """Run the offsets under each release whose probes worked, until there is a sure find."""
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
        if self._given_patience is None:
            allowed = max(trace.epochs_allowed for trace in probes)
            self.patience = int(max(min(100 * allowed, MOST_EPOCHS), 2 * allowed)) or MOST_EPOCHS
        self._time(probes[0])
        seconds = offsets * float(np.mean([trace.seconds for trace in probes]))
        is_long = seconds > _LONG_SEARCH or not seconds  # without train, there is no estimate
        with Progress("reproduce", len(starts)) as progress:
            for more in self._rounds(starts, is_long):
                self.traces += self._run_in_parallel(more, progress)
                match = self.best_match()
                if self.interrupted or (match and self.chance(match.published, match) < SURE_BELOW):
                    break

    def _rounds(self, starts: list[Start], is_long: bool) -> Iterator[list[Start]]:
        """The starts, in the groups in which they are tried.

        A short search takes one release at a time. A long one takes the early offsets of all
        releases first.
        """
        if not is_long:
            for release in self._probes:
                yield [start for start in starts if start.release == release]
            return
        done, least = 0, _OFFSETS_A_ROUND * len(self._probes)
        while more := starts[done : done + max(least, done // 2)]:
            yield more
            done += len(more)

    def _repeats(self, probe: Trace) -> bool:
        """Whether the program begins in the same way when the start is run again."""
        sleep(_CLOCK_TICK)
        again = self._run(probe.start)
        if not probe.ends:
            return again.outcome() == probe.outcome()
        return bool(again.ends) and again.ends[0].origin == probe.ends[0].origin

    def _time(self, probe: Trace) -> None:
        """Time a run. The time only chooses the number of workers, and never changes a result."""
        for repeat in range(10):  # the first few are slow, until Python has warmed up
            if repeat and self._seconds_each > PIECE_SECONDS / 10:
                break
            began, used = perf_counter(), process_time()
            self._run(probe.start)
            # Time spent waiting for a core is no reason for more workers. Windows counts the
            # processor's time too coarsely to see a short run.
            seconds = process_time() - used or np.inf
            self._seconds_each = min(perf_counter() - began, seconds, self._seconds_each)

    def _run_in_parallel(self, starts: list[Start], progress: Progress) -> list[Trace]:
        seconds = self._seconds_each
        worthwhile = len(starts) > 1 and progress.remaining * seconds > _SECONDS_FOR_PROCESSES
        workers = Workers.chosen(self._jobs, "processes", worthwhile, "reproduce")
        size = workers.piece_size(len(starts), seconds / 4)  # each piece first winds the stream on
        tasks = (
            (self.program, starts[first : first + size], self._request())
            for first in range(0, len(starts), size)
        )
        pieces = workers.gather(trace_all, tasks, progress)
        self.interrupted |= progress.interrupted
        traces = {trace.start: trace for piece in pieces for trace in piece}
        return [traces[start] for start in starts if start in traces]

    def matches(self, published: Published, traces: Sequence[Trace]) -> list[Match]:
        """The calls that end with the figure, with the most likely first.

        A match is more likely under the first release, early in the stream, and in a late call.
        """
        found = [
            Match(published, trace.start, call, end)
            for trace in traces
            for call, end in enumerate(trace.ends_for(published), 1)
            if published.fits(end.perf, end.epochs)
        ]
        releases = self.releases
        return sorted(found, key=lambda m: (releases.index(m.start.release), m.start.skip, -m.call))

    def best_match(self) -> Match | None:
        """The likeliest match in the place where a coincidence is least likely."""
        candidates = []
        for place, published in enumerate(self.sought):
            for match in self.matches(published, self.traces)[:1]:
                chance = self.chance(published, match)
                if place == 0 or chance < _MOST_CHANCE_UNASKED:
                    candidates.append((chance >= SURE_BELOW, place, match))
        return min(candidates)[-1] if candidates else None

    def releases_that_fit(self, match: Match) -> list[str]:
        """Every release under which the match's skip gives the figure, oldest first."""
        known = {trace.start: trace for trace in self.traces}
        starts = [Start(release, match.start.skip) for release in self.releases]
        traces = [known.get(start) or self._run(start) for start in starts]
        fitting = {each.start.release for each in self.matches(match.published, traces)}
        return [release for release in MATLABS if release in fitting]

    def chance(self, published: Published, match: Match | None) -> float:
        """The chance of a coincidence. A run that several starts or calls repeat counts once."""
        runs = {end for trace in self.traces for end in trace.ends_for(published)}
        if match is not None:
            runs -= {match.end}
        ends = np.array(sorted(end[:2] for end in runs if end.perf < np.inf)).reshape(-1, 2)
        return published.chance(ends[:, 0], ends[:, 1], is_found=match is not None)

    def nearest(self, published: Published) -> list[Trace]:
        """The traces that have a result in this place, from the nearest to the farthest."""
        traces = (trace for trace in self.traces if trace.ends_for(published))
        return sorted(traces, key=lambda trace: min(trace.distances(published)))

    def nearest_place(self) -> Published:
        """The place in which some run came nearest to the figure."""

        def distance(published: Published) -> float:
            distances = (each for trace in self.traces for each in trace.distances(published))
            return min(distances, default=np.inf)

        return min(filter(self.nearest, self.sought), key=distance)

    def sensitivity(self, published: Published, traces: list[Trace]) -> tuple[int, int]:
        """Run the first few starts again with a rounding error added.

        The result is how many of them changed, and how many were tried.
        """
        tried, changed = traces[: 1 if self.interrupted else _NUDGED_STARTS], 0
        for trace in tried:
            again = self._run(trace.start, nudged=True).ends_for(published)
            call = int(np.argmin(trace.distances(published)))
            changed += len(again) <= call or published.tells_apart(
                trace.ends_for(published)[call].perf, again[call].perf
            )
        return changed, len(tried)


def _prints_much(trace: Trace) -> bool:
    many_numbers = trace.numbers_printed > _MOST_NUMBERS_UNASKED
    return many_numbers or trace.characters_before > _MOST_CHARACTERS_UNASKED
