"""One run of any network: its inputs and delay states in, its outputs and final states out."""

from typing import NamedTuple

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine import routing
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.signals import Signals
from nntoolbox.messages import warn
from nntoolbox.session import first_time
from nntoolbox.toolbox.arguments import as_wholes, counted, is_empty, require_same_samples
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import Data, as_data, as_sequence
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.labels import require_input_order
from nntoolbox.values import Cell

BLOWN_UP = 1e6  # times the largest value that went into a loop


class Start(NamedTuple):
    """All that a run starts from."""

    given: Data  # the inputs, as the user gave them
    raw_inputs: tuple[Floats, ...]  # each input's states and then its steps, before processing
    signals: Signals  # what the layers read


def read_inputs(
    model: Model,
    p: DataLike | None,
    layer_states: DataLike | None,
    caller: str,
    name: str = "p",
    allow_empty: bool = False,
) -> Data:
    """Inputs that fit the model, as far as it has sizes."""
    if not model.inputs:
        return _without_inputs(model, p, layer_states, caller)
    if isinstance(p, Cell) and len(p):
        _check_loop(model, p.shape[0], caller, name)
    require_input_order(caller, model, p)
    return as_data(p, caller, name, model.input_sizes, "input", allow_empty)


def _check_loop(model: Model, rows: int, caller: str, name: str) -> None:
    """Name the commonest slip with NARX networks: data for the other state of the loop."""
    count = len(model.inputs)
    if abs(rows - count) != 1 or not model.wiring.has_memory:
        return
    modes = [port.feedback.mode for port in model.outputs.values()]
    if rows < count and "open" in modes and not model.is_configured():
        fault = "open, so the output's past is an input too"
    elif rows > max(count, sum(model.input_sizes)) and "closed" in modes and model.is_configured():
        fault = "closed, so the output's past is no longer an input"
    else:
        return
    raise ValueError(
        f"{caller}: the cell {name} has {counted(rows, 'row')}, but needs {count}. This network's "
        f"loop is {fault}. Make the data with preparets(net, x, [], t), for this network."
    )


def _without_inputs(
    model: Model, p: DataLike | None, layer_states: DataLike | None, caller: str
) -> Data:
    """A network without inputs is told how many series to run, and for how many steps."""
    delay = model.wiring.graph.layer_delay
    if isinstance(p, Cell) and all(map(is_empty, p)):  # cell(0,TS), or cell(1,TS)
        counts = [p.shape[1]]
    elif isinstance(p, Cell) and len(p) > 2:
        counts = []
    elif is_empty(p) and not is_empty(layer_states):  # one step, for as many series as Ai holds
        return Data((), 1, _series_in(layer_states, delay, caller))
    else:
        counts = as_wholes(p, caller, "the number of series or steps", 0)
    if len(counts) == 2:
        return Data((), counts[1], counts[0], True)
    if len(counts) != 1:
        raise ValueError(
            f"{caller}: this network has no input, so in place of data it takes the numbers of "
            f"series and of steps, as in sim(net, {spelling.cell_literal('1, 20')}, [], ai). "
            "For a closed narnet, preparets(net, [], [], t) makes the arguments."
        )
    count, series = counts[0], _series_in(layer_states, delay, caller)
    if isinstance(p, Cell):
        return Data((), count, series, True)
    if delay and count > series and not is_empty(layer_states):
        raise ValueError(
            f"{caller}: a plain {count} asks for one step of {count} series, but Ai holds "
            f"{series}. For {count} steps, write Cell([{count}]), or {{{count}}} in a script."
        )
    return Data((), 1, count)


def _series_in(states: DataLike | None, delay: int, caller: str, name: str = "Ai") -> int:
    if is_empty(states):
        return 1
    return max(as_data(states, caller, name).columns // max(delay, 1), 1)


def read_targets(
    model: Model, t: DataLike | None, given: Data, caller: str, names: tuple[str, str] = ("p", "t")
) -> Data:
    """Targets that fit the model, as far as it has sizes, and the inputs."""
    targets = as_data(t, caller, names[1], model.output_sizes, "output")
    if targets.steps != given.steps and (model.wiring.has_memory or given.is_cell):
        if model.wiring.has_memory or targets.columns != given.columns:
            raise ValueError(
                f"{caller}: {names[0]} has {counted(given.steps, 'time step')} but {names[1]} has "
                f"{targets.steps}, and they need the same number. A matrix is one step: con2seq "
                "makes a sequence of it, and preparets cuts sequences to fit."
            )
    elif targets.columns != given.columns:
        inputs = given.stacked[:, : given.series]
        require_same_samples(caller, inputs, targets.stacked[:, : targets.series], *names)
    return targets._replace(steps=given.steps, series=given.series)


def with_states(
    model: Model,
    given: Data,
    input_states: DataLike | None,
    layer_states: DataLike | None,
    caller: str,
) -> Start:
    """Put the delay states before the inputs, and process them. The model must have its sizes."""
    graph, raw = model.wiring.graph, given.signals
    if not given.steps and model.inputs:  # only the states can tell how many series there are
        series = (
            _series_in(input_states, graph.input_delay, caller, "Xi"),
            _series_in(layer_states, graph.layer_delay, caller),
        )
        given = given._replace(series=max(series))
    layers: tuple[Floats, ...] = ()
    if model.wiring.has_memory:
        _check_memory(model, given, is_empty(input_states) and is_empty(layer_states), caller)
    elif not (is_empty(input_states) and is_empty(layer_states)):
        if caller == "sim":
            example = "sim(net, p, [], [], t)"
        else:
            example = "train(net, p, t, [], [], vv)"
        raise ValueError(
            f"{caller}: this network has no delays, so the two arguments for their states must "
            f"be empty, as in {example}."
        )
    if graph.input_delay or not is_empty(input_states):
        sizes = model.input_sizes
        earlier = read_states(input_states, sizes, graph.input_delay, given.series, caller, "input")
        raw = tuple([np.concatenate(pair, axis=1) for pair in zip(earlier, raw, strict=True)])
    if graph.layer_delay or not is_empty(layer_states):
        sizes = graph.signal_sizes[len(graph.inputs) :]
        layers = read_states(layer_states, sizes, graph.layer_delay, given.series, caller, "layer")
    processed = raw
    if model.prepare:
        pairs = zip(model.input_processing, raw, strict=True)
        processed = tuple([process(signal) if process else signal for process, signal in pairs])
    return Start(given, raw, Signals(processed, layers, given.steps, given.series))


def read_states(
    value: object, sizes: tuple[int, ...], delay: int, series: int, caller: str, unit: str
) -> tuple[Floats, ...]:
    """Xi or Ai, as `unit` is "input" or "layer". They are zeros by default."""
    if is_empty(value):
        return tuple([np.zeros((size, delay * series)) for size in sizes])
    name = "Xi" if unit == "input" else "Ai"
    if not delay:
        raise ValueError(f"{caller}: the network has no {unit} delays, so {name} must be empty.")
    states = as_data(value, caller, name, sizes, "input" if unit == "input" else "neuron")
    # A matrix holds the steps side by side, as toolbox 4 has it.
    if states.columns != delay * series or (states.is_cell and states.steps != delay):
        raise ValueError(
            f"{caller}: the longest {unit} delay is {delay}, so {name} needs "
            f"{counted(delay, 'step')} of {counted(series, 'sample')}, but it has "
            f"{counted(states.steps, 'step')} of {states.series}. preparets makes states that fit."
        )
    return states.signals


def _check_memory(model: Model, given: Data, starts_empty: bool, caller: str) -> None:
    if given.widths:
        raise ValueError(
            f"{caller}: every step of a sequence needs the same number of columns, one for each "
            f"series, but these have from {min(given.widths)} to {max(given.widths)}."
        )
    is_matrix = model.inputs and given.steps == 1 and given.series > 1
    if is_matrix and starts_empty and first_time("a matrix is one step"):
        warn(
            f"{caller}: this network has delays, but a matrix is one time step of {given.series} "
            "separate series, so the network remembers nothing from one column to the next. "
            "MATLAB does the same. If the columns are time steps, pass con2seq(p) and con2seq(t)."
        )


def run(
    model: Model, signals: Signals, caller: str = "", weights: Floats | None = None
) -> tuple[Floats, tuple[Floats, ...]]:
    """The stacked outputs in the user's units, and the layers' final states.

    With a `caller`, a loop that blows up is reported in that function's name.
    """
    graph = model.wiring.graph
    parameters = model.parameters if weights is None else graph.split(weights)
    result = routing.simulate(graph, parameters, signals)
    if caller and graph.layer_delay and signals.steps > 1:
        _check_stability(result.outputs, signals, caller)
    outputs = result.outputs
    if model.hides_nan:
        from nntoolbox.engine.general.unknowns import with_unknowns

        outputs = with_unknowns(graph, signals, outputs)
    if model.finish is None:
        return outputs, result.layer_states
    with np.errstate(all="ignore"):
        return model.finish(outputs), result.layer_states


def _check_stability(outputs: Floats, signals: Signals, caller: str) -> None:
    sizes = np.abs(outputs)
    if not np.fmax.reduce(sizes, axis=None, initial=0) > BLOWN_UP:
        return
    went_in = (*signals.inputs, *signals.layer_states)
    largest = max(np.fmax.reduce(np.abs(one), axis=None, initial=1) for one in went_in)
    too_large = (sizes > BLOWN_UP * largest).any(axis=0)
    if too_large.any():
        step = int(too_large.argmax()) // signals.series + 1
        warn(
            f"{caller}: the output blows up by step {step} of {signals.steps}, because the "
            "feedback loop is unstable: it makes its own errors larger at each step. Train the "
            "network with its loop closed, use fewer feedback delays, or forecast fewer steps."
        )


def final_states(
    model: Model, start: Start, layer_states: tuple[Floats, ...]
) -> tuple[Floats | Cell, Floats | Cell]:
    """Xf and Af, from which another run goes on."""
    graph, series = model.wiring.graph, start.given.series
    kept = graph.input_delay * series
    inputs = [signal[:, signal.shape[1] - kept :] for signal in start.raw_inputs]
    if start.given.is_cell or (model.release.modern and model.wiring.has_memory):
        last_inputs = as_sequence(inputs, graph.input_delay, series)
        if not graph.layer_delay:
            return last_inputs, Cell((), (len(graph.layers), 0))
        return last_inputs, as_sequence(layer_states, graph.layer_delay, series)
    return (
        np.concatenate(inputs) if kept else np.zeros((0, 0)),
        np.concatenate(layer_states) if layer_states else np.zeros((0, 0)),
    )
