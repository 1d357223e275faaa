"""The way from each rule's constant to its code.

An update calls `learn` for each block of its samples, and then `finish` once.
To add a rule, give it a file, a constant in `kinds`, a branch here, and a name in
`toolbox/functions/learning_rules.py`.
"""

from collections.abc import Callable

from nntoolbox.engine.primitives import Matrix, PlainMatrix, unit
from nntoolbox.engine.rules import (
    batch_map,
    conscience,
    gradient_descent,
    grossberg,
    hebb,
    kinds,
    kohonen,
    lvq,
    perceptron,
    sequential_map,
    widrow_hoff,
)
from nntoolbox.engine.rules.draws import Draws
from nntoolbox.engine.rules.part import Part, Response, Settings
from nntoolbox.engine.task import Floats


@unit
def learn(part: Part, response: Response, inputs: PlainMatrix, draws: Draws) -> None:
    """Let a part learn from some samples: its inputs, and its layer's response to them."""
    rule = part.rule
    if rule == kinds.PERCEPTRON:
        perceptron.learn(part, response, inputs)
    elif rule == kinds.NORMALIZED_PERCEPTRON:
        perceptron.learn_normalized(part, response, inputs)
    elif rule == kinds.WIDROW_HOFF:
        widrow_hoff.learn(part, response, inputs)
    elif rule == kinds.HEBB:
        hebb.learn(part, response, inputs)
    elif rule == kinds.INSTAR:
        grossberg.learn_instar(part, response, inputs)
    elif rule == kinds.OUTSTAR:
        grossberg.learn_outstar(part, response, inputs)
    elif rule == kinds.KOHONEN:
        kohonen.learn(part, response, inputs)
    elif rule == kinds.CONSCIENCE:
        conscience.learn(part, response, inputs)
    elif rule == kinds.LVQ_WINNER:
        lvq.learn_from_winner(part, response, inputs)
    elif rule == kinds.LVQ_TWO_NEAREST:
        lvq.learn_from_two_nearest(part, response, inputs)
    elif rule == kinds.SEQUENTIAL_MAP:
        sequential_map.learn(part, response, inputs)
    elif rule == kinds.BATCH_MAP:
        batch_map.learn(part, response, inputs, draws)
    part.samples += len(inputs)


@unit
def finish(part: Part, response: Response) -> None:
    """End an update. Some rules change the weights only now, when they have seen all samples."""
    if part.rule == kinds.GRADIENT_DESCENT:
        gradient_descent.finish(part)
    elif part.rule == kinds.CONSCIENCE:
        conscience.finish(part)
    elif part.rule == kinds.BATCH_MAP:
        batch_map.finish(part, response)
    part.samples = 0.0
    part.updates += 1.0


def new_part(
    rule: int,
    settings: Settings,
    weights: Matrix,
    learned: Matrix,
    distances: Floats | None,
    new_matrix: Callable[[int, int], Matrix],
) -> Part:
    """A part with the arrays that its rule needs. `distances` are MATLAB's, for a map's rule."""
    inputs, neurons = weights.shape
    nothing = new_matrix(0, 0)
    part = Part(
        rule, settings, weights, learned, nothing, nothing, nothing, nothing, nothing, nothing
    )
    if rule == kinds.GRADIENT_DESCENT:
        part.gradient, part.step = new_matrix(inputs, neurons), new_matrix(inputs, neurons)
    if rule in (kinds.CONSCIENCE, kinds.BATCH_MAP):
        part.wins = new_matrix(1, neurons)
    if rule == kinds.BATCH_MAP:
        part.step, part.won_inputs = new_matrix(inputs, neurons), new_matrix(neurons, inputs)
        part.neighbours = new_matrix(neurons, neurons)
    if rule in kinds.NEED_DISTANCES and distances is not None:
        part.distances = new_matrix(neurons, neurons)
        part.distances[:] = distances.T
        part.largest_distance = float(distances.max(initial=0.0))
    return part
