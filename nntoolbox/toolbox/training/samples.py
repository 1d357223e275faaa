"""From the arguments of `train` and `adapt` to a run with its targets."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.signals import Examples
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import is_empty, require_finite
from nntoolbox.toolbox.arguments.series import Data, spread_over_steps
from nntoolbox.toolbox.functions import performance
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.network.configuration import fit_to_data
from nntoolbox.toolbox.simulation import running


class Arguments(NamedTuple):
    """One set of data, as the user gave it."""

    p: Any
    t: Any
    input_states: Any = None
    layer_states: Any = None
    error_weights: Any = None


class Samples(NamedTuple):
    """One set of data, checked."""

    start: running.Start
    examples: Examples  # what the engine reads
    is_complete: bool  # it is known to hold no NaN


def read_samples(
    model: Model,
    arguments: Arguments,
    caller: str,
    names: tuple[str, str] = ("p", "t"),
    needs_targets: bool = True,
) -> Samples:
    """Check data against a model of the caller's own, and configure what has no size yet.

    Missing targets are zeros, which brings a warning if the method `needs_targets`.
    """
    if not model.outputs:
        model.require_runnable(caller)
    given = running.read_inputs(model, arguments.p, arguments.layer_states, caller, names[0])
    lacks_targets = is_empty(arguments.t) and all(model.output_sizes) and names == ("p", "t")
    if lacks_targets:
        if needs_targets:
            warn(f"{caller}: t is missing or empty, so the network learns to give zeros.")
        # These take no memory, which matters for a large map.
        zeros = tuple(np.broadcast_to(0.0, (size, given.columns)) for size in model.output_sizes)
        targets = given._replace(signals=zeros)
    else:
        targets = running.read_targets(model, arguments.t, given, caller, names)
    allows_nan = model.release.allows_nan or any(
        "fixunknowns" in port.processing for port in model.inputs
    )
    is_complete = not model.wiring.has_memory  # the states are not searched here
    for signal in given.signals:
        is_complete &= require_finite(signal, caller, names[0], allows_nan)
    wanted = targets.stacked
    if not lacks_targets:
        is_complete &= require_finite(wanted, caller, names[1], allows_nan)
    if not model.wiring.is_runnable:
        _configure_missing(model, given, targets, caller)

    start = running.with_states(
        model, given, arguments.input_states, arguments.layer_states, caller
    )
    weights = None
    if not is_empty(arguments.error_weights):
        weights = spread_over_steps(arguments.error_weights, targets, caller)
    parameters = in_force(model, "perform", caller)
    if model.performance and (
        weights is not None or parameters.get("normalization", "none") != "none"
    ):
        ranges = model.output_ranges
        weights = performance.error_weights(
            model.performance, parameters, ranges, weights, wanted.shape, caller
        )
    return Samples(start, Examples(start.signals, wanted, weights), is_complete)


def _configure_missing(model: Model, given: Data, targets: Data, caller: str) -> None:
    inputs = zip(model.inputs, given.signals, strict=True)
    outputs = zip(model.outputs.items(), targets.signals, strict=True)
    new_inputs = {number: data for number, (port, data) in enumerate(inputs, 1) if not port.size}
    new_targets = {layer: data for (layer, port), data in outputs if not port.size}
    if new_inputs or new_targets:
        fit_to_data(model, new_inputs, new_targets, caller)
    model.require_runnable(caller)
