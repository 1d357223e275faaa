"""A network's input and output: their sizes, and the processing that they do unseen."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

import numpy as np

from nntoolbox.engine.task import Floats, OutputMap
from nntoolbox.toolbox.processing import STEPS, apply_steps, fit_steps, output_map, reverse_steps
from nntoolbox.values import Struct

Side = Literal["input", "output"]
Processing = Mapping[str, Mapping[str, Any]]
"""The names of processing functions, in order, with their parameters."""

PROCESS_DEFAULTS: Processing = {name: step.defaults for name, step in STEPS.items()}
UNFITTED = Struct(no_change=True)


class Port(NamedTuple):
    """One side of a network. Nothing in it is ever edited, so copies of a network share it."""

    range: Floats  # a row for each of the user's rows; none until it is configured
    processed_range: Floats  # a row for each row that the layers see
    processing: Processing
    settings: tuple[Struct, ...]  # what each function learned from the data
    example: Floats | None = None  # data that a new... constructor keeps, to fit again
    name: str = ""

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
        return partial(apply_steps, self.functions, self.settings) if self.is_active() else None

    def backward(self) -> Callable[[Floats], Floats] | None:
        return partial(reverse_steps, self.functions, self.settings) if self.is_active() else None

    def output_map(self) -> OutputMap | None:
        if not self.processing:
            return None
        return output_map(self.functions, self.settings, self.processed_size)

    def fitted(self, data: Floats, keep_example: bool) -> "Port":
        """This port with its sizes, ranges and settings taken from the data."""
        parameters = list(self.processing.values())
        with np.errstate(all="ignore"):
            settings, processed = fit_steps(self.functions, data, parameters)
        return self._replace(
            range=_row_ranges(data),
            processed_range=_row_ranges(processed),
            settings=tuple(settings),
            example=(data if data is self.example else data.copy()) if keep_example else None,
        )

    def without_idle_steps(self) -> "Port":
        steps = dict(self.steps)
        processing = {name: self.processing[name] for name in steps}
        return self._replace(processing=processing, settings=tuple(steps.values()))

    def resized(self, size: int) -> "Port":
        """This port with another number of rows, of which nothing is known."""
        ranges = np.concatenate([self.range[:size], _unknown(max(size - self.size, 0))])
        settings = (UNFITTED,) * len(self.processing)
        return Port(ranges, ranges, self.processing, settings, None, self.name)

    def with_processing(self, processing: Processing) -> "Port":
        port = self._replace(processing=processing)
        return port.resized(0) if self.example is None else port.fitted(self.example, True)


def blank_port(size: int = 0, functions: tuple[str, ...] = ()) -> Port:
    """A port that has seen no data."""
    processing = {name: PROCESS_DEFAULTS[name] for name in functions}
    return Port(_unknown(size), _unknown(size), processing, (UNFITTED,) * len(processing))


@lru_cache(maxsize=32)
def _unknown(size: int) -> Floats:
    return np.tile([-np.inf, np.inf], (size, 1))


def _row_ranges(data: Floats) -> Floats:
    ranges = np.empty((len(data), 2))
    ranges[:, 0] = np.fmin.reduce(data, axis=1)
    ranges[:, 1] = np.fmax.reduce(data, axis=1)
    return ranges
