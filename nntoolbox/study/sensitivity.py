"""The measures of importance that run a network on data: partial derivatives and permutation."""

from typing import NamedTuple

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.study.connection_weights import as_shares
from nntoolbox.study.scores import codes_classes, misclassified
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.simulation.sim import sim

STEP_FUNCTIONS = ("hardlim", "hardlims", "compet")
_STEP = 1e-5  # of an input's standard deviation; a central difference then has about ten digits


class Derivatives(NamedTuple):
    """Two matrices, each with a row for each output and a column for each input."""

    shares: Floats
    mean_slopes: Floats


def partial_derivatives(net: Network, inputs: Floats) -> Derivatives:
    """Central differences through the whole network, so that its processing is included."""
    for number, layer in enumerate(model_of(net, "importance").layers, 1):
        if layer.transfer in STEP_FUNCTIONS:
            raise NotSupportedError(
                f"importance: the method 'derivatives' is not defined for this network, because "
                f'{layer.transfer} in layer {number} has no slope. Use method="permutation".'
            )
    moved = inputs.copy()
    shape = sum(model_of(net, "importance").output_sizes), len(inputs)
    squares, slopes = np.zeros(shape), np.zeros(shape)
    for row, values in enumerate(inputs):
        known = ~np.isnan(values)
        if not known.any():
            continue
        spread = values[known].std() if np.ptp(values[known]) else 0.0
        step = _STEP * (spread or np.abs(values[known]).max() or 1.0)
        above, below = values + step, values - step
        moved[row] = above
        change = sim(net, moved)
        moved[row] = below
        change = change - sim(net, moved)
        moved[row] = values
        derivatives = change[:, known] / (above - below)[known]
        slopes[:, row] = derivatives.mean(axis=1)
        squares[:, row] = np.square(derivatives * spread).mean(axis=1)
    return Derivatives(as_shares(squares), slopes)


def permutation_losses(
    net: Network, inputs: Floats, targets: Floats, repeats: int, seed: int
) -> Floats:
    """How much worse each shuffle makes the network, as an array of repeats × outputs × inputs.

    Classes have one loss for all outputs together.
    """
    classifies = codes_classes(targets)
    variances = np.nanvar(targets, axis=1)
    varies = np.fmax.reduce(targets, axis=1) > np.fmin.reduce(targets, axis=1)
    if not varies.any():
        raise ValueError(
            "importance: the targets are the same for every sample, so no input can explain them. "
            "Give samples whose targets differ."
        )

    def loss(samples: Floats) -> Floats:
        outputs = sim(net, samples)
        if classifies:
            return np.array([misclassified(targets, outputs)])
        errors = np.nanmean(np.square(targets - outputs), axis=1)
        return errors / np.where(varies, variances, np.nan)

    baseline, shuffled = loss(inputs), inputs.copy()
    losses = np.empty((repeats, len(baseline), len(inputs)))
    generator = np.random.default_rng(seed)  # not the session's, which is the user's
    for repeat in range(repeats):
        order = generator.permutation(inputs.shape[1])
        for row, values in enumerate(inputs):
            shuffled[row] = values[order]
            losses[repeat, :, row] = loss(shuffled) - baseline
            shuffled[row] = values
    return losses
