"""The Gauss-Newton matrix JᵀJ, summed block by block. The compiled tier has its own way."""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.layers import Workspace
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.task import Architecture, Floats


@dataclass(slots=True)
class Gram:
    sums: Matrix
    sensitivities: Matrix  # for each output in turn, its derivative by every neuron's net input
    jacobian: Matrix  # a row a weight; a column for each output and sample of the block
    factors: list[tuple[Floats, Floats, Floats]]  # by layer: two factors and their part of J


def make_gram(architecture: Architecture, workspace: Workspace) -> Gram:
    outputs, width = workspace.outputs.shape
    count = architecture.weight_count()
    sensitivities = np.zeros((outputs, len(workspace.deltas), width))
    jacobian = np.empty((count, outputs * width))
    factors = []
    first_weight = first_neuron = 0
    for layer in workspace.layers:
        size, fan_in = layer.weights.shape
        own = sensitivities[:, first_neuron : first_neuron + size].swapaxes(0, 1)
        rows = jacobian[first_weight : first_weight + size * fan_in]
        factors.append((layer.sources[:, None, None], own, rows.reshape(fan_in, *own.shape)))
        first_weight, first_neuron = first_weight + len(rows), first_neuron + size
    return Gram(np.zeros((count, count)), sensitivities.reshape(-1, width), jacobian, factors)


def add_gram(gram: Gram) -> None:
    """Add the current block to `gram.sums`, from the activations and the sensitivities."""
    for sources, sensitivities, rows in gram.factors:
        np.multiply(sources, sensitivities, rows)
    gram.sums += gram.jacobian.dot(gram.jacobian.T)


def unpack_gram(gram: Gram, factor: float, out: Matrix) -> None:
    """Set `out` to `factor` times JᵀJ."""
    np.multiply(gram.sums, factor, out)
