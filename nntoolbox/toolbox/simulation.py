"""`sim`: a network's outputs."""

from typing import Any

import numpy as np

from nntoolbox.engine.simulation import simulate
from nntoolbox.toolbox.arguments import as_matrix, outputs, require_same_samples
from nntoolbox.toolbox.call_forms import like_inputs, refuse_delay_states, without_options
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.names import is_blank
from nntoolbox.values import Cell

_FLOAT = np.dtype(np.float64)


def sim(net: Any, p: Any, *more: Any, nargout: int | None = None, **options: Any) -> Any:
    """Simulate a network: ``[y, pf, af, e, perf] = sim(net, p, pi, ai, t)``.

    Parameters
    ----------
    net : Network
    p : array_like or Cell
        The inputs, one sample a column. A flat sequence with a number for each input is one
        sample. A `Cell` gives a `Cell`.
    *more
        ``pi`` and ``ai``, which must be empty, and the targets ``t``, zeros by default.
    nargout : int, optional
        How many outputs to return. ``pf`` and ``af`` are empty, and ``e`` is ``t - y``.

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
    if not (
        type(p) is np.ndarray
        and p.ndim == 2
        and len(p) == model.accepted_rows
        and p.dtype is _FLOAT
        and not (more or options)
        and (nargout is None or nargout == 1)
    ):
        return _any_form(net, p, more, nargout, options)
    return simulate(model.wiring.architecture, model.parameters, p, model.prepare, model.finish)


def _any_form(
    net: Any, p: Any, more: tuple[Any, ...], nargout: int | None, options: dict[str, Any]
) -> Any:
    model = model_of(net, "sim")
    model.require_runnable("sim")
    inputs = as_matrix(p, "sim", "p", model.accepted_rows, "input", "the network", True)
    y = simulate(model.wiring.architecture, model.parameters, inputs, model.prepare, model.finish)
    if not (more or options) and (nargout is None or nargout == 1):
        return like_inputs(y, p)
    input_states, layer_states, t = without_options("sim", more, options, 3)
    refuse_delay_states("sim", input_states, layer_states)
    targets = np.zeros_like(y)
    if not is_blank(t):
        targets = as_matrix(t, "sim", "t", model.output.size, "output")
        require_same_samples("sim", inputs, targets)
    no_states = Cell() if isinstance(p, Cell) else np.zeros((0, 0))
    results = (like_inputs(y, p), no_states, no_states, like_inputs(targets - y, p))
    if (nargout or 1) > len(results):
        from nntoolbox.toolbox.performance import perform

        return outputs("sim", (*results, perform(net, targets, y)), nargout)
    return outputs("sim", results, nargout)
