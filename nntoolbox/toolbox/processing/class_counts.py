"""The processing function that MATLAB's LVQ networks list for their output."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.processing.step import Step, Stored
from nntoolbox.values import Struct


class ClassCounting(Step):
    """It changes no data. Its settings only say how many samples each class had."""

    name = "lvqoutputs"

    def _fit(self, x: Floats, *parameters: Any) -> Struct:
        counts = np.nansum(x, axis=1, keepdims=True)
        return Struct(
            name=self.name, xrows=len(x), yrows=len(x), classRatios=counts, no_change=True
        )

    def _complete(self, stored: Stored) -> dict[str, Any]:
        return {"no_change": True}

    def apply(self, x: Floats, settings: Struct) -> Floats:
        return x

    def reverse(self, y: Floats, settings: Struct) -> Floats:
        return y

    def reverse_slopes(self, settings: Struct) -> tuple[NDArray[np.intp], Floats]:
        rows = len(settings.classRatios)
        return np.arange(rows), np.ones(rows)
