"""Weights that are solved for, without training."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.design.least_squares import fit_linear_layer
from nntoolbox.engine.design.radial_basis import Design
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import outputs
from nntoolbox.toolbox.before_1998.layer_outputs import settings, warn_obsolete
from nntoolbox.toolbox.constructors.designed import checked_samples, warn_of_rank
from nntoolbox.toolbox.constructors.radial import checked_bias, design_exactly, start_growth


def solvelin(p: ArrayLike, t: ArrayLike, *, nargout: int | None = None) -> Any:
    """The weights and biases that `newlind` finds. With ``nargout=1``, the best weights alone.

    Examples
    --------
    >>> w, b = solvelin([1, 2, 3], [3, 5, 7])
    >>> w.round(6), b.round(6)
    (array([[2.]]), array([[1.]]))
    """
    warn_obsolete("solvelin", "newlind")
    inputs, targets = checked_samples("solvelin", p, t)
    solution = fit_linear_layer(inputs, targets, with_bias=nargout is None or nargout > 1)
    warn_of_rank("solvelin", solution)
    return outputs("solvelin", (solution.weights, solution.biases), nargout, 2)


def solverbe(
    p: ArrayLike, t: ArrayLike, spread: float | None = None, *, nargout: int | None = None
) -> Any:
    """The weights and biases ``W1, b1, W2, b2`` that `newrbe` finds.

    Examples
    --------
    >>> from nntoolbox import simurb
    >>> simurb([0, 1, 3], *solverbe([0, 1, 3], [2, 7, 1])).round(6)
    array([[2., 7., 1.]])
    """
    warn_obsolete("solverbe", "newrbe")
    inputs, targets = checked_samples("solverbe", p, t)
    bias = checked_bias("solverbe", spread, 1.0)
    design = design_exactly("solverbe", inputs, targets, bias)
    return outputs("solverbe", _weights("solverbe", design, bias), nargout, 4)


def solverb(
    p: ArrayLike, t: ArrayLike, dp: ArrayLike | None = None, *, nargout: int | None = None
) -> Any:
    """The weights and biases ``W1, b1, W2, b2`` that toolbox 4's `newrb` finds.

    Parameters
    ----------
    p, t : matrix
    dp : row, optional
        ``[df, mn, goal, spread]``. By default the goal is a sum of squared errors of 0.02, the
        spread is 1, and `mn` is the number of samples. Nothing is printed, whatever `df` is.

    With ``nargout=6`` it also gives the number of neurons, and the error with each number from 0.

    Examples
    --------
    >>> W1, b1, W2, b2 = solverb([0, 1, 3, 4], [2, 7, 1, 8], [25, 2])
    >>> len(W1)
    2
    """
    warn_obsolete("solverb", "newrb")
    inputs, targets = checked_samples("solverb", p, t)
    given = settings("solverb", dp, {"df": 25, "mn": math.inf, "goal": 0.02, "spread": 1.0})
    bias = checked_bias("solverb", given["spread"], 1.0, allow_zero=False)
    most = int(np.clip(given["mn"], 1, inputs.shape[1]))
    growth = start_growth("solverb", inputs, targets, bias, 0)
    design = growth.run(given["goal"], range(1, most + 1), report=lambda sizes: None)
    size = design.centres.shape[1]
    results: tuple[Any, ...] = (*_weights("solverb", design, bias), size)
    if nargout == 6:
        errors = [np.square(targets).sum(), *map(growth.error, range(1, size + 1))]
        results += (np.array([errors]),)
    return outputs("solverb", results, nargout, 4)


def _weights(function: str, design: Design, bias: float) -> tuple[Floats, ...]:
    centres, layer = design.centres.T.copy(), design.output_layer
    warn_of_rank(function, layer)
    return centres, np.full((len(centres), 1), bias), layer.weights, layer.biases
