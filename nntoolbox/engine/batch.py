"""A data set and an objective, laid out for evaluation.

The samples are cut into blocks of one width, which fit the cache, and the blocks into parts,
which threads may share. The cuts depend on sizes alone, and the parts are added in order, so
the number of threads never changes a result.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import formulas, gram, losses, memory
from nntoolbox.engine.gram import Gram
from nntoolbox.engine.layers import Allocate, Workspace, make_workspace
from nntoolbox.engine.primitives import Matrix, Vector
from nntoolbox.engine.task import Architecture, Conventions, Dataset, Floats, Objective, OutputMap

# How much an evaluation computes.
VALUE, GRADIENT, CURVATURE = 0, 1, 2


@dataclass(slots=True)
class Part:
    """Some blocks of a batch, and the room in which one thread sums over them."""

    first_sample: int
    last_sample: int
    workspace: Workspace
    mapped_outputs: Matrix
    losses: Matrix
    grams: list[Gram]  # one if the batch is laid out for curvature, else none
    gradient: Vector
    loss: float = 0.0
    claimed: int = 0  # the latest request that a thread has taken on
    finished: int = 0


@dataclass(slots=True)
class Batch:
    parts: list[Part]
    width: int
    inputs: Matrix
    targets: Matrix
    weighted: bool
    error_weights: Matrix  # if `weighted`; zero for padding and for unknown targets
    mapped: bool
    output_scale: Matrix  # if `mapped`, both as wide as a block
    output_offset: Matrix
    weights: Vector  # where the layers read them
    has_frozen: bool
    learned: Vector  # 1 or 0 for each weight
    learned_count: int
    loss: int
    entries: float  # known targets
    constant_loss: float  # of target rows that no neuron makes
    data_share: float  # f = data_share * sum of losses / divisor + penalty * size of the weights
    divisor: float
    penalty: float
    gradient_scale: float  # from the sum of the losses' derivatives to the gradient
    curvature_scale: float  # from JᵀJ and Jᵀe to the Gauss-Newton terms
    ridge: float  # the penalty, as those terms see it
    order: int = VALUE  # of the current request
    request: int = 0


class Layout(NamedTuple):
    """How one tier wants its batches."""

    allocate: Allocate
    cut: Callable[[Architecture, int, int], tuple[int, int]]  # to a width and a number of parts
    make_gram: Callable[[Architecture, Workspace], Any]


def _cut_for_numpy(architecture: Architecture, samples: int, order: int) -> tuple[int, int]:
    # Larger temporary arrays leave the cache, and the allocator returns them to the system.
    width = max(12_000 // max(architecture.sizes), 256)
    if order == CURVATURE:
        jacobian_rows = architecture.weight_count() * architecture.sizes[-1]
        width = min(width, max(500_000 // jacobian_rows, 32))
    blocks = -(-samples // width)
    return -(-samples // blocks), 1


NUMPY_LAYOUT = Layout(memory.plain_matrix, _cut_for_numpy, gram.make_gram)
_UNUSED = np.zeros((0, 0))


def make_batch(
    architecture: Architecture,
    objective: Objective,
    conventions: Conventions,
    data: Dataset,
    learned: Floats | None,
    order: int,
    layout: Layout,
) -> Batch:
    """Lay out `data` for evaluations up to this order."""
    samples, count = data.inputs.shape[1], architecture.weight_count()
    width, part_count = layout.cut(architecture, samples, order)
    blocks = -(-samples // width)
    loss = losses.loss_for_rows(objective.loss, len(data.targets))
    error_weights, entries = formulas.known_weights(data.targets, data.error_weights)
    targets, constant_loss = data.targets, 0.0
    output_map = objective.output_map
    scale = offset = _UNUSED
    if output_map is not None:
        scale, offset = (layout.allocate(len(output_map.rows), width) for _ in range(2))
        scale[:], offset[:] = output_map.scale[:, None], output_map.offset[output_map.rows, None]
        constant_loss = _constant_loss(loss, output_map, targets, error_weights)
        targets = targets[output_map.rows]
        error_weights = None if error_weights is None else error_weights[output_map.rows]
    if error_weights is None and blocks * width > samples:
        error_weights = np.broadcast_to(1.0, targets.shape)

    def padded(values: Floats) -> Matrix:
        copy = layout.allocate(len(values), blocks * width)
        copy[:, :samples] = values
        return copy

    weights, mask = memory.padded_vector(count), memory.padded_vector(count)
    mask[:] = 1.0 if learned is None else learned
    learned_count = count if learned is None else int(np.count_nonzero(learned))
    ends = [width * (blocks * part // part_count) for part in range(part_count + 1)]
    data_share, divisor, penalty = formulas.shares(objective, entries, learned_count)
    summed_gradient = conventions.summed_absolute_gradient and loss == losses.ABSOLUTE
    return Batch(
        parts=[
            _make_part(
                architecture, range(ends[part], ends[part + 1], width), weights, order, layout
            )
            for part in range(part_count)
        ],
        width=width,
        inputs=padded(data.inputs),
        targets=padded(targets),
        weighted=error_weights is not None,
        error_weights=_UNUSED if error_weights is None else padded(error_weights),
        mapped=output_map is not None,
        output_scale=scale,
        output_offset=offset,
        weights=weights,
        has_frozen=learned_count < count,
        learned=mask,
        learned_count=learned_count,
        loss=loss,
        entries=entries,
        constant_loss=constant_loss,
        data_share=data_share,
        divisor=divisor,
        penalty=penalty,
        gradient_scale=data_share if summed_gradient else data_share / divisor,
        curvature_scale=data_share / divisor if conventions.mean_curvature else 1.0,
        ridge=penalty if conventions.mean_curvature else 0.0,
    )


def _make_part(
    architecture: Architecture, blocks: range, weights: Vector, order: int, layout: Layout
) -> Part:
    gradient, width = memory.padded_vector(len(weights)), blocks.step
    workspace = make_workspace(architecture, width, layout.allocate, weights, gradient)
    grams = [layout.make_gram(architecture, workspace)] if order == CURVATURE else []
    outputs = architecture.sizes[-1]
    room = layout.allocate(2 * outputs, width)
    return Part(
        blocks.start, blocks.stop, workspace, room[:outputs], room[outputs:], grams, gradient
    )


def _constant_loss(
    loss: int, output_map: OutputMap, targets: Floats, error_weights: Floats | None
) -> float:
    if len(output_map.rows) == len(targets):
        return 0.0
    rows = np.delete(np.arange(len(targets)), output_map.rows)
    own_weights = None if error_weights is None else error_weights[rows]
    return formulas.summed_loss(loss, output_map.offset[rows, None], targets[rows], own_weights)
