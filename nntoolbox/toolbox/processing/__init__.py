"""The processing that networks and scripts apply to inputs and targets.

mapminmax_and_others.py  the functions that users call
premnmx_and_prestd.py    toolbox 4's functions
step.py                  what every processing step provides
linear_scaling.py        the steps that shift and stretch each row
rows.py                  the steps that remove or add rows
principal_components.py  the step of `processpca`
class_counts.py          the step that LVQ networks list
chain.py                 several steps, one after another
"""

from nntoolbox.toolbox.processing.chain import (
    STEPS,
    apply_steps,
    fit_steps,
    only_scale,
    output_map,
    reverse_steps,
)
from nntoolbox.toolbox.processing.mapminmax_and_others import (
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
