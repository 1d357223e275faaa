"""Processing steps by name, one after another."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.scaling import Scale
from nntoolbox.engine.task import Floats, OutputMap
from nntoolbox.toolbox.arguments import choose
from nntoolbox.toolbox.processing.class_counts import ClassCounting
from nntoolbox.toolbox.processing.linear_scaling import MinMaxMap, RowMap, StandardMap
from nntoolbox.toolbox.processing.principal_components import PrincipalComponents
from nntoolbox.toolbox.processing.rows import ConstantRowRemoval, RowRemoval, UnknownMarking
from nntoolbox.toolbox.processing.step import Step
from nntoolbox.values import Struct

STEPS: dict[str, Step] = {
    step.name: step
    for step in (
        MinMaxMap(),
        StandardMap(),
        ConstantRowRemoval(),
        RowRemoval(),
        UnknownMarking(),
        PrincipalComponents(),
        ClassCounting(),
    )
}


def fit_steps(
    names: Sequence[str], x: Floats, parameters: Sequence[Any] | None = None
) -> tuple[list[Struct], Floats]:
    """Fit each step to what the steps before it give. Returns the settings and the last result."""
    fitted = []
    for name, given in zip(names, parameters or [None] * len(names), strict=True):
        step = choose(name, STEPS, "processFcns", "processing function")
        settings = step.fit(x, given)
        fitted.append(settings)
        if not settings.no_change:
            x = step.apply(x, settings)
    return fitted, x


def only_scale(steps: Sequence[tuple[str, Struct]]) -> Scale | None:
    """The one scaling that these steps and their settings are, if they are no more than that."""
    step = STEPS[steps[0][0]]
    if len(steps) == 1 and isinstance(step, RowMap):
        return step.scale(steps[0][1])
    return None


def apply_steps(names: Sequence[str], settings: Sequence[Struct], x: Floats) -> Floats:
    for name, fitted in zip(names, settings):  # noqa: B905 (`strict` shows in one-sample calls)
        if not fitted.no_change:
            x = STEPS[name].apply(x, fitted)
    return x


def reverse_steps(names: Sequence[str], settings: Sequence[Struct], y: Floats) -> Floats:
    for place in range(len(names) - 1, -1, -1):
        if not settings[place].no_change:
            y = STEPS[names[place]].reverse(y, settings[place])
    return y


def output_map(names: Sequence[str], settings: Sequence[Struct], neurons: int) -> OutputMap | None:
    """The reversed steps as one linear map for the engine, or None if they change nothing."""
    if all(fitted.no_change for fitted in settings):
        return None
    rows, scale = np.arange(neurons), np.ones(neurons)
    for name, fitted in zip(names[::-1], settings[::-1], strict=True):
        if not fitted.no_change:
            places, slopes = STEPS[name].reverse_slopes(fitted)
            rows, scale = places[rows], scale * slopes[rows]
    return OutputMap(rows, scale, reverse_steps(names, settings, np.zeros((neurons, 1)))[:, 0])
