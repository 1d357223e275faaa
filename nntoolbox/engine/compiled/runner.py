"""Run the epoch loop and the forward pass as compiled code."""

import ctypes
import functools
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, ClassVar

from numba.extending import overload_method

from nntoolbox.engine import evaluation
from nntoolbox.engine.batch import CURVATURE, VALUE, Layout
from nntoolbox.engine.compiled import gram, primitives, solver, team
from nntoolbox.engine.compiled.linking import INNER_OPTIONS, load, unit
from nntoolbox.engine.compiled.records import Mirrors, RecordType
from nntoolbox.engine.layers import Workspace, backward, forward
from nntoolbox.engine.loop import Method, Run, run_epochs
from nntoolbox.engine.memory import CACHE_LINE, padded_matrix, round_up
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.task import Architecture

HELPED_FROM_SECONDS = 0.004  # in NumPy's prices; a shorter run does not repay starting a thread

# Each after the units that it calls.
_FORWARD_UNITS = (primitives.product, unit(forward))
_GRADIENT_UNITS = (
    *_FORWARD_UNITS,
    unit(backward),
    primitives.row_products,
    gram.add_pairs,
    unit(evaluation.sum_part),
    unit(evaluation.value_at),
    unit(evaluation.gradient_at),
    team.assist,
)
_CURVATURE_UNITS = (*_GRADIENT_UNITS, unit(evaluation.curvature_at), solver.factor)


@overload_method(RecordType, "start", jit_options=INNER_OPTIONS, strict=False)
def _start(self: RecordType, run: RecordType) -> Any:
    return self.dataclass.start


@overload_method(RecordType, "update", jit_options=INNER_OPTIONS, strict=False)
def _update(self: RecordType, run: RecordType) -> Any:
    return self.dataclass.update


def _cut(architecture: Architecture, samples: int, order: int) -> tuple[int, int]:
    weights, neurons = architecture.weight_count(), sum(architecture.sizes)
    nanoseconds = samples * (weights * (0.02 if order == VALUE else 0.05) + neurons * 0.45)
    if order == CURVATURE:
        nanoseconds += samples * weights**2 * 0.008
    parts = 1
    if nanoseconds > 1.5e3 and samples >= 32:
        parts = 2
    while (
        parts < 8
        and nanoseconds > parts * 4e5
        and samples >= 512 * parts
        and (order != CURVATURE or parts * weights**2 < 4e6)
    ):
        parts *= 2
    widest = 256
    blocks = round_up(-(-samples // widest), parts)
    width = round_up(-(-samples // blocks), CACHE_LINE)
    return width, min(parts, -(-samples // width))


LAYOUT = Layout(padded_matrix, _cut, gram.make_gram)


@dataclass(slots=True)
class Table:
    entries: Matrix  # inside a record, since C passes structures its own way


def _advance(run: Run, method: Method, table: Table) -> None:
    run_epochs(run, method, table.entries)


@functools.cache
def entry_for(method: type[Method]) -> Callable[..., None]:
    for function in _CURVATURE_UNITS if method.ORDER == CURVATURE else _GRADIENT_UNITS:
        load(function)
    # ctypes lets go of the interpreter lock during the call.
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3)(load(_advance, Run, method, Table))


class CompiledRunner:
    """Takes over a run, at its start or in its course. The arrays stay where they are."""

    SPEED: ClassVar = 4.0

    def __init__(self, run: Run, method: Method, threads: int | None, lasting: Mirrors) -> None:
        self._entry, self._threads = entry_for(type(method)), threads
        self._batches = [run.data, *run.validation_data, *run.test_data]
        for batch in self._batches:
            lasting.of(batch)
        self._mirrors = Mirrors(lasting)
        self.run, self._method = self._mirrors.of(run), self._mirrors.of(method)

    def working(self, seconds: float) -> AbstractContextManager[Any]:
        threads = self._threads if seconds >= HELPED_FROM_SECONDS else 1
        return team.helpers(self._batches, self._mirrors, threads)

    def advance(self, table: Matrix) -> None:
        mirrors = Mirrors()
        self._entry(*map(ctypes.addressof, (self.run, self._method, mirrors.of(Table(table)))))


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
