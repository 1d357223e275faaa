"""`adapt`: learning step by step."""

from itertools import accumulate
from typing import Any

import numpy as np

from nntoolbox.engine import adaptation
from nntoolbox.engine.task import Dataset, Floats
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.toolbox import performance
from nntoolbox.toolbox.arguments import outputs, require_finite
from nntoolbox.toolbox.call_forms import like_inputs, refuse_delay_states, without_options
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.diagnosis import check_reach
from nntoolbox.toolbox.training.samples import checked_samples, ensure_configured
from nntoolbox.values import Cell, Struct


def adapt(net: Network, p: Any, t: Any = None, *more: Any, nargout: int | None = None) -> Any:
    """Update a copy of a network once for each step of a sequence.

    Each weight and bias follows its own ``learnFcn`` and ``learnParam``, for
    ``net.adaptParam.passes`` passes. ``trainParam`` plays no part.

    Parameters
    ----------
    net : Network
    p, t : Cell or array_like
        Inputs and targets. A `Cell`, as `con2seq` makes, has one step an entry. A matrix is a
        single step.
    nargout : int, optional
        How many of ``net, y, e, pf, af, tr`` to return; three by default.

    Returns
    -------
    net : Network
    y, e : Cell or ndarray
        The outputs and errors of the last pass, each taken before its step's update.

    Examples
    --------
    >>> from nntoolbox import con2seq, newff
    >>> net = newff([[0, 3]], [1], ["purelin"])
    >>> net.adaptParam.passes = 300
    >>> net, y, e = adapt(net, con2seq([0, 1, 2, 3]), con2seq([1, 3, 5, 7]))
    >>> net.IW[1, 1].round(2), net.b[1].round(2)
    (array([[2.]]), array([[1.]]))
    """
    model = model_of(net, "adapt").copy()
    refuse_delay_states("adapt", *without_options("adapt", more, {}, 2))
    if not model.choices["adapt"].function:
        raise ValueError(f"adapt: net.adaptFcn is empty. Set it to {model.release.adapter!r}.")
    passes = int(in_force(model, "adapt", "adapt")["passes"])
    if model.performance == "msereg":
        raise ValueError("adapt: msereg works only with train. Set net.performFcn = 'mse'.")
    parameters = in_force(model, "perform", "adapt")
    inputs, targets = checked_samples(model, p, t, "adapt")
    ensure_configured(model, inputs, targets, "adapt")
    check_reach(model, targets, "adapt")

    steps = _steps(model, parameters, inputs, targets, p)
    objective = performance.objective(model.performance, parameters, model.output.output_map())
    weights, step_outputs, errors = adaptation.adapt(
        model.wiring.architecture,
        objective,
        steps,
        model.weight_vector(),
        *_rates_and_momenta(model),
        passes,
        model.release.conventions,
    )
    if not np.isfinite(weights).all():
        warn("adapt: the weights diverged. Lower each learnParam.lr, or scale the data.")
    y, no_states = np.hstack(step_outputs), np.zeros((0, 0))
    record = Struct(timesteps=len(steps), perf=errors)
    results = like_inputs(y, p), like_inputs(targets - y, p), no_states, no_states, record
    return outputs("adapt", (Network(model.copy(weights)), *results), nargout, default=3)


def _steps(model: Model, parameters: Any, inputs: Floats, targets: Floats, p: Any) -> list[Dataset]:
    processed = inputs if model.prepare is None else model.prepare(inputs)
    if np.isnan(processed).any():
        require_finite(inputs, "adapt", "p")
    weights = performance.error_weights(
        model.performance, parameters, model.output.range, None, targets.shape, "adapt"
    )
    widths = [inputs.shape[1]]
    if isinstance(p, Cell):
        widths = [step.shape[1] for step in like_inputs(targets, p)]
    ends = list(accumulate(widths))
    return [
        Dataset(processed[:, start:end], targets[:, start:end], weights)
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def _rates_and_momenta(model: Model) -> tuple[Floats, Floats]:
    rates, momenta = np.zeros((2, model.wiring.count))
    for slot in model.wiring.learning:
        group = model.learn_group(slot)
        if group.function not in ("", "learngd", "learngdm"):
            raise NotSupportedError(f"adapt: the learnFcn {group.function!r} is not supported.")
        parameters = group.in_force(model.links[slot].learn_parameters)
        rates[model.wiring.spans[slot]] = parameters.get("lr", 0)
        momenta[model.wiring.spans[slot]] = parameters.get("mc", 0)
    return rates, momenta
