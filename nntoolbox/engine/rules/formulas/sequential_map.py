"""Kohonen's self-organizing map (1982), learned one sample at a time."""

from nntoolbox.engine.primitives import PlainMatrix, portable
from nntoolbox.engine.rules.formulas.changes import move_toward_inputs
from nntoolbox.engine.rules.formulas.state import Response, RuleState, next_active


@portable
def learn(state: RuleState, response: Response, inputs: PlainMatrix) -> None:
    """Δw_i = lr·h_i·(pᵀ − w_i), where h is 1 for the winner, ½ for its neighbours, and else 0."""
    rate, radius = rate_and_radius(state)
    strengths = response.strengths[: len(inputs)]
    for sample in range(len(inputs)):
        outputs, strength = response.outputs[sample], strengths[sample]
        strength[:] = 0.5 * rate * outputs
        winner = next_active(response, sample, 0)
        while winner < len(outputs):
            strength += 0.5 * rate * outputs[winner] * (state.distances[winner] < radius)
            winner = next_active(response, sample, winner + 1)
    move_toward_inputs(inputs, strengths, state.weights, state.learned)


@portable
def rate_and_radius(state: RuleState) -> tuple[float, float]:
    """Both shrink along a line in the ordering phase. In the tuning phase only the rate does."""
    settings, step = state.settings, state.updates
    if step < settings.ordering_steps:
        remaining = 1.0 - step / settings.ordering_steps
        rate = settings.tuning_rate + (settings.rate - settings.tuning_rate) * remaining
        return rate, 1.00001 + (state.largest_distance - 1.0) * remaining
    return settings.tuning_rate * settings.ordering_steps / step, settings.tuning_radius + 0.00001
