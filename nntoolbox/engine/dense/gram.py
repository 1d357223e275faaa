"""The Gauss-Newton matrix JᵀJ, summed block by block from J itself. This suits NumPy."""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.dense.batch import Curvature
from nntoolbox.engine.dense.layers import Workspace
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.task import Architecture, Floats


@dataclass(slots=True)
class JacobianGram:
    sums: Matrix
    jacobian: Matrix  # a row a weight; a column for each output and sample of the block
    factors: list[tuple[Floats, Floats, Floats]]  # by layer: two factors and their part of J

    def add_block(self) -> None:
        for sources, sensitivities, rows in self.factors:
            np.multiply(sources, sensitivities, rows)
        self.sums += self.jacobian.dot(self.jacobian.T)

    def unpack(self, factor: float, out: Matrix) -> None:
        np.multiply(self.sums, factor, out)


def jacobian_curvature(architecture: Architecture, workspace: Workspace) -> Curvature:
    outputs, width = workspace.outputs.shape
    count = architecture.weight_count()
    sensitivities = np.zeros((outputs, len(workspace.deltas), width))
    jacobian = np.empty((count, outputs * width))
    factors = []
    first_weight = first_neuron = 0
    for layer in workspace.layers:
        size, fan_in = len(layer.output), len(layer.sources)
        own = sensitivities[:, first_neuron : first_neuron + size].swapaxes(0, 1)
        rows = jacobian[first_weight : first_weight + size * fan_in]
        factors.append((layer.sources[:, None, None], own, rows.reshape(fan_in, *own.shape)))
        first_weight, first_neuron = first_weight + len(rows), first_neuron + size
    gram = JacobianGram(np.zeros((count, count)), jacobian, factors)
    return Curvature(gram, gram.sums, sensitivities.reshape(-1, width))
