"""Opening and closing a feedback loop, and shifting delays. Each edits the given model."""

from collections.abc import Callable

from nntoolbox.engine.graph import join
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.ports import Feedback
from nntoolbox.toolbox.model.wiring import INPUT, LAYER, Slot


def outputs_in_mode(model: Model, mode: str) -> list[int]:
    """The layers whose outputs have this ``feedbackMode``."""
    return [layer for layer, port in model.outputs.items() if port.feedback.mode == mode]


def close_loop(model: Model, layer: int, caller: str) -> None:
    """Let the weights of an open loop's input read the layer itself, and remove that input."""
    feedback = model.outputs[layer].feedback
    replace_input_by_layer(model, feedback.input, layer, feedback.delay, caller)
    _set_feedback(model, layer, Feedback("closed", 0, feedback.delay))


def replace_input_by_layer(model: Model, number: int, layer: int, later: int, caller: str) -> None:
    """Remove an input. Its weights read a layer in its place, so many steps `later`."""

    def moved(slot: Slot) -> Slot:
        if slot.kind != INPUT or slot.source < number:
            return slot
        if slot.source > number:
            return slot._replace(source=slot.source - 1)
        if (target := Slot(slot.layer, LAYER, layer)) in model.links:
            raise ValueError(
                f"{caller}: the feedback would become LW[{target.subscripts}], but the network "
                "has that connection already."
            )
        return target

    _shift(model, lambda slot: (slot.kind, slot.source) == (INPUT, number), later, caller)
    inputs = (*model.inputs[: number - 1], *model.inputs[number:])
    for other, port in model.outputs.items():
        if port.feedback.input >= number:
            renumbered = port.feedback._replace(input=port.feedback.input - 1)
            _set_feedback(model, other, renumbered if port.feedback.input > number else Feedback())
    kept = {("input", j): ("input", j - 1) for j in range(number + 1, len(model.inputs) + 1)}
    model.user_data.pop(("input", number), None)
    model.user_data = {kept.get(key, key): value for key, value in model.user_data.items()}
    model.inputs = inputs
    _move_links(model, moved)


def open_loop(model: Model, layer: int, caller: str) -> None:
    """Add a last input that supplies this output's past, for the weights that read the layer."""
    port, number = model.outputs[layer], len(model.inputs) + 1

    def is_feedback(slot: Slot) -> bool:
        reads_layer = (slot.kind, slot.source) == (LAYER, layer)
        return reads_layer and port.feedback.mode == "closed" and 0 not in model.links[slot].delays

    moving = [slot for slot in model.links if is_feedback(slot)]
    _shift(model, moving.__contains__, -port.feedback.delay, caller)
    model.inputs = (*model.inputs, port.as_input(port.name))
    _set_feedback(model, layer, Feedback("open", number, port.feedback.delay))
    _move_links(model, lambda slot: Slot(slot.layer, INPUT, number) if slot in moving else slot)


def set_feedback_mode(model: Model, layer: int, mode: str, caller: str) -> None:
    feedback = model.outputs[layer].feedback
    if mode == feedback.mode:
        return
    if mode == "open":
        open_loop(model, layer, caller)
    elif mode == "closed" and feedback.mode == "open":
        close_loop(model, layer, caller)
    else:
        _set_feedback(model, layer, Feedback(mode, 0, feedback.delay))


def shift_input_delays(model: Model, steps: int, caller: str) -> None:
    """Add to the delays of all input weights, so that the outputs come that much later."""
    _shift(model, lambda slot: slot.kind == INPUT, steps, caller)
    for layer, port in model.outputs.items():
        _set_feedback(model, layer, port.feedback._replace(delay=port.feedback.delay - steps))
    model.rewire()


def _shift(model: Model, chosen: Callable[[Slot], bool], steps: int, caller: str) -> None:
    links = dict(model.links)
    for slot in filter(chosen, model.links):
        delays = links[slot].delays
        if delays and delays[0] + steps < 0:
            raise ValueError(
                f"{caller}: a weight of layer {slot.layer} has the delay {delays[0]}, which cannot "
                f"be shortened by {-steps}: the network would have to read the future."
            )
        links[slot] = links[slot]._replace(delays=tuple(delay + steps for delay in delays))
    model.links = links


def _set_feedback(model: Model, layer: int, feedback: Feedback) -> None:
    model.outputs = {**model.outputs, layer: model.outputs[layer]._replace(feedback=feedback)}


def _move_links(model: Model, moved: Callable[[Slot], Slot]) -> None:
    """Give links other slots, with their weights, their initial weights and their user data."""
    places = {slot: moved(slot) for slot in model.links}
    weights = {places[slot]: array for slot, array in model.weights().items()}
    initial = {}
    if model.initial:
        wiring, vector = model.initial
        pairs = zip(wiring.slots, wiring.split(vector), strict=True)
        initial = {places[slot]: array for slot, array in pairs if slot in places}
    model.links = {places[slot]: link for slot, link in model.links.items()}
    model.user_data = {places.get(key, key): value for key, value in model.user_data.items()}
    model.rewire()
    model.parameters = model.wiring.fitting(weights, crops=False)
    if initial:
        model.initial = model.wiring, join(model.wiring.fitting(initial, crops=False))
