"""A tight loop for a perceptron or a linear layer that learns from many samples at once.

Elsewhere the neurons fill the SIMD vectors, which a few neurons cannot do. Here samples are
columns, so they fill them. That is 12 times as fast for one neuron, and 1.5 times for 26.
A large layer, with thousands of weights, gains nothing.
"""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.functions import transfers
from nntoolbox.engine.functions.rowwise import copy_transposed
from nntoolbox.engine.functions.thresholds import settle_ties
from nntoolbox.engine.primitives import (
    Matrix,
    Vector,
    add_row_products,
    aligned,
    multiply,
    total,
    unit,
)


@dataclass(slots=True)
class LongBatch:
    inputs: Matrix  # a column for each training sample, with a last row of ones for the bias
    targets: Matrix
    transfer: int
    squares_errors: bool  # the loss is otherwise their size
    weights: Matrix  # these four are the rules' own, with a column for each neuron
    bias: Matrix
    learned: Matrix
    learned_bias: Matrix
    rate: float
    bias_rate: float
    stacked: Matrix  # room for the weights with the bias below them
    products: Matrix  # room of that size
    by_neuron: Matrix  # room for their transpose
    errors: Matrix  # room for one block of samples
    zeros: Vector  # as long as a block


@unit
def learn_batch(layer: LongBatch) -> float:
    """ΔW = lr·E·Pᵀ, as in `formulas.widrow_hoff`. Returns the summed loss."""
    stacked, products, last = layer.stacked, layer.products, len(layer.weights)
    stacked[:last] = layer.weights
    stacked[last:] = layer.bias
    copy_transposed(stacked, layer.by_neuron)
    products[:] = 0.0
    loss, samples, block = 0.0, layer.inputs.shape[1], layer.errors.shape[1]
    for start in range(0, samples, block):
        stop = min(start + block, samples)
        inputs = aligned(layer.inputs[:, start:stop])
        errors = aligned(layer.errors[:, : stop - start])
        multiply(layer.by_neuron, inputs, errors)
        if layer.transfer != transfers.LINEAR:
            zeros = aligned(layer.zeros[: stop - start])
            settle_ties(layer.by_neuron, inputs, zeros, errors)
            transfers.activate(layer.transfer, errors, errors, zeros)
        errors[:] = aligned(layer.targets[:, start:stop]) - errors
        add_row_products(inputs, errors, products)
        loss += total(errors * errors) if layer.squares_errors else total(np.abs(errors))
    layer.learned += layer.rate * products[:last]
    if layer.bias_rate != 0.0:
        layer.learned_bias += layer.bias_rate * products[last:]
    return loss
