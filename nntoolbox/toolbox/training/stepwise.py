"""One update for each step of a sequence: the work of `adapt`, and of toolbox 4's trains."""

from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.engine.rules import adaptation
from nntoolbox.engine.rules.driver.presentation import STEP_BY_STEP
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.task import LearningTask
from nntoolbox.engine.signals import Examples, Signals
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import require_finite
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.simulation import running
from nntoolbox.toolbox.training.diagnosis import check_reach
from nntoolbox.toolbox.training.rule_task import is_supervised, stream_for, task_for
from nntoolbox.toolbox.training.samples import Arguments, Samples, read_samples
from nntoolbox.values import Struct


def adapt_model(
    whole_model: Model, arguments: Arguments, passes: int, caller: str, count: int
) -> tuple[Any, ...]:
    """The first `count` of ``net, y, e, pf, af, tr``, or more, for a model of the caller's own."""
    if whole_model.performance == "msereg":
        raise ValueError(
            f"{caller}: msereg cannot be used step by step. Set net.performFcn = 'mse'."
        )
    model = whole_model.with_targets_as_outputs()
    supervised = is_supervised(model)
    samples = read_samples(model, arguments, caller, needs_targets=supervised)
    _refuse_unknown_inputs(samples, caller)
    if supervised:
        check_reach(model, samples.examples.targets, caller)
    task = task_for(model, STEP_BY_STEP, caller)._replace(slopes_follow_map=False)
    examples, columns = _in_even_steps(samples, task, caller)
    adapted = adaptation.adapt(
        task, examples, model.weight_vector(), passes, stream_for(model), wants_outputs=count > 1
    )
    if not np.isfinite(adapted.weights).all():
        warn(f"{caller}: the weights diverged. Lower each learnParam.lr, or scale the data.")
    results: list[Any] = [Network(whole_model.copy(adapted.weights))]
    start, y = samples.start, adapted.outputs[:, columns]
    if count > 1:
        results.append(start.given.alike(y, model.output_sizes))
    if count > 2:
        results.append(start.given.alike(samples.examples.targets - y, model.output_sizes))
    if count > 3:
        # Unlike sim, MATLAB's adapt returns the inputs' states as they are after processing.
        processed = start._replace(raw_inputs=start.signals.inputs)
        results += running.final_states(model, processed, adapted.layer_states)
    if count > 5:
        steps = examples.signals.steps
        performances = adaptation.step_performances(task.objective, examples, adapted)
        if not model.performance:
            performances[:] = np.nan
        timesteps = np.arange(1, steps + 1) if model.release.modern else steps
        results.append(Struct(timesteps=timesteps, perf=performances))
    return tuple(results)


def _refuse_unknown_inputs(samples: Samples, caller: str) -> None:
    """One NaN input would turn every later weight into NaN."""
    signals = samples.start.signals
    for given, processed in zip(samples.start.given.signals, signals.inputs, strict=True):
        if np.isnan(signals.delayed(processed, 0)).any():
            require_finite(given, caller, "p")


def _in_even_steps(samples: Samples, task: LearningTask, caller: str) -> tuple[Examples, Any]:
    """Fill short steps with samples that have no target. Also gives the true samples' columns."""
    widths, (signals, targets, error_weights) = samples.start.given.widths, samples.examples
    if not widths:
        return samples.examples, slice(None)
    if not task.kinds <= {constants.FIXED, constants.GRADIENT_DESCENT, *constants.NEED_ERRORS}:
        raise ValueError(
            f"{caller}: every step of p needs the same number of samples, but they have from "
            f"{min(widths)} to {max(widths)}."
        )
    is_sample = (np.arange(max(widths)) < np.array(widths)[:, None]).ravel()

    def filled(matrix: Floats, filling: float) -> Floats:
        whole = np.full((len(matrix), len(is_sample)), filling)
        whole[:, is_sample] = matrix
        return whole

    inputs = tuple(filled(signal, 0.0) for signal in signals.inputs)
    even = Signals(inputs, (), len(widths), max(widths))
    return Examples(even, filled(targets, np.nan), error_weights), is_sample
