"""The rule of Widrow and Hoff (1960), also called the delta rule or least mean squares."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.changes import add_inputs
from nntoolbox.engine.rules.part import Part, Response


@portable
def learn(part: Part, response: Response, inputs: PlainMatrix) -> None:
    """ΔW = lr·e·pᵀ."""
    strengths = response.strengths[: len(inputs)]
    strengths[:] = part.settings.rate * response.errors[: len(inputs)]
    add_inputs(inputs, strengths, part.learned)
