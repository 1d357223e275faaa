"""The history of a run, which grows as the epochs come."""

from time import perf_counter

import numpy as np

from nntoolbox.engine.loop import State
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.task import History, Observer, Stop

_SHARED = tuple("gradient" if name == "gradient_norm" else name for name in State.SERIES)
_FIRST_ROOM = 65_536  # epochs; the limit may be far more than a run will use
_DOUBLES_FROM = 1_000_000  # Windows counts even untouched room against its memory


class Recorder:
    """Collects the history stretch by stretch, and keeps the time spent in training."""

    def __init__(
        self, series: tuple[str, ...], most_entries: float, observer: Observer | None
    ) -> None:
        self.seconds = self._stretch_seconds = 0.0
        self._names = (*_SHARED, *series, "epoch", "seconds")
        self._most_entries, self._observer = most_entries, observer
        self._table = np.empty((len(self._names), int(min(most_entries, _FIRST_ROOM))))
        self._used, self._last_reading = 0, perf_counter()

    def read_clock(self) -> float:
        """The length of the stretch that has just ended."""
        now = perf_counter()
        self._stretch_seconds, self._last_reading = now - self._last_reading, now
        self.seconds += self._stretch_seconds
        return self._stretch_seconds

    def room(self, epochs: float) -> Matrix:
        """Columns for the next epochs: at least one, and at most this many."""
        used = self._used
        if used == self._table.shape[1]:
            wanted = used * (8 if used < _DOUBLES_FROM else 2)
            larger = np.empty((len(self._names), int(min(wanted, self._most_entries))))
            larger[:, :used] = self._table
            self._table = larger
        return self._table[:, used : used + int(epochs)]

    def add(self, count: int, stop: Stop) -> None:
        """Take in the first so many columns of the last `room`."""
        first, self._used = self._used, self._used + count
        stretch = self._table[:, first : self._used]
        epochs, seconds = stretch[-2], stretch[-1]
        epochs[:] = np.arange(first, self._used, dtype=np.float64)
        # The clock is read once a stretch, so its epochs share the time evenly.
        np.subtract(epochs, self._used - 1.0, seconds)
        seconds *= self._stretch_seconds / count
        seconds += self.seconds
        if self._observer is not None:
            self._observer(dict(zip(self._names, stretch, strict=True)), stop)

    def history(self) -> History:
        table = self._table[:, : self._used]
        if 2 * self._used < self._table.shape[1]:
            table = table.copy()
        return dict(zip(self._names, table, strict=True))
