"""A chain or a cascade with one data set, as the optimizer takes it."""

import functools
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.compiled.structures import Mirrors
from nntoolbox.engine.compiled.units import Unit, method_units
from nntoolbox.engine.dense import blocking
from nntoolbox.engine.dense.batch import Batch, Gram, Part
from nntoolbox.engine.dense.gram import jacobian_curvature
from nntoolbox.engine.dense.helpers import assist, team_for
from nntoolbox.engine.dense.layers import make_workspace
from nntoolbox.engine.dense.paired_gram import PairedGram, paired_curvature
from nntoolbox.engine.functions import transfers
from nntoolbox.engine.helpers import Team
from nntoolbox.engine.memory import padded_matrix, plain_matrix
from nntoolbox.engine.objective import CURVATURE, Problem, prepare_targets
from nntoolbox.engine.task import Architecture, Dataset, Objective, OutputMap

_weight_count = functools.lru_cache(maxsize=64)(Architecture.weight_count)


class DenseProblem(Problem):
    EVALUATOR = Batch

    def __init__(
        self,
        architecture: Architecture,
        objective: Objective,
        data: Dataset,
        complete: bool = False,
    ) -> None:
        self.architecture, self._inputs = architecture, data.inputs
        self.weight_count, self.samples = _weight_count(architecture), data.inputs.shape[1]
        self.targets = targets = prepare_targets(
            objective, data.targets, data.error_weights, complete
        )
        self._weighted = targets.error_weights is not None
        self._mapped = targets.output_map is not None
        self.key = architecture, self.samples, targets.loss, self._weighted, self._mapped

    def new_evaluator(self, order: int, compiled: bool, beside: Any = None) -> Batch:
        cut = blocking.cut if compiled else blocking.cut_for_numpy
        return self.new_batch(order, compiled, *cut(self.architecture, self.samples, order))

    def new_batch(self, order: int, compiled: bool, width: int, parts: int) -> Batch:
        """An evaluator with blocks of this width, in so many parts."""
        allocate = padded_matrix if compiled else plain_matrix
        blocks, outputs = -(-self.samples // width), self.architecture.sizes[-1]
        weighted = self._weighted or blocks * width > self.samples
        error_weights = allocate(outputs if weighted else 0, blocks * width)
        error_weights[:, : self.samples] = 1.0
        ends = [width * (blocks * part // parts) for part in range(parts + 1)]
        return Batch(
            parts=[
                self._new_part(range(first, last, width), order, compiled)
                for first, last in pairwise(ends)
            ],
            width=width,
            loss=self.targets.loss,
            inputs=allocate(self.architecture.inputs if blocks > parts else 0, blocks * width),
            targets=allocate(outputs, blocks * width),
            weighted=weighted,
            error_weights=error_weights,
            mapped=self._mapped,
            output_scale=allocate(outputs, width),
            output_offset=allocate(outputs, width),
            weights=np.zeros(0),
        )

    def _new_part(self, blocks: range, order: int, compiled: bool) -> Part:
        allocate = padded_matrix if compiled else plain_matrix
        width = blocks.step
        few = min(width, self.samples) if compiled and width <= blocking.FEW_SAMPLES else 0
        workspace = make_workspace(
            self.architecture, width, allocate, has_deltas=True, few_samples=few
        )
        new_curvature = paired_curvature if compiled else jacobian_curvature
        outputs = self.architecture.sizes[-1]
        room = allocate(2 * outputs, width)
        return Part(
            first_sample=blocks.start,
            last_sample=blocks.stop,
            workspace=workspace,
            mapped_outputs=room[:outputs],
            losses=room[outputs:],
            curvatures=[new_curvature(self.architecture, workspace)] if order == CURVATURE else [],
        )

    def fill(self, evaluator: Batch) -> None:
        samples, (values, error_weights, output_map, _, _, _) = self.samples, self.targets
        if len(evaluator.inputs):
            evaluator.inputs[:, :samples] = self._inputs
        else:
            for part in evaluator.parts:
                block = self._inputs[:, part.first_sample : part.last_sample]
                part.workspace.inputs[:, : block.shape[1]] = block
        evaluator.targets[:, :samples] = values
        if error_weights is not None:
            evaluator.error_weights[:, :samples] = error_weights
        if output_map is not None:
            evaluator.output_scale[:] = output_map.scale[:, None]
            evaluator.output_offset[:] = output_map.offset[output_map.rows, None]

    def seconds(self, order: int) -> float:
        return blocking.seconds(self.architecture, self.samples, order)

    @classmethod
    def example(cls) -> Self:
        kinds = transfers.TANH_SIGMOID, transfers.LOG_SIGMOID, transfers.LINEAR
        inputs = np.sin(np.arange(3 * 301.0) ** 2).reshape(3, -1)
        output_map = OutputMap(np.arange(2), np.array([2.0, 0.5]), np.array([0.1, -0.3]))
        objective = Objective(losses.SQUARED, output_map=output_map)
        data = Dataset(inputs, np.cos(2 * inputs[:2]) * inputs[2])
        return cls(Architecture(3, (7, 3, 2), kinds, cascade=True), objective, data)

    @classmethod
    def further_units(cls, order: int) -> tuple[Unit, ...]:
        return Unit(assist), *(method_units(Gram, PairedGram) if order == CURVATURE else ())

    @classmethod
    def team(cls, evaluators: Sequence[Batch], mirrors: Mirrors) -> Team | None:
        return team_for(evaluators, mirrors)
