"""`preparets`: cut time series into delay states and the steps that follow them."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.engine.graph import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import counted, is_empty, outputs
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import Data, as_data, as_sequence
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.network.configuration import fit_to_data
from nntoolbox.values import Cell


def preparets(
    net: Network,
    x: DataLike | None = None,
    t: DataLike | None = None,
    feedback: DataLike | None = None,
    ew: DataLike | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Prepare time series for a network: ``xs, xi, ai, ts = preparets(net, x, t, feedback)``.

    The first steps fill the delays, and the rest remain to train on or to simulate. As in MATLAB,
    this draws random numbers if the network is not configured yet.

    Parameters
    ----------
    net : Network
    x : Cell
        The ordinary inputs, with a column for each time step, as `con2seq` makes them.
    t : Cell
        The targets of an output that is not fed back, as in `timedelaynet` and `layrecnet`.
    feedback : Cell
        The targets of an output that is fed back, as in `narxnet` and `narnet`, whether its loop
        is open or closed. Pass ``[]`` for those of the three series that the network lacks.
    ew : Cell, optional
        Error weights.
    nargout : int, optional
        How many of ``xs, xi, ai, ts, ews, shift`` to return; four by default.

    Returns
    -------
    xs, ts : Cell
        The inputs and the targets, without the first `shift` steps.
    xi, ai : Cell
        The delay states of the inputs and of the layers.

    Examples
    --------
    >>> from nntoolbox import con2seq, narnet
    >>> xs, xi, ai, ts = preparets(narnet([1, 2], 3), [], [], con2seq([5, 6, 7, 8, 9]))
    >>> xi.shape, ts.shape, ts[1]
    ((1, 2), (1, 3), array([[7.]]))
    """
    model = model_of(net, "preparets").copy()
    inputs, targets, steps, series = _read_series(model, x, t, feedback)
    graph = model.wiring.graph
    shift = max(graph.input_delay, graph.layer_delay)
    if steps < shift:
        if steps == 1:
            hint = " A matrix is one step: pass con2seq(...) of it."
        else:
            hint = ""
        if steps == series == 1:
            hint = " Time runs from column to column: did you mean the series' transpose?"
        raise ValueError(
            f"preparets: the network's delays take {counted(shift, 'step')}, but the series "
            f"have only {steps}.{hint}"
        )
    _configure(model, inputs, targets)
    early = {layer: port.feedback.delay for layer, port in model.outputs.items()}
    if min(early.values(), default=0) < 0:
        raise NotSupportedError(
            "preparets: an output that comes late, as after adddelay, is not supported."
        )

    def known(signal: Floats | None, rows: int, skipped: int = 0) -> Floats:
        """A series without its first steps, and with NaN for all that is unknown."""
        whole = np.full((rows, steps * series), np.nan)
        if signal is not None:
            rest = signal[:, skipped * series :]
            whole[:, : rest.shape[1]] = rest
        return whole

    def cut(signals: list[Floats], first: int, stop: int) -> Cell:
        parts = [signal[:, first * series : stop * series] for signal in signals]
        return as_sequence(parts, stop - first, series)

    xs = [known(inputs.get(j), port.size) for j, port in enumerate(model.inputs, 1)]
    ts = {i: known(targets.get(i), port.size, early[i]) for i, port in model.outputs.items()}
    layers = [np.zeros((layer.size, shift * series)) for layer in model.layers]
    for layer, signal in ts.items():
        process = model.outputs[layer].forward()
        layers[layer - 1] = signal[:, : shift * series]
        if process:
            layers[layer - 1] = process(layers[layer - 1])
    results = (
        cut(xs, shift, steps),
        cut(xs, shift - graph.input_delay, shift),
        cut(layers, shift - graph.layer_delay, shift),
        cut(list(ts.values()), shift, steps),
        _later_weights(ew, shift + max(early.values(), default=0)),
        shift,
    )
    return outputs("preparets", results, nargout, default=4)


def _read_series(
    model: Model, x: DataLike | None, t: DataLike | None, feedback: DataLike | None
) -> tuple[dict[int, Floats], dict[int, Floats], int, int]:
    """The series of the inputs by number and of the outputs by layer, their steps and series."""
    fed = {port.feedback.input: layer for layer, port in model.outputs.items()}
    ordinary = {j: port.size for j, port in enumerate(model.inputs, 1) if j not in fed}
    returning = {i: port.size for i, port in model.outputs.items() if port.feedback.mode != "none"}
    others = {i: port.size for i, port in model.outputs.items() if i not in returning}
    form = ", ".join(name if sizes else "[]" for name, sizes in [("x", ordinary), ("t", others)])
    if returning:
        call = f"preparets(net, {form}, t)"
    else:
        call = f"preparets(net, {form})"

    found: list[dict[int, Floats]] = []
    given: dict[str, Data] = {}
    for value, sizes, name, unit in (
        (x, ordinary, "the inputs", "input"),
        (t, others, "the targets without feedback", "output"),
        (feedback, returning, "the targets with feedback", "output"),
    ):
        signals: tuple[Floats, ...] = ()
        if not is_empty(value):
            if not sizes:
                raise ValueError(f"preparets: this network has no use for {name}. Call {call}.")
            given[name] = as_data(value, "preparets", name, list(sizes.values()), unit)
            signals = given[name].signals
        found.append(dict(zip(sizes, signals, strict=False)))
    shapes = {(data.steps, data.series) for data in given.values()}
    if not given:
        raise ValueError(f"preparets: all the series are empty. Call {call}.")
    if len(shapes) > 1:
        lengths = ", and ".join(
            f"{name} have {counted(data.steps, 'step')} of {counted(data.series, 'sample')}"
            for name, data in given.items()
        )
        raise ValueError(f"preparets: the series must be equally long, but {lengths}.")
    targets = found[1] | found[2]
    inputs = found[0] | {j: targets[layer] for j, layer in fed.items() if j and layer in targets}
    return inputs, targets, *shapes.pop()


def _configure(model: Model, inputs: dict[int, Floats], targets: dict[int, Floats]) -> None:
    """Size one part at a time, as MATLAB does. Each part draws a whole set of weights."""
    for number, data in sorted(inputs.items()):
        if not model.inputs[number - 1].size:
            fit_to_data(model, {number: data}, {}, "preparets")
    for layer, data in sorted(targets.items()):
        if not model.outputs[layer].size:
            fit_to_data(model, {}, {layer: data}, "preparets")


def _later_weights(ew: DataLike | None, skipped: int) -> Cell:
    if is_empty(ew):
        return Cell([1.0])
    if not isinstance(ew, Cell):
        return Cell([ew])
    rows, steps = ew.shape
    if steps == 1:
        return Cell(ew, ew.shape)
    return Cell(ew.items[rows * skipped :], (rows, max(steps - skipped, 0)))
