"""Hebb's rule (1949), with or without decay."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.formulas.changes import add_inputs
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """ΔW = lr·a·pᵀ − dr·W. The decay acts once in an update, however many samples it has."""
    if state.samples == 0.0 and state.settings.decay != 0.0:
        state.learned -= state.settings.decay * state.weights
    strengths = response.strengths[: len(inputs)]
    strengths[:] = state.settings.rate * response.outputs[: len(inputs)]
    add_inputs(inputs, strengths, state.learned)
