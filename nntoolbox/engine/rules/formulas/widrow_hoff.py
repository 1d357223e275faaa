"""The rule of Widrow and Hoff (1960), also called the delta rule or least mean squares."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.formulas.changes import add_inputs
from nntoolbox.engine.rules.formulas.state import Response, RuleState


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """ΔW = lr·e·pᵀ."""
    strengths = response.strengths[: len(inputs)]
    strengths[:] = state.settings.rate * response.errors[: len(inputs)]
    add_inputs(inputs, strengths, state.learned)
