"""What a training method sees of a network and its data: a function of the weights.

An `Evaluator` sums the losses over the samples. `dense` has one for chains and cascades, and
`general` one for any graph. Scaling, regularization and frozen weights are added here.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.formulas import weight_size
from nntoolbox.engine.primitives import Square, Vector, add_to_diagonal, portable, unit
from nntoolbox.engine.task import Conventions, Floats, Objective, OutputMap

if TYPE_CHECKING:
    from nntoolbox.engine.compiled.structures import Mirrors
    from nntoolbox.engine.compiled.units import Unit
    from nntoolbox.engine.helpers import Team

# How much an evaluation computes.
VALUE, GRADIENT, CURVATURE = 0, 1, 2


class Evaluator(Protocol):
    """A network with one data set. It is a dataclass, and both methods are portable code."""

    def sum_losses(self, weights: Vector, order: int, gradient: Vector) -> float:
        """Return Σ error weight · loss.

        `GRADIENT` also sets `gradient` to the derivative of that sum. `CURVATURE` sets it to the
        derivative of the weighted squared errors, 2·Jᵀe, and keeps JᵀJ.
        """

    def write_curvature(self, factor: float, out: Square) -> None:
        """Set `out` to `factor` times the JᵀJ of the last evaluation."""


@dataclass(slots=True)
class ObjectiveFunction:
    """f = data_share · Σ losses / divisor + penalty · size of the weights."""

    evaluator: Evaluator
    learned: Vector  # 1 or 0 for each weight
    has_frozen: bool = False
    learned_count: int = 0
    loss: int = 0
    entries: float = 0.0  # known targets
    constant_loss: float = 0.0  # of target rows that no neuron makes
    data_share: float = 0.0
    divisor: float = 0.0
    penalty: float = 0.0
    gradient_scale: float = 0.0  # from the sum of the losses' derivatives to the gradient
    curvature_scale: float = 0.0  # from JᵀJ and Jᵀe to the Gauss-Newton terms
    ridge: float = 0.0  # the penalty, as those terms see it


@unit
def value_at(function: ObjectiveFunction, weights: Vector) -> float:
    return _value(function, weights, function.evaluator.sum_losses(weights, VALUE, weights))


@unit
def gradient_at(function: ObjectiveFunction, weights: Vector, gradient: Vector) -> float:
    """Set the gradient, and return the objective."""
    summed = function.evaluator.sum_losses(weights, GRADIENT, gradient)
    gradient *= function.gradient_scale
    if function.penalty > 0.0:
        if function.loss == losses.ABSOLUTE:
            gradient += function.penalty * np.sign(weights)
        else:
            gradient += 2.0 * function.penalty * weights
    if function.has_frozen:
        gradient[:] = np.where(function.learned > 0.0, gradient, 0.0)
    return _value(function, weights, summed)


@unit
def curvature_at(
    function: ObjectiveFunction, weights: Vector, half_gradient: Vector, curvature: Square
) -> float:
    """Set Jᵀe and JᵀJ, each scaled and regularized, and return the objective.

    Both describe the squared errors, whatever the objective's loss is.
    """
    summed = function.evaluator.sum_losses(weights, CURVATURE, half_gradient)
    function.evaluator.write_curvature(function.curvature_scale, curvature)
    half_gradient *= 0.5 * function.curvature_scale
    if function.ridge > 0.0:
        add_to_diagonal(curvature, function.ridge)
        half_gradient += function.ridge * weights
    if function.has_frozen:
        half_gradient *= function.learned
        for row in range(len(curvature)):
            curvature[row][:] = function.learned[row] * function.learned * curvature[row]
    return _value(function, weights, summed)


@portable
def _value(function: ObjectiveFunction, weights: Vector, summed: float) -> float:
    value = function.data_share * (summed + function.constant_loss) / function.divisor
    if function.penalty > 0.0:
        value += function.penalty * weight_size(function.loss, weights, function.learned)
    return value


class Targets(NamedTuple):
    """The targets of one data set, as an evaluator needs them."""

    values: Floats  # a row for each output neuron
    error_weights: Floats | None  # zero for unknown targets; None if all are one
    output_map: OutputMap | None
    loss: int
    entries: float  # how many are known
    constant_loss: float  # of the rows that no neuron makes


def prepare_targets(
    objective: Objective, targets: Floats, error_weights: Floats | None, complete: bool = False
) -> Targets:
    """`complete` says that no target is NaN, which saves a search."""
    output_map, constant_loss = objective.output_map, 0.0
    loss = losses.loss_for_rows(objective.loss, len(targets))
    if complete and error_weights is None:
        entries: float = np.float64(targets.size)
    else:
        error_weights, entries = formulas.known_weights(targets, error_weights)
    if output_map is not None and len(output_map.rows) < len(targets):
        constant_loss = constant_loss_of(loss, output_map, targets, error_weights)
        targets = targets[output_map.rows]
        error_weights = None if error_weights is None else error_weights[output_map.rows]
    return Targets(targets, error_weights, output_map, loss, entries, constant_loss)


@np.errstate(all="ignore")
def constant_loss_of(
    loss: int, output_map: OutputMap, targets: Floats, error_weights: Floats | None
) -> float:
    rows = np.delete(np.arange(len(targets)), output_map.rows)
    own_weights = None if error_weights is None else error_weights[rows]
    return formulas.summed_loss(loss, output_map.offset[rows, None], targets[rows], own_weights)


def set_numbers(
    function: Any,
    targets: Targets,
    objective: Objective,
    conventions: Conventions,
    weight_count: int,
    learned_count: int,
) -> None:
    """Fill in an `ObjectiveFunction`, or its mirror."""
    data_share, divisor, penalty = formulas.shares(objective, targets.entries, learned_count)
    scale = data_share / divisor if divisor else 0.0  # a step of `adapt` may know no target
    is_summed = conventions.summed_absolute_gradient and targets.loss == losses.ABSOLUTE
    function.has_frozen, function.learned_count = learned_count < weight_count, learned_count
    function.loss, function.entries = targets.loss, targets.entries
    function.constant_loss = targets.constant_loss
    function.data_share, function.divisor, function.penalty = data_share, divisor, penalty
    function.gradient_scale = data_share if is_summed else scale
    function.curvature_scale = scale if conventions.mean_curvature else 1.0
    function.ridge = penalty if conventions.mean_curvature else 0.0


class Problem:
    """A network and one data set, as the `Optimizer` takes them. It is cheap to make."""

    EVALUATOR: ClassVar[type]

    weight_count: int
    targets: Targets
    key: Hashable  # problems with equal keys reuse one evaluator, so it covers all its numbers

    def new_evaluator(self, order: int, compiled: bool, beside: Any = None) -> Any:
        """An empty evaluator for orders up to this one. `beside` is that of the training set."""
        raise NotImplementedError

    def fill(self, evaluator: Any) -> None:
        """Copy the data into the evaluator's arrays."""
        raise NotImplementedError

    def seconds(self, order: int) -> float:
        """Roughly how long a compiled evaluation takes. It never changes a result."""
        raise NotImplementedError

    @classmethod
    def example(cls) -> Self:
        """A small, fixed and smooth problem, on which compiled code is tried against NumPy."""
        raise NotImplementedError

    @classmethod
    def further_units(cls, order: int) -> tuple["Unit", ...]:
        """What must be compiled besides the evaluator's methods and all that they call by name."""
        return ()

    @classmethod
    def team(cls, evaluators: Sequence[Any], mirrors: "Mirrors") -> "Team | None":
        """The way for helper threads to join these compiled evaluators, if there is one."""
        return None
