"""`sim`: a network's outputs."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.engine.dense.simulation import simulate
from nntoolbox.toolbox.arguments import as_matrix, is_empty, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.call_forms import without_options
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.labels import require_input_order
from nntoolbox.values import Cell

if TYPE_CHECKING:
    from nntoolbox.toolbox.network import Network

_FLOAT = np.dtype(np.float64)


def sim(net: Network, p: DataLike, *more: Any, nargout: int | None = None, **options: Any) -> Any:
    """Simulate a network: ``[y, pf, af, e, perf] = sim(net, p, pi, ai, t)``.

    Parameters
    ----------
    net : Network
    p : array_like or Cell
        The inputs, one sample a column. A flat sequence with a number for each input is one
        sample. A `Cell` has a row for each input and a column for each time step, and gives a
        `Cell`. A matrix is always one step. A network without inputs takes the number of series,
        ``Cell([series, steps])``, or an empty cell with a column for each step.
    *more
        ``pi`` and ``ai``, the inputs and the layers' outputs before the first step, oldest first,
        and the targets ``t``. All three are zeros by default.
    nargout : int, optional
        How many outputs to return. ``pf`` and ``af`` are the states after the last step, with
        which another call goes on, and ``e`` is ``t - y``.

    Returns
    -------
    y : ndarray
        The outputs in the targets' own units, one sample a column.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"])
    >>> sim(net, [[-1, 2], [0, 5]]).round(4)
    array([[0.1079, 0.0046]])
    """
    # Searches call this millions of times, so the usual call goes straight to the engine.
    model = getattr(net, "_model", None) or model_of(net, "sim")
    architecture = model.plain_architecture
    if not (
        architecture
        and type(p) is np.ndarray
        and p.ndim == 2
        and len(p) == model.input_sizes[0]
        and p.dtype is _FLOAT
        and not (more or options)
        and (nargout is None or nargout == 1)
    ):
        return _any_form(model, net, p, more, nargout, options)
    return simulate(architecture, model.parameters, p, model.prepare, model.finish)


def _any_form(
    model: Model,
    net: Network,
    p: DataLike,
    more: tuple[Any, ...],
    nargout: int | None,
    options: dict[str, Any],
) -> Any:
    count, architecture = 1 if nargout is None else nargout, model.plain_architecture
    if architecture and count == 1 and not (more or options or isinstance(p, Cell)):
        require_input_order("sim", model, p)
        matrix = as_matrix(p, "sim", "p", model.input_sizes[0], "input", "the network", True)
        return simulate(architecture, model.parameters, matrix, model.prepare, model.finish)

    from nntoolbox.toolbox.simulation import running  # which most short scripts never need

    model.require_runnable("sim")
    if architecture and more and all(isinstance(value, Real) for value in (p, *more)):
        sample = ", ".join(map(str, (p, *more)))
        raise TypeError(f"sim: a sample is one list, in square brackets, as in net([{sample}]).")
    input_states, layer_states, t = without_options("sim", more, options, 3)
    given = running.read_inputs(model, p, layer_states, "sim", allow_empty=True)
    start = running.with_states(model, given, input_states, layer_states, "sim")
    y, final_layers = running.run(model, start.signals, "sim")
    results: list[Any] = [given.alike(y, model.output_sizes)]
    if count > 1:
        results += running.final_states(model, start, final_layers)
    if count > 3 or not is_empty(t):
        judged = model.with_targets_as_outputs()
        if judged is not model:
            y, _ = running.run(judged, start.signals, "sim")
        targets = np.zeros_like(y)
        if not is_empty(t):
            targets = running.read_targets(judged, t, given, "sim").stacked
        results.append(given.alike(targets - y, judged.output_sizes))
    if count > 4:
        from nntoolbox.toolbox.functions.performance import perform

        results.append(perform(net, targets, y) if model.performance else np.nan)
    if nargout is None:
        return results[0]
    return outputs("sim", tuple(results), nargout)
