"""What ``print(net)`` shows."""

from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.model.wiring import BIAS, INPUT
from nntoolbox.toolbox.releases import MODERN
from nntoolbox.values.struct import summary

_USUAL_LIMITS = ("epochs", "goal")


def describe(model: Model) -> str:
    """A network in about ten lines, labelled with the properties that hold each fact."""
    sizes = [model.input.size, *(layer.size for layer in model.layers)]
    shape = "-".join(str(size or "?") for size in sizes)
    count = sum(array.size for array in model.weights().values())
    state = f"{count} weights and biases" if model.is_configured() else "to be sized by train"
    release = "modern" if model.release is MODERN else f"toolbox {model.release.name}"
    rows = [("inputs[1]", _port(model.input))]
    rows += [(f"layers[{i}]", _layer(model, i)) for i in range(1, len(model.layers) + 1)]
    rows += [(f"outputs[{len(model.layers)}]", _port(model.output))]
    rows += [(f"{role}Fcn", _choice(model, role)) for role in ("train", "perform", "divide")]
    title = f"{model.name or 'Neural Network'} ({release}): {shape}, {state}"
    return "\n".join([title, *(f"{label:>12}: {text}" for label, text in rows)])


def _port(port: Port) -> str:
    size = f"size {port.size}" if port.size else "no size yet"
    return f"{size}, processed by {', '.join(port.functions)}" if port.functions else size


def _layer(model: Model, number: int) -> str:
    layer = model.layers[number - 1]
    sources = [source for target, source in model.wiring.positions if target == number]
    names = ["the input" if one == INPUT else f"layer {one}" for one in sources if one != BIAS]
    bias = "" if BIAS in sources else ", no bias"
    return f"{layer.size or '?'} {layer.transfer}, reading {', '.join(names) or 'nothing'}{bias}"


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
    return f"{function or 'none'} ({', '.join(shown)})" if shown else function or "none"
