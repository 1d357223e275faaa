"""The changes that give a feed-forward model a memory."""

from nntoolbox.toolbox.arguments import counted, is_empty
from nntoolbox.toolbox.arguments.aliases import WholeNumbers
from nntoolbox.toolbox.model.checks import checked_delays
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.parts import Link
from nntoolbox.toolbox.model.ports import Port
from nntoolbox.toolbox.model.wiring import INPUT, LAYER, Slot
from nntoolbox.values import Cell


def delay_input(model: Model, delays: WholeNumbers, function: str) -> None:
    model.edit_link(Slot(1, INPUT), delays=checked_delays(delays, function, "the input delays"))


def delay_every_layer(
    model: Model, delays: WholeNumbers, default: tuple[int, ...], function: str
) -> None:
    depth = len(model.layers)
    if is_empty(delays):
        delays = [default] * depth
    if not isinstance(delays, Cell | list | tuple) or len(delays) != depth:
        raise ValueError(
            f"{function}: the network has {counted(depth, 'layer')}, the output layer included, "
            f"and the delays need an entry for each, as in {[list(default)] * depth}."
        )
    for layer, own in enumerate(delays, 1):
        slot = Slot(layer, LAYER, layer - 1) if layer > 1 else Slot(1, INPUT)
        model.edit_link(slot, delays=checked_delays(own, function, f"the delays of layer {layer}"))


def make_recurrent(model: Model, delays: WholeNumbers, function: str, learns_by_rule: bool) -> None:
    """Let every layer but the last read itself. `adapt` changes such weights only by a rule."""
    link = model.links[Slot(1, INPUT)] if learns_by_rule else Link()
    link = link._replace(delays=checked_delays(delays, function, "the layer delays", 1))
    loops = {Slot(layer, LAYER, layer): link for layer in range(1, len(model.layers))}
    model.links = {**model.links, **loops}
    model.rewire()


def add_feedback_input(model: Model, port: Port, delays: WholeNumbers, function: str) -> None:
    """Let the first layer read the output's past from a second input."""
    model.inputs = (*model.inputs, port)
    _add_feedback(model, Slot(1, INPUT, 2), delays, function)


def add_feedback_from_output(model: Model, delays: WholeNumbers, function: str) -> None:
    """Let the first layer read the last layer's past."""
    _add_feedback(model, Slot(1, LAYER, len(model.layers)), delays, function)


def _add_feedback(model: Model, slot: Slot, delays: WholeNumbers, function: str) -> None:
    link = Link(delays=checked_delays(delays, function, "the feedback delays", 1))
    model.links = {**model.links, slot: link}
    model.rewire()
