"""Call the code of the rule that a constant names.

An update calls `learn` for each block of its samples, and then `finish` once.
docs/internals.md gives the steps to add a rule.
"""

from collections.abc import Callable

from nntoolbox.engine.primitives import Matrix, PlainMatrix, unit
from nntoolbox.engine.rules.formulas import (
    batch_map,
    conscience,
    constants,
    gradient_descent,
    grossberg,
    hebb,
    kohonen,
    lvq,
    perceptron,
    sequential_map,
    widrow_hoff,
)
from nntoolbox.engine.rules.formulas.state import Response, RuleState, Settings
from nntoolbox.engine.rules.random_numbers.uniforms import Uniforms
from nntoolbox.engine.task import Floats


@unit
def learn(state: RuleState, response: Response, inputs: PlainMatrix, uniforms: Uniforms) -> None:
    """Let a weight matrix learn from some samples: its inputs, and its layer's response to them."""
    rule = state.rule
    if rule == constants.PERCEPTRON:
        perceptron.learn(state, response, inputs)
    elif rule == constants.NORMALIZED_PERCEPTRON:
        perceptron.learn_normalized(state, response, inputs)
    elif rule == constants.WIDROW_HOFF:
        widrow_hoff.learn(state, response, inputs)
    elif rule == constants.HEBB:
        hebb.learn(state, response, inputs)
    elif rule == constants.INSTAR:
        grossberg.learn_instar(state, response, inputs)
    elif rule == constants.OUTSTAR:
        grossberg.learn_outstar(state, response, inputs)
    elif rule == constants.KOHONEN:
        kohonen.learn(state, response, inputs)
    elif rule == constants.CONSCIENCE:
        conscience.learn(state, response, inputs)
    elif rule == constants.LVQ_WINNER:
        lvq.learn_from_winner(state, response, inputs)
    elif rule == constants.LVQ_TWO_NEAREST:
        lvq.learn_from_two_nearest(state, response, inputs)
    elif rule == constants.SEQUENTIAL_MAP:
        sequential_map.learn(state, response, inputs)
    elif rule == constants.BATCH_MAP:
        batch_map.learn(state, response, inputs, uniforms)
    state.samples += len(inputs)


@unit
def finish(state: RuleState, response: Response) -> None:
    """End an update. Some rules change the weights only now, when they have seen all samples."""
    if state.rule == constants.GRADIENT_DESCENT:
        gradient_descent.finish(state)
    elif state.rule == constants.CONSCIENCE:
        conscience.finish(state)
    elif state.rule == constants.BATCH_MAP:
        batch_map.finish(state, response)
    state.samples = 0.0
    state.updates += 1.0


def new_state(
    rule: int,
    settings: Settings,
    weights: Matrix,
    learned: Matrix,
    distances: Floats | None,
    new_matrix: Callable[[int, int], Matrix],
) -> RuleState:
    """A state with the arrays that its rule needs. `distances` are MATLAB's, for a map's rule."""
    inputs, neurons = weights.shape
    nothing = new_matrix(0, 0)
    state = RuleState(
        rule, settings, weights, learned, nothing, nothing, nothing, nothing, nothing, nothing
    )
    if rule == constants.GRADIENT_DESCENT:
        state.gradient, state.step = new_matrix(inputs, neurons), new_matrix(inputs, neurons)
    if rule in (constants.CONSCIENCE, constants.BATCH_MAP):
        state.wins = new_matrix(1, neurons)
    if rule == constants.BATCH_MAP:
        state.step, state.won_inputs = new_matrix(inputs, neurons), new_matrix(neurons, inputs)
        state.neighbours = new_matrix(neurons, neurons)
    if rule in constants.NEED_DISTANCES and distances is not None:
        state.distances = new_matrix(neurons, neurons)
        state.distances[:] = distances.T
        state.largest_distance = float(distances.max(initial=0.0))
    return state
