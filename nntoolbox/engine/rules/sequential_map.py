"""Kohonen's self-organizing map (1982), learned one sample at a time."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.changes import move_toward_inputs
from nntoolbox.engine.rules.part import Part, Response, next_active


@portable
def learn(part: Part, response: Response, inputs: PlainMatrix) -> None:
    """Δw_i = lr·h_i·(pᵀ − w_i), where h is 1 for the winner, ½ for its neighbours, and else 0."""
    rate, radius = rate_and_radius(part)
    strengths = response.strengths[: len(inputs)]
    for sample in range(len(inputs)):
        outputs, strength = response.outputs[sample], strengths[sample]
        strength[:] = 0.5 * rate * outputs
        winner = next_active(response, sample, 0)
        while winner < len(outputs):
            strength += 0.5 * rate * outputs[winner] * (part.distances[winner] < radius)
            winner = next_active(response, sample, winner + 1)
    move_toward_inputs(inputs, strengths, part.weights, part.learned)


@portable
def rate_and_radius(part: Part) -> tuple[float, float]:
    """Both shrink along a line in the ordering phase. In the tuning phase only the rate does."""
    settings, step = part.settings, part.updates
    if step < settings.ordering_steps:
        remaining = 1.0 - step / settings.ordering_steps
        rate = settings.tuning_rate + (settings.rate - settings.tuning_rate) * remaining
        return rate, 1.00001 + (part.largest_distance - 1.0) * remaining
    return settings.tuning_rate * settings.ordering_steps / step, settings.tuning_radius + 0.00001
