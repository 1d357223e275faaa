"""The targets of one output layer, and the comparison of its outputs with them."""

from dataclasses import dataclass

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.formulas import weigh
from nntoolbox.engine.primitives import Matrix, PlainMatrix, Vector, total, unit


@dataclass(slots=True)
class Criterion:
    """The plain matrices have a row for each sample of the run, and the others one block's."""

    loss: int
    targets: PlainMatrix  # in the user's units; NaN where unknown
    error_weights: PlainMatrix  # zero for unknown targets; empty if all are 1
    recorded: PlainMatrix  # the latest outputs; empty unless the caller wants them
    mapped: bool  # the user's output is scale·a + offset, and not a itself
    scale: Vector
    offset: Vector
    outputs: Matrix
    losses: Matrix
    slopes: Matrix  # the derivative of each loss by the user's output


@unit
def compare(
    criterion: Criterion, outputs: Matrix, first: int, errors: Matrix, measures: bool
) -> float:
    """Set the errors of the samples from `first` on. If it `measures`, set the slopes too.

    Returns the sum of the losses, or 0 if it does not measure.
    """
    count = len(outputs)
    last = first + count
    if criterion.mapped:
        criterion.outputs[:count] = outputs * criterion.scale + criterion.offset
        outputs = criterion.outputs[:count]
    if len(criterion.recorded) > 0:
        criterion.recorded[first:last] = outputs
    targets, weighted = criterion.targets[first:last], len(criterion.error_weights) > 0
    errors[:count] = targets - outputs
    if weighted:
        errors[:count] = np.where(targets == targets, errors[:count], 0.0)
    if not measures:
        return 0.0
    each, slopes = criterion.losses[:count], criterion.slopes[:count]
    losses.measure(criterion.loss, outputs, targets, each, slopes)
    if weighted:
        weigh(each, criterion.error_weights[first:last])
        weigh(slopes, criterion.error_weights[first:last])
    return total(each)
