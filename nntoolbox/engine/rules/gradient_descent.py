"""Gradient descent, with or without momentum, for one weight matrix or bias."""

from nntoolbox.engine.primitives import portable
from nntoolbox.engine.rules.part import Part
from nntoolbox.engine.trainers.momentum import momentum_step


@portable
def finish(part: Part) -> None:
    """v ← mc·v − (1−mc)·lr·g. The step v starts at −lr·g, so the first is a full gradient step."""
    rate = part.settings.rate
    if part.updates == 0.0:
        part.step[:] = -rate * part.gradient
    part.step[:] = momentum_step(part.step, part.gradient, rate, part.settings.momentum)
    part.learned += part.step
