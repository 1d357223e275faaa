"""Kohonen's rule for a competitive layer (1987)."""

import numpy as np

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.formulas.changes import move_toward_inputs
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """Δw_i = lr·(pᵀ − w_i) for each neuron whose output is not zero."""
    strengths = response.strengths[: len(inputs)]
    strengths[:] = np.where(response.outputs[: len(inputs)] == 0.0, 0.0, state.settings.rate)
    move_toward_inputs(inputs, strengths, state.weights, state.learned)
