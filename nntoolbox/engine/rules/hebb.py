"""Hebb's rule (1949), with or without decay."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.changes import add_inputs
from nntoolbox.engine.rules.part import Part, Response


@portable
def learn(part: Part, response: Response, inputs: PlainMatrix) -> None:
    """ΔW = lr·a·pᵀ − dr·W. The decay acts once in an update, however many samples it has."""
    if part.samples == 0.0 and part.settings.decay != 0.0:
        part.learned -= part.settings.decay * part.weights
    strengths = response.strengths[: len(inputs)]
    strengths[:] = part.settings.rate * response.outputs[: len(inputs)]
    add_inputs(inputs, strengths, part.learned)
