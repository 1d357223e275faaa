"""Finding a winner. Each function has a second body in the `compiled` package."""

import numpy as np

from nntoolbox.engine.primitives import Vector


def first_maximum(values: Vector) -> int:
    """The place of the first of the largest values. NaN is passed over, and all NaN gives 0."""
    return int(np.argmax(values == np.fmax.reduce(values)))
