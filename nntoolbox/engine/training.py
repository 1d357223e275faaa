"""An `Optimizer` for a chain or a cascade, from plain data sets."""

from typing import Any

from nntoolbox.engine.dense.problem import DenseProblem
from nntoolbox.engine.optimizer import Optimizer
from nntoolbox.engine.task import Architecture, Dataset, Objective


class Training(Optimizer):
    def __init__(
        self,
        architecture: Architecture,
        objective: Objective,
        training: Dataset,
        *,
        validation: Dataset | None = None,
        test: Dataset | None = None,
        tier: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(
            DenseProblem(architecture, objective, training),
            objective,
            validation=validation and DenseProblem(architecture, objective, validation),
            test=test and DenseProblem(architecture, objective, test),
            engine=tier,
            **options,
        )
