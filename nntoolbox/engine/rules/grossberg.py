"""Grossberg's instar and outstar rules (1982)."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.changes import move_toward_inputs
from nntoolbox.engine.rules.part import Part, Response


@portable
def learn_instar(part: Part, response: Response, inputs: PlainMatrix) -> None:
    """Δw_i = lr·a_i·(pᵀ − w_i): an active neuron's weights move toward the input."""
    strengths = response.strengths[: len(inputs)]
    strengths[:] = part.settings.rate * response.outputs[: len(inputs)]
    move_toward_inputs(inputs, strengths, part.weights, part.learned)


@portable
def learn_outstar(part: Part, response: Response, inputs: PlainMatrix) -> None:
    """ΔW_ij = lr·p_j·(a_i − W_ij): an active input's weights move toward the output."""
    for sample in range(len(inputs)):
        for element in range(len(part.weights)):
            strength = part.settings.rate * inputs[sample][element]
            learned = part.learned[element]
            learned += strength * (response.outputs[sample] - part.weights[element])
