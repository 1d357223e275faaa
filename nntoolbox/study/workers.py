"""Share a study's runs among joblib's workers, with a progress bar and a clean Ctrl-C."""

import math
import sys
import warnings
from collections.abc import Callable, Iterable, Sized
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import joblib
from joblib.parallel import get_active_backend

from nntoolbox.engine import selection
from nntoolbox.messages import in_notebook
from nntoolbox.toolbox.arguments import as_number
from nntoolbox.toolbox.training.progress import PATIENCE_SECONDS

Piece = TypeVar("Piece", bound=Sized)

PIECE_SECONDS = 0.05  # long beside joblib's overhead, and short for the bar and for Ctrl-C


def study_engine() -> str:
    """The engine for a whole study."""
    if selection.selected_engine() == "numpy":
        return "numpy"
    return "compiled"


class Workers(NamedTuple):
    """The number and kind of joblib's workers. A backend that the user set overrides the kind."""

    jobs: int
    prefer: str

    @classmethod
    def chosen(cls, jobs: int | None, prefer: str, worthwhile: bool, caller: str) -> "Workers":
        """The workers that the user asked for, or else all cores if the job is long enough."""
        if jobs is None:
            jobs = get_active_backend()[1]
        if jobs is None:
            overruled = get_active_backend("threads")[0] is get_active_backend("processes")[0]
            return cls(-1 if worthwhile or overruled else 1, prefer)
        if not (number := as_number(jobs, caller, "jobs")).is_integer() or not number:
            raise ValueError(
                f"{caller}: jobs must be a number of workers, or -1 for all cores, not {jobs!r}."
            )
        return cls(int(number), prefer)

    def number(self) -> int:
        return get_active_backend(self.prefer)[0].effective_n_jobs(self.jobs)

    def piece_size(self, runs: int, seconds_each: float) -> int:
        """How many of so many runs to hand out at a time. Most end before their limit."""
        workers = self.number()
        size = max(min(PIECE_SECONDS / seconds_each, runs / (4 * workers)), runs / 500, 1)
        rounds = math.ceil(runs / (size * workers))  # whole ones, so that all finish together
        return math.ceil(runs / (rounds * workers)) if runs else 1

    def gather(
        self, work: Callable[..., Piece], tasks: Iterable[tuple[Any, ...]], progress: "Progress"
    ) -> list[Piece]:
        """What `work` gives for each task, in any order. After Ctrl-C, those that had finished."""
        streams = get_active_backend(self.prefer)[0].supports_return_generator
        parallel = joblib.Parallel(
            self.jobs,
            prefer=self.prefer,
            return_as="generator_unordered" if streams else "list",
            batch_size=1,
        )
        pieces: list[Piece] = []
        arriving = None
        try:
            arriving = parallel(joblib.delayed(work)(*task) for task in tasks)
            for piece in arriving:
                pieces.append(piece)
                progress.advance(len(piece))
        except KeyboardInterrupt:
            progress.interrupted = True
            with warnings.catch_warnings(action="ignore"):  # of the tasks that it cancels
                del arriving
        return pieces


class Progress:
    """A bar that appears once the work has lasted a while, if somebody is watching."""

    def __init__(self, label: str, total: int) -> None:
        self.interrupted = False
        self._label, self._total, self.remaining = label, total, total
        self._console, self._began = sys.stderr, perf_counter()
        self._bar: Any = None

    def advance(self, runs: int) -> None:
        self.remaining -= runs
        if self._bar is not None:
            self._bar.update(runs)
        elif perf_counter() - self._began > PATIENCE_SECONDS:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=self._label,
                total=self._total,
                initial=self._total - self.remaining,
                unit=" runs",
                bar_format="{l_bar}{bar:10}{r_bar}",  # a terminal's ^C must fit on its line
                leave=False,
                file=self._console,
                disable=False if in_notebook() else None,
            )

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
