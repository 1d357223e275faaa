"""What `sim` computes, as a list of simple steps that each format spells in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.functions import net_inputs, transfers
from nntoolbox.engine.functions.weights import DOT
from nntoolbox.engine.graph import Floats, Graph
from nntoolbox.export import operations as ops
from nntoolbox.export.operations import Constant, Operation, Step
from nntoolbox.export.scaling import Processing, ScalingPair, checked_scaling, step_of
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import counted
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.labels import names_of
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.toolbox.network import Network
from nntoolbox.values import Struct

INPUTS, OUTPUTS = "x", "y"


class Plan(NamedTuple):
    """The steps from the vector `INPUTS` to the vector `OUTPUTS`."""

    graph: Graph
    before: list[Step]  # the processing of the inputs
    layers: list[Step]  # in the order in which they are computed
    after: list[Step]  # the processing of the outputs; the last of all steps gives OUTPUTS
    input_names: list[str]
    output_names: list[str]
    example: Floats  # one input in the middle of its range
    description: list[str]  # sentences that say just what is inside

    @property
    def steps(self) -> list[Step]:
        return [*self.before, *self.layers, *self.after]

    @property
    def layer_operations(self) -> list[ops.Layer]:
        return [step.operation for step in self.steps if isinstance(step.operation, ops.Layer)]

    @property
    def other_weight_functions(self) -> set[int]:
        """The weight functions in use besides the dot product. Each needs a helper function."""
        return {term.function for layer in self.layer_operations for term in layer.terms} - {DOT}

    @property
    def sizes(self) -> dict[str, int]:
        return {INPUTS: len(self.input_names)} | {step.name: step.size for step in self.steps}


def plan_for(
    net: Network,
    caller: str,
    scaling: ScalingPair = None,
    input_names: Sequence[str] | None = None,
    output_names: Sequence[str] | None = None,
    allows_delays: bool = False,
) -> Plan:
    model = model_of(net, caller)
    model.require_runnable(caller)
    if model.wiring.has_memory and not allows_delays:
        raise NotSupportedError(
            f"{caller}: a network with delays is not supported in this format, which has no place "
            'for its delay states. A NumPy module has: genFunction(net, "model.py").'
        )
    own_inputs, own_outputs = checked_scaling(scaling, model, caller)
    if own_inputs:
        inputs = int(own_inputs[0][1].xrows)
    else:
        inputs = sum(model.input_sizes)

    before = _Steps("x", {INPUTS: inputs})
    scaled, first, sources = before.process(INPUTS, own_inputs, True, "the script's"), 0, []
    for number, port in enumerate(model.inputs, 1):
        rows = scaled
        if len(model.inputs) > 1:
            selection = ops.Select(scaled, np.arange(first, first + port.size))
            rows = before.add(port.size, selection, f"input {number}")
        sources.append(before.process(rows, port.steps, True, "the network's"))
        first += port.size
    layers = [_layer(model, number + 1, sources) for number in model.wiring.graph.order]

    after = _Steps("y", {step.name: step.size for step in layers})
    parts = [
        after.process(f"a{layer}", port.steps, False, "the network's")
        for layer, port in model.outputs.items()
    ]
    result = parts[0]
    if len(parts) > 1:
        result = after.add(sum(model.output_sizes), ops.Stack(tuple(parts)), "all outputs")
    result = after.process(result, own_outputs, False, "the script's")
    if not after.steps:
        after.add(after.sizes[result], ops.Stack((result,)), "the output")
    after.steps[-1] = after.steps[-1]._replace(name=OUTPUTS)

    outputs = after.steps[-1].size
    return Plan(
        model.wiring.graph,
        before.steps,
        layers,
        after.steps,
        _names(model, "input", input_names, inputs, caller),
        _names(model, "output", output_names, outputs, caller),
        _example(model, own_inputs),
        _description(model, inputs, outputs, before.applied, after.applied),
    )


def _layer(model: Model, number: int, inputs: list[str]) -> Step:
    layer, arrays = model.wiring.graph.layers[number - 1], model.weights()
    slots = [slot for slot in arrays if slot.layer == number and slot.kind != BIAS]
    terms = []
    for slot, connection in zip(slots, layer.connections, strict=True):
        cell, source = "LW", f"a{slot.source}"
        if slot.kind == INPUT:
            cell, source = "IW", inputs[slot.source - 1]
        weights = Constant(f"{cell}{number}_{slot.source}", arrays[slot])
        terms.append(ops.Term(source, weights, connection.function, connection.delays))
    bias = None
    if layer.bias or not terms:  # a layer that reads nothing still gives one output a sample
        neutral = np.full(layer.size, net_inputs.neutral_term(layer.net_input))
        bias = Constant(f"b{number}", arrays.get(Slot(number, BIAS), neutral).ravel())
    operation = ops.Layer(tuple(terms), bias, layer.transfer, layer.net_input == net_inputs.PRODUCT)
    note = f"layer {number}, {model.layers[number - 1].transfer}"
    return Step(f"a{number}", layer.size, operation, note)


class _Steps:
    """Collects the processing on one side of the layers."""

    def __init__(self, letter: str, sizes: dict[str, int]) -> None:
        self.steps: list[Step] = []
        self.applied: list[str] = []
        self.sizes, self._letter = sizes, letter

    @property
    def _next(self) -> str:
        return f"{self._letter}{len(self.steps) + 1}"

    def add(self, size: int, operation: Operation, note: str) -> str:
        self.sizes[name := self._next] = size
        self.steps.append(Step(name, size, operation, note))
        return name

    def process(self, source: str, processing: Processing, forward: bool, owner: str) -> str:
        for function, settings in processing if forward else processing[::-1]:
            self.applied.append(f"{owner} {function}")
            note = self.applied[-1] if forward else f"{self.applied[-1]}, reversed"
            source = self._function(source, function, settings, forward, note)
        return source

    def _constant(self, role: str, values: Floats) -> Constant:
        return Constant(f"{self._next}_{role}", values)

    def _function(
        self, source: str, function: str, settings: Struct, forward: bool, note: str
    ) -> str:
        if "gain" in settings:
            origin = float(settings.ymin if "ymin" in settings else settings.ymean)
            offset = self._constant("offset", settings.xoffset.ravel())
            line = source, offset, self._constant("gain", settings.gain.ravel()), origin
            return self.add(
                self.sizes[source], (ops.Scale if forward else ops.Unscale)(*line), note
            )
        if function == "processpca":
            matrix = settings.transform if forward else settings.inverseTransform
            term = ops.Term(source, self._constant("transform", matrix))
            return self.add(len(matrix), ops.Layer((term,), None, transfers.LINEAR), note)
        if function == "fixunknowns":
            return self._unknowns(source, settings, forward, note)
        if function == "removeconstantrows":
            keep, remove, constants = settings.keep - 1, settings.remove - 1, settings.constants
        elif function == "removerows":
            keep = settings.keep_ind - 1
            remove = np.setdiff1d(np.arange(settings.xrows), keep)
            constants = np.full(len(remove), np.nan)
        else:
            raise NotSupportedError(
                f"Exporting the processing function {function!r} is not supported."
            )
        if forward:
            return self.add(len(keep), ops.Select(source, keep), note)
        size, removed = len(keep) + len(remove), self._constant("removed", constants.ravel())
        source = self.add(size, ops.Stack((source, removed)), note)
        return self.add(size, ops.Select(source, np.argsort(np.concatenate([keep, remove]))), note)

    def _unknowns(self, source: str, settings: Struct, forward: bool, note: str) -> str:
        """Each variable that had gaps is followed by its flag."""
        rows = np.arange(settings.xrows)
        gaps = np.isin(rows, settings.unknown - 1)
        if forward:
            fill = self._constant("fill", np.where(gaps, settings.xmeans.ravel(), np.nan))
            source = self.add(2 * len(rows), ops.MarkUnknowns(source, fill), note)
            present = np.column_stack([np.ones_like(gaps), gaps])
            places = np.column_stack([rows, rows + len(rows)])[present]
        else:
            places = rows + gaps.cumsum() - gaps
            source = self.add(self.sizes[source], ops.RestoreUnknowns(source, places[gaps]), note)
        return self.add(len(places), ops.Select(source, places), note)


def _names(
    model: Model, side: str, given: Sequence[str] | None, size: int, caller: str
) -> list[str]:
    """The given names, or those that `compare` kept in ``net.userdata``, or numbered ones."""
    if given is None:
        return names_of(model, side, size)
    if isinstance(given, str):
        names = [given]
    else:
        names = [str(name) for name in given]
    if len(names) != size:
        raise ValueError(
            f"{caller}: there are {counted(size, side)}, but {side}_names has {len(names)}."
        )
    return names


def _example(model: Model, own_inputs: Processing) -> Floats:
    with np.errstate(all="ignore"):
        middles = np.concatenate([np.zeros(0), *(port.range.mean(axis=1) for port in model.inputs)])
        column = np.where(np.isfinite(middles), middles, 0.0)[:, None]
        for function, settings in own_inputs[::-1]:
            column = step_of(function).reverse(column, settings)
        return column.ravel()


def _description(
    model: Model, inputs: int, outputs: int, before: list[str], after: list[str]
) -> list[str]:
    layers = ", ".join(f"{layer.size} {layer.transfer}" for layer in model.layers)
    sides = f"{counted(inputs, 'input')} and {counted(outputs, 'output')}"
    lines = [f"It has {sides}. Its layers are: {layers}."]
    if before:
        lines.append(f"The inputs pass through {', then '.join(dict.fromkeys(before))}.")
    else:
        lines.append("The inputs are not scaled: the layers read them as they are given.")
    if after:
        lines.append(f"The outputs pass back through {', then '.join(dict.fromkeys(after))}.")
    else:
        lines.append("The outputs are not scaled: they are what the layers give.")
    if not any(step.startswith("the script's") for step in (*before, *after)):
        lines.append("Any scaling that a script did outside the network is left to the caller.")
    return lines
