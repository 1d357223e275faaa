"""A tight loop for perceptrons and linear layers that learn from one sample at a time.

The driver's own loop gives the same results, but takes 3 to 8 times as long for a
small layer. Here each neuron's weights lie side by side, so that one neuron alone
fills the SIMD vectors, and a neuron that made no error costs nothing more.
"""

from dataclasses import dataclass

from nntoolbox.engine import losses
from nntoolbox.engine.functions import transfers
from nntoolbox.engine.functions.rowwise import copy_transposed
from nntoolbox.engine.functions.thresholds import DOUBTFUL
from nntoolbox.engine.primitives import (
    Indices,
    Matrix,
    PlainMatrix,
    PlainVector,
    Vector,
    portable,
    unit,
)
from nntoolbox.engine.rules.driver.criterion import Criterion
from nntoolbox.engine.rules.formulas.changes import add_to_neuron, weighted_sums

FEW_INPUTS = 4  # so few are added sooner one by one than across a SIMD vector


@dataclass(slots=True)
class ErrorCorrection:
    inputs: PlainMatrix
    criterion: Criterion
    transfer: int  # LINEAR, STEP or SYMMETRIC_STEP
    weights: Matrix
    bias: Vector
    by_neuron: Matrix  # room for the transposed weights
    sums: Vector  # room for one sample's
    rate: float  # 1 for the perceptron rule
    bias_rate: float


@unit
def correct_errors(layer: ErrorCorrection, rows: Indices) -> float:
    """Δw = lr·e·pᵀ and Δb = lr·e for each of these samples in turn. Returns their summed loss."""
    inputs, targets, recorded = layer.inputs, layer.criterion.targets, layer.criterion.recorded
    weights, bias, rate, bias_rate = layer.by_neuron, layer.bias, layer.rate, layer.bias_rate
    is_linear, squares = layer.transfer == transfers.LINEAR, layer.criterion.loss == losses.SQUARED
    below_threshold = -1.0 if layer.transfer == transfers.SYMMETRIC_STEP else 0.0
    sums, has_few_inputs = layer.sums, inputs.shape[1] <= FEW_INPUTS
    weights[:] = 0.0  # a run that diverged may have left NaN in the spare room
    copy_transposed(layer.weights, weights)
    loss = 0.0
    for place in range(len(rows)):
        row = rows[place]
        p = inputs[row]
        if not has_few_inputs:
            weighted_sums(p, weights, sums)
        for neuron in range(len(weights)):
            a = 0.0 if has_few_inputs else sums[neuron] + bias[neuron]
            if has_few_inputs or (not is_linear and abs(a) < DOUBTFUL):
                a = _sum_in_order(p, weights[neuron]) + bias[neuron]
            if not is_linear:
                a = 1.0 if a >= 0.0 else below_threshold
            if len(recorded) > 0:
                recorded[row, neuron] = a
            error = targets[row, neuron] - a
            if error != 0.0:
                add_to_neuron(p, rate * error, weights[neuron])
                bias[neuron] += bias_rate * error
                loss += error * error if squares else abs(error)
    copy_transposed(weights, layer.weights)
    return loss


@portable
def _sum_in_order(p: PlainVector, w: Vector) -> float:
    """The order in which `thresholds.settle_ties` adds."""
    result = 0.0
    for element in range(len(p)):
        result += p[element] * w[element]
    return result
