"""The conscience of a competitive layer (DeSieno, 1988): frequent winners lose bias."""

import math

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.part import Part, Response


@portable
def learn(part: Part, response: Response, inputs: PlainMatrix) -> None:
    wins = part.wins[0]
    for sample in range(len(inputs)):
        wins += response.outputs[sample]


@portable
def finish(part: Part) -> None:
    """A bias is b = e/c, where c is a running mean of the output: c ← (1 − lr)·c + lr·mean(a)."""
    rate = part.settings.rate
    running_mean = (1.0 - rate) * (math.e / part.weights) + (rate / part.samples) * part.wins
    part.learned += math.e / running_mean - part.weights
    part.wins[:] = 0.0
