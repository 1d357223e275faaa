"""From a constructor's arguments to a model."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.task import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import (
    as_matrix,
    as_wholes,
    is_empty,
    or_default,
    padded,
    size_text,
)
from nntoolbox.toolbox.arguments.aliases import FunctionName, WholeNumbers
from nntoolbox.toolbox.arguments.function_names import function_name, name_list
from nntoolbox.toolbox.model.checks import checked_ranges
from nntoolbox.toolbox.model.choices import default_choices
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS
from nntoolbox.toolbox.model.parts import Layer, blank_layer, learning_link
from nntoolbox.toolbox.model.ports import Port, blank_port, port_with_ranges, process_defaults
from nntoolbox.toolbox.model.wiring import standard_slots
from nntoolbox.toolbox.network.configuration import fit_to_data
from nntoolbox.toolbox.releases import (
    TOOLBOX_6,
    Release,
    release_for_later_constructor,
    release_for_obsolete_form,
    warns_of_obsolete_calls,
)
from nntoolbox.toolbox.trainers.trainer_table import METHODS
from nntoolbox.values import Cell

SCALING: tuple[str, ...] = ("removeconstantrows", "mapminmax")
_OLD_ARGUMENTS, _NEW_ARGUMENTS = 6, 10


class Variant(NamedTuple):
    """How another ``new...`` constructor differs from `newff`."""

    cascade: bool = False
    trainer: str = "trainlm"
    overrules_trainer: bool = False  # its trainer is used whatever the call names
    input_processing: tuple[str, ...] = ("fixunknowns", *SCALING)
    in_toolbox_4: bool = True  # its old form otherwise came later
    remodel: Callable[[Model], None] | None = None  # edits the model before it gets weights


def from_either_form(function: str, arguments: tuple[Any, ...], variant: Variant) -> Model:
    if is_old_form(function, arguments):
        return from_ranges(function, arguments, variant)
    return from_samples(function, arguments, variant)


def is_old_form(function: str, arguments: tuple[Any, ...]) -> bool:
    if len(arguments) < 2:
        return False
    first, second, third, fourth = padded(arguments[:4], 4)
    if not is_empty(third):
        # Names can only mean the old form, whose checks then say what is wrong with the rest.
        several = isinstance(third, list | tuple | set | Cell) or getattr(third, "ndim", 0) == 1
        entry = next(iter(third)) if several else third
        return isinstance(entry, str) or callable(entry)
    if len(arguments) > _OLD_ARGUMENTS or isinstance(second, Cell):
        return False
    if isinstance(fourth, list | tuple | Cell) and len(fourth):
        return False
    return (
        as_matrix(first, function, "the first argument").shape[1] == 2
        and len(as_matrix(second, function, "the second argument")) == 1
    )


def from_ranges(function: str, arguments: tuple[Any, ...], variant: Variant) -> Model:
    """Toolbox 4's form: the ranges of the inputs, and every layer listed."""
    pr, s, tf, trainer, learner, performance = _all_arguments(function, arguments, _OLD_ARGUMENTS)
    ranges = checked_ranges(pr, function, "the first argument")
    if getattr(s, "ndim", 0) == 2 and len(s) > 1:
        raise ValueError(
            f"{function}: the layers' sizes must be one row, such as [3, 1], not {size_text(s)}."
        )
    sizes = as_wholes(s, function, "the layers' sizes")
    if not sizes:
        raise ValueError(f"{function}: list the size of every layer, such as [3, 1].")
    transfers = _transfers(function, tf, len(sizes)) or ["tansig"] * len(sizes)
    if len(transfers) < len(sizes):
        raise ValueError(
            f"{function}: there are {len(sizes)} layers, counting the output layer, but only "
            f"{len(transfers)} transfer function(s). Name one for each, as in "
            f"{spelling.literal(['tansig'] * (len(sizes) - 1) + ['purelin'])}."
        )
    release = release_for_obsolete_form()
    if not variant.in_toolbox_4:
        release = release_for_later_constructor(function, since=TOOLBOX_6)
    ports = port_with_ranges(ranges), blank_port(sizes[-1])
    topology = blank_layer(release).topology
    layers = tuple(Layer(*own, topology=topology) for own in zip(sizes, transfers, strict=True))
    model = _assemble(function, release, layers, variant, ports, trainer, learner, performance, "")
    if release.modern and warns_of_obsolete_calls():
        warn(
            f"{function.upper()} used in an obsolete way. This form scales and divides nothing; "
            "nntwarn('off') silences this warning."
        )
    initialise(model)
    return model


def from_samples(function: str, arguments: tuple[Any, ...], variant: Variant) -> Model:
    """The later form: inputs, targets, and the hidden layers only."""
    p, t, hidden, tf, trainer, learner, performance, *rest = _all_arguments(
        function, arguments, _NEW_ARGUMENTS
    )
    inputs, targets = as_matrix(p, function, "p"), as_matrix(t, function, "t")
    sizes = as_wholes(or_default(hidden, []), function, "the hidden layers' sizes")
    if not sizes and inputs.shape[1] != targets.shape[1] and len(targets) == 1:
        raise ValueError(
            f"{function}: the arguments are {size_text(inputs)} and {size_text(targets)}, which "
            f"fit neither {function}(minmax(p), [3, 1]) nor {function}(p, t, 3). "
            "Samples are columns."
        )
    layers = _layers(sizes, _transfers(function, tf, len(sizes) + 1))
    ports = (
        blank_port(0, _processing(function, rest[0], variant.input_processing)),
        blank_port(0, _processing(function, rest[1], SCALING)),
    )
    if isinstance(rest[2], str):
        division = rest[2]
    else:
        division = or_default(rest[2], "dividerand")
    release = release_for_later_constructor(function, since=TOOLBOX_6)
    model = _assemble(
        function, release, layers, variant, ports, trainer, learner, performance, division
    )
    if variant.overrules_trainer and model.trainer != variant.trainer:
        warn(
            f"{function} always uses {variant.trainer}. "
            f"Set net.trainFcn = {model.trainer!r} afterwards."
        )
    fit_to_data(model, {1: inputs}, {len(layers): targets}, function, keep=True)
    warn_of_unequal_samples(function, inputs, targets)
    return model


def warn_of_unequal_samples(function: str, inputs: Floats, targets: Floats) -> None:
    """A constructor's data only fix sizes and ranges, so MATLAB lets their columns differ."""
    if inputs.shape[1] == targets.shape[1] or _are_ranges(inputs) or _are_ranges(targets):
        return
    warn(
        f"{function}: p is {size_text(inputs)} and t is {size_text(targets)}, so they have "
        f"different numbers of samples. As in MATLAB, the network gets {len(inputs)} input(s) "
        f"and {len(targets)} output(s). Samples are columns: did you mean a transpose?"
    )


def _are_ranges(data: Floats) -> bool:
    return data.shape[1] == 2 and bool(np.all(data[:, 0] <= data[:, 1]))


def unconfigured(
    function: str,
    title: str,
    hidden: WholeNumbers,
    trainer: FunctionName | None,
    performance: FunctionName | None = None,
    cascade: bool = False,
    classifies: bool = False,
    draws: bool = True,
) -> Model:
    """A modern network that takes its outer sizes from the first data that it sees."""
    sizes = as_wholes(10 if hidden is None else hidden, function, "the hidden layers' sizes")
    release = release_for_later_constructor(function)
    output_transfer, output_processing = "purelin", SCALING
    if classifies:
        trainer, output_transfer = or_default(trainer, "trainscg"), "tansig"
    if classifies and release.softmax_patternnet:
        performance = or_default(performance, "crossentropy")
        output_transfer, output_processing = "softmax", ()
    layers = _layers(sizes, ["tansig"] * len(sizes) + [output_transfer])
    ports = blank_port(0, SCALING), blank_port(0, output_processing)
    model = _assemble(
        function, release, layers, Variant(cascade), ports, trainer, None, performance, "dividerand"
    )
    model.name = f"{title} Neural Network"
    own_plots = ("plotconfusion", "plotroc") if classifies else ("plotregression",)
    model.plots = ("plotperform", "plottrainstate", "ploterrhist", *own_plots)
    if draws:
        initialise(model)
    return model


def _assemble(
    function: str,
    release: Release,
    layers: tuple[Layer, ...],
    variant: Variant,
    ports: tuple[Port, Port],
    trainer: FunctionName | None,
    learner: FunctionName | None,
    performance: FunctionName | None,
    division: FunctionName,
) -> Model:
    trainer, performance = or_default(trainer, variant.trainer), or_default(performance, "mse")
    choices = default_choices(release, function, trainer, performance, division, release.adapter)
    learner = function_name(
        or_default(learner, "learngdm"), LEARN_DEFAULTS, f"{function}: the learnFcn"
    )
    links = dict.fromkeys(standard_slots(len(layers), variant.cascade), learning_link(learner))
    model = Model(release, ports[:1], layers, links, {len(layers): ports[1]}, choices)
    if release.modern:
        model.name = "Custom Neural Network"
        model.plots = ("plotperform", "plottrainstate", "plotregression")
    if variant.remodel:
        variant.remodel(model)
    return model


def _layers(hidden: list[int], transfers: list[str]) -> tuple[Layer, ...]:
    defaults = ["tansig"] * len(hidden) + ["purelin"]
    if len(hidden) != 1:
        titles = [f"Hidden {i + 1}" for i in range(len(hidden))]
    else:
        titles = ["Hidden"]
    columns = [*hidden, 0], transfers + defaults[len(transfers) :], [*titles, "Output"]
    return tuple(
        Layer(size, transfer, name=title) for size, transfer, title in zip(*columns, strict=True)
    )


def _transfers(function: str, value: object, depth: int) -> list[str]:
    names = name_list(value, function, "the list of transfer functions")
    what = f"{function}: a transfer function"
    trainers = [name for name in names if isinstance(name, str) and name in METHODS]
    if trainers:
        hint = " The trainer is the next argument, outside the list."
    else:
        hint = ""
    if trainers and trainers[0] in names[:depth]:
        raise ValueError(
            f"{function}: {trainers[0]!r} is a trainer, not a transfer function.{hint}"
        )
    transfers = [function_name(name, TRANSFERS, what) for name in names[:depth]]
    if surplus := names[depth:]:
        warn(f"{function}: the network has {depth} layer(s), so {surplus} is ignored.{hint}")
    return transfers


def _processing(function: str, value: object, default: tuple[str, ...]) -> tuple[str, ...]:
    # An empty Cell is a script's {}, with which MATLAB's users switch the processing off.
    if is_empty(value) and not isinstance(value, Cell):
        return default
    what = f"{function}: a processing function"
    names = name_list(value, function, "the list of processing functions")
    return tuple(function_name(name, process_defaults(), what) for name in names)


def _all_arguments(function: str, arguments: tuple[Any, ...], most: int) -> tuple[Any, ...]:
    if not 2 <= len(arguments) <= most:
        raise TypeError(f"{function} takes 2 to {most} arguments here, not {len(arguments)}.")
    return padded(arguments, most)
