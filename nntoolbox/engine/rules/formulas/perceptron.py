"""The perceptron rule (Rosenblatt, 1958), plain and normalized."""

import numpy as np

from nntoolbox.engine.primitives import PlainMatrix, dot, portable
from nntoolbox.engine.rules.formulas.changes import add_inputs
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """ΔW = e·pᵀ."""
    add_inputs(inputs, response.errors[: len(inputs)], state.learned)


@portable
def learn_normalized(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """ΔW = e·pᵀ / √(1 + ‖p‖²)."""
    strengths = response.strengths[: len(inputs)]
    for sample in range(len(inputs)):
        length = np.sqrt(1.0 + dot(inputs[sample], inputs[sample]))
        strengths[sample][:] = response.errors[sample] / length
    add_inputs(inputs, strengths, state.learned)
