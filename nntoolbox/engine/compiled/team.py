"""Threads that share the parts of an evaluation.

An epoch can be shorter than waking a thread takes, so helpers poll, in compiled code, for as long
as a run lasts. Whoever claims a part first sums it, so a helper that gets no core is not missed.
"""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import llvmlite.binding as llvm
from numba.core import types
from numba.extending import intrinsic

from nntoolbox.engine import cores, evaluation
from nntoolbox.engine.batch import Batch
from nntoolbox.engine.compiled import simd
from nntoolbox.engine.compiled.linking import body, kernel, load
from nntoolbox.engine.compiled.records import Mirrors, field_address
from nntoolbox.engine.evaluation import sum_part

PATIENCE = 20_000  # polls before a waiting thread offers its core to others

if sys.platform == "win32":
    _system_yield = ctypes.windll.kernel32.SwitchToThread
else:
    _system_yield = ctypes.CDLL(None).sched_yield
llvm.add_symbol("nntoolbox.yield", ctypes.cast(_system_yield, ctypes.c_void_p).value)


@intrinsic
def _offer_core(context: Any) -> Any:
    def emit(context: Any, builder: simd.Builder, *_: Any) -> simd.Value:
        return simd.call(builder, "nntoolbox.yield", returns=simd.LANE)

    return types.int32(), emit


@intrinsic
def _read(context: Any, pointer: Any) -> Any:
    def emit(context: Any, builder: simd.Builder, signature: Any, values: Any) -> simd.Value:
        return builder.load_atomic(values[0], "acquire", 8)

    return types.int64(pointer), emit


@intrinsic
def _raise_to(context: Any, pointer: Any, number: Any) -> Any:
    """Set a counter to at least this number, and return what it was."""

    def emit(context: Any, builder: simd.Builder, signature: Any, values: Any) -> simd.Value:
        return builder.atomic_rmw("max", values[0], values[1], "acq_rel")

    return types.int64(pointer, types.int64), emit


@kernel
def _sum_unclaimed(batch: Batch, request: int, first: int) -> None:
    count = len(batch.parts)
    for index in range(first, first + count):
        part = batch.parts[index if index < count else index - count]
        claimed = field_address(part, "claimed")
        if _read(claimed) < request and _raise_to(claimed, request) < request:
            sum_part(batch, part)
            _raise_to(field_address(part, "finished"), request)


@body(evaluation.sum_parts)
def _sum_parts(batch: Batch) -> None:
    if len(batch.parts) == 1:
        sum_part(batch, batch.parts[0])
        return
    request = batch.request + 1
    _raise_to(field_address(batch, "request"), request)
    _sum_unclaimed(batch, request, 0)
    polls = 0
    for part in batch.parts:
        while _read(field_address(part, "finished")) < request:
            polls += 1
            if polls > PATIENCE:
                _offer_core()


@dataclass(slots=True)
class Helper:
    batches: list[Batch]
    seat: float  # from 0 to 1: starting at the same parts each time keeps them in its cache
    dismissed: int = 0


def assist(helper: Helper) -> None:
    seen = polls = 0
    while not _read(field_address(helper, "dismissed")):
        requests = 0
        for batch in helper.batches:
            requests += _read(field_address(batch, "request"))
        polls = polls + 1 if requests == seen else 0
        if polls > PATIENCE:
            _offer_core()
        elif polls == 0:
            seen = requests
            for batch in helper.batches:
                request = _read(field_address(batch, "request"))
                _sum_unclaimed(batch, request, int(helper.seat * len(batch.parts)))


def _serve(address: int, seat: Any, mirrors: Mirrors) -> None:
    """Holding the mirrors keeps them alive even if a second Ctrl-C cuts the join short."""
    ctypes.CFUNCTYPE(None, ctypes.c_void_p)(address)(ctypes.addressof(seat))


@contextmanager
def helpers(batches: list[Batch], mirrors: Mirrors, threads: int | None) -> Iterator[None]:
    """Have spare cores help with these batches, up to a number of threads in all."""
    shared, parts = [batch for batch in batches if len(batch.parts) > 1], len(batches[0].parts)
    with cores.claim(min(threads or parts, parts)) as count:
        seats = [mirrors.of(Helper(shared, seat / count)) for seat in range(1, count)]
        started = []
        try:
            for seat in seats:
                thread = threading.Thread(target=_serve, args=(load(assist), seat, mirrors))
                thread.daemon = True
                thread.start()
                started.append(thread)
            yield
        finally:
            for seat in seats:
                seat.dismissed = 1
            for thread in started:
                thread.join()
