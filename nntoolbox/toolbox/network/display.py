"""What ``print(net)`` shows."""

from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parts import Link
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.toolbox.releases import MODERN
from nntoolbox.values.struct import summary

_USUAL_LIMITS = ("epochs", "goal")


def describe(model: Model) -> str:
    """A network in about ten lines, labelled with the properties that hold each fact."""
    return "\n".join([title(model), *(f"{label:>12}: {text}" for label, text in facts(model))])


def title(model: Model) -> str:
    inputs = "+".join(str(size or "?") for size in model.input_sizes)
    shape = "-".join(filter(None, [inputs, *(str(layer.size or "?") for layer in model.layers)]))
    state = f"{model.wiring.count} weights and biases"
    if not model.is_configured():
        state = "to be sized by train"
    if model.release is MODERN:
        release = "modern"
    else:
        release = f"toolbox {model.release.name}"
    return f"{model.name or 'Neural Network'} ({release}): {shape or 'no layers'}, {state}"


def facts(model: Model) -> list[tuple[str, str]]:
    """The name of each part and function, and a short description of it."""
    rows = [(f"inputs[{j}]", _port(port)) for j, port in enumerate(model.inputs, 1)]
    rows += [(f"layers[{i}]", _layer(model, i)) for i in range(1, len(model.layers) + 1)]
    rows += [(f"outputs[{i}]", _port(port)) for i, port in model.outputs.items()]
    return rows + [(f"{role}Fcn", _choice(model, role)) for role in ("train", "perform", "divide")]


def _port(port: Port) -> str:
    words = [f"size {port.size}" if port.size else "no size yet"]
    if port.functions:
        words.append(f"processed by {', '.join(port.functions)}")
    if port.feedback.mode == "open":
        words.append(f"fed back as input {port.feedback.input} (open loop)")
    elif port.feedback.mode == "closed":
        words.append("fed back (closed loop)")
    return ", ".join(words)


def _layer(model: Model, number: int) -> str:
    layer = model.layers[number - 1]
    slots = [slot for slot in model.wiring.slots if slot.layer == number]
    sources = [_source(model, slot, model.links[slot]) for slot in slots if slot.kind != BIAS]
    size = "x".join(map(str, layer.dimensions)) or str(layer.size or "?")
    words = [f"{size} {layer.transfer}", f"reading {', '.join(sources) or 'nothing'}"]
    if layer.net_input != "netsum":
        words.append(layer.net_input)
    if len(sources) == len(slots):
        words.append("no bias")
    if layer.distance:
        words.append(f"{layer.topology or 'no topology'} with {layer.distance}")
    return ", ".join(words)


def _source(model: Model, slot: Slot, link: Link) -> str:
    name = f"layer {slot.source}"
    if slot.kind == INPUT:
        name = "the input" if len(model.inputs) == 1 else f"input {slot.source}"
    if link.function != "dotprod":
        name += f" by {link.function}"
    if link.delays != (0,):
        name += f" (delays {delays_text(link.delays)})"
    return name


def delays_text(delays: tuple[int, ...]) -> str:
    """Delays as a script would write them."""
    if len(delays) > 1 and delays[-1] - delays[0] == len(delays) - 1:
        return f"{delays[0]}:{delays[-1]}"
    return " ".join(map(str, delays))


def _choice(model: Model, role: str) -> str:
    function, parameters = model.choices[role]
    defaults = model.release.trainer_defaults.get(function, {})
    shown = [
        f"{name} {summary(value)}"
        for name, value in parameters.items()
        if name in _USUAL_LIMITS
        or name not in defaults
        or summary(value) != summary(defaults[name])
    ]
    if shown:
        return f"{function or 'none'} ({', '.join(shown)})"
    return function or "none"
