"""Pass samples forward through a chain or a cascade, in blocks that fit the cache."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from nntoolbox.engine import blas
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.compiled.structures import matrix_words
from nntoolbox.engine.dense.layers import Workspace, forward, make_workspace, own_part
from nntoolbox.engine.functions.rowwise import copy_transposed
from nntoolbox.engine.functions.transfers import LINEAR, LOG_SIGMOID, SOFTMAX, TANH_SIGMOID
from nntoolbox.engine.memory import padded_matrix, plain_matrix
from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.scaling import Scale, Unscale
from nntoolbox.engine.task import Architecture, Floats

Transform = Callable[[Floats], Floats]


@dataclass(slots=True)
class Passage:
    """The samples of one call, and what becomes of them."""

    workspace: Workspace
    inputs: PlainMatrix
    outputs: PlainMatrix
    input_scale: PlainMatrix  # a row for each input: its offset, its gain and its origin
    output_scale: PlainMatrix
    inputs_in_rows: bool = False  # each sample is a row of `inputs`
    scales: bool = False
    unscales: bool = False


def pass_samples(passage: Passage, samples: int) -> None:
    """From `passage.inputs` to `passage.outputs`. With no samples, pass the workspace's own."""
    workspace = passage.workspace
    width, start = workspace.inputs.shape[1], 0
    while True:
        count = min(width, samples - start)
        if passage.inputs_in_rows and count:
            copy_transposed(passage.inputs[start : start + count], workspace.inputs[:, :count])
        elif count:
            workspace.inputs[:, :count] = passage.inputs[:, start : start + count]
        _pass_block(passage)
        if count:
            passage.outputs[:, start : start + count] = workspace.outputs[:, :count]
        start += width
        if start >= samples:
            return


@portable
def _pass_block(passage: Passage) -> None:
    inputs, outputs = passage.workspace.inputs, passage.workspace.outputs
    if passage.scales:
        for row in range(len(inputs)):
            scale = passage.input_scale[row]
            inputs[row][:] = (inputs[row] - scale[0]) * scale[1] + scale[2]
    forward(passage.workspace)
    if passage.unscales:
        for row in range(len(outputs)):
            scale = passage.output_scale[row]
            outputs[row][:] = (outputs[row] - scale[2]) / scale[1] + scale[0]


class Simulator:
    """A workspace for blocks of one width, with places for the parameters.

    Attributes
    ----------
    prepare, finish
        What is left for the caller to apply to the inputs and to the outputs, after `load`.
    """

    def __init__(self, architecture: Architecture, width: int) -> None:
        self.compiled = is_compiled()
        allocate = padded_matrix if self.compiled else plain_matrix
        workspace = make_workspace(architecture, width, allocate)
        self.inputs, self.outputs = workspace.inputs, workspace.outputs
        self._places: list[Floats] = []
        for index, layer in enumerate(workspace.layers):
            matrix = own_part(layer, workspace.weights).T
            ends = accumulate(architecture.source_sizes(index), initial=1)
            self._places += [matrix[:, start:stop] for start, stop in pairwise([0, *ends])]
        largest = max(len(layer.sources) * len(layer.output) for layer in workspace.layers)
        longest = max(len(layer.sources) for layer in workspace.layers)
        self.blas_may_split = not self.compiled and (
            largest * width >= blas.SPLITS_PRODUCTS_FROM or longest >= blas.SPLITS_ANYTHING_FROM
        )
        scales = np.zeros((len(self.inputs), 3)), np.zeros((len(self.outputs), 3))
        self._passage = Passage(workspace, self.inputs, self.outputs, *scales)
        self.call = _PASS_SAMPLES.bind(self._passage)
        self._numbers = self.call.numbers(self._passage)
        self.prepare: Transform | None = None
        self.finish: Transform | None = None
        self._given_prepare: Transform | None = None
        self._given_finish: Transform | None = None

    def load(
        self, parameters: Sequence[Floats], prepare: Transform | None, finish: Transform | None
    ) -> None:
        for place, parameter in zip(self._places, parameters):  # noqa: B905 (strict is slow)
            place[...] = parameter
        if prepare is not self._given_prepare or finish is not self._given_finish:
            self._take_over(prepare, finish)

    def _take_over(self, prepare: Transform | None, finish: Transform | None) -> None:
        """Compiled code does plain scaling itself, while each block is in the cache."""
        self._given_prepare, self._given_finish = self.prepare, self.finish = prepare, finish
        self._numbers.scales = self._numbers.unscales = False
        if self.compiled and isinstance(prepare, Scale):
            _write_scale(prepare, self._passage.input_scale)
            self._numbers.scales, self.prepare = True, None
        if self.compiled and isinstance(finish, Unscale):
            _write_scale(finish, self._passage.output_scale)
            self._numbers.unscales, self.finish = True, None

    def pass_many(self, inputs: Floats, outputs: Floats) -> None:
        """Set `outputs`, whose rows must be contiguous, for any number of samples."""
        samples, size = inputs.shape[1], inputs.itemsize
        in_rows = inputs.strides[1] != size and inputs.strides[0] == size
        inputs = inputs.T if in_rows else inputs
        if inputs.strides[1] != size or inputs.dtype != np.float64 or not inputs.flags.aligned:
            inputs = np.array(inputs, np.float64, order="C")
        numbers = self._numbers
        numbers.inputs_in_rows = in_rows
        if self.compiled:
            numbers.inputs, numbers.outputs = matrix_words(inputs), matrix_words(outputs)
        else:
            numbers.inputs, numbers.outputs = inputs, outputs
        self.call(samples)
        self._passage.inputs, self._passage.outputs = self.inputs, self.outputs  # let go of them


def _write_scale(scale: Scale | Unscale, table: Floats) -> None:
    table[:, :1], table[:, 1:2], table[:, 2:] = scale


def _trial() -> list[Floats]:
    architecture = Architecture(3, (9, 5, 4, 2), (TANH_SIGMOID, LOG_SIGMOID, SOFTMAX, LINEAR))
    shapes = [(9, 1), (9, 3), (5, 1), (5, 9), (4, 1), (4, 5), (2, 1), (2, 4), (45, 3)]
    *parameters, inputs = (np.sin(np.arange(a * b) ** 2 + 1.0).reshape(a, b) for a, b in shapes)
    simulator, outputs = Simulator(architecture, 16), np.empty((2, 45))
    simulator.load(parameters, None, None)
    simulator.pass_many(inputs.T, outputs)
    return [outputs]


_PASS_SAMPLES = Entry(pass_samples, _trial)
is_compiled = _PASS_SAMPLES.is_compiled
