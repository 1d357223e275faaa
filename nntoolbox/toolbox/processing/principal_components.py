"""Principal components."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import require_finite
from nntoolbox.toolbox.processing.step import Step, Stored
from nntoolbox.values import Struct


def principal_directions(x: Floats) -> tuple[Floats, Floats]:
    """The directions as rows, largest first, and their shares of the sum of squares.

    As in MATLAB, the data is not centred.
    """
    directions, sizes, _ = np.linalg.svd(x, full_matrices=False)
    return directions.T, sizes**2 / (np.sum(sizes**2) or 1.0)


class PrincipalComponents(Step):
    name = "processpca"
    defaults: ClassVar = {"maxfrac": 1e-10}

    def _fit(self, x: Floats, *parameters: float) -> Struct:
        (maxfrac,) = parameters
        if not 0 <= maxfrac < 1:
            raise ValueError(
                f"{self.name}: maxfrac is a share below 1, such as 0.02, not {maxfrac:g}."
            )
        transform = np.eye(len(x))
        if 1 < len(x) <= x.shape[1] and x.any():
            require_finite(x, self.name, "x")
            directions, shares = principal_directions(x)
            transform = directions[shares >= maxfrac]
        return Struct({"name": self.name, "maxfrac": maxfrac} | self._fields(transform))

    def _complete(self, stored: Stored) -> dict[str, Any]:
        if "no_change" in stored and stored.number("no_change"):
            return self._fields(np.eye(int(stored.number("xrows"))))
        return self._fields(stored.matrix("transform"))

    def _fields(self, transform: Floats) -> dict[str, Any]:
        yrows, xrows = transform.shape
        return {
            "xrows": xrows,
            "yrows": yrows,
            "transform": transform,
            "inverseTransform": np.linalg.pinv(transform),
            "no_change": np.array_equal(transform, np.eye(xrows)),
        }

    def apply(self, x: Floats, settings: Struct) -> Floats:
        return settings.transform @ x

    def reverse(self, y: Floats, settings: Struct) -> Floats:
        return settings.inverseTransform @ y

    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        raise NotSupportedError(
            "Training with processpca among the output's processFcns is not supported. Call it on "
            "the targets yourself, and reverse it on the outputs."
        )
