"""The summed loss of a chain or a cascade, with its gradient and its Gauss-Newton terms.

The samples are cut into blocks of one width, which fit the cache, and the blocks into parts,
which threads may share. The cuts depend on sizes alone, and the parts are added in order, so
the number of threads never changes a result.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.atomics import offer_core, raise_counter, read_counter
from nntoolbox.engine.dense.layers import Workspace, add_gradient, backward, forward
from nntoolbox.engine.formulas import weigh
from nntoolbox.engine.objective import CURVATURE, VALUE
from nntoolbox.engine.primitives import (
    Matrix,
    PlainVector,
    Square,
    Vector,
    aligned,
    portable,
    total,
    unit,
)

PATIENCE = 20_000  # polls before a waiting thread offers its core to others


class Gram(Protocol):
    """A way to sum JᵀJ. NumPy is fastest with that of `gram`, compiled code with `paired_gram`."""

    def add_block(self) -> None:
        """Add the current block to the sums, from its activations and its sensitivities."""

    def unpack(self, factor: float, out: Square) -> None:
        """Set `out` to `factor` times JᵀJ."""


@dataclass(slots=True)
class Curvature:
    gram: Gram
    sums: Matrix  # in the gram's own order
    sensitivities: Matrix  # for each output in turn, its derivative by every neuron's net input


@dataclass(slots=True)
class Part:
    """Some blocks of a batch, and the room in which one thread sums over them."""

    first_sample: int
    last_sample: int
    workspace: Workspace
    mapped_outputs: Matrix
    losses: Matrix
    curvatures: list[Curvature]  # one if the batch is laid out for curvature, else none
    loss: float = 0.0
    claimed: int = 0  # the latest request that a thread has taken on
    finished: int = 0


@dataclass(slots=True)
class Batch:
    """The `objective.Evaluator` of a chain or a cascade."""

    parts: list[Part]
    width: int
    loss: int
    inputs: Matrix  # no rows if each part has one block, which then stays in its workspace
    targets: Matrix
    weighted: bool
    error_weights: Matrix  # if `weighted`; zero for padding and for unknown targets
    mapped: bool
    output_scale: Matrix  # if `mapped`, both as wide as a block
    output_offset: Matrix
    weights: PlainVector  # these two describe the current request
    order: int = VALUE
    request: int = 0

    def sum_losses(self, weights: Vector, order: int, gradient: Vector) -> float:
        self.weights, self.order = weights, order
        first = self.parts[0]
        if order != VALUE:
            first.workspace.gradient = gradient
        if len(self.parts) == 1:
            sum_part(self, first)
            return first.loss
        _share_parts(self)
        loss = first.loss
        for index in range(1, len(self.parts)):
            loss += self.parts[index].loss
            if order != VALUE:
                gradient += self.parts[index].workspace.gradient
        return loss

    def write_curvature(self, factor: float, out: Square) -> None:
        first = self.parts[0].curvatures[0]
        for index in range(1, len(self.parts)):
            first.sums += self.parts[index].curvatures[0].sums
        first.gram.unpack(factor, out)


@portable
def _share_parts(batch: Batch) -> None:
    """Offer the parts to any helper threads, sum those that none takes, and wait for the rest."""
    request = batch.request + 1
    raise_counter(batch, "request", request)
    sum_unclaimed(batch, request, 0)
    polls = 0
    for part in batch.parts:
        while read_counter(part, "finished") < request:
            polls += 1
            if polls > PATIENCE:
                offer_core()


@portable
def sum_unclaimed(batch: Batch, request: int, first: int) -> None:
    """Go once round the parts from this one, and sum each that no other thread has taken."""
    count = len(batch.parts)
    for index in range(first, first + count):
        part = batch.parts[index if index < count else index - count]
        is_free = read_counter(part, "claimed") < request
        if is_free and raise_counter(part, "claimed", request) < request:
            sum_part(batch, part)
            raise_counter(part, "finished", request)


@portable
def sum_part(batch: Batch, part: Part) -> None:
    part.workspace.weights = batch.weights
    if batch.order != VALUE:
        part.workspace.gradient[:] = 0.0
    if batch.order == CURVATURE:
        part.curvatures[0].sums[:] = 0.0
    loss, start = 0.0, part.first_sample
    while start < part.last_sample:
        loss += _sum_block(batch, part, start)
        start += batch.width
    part.loss = loss


@unit
def _sum_block(batch: Batch, part: Part, start: int) -> float:
    """Return one block's loss, and add its derivatives to those of the part."""
    workspace, order = part.workspace, batch.order
    if len(batch.inputs):
        workspace.inputs[:] = _block(batch, batch.inputs, start)
    forward(workspace)
    outputs, targets = users_outputs(batch, part), _block(batch, batch.targets, start)
    slopes = workspace.output_delta
    losses.measure(batch.loss, outputs, targets, part.losses, slopes)
    if batch.weighted:
        weigh(part.losses, _block(batch, batch.error_weights, start))
    loss = total(part.losses)
    if order == VALUE:
        return loss
    if order == CURVATURE and batch.loss != losses.SQUARED:
        slopes[:] = 2.0 * (outputs - targets)
    if batch.weighted:
        weigh(slopes, _block(batch, batch.error_weights, start))
    if batch.mapped:
        slopes *= batch.output_scale
    backward(workspace)
    add_gradient(workspace)
    if order == CURVATURE:
        _add_curvature(batch, workspace, part.curvatures[0], start)
    return loss


@portable
def _block(batch: Batch, samples: Matrix, start: int) -> Matrix:
    return aligned(samples[:, start : start + batch.width])


@portable
def users_outputs(batch: Batch, part: Part) -> Matrix:
    """The block's outputs in the units of the targets."""
    if not batch.mapped:
        return part.workspace.outputs
    part.mapped_outputs[:] = part.workspace.outputs * batch.output_scale + batch.output_offset
    return part.mapped_outputs


@portable
def _add_curvature(batch: Batch, workspace: Workspace, curvature: Curvature, start: int) -> None:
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
            seed *= np.sqrt(_block(batch, batch.error_weights, start)[output])
        backward(workspace)
        curvature.sensitivities[output * neurons : (output + 1) * neurons] = workspace.deltas
    curvature.gram.add_block()
