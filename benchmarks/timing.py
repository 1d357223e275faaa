"""Interleaved timing, and tables."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent

clock = time.perf_counter


def use_one_core() -> None:
    """From now on, count the processor time of this process and its children, on one core.

    That suits a computer that other programs are using. It needs Linux.
    """
    import resource

    def processor_time() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    global clock
    clock = processor_time
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])


def fastest(
    jobs: Mapping[str, Callable[[], Any]],
    rounds: int = 7,
    patience: float = 3.0,
    least_turns: int = 2,
) -> dict[str, float]:
    """Each job's best time in seconds. They take turns, so a busy moment hurts all alike.

    A job drops out once it has had its least turns and has used up its patience.
    """
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            if len(times[name]) < least_turns or sum(times[name]) < patience:
                time.sleep(0.12)  # until the last library's idle threads stop spinning
                times[name].append(_turn(job))
    return {name: min(taken) for name, taken in times.items()}


def _turn(job: Callable[[], Any]) -> float:
    """The mean time of as many calls as fill a moment, since a core wakes slowly."""
    start, calls = clock(), 0
    while (elapsed := clock() - start) < 0.05 or not calls:
        job()
        calls += 1
    return elapsed / calls


def repeated(job: Callable[[], Any], count: int) -> Callable[[], None]:
    def loop() -> None:
        for _ in range(count):
            job()

    return loop


def python(*arguments: str, **variables: str) -> str:
    """Run a new Python process, and return what it printed. It caches bytecode, as users' do."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=environment, check=True, capture_output=True, text=True
    ).stdout


def figure(number: float) -> str:
    """Three digits, or the whole number."""
    return f"{number:,.{max(2 - math.floor(math.log10(number)), 0)}f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """In Markdown, a row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        cells = (figure(cell) if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
