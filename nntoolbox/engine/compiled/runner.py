"""Run the epoch loop and the forward pass as compiled code."""

import ctypes
import dataclasses
import functools
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

import numpy as np
from numba.extending import overload_method

from nntoolbox.engine import evaluation
from nntoolbox.engine.batch import Layout
from nntoolbox.engine.compiled import blocking, gram, primitives, solver, team
from nntoolbox.engine.compiled.linking import INNER_OPTIONS, load, unit
from nntoolbox.engine.compiled.records import Mirrors, RecordType, matrix_words
from nntoolbox.engine.functions import transfers
from nntoolbox.engine.layers import Workspace, backward, forward
from nntoolbox.engine.loop import Method, Run, Stretch, run_epochs
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.stage import Shapes, Stage
from nntoolbox.engine.task import Architecture
from nntoolbox.engine.trainers.gauss_newton import GaussNewton
from nntoolbox.engine.trainers.line import Line
from nntoolbox.engine.trainers.line_search import descend

HELPED_FROM_SECONDS = 0.004  # in NumPy's prices; a shorter run does not repay starting a thread

# Each after the units that it calls.
_FORWARD_UNITS = (primitives.product, unit(transfers.activate), unit(forward))
_GRADIENT_UNITS: tuple[Callable[..., Any], ...] = (
    *_FORWARD_UNITS,
    unit(backward),
    primitives.add_row_products,
    gram.add_gram,
    unit(evaluation.sum_part),
    unit(evaluation.value_at),
    unit(evaluation.gradient_at),
    team.assist,
)
# For the methods that hold such a record.
_FURTHER_UNITS = {
    GaussNewton: (unit(evaluation.curvature_at), solver.prepare, solver.solve, solver.invert),
    Line: (unit(descend),),
}


@overload_method(RecordType, "start", jit_options=INNER_OPTIONS, strict=False)
def _start(self: RecordType, run: RecordType) -> Any:
    return self.dataclass.start


@overload_method(RecordType, "update", jit_options=INNER_OPTIONS, strict=False)
def _update(self: RecordType, run: RecordType) -> Any:
    return self.dataclass.update


def _further_units(record: Any) -> Iterator[Callable[..., Any]]:
    yield from _FURTHER_UNITS.get(record, ())
    for field in dataclasses.fields(record):
        if dataclasses.is_dataclass(field.type):
            yield from _further_units(field.type)


@functools.cache
def entry_for(method: type[Method]) -> Callable[..., None]:
    for function in (*_GRADIENT_UNITS, *_further_units(method)):
        load(function)
    # ctypes lets go of the interpreter lock during the call.
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3)(load(run_epochs, Run, method, Stretch))


class CompiledStage(Stage):
    """The numbers live in the records' mirrors, which point at the same arrays."""

    LAYOUT: ClassVar = Layout(padded_matrix, blocking.cut, gram.make_gram)
    SPEED: ClassVar = 4.0

    def __init__(self, architecture: Architecture, method: type[Method], shapes: Shapes) -> None:
        self._entry, self._mirrors = entry_for(method), Mirrors()
        super().__init__(architecture, method, shapes)
        records = self.run, self.method, Stretch(np.empty((0, 0)))
        self._addresses = [ctypes.addressof(self.numbers(record)) for record in records]
        self._stretch = self.numbers(records[-1])

    def numbers(self, record: Any) -> Any:
        return self._mirrors.of(record)

    def working(self, seconds: float, threads: int | None) -> AbstractContextManager[Any]:
        if seconds < HELPED_FROM_SECONDS or threads == 1 or len(self.run.data.parts) == 1:
            return nullcontext()
        return team.helpers(self.batches, Mirrors(self._mirrors), threads)

    def advance(self, table: Matrix) -> None:
        self._stretch.table = matrix_words(table)
        self._entry(*self._addresses)


class CompiledForward:
    """The forward pass through a workspace of padded arrays, as a function of no arguments."""

    def __init__(self, workspace: Workspace) -> None:
        for function in _FORWARD_UNITS:
            load(function)
        self._entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(load(forward))
        self._mirrors = Mirrors()
        self._address = ctypes.addressof(self._mirrors.of(workspace))

    def __call__(self) -> None:
        self._entry(self._address)
