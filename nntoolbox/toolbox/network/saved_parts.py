"""One saved input, output, layer, weight or function, as the model keeps it."""

from collections.abc import Collection, Mapping
from math import inf, prod
from typing import Any

import numpy as np

from nntoolbox.engine.functions.net_inputs import NET_INPUTS
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.functions.weights import WEIGHT_FUNCTIONS
from nntoolbox.engine.graph import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import (
    as_array,
    as_matrix,
    as_whole,
    as_wholes,
    is_empty,
    or_default,
)
from nntoolbox.toolbox.model import neuron_positions
from nntoolbox.toolbox.model.checks import checked_delays
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, Parameters, plain_fields
from nntoolbox.toolbox.model.parts import Choice, Layer, Link, blank_layer
from nntoolbox.toolbox.model.ports import UNFITTED, Feedback, Port, Side, blank_port
from nntoolbox.toolbox.processing import STEPS
from nntoolbox.toolbox.releases import Release
from nntoolbox.values import Cell, IndexList, Struct

DAMAGED = "the saved network is damaged"


def field(structure: Struct, name: str, default: Any = None) -> Any:
    return or_default(vars(structure).get(name), default)


def text(structure: Struct, name: str, default: str = "") -> str:
    value = field(structure, name, default)
    if not isinstance(value, str):
        raise ValueError(f"{DAMAGED}: its {name} is not text.")
    return value


def entries(structure: Struct, name: str) -> list[Any]:
    value = field(structure, name)
    return list(value) if isinstance(value, Cell) else []


def _function(structure: Struct, name: str, known: Collection[str], default: str = "") -> str:
    function = text(structure, name, default)
    if function not in known:
        _refuse(f"the {name} {function!r}", ", ".join(filter(None, known)))
    return function


def _refuse(feature: str, covered: str) -> None:
    raise NotSupportedError(
        f"this network has {feature}, which is not supported: nntoolbox covers {covered}."
    )


def layer(saved: Struct, release: Release) -> Layer:
    size = as_whole(saved.size, DAMAGED, "a layer's size")
    sides = tuple(as_wholes(field(saved, "dimensions", size), DAMAGED, "dimensions", 0))
    if prod(sides) != size:
        raise ValueError(f"{DAMAGED}: a layer has {size} neurons, but the dimensions {sides}.")
    topology = blank_layer(release).topology
    if "topologyFcn" in saved:
        topology = _function(saved, "topologyFcn", neuron_positions.topology_names())
    positions = None
    # Newer releases may place tritop's neurons otherwise than we do.
    if topology == "randtop" or (topology == "tritop" and field(saved, "positions") is not None):
        positions = as_matrix(saved.positions, DAMAGED, "positions", allow_empty=True).copy()
        if positions.shape != (len(sides), size):
            raise ValueError(f"{DAMAGED}: a layer's positions do not match its dimensions.")
    return Layer(
        size=size,
        transfer=_function(saved, "transferFcn", TRANSFERS),
        init=text(saved, "initFcn"),
        name=text(saved, "name"),
        net_input=_function(saved, "netInputFcn", NET_INPUTS, "netsum"),
        dimensions=sides if len(sides) > 1 else (),
        topology=topology,
        distance=_function(saved, "distanceFcn", neuron_positions.DISTANCES),
        positions=positions,
    )


def link(saved: Struct) -> Link:
    learner = text(saved, "learnFcn")
    return Link(
        learner=learner,
        learn_parameters=_parameters(field(saved, "learnParam"), LEARN_DEFAULTS.get(learner, {})),
        learns=bool(np.all(field(saved, "learn", 1))),
        init=text(saved, "initFcn"),
        delays=checked_delays(vars(saved).get("delays", 0), DAMAGED, "the delays"),
        function=_function(saved, "weightFcn", WEIGHT_FUNCTIONS, "dotprod"),
        init_settings=_init_settings(field(saved, "initSettings")),
    )


def _init_settings(saved: Any) -> Struct | None:
    """Those settings that cannot be worked out from the rest of the network."""
    if not isinstance(saved, Struct):
        return None
    if not is_empty(field(saved, "posMean")):
        mean = as_matrix(saved.posMean, DAMAGED, "posMean").reshape(-1, 1).copy()
        # MATLAB pads the axes with a column of zeros for each further sample.
        axes = as_matrix(saved.posBasis, DAMAGED, "posBasis", len(mean))[:, : len(mean)].copy()
        return Struct(posMean=mean, posBasis=axes)
    if not is_empty(field(saved, "classShares")):
        return Struct(classShares=as_array(saved.classShares, DAMAGED, "shares").reshape(-1, 1))
    return None


def choice(fields: Struct, role: str, defaults: Mapping[str, Parameters], is_own: bool) -> Choice:
    function, saved = text(fields, f"{role}Fcn"), field(fields, f"{role}Param")
    if is_own:
        return Choice(function, {**defaults.get(function, {}), **plain_fields(saved)})
    return Choice(function, _parameters(saved, defaults.get(function, {})))


def _parameters(saved: Any, defaults: Parameters) -> Parameters:
    """The saved values. Newer MATLABs keep objects of their windows among them."""
    fields = plain_fields(saved).items()
    return {**defaults, **{name: value for name, value in fields if _is_readable(value)}}


def _is_readable(value: object) -> bool:
    if isinstance(value, np.ndarray):  # such as the rows that removerows drops
        return value.size > 0 and value.dtype.kind in "fiub"
    return isinstance(value, int | float | str | IndexList)


def port(saved: Struct, side: Side) -> Port:
    size = as_whole(saved.size, DAMAGED, f"the {side}'s size")
    functions = entries(saved, "processFcns")
    for function in functions:
        if function not in STEPS or functions.count(function) > 1:
            feature = f"the processing function {function!r}"
            if function in STEPS:
                feature += " twice"
            _refuse(feature, f"{', '.join(STEPS)}, once each")
    parameters = entries(saved, "processParams") or [None] * len(functions)
    processing = {
        function: _parameters(own, STEPS[function].defaults)
        for function, own in zip(functions, parameters, strict=True)
    }
    if size:
        stored = entries(saved, "processSettings")
    else:
        stored = [UNFITTED] * len(functions)
    if len(stored) != len(functions):
        raise ValueError(f"{DAMAGED}: the {side}'s processSettings are missing.")
    settings = tuple(
        UNFITTED if list(own) == list(UNFITTED) else STEPS[function].complete(own)
        for function, own in zip(functions, stored, strict=True)
    )
    processed_size = as_whole(field(saved, "processedSize", size), DAMAGED, "processedSize")
    ranges = _ranges(field(saved, "range"), size)
    processed = _ranges(field(saved, "processedRange", ranges), processed_size)
    example = field(saved, f"example{side.title()}")
    if example is None and side == "input" and "processFcns" not in saved:
        example = field(saved, "range")  # toolbox 4 keeps no data, but the range serves as well
    if example is not None:
        example = np.atleast_2d(as_array(example, DAMAGED, "the example")).copy()
    name = text(saved, "name")
    return Port(ranges, processed, processing, settings, example, name, feedback=_feedback(saved))


def _feedback(saved: Struct) -> Feedback:
    return Feedback(
        mode=_function(saved, "feedbackMode", ("none", "open", "closed"), "none"),
        input=as_whole(field(saved, "feedbackInput", 0), DAMAGED, "feedbackInput"),
        delay=as_whole(field(saved, "feedbackDelay", 0), DAMAGED, "feedbackDelay", -inf),
    )


def _ranges(saved: Any, size: int) -> Floats:
    if np.shape(saved) != (size, 2):
        return blank_port(size).range
    return as_array(saved, DAMAGED, "a range").copy()
