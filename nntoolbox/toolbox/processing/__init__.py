"""The processing that modern networks apply to their inputs and targets."""

from nntoolbox.toolbox.processing.chain import (
    STEPS,
    apply_steps,
    fit_steps,
    only_scale,
    output_map,
    reverse_steps,
)
from nntoolbox.toolbox.processing.functions import (
    fixunknowns,
    mapminmax,
    mapstd,
    processpca,
    removeconstantrows,
    removerows,
)

__all__ = [
    "STEPS",
    "apply_steps",
    "fit_steps",
    "fixunknowns",
    "mapminmax",
    "mapstd",
    "only_scale",
    "output_map",
    "processpca",
    "removeconstantrows",
    "removerows",
    "reverse_steps",
]
