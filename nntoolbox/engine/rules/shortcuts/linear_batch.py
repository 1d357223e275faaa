"""A tight loop for a linear layer with few neurons that learns from all samples at once.

Elsewhere the neurons fill the SIMD vectors, which one neuron cannot do. Here samples are columns,
so they fill them. For one neuron and 10,000 samples that is 12 times as fast.
"""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.primitives import Matrix, add_row_products, aligned, multiply, total, unit


@dataclass(slots=True)
class LinearBatch:
    inputs: Matrix  # a column for each training sample, with a last row of ones for the bias
    targets: Matrix
    squares_errors: bool  # the loss is otherwise their size
    weights: Matrix  # these four are the rules' own, with a column for each neuron
    bias: Matrix
    learned: Matrix
    learned_bias: Matrix
    rate: float
    bias_rate: float
    stacked: Matrix  # room for the weights with the bias below them
    products: Matrix  # room of that size
    errors: Matrix  # room for one block of samples


@unit
def learn_batch(layer: LinearBatch) -> float:
    """ΔW = lr·E·Pᵀ, as in `formulas.widrow_hoff`. Returns the summed loss."""
    stacked, products, last = layer.stacked, layer.products, len(layer.weights)
    stacked[:last] = layer.weights
    stacked[last:] = layer.bias
    products[:] = 0.0
    loss, samples, block = 0.0, layer.inputs.shape[1], layer.errors.shape[1]
    for start in range(0, samples, block):
        stop = min(start + block, samples)
        inputs = aligned(layer.inputs[:, start:stop])
        errors = aligned(layer.errors[:, : stop - start])
        multiply(stacked.T, inputs, errors)
        errors[:] = aligned(layer.targets[:, start:stop]) - errors
        add_row_products(inputs, errors, products)
        loss += total(errors * errors) if layer.squares_errors else total(np.abs(errors))
    layer.learned += layer.rate * products[:last]
    if layer.bias_rate != 0.0:
        layer.learned_bias += layer.bias_rate * products[last:]
    return loss
