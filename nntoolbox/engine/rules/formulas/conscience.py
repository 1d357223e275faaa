"""The conscience of a competitive layer (DeSieno, 1988): frequent winners lose bias."""

import math

from nntoolbox.engine.primitives import Matrix, PlainMatrix, portable
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    wins = state.wins[0]
    for sample in range(len(inputs)):
        wins += response.outputs[sample]


@portable
def finish(state: RuleState) -> None:
    state.learned += change(state.weights, state.wins / state.samples, state.settings.rate)
    state.wins[:] = 0.0


@portable
def change(bias: Matrix, mean_output: Matrix, rate: float) -> Matrix:
    """A bias is b = e/c, where c is a running mean of the output: c ← (1 − lr)·c + lr·a."""
    return math.e / ((1.0 - rate) * (math.e / bias) + rate * mean_output) - bias
