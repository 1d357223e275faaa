"""Decide, by the clock, when helper threads work on a training run.

Threads never change a result, so the clock may decide. Helpers join only a run that has lasted
long enough to repay starting them. They leave, and stay away for a while, unless they make it
clearly faster: another program may hold the other cores, or the work may not divide well.
"""

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import NamedTuple

from nntoolbox.engine import machine

HELPED_FROM_SECONDS = 0.0005  # of a run; starting a thread takes about a tenth of that
SURE_FROM_SECONDS = 0.001  # of an epoch, which is then too long to try without helpers first
JUDGED_AFTER_SECONDS = 0.003
LEAST_GAIN = 1.15
FIRST_REST, LONGEST_REST = 0.03, 2.0  # seconds


class Team(NamedTuple):
    most_threads: int  # the caller's own included
    start: Callable[[int], Callable[[], None]]  # for so many threads in all; the result ends them


class Helpers:
    """The helpers of one size of job, and what earlier runs have shown about them."""

    def __init__(self, team: Team) -> None:
        self._team = team
        self._dismiss: Callable[[], None] | None = None
        self._pace_alone = inf  # seconds an epoch
        self._last_run_seconds = self._helped_seconds = self._helped_epochs = 0.0
        self._rest, self._resting_until = FIRST_REST, 0.0

    def before_stretch(self, run_seconds: float, pace: float, threads: int | None) -> float:
        """Start helpers if they are due. Return the longest that the next stretch should take."""
        if self._dismiss is not None or threads == 1 or perf_counter() < self._resting_until:
            return inf
        expected = max(run_seconds, self._last_run_seconds) if self._pace_alone < inf else 0.0
        if expected < HELPED_FROM_SECONDS and pace < SURE_FROM_SECONDS:
            return HELPED_FROM_SECONDS
        most = self._team.most_threads
        count = machine.claim_cores(self, min(threads or most, most))
        if count > 1:
            self._dismiss = self._team.start(count)
        return inf

    def after_stretch(self, seconds: float, epochs: int) -> None:
        if self._dismiss is None:
            # Delays only ever add time, so a slower reading counts for little.
            self._pace_alone = min(seconds / epochs, 1.1 * self._pace_alone)
            return
        self._helped_seconds += seconds
        self._helped_epochs += epochs
        if self._helped_seconds < JUDGED_AFTER_SECONDS:
            return
        if self._helped_seconds * LEAST_GAIN <= self._helped_epochs * self._pace_alone:
            self._rest = max(self._rest / 2, FIRST_REST)
        else:
            self._leave()
            self._resting_until = perf_counter() + self._rest
            self._rest = min(2 * self._rest, LONGEST_REST)
        self._helped_seconds = self._helped_epochs = 0.0

    def after_run(self, seconds: float) -> None:
        self._last_run_seconds = seconds
        self._leave()

    def _leave(self) -> None:
        if self._dismiss is not None:
            self._dismiss()
            self._dismiss = None
        machine.release_cores(self)
