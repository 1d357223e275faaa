"""Gradient descent with an adaptive learning rate."""

from dataclasses import dataclass
from typing import ClassVar

from nntoolbox.engine.batch import GRADIENT
from nntoolbox.engine.loop import Run, accept_trial, evaluate, evaluate_trial
from nntoolbox.engine.primitives import portable


@dataclass(slots=True)
class RateRule:
    """The accept-or-shrink test of Vogl et al. (1988)."""

    rate_increase: float
    rate_decrease: float
    max_rise: float


@portable
def judge_trial(rule: RateRule, run: Run) -> float:
    """Take `run.trial` unless the error rises too much. Return the learning rate's factor."""
    before, after = run.performance, evaluate_trial(run)
    run.rejected = after / before > rule.max_rise
    if run.rejected:
        return rule.rate_decrease
    accept_trial(run, after)
    return rule.rate_increase if after < before else 1.0


@dataclass(slots=True)
class AdaptiveRate:
    """Try x − lr·g, and let the `RateRule` judge it."""

    ORDER: ClassVar = GRADIENT
    EVALUATIONS: ClassVar = 1
    SERIES: ClassVar = ("learning_rate",)

    learning_rate: float
    rule: RateRule

    def start(self, run: Run) -> None:
        evaluate(run)

    def update(self, run: Run) -> None:
        run.trial[:] = run.weights - self.learning_rate * run.gradient
        self.learning_rate *= judge_trial(self.rule, run)
