"""Threads that share the parts of an evaluation.

An epoch can be shorter than waking a thread takes, so helpers poll, in compiled code, until they
are dismissed. Whoever claims a part first sums it, so a helper that gets no core is not missed.
"""

import _thread
import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from nntoolbox.engine.atomics import offer_core, read_counter
from nntoolbox.engine.compiled.entry import CompiledCall
from nntoolbox.engine.compiled.structures import Mirrors
from nntoolbox.engine.compiled.units import Unit
from nntoolbox.engine.dense.batch import PATIENCE, Batch, sum_unclaimed
from nntoolbox.engine.helpers import Team


@dataclass(slots=True)
class Crew:
    batches: list[Batch]
    shift: int = 0  # a helper works until this changes


def assist(crew: Crew, shift: int, seat: float) -> None:
    """`seat` runs from 0 to 1: starting at the same parts each time keeps them in the cache."""
    seen = polls = 0
    while read_counter(crew, "shift") == shift:
        requests = 0
        for batch in crew.batches:
            requests += read_counter(batch, "request")
        polls = polls + 1 if requests == seen else 0
        if polls > PATIENCE:
            offer_core()
        elif polls == 0:
            seen = requests
            for batch in crew.batches:
                sum_unclaimed(batch, read_counter(batch, "request"), int(seat * len(batch.parts)))


def team_for(batches: Sequence[Batch], mirrors: Mirrors) -> Team | None:
    if len(batches[0].parts) == 1:
        return None
    crew = Crew([batch for batch in batches if len(batch.parts) > 1])
    call = CompiledCall(Unit(assist), [crew], mirrors)
    return Team(len(batches[0].parts), functools.partial(_start, call, crew))


def _start(call: CompiledCall, crew: Crew, threads: int) -> Callable[[], None]:
    """Nobody waits for these threads to start or to end. Each keeps its memory alive by `call`."""
    numbers = call.numbers(crew)
    shift = numbers.shift
    with suppress(RuntimeError):  # the system allows no more threads
        for seat in range(1, threads):
            _thread.start_new_thread(call, (shift, seat / threads))
    return functools.partial(setattr, numbers, "shift", shift + 1)
