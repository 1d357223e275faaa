"""Keep laid-out arrays for later calls, since laying them out takes longer than a small job."""

from collections.abc import Hashable
from typing import Generic, TypeVar

MOST_KEYS = 16

Kept = TypeVar("Kept")


class Pool(Generic[Kept]):
    """Idle objects, by all that their layout depends on.

    An object in use is out of the pool, so threads never share one.
    """

    def __init__(self) -> None:
        self._idle: dict[Hashable, list[Kept]] = {}

    def take_out(self, key: Hashable) -> Kept | None:
        try:
            return self._idle[key].pop()
        except LookupError:
            return None

    def put_away(self, key: Hashable, kept: Kept) -> None:
        if len(self._idle) >= MOST_KEYS and key not in self._idle:
            self._idle.clear()
        self._idle.setdefault(key, []).append(kept)
