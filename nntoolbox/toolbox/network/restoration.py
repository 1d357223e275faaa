"""Rebuild a model from the fields that any version of the toolbox saves."""

from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_array, as_whole, size_text
from nntoolbox.toolbox.model.choices import DEFAULTS
from nntoolbox.toolbox.model.core import Choice, Layer, Link, Model
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, Parameters, plain_fields
from nntoolbox.toolbox.model.ports import UNFITTED, Port, Side, blank_port
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot, join
from nntoolbox.toolbox.names import is_blank
from nntoolbox.toolbox.network.cells import LAYERS, LINK_CELLS, cell_slots
from nntoolbox.toolbox.processing import STEPS
from nntoolbox.toolbox.releases import RELEASES, Release, release_that_saved
from nntoolbox.toolbox.transfer import TRANSFERS
from nntoolbox.values import Cell, IndexList, Struct

OWN_MARK = "nntoolboxRelease"
WEIGHT_FIELDS = {INPUT: "IW", LAYERS: "LW", BIAS: "b"}
_CONNECT_FIELDS = {BIAS: "biasConnect", INPUT: "inputConnect", LAYERS: "layerConnect"}
_DAMAGED = "the saved network is damaged"
_COVERED = "feed-forward networks with one input, one output and no delays"
_KINDS = {"radbas": "radial basis", "radbasn": "radial basis", "compet": "competitive"}


def restore_model(fields: Struct) -> Model:
    if len(fields.inputs) != 1:
        _refuse(f"{len(fields.inputs)} separate inputs")
    saved_links = _saved_links(fields)
    layers = tuple(map(_layer, fields.layers))
    output_layers = tuple((np.flatnonzero(fields.outputConnect) + 1).tolist())
    if output_layers != (len(layers),) and OWN_MARK not in fields:
        _refuse("an output other than its last layer")
    release = _release(fields)
    sides = {"input": fields.inputs[1], "output": fields.outputs[len(layers)]}
    ports = _port(sides["input"], "input"), _port(sides["output"], "output")
    if ports[1].processed_size != layers[-1].size:
        raise ValueError(f"{_DAMAGED}: its last layer and its output differ in size.")
    arrays = _saved_arrays(fields, len(layers))
    _require_shapes(arrays, saved_links, layers, ports[0])
    choices = {role: _choice(fields, role, release) for role in DEFAULTS[release.name]}
    links = {slot: _link(saved) for slot, saved in saved_links.items()}

    model = Model(release, layers, links, *ports, choices)
    model.parameters = model.fitting(arrays)
    model.output_layers = output_layers
    model.rewire()
    model.name, model.initialiser = _text(fields, "name"), _text(fields, "initFcn")
    model.divide_mode = _text(fields, "divideMode", "sample")
    model.plots = tuple(_entries(fields, "plotFcns"))
    start = _field(fields, "revert", _field(fields, "revertProps"))
    if isinstance(start, Struct):
        model.initial = model.wiring, join(model.fitting(_saved_arrays(start, len(layers))))
    parts: dict[Any, Struct] = {"net": fields, **sides}
    parts.update([*enumerate(fields.layers, 1), *saved_links.items()])
    model.user_data = {
        key: deepcopy(part.userdata) for key, part in parts.items() if _has_user_data(part)
    }
    return model


def _refuse(feature: str, covered: str = _COVERED) -> None:
    raise NotSupportedError(
        f"this network has {feature}, which is not supported: nntoolbox covers {covered}."
    )


def _kind_of(fields: Struct) -> str:
    """The kind of a network that measures distances, in the words that its user knows."""
    transfers = (_text(layer, "transferFcn") for layer in fields.layers)
    return next(
        (f" (a {_KINDS[name]} network: {name})" for name in transfers if name in _KINDS), ""
    )


def _field(structure: Struct, name: str, default: Any = None) -> Any:
    value = vars(structure).get(name)
    return default if is_blank(value) else value


def _text(structure: Struct, name: str, default: str = "") -> str:
    value = _field(structure, name, default)
    if not isinstance(value, str):
        raise ValueError(f"{_DAMAGED}: its {name} is not text.")
    return value


def _entries(structure: Struct, name: str) -> list[Any]:
    value = _field(structure, name)
    return list(value) if isinstance(value, Cell) else []


def _release(fields: Struct) -> Release:
    if OWN_MARK in fields:
        return RELEASES[fields[OWN_MARK]]
    version = _field(fields, "version", "4")
    return release_that_saved(float(np.asarray(version).item()))


def _saved_links(fields: Struct) -> dict[Slot, Struct]:
    found: dict[Slot, Struct] = {}
    for name, sources in LINK_CELLS.items():
        slots, _ = cell_slots(sources, len(fields.layers))
        connected = np.ravel(fields[_CONNECT_FIELDS[sources]], order="F")
        if not len(slots) == len(connected) == len(fields[name]):
            raise ValueError(f"{_DAMAGED}: its {name} do not match its number of layers.")
        found |= {
            s: saved for s, on, saved in zip(slots, connected, fields[name], strict=True) if on
        }
    for (layer, source), saved in found.items():
        if np.ravel(_field(saved, "delays", 0)).tolist() != [0]:
            _refuse("delays")
        if (function := _text(saved, "weightFcn", "dotprod")) != "dotprod":
            _refuse(f"the weightFcn {function!r}{_kind_of(fields)}")
        if source >= layer:
            _refuse("feedback between its layers")
    return dict(sorted(found.items()))


def _layer(saved: Struct) -> Layer:
    if (function := _text(saved, "netInputFcn", "netsum")) != "netsum":
        _refuse(f"the netInputFcn {function!r}")
    if (transfer := _text(saved, "transferFcn")) not in TRANSFERS:
        _refuse(f"the transferFcn {transfer!r}")
    size = as_whole(saved.size, _DAMAGED, "a layer's size")
    return Layer(size, transfer, _text(saved, "initFcn"), _text(saved, "name"))


def _link(saved: Struct) -> Link:
    learner = _text(saved, "learnFcn")
    parameters = _parameters(_field(saved, "learnParam"), LEARN_DEFAULTS.get(learner, {}))
    return Link(
        learner, parameters, bool(np.all(_field(saved, "learn", 1))), _text(saved, "initFcn")
    )


def _choice(fields: Struct, role: str, release: Release) -> Choice:
    function = _text(fields, f"{role}Fcn")
    defaults = DEFAULTS[release.name][role].get(function, {})
    saved = _field(fields, f"{role}Param")
    if OWN_MARK in fields:
        return Choice(function, {**defaults, **plain_fields(saved)})
    return Choice(function, _parameters(saved, defaults))


def _parameters(saved: Any, defaults: Parameters) -> Parameters:
    """The saved values. Newer MATLABs keep objects of their windows among them."""
    fields = plain_fields(saved).items()
    readable = int | float | str | IndexList
    return {**defaults, **{name: value for name, value in fields if isinstance(value, readable)}}


def _port(saved: Struct, side: Side) -> Port:
    size = as_whole(saved.size, _DAMAGED, f"the {side}'s size")
    functions = _entries(saved, "processFcns")
    for function in functions:
        if function not in STEPS or functions.count(function) > 1:
            feature = f"the processing function {function!r}{' twice' * (function in STEPS)}"
            _refuse(feature, f"{', '.join(STEPS)}, once each")
    parameters = _entries(saved, "processParams") or [None] * len(functions)
    processing = {
        function: _parameters(own, STEPS[function].defaults)
        for function, own in zip(functions, parameters, strict=True)
    }
    stored = _entries(saved, "processSettings") if size else [UNFITTED] * len(functions)
    if len(stored) != len(functions):
        raise ValueError(f"{_DAMAGED}: the {side}'s processSettings are missing.")
    settings = tuple(
        UNFITTED if list(own) == list(UNFITTED) else STEPS[function].complete(own)
        for function, own in zip(functions, stored, strict=True)
    )
    processed_size = as_whole(_field(saved, "processedSize", size), _DAMAGED, "processedSize")
    ranges = _ranges(_field(saved, "range"), size)
    processed = _ranges(_field(saved, "processedRange", ranges), processed_size)
    example = _field(
        saved, f"example{side.title()}", None if functions else _old_example(saved, side)
    )
    if example is not None:
        example = np.atleast_2d(as_array(example, _DAMAGED, "the example")).copy()
    return Port(ranges, processed, processing, settings, example, _text(saved, "name"))


def _old_example(saved: Struct, side: Side) -> Any:
    """Toolbox 4 keeps no data, but its input's range serves as well."""
    return _field(saved, "range") if side == "input" and "processFcns" not in saved else None


def _ranges(saved: Any, size: int) -> Floats:
    if np.shape(saved) != (size, 2):
        return blank_port(size).range
    return np.array(saved, dtype=np.float64)


def _saved_arrays(fields: Struct, depth: int) -> dict[Slot, Floats]:
    arrays = {}
    for sources, name in WEIGHT_FIELDS.items():
        for slot, value in zip(cell_slots(sources, depth)[0], _entries(fields, name), strict=False):
            if not is_blank(value):
                arrays[slot] = np.atleast_2d(as_array(value, _DAMAGED, name)).copy("F")
    return arrays


def _require_shapes(
    arrays: dict[Slot, Floats], links: dict[Slot, Struct], layers: tuple[Layer, ...], input: Port
) -> None:
    sizes = {BIAS: 1, INPUT: input.processed_size}
    sizes |= {number: layer.size for number, layer in enumerate(layers, 1)}
    for slot in links:
        shape = sizes[slot[0]], sizes[slot[1]]
        if 0 not in shape and (slot not in arrays or arrays[slot].shape != shape):
            found = size_text(arrays[slot]) if slot in arrays else "missing"
            raise ValueError(
                f"{_DAMAGED}: a weight or bias of layer {slot[0]} should be "
                f"{shape[0]}x{shape[1]}, but it is {found}."
            )


def _has_user_data(part: Struct) -> bool:
    """Whether the part holds more than the note with which MATLAB invites some."""
    value = vars(part).get("userdata", Struct())
    if not isinstance(value, Struct):
        return True
    return bool(value) and not (list(value) == ["note"] and "Put your custom" in str(value.note))
