"""Scaling that a script did itself, outside the network."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.toolbox.arguments import Outputs, as_array, as_fields, counted, is_empty
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.processing import STEPS
from nntoolbox.toolbox.processing.step import Step
from nntoolbox.values import Cell, Struct

Processing = Sequence[tuple[str, Struct]]
"""The names of functions, in the order in which they were applied, with their settings."""

ScalingPair = Sequence[object] | Cell | None
"""What a script did to the inputs, and to the targets. `genFunction` lists the forms of each."""

# Toolbox 4's functions: the later function that each equals, and the names of its statistics.
OLD_FUNCTIONS = {"premnmx": ("mapminmax", "min", "max"), "prestd": ("mapstd", "mean", "std")}
# A field that only the settings of this function have.
_MARKS = {
    "xmin": "mapminmax",
    "xmean": "mapstd",
    "transform": "processpca",
    "keep": "removeconstantrows",
}
_FORMS = (
    'Each is the settings of mapminmax or mapstd, ("premnmx", minp, maxp), '
    '("prestd", meanp, stdp), or None.'
)


def step_of(function: str) -> Step:
    return STEPS[OLD_FUNCTIONS[function][0] if function in OLD_FUNCTIONS else function]


def function_of(settings: object) -> str | None:
    """The processing function that made these settings, if they are any."""
    if not isinstance(settings, Struct | dict) or "xrows" not in settings:
        return None
    return next((function for mark, function in _MARKS.items() if mark in settings), None)


def checked_scaling(
    scaling: ScalingPair, model: Model, caller: str
) -> tuple[Processing, Processing]:
    """What the script did to the inputs, and to the targets, before the network saw them."""
    if scaling is None:
        return (), ()
    if not isinstance(scaling, tuple | list | Cell) or len(scaling) != 2:
        raise TypeError(
            f"{caller}: scaling is a pair, for the inputs and for the outputs. {_FORMS}"
        )
    sides = [_processing(value, caller) for value in scaling]
    sizes = sum(model.input_sizes), sum(model.output_sizes)
    for processing, rows, unit in zip(sides, sizes, ("input", "output"), strict=True):
        for function, settings in processing[::-1]:
            if settings.yrows != rows:
                raise ValueError(
                    f"{caller}: the scaling of the {unit}s must give {counted(rows, 'row')}, but "
                    f"these settings of {function} give {settings.yrows}. The inputs' come first."
                )
            rows = settings.xrows
    return sides[0], sides[1]


def _processing(value: object, caller: str) -> list[tuple[str, Struct]]:
    if isinstance(value, Outputs):  # all that mapminmax or premnmx returned
        if value.function in OLD_FUNCTIONS:
            value = (value.function, *value[1:3])
        else:
            value = value[1]
    if function := function_of(value):
        return [(function, STEPS[function].complete(as_fields(value, caller, "the scaling")))]
    if is_empty(value):
        return []
    entries = list(value) if isinstance(value, tuple | list | Cell) else []
    if len(entries) == 3 and isinstance(entries[0], str) and entries[0] in OLD_FUNCTIONS:
        return [(entries[0], _old_settings(entries[0], entries[1], entries[2], caller))]
    if entries and all(function_of(one) or isinstance(one, tuple) for one in entries):
        return [step for entry in entries for step in _processing(entry, caller)]
    raise TypeError(f"{caller}: this scaling is not understood. {_FORMS}")


def _old_settings(function: str, first: Any, second: Any, caller: str) -> Struct:
    later, *names = OLD_FUNCTIONS[function]
    columns = [as_array(value, caller, "the scaling").reshape(-1, 1) for value in (first, second)]
    fields = {f"x{name}": column for name, column in zip(names, columns, strict=True)}
    fields |= {name: np.array(value) for name, value in STEPS[later].defaults.items()}
    return STEPS[later].complete(fields | {"xrows": len(columns[0]), "yrows": len(columns[0])})
