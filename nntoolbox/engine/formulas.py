"""The engine's formulas, for callers that hold plain matrices."""

import numpy as np

from nntoolbox.engine import losses
from nntoolbox.engine.functions import transfers
from nntoolbox.engine.functions import weights as weight_functions
from nntoolbox.engine.primitives import Matrix, Vector, dot, portable, total
from nntoolbox.engine.task import Floats, Objective


@np.errstate(all="ignore")
def activation(kind: int, net_input: Floats) -> Floats:
    """The output of a transfer function."""
    output = np.empty(net_input.shape)
    if output.size:
        transfers.activate(kind, net_input, output, np.empty(net_input.shape[1]))
    return output


@np.errstate(all="ignore")
def derivative(kind: int, net_input: Floats, output: Floats) -> Floats:
    """The derivative of each output of a transfer function by its own net input."""
    delta = np.ones(output.shape)
    transfers.chain(kind, net_input, output, delta, np.empty(output.shape[1]))
    return delta


@np.errstate(all="ignore")
def weighted_input(kind: int, weights: Floats, inputs: Floats) -> Floats:
    """The S×Q result of a weight function, for S×R weights and R×Q inputs."""
    sources, z = inputs.T.copy(), np.empty((inputs.shape[1], len(weights)))
    if weight_functions.is_normalized(kind):
        weight_functions.normalize(kind, sources, np.empty(sources.shape))
    weight_functions.apply(kind, sources, weights.T.copy(), z)
    return z.T


@np.errstate(all="ignore")
def performance(
    objective: Objective,
    targets: Floats,
    outputs: Floats,
    error_weights: Floats | None = None,
    weights: Floats | None = None,
) -> float:
    """The objective for outputs in the user's units. Without `weights` their term is zero."""
    loss = losses.loss_for_rows(objective.loss, len(targets))
    error_weights, entries = known_weights(targets, error_weights)
    flat = np.zeros(0) if weights is None else np.ravel(weights)
    data_share, divisor, penalty = shares(objective, entries, len(flat))
    value = data_share * summed_loss(loss, outputs, targets, error_weights) / divisor
    return float(
        value + penalty * weight_size(loss, flat, np.ones(len(flat))) if penalty else value
    )


def known_weights(targets: Floats, error_weights: Floats | None) -> tuple[Floats | None, float]:
    """The error weights, with zero for unknown targets, and the number of known targets."""
    unknown = np.isnan(targets)
    entries = targets.size - np.count_nonzero(unknown)
    if error_weights is None and entries == targets.size:
        return None, np.float64(entries)
    weights = np.where(unknown, 0.0, 1.0 if error_weights is None else error_weights)
    return weights, np.float64(entries)


def shares(objective: Objective, entries: float, weight_count: int) -> tuple[float, float, float]:
    """The factor and the divisor of the summed loss, and the factor of the weights' size."""
    share = objective.regularization
    if objective.mean:
        return 1.0 - share, entries, share / max(weight_count, 1)
    return 1.0 - share, 1.0, share


def summed_loss(loss: int, outputs: Floats, targets: Floats, error_weights: Floats | None) -> float:
    if targets.size > 20_000 and targets.shape[1] > 1:  # halves, until they fit the cache
        outputs, middle = np.broadcast_to(outputs, targets.shape), targets.shape[1] // 2
        return sum(
            summed_loss(
                loss,
                outputs[:, half],
                targets[:, half],
                None if error_weights is None else error_weights[:, half],
            )
            for half in (slice(middle), slice(middle, None))
        )
    values, slopes = np.empty((2, *targets.shape))
    losses.measure(loss, outputs, targets, values, slopes)
    if error_weights is not None:
        weigh(values, error_weights)
    return total(values)


@portable
def weigh(values: Matrix, error_weights: Matrix) -> None:
    """Multiply by the error weights. What has no weight is left out, even if it is NaN."""
    values[:] = np.where(error_weights == 0.0, 0.0, error_weights * values)


@portable
def weight_size(loss: int, weights: Vector, learned: Vector) -> float:
    """What regularization penalizes."""
    if loss == losses.ABSOLUTE:
        return dot(np.abs(weights), learned)
    return dot(weights * weights, learned)
