"""A data set and an objective, laid out for evaluation.

The samples are cut into blocks of one width, which fit the cache, and the blocks into parts,
which threads may share. The cuts depend on sizes alone, and the parts are added in order, so
the number of threads never changes a result.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from nntoolbox.engine import gram, memory
from nntoolbox.engine.gram import Gram
from nntoolbox.engine.layers import Allocate, Workspace, make_workspace
from nntoolbox.engine.primitives import Matrix, Vector
from nntoolbox.engine.task import Architecture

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
    learned: Vector  # 1 or 0 for each weight
    has_frozen: bool = False
    learned_count: int = 0
    loss: int = 0
    entries: float = 0.0  # known targets
    constant_loss: float = 0.0  # of target rows that no neuron makes
    data_share: float = 0.0  # f = data_share * losses / divisor + penalty * size of the weights
    divisor: float = 0.0
    penalty: float = 0.0
    gradient_scale: float = 0.0  # from the sum of the losses' derivatives to the gradient
    curvature_scale: float = 0.0  # from JᵀJ and Jᵀe to the Gauss-Newton terms
    ridge: float = 0.0  # the penalty, as those terms see it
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


class Shape(NamedTuple):
    """What the layout of a batch depends on, besides the network."""

    samples: int
    order: int  # the highest that will be asked for
    weighted: bool
    mapped: bool


def empty_batch(architecture: Architecture, shape: Shape, layout: Layout) -> Batch:
    """A batch for `contents.fill`."""
    width, parts = layout.cut(architecture, shape.samples, shape.order)
    blocks, outputs = -(-shape.samples // width), architecture.sizes[-1]
    weighted = shape.weighted or blocks * width > shape.samples
    error_weights = layout.allocate(outputs if weighted else 0, blocks * width)
    error_weights[:, : shape.samples] = 1.0
    weights, learned = memory.padded_matrix(2, architecture.weight_count())
    ends = [width * (blocks * part // parts) for part in range(parts + 1)]
    return Batch(
        parts=[
            _make_part(architecture, range(first, last, width), weights, shape.order, layout)
            for first, last in pairwise(ends)
        ],
        width=width,
        inputs=layout.allocate(architecture.inputs, blocks * width),
        targets=layout.allocate(outputs, blocks * width),
        weighted=weighted,
        error_weights=error_weights,
        mapped=shape.mapped,
        output_scale=layout.allocate(outputs, width),
        output_offset=layout.allocate(outputs, width),
        weights=weights,
        learned=learned,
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
