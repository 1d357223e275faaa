"""From the user's inputs and targets to the engine's data sets."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Dataset, Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_matrix, require_finite, require_same_samples
from nntoolbox.toolbox.configuration import fit_to_data
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.names import is_blank

Columns = NDArray[np.intp]


class Split(NamedTuple):
    """The samples of each set, counted from 0."""

    train: Columns
    validation: Columns
    test: Columns


def checked_samples(
    model: Model, p: Any, t: Any, caller: str, names: tuple[str, str] = ("p", "t")
) -> tuple[Floats, Floats]:
    """Inputs and targets that fit the model, as far as it has sizes."""
    inputs = as_matrix(p, caller, names[0], model.input.size or None)
    if model.output.size and is_blank(t) and names == ("p", "t"):
        warn(f"{caller}: t is missing or empty, so the network learns to give zeros.")
        t = np.zeros((model.output.size, inputs.shape[1]))
    targets = as_matrix(t, caller, names[1], model.output.size or None, "output")
    require_same_samples(caller, inputs, targets, *names)
    require_finite(inputs, caller, names[0], _allows_nan(model))
    require_finite(targets, caller, names[1], _allows_nan(model))
    return inputs, targets


def ensure_configured(model: Model, inputs: Floats, targets: Floats, caller: str) -> None:
    """Fit each side that has no size yet. The model must be the caller's own."""
    if not model.is_configured():
        new_inputs = None if model.input.size else inputs
        fit_to_data(model, new_inputs, None if model.output.size else targets, caller)
    model.require_runnable(caller)


def dataset(model: Model, whole: Dataset, columns: Columns | slice) -> Dataset:
    """Some samples as the first layer reads them, less those whose inputs stay unknown."""
    data = _columns(whole, columns)
    if model.prepare is not None:
        data = data._replace(inputs=model.prepare(data.inputs))
    if _allows_nan(model) and (unknown := np.isnan(data.inputs)).any():
        return _columns(data, np.flatnonzero(~unknown.any(axis=0)))
    return data


def _columns(data: Dataset, columns: Columns | slice) -> Dataset:
    inputs, targets, weights = data
    if not isinstance(columns, slice) and len(columns) == inputs.shape[1]:
        return data
    if weights is not None and weights.shape[1] > 1:
        weights = weights[:, columns]
    return Dataset(inputs[:, columns], targets[:, columns], weights)


def _allows_nan(model: Model) -> bool:
    return model.release.allows_nan or "fixunknowns" in model.input.processing
