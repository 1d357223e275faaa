"""What a caller hands to the engine, and what it gets back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Architecture(NamedTuple):
    """The shape of a feed-forward network.

    Its weight vector runs layer by layer: the biases, then the matrix from each source, flattened
    column by column. A layer's one source is the layer before it, or the input for the first; in
    a cascade its sources are the input and all earlier layers, in that order.
    """

    inputs: int
    sizes: tuple[int, ...]
    transfers: tuple[int, ...]  # constants of `engine.transfers`
    cascade: bool = False

    def source_sizes(self, layer: int) -> tuple[int, ...]:
        earlier = (self.inputs, *self.sizes[:layer])
        return earlier if self.cascade else earlier[-1:]

    def weight_count(self) -> int:
        return sum(size * (1 + sum(self.source_sizes(i))) for i, size in enumerate(self.sizes))


class Dataset(NamedTuple):
    """Samples in columns. A NaN target is left out of every sum and count."""

    inputs: Floats  # finite, as the first layer reads them
    targets: Floats  # in the user's units
    error_weights: Floats | None = None  # not negative; broadcast against the targets


class OutputMap(NamedTuple):
    """From the last layer to the user's units: y = offset, then y[rows] += scale * output."""

    rows: NDArray[np.intp]  # one a neuron
    scale: Floats  # one a neuron
    offset: Floats  # one a target row


class Objective(NamedTuple):
    """f = (1 - r) * sum(error weight * loss) / N + r * sum(x**2) / n, for regularization r.

    N counts the known targets and n the learned weights; both are 1 unless `mean` is set.
    The absolute loss takes abs(x) in place of x**2.
    """

    loss: int  # a constant of `engine.losses`
    mean: bool = True
    regularization: float = 0.0
    output_map: OutputMap | None = None


class Conventions(NamedTuple):
    """Details in which the published versions of the same methods differ."""

    inclusive_limits: bool  # gradient, damping, time and failures stop a run on equality too
    keep_best_training: bool  # without validation, return the best weights, not the last
    mean_curvature: bool  # Gauss-Newton terms are scaled and regularized as the objective is
    refuse_singular: bool  # a system singular to working precision is a failed trial
    fresh_evidence: bool  # Bayesian regularization counts parameters after its step
    summed_absolute_gradient: bool  # the absolute loss's gradient is not divided by N
    report_mean_gradient: bool = False  # Gauss-Newton methods report 2·Jᵀe/N, and not Jᵀe
    revised_searches: bool = False  # the line searches start and stop as they do from R2012b on
    ignore_validation: bool = False  # it is recorded, but neither stops a run nor picks its result


class Limits(NamedTuple):
    """When training stops."""

    epochs: float
    goal: float
    min_gradient: float
    max_failures: float  # infinite for no validation stop
    seconds: float


class Stop(IntEnum):
    """Why training stopped, in the order of the tests."""

    RUNNING = 0
    GOAL = 1
    EPOCHS = 2
    TIME = 3
    PRECISION = 4
    GRADIENT = 5
    DAMPING = 6
    STEP = 7
    VALIDATION = 8


History = dict[str, Floats]
"""Series by name, one entry an epoch: epoch, seconds, performance, validation, test (NaN without
that set), gradient, failures, and the method's own: learning_rate, damping, effective_weights,
weight_squares."""

Observer = Callable[[History, Stop], None]
"""Called every few milliseconds, and at the stop, with the epochs since its last call."""


@dataclass(frozen=True, slots=True)
class Result:
    """A finished run. Weight vectors are whole: frozen weights are included."""

    stop: Stop
    history: History
    weights: Floats  # the best where validation or the conventions ask for it, else the last
    best_epoch: int  # the epoch of `weights`
    last_tried: Floats  # where the last epoch evaluated, even if it then rejected that step
