"""`configure`: fit a network's sizes and processing to data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.graph import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_wholes, is_empty, require_same_samples
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.arguments.series import as_data
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.initialisers import initialise, settings_from_data
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.model.wiring import INPUT
from nntoolbox.toolbox.network import Network
from nntoolbox.values import Cell

_SIDES = ("inputs", "outputs", "targets", "input", "output", "target")


def configure(net: Network, p: DataLike, t: DataLike | None = None, index: Any = None) -> Network:
    """A copy of the network with its sizes and scaling fitted to the data, and new weights.

    `train` does this by itself for a network that has no sizes yet. Call it first to read or set
    the weights before training.

    Parameters
    ----------
    net : Network
    p, t : array_like or Cell
        Inputs and targets, one sample a column. A `Cell` has a row for each input or output.
        ``configure(net, p)``, ``configure(net, "inputs", p)`` and ``configure(net, "outputs", t)``
        fit one side.
    index : int or list of int, optional
        With one side, which of its inputs or outputs to fit, counted from 1. All by default.

    Examples
    --------
    >>> from nntoolbox import feedforwardnet
    >>> net = configure(feedforwardnet(4), [[0, 1, 2], [5, 3, 4]], [1, 0, 1])
    >>> net.IW[1, 1].shape
    (4, 2)
    """
    model = model_of(net, "configure").copy()
    inputs: dict[int, Floats] = {}
    targets: dict[int, Floats] = {}
    if not isinstance(p, str):
        inputs = _by_port(model, "input", p, None)
        targets = {} if is_empty(t) else _by_port(model, "output", t, None)
    elif function_name(p, _SIDES, "configure: the side").startswith("input"):
        inputs = _by_port(model, "input", t, index)
    else:
        targets = _by_port(model, "output", t, index)
    if inputs and targets:
        require_same_samples("configure", next(iter(inputs.values())), next(iter(targets.values())))
    fit_to_data(model, inputs, targets, "configure")
    return Network(model)


def _numbers(model: Model, side: str, index: Any, caller: str) -> list[int]:
    """The numbers of the chosen inputs, or the layers of the chosen outputs."""
    if side == "output":
        numbers = list(model.outputs)
    else:
        numbers = [*range(1, len(model.inputs) + 1)]
    if is_empty(index):
        return numbers
    chosen = as_wholes(index, caller, "the index")
    if max(chosen) > len(numbers):
        raise ValueError(f"{caller}: the network has {len(numbers)} {side}(s), not {max(chosen)}.")
    return [numbers[place - 1] for place in chosen]


def _by_port(model: Model, side: str, value: object, index: Any) -> dict[int, Floats]:
    numbers, name = _numbers(model, side, index, "configure"), "p" if side == "input" else "t"
    if not numbers:
        return {}
    sizes = [0] * len(numbers)  # the data decide, unless only the old sizes can tell them apart
    if len(numbers) > 1 and not (isinstance(value, Cell) and value.shape[0] == len(numbers)):
        sizes = [_port(model, side, number).size for number in numbers]
    return dict(zip(numbers, as_data(value, "configure", name, sizes, side).signals, strict=True))


def _port(model: Model, side: str, number: int) -> Port:
    if side == "output":
        return model.outputs[number]
    return model.inputs[number - 1]


def isconfigured(net: Network, side: str | None = None) -> Any:
    """Whether a network has sizes, and so has been fitted to data.

    With ``"inputs"`` or ``"outputs"``, the result is a row with an answer for each of them.

    Examples
    --------
    >>> from nntoolbox import fitnet
    >>> isconfigured(fitnet(3)), isconfigured(configure(fitnet(3), [1, 2], [3, 4]))
    (False, True)
    """
    model = model_of(net, "isconfigured")
    if side is None:
        return model.is_configured()
    of_inputs = function_name(side, _SIDES, "isconfigured: the side").startswith("input")
    return np.array([model.input_sizes if of_inputs else model.output_sizes]) > 0


def unconfigure(net: Network, side: str | None = None, index: Any = None) -> Network:
    """A copy of the network without sizes, which `train` fits to its next data.

    Parameters
    ----------
    net : Network
    side : {"inputs", "outputs"}, optional
        Both by default.
    index : int or list of int, optional
        Which of that side's inputs or outputs. All by default.

    Examples
    --------
    >>> from nntoolbox import fitnet
    >>> unconfigure(configure(fitnet(3), [1, 2], [3, 4])).inputs[1].size
    0
    """
    model = model_of(net, "unconfigure").copy()
    if side is None:
        chosen = ""
    else:
        chosen = function_name(side, _SIDES, "unconfigure: the side")
    if not chosen or chosen.startswith("input"):
        for number in _numbers(model, "input", index, "unconfigure"):
            model.set_input(number, model.inputs[number - 1].resized(0))
    if not chosen.startswith("input"):
        for layer in _numbers(model, "output", index, "unconfigure"):
            model.set_output(layer, model.outputs[layer].resized(0))
    return Network(model)


def fit_to_data(
    model: Model,
    inputs: Mapping[int, Floats],
    targets: Mapping[int, Floats],
    caller: str,
    keep: bool = False,
) -> None:
    """Configure and initialise a model that is the caller's own.

    Parameters
    ----------
    inputs, targets
        The data of some inputs by their numbers, and of some outputs by their layers.
    keep
        Store the data in the model, as the ``new...`` constructors do.
    """
    if len(inputs) == len(targets) == 1:
        (p,), (t,) = inputs.values(), targets.values()
        _check_orientation(p, t, caller)
    keeps_idle = model.release.keeps_idle_processing
    new_inputs, new_outputs, layers = list(model.inputs), dict(model.outputs), list(model.layers)
    for number, data in inputs.items():
        subject = f"{caller}: every row of p"
        new_inputs[number - 1] = _fitted(new_inputs[number - 1], data, keep, keeps_idle, subject)
    for layer, port in model.outputs.items():
        fed = port.feedback.input
        series = [data for data in (inputs.get(fed), targets.get(layer)) if data is not None]
        if not series:
            continue
        data = _joined(series, fed, caller)
        port = new_outputs[layer] = _fitted(
            port, data, keep, keeps_idle, f"{caller}: every row of t"
        )
        if fed:
            new_inputs[fed - 1] = port.as_input(new_inputs[fed - 1].name)
        layers[layer - 1] = layers[layer - 1].resized(port.processed_size)
        if port.processed_size == 1 and layers[layer - 1].transfer == "softmax":
            # The softmax of one number is always 1.
            layers[layer - 1] = layers[layer - 1]._replace(transfer="logsig")
    model.inputs, model.outputs, model.layers = tuple(new_inputs), new_outputs, tuple(layers)
    _remember_for_init(model, inputs, targets)
    model.rewire()
    initialise(model)


def _joined(series: list[Floats], fed: int, caller: str) -> Floats:
    """The data of an output and of the input that it feeds, which share one scaling."""
    if len(series[0]) != len(series[-1]):
        raise ValueError(
            f"{caller}: input {fed} is the output fed back, so both need the same number of rows, "
            f"but they have {len(series[0])} and {len(series[-1])}."
        )
    if len(series) == 1:
        return series[0]
    return np.concatenate(series, axis=1)


def _remember_for_init(
    model: Model, inputs: Mapping[int, Floats], targets: Mapping[int, Floats]
) -> None:
    for slot, link in model.links.items():
        data = None
        if link.init == "initsompc" and slot.kind == INPUT and slot.source in inputs:
            process = model.inputs[slot.source - 1].forward()
            data = process(inputs[slot.source]) if process else inputs[slot.source]
        elif link.init == "initlvq":
            data = targets.get(slot.layer)
        if data is not None:
            settings = settings_from_data(link.init, data)
            model.links = {**model.links, slot: link._replace(init_settings=settings)}


def _check_orientation(inputs: Floats, targets: Floats, caller: str) -> None:
    """Warn if the samples seem to be in rows.

    With as many inputs as outputs, no check of sizes would notice that.
    """
    rows, columns = inputs.shape
    is_tall = columns > 1 and rows > 3 * columns
    if is_tall and len(targets) == rows and not np.array_equal(inputs, targets):
        warn(
            f"{caller}: p and t are {rows}x{columns}, which makes {columns} samples of {rows} "
            "inputs and outputs. Samples are columns: "
            f"did you mean {spelling.transposed('p')} and {spelling.transposed('t')}?"
        )


def _fitted(port: Port, data: Floats, keep: bool, keeps_idle: bool, subject: str) -> Port:
    port = port.fitted(data, keep or port.example is not None)
    if not keeps_idle:
        port = port.without_idle_steps()
    if not port.processed_size:
        if data.shape[1] == 1:
            hint = " Samples are columns: did you mean its transpose?"
        else:
            hint = ""
        raise ValueError(f"{subject} is constant, which leaves nothing to learn from.{hint}")
    return port
