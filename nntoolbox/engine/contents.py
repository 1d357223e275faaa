"""A data set and an objective, reduced to what a `Batch` holds."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.batch import Batch, Shape
from nntoolbox.engine.task import Conventions, Dataset, Floats, Objective, OutputMap


class Contents(NamedTuple):
    shape: Shape
    data: Dataset  # with a row of targets for each output neuron, and no weight on unknown ones
    output_map: OutputMap | None
    learned: Floats | None
    numbers: dict[str, Any]  # fields of the batch


def describe(
    data: Dataset,
    objective: Objective,
    conventions: Conventions,
    learned: Floats | None,
    weight_count: int,
    order: int,
) -> Contents:
    targets, output_map, constant_loss = data.targets, objective.output_map, 0.0
    loss = losses.loss_for_rows(objective.loss, len(targets))
    error_weights, entries = formulas.known_weights(targets, data.error_weights)
    if output_map is not None and len(output_map.rows) < len(targets):
        constant_loss = _constant_loss(loss, output_map, targets, error_weights)
        targets = targets[output_map.rows]
        error_weights = None if error_weights is None else error_weights[output_map.rows]
    learned_count = weight_count if learned is None else int(np.count_nonzero(learned))
    data_share, divisor, penalty = formulas.shares(objective, entries, learned_count)
    summed_gradient = conventions.summed_absolute_gradient and loss == losses.ABSOLUTE
    scale = data_share / divisor if divisor else 0.0  # a step of `adapt` may know no target
    numbers = {
        "has_frozen": learned_count < weight_count,
        "learned_count": learned_count,
        "loss": loss,
        "entries": entries,
        "constant_loss": constant_loss,
        "data_share": data_share,
        "divisor": divisor,
        "penalty": penalty,
        "gradient_scale": data_share if summed_gradient else scale,
        "curvature_scale": scale if conventions.mean_curvature else 1.0,
        "ridge": penalty if conventions.mean_curvature else 0.0,
    }
    shape = Shape(targets.shape[1], order, error_weights is not None, output_map is not None)
    return Contents(
        shape, Dataset(data.inputs, targets, error_weights), output_map, learned, numbers
    )


def fill(batch: Batch, contents: Contents, numbers: Any) -> None:
    """Copy the contents into a batch of their shape. `numbers` is the batch, or its mirror."""
    (samples, *_), data, output_map = contents.shape, contents.data, contents.output_map
    batch.inputs[:, :samples] = data.inputs
    batch.targets[:, :samples] = data.targets
    if data.error_weights is not None:
        batch.error_weights[:, :samples] = data.error_weights
    if output_map is not None:
        batch.output_scale[:] = output_map.scale[:, None]
        batch.output_offset[:] = output_map.offset[output_map.rows, None]
    batch.learned[:] = 1.0 if contents.learned is None else contents.learned
    for name, value in contents.numbers.items():
        setattr(numbers, name, value)


@np.errstate(all="ignore")
def _constant_loss(
    loss: int, output_map: OutputMap, targets: Floats, error_weights: Floats | None
) -> float:
    rows = np.delete(np.arange(len(targets)), output_map.rows)
    own_weights = None if error_weights is None else error_weights[rows]
    return formulas.summed_loss(loss, output_map.offset[rows, None], targets[rows], own_weights)
