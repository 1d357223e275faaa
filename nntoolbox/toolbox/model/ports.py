"""A network's inputs and outputs: their sizes, and the processing that they do unseen."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any, Literal, NamedTuple

import numpy as np

from nntoolbox.engine.task import Floats, OutputMap
from nntoolbox.toolbox.arguments import split_rows
from nntoolbox.toolbox.model.caching import remembered
from nntoolbox.values import Struct

Process = Callable[[Floats], Floats]
Side = Literal["input", "output"]
Processing = Mapping[str, Mapping[str, Any]]
"""The names of processing functions, in order, with their parameters."""

UNFITTED = Struct(no_change=True)


class Feedback(NamedTuple):
    """How an output returns into the network."""

    mode: str = "none"  # "open" if the user supplies it as an input, "closed" if the network does
    input: int = 0  # that input's number, while the loop is open
    delay: int = 0  # how many steps early the output comes


class Port(NamedTuple):
    """One input or output. Nothing in it is ever edited, so copies of a network share it."""

    range: Floats  # a row for each of the user's rows; none until it is configured
    processed_range: Floats  # a row for each row that the layers see
    processing: Processing
    settings: tuple[Struct, ...]  # what each function learned from the data
    example: Floats | None = None  # data that a new... constructor keeps, to fit again
    name: str = ""
    listed: tuple[str, ...] = ()  # the functions before the idle ones were left out
    feedback: Feedback = Feedback()  # of an output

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
        return tuple([(name, settings) for name, settings in pairs if not settings.no_change])

    def forward(self) -> Process | None:
        """What processes data, or None if nothing would change."""
        if not self.processing or not (steps := self.steps):
            return None
        return _chain().only_scale(steps) or partial(
            _chain().apply_steps, self.functions, self.settings
        )

    def backward(self) -> Process | None:
        if not self.processing or not (steps := self.steps):
            return None
        if scale := _chain().only_scale(steps):
            return scale.reverse()
        return partial(_chain().reverse_steps, self.functions, self.settings)

    def output_map(self) -> OutputMap | None:
        if not self.processing:
            return None
        return _output_map(self.processing, self.settings, self.processed_range)

    def fitted(self, data: Floats, keep_example: bool) -> "Port":
        """This port with its sizes, ranges and settings taken from the data."""
        from nntoolbox.toolbox.processing.step import row_extremes

        parameters = list(self.processing.values())
        with np.errstate(all="ignore"):
            settings, processed = _chain().fit_steps(self.functions, data, parameters)
        example = None
        if keep_example:
            example = data if data is self.example else data.copy()
        return self._replace(
            range=np.hstack(row_extremes(data)),
            processed_range=np.hstack(row_extremes(processed)),
            settings=tuple(settings),
            example=example,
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
        return self._replace(range=ranges, processed_range=ranges, settings=settings, example=None)

    def without_feedback(self) -> "Port":
        return self._replace(feedback=Feedback())

    def as_input(self, name: str) -> "Port":
        """The input that this output feeds."""
        return self._replace(name=name, feedback=Feedback())

    def with_processing(self, processing: Processing) -> "Port":
        port = self._replace(processing=processing)
        if self.example is None:
            return port.resized(0)
        return port.fitted(self.example, True)


def stacked(functions: Sequence[Process | None], sizes: Sequence[int]) -> Process | None:
    """One function that applies each of these to its own rows of a matrix.

    None stands for a function that changes nothing.
    """
    if len(functions) == 1:
        return functions[0]
    if not any(functions):
        return None

    def process(data: Floats) -> Floats:
        pairs = zip(functions, split_rows(data, sizes), strict=True)
        return np.concatenate([function(rows) if function else rows for function, rows in pairs])

    return process


@remembered
def _output_map(
    processing: Processing, settings: tuple[Struct, ...], ranges: Floats
) -> OutputMap | None:
    return _chain().output_map(tuple(processing), settings, len(ranges))


def stacked_output_map(ports: Sequence[Port]) -> OutputMap | None:
    """The linear map from the output layers to the user's units, with all outputs stacked."""
    maps = [port.output_map() for port in ports]
    if len(maps) == 1:
        return maps[0]
    if not any(maps):
        return None
    rows, scales, offsets, first = [], [], [], 0
    for port, own in zip(ports, maps, strict=True):
        own = own or OutputMap(np.arange(port.size), np.ones(port.size), np.zeros(port.size))
        rows.append(first + own.rows)
        scales.append(own.scale)
        offsets.append(own.offset)
        first += port.size
    return OutputMap(np.concatenate(rows), np.concatenate(scales), np.concatenate(offsets))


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


def port_with_ranges(ranges: Floats) -> Port:
    """A port without processing, as toolbox 4's constructors make it from ``minmax(p)``."""
    return Port(ranges, ranges, {}, (), example=ranges)


def unit_ranges(size: int) -> Floats:
    """Toolbox 4 takes an input of which nothing is known to run from 0 to 1."""
    return np.tile([0.0, 1.0], (size, 1))


@lru_cache(maxsize=32)
def _unknown(size: int) -> Floats:
    return np.tile([-np.inf, np.inf], (size, 1))
