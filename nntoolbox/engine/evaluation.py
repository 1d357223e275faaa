"""The objective, its gradient and its Gauss-Newton terms at given weights."""

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.batch import CURVATURE, GRADIENT, VALUE, Batch, Part
from nntoolbox.engine.formulas import weigh, weight_size
from nntoolbox.engine.gram import Gram, add_gram, unpack_gram
from nntoolbox.engine.layers import Workspace, add_gradient, backward, forward
from nntoolbox.engine.primitives import Matrix, Square, Vector, add_to_diagonal, portable, total


@portable
def value_at(batch: Batch, weights: Vector) -> float:
    return _evaluate(batch, weights, VALUE)


@portable
def gradient_at(batch: Batch, weights: Vector, gradient: Vector) -> float:
    """Set the gradient, and return the objective."""
    value = _evaluate(batch, weights, GRADIENT)
    gradient[:] = batch.gradient_scale * batch.parts[0].gradient
    if batch.penalty > 0.0:
        if batch.loss == losses.ABSOLUTE:
            gradient += batch.penalty * np.sign(weights)
        else:
            gradient += 2.0 * batch.penalty * weights
    if batch.has_frozen:
        gradient[:] = np.where(batch.learned > 0.0, gradient, 0.0)
    return value


@portable
def curvature_at(batch: Batch, weights: Vector, half_gradient: Vector, curvature: Square) -> float:
    """Set Jᵀe and JᵀJ, each scaled and regularized as the batch says, and return the objective.

    Both describe the squared errors, whatever the objective's loss is.
    """
    value = _evaluate(batch, weights, CURVATURE)
    first = batch.parts[0]
    for index in range(1, len(batch.parts)):
        first.grams[0].sums += batch.parts[index].grams[0].sums
    unpack_gram(first.grams[0], batch.curvature_scale, curvature)
    half_gradient[:] = 0.5 * batch.curvature_scale * first.gradient
    if batch.ridge > 0.0:
        add_to_diagonal(curvature, batch.ridge)
        half_gradient += batch.ridge * weights
    if batch.has_frozen:
        half_gradient *= batch.learned
        for row in range(len(curvature)):
            curvature[row][:] = batch.learned[row] * batch.learned * curvature[row]
    return value


@portable
def _evaluate(batch: Batch, weights: Vector, order: int) -> float:
    """Return the objective, and leave the sum of the losses' derivatives in the first part."""
    batch.weights[:] = weights
    batch.order = order
    sum_parts(batch)
    first = batch.parts[0]
    loss = first.loss + batch.constant_loss
    for index in range(1, len(batch.parts)):
        loss += batch.parts[index].loss
        if order != VALUE:
            first.gradient += batch.parts[index].gradient
    value = batch.data_share * loss / batch.divisor
    if batch.penalty > 0.0:
        value += batch.penalty * weight_size(batch.loss, weights, batch.learned)
    return value


def sum_parts(batch: Batch) -> None:
    """Sum every part. The compiled tier shares them among threads."""
    for part in batch.parts:
        sum_part(batch, part)


@portable
def sum_part(batch: Batch, part: Part) -> None:
    workspace, order = part.workspace, batch.order
    slopes = workspace.output_delta
    part.loss = 0.0
    if order != VALUE:
        part.gradient[:] = 0.0
    if order == CURVATURE:
        part.grams[0].sums[:] = 0.0
    for start in range(part.first_sample, part.last_sample, batch.width):
        stop = start + batch.width
        workspace.inputs[:] = batch.inputs[:, start:stop]
        forward(workspace)
        outputs = users_outputs(batch, part)
        targets = batch.targets[:, start:stop]
        losses.measure(batch.loss, outputs, targets, part.losses, slopes)
        if batch.weighted:
            weigh(part.losses, batch.error_weights[:, start:stop])
        part.loss += total(part.losses)
        if order == VALUE:
            continue
        if order == CURVATURE and batch.loss != losses.SQUARED:
            losses.measure(losses.SQUARED, outputs, targets, part.losses, slopes)
        if batch.weighted:
            weigh(slopes, batch.error_weights[:, start:stop])
        if batch.mapped:
            slopes *= batch.output_scale
        backward(workspace)
        add_gradient(workspace)
        if order == CURVATURE:
            _add_curvature(batch, workspace, part.grams[0], start)


@portable
def users_outputs(batch: Batch, part: Part) -> Matrix:
    """The block's outputs in the units of the targets."""
    if not batch.mapped:
        return part.workspace.outputs
    part.mapped_outputs[:] = part.workspace.outputs * batch.output_scale + batch.output_offset
    return part.mapped_outputs


@portable
def _add_curvature(batch: Batch, workspace: Workspace, gram: Gram, start: int) -> None:
    """Pass each output's weighted error backward by itself, and add what that gives to JᵀJ."""
    neurons = len(workspace.deltas)
    for output in range(len(workspace.outputs)):
        workspace.output_delta[:] = 0.0
        seed = workspace.output_delta[output]
        if batch.mapped:
            seed[:] = batch.output_scale[output]
        else:
            seed[:] = 1.0
        if batch.weighted:
            seed *= np.sqrt(batch.error_weights[:, start : start + batch.width][output])
        backward(workspace)
        gram.sensitivities[output * neurons : (output + 1) * neurons][:] = workspace.deltas
    add_gram(gram)
