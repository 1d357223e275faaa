"""`configure`: fit a network's sizes and processing to data."""

from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_matrix, require_same_samples
from nntoolbox.toolbox.initialisation import initialise
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.names import function_name, is_blank
from nntoolbox.toolbox.network import Network


def configure(net: Network, p: Any, t: Any = None, index: Any = 1) -> Network:
    """A copy of the network with its sizes and scaling fitted to the data, and new weights.

    `train` does this by itself for a network that has no sizes yet. Call it first to read or set
    the weights before training.

    Parameters
    ----------
    net : Network
    p, t : array_like
        Inputs and targets, one sample a column. ``configure(net, p)``,
        ``configure(net, "inputs", p)`` and ``configure(net, "outputs", t)`` fit one side.
    index : 1
        Which input or output, of the one that there is.

    Examples
    --------
    >>> from nntoolbox import feedforwardnet
    >>> net = configure(feedforwardnet(4), [[0, 1, 2], [5, 3, 4]], [1, 0, 1])
    >>> net.IW[1, 1].shape
    (4, 2)
    """
    model = model_of(net, "configure").copy()
    if index != 1:
        raise ValueError(f"configure: the network has one input and one output, not {index!r}.")
    if isinstance(p, str):
        sides = ("inputs", "outputs", "targets", "input", "output", "target")
        side = function_name(p, sides, "configure: the side")
        p, t = (t, None) if side.startswith("input") else (None, t)
        inputs = None if p is None else as_matrix(p, "configure", "p")
    else:
        inputs = as_matrix(p, "configure", "p")
    targets = None if inputs is not None and is_blank(t) else as_matrix(t, "configure", "t")
    if inputs is not None and targets is not None:
        require_same_samples("configure", inputs, targets)
    fit_to_data(model, inputs, targets, "configure")
    return Network(model)


def fit_to_data(
    model: Model, inputs: Floats | None, targets: Floats | None, caller: str, keep: bool = False
) -> None:
    """Configure and initialise a model that is the caller's own. `keep` stores the data in it."""
    if inputs is not None and targets is not None:
        _check_orientation(inputs, targets, caller)
    keeps_idle = model.release.keeps_idle_processing
    if inputs is not None:
        model.input = _fitted(model.input, inputs, keep, keeps_idle, f"{caller}: every row of p")
    if targets is not None:
        model.output = _fitted(model.output, targets, keep, keeps_idle, f"{caller}: every row of t")
    last = model.layers[-1]._replace(size=model.output.processed_size)
    if targets is not None and last.size == 1 and last.transfer == "softmax":
        last = last._replace(transfer="logsig")  # the softmax of one number is always 1
    model.set_layers((*model.layers[:-1], last))
    initialise(model)


def _check_orientation(inputs: Floats, targets: Floats, caller: str) -> None:
    """With as many inputs as outputs, samples in rows pass every check of sizes."""
    rows, columns = inputs.shape
    if len(targets) == rows > 3 * columns > 3 and not np.array_equal(inputs, targets):
        warn(
            f"{caller}: p and t are {rows}x{columns}, which makes {columns} samples of {rows} "
            "inputs and outputs. Samples are columns: did you mean p.T and t.T?"
        )


def _fitted(port: Port, data: Floats, keep: bool, keeps_idle: bool, subject: str) -> Port:
    port = port.fitted(data, keep or port.example is not None)
    if not keeps_idle:
        port = port.without_idle_steps()
    if not port.processed_size:
        hint = " Samples are columns: did you mean its transpose?" if data.shape[1] == 1 else ""
        raise ValueError(f"{subject} is constant, which leaves nothing to learn from.{hint}")
    return port
