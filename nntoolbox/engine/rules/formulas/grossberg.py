"""Grossberg's instar and outstar rules (1982)."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.formulas.changes import move_toward_inputs
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn_instar(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """Δw_i = lr·a_i·(pᵀ − w_i): an active neuron's weights move toward the input."""
    strengths = response.strengths[: len(inputs)]
    strengths[:] = state.settings.rate * response.outputs[: len(inputs)]
    move_toward_inputs(inputs, strengths, state.weights, state.learned)


@portable
def learn_outstar(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """ΔW_ij = lr·p_j·(a_i − W_ij): an active input's weights move toward the output."""
    for sample in range(len(inputs)):
        for element in range(len(state.weights)):
            strength = state.settings.rate * inputs[sample][element]
            learned = state.learned[element]
            learned += strength * (response.outputs[sample] - state.weights[element])
