"""Gradient descent with momentum and an adaptive learning rate."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run, evaluate
from nntoolbox.engine.primitives import Vector
from nntoolbox.engine.trainers.adaptive_rate import RateRule, judge_trial
from nntoolbox.engine.trainers.momentum import momentum_step


@dataclass(slots=True)
class AdaptiveMomentum:
    """Try the momentum step, and let the `RateRule` judge it.

    A rejection starts the momentum again, at −lr·g with the reduced rate.
    """

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ("learning_rate",)

    learning_rate: float
    momentum: float
    rule: RateRule
    step: Vector

    def start(self, run: Run) -> None:
        evaluate(run)

    def update(self, run: Run) -> None:
        if run.epoch == 1 or run.rejected:
            self.step[:] = -self.learning_rate * run.gradient
        self.step[:] = momentum_step(self.step, run.gradient, self.learning_rate, self.momentum)
        run.trial[:] = run.weights + self.step
        self.learning_rate *= judge_trial(self.rule, run)
