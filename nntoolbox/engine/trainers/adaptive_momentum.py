"""Gradient descent with momentum and an adaptive learning rate."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State, evaluate
from nntoolbox.engine.objective import GRADIENT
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
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ("learning_rate",)

    learning_rate: float
    momentum: float
    rule: RateRule
    step: Vector

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            learning_rate=setup.setting("learning_rate"),
            momentum=setup.setting("momentum"),
            rule=RateRule.create(setup),
            step=setup.vector(),
        )

    def start(self, state: State) -> None:
        evaluate(state)

    def update(self, state: State) -> None:
        if state.epoch == 1 or state.rejected:
            self.step[:] = -self.learning_rate * state.gradient
        self.step[:] = momentum_step(self.step, state.gradient, self.learning_rate, self.momentum)
        state.trial[:] = state.weights + self.step
        self.learning_rate *= judge_trial(self.rule, state)
