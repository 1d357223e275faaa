"""A network's outputs, for one sample or for millions, in bounded working memory."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.engine import blas, tiers
from nntoolbox.engine.batch import VALUE
from nntoolbox.engine.layers import forward, make_workspace
from nntoolbox.engine.memory import plain_matrix
from nntoolbox.engine.task import Architecture, Floats

Transform = Callable[[Floats], Floats]


def simulate(
    architecture: Architecture,
    parameters: Sequence[Floats],
    inputs: Floats,
    prepare: Transform | None = None,
    finish: Transform | None = None,
) -> Floats:
    weights = np.concatenate([p.T for p in parameters], axis=None)
    with np.errstate(all="ignore"):
        x = inputs if prepare is None else prepare(inputs)
        workspace = make_workspace(architecture, x.shape[1], plain_matrix, weights)
        workspace.inputs[:] = x
        forward(workspace)
        y = workspace.outputs.copy()
        return y if finish is None else finish(y)
