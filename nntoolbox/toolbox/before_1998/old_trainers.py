"""Toolbox 2's trainers, each as one of toolbox 4's with other settings.

They follow half the gradient of the sum of squared errors, so toolbox 4 gets half their rate.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.graph import Floats
from nntoolbox.messages import notice
from nntoolbox.toolbox.arguments import as_matrix, outputs
from nntoolbox.toolbox.before_1998.layer_outputs import (
    network_of,
    old_layers,
    settings,
    warn_obsolete,
)
from nntoolbox.toolbox.constructors.linear import maxlinlr
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.train import train

_BASIC = {"show": 25, "epochs": 1000, "goal": 0.02}
_RATE = {"lr": 0.01}
_ADAPTIVE = {"lr_inc": 1.05, "lr_dec": 0.7}
_MOMENTUM = {"mc": 0.9}
_REJECTION = {"max_perf_inc": 1.04}
_DAMPING = {"min_grad": 1e-6, "mu": 0.001, "mu_inc": 10, "mu_dec": 0.1, "mu_max": 1e10}


def trainbp(*arguments: Any, nargout: int | None = None) -> Any:
    """Train by plain gradient descent: ``trainbp(W1, b1, F1, W2, b2, F2, p, t, tp)``.

    Parameters
    ----------
    W1, b1, F1, ...
        The weights, the biases and the transfer function of each layer.
    p, t : matrix
        Inputs and targets.
    tp : row, optional
        ``[show, epochs, goal, lr]``, by default ``[25, 1000, 0.02, 0.01]``. The goal is a sum of
        squared errors. Entries that are missing or NaN take their defaults.

    Returns
    -------
    W1, b1, ... : matrix
    te : int
        The number of epochs done.
    tr : row
        The sum of squared errors, from epoch 0.

    Examples
    --------
    >>> w, b, te, tr = trainbp([[0]], [[0]], "purelin", [-1, 1], [1, 3], [5, 50, 0.02, 0.1])
    TRAINBP: 0/50 epochs, SSE = 10.
    TRAINBP: 5/50 epochs, SSE = 1.07374.
    TRAINBP: 10/50 epochs, SSE = 0.115292.
    TRAINBP: 14/50 epochs, SSE = 0.0193428.
    """
    return _Run("trainbp", arguments, _BASIC | _RATE).train_with("traingd").results(nargout)


def trainbpx(*arguments: Any, nargout: int | None = None) -> Any:
    """Train with momentum and an adaptive rate. It is called as `trainbp` is.

    `tp` goes on with ``[lr_inc, lr_dec, mc, max_perf_inc]``, by default ``[1.05, 0.7, 0.9, 1.04]``.
    The second row of `tr` holds the rate.

    Examples
    --------
    >>> w, b, te, tr = trainbpx([[0]], [[0]], "purelin", [-1, 1], [1, 3], [100])
    TRAINBPX: 0/1000 epochs, lr = 0.01, SSE = 10.
    TRAINBPX: ...
    """
    run = _Run("trainbpx", arguments, _BASIC | _RATE | _ADAPTIVE | _MOMENTUM | _REJECTION)
    return run.train_with("traingdx").results(nargout, with_rate=True)


def trainbpa(*arguments: Any, nargout: int | None = None) -> Any:
    """`trainbpx` without momentum: `tp` goes on with ``[lr_inc, lr_dec, max_perf_inc]``.

    Examples
    --------
    >>> w, b, te, tr = trainbpa([[0]], [[0]], "purelin", [-1, 1], [1, 3], [100])
    TRAINBPX: 0/1000 epochs, lr = 0.01, SSE = 10.
    TRAINBPX: ...
    """
    run = _Run("trainbpa", arguments, _BASIC | _RATE | _ADAPTIVE | _REJECTION)
    return run.train_with("traingda").results(nargout, with_rate=True)


def trainbpm(*arguments: Any, nargout: int | None = None) -> Any:
    """`trainbpx` with a fixed rate: `tp` goes on with ``[mc, max_perf_inc]``.

    Examples
    --------
    >>> w, b, te, tr = trainbpm([[0]], [[0]], "purelin", [-1, 1], [1, 3], [1000])
    TRAINBPX: 0/1000 epochs, lr = 0.01, SSE = 10.
    TRAINBPX: ...
    """
    run = _Run("trainbpm", arguments, _BASIC | _RATE | _MOMENTUM | _REJECTION)
    return run.train_with("traingdx", lr_inc=1, lr_dec=1).results(nargout)


def trainlm_with_weights(*arguments: Any, nargout: int | None = None) -> Any:
    """What `trainlm` does when it is called as `trainbp` is."""
    return _Run("trainlm", arguments, _BASIC | _DAMPING).train_with("trainlm").results(nargout)


def trainwh(
    w: ArrayLike,
    b: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    tp: ArrayLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Train a linear layer by the Widrow-Hoff rule, and give ``w, b, te, tr`` as `trainbp` does.

    `tp` is ``[show, epochs, goal, lr]``, by default ``[100, 100, 0.02, maxlinlr(p, "bias")]``.

    Examples
    --------
    >>> w, b, te, tr = trainwh([[0]], [[0]], [-1, 1], [1, 3])
    TRAINWH: 0/100 epochs, SSE = 10.
    TRAINWH: 1/100 epochs, SSE = 1e-07.
    """
    rate = maxlinlr(as_matrix(p, "trainwh", "p"), "bias")
    defaults = {"show": 100, "epochs": 100, "goal": 0.02, "lr": rate}
    return (
        _Run("trainwh", (w, b, "purelin", p, t, tp), defaults)
        .train_with("traingd")
        .results(nargout)
    )


def trainp(
    w: ArrayLike,
    b: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    tp: ArrayLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Train a perceptron on all samples at once, and give ``w, b, te, tr`` as `trainbp` does.

    `tp` is ``[show, epochs]``, by default ``[1, 100]``. Training stops when no error is left.

    Examples
    --------
    >>> w, b, te, tr = trainp([[0]], [[0]], [-1, 1], [0, 1])
    TRAINP: 0/100 epochs, SSE = 1.
    TRAINP: 1/100 epochs, SSE = 0.
    """
    run = _Run("trainp", (w, b, "hardlim", p, t, tp), {"show": 1, "epochs": 100})
    run.net.performFcn = "mae"
    run.net.inputWeights[1, 1].learnFcn = run.net.biases[1].learnFcn = "learnp"
    run.train_with("trainb")
    run.errors = run.errors * run.targets.size  # its "SSE" is the sum of the absolute errors
    return run.results(nargout)


class _Run:
    """One call of an old trainer."""

    def __init__(self, function: str, arguments: Sequence[Any], defaults: dict[str, float]) -> None:
        warn_obsolete(function, "train")
        if len(arguments) % 3 == 2:
            arguments = (*arguments, None)
        if len(arguments) % 3 or len(arguments) < 6:
            raise TypeError(
                f"{function} takes W, b and F for each layer, then p, t and perhaps tp, as in "
                f"{function}(W1, b1, 'tansig', W2, b2, 'purelin', p, t)."
            )
        *layers, p, t, tp = arguments
        self.function, self.settings = function, settings(function, tp, defaults)
        self.net: Network = network_of(old_layers(function, layers))
        self.net.performFcn = "sse"
        self.inputs = as_matrix(p, function, "p", self.net.inputs[1].size)
        self.targets = as_matrix(t, function, "t", len(self.net.b[self.net.numLayers]), "output")
        self.errors: Floats = np.empty(0)
        self.shown: dict[str, Floats] = {}  # what is printed besides the error

    def train_with(self, trainer: str, **fixed: float) -> "_Run":
        """Train with one of toolbox 4's trainers, and print what toolbox 2 did."""
        parameters = {"min_grad": 0.0} if trainer != "trainb" else {}
        parameters |= self.settings | fixed | {"show": math.nan}
        if "lr" in parameters:
            parameters["lr"] /= 2
        if parameters.get("goal"):  # toolbox 2 went on at an error equal to the goal
            parameters["goal"] = math.nextafter(parameters["goal"], 0)
        self.net.trainFcn = trainer
        self.net.trainParam = parameters
        self.net, record = train(self.net, self.inputs, self.targets)
        # An epoch in which trainlm found no step is not counted.
        is_stuck = "mu" in record and record.mu[-1] > parameters["mu_max"]
        self.errors = record.perf[: max(len(record.perf) - is_stuck, 1)]
        if "lr" in record and trainer != "traingd":
            self.shown = {"lr": 2 * record.lr}
        elif "mu" in record:
            self.shown = {"mu": record.mu}
        return self

    def results(self, nargout: int | None, with_rate: bool = False) -> Any:
        self._print()
        net, weights = self.net, []
        for layer in range(1, net.numLayers + 1):
            weights += [net.LW[layer, layer - 1] if layer > 1 else net.IW[1, 1], net.b[layer]]
        record = np.array([self.errors, self.shown["lr"]] if with_rate else [self.errors])
        results = (*map(np.array, weights), len(self.errors) - 1, record)
        return outputs(self.function, results, nargout, len(results))

    def _print(self) -> None:
        name = "TRAINBPX" if "lr" in self.shown else self.function.upper()
        done, show = len(self.errors) - 1, self.settings["show"]
        step = int(show) if 1 <= show <= done else done + 1
        for epoch in dict.fromkeys([*range(0, done + 1, step), done]):
            state = "".join(f"{label} = {row[epoch]:g}, " for label, row in self.shown.items())
            limit = self.settings["epochs"]
            print(f"{name}: {epoch}/{limit:g} epochs, {state}SSE = {self.errors[epoch]:g}.")
        if not self.errors[-1] <= self.settings.get("goal", 0):
            notice(
                f"{self.function} did not reach its goal. Train for longer, or try other starting "
                "weights, another rate or more neurons."
            )
