"""Share independent blocks of work among threads."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nntoolbox.engine import blas, machine, selection


def share_blocks(
    work: Callable[[Iterator[int]], None], blocks: Sequence[int], most_threads: int, compiled: bool
) -> None:
    """Call `work` once in each thread, with an iterator from which all of them take blocks."""
    waiting = iter(blocks)
    if most_threads <= 1 and compiled:
        with np.errstate(all="ignore"):
            work(waiting)
        return

    @np.errstate(all="ignore")
    @blas.one_thread(not compiled)
    @selection.pinned_engine(selection.selected_engine())
    def take_part() -> None:
        work(waiting)

    try:
        threads = machine.claim_cores(take_part, most_threads)
        if threads == 1:
            take_part()
            return
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads - 1) as pool:
            others = [pool.submit(take_part) for _ in range(threads - 1)]
            try:
                take_part()
            finally:
                list(waiting)  # after an error or Ctrl-C, leave the others nothing more to do
            for other in others:
                other.result()
    finally:
        machine.release_cores(take_part)
