"""Gradient descent, with or without momentum, for one weight matrix or bias."""

from nntoolbox.engine.primitives import portable
from nntoolbox.engine.rules.formulas.state import RuleState
from nntoolbox.engine.trainers.momentum import momentum_step


@portable
def finish(state: RuleState) -> None:
    """v ← mc·v − (1−mc)·lr·g. The step v starts at −lr·g, so the first is a full gradient step."""
    rate = state.settings.rate
    if state.updates == 0.0:
        state.step[:] = -rate * state.gradient
    state.step[:] = momentum_step(state.step, state.gradient, rate, state.settings.momentum)
    state.learned += state.step
