"""Any graph with one data set, as the optimizer takes it."""

from itertools import accumulate
from typing import Self

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.general import example
from nntoolbox.engine.general.evaluator import (
    Curvature,
    GraphEvaluator,
    Output,
    Place,
    Trajectory,
)
from nntoolbox.engine.general.jacobian import make_sensitivities, seeded_layers
from nntoolbox.engine.general.workspace import (
    Allocate,
    Workspace,
    make_workspace,
)
from nntoolbox.engine.graph import EXACT, Derivative, Graph
from nntoolbox.engine.memory import padded_matrix, plain_matrix, require_room, round_up
from nntoolbox.engine.objective import CURVATURE, VALUE, Problem, prepare_targets
from nntoolbox.engine.signals import Examples
from nntoolbox.engine.task import Objective, OutputMap

CHUNK_NUMBERS = 12_000  # in the widest layer; larger arrays leave the cache
# How many numbers of the Jacobian one block holds. NumPy needs larger blocks, for fewer calls.
COMPILED_BLOCK_NUMBERS, NUMPY_BLOCK_NUMBERS = 30_000, 300_000
COMPILED_BAND = 32
FEWEST_SUMMED_ROWS = 160  # of J; each pass over JᵀJ must be worth its trip through memory


class GraphProblem(Problem):
    """A graph, the signals of one run, and that run's targets.

    A validation or test set that `shares_run` has the very signals of the training set.
    """

    EVALUATOR = GraphEvaluator

    def __init__(
        self,
        graph: Graph,
        objective: Objective,
        examples: Examples,
        derivative: Derivative = EXACT,
        shares_run: bool = False,
    ) -> None:
        self.graph, self.derivative, self.shares_run = graph, derivative, shares_run
        self.signals = signals = examples.signals
        self.targets = prepare_targets(objective, examples.targets, examples.error_weights)
        self.weight_count = graph.weight_count
        self.key = graph, derivative, signals.steps, signals.series, self.targets.loss, shares_run

    def new_evaluator(
        self, order: int, compiled: bool, beside: GraphEvaluator | None = None
    ) -> GraphEvaluator:
        allocate = padded_matrix if compiled else plain_matrix
        if self.shares_run and beside is not None:
            trajectory = beside.trajectory
        else:
            trajectory = self._new_trajectory(order, allocate)
        curvatures = []
        if order == CURVATURE:
            curvatures.append(self._new_curvature(trajectory.workspace, allocate, compiled))
        shape = trajectory.outputs.shape
        return GraphEvaluator(
            trajectory=trajectory,
            loss=self.targets.loss,
            targets=allocate(*shape),
            error_weights=allocate(*shape),
            losses=allocate(*shape),
            slopes=allocate(*shape),
            curvatures=curvatures,
        )

    def fill(self, evaluator: GraphEvaluator) -> None:
        trajectory, targets = evaluator.trajectory, self.targets
        workspace, output_map = trajectory.workspace, targets.output_map
        trajectory.weights[:] = np.nan
        for signal, given in zip(workspace.inputs, self.signals.inputs, strict=True):
            signal.rows[:] = given.T
        for signal, states in zip(workspace.layer_signals, self.signals.layer_states, strict=False):
            signal.rows[: states.shape[1]] = states.T
        if output_map is None:
            trajectory.output_scale[:], trajectory.output_offset[:] = 1.0, 0.0
        else:
            trajectory.output_scale[:] = output_map.scale
            trajectory.output_offset[:] = output_map.offset[output_map.rows]
        evaluator.targets[:] = targets.values
        evaluator.error_weights[:] = 1.0 if targets.error_weights is None else targets.error_weights
        for curvature in evaluator.curvatures:
            scale = trajectory.output_scale[:, None]
            curvature.row_factors[:] = np.sqrt(evaluator.error_weights) * scale

    def seconds(self, order: int) -> float:
        count, columns = self.weight_count, self.signals.columns
        if order == VALUE and self.shares_run:
            return 1e-9 * columns
        per_row = 3e-8 * len(self.graph.layers) + 1e-10 * count
        if order == CURVATURE:
            per_row += 3e-11 * count**2 * (1 + self.graph.output_size)
        return columns * per_row * (1 if order == VALUE else 2)

    @classmethod
    def example(cls) -> Self:
        signals = example.signals()
        output_map = OutputMap(np.arange(2), np.array([2.0, 0.5]), np.array([0.1, -0.3]))
        examples = Examples(signals, example.irregular(2, signals.columns))
        return cls(example.GRAPH, Objective(losses.SQUARED, output_map=output_map), examples)

    def _new_trajectory(self, order: int, allocate: Allocate) -> Trajectory:
        graph, steps, series = self.graph, self.signals.steps, self.signals.series
        derivative = None if order == VALUE else self.derivative
        widths = sum(round_up(size, 8) for block in graph.blocks for size in block.shape)
        require_room(
            8 * (1 if order == VALUE else 2) * widths * steps * series,
            f"Training this network keeps every neuron's output for {steps * series:,} samples",
            "Use fewer samples, or fewer neurons.",
        )
        workspace = make_workspace(graph, steps, series, allocate, derivative)
        weights, gradient = allocate(2, graph.weight_count)
        scale, offset = allocate(2, graph.output_size)
        places = []
        for link, block in zip(workspace.links, graph.blocks, strict=True):
            own, shape = block.span, link.weights.shape
            places.append(Place(link, weights[own].reshape(shape), gradient[own].reshape(shape)))
        first_rows = accumulate((graph.layers[number].size for number in graph.outputs), initial=0)
        return Trajectory(
            workspace=workspace,
            chunk=max(CHUNK_NUMBERS // max(8, *graph.signal_sizes), 64),
            weights=weights,
            gradient=gradient,
            places=places,
            output_layers=[
                Output(workspace.layers[number], first_row)
                for number, first_row in zip(graph.outputs, first_rows, strict=False)
            ],
            outputs=allocate(graph.output_size, steps * series),
            output_scale=scale,
            output_offset=offset,
        )

    def _new_curvature(self, workspace: Workspace, allocate: Allocate, compiled: bool) -> Curvature:
        graph, count = self.graph, self.weight_count
        seeds = sum(graph.layers[n].size for n in seeded_layers(graph, self.derivative.truncated))
        numbers = COMPILED_BLOCK_NUMBERS if compiled else NUMPY_BLOCK_NUMBERS
        height = min(round_up(1 + numbers // (seeds * count), 16), self.signals.columns)
        return Curvature(
            sensitivities=make_sensitivities(graph, workspace, height, allocate),
            row_factors=allocate(graph.output_size, self.signals.columns),
            jacobian=allocate(max(height * graph.output_size, FEWEST_SUMMED_ROWS), count + 1),
            band=COMPILED_BAND if compiled else count + 1,
            sums=allocate(count + 1, count + 1),
        )
