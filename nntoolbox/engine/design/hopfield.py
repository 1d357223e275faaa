"""The weights that make given patterns the stable states of a Hopfield network.

The design is that of Li, Michel and Porod, "Analysis and synthesis of a class of neural networks:
linear systems operating on a closed hypercube", IEEE Trans. Circuits and Systems 36 (1989).
"""

import numpy as np

from nntoolbox.engine.blas import SPLITS_ANYTHING_FROM, one_thread
from nntoolbox.engine.graph import Floats

STEP = 0.15  # h: the time step with which their differential equation is sampled
DECAY = 10.0  # τ: how fast a state is drawn into the plane of the patterns


def design_hopfield(patterns: Floats) -> tuple[Floats, Floats]:
    """The weights and the column of biases for these patterns, one in each column.

    A state grows along the plane that holds the patterns, and decays across it.
    """
    anchor = patterns[:, -1:]
    with one_thread(len(patterns) * max(patterns.shape) >= SPLITS_ANYTHING_FROM):
        along = _projector(patterns[:, :-1] - anchor)
        across = np.eye(len(patterns)) - along
        offset = across @ anchor
    shrinking = np.exp(-DECAY * STEP)
    return np.exp(STEP) * along + shrinking * across, (1 + 1 / DECAY) * (1 - shrinking) * offset


def _projector(vectors: Floats) -> Floats:
    """The orthogonal projector onto the span of the columns."""
    directions, sizes, _ = np.linalg.svd(vectors, full_matrices=False)
    basis = directions[:, sizes > max(vectors.shape) * np.spacing(sizes.max(initial=0.0))]
    return basis @ basis.T
