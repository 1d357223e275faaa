"""The records that the driver shares with either class of network."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.memory import CACHE_LINE, padded_matrix, plain_matrix, round_up
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.rules.driver.criterion import Criterion
from nntoolbox.engine.rules.driver.presentation import (
    IN_TURN,
    STEP_BY_STEP,
    TOGETHER,
    Parameter,
)
from nntoolbox.engine.rules.formulas import dispatch
from nntoolbox.engine.rules.formulas.state import Response, Settings
from nntoolbox.engine.rules.shortcuts.nearest_neighbour import SAMPLES_AT_ONCE
from nntoolbox.engine.rules.task import LearningTask
from nntoolbox.engine.signals import Examples, Signals

# How many numbers a block's widest matrix may hold. Compiled code wants its blocks in the first
# cache, and NumPy wants few calls.
COMPILED_BLOCK, NUMPY_BLOCK = 1024, 32_768
_NO_ROWS = np.zeros((0, 1))


class SharedRecords:
    """Each layer's response, each output's criterion, and each weight matrix with its rule.

    `examples` has all sets side by side. The network's layout adds the `parameters`.
    """

    def __init__(
        self,
        task: LearningTask,
        examples: Examples,
        training: Signals,
        initial_weights: Floats,
        compiled: bool,
    ) -> None:
        graph = task.graph
        self.task, self.examples = task, examples
        self.allocate = padded_matrix if compiled else plain_matrix
        self.nothing, self._initial = self.allocate(0, 0), graph.split(initial_weights)
        self.loss = losses.loss_for_rows(task.objective.loss, len(examples.targets))

        one_at_a_time = task.order >= IN_TURN or training.series == 1
        one_step = task.order == STEP_BY_STEP or training.steps == 1
        self.learns_in_place = task.order != TOGETHER and one_at_a_time and one_step
        room = COMPILED_BLOCK if compiled else NUMPY_BLOCK
        widest = max(CACHE_LINE, *(layer.size for layer in graph.layers))
        self.block = min(round_up(room // widest + 1, SAMPLES_AT_ONCE), examples.signals.columns)
        self.responses = [self._response(layer.size) for layer in graph.layers]
        self.parameters: list[Parameter] = []
        self.criteria: dict[int, Criterion] = {}  # by the numbers of their layers
        self.fillers: list[Callable[[Examples], None]] = []

    def keep_filled(self, fill: Callable[[Examples], None]) -> None:
        """Call a function that copies data into the records, now and whenever they are reused."""
        fill(self.examples)
        self.fillers.append(fill)

    def copy(self, values: Floats) -> Matrix:
        matrix = self.allocate(*values.shape)
        matrix[:] = values
        return matrix

    def _response(self, size: int) -> Response:
        matrices = self.allocate(5 * self.block + 1, size)
        matrices[-1] = np.arange(size)
        n, a, e, gradients, strengths = (
            matrices[i * self.block : (i + 1) * self.block] for i in range(5)
        )
        winners = np.zeros(self.block, np.int64)
        return Response(n, a, e, gradients, strengths, matrices[-1], winners, competitive=False)

    def add_parameter(self, in_use: Matrix, gradient: Matrix) -> Parameter:
        """The next of the graph's blocks, which the network holds in `in_use`."""
        number, task = len(self.parameters), self.task
        rule, layer = task.rules[number], task.graph.blocks[number].layer
        in_use[:] = self._initial[number].T
        learned = in_use if self.learns_in_place else self.copy(in_use)
        # One series is simulated to its end first, but its updates do see one another.
        read = learned if task.order >= IN_TURN else in_use
        settings = Settings(**rule.settings)
        state = dispatch.new_state(
            rule.kind, settings, read, learned, rule.distances, self.allocate
        )
        state.gradient = gradient
        whole_gradient = best = self.nothing
        if task.order == TOGETHER:
            whole_gradient, best = self.allocate(*gradient.shape), self.allocate(*in_use.shape)
        parameter = Parameter(
            state, self.responses[layer], in_use, best, whole_gradient, rule.penalized
        )
        self.parameters.append(parameter)
        return parameter

    def add_criteria(self, records_outputs: bool) -> None:
        graph, output_map = self.task.graph, self.task.objective.output_map
        targets = self.examples.targets
        error_weights, _ = formulas.known_weights(targets, self.examples.error_weights)
        start = 0
        for number in graph.outputs:
            size = graph.layers[number].size
            neurons, start = slice(start, start + size), start + size
            rows = neurons if output_map is None else output_map.rows[neurons]
            scale, offset = self.allocate(2, size)
            if output_map is not None:
                scale[:], offset[:] = output_map.scale[neurons], output_map.offset[rows]
            self.criteria[number] = Criterion(
                self.loss,
                np.empty((targets.shape[1], size)),
                _NO_ROWS if error_weights is None else np.ascontiguousarray(error_weights[rows].T),
                np.zeros((targets.shape[1], size)) if records_outputs else _NO_ROWS,
                output_map is not None,
                scale,
                offset,
                *(self.allocate(self.block, size) for _ in range(3)),
            )
            self.keep_filled(partial(_fill_targets, self.criteria[number], rows))


def _fill_targets(criterion: Criterion, rows: slice | NDArray[np.intp], examples: Examples) -> None:
    criterion.targets[:] = examples.targets[rows].T
