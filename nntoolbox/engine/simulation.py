"""A network's outputs, for one sample or for millions, in bounded working memory."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nntoolbox.engine import blas, tiers
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.dense.layers import forward, make_workspace
from nntoolbox.engine.functions.transfers import LINEAR, LOG_SIGMOID, SOFTMAX, TANH_SIGMOID
from nntoolbox.engine.memory import padded_matrix, plain_matrix
from nntoolbox.engine.sharing import share_blocks
from nntoolbox.engine.task import Architecture, Floats

Transform = Callable[[Floats], Floats]

BLOCK_NUMBERS = 80_000  # in the widest layer; a block's arrays then fit the second cache
SHARED_FROM_BLOCKS = 8
MOST_IDLE = 16


class _Simulator:
    """A workspace for blocks of one width, with places for the parameters."""

    __slots__ = ("forward", "inputs", "outputs", "places", "threaded")

    def __init__(self, architecture: Architecture, width: int, compiled: bool) -> None:
        weights = np.zeros(architecture.weight_count())
        allocate = padded_matrix if compiled else plain_matrix
        workspace = make_workspace(architecture, width, allocate, weights)
        self.inputs, self.outputs = workspace.inputs, workspace.outputs
        self.places: list[Floats] = []
        for index, layer in enumerate(workspace.layers):
            ends = np.cumsum([1, *architecture.source_sizes(index)])
            self.places += np.hsplit(layer.weights, ends[:-1])
        largest = max(layer.weights.size for layer in workspace.layers)
        longest = max(len(layer.sources) for layer in workspace.layers)
        self.threaded = not compiled and (
            largest * width >= blas.SPLITS_PRODUCTS_FROM or longest >= blas.SPLITS_ANYTHING_FROM
        )
        self.forward = _FORWARD.bind(workspace)

    def load(self, parameters: Sequence[Floats]) -> None:
        for place, parameter in zip(self.places, parameters):  # noqa: B905 (strict is slow)
            place[...] = parameter


# Searches call with the same shapes again and again. A simulator in use is out of this table,
# so threads never share one.
_idle: dict[tuple[Architecture, int, str], _Simulator] = {}


@np.errstate(all="ignore")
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
    samples, tier = inputs.shape[1], tiers.selected_tier()
    key = architecture, samples, tier
    simulator = _idle.pop(key, None)
    if simulator is None:
        width = max(BLOCK_NUMBERS // max(architecture.inputs, *architecture.sizes), 64)
        if samples > width:
            return _in_blocks(architecture, parameters, inputs, prepare, finish, width)
        simulator = _Simulator(architecture, samples, _FORWARD.is_compiled())
        if len(_idle) >= MOST_IDLE:
            _idle.clear()
    simulator.load(parameters)
    simulator.inputs[...] = inputs if prepare is None else prepare(inputs)
    if simulator.threaded:
        with blas.one_thread():
            simulator.forward()
    else:
        simulator.forward()
    outputs = simulator.outputs.copy()
    _idle[key] = simulator
    return outputs if finish is None else finish(outputs)


def _in_blocks(
    architecture: Architecture,
    parameters: Sequence[Floats],
    inputs: Floats,
    prepare: Transform | None,
    finish: Transform | None,
    width: int,
) -> Floats:
    samples, compiled = inputs.shape[1], _FORWARD.is_compiled()
    width = -(-samples // -(-samples // width))  # evened out
    starts = range(0, samples, width)
    no_outputs = np.zeros((architecture.sizes[-1], 1))
    outputs = np.empty((len(no_outputs if finish is None else finish(no_outputs)), samples))

    def work(waiting: Iterator[int]) -> None:
        simulator = _Simulator(architecture, width, compiled)
        simulator.load(parameters)
        for start in waiting:
            block = inputs[:, start : start + width]
            simulator.inputs[:, : block.shape[1]] = block if prepare is None else prepare(block)
            simulator.forward()
            block = simulator.outputs[:, : block.shape[1]]
            outputs[:, start : start + width] = block if finish is None else finish(block)

    share_blocks(work, starts, len(starts) // SHARED_FROM_BLOCKS + 1, compiled)
    return outputs


def _trial() -> list[Floats]:
    architecture = Architecture(3, (9, 5, 4, 2), (TANH_SIGMOID, LOG_SIGMOID, SOFTMAX, LINEAR))
    shapes = [(9, 1), (9, 3), (5, 1), (5, 9), (4, 1), (4, 5), (2, 1), (2, 4), (3, 45)]
    *parameters, inputs = (np.sin(np.arange(a * b) ** 2 + 1.0).reshape(a, b) for a, b in shapes)
    return [simulate(architecture, parameters, inputs)]


_FORWARD = Entry(forward, _trial)
