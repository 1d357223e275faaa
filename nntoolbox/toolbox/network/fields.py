"""A network as a plain structure with the fields that MATLAB saves, and back.

Saved files and pickles hold this structure, so every later version must keep reading it.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.ports import Side
from nntoolbox.toolbox.model.wiring import BIAS, Slot
from nntoolbox.toolbox.network.cells import ABSENT, LINK_CELLS, WeightCell, cell_slots
from nntoolbox.toolbox.network.face import Network
from nntoolbox.toolbox.network.restoration import (
    OWN_MARK,
    WEIGHT_FIELDS,
    restore_model,
)
from nntoolbox.values import Cell, Struct


def is_network_fields(structure: Any) -> bool:
    """Whether this is a structure that `network_fields` made."""
    return isinstance(structure, Struct) and OWN_MARK in structure


def network_from_fields(fields: Struct, record: Struct | None = None) -> Network:
    """The network that MATLAB, from toolbox 4 on, or `network_fields` put in a structure."""
    try:
        return Network(restore_model(fields), record)
    except (AttributeError, IndexError, KeyError, TypeError) as error:
        raise ValueError(f"the saved network is damaged: {error}") from error


def network_fields(net: Network) -> Struct:
    """Everything in a network, as structures, cells, text, numbers and arrays of its own."""
    model = model_of(net, "save")
    depth = len(model.layers)
    fields: dict[str, Any] = {OWN_MARK: model.release.name, "name": model.name}
    fields |= {"numInputs": 1, "numLayers": depth}
    for name in ("biasConnect", "inputConnect", "layerConnect", "outputConnect"):
        fields[name] = getattr(net, name).copy()
    fields["inputs"] = Cell([_port(model, "input")])
    fields["layers"] = Cell([_layer(model, number) for number in range(1, depth + 1)], (depth, 1))
    fields["outputs"] = Cell([*[ABSENT] * (depth - 1), _port(model, "output")])
    for name, sources in LINK_CELLS.items():
        slots, shape = cell_slots(sources, depth)
        fields[name] = Cell([_link(model, slot) for slot in slots], shape)
    for role, (function, parameters) in model.choices.items():
        fields[f"{role}Fcn"], fields[f"{role}Param"] = function, Struct(deepcopy(parameters))
    return Struct(
        fields | _weights(model),
        divideMode=model.divide_mode,
        initFcn=model.initialiser,
        plotFcns=Cell(model.plots),
        revert=Struct(_weights(model.reverted())),
        userdata=_user_data(model, "net"),
    )


def _weights(model: Model) -> dict[str, Cell]:
    return {name: deepcopy(WeightCell(model, sources)) for sources, name in WEIGHT_FIELDS.items()}


def _user_data(model: Model, key: Any) -> Any:
    return deepcopy(model.user_data[key]) if key in model.user_data else Struct()


def _structures(values: Iterable[Any]) -> Cell:
    return Cell(Struct(deepcopy(value)) for value in values)


def _port(model: Model, side: Side) -> Struct:
    port = getattr(model, side)
    return Struct(
        {f"example{side.title()}": ABSENT if port.example is None else port.example.copy()},
        name=port.name,
        size=port.size,
        range=port.range.copy(),
        processedSize=port.processed_size,
        processedRange=port.processed_range.copy(),
        processFcns=Cell(port.functions),
        processParams=_structures(port.processing.values()),
        processSettings=_structures(port.settings),
        userdata=_user_data(model, side),
    )


def _layer(model: Model, number: int) -> Struct:
    layer = model.layers[number - 1]
    return Struct(
        name=layer.name,
        size=layer.size,
        transferFcn=layer.transfer,
        netInputFcn="netsum",
        initFcn=layer.init,
        userdata=_user_data(model, number),
    )


def _link(model: Model, slot: Slot) -> Any:
    if slot not in model.links:
        return ABSENT
    link = model.links[slot]
    return Struct(
        {} if slot[1] == BIAS else {"delays": 0, "weightFcn": "dotprod"},
        initFcn=link.init,
        learn=link.learns,
        learnFcn=link.learner,
        learnParam=Struct(deepcopy(link.learn_parameters)),
        userdata=_user_data(model, slot),
    )
