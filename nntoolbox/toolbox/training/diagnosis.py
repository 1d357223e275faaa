"""Warnings about training that does what MATLAB does, but not what its author meant."""

from math import inf, isfinite
from typing import TYPE_CHECKING

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.task import Floats, Result, Stop
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import split_rows
from nntoolbox.toolbox.model.core import Model

if TYPE_CHECKING:
    from nntoolbox.toolbox.training.job import TrainingJob

DIVERGED = 100  # times the first error, for the trainers that never take a step back
_ROUNDING = 1e-9


def check_reach(model: Model, targets: Floats, caller: str) -> None:
    """Warn of targets that an output layer's function can never give."""
    for place, layer in enumerate(model.outputs):
        if TRANSFERS[model.layers[layer - 1].transfer].output_range != (-inf, inf):
            _check_reach_of(model, layer, split_rows(targets, model.output_sizes)[place], caller)


def _check_reach_of(model: Model, layer: int, targets: Floats, caller: str) -> None:
    transfer = model.layers[layer - 1].transfer
    low, high = TRANSFERS[transfer].output_range
    process = model.outputs[layer].forward()
    wanted = targets if process is None else process(targets)
    least, most = np.fmin.reduce(wanted, axis=None), np.fmax.reduce(wanted, axis=None)
    if least < low - _ROUNDING or most > high + _ROUNDING:
        if process is None:
            subject = "the targets"
        else:
            subject = "the targets, once processed,"
        advice = "Use 'purelin' for the last layer, or scale the targets into that range."
        if process is not None and not np.any((targets < low) | (targets > high)):
            advice = "They fit as they are, so empty the processFcns of the network's output."
        elif transfer == "hardlim":
            advice = "Use 'hardlims' for targets -1 and 1, or ind2vec(t) for class numbers."
        elif model.performance == "crossentropy":
            advice = "If they are class numbers, pass ind2vec(t), which has a row for each class."
        warn(
            f"{caller}: the output layer's {transfer} gives only values from {low:g} to {high:g}, "
            f"but {subject} run from {least:g} to {most:g}. {advice}"
        )


def check_outcome(job: "TrainingJob", result: Result) -> None:
    """Warn of a run that diverged, or that could not begin."""
    model, errors = job.model, result.history["performance"]
    first, last = errors.item(0), errors.item(-1)
    never_retreats = model.trainer in ("traingd", "traingdm")
    if not isfinite(last) or (never_retreats and last > DIVERGED * first):
        if model.wiring.graph.layer_delay and not isfinite(first):
            cause = (
                "The feedback loop is unstable at the initial weights, so the output blows up. "
                "Train with the loop open first, or on a shorter sequence."
            )
        elif not isfinite(first):
            cause = "The weights or the data were too large, or not finite, from the start."
        elif "lr" in job.parameters:
            cause = (
                f"The likely cause is that lr = {job.parameters['lr']:g} is too large: lower "
                "net.trainParam.lr, or scale the data with mapminmax."
            )
        else:
            cause = "The likely cause is data of very large size: scale it with mapminmax."
        warn(f"train: {model.trainer} diverged, from an error of {first:g} to {last:g}. {cause}")
    elif _has_untrainable_layers(model):
        warn(
            "train: the hidden layers learned little, because all weights started at zero. Set "
            f"net.initFcn = 'initlay' and each net.layers{spelling.braces('i')}.initFcn = "
            "'initnw', and then call net = init(net) before training."
        )
    elif result.stop == Stop.GRADIENT and len(errors) == 1:
        _report_no_gradient(model)


def _has_untrainable_layers(model: Model) -> bool:
    """Whether this is a network built by hand whose weights were never initialised."""
    is_custom = len(model.layers) > 1 and model.layers[0].init != "initnw"
    return is_custom and not model.weight_vector().any()


def _report_no_gradient(model: Model) -> None:
    transfer = model.layers[max(model.outputs) - 1].transfer
    if transfer in ("hardlim", "hardlims", "compet"):
        advice = "Train with 'logsig' or 'tansig' there."
    elif transfer == "softmax" and not model.release.modern:
        advice = "Use patternnet, or " + spelling.spelled(
            'call use_release("modern") first.', "run with --release modern."
        )
    else:
        return
    warn(
        f"train: nothing was learned, because the output's {transfer} passes no gradient. {advice}"
    )
