"""A chain's or a cascade's outputs, for one sample or for millions, in bounded working memory."""

from collections.abc import Iterator, Sequence

import numpy as np

from nntoolbox.engine import blas
from nntoolbox.engine.dense import blocking
from nntoolbox.engine.dense.simulator import Simulator, Transform, is_compiled
from nntoolbox.engine.memory import CACHE_LINE, round_up
from nntoolbox.engine.objective import VALUE
from nntoolbox.engine.scaling import Unscale
from nntoolbox.engine.selection import selected_engine
from nntoolbox.engine.sharing import share_blocks
from nntoolbox.engine.task import Architecture, Floats

BLOCK_NUMBERS = 30_000  # in all layers; up to this, one wide block is quicker than several
CHUNK_NUMBERS = 80_000  # in the widest layer of the samples that Python hands over at a time
SECONDS_A_THREAD = 1e-3  # of compiled work; less does not repay starting a thread
MOST_IDLE = 32

# Searches call with the same shapes again and again. A simulator in use is out of this table,
# so threads never share one. The key is the architecture, the width and the engine.
_idle: dict[tuple[Architecture, int, str], Simulator] = {}


def simulate(
    architecture: Architecture,
    parameters: Sequence[Floats],
    inputs: Floats,
    prepare: Transform | None = None,
    finish: Transform | None = None,
) -> Floats:
    """The outputs for these samples.

    Parameters
    ----------
    parameters
        Layer by layer, the column of biases and then the matrix from each source.
    prepare, finish
        Applied to the inputs and to the outputs, some columns at a time, perhaps in threads.
    """
    samples = inputs.shape[1]
    key = architecture, samples, selected_engine()
    if (
        samples > blocking.WIDEST
        and samples * (len(inputs) + sum(architecture.sizes)) > BLOCK_NUMBERS
    ):
        return _in_chunks(architecture, parameters, inputs, prepare, finish)
    simulator = _idle.pop(key, None) or _new_simulator(architecture, samples)
    simulator.load(parameters, prepare, finish)
    if simulator.compiled and simulator.prepare is None and simulator.finish is None:
        simulator.inputs[...] = inputs
        simulator.call(0)
        outputs = simulator.outputs.copy()
    else:
        outputs = _with_numpy(simulator, inputs)
    _idle[key] = simulator
    return outputs


def _new_simulator(architecture: Architecture, width: int) -> Simulator:
    if len(_idle) >= MOST_IDLE or architecture.weight_count() > CHUNK_NUMBERS:
        _idle.clear()
    return Simulator(architecture, width)


@np.errstate(all="ignore")
def _with_numpy(simulator: Simulator, inputs: Floats) -> Floats:
    """One block, where NumPy has some of the work or all of it."""
    simulator.inputs[...] = inputs if simulator.prepare is None else simulator.prepare(inputs)
    if simulator.blas_may_split:
        with blas.one_thread():
            simulator.call(0)
    else:
        simulator.call(0)
    outputs = simulator.outputs.copy()
    return outputs if simulator.finish is None else simulator.finish(outputs)


def _in_chunks(
    architecture: Architecture,
    parameters: Sequence[Floats],
    inputs: Floats,
    prepare: Transform | None,
    finish: Transform | None,
) -> Floats:
    """Threads take chunks of samples, and pass each in blocks."""
    samples, compiled, engine = inputs.shape[1], is_compiled(), selected_engine()
    seconds = blocking.seconds(architecture, samples, VALUE)
    chunk = max(CHUNK_NUMBERS // max(architecture.inputs, *architecture.sizes), 64)
    widest = min(blocking.WIDEST, chunk) if compiled else chunk
    width = round_up(-(-samples // -(-samples // widest)), CACHE_LINE)  # evened out
    neurons, key = architecture.sizes[-1], (architecture, width, engine)
    if finish is None or isinstance(finish, Unscale):
        rows = neurons
    else:
        with np.errstate(all="ignore"):
            rows = len(finish(np.zeros((neurons, 1))))
    outputs = np.empty((rows, samples))
    chunk = round_up(chunk, width) if compiled else width
    starts = range(0, samples, chunk)

    def work(waiting: Iterator[int]) -> None:
        simulator = _idle.pop(key, None) or _new_simulator(architecture, width)
        simulator.load(parameters, prepare, finish)
        for start in waiting:
            own, results = inputs[:, start : start + chunk], outputs[:, start : start + chunk]
            if simulator.prepare is not None:
                own = simulator.prepare(own)
            if simulator.finish is None:
                simulator.pass_many(own, results)
            else:
                unfinished = np.empty((neurons, own.shape[1]))
                simulator.pass_many(own, unfinished)
                results[:] = simulator.finish(unfinished)
        _idle[key] = simulator

    share_blocks(work, starts, min(int(seconds / SECONDS_A_THREAD) + 1, len(starts)), compiled)
    return outputs
