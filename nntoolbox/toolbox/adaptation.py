"""`adapt`: learning step by step."""

from itertools import accumulate
from typing import Any

import numpy as np

from nntoolbox.engine import adaptation
from nntoolbox.engine.reduction import dense_form
from nntoolbox.engine.task import Dataset, Floats
from nntoolbox.messages import NotSupportedError, warn
from nntoolbox.toolbox import performance
from nntoolbox.toolbox.arguments import outputs, require_finite
from nntoolbox.toolbox.call_forms import without_options
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.running import final_states
from nntoolbox.toolbox.training.diagnosis import check_reach
from nntoolbox.toolbox.training.samples import Arguments, read_samples
from nntoolbox.values import Struct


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
    if not model.choices["adapt"].function:
        raise ValueError(f"adapt: net.adaptFcn is empty. Set it to {model.release.adapter!r}.")
    passes = int(in_force(model, "adapt", "adapt")["passes"])
    if model.performance == "msereg":
        raise ValueError("adapt: msereg works only with train. Set net.performFcn = 'mse'.")
    parameters = in_force(model, "perform", "adapt")
    arguments = Arguments(p, t, *without_options("adapt", more, {}, 2))
    start, (signals, targets, weights) = read_samples(model, arguments, "adapt")
    check_reach(model, targets, "adapt")
    form, given = dense_form(model.wiring.graph), start.given
    if form is None or model.wiring.graph.layer_delay:
        raise NotSupportedError("adapt: this kind of network is not supported.")
    inputs = form.stacked_inputs(signals)
    if np.isnan(inputs).any():
        require_finite(given.stacked, "adapt", "p")
    ends = list(accumulate(given.widths or [given.series] * given.steps))
    steps = [
        Dataset(inputs[:, first:end], targets[:, first:end], weights)
        for first, end in zip([0, *ends], ends, strict=False)
    ]
    objective = performance.objective(model.performance, parameters, model.output_map())
    weights, step_outputs, errors = adaptation.adapt(
        form.architecture,
        objective,
        steps,
        form.spread(model.weight_vector()),
        *_rates_and_momenta(model, form),
        passes,
        model.release.conventions,
    )
    if not np.isfinite(weights).all():
        warn("adapt: the weights diverged. Lower each learnParam.lr, or scale the data.")
    y, sizes = np.hstack(step_outputs), model.output_sizes
    results: tuple[Any, ...] = given.alike(y, sizes), given.alike(targets - y, sizes)
    results += (*final_states(model, start, ()), Struct(timesteps=len(steps), perf=errors))
    net = Network(model.copy(form.gather(weights)))
    return outputs("adapt", (net, *results), nargout, default=3)


def _rates_and_momenta(model: Model, form: Any) -> tuple[Floats, Floats]:
    rates, momenta = np.zeros((2, model.wiring.count))
    for slot in model.wiring.learning:
        group = model.learn_group(slot)
        if group.function not in ("", "learngd", "learngdm"):
            raise NotSupportedError(f"adapt: the learnFcn {group.function!r} is not supported.")
        parameters = group.in_force(model.links[slot].learn_parameters)
        rates[model.wiring.spans[slot]] = parameters.get("lr", 0)
        momenta[model.wiring.spans[slot]] = parameters.get("mc", 0)
    return form.spread(rates), form.spread(momenta)
