"""All the records that one shape of job needs.

Laying them out takes longer than a small training does, and searches train the same shape
thousands of times. So small stages are kept, and each run sets all that it reads.
"""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

import numpy as np

from nntoolbox.engine import blas
from nntoolbox.engine.batch import NUMPY_LAYOUT, Shape, empty_batch
from nntoolbox.engine.contents import Contents, fill
from nntoolbox.engine.loop import Method, Run, Stretch, run_epochs
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.task import Architecture, Floats
from nntoolbox.engine.trainers import blank

Shapes = tuple[Shape | None, ...]  # of the training, validation and test sets

MOST_KEPT, LARGEST_KEPT = 16, 300_000  # stages, and numbers in the data and matrices of one

# NumPy's floats overflow and divide by zero as compiled code does, where Python's raise.
_CONVERSIONS: dict[Any, Any] = {float: np.float64, int: int, bool: bool}


class Stage:
    """The NumPy tier's stage, and the base of the compiled tier's."""

    LAYOUT: ClassVar = NUMPY_LAYOUT
    SPEED: ClassVar = 1.0  # roughly, beside the NumPy tier's

    def __init__(self, architecture: Architecture, method: type[Method], shapes: Shapes) -> None:
        self.key = type(self), architecture, method, shapes
        data, validation, test = (
            [empty_batch(architecture, shape, self.LAYOUT)] if shape else [] for shape in shapes
        )
        self.batches = [*data, *validation, *test]
        count = architecture.weight_count()
        self.method: Method = blank(method, count)
        self.run: Run = blank(Run, count, data=data[0], validation_data=validation, test_data=test)
        self.size = count**2 + sum(batch.inputs.size + batch.targets.size for batch in self.batches)
        self._loaded: object = None
        self._defaults, self._settings = [], []
        for record, field in self._leaves():
            if field.default is not dataclasses.MISSING:
                self._defaults.append((self.numbers(record), field.name, field.default))
            elif field.type in _CONVERSIONS:
                self._settings.append((self.numbers(record), field.name, _CONVERSIONS[field.type]))

    def numbers(self, record: Any) -> Any:
        """The object whose attributes are this record's numbers."""
        return record

    def load(self, sets: Sequence[Contents | None]) -> None:
        if sets is not self._loaded:
            for batch, contents in zip(self.batches, filter(None, sets), strict=True):
                fill(batch, contents, self.numbers(batch))
            self._loaded = sets

    def start(self, weights: Floats, settings: Mapping[str, float]) -> None:
        self.run.weights[:] = weights
        for numbers, name, value in self._defaults:
            setattr(numbers, name, value)
        for numbers, name, convert in self._settings:
            setattr(numbers, name, convert(settings[name]))

    def take_over(self, other: "Stage") -> None:
        """Go on with the run of a NumPy stage."""
        for (record, field), (source, _) in zip(self._leaves(), other._leaves(), strict=True):
            value = getattr(source, field.name)
            if field.type in _CONVERSIONS:
                setattr(self.numbers(record), field.name, _CONVERSIONS[field.type](value))
            else:
                getattr(record, field.name)[:] = value

    def working(self, seconds: float, threads: int | None) -> AbstractContextManager[Any]:
        """The context for stretches that would take NumPy up to this long."""
        count = len(self.run.weights)
        splits = count * max(self.run.data.width, count) >= blas.SPLITS_ANYTHING_FROM
        return blas.one_thread() if splits else nullcontext()

    @np.errstate(all="ignore")
    def advance(self, table: Matrix) -> None:
        run_epochs(self.run, self.method, Stretch(table))

    def _leaves(self, *records: Any) -> Iterator[tuple[Any, dataclasses.Field[Any]]]:
        """The numbers and arrays of the run and the method, without the batches."""
        for record in records or (self.run, self.method):
            for field in dataclasses.fields(record):
                value = getattr(record, field.name)
                if not dataclasses.is_dataclass(value) and not isinstance(value, list):
                    yield record, field
                elif record is not self.run:
                    yield from self._leaves(value)


# A stage in use is out of this table, so threads never share one.
_kept: dict[Any, list[Stage]] = {}


def take_out(
    kind: type[Stage], architecture: Architecture, method: type[Method], shapes: Shapes
) -> Stage:
    try:
        return _kept[kind, architecture, method, shapes].pop()
    except LookupError:
        return kind(architecture, method, shapes)


def put_away(stage: Stage) -> None:
    if stage.size <= LARGEST_KEPT:
        if stage.key not in _kept and len(_kept) >= MOST_KEPT:
            _kept.clear()
        _kept.setdefault(stage.key, []).append(stage)
