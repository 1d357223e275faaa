"""The conscience of a competitive layer (DeSieno, 1988): frequent winners lose bias."""

import math

from nntoolbox.engine.primitives import Matrix, PlainMatrix, portable
from nntoolbox.engine.rules.part import Part, Response


@portable
def learn(part: Part, response: Response, inputs: PlainMatrix) -> None:
    wins = part.wins[0]
    for sample in range(len(inputs)):
        wins += response.outputs[sample]


@portable
def finish(part: Part) -> None:
    part.learned += change(part.weights, part.wins / part.samples, part.settings.rate)
    part.wins[:] = 0.0


@portable
def change(bias: Matrix, mean_output: Matrix, rate: float) -> Matrix:
    """A bias is b = e/c, where c is a running mean of the output: c ← (1 − lr)·c + lr·a."""
    return math.e / ((1.0 - rate) * (math.e / bias) + rate * mean_output) - bias
