"""Gradient descent with an adaptive learning rate."""

from dataclasses import dataclass
from typing import ClassVar, Self

from nntoolbox.engine.loop import Setup, State, accept_trial, evaluate, evaluate_trial
from nntoolbox.engine.objective import GRADIENT
from nntoolbox.engine.primitives import portable


@dataclass(slots=True)
class RateRule:
    """The accept-or-shrink test of Vogl et al. (1988)."""

    rate_increase: float
    rate_decrease: float
    max_rise: float

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(
            rate_increase=setup.setting("rate_increase"),
            rate_decrease=setup.setting("rate_decrease"),
            max_rise=setup.setting("max_rise"),
        )


@portable
def judge_trial(rule: RateRule, state: State) -> float:
    """Take `state.trial` unless the error rises too much. Return the learning rate's factor."""
    before, after = state.performance, evaluate_trial(state)
    state.rejected = after / before > rule.max_rise
    if state.rejected:
        return rule.rate_decrease
    accept_trial(state, after)
    return rule.rate_increase if after < before else 1.0


@dataclass(slots=True)
class AdaptiveRate:
    """Try x − lr·g, and let the `RateRule` judge it."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SQUARES: ClassVar = 0
    SERIES: ClassVar = ("learning_rate",)

    learning_rate: float
    rule: RateRule

    @classmethod
    def create(cls, setup: Setup) -> Self:
        return cls(learning_rate=setup.setting("learning_rate"), rule=RateRule.create(setup))

    def start(self, state: State) -> None:
        evaluate(state)

    def update(self, state: State) -> None:
        state.trial[:] = state.weights - self.learning_rate * state.gradient
        self.learning_rate *= judge_trial(self.rule, state)
