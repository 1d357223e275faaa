"""A network as a plain structure with the fields that MATLAB saves.

Saved files and pickles hold this structure, so every later version must keep reading it.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.ports import Port, Side
from nntoolbox.toolbox.model.wiring import BIAS, Slot
from nntoolbox.toolbox.network.connections import connect_flags, layer_flags
from nntoolbox.toolbox.network.restoration import OWN_MARK
from nntoolbox.toolbox.network.weight_cells import (
    ABSENT,
    CONNECT_MATRICES,
    LINK_CELLS,
    WEIGHT_CELLS,
    WeightCell,
    model_slots,
)
from nntoolbox.values import Cell, Struct


def model_fields(model: Model) -> Struct:
    """Everything in a network, as structures, cells, text, numbers and arrays of its own."""
    fields: dict[str, Any] = {OWN_MARK: model.release.name, "name": model.name}
    fields |= {"numInputs": len(model.inputs), "numLayers": len(model.layers)}
    fields["numOutputs"] = len(model.outputs)
    fields |= {name: connect_flags(model, kind).copy() for kind, name in CONNECT_MATRICES.items()}
    fields["outputConnect"] = layer_flags(model, tuple(model.outputs)).copy()
    fields["targetConnect"] = layer_flags(model, model.target_layers).copy()
    numbers = range(1, len(model.layers) + 1)
    inputs = [_port(model, "input", j, port) for j, port in enumerate(model.inputs, 1)]
    outputs = {i: _port(model, "output", i, port) for i, port in model.outputs.items()}
    fields["inputs"] = Cell(inputs, (len(inputs), 1))
    fields["layers"] = Cell([_layer(model, number) for number in numbers], (len(numbers), 1))
    fields["outputs"] = Cell([outputs.get(number, ABSENT) for number in numbers], (1, len(numbers)))
    for name, kind in LINK_CELLS.items():
        slots, shape = model_slots(model, kind)
        fields[name] = Cell([_link(model, slot) for slot in slots], shape)
    for role, (function, parameters) in model.choices.items():
        fields[f"{role}Fcn"], fields[f"{role}Param"] = function, Struct(deepcopy(parameters))
    return Struct(
        fields | _weights(model),
        divideMode=model.divide_mode,
        derivFcn=model.derivative,
        sampleTime=model.sample_time,
        initFcn=model.initialiser,
        plotFcns=Cell(model.plots),
        revert=Struct(_weights(model.reverted())),
        userdata=_user_data(model, "net"),
    )


def _weights(model: Model) -> dict[str, Cell]:
    return {name: deepcopy(WeightCell(model, kind)) for kind, name in WEIGHT_CELLS.items()}


def _user_data(model: Model, key: Any) -> Any:
    if key in model.user_data:
        return deepcopy(model.user_data[key])
    return Struct()


def _row(numbers: tuple[int, ...]) -> Any:
    if len(numbers) == 1:
        return numbers[0]
    return np.array([numbers], dtype=np.float64)


def _structures(values: Iterable[Any]) -> Cell:
    return Cell(Struct(deepcopy(value)) for value in values)


def _port(model: Model, side: Side, number: int, port: Port) -> Struct:
    own: dict[str, Any] = {
        f"example{side.title()}": ABSENT if port.example is None else port.example.copy()
    }
    if side == "output":
        mode, fed, delay = port.feedback
        own |= {"feedbackMode": mode, "feedbackInput": fed or ABSENT, "feedbackDelay": delay}
    return Struct(
        own,
        name=port.name,
        size=port.size,
        range=port.range.copy(),
        processedSize=port.processed_size,
        processedRange=port.processed_range.copy(),
        processFcns=Cell(port.functions),
        processParams=_structures(port.processing.values()),
        processSettings=_structures(port.settings),
        userdata=_user_data(model, (side, number)),
    )


def _layer(model: Model, number: int) -> Struct:
    layer = model.layers[number - 1]
    return Struct(
        name=layer.name,
        size=layer.size,
        transferFcn=layer.transfer,
        netInputFcn=layer.net_input,
        dimensions=_row(layer.dimensions or (layer.size,)),
        topologyFcn=layer.topology,
        distanceFcn=layer.distance,
        positions=ABSENT if layer.positions is None else layer.positions.copy(),
        initFcn=layer.init,
        userdata=_user_data(model, number),
    )


def _link(model: Model, slot: Slot) -> Any:
    if slot not in model.links:
        return ABSENT
    link = model.links[slot]
    own: dict[str, Any] = {}
    if slot.kind != BIAS:
        own = {"delays": _row(link.delays), "weightFcn": link.function}
        own["initSettings"] = deepcopy(link.init_settings) or Struct()
    return Struct(
        own,
        initFcn=link.init,
        learn=link.learns,
        learnFcn=link.learner,
        learnParam=Struct(deepcopy(link.learn_parameters)),
        userdata=_user_data(model, slot),
    )
