"""What the constructors of networks with one learning layer have in common."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_matrix, as_number, or_default
from nntoolbox.toolbox.arguments.name_value import given_options, split_at_name
from nntoolbox.toolbox.model.checks import checked_ranges
from nntoolbox.toolbox.model.choices import default_choices
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.parts import Layer, Link, blank_layer
from nntoolbox.toolbox.model.ports import blank_port, port_with_ranges
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.network.configuration import fit_to_data
from nntoolbox.toolbox.releases import (
    TOOLBOX_6,
    Release,
    release_for_later_constructor,
    release_for_obsolete_form,
)

WEIGHTS, BIASES = Slot(1, INPUT), Slot(1, BIAS)


def with_named_pairs(constructor: Callable[..., Network]) -> Callable[..., Network]:
    """Let MATLAB's pairs stand for keywords, as in ``selforgmap([4, 4], "coverSteps", 50)``."""
    names = list(inspect.signature(constructor).parameters)

    @functools.wraps(constructor)
    def construct(*arguments: Any, **named: Any) -> Network:
        in_order, pairs = split_at_name(arguments, names)
        return constructor(*in_order, **given_options(constructor.__name__, pairs, names, named))

    return construct


def new_layer(release: Release, size: int, transfer: str, **changes: Any) -> Layer:
    return blank_layer(release)._replace(size=size, transfer=transfer, **changes)


def new_model(
    function: str,
    release: Release,
    layers: tuple[Layer, ...],
    links: Mapping[Slot, Link],
    trainer: str,
    performance: str,
) -> Model:
    """A network whose one input has no size yet, and whose last layer is its output."""
    choices = default_choices(release, function, trainer, performance, "", release.adapter)
    outputs = {len(layers): blank_port(layers[-1].size)}
    model = Model(release, (blank_port(),), layers, links, outputs, choices)
    if release.modern:
        model.name, model.plots = "Custom Neural Network", ("plotperform", "plottrainstate")
    return model


def read_ranges_or_data(function: str, value: object) -> tuple[Floats, Release]:
    """The first argument of a ``new...`` function, and the release that its form calls for.

    Toolbox 4 takes the inputs' ranges. Later releases take any data, of which ranges are a case.
    """
    matrix = as_matrix(value, function, "the first argument")
    if matrix.shape[1] == 2:
        return matrix, release_for_obsolete_form()
    return matrix, release_for_later_constructor(function, since=TOOLBOX_6)


def fit_input(function: str, model: Model, ranges_or_data: Floats) -> None:
    """Give a new model's input its size, and the model its initial weights."""
    if model.release.modern:
        fit_to_data(model, {1: ranges_or_data}, {}, function, keep=True)
        return
    ranges = checked_ranges(ranges_or_data, function, "the first argument")
    model.set_input(1, port_with_ranges(ranges))
    initialise(model)


def checked_rate(value: object, default: float, function: str, name: str, most: float = 1) -> float:
    rate = as_number(or_default(value, default), function, name)
    if not 0 <= rate <= most:
        limit = f"from 0 to {most:g}" if most < float("inf") else "0 or more"
        raise ValueError(f"{function}: {name} must be {limit}, but it is {rate:g}.")
    return rate
