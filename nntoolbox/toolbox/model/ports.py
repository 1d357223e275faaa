"""A network's input and output: their sizes, and the processing that they do unseen."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Any, Literal, NamedTuple

import numpy as np

from nntoolbox.engine.task import Floats, OutputMap
from nntoolbox.values import Struct

Side = Literal["input", "output"]
Processing = Mapping[str, Mapping[str, Any]]
"""The names of processing functions, in order, with their parameters."""

UNFITTED = Struct(no_change=True)


class Port(NamedTuple):
    """One side of a network. Nothing in it is ever edited, so copies of a network share it."""

    range: Floats  # a row for each of the user's rows; none until it is configured
    processed_range: Floats  # a row for each row that the layers see
    processing: Processing
    settings: tuple[Struct, ...]  # what each function learned from the data
    example: Floats | None = None  # data that a new... constructor keeps, to fit again
    name: str = ""
    listed: tuple[str, ...] = ()  # the functions before the idle ones were left out

    @property
    def size(self) -> int:
        return len(self.range)

    @property
    def processed_size(self) -> int:
        return len(self.processed_range)

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(self.processing)

    @property
    def steps(self) -> tuple[tuple[str, Struct], ...]:
        """The functions that change anything, with their settings."""
        pairs = zip(self.processing, self.settings, strict=True)
        return tuple((name, settings) for name, settings in pairs if not settings.no_change)

    def is_active(self) -> bool:
        return bool(self.processing and self.steps)

    def forward(self) -> Callable[[Floats], Floats] | None:
        """What processes data, or None if nothing would change."""
        if not self.is_active():
            return None
        return partial(_chain().apply_steps, self.functions, self.settings)

    def backward(self) -> Callable[[Floats], Floats] | None:
        if not self.is_active():
            return None
        return partial(_chain().reverse_steps, self.functions, self.settings)

    def output_map(self) -> OutputMap | None:
        if not self.processing:
            return None
        return _chain().output_map(self.functions, self.settings, self.processed_size)

    def fitted(self, data: Floats, keep_example: bool) -> "Port":
        """This port with its sizes, ranges and settings taken from the data."""
        from nntoolbox.toolbox.processing.step import row_extremes

        parameters = list(self.processing.values())
        with np.errstate(all="ignore"):
            settings, processed = _chain().fit_steps(self.functions, data, parameters)
        return self._replace(
            range=np.hstack(row_extremes(data)),
            processed_range=np.hstack(row_extremes(processed)),
            settings=tuple(settings),
            example=(data if data is self.example else data.copy()) if keep_example else None,
        )

    def without_idle_steps(self) -> "Port":
        steps = dict(self.steps)
        processing = {name: self.processing[name] for name in steps}
        listed = self.listed or self.functions
        return self._replace(processing=processing, settings=tuple(steps.values()), listed=listed)

    def resized(self, size: int) -> "Port":
        """This port with another number of rows, of which nothing is known."""
        ranges = np.concatenate([self.range[:size], _unknown(max(size - self.size, 0))])
        settings = (UNFITTED,) * len(self.processing)
        return Port(ranges, ranges, self.processing, settings, None, self.name, self.listed)

    def with_processing(self, processing: Processing) -> "Port":
        port = self._replace(processing=processing)
        return port.resized(0) if self.example is None else port.fitted(self.example, True)


@cache
def _chain() -> Any:
    """The processing functions, which a toolbox 4 script starts sooner without."""
    from nntoolbox.toolbox import processing

    return processing


@cache
def process_defaults() -> Processing:
    return {name: step.defaults for name, step in _chain().STEPS.items()}


def blank_port(size: int = 0, functions: tuple[str, ...] = ()) -> Port:
    """A port that has seen no data."""
    processing = {name: process_defaults()[name] for name in functions}
    return Port(_unknown(size), _unknown(size), processing, (UNFITTED,) * len(processing))


@lru_cache(maxsize=32)
def _unknown(size: int) -> Floats:
    return np.tile([-np.inf, np.inf], (size, 1))
