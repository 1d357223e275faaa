"""The state of a network."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.functions.net_inputs import NET_INPUTS
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.functions.weights import WEIGHT_FUNCTIONS
from nntoolbox.engine.graph import Floats, join
from nntoolbox.engine.task import OutputMap
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, Group, Parameters
from nntoolbox.toolbox.model.parts import Choice, Layer, Link
from nntoolbox.toolbox.model.ports import Port, blank_port, stacked, stacked_output_map
from nntoolbox.toolbox.model.wiring import INPUT, LAYER, Slot, Wiring, wiring_for
from nntoolbox.toolbox.releases import Release
from nntoolbox.values import Struct
from nntoolbox.values.networks import is_network

_DECISIONS = ("hardlim", "hardlims", "compet")


class Model:
    """Any network: its inputs, its layers, the links between them, and its outputs.

    Inputs and layers are numbered from 1, and an output has the number of its layer.

    Only `parameters` and `user_data` are ever edited in place. Every other attribute is replaced
    whole, which is what makes a copy cheap. After replacing `inputs`, `layers`, `links` or
    `outputs`, call `rewire`.
    """

    name = ""
    initialiser = "initlay"
    divide_mode = "sample"
    derivative = "defaultderiv"
    sample_time = 1.0
    plots: tuple[str, ...] = ()
    targets: tuple[int, ...] | None = None  # toolbox 4's targetConnect, once it is set by itself
    initial: tuple[Wiring, Floats] | None = None  # the weights of the latest `init`

    def __init__(
        self,
        release: Release,
        inputs: tuple[Port, ...],
        layers: tuple[Layer, ...],
        links: Mapping[Slot, Link],
        outputs: Mapping[int, Port],
        choices: Mapping[str, Choice],
    ) -> None:
        self.release, self.inputs, self.layers = release, inputs, layers
        self.links, self.outputs = links, outputs
        self.choices = choices  # for each of train, perform, divide and adapt
        self.user_data: dict[Any, Any] = {}
        self._derive()
        self.parameters = self.wiring.zeros()  # an array for each of `wiring.slots`, by column

    @property
    def trainer(self) -> str:
        return self.choices["train"].function

    @property
    def train_parameters(self) -> Parameters:
        return self.choices["train"].parameters

    @property
    def performance(self) -> str:
        return self.choices["perform"].function

    @property
    def perform_parameters(self) -> Parameters:
        return self.choices["perform"].parameters

    @property
    def target_layers(self) -> tuple[int, ...]:
        return tuple(self.outputs) if self.targets is None else self.targets

    @property
    def output_ranges(self) -> Floats:
        """The ranges of all outputs, one above the other."""
        ranges = [port.range for port in self.outputs.values()]
        if len(ranges) == 1:
            return ranges[0]
        return np.concatenate([np.zeros((0, 2)), *ranges])

    def output_map(self) -> OutputMap | None:
        """The linear map from the output layers to the user's units, if it changes anything."""
        if self.finish:
            return stacked_output_map(list(self.outputs.values()))
        return None

    @property
    def truncates(self) -> bool:
        """Whether derivatives take what arrives over a layer delay for a constant."""
        if self.derivative == "staticderiv" and self.release.obeys_static_derivative:
            return True
        return not self.release.modern

    def copy(self, weights: Floats | None = None) -> "Model":
        """An independent model. A weight vector given for it becomes its own."""
        twin = object.__new__(Model)
        twin.__dict__.update(self.__dict__)
        twin.user_data = {}
        for key, value in self.user_data.items():
            if type(value) is not Struct or value:  # merely reading `userdata` leaves an empty one
                twin.user_data[key] = deepcopy(value)
        if weights is None:
            twin.parameters = [matrix.copy("F") for matrix in self.parameters]
        else:
            twin.parameters = self.wiring.split(weights)
        return twin

    def reverted(self) -> "Model":
        """A copy with the weights of the latest `init`, as far as they still fit."""
        twin = self.copy()
        wiring, weights = self.initial or (self.wiring, np.zeros(self.wiring.count))
        arrays = dict(zip(wiring.slots, wiring.split(weights.copy()), strict=True))
        twin.parameters = self.wiring.fitting(arrays, self.release.crops_weights)
        return twin

    def with_targets_as_outputs(self) -> "Model":
        """The model that training sees, whose outputs are the layers with targets.

        These differ only in toolbox 4. The result shares this model's parameters.
        """
        if not self.targets or self.targets == tuple(self.outputs):
            return self
        twin = self.copy()
        twin.parameters = self.parameters
        twin.set_output_layers(self.targets)
        return twin

    def weights(self) -> dict[Slot, Floats]:
        """The array of each connection."""
        return dict(zip(self.wiring.slots, self.parameters, strict=True))

    def set_weights(self, arrays: Mapping[Slot, Floats]) -> None:
        """Store copies of these arrays, which must have the right numbers of entries."""
        for slot, array in arrays.items():
            place = self.wiring.positions[slot]
            shaped = np.reshape(array, self.wiring.shapes[place])
            self.parameters[place] = np.array(shaped, dtype=np.float64, order="F")

    def weight_vector(self) -> Floats:
        return join(self.parameters)

    def learned_weights(self) -> Floats:
        learned = self.wiring.learned
        if learned is None:
            return self.weight_vector()
        return self.weight_vector()[learned]

    def learn_group(self, slot: Slot) -> Group:
        learner = self.links[slot].learner
        return Group("learnParam", learner, LEARN_DEFAULTS.get(learner), self.release)

    def is_configured(self) -> bool:
        return all(self.input_sizes) and all(self.output_sizes)

    def require_runnable(self, caller: str) -> None:
        if not self.wiring.is_runnable:
            raise ValueError(f"{caller}: {self._why_not_runnable()}")

    def _why_not_runnable(self) -> str:
        if not self.outputs:
            example = [0] * (len(self.layers) - 1) + [1]
            return f"no layer is an output. Choose one, as in net.outputConnect = {example}."
        if not self.is_configured():
            return (
                "the network has no sizes yet, because it has seen no data. Call "
                "net = train(net, p, t) or net = configure(net, p, t) first, and keep the result."
            )
        for number, layer in enumerate(self.layers, 1):
            if not layer.size:
                size = f"net.layers{spelling.braces(number)}.size"
                return f"layer {number} has no neurons. Set {size}."
        waiting = [i + 1 for i in range(len(self.layers)) if i not in self.wiring.graph.order]
        return (
            f"the layers {waiting} wait for one another, because a loop among them has no delay. "
            "Give one of its weights a delay, "
            f"as in net.layerWeights{spelling.braces('i, j')}.delays = 1."
        )

    def edit_layer(self, number: int, **changes: Any) -> None:
        layer = self.layers[number - 1]
        layer = layer.resized(changes.get("size", layer.size))._replace(**changes)
        self.layers = _replaced(self.layers, number, layer)
        size, port = layer.size, self.outputs.get(number)
        if port and port.processed_size != size:
            self._store_output(number, port.resized(0).resized(size))
        self.rewire()

    def edit_link(self, slot: Slot, **changes: Any) -> None:
        self.links = {**self.links, slot: self.links[slot]._replace(**changes)}
        self.rewire()

    def set_input(self, number: int, port: Port) -> None:
        """Replace an input. An output that feeds it takes the same ranges and processing."""
        for layer, output in self.outputs.items():
            if output.feedback.input == number:
                self.set_output(layer, port._replace(name=output.name, feedback=output.feedback))
        self.inputs = _replaced(self.inputs, number, port)
        self.rewire()

    def set_output(self, layer: int, port: Port) -> None:
        """Replace an output.

        Its layer takes the new size. An input that it feeds takes its ranges and processing.
        """
        self._store_output(layer, port)
        self.edit_layer(layer, size=port.processed_size)

    def _store_output(self, layer: int, port: Port) -> None:
        self.outputs = {**self.outputs, layer: port}
        if number := port.feedback.input:
            fed = port.as_input(self.inputs[number - 1].name)
            self.inputs = _replaced(self.inputs, number, fed)

    def set_output_layers(self, layers: tuple[int, ...]) -> None:
        """Choose the layers that are outputs. A new output has no processing."""
        self.outputs = {
            layer: self.outputs.get(layer) or blank_port(self.layers[layer - 1].size)
            for layer in layers
        }
        self.rewire()

    def set_counts(self, inputs: tuple[Port, ...], layers: tuple[Layer, ...]) -> None:
        """Add or remove the last inputs or layers, and drop all that referred to removed ones."""
        self.inputs, self.layers = inputs, layers
        most = {INPUT: len(inputs), LAYER: len(layers)}
        self.links = {
            slot: link
            for slot, link in self.links.items()
            if slot.layer <= len(layers) and slot.source <= most.get(slot.kind, 1)
        }
        self.outputs = {
            layer: port.without_feedback() if port.feedback.input > len(inputs) else port
            for layer, port in self.outputs.items()
            if layer <= len(layers)
        }
        if self.targets:
            self.targets = tuple(layer for layer in self.targets if layer <= len(layers))
        self.rewire()

    def rewire(self) -> None:
        """Follow a change of inputs, layers, links or outputs, and keep the weights that fit."""
        wiring, old = self.wiring, self.weights()
        self._derive()
        if self.wiring is not wiring:
            self.parameters = self.wiring.fitting(old, self.release.crops_weights)

    def _derive(self) -> None:
        modern, outputs = self.release.modern, self.outputs.values()
        layers = [
            (layer.size, TRANSFERS[layer.transfer].kind(modern), NET_INPUTS[layer.net_input])
            for layer in self.layers
        ]
        links = [
            (slot, link.delays, WEIGHT_FUNCTIONS[link.function].kind(modern), link.learns)
            for slot, link in sorted(self.links.items())
        ]
        sizes = tuple([port.processed_size for port in self.inputs])
        self.wiring = wiring_for(sizes, tuple(layers), tuple(links), tuple(self.outputs))
        self.has_random_map = "randtop" in [layer.topology for layer in self.layers]
        self.input_sizes = tuple([port.size for port in self.inputs])
        self.output_sizes = tuple([port.size for port in outputs])
        self.input_processing = [port.forward() for port in self.inputs]
        # These process all inputs, and all outputs, stacked in one matrix. None changes nothing.
        self.prepare = stacked(self.input_processing, self.input_sizes)
        self.finish = stacked(
            [port.backward() for port in outputs], [port.processed_size for port in outputs]
        )
        # These functions turn NaN into a decision, where the modern toolbox passes it on.
        self.hides_nan = modern and any(layer.transfer in _DECISIONS for layer in self.layers)
        # This is for the quick way of `sim`.
        self.plain_architecture = None if self.hides_nan else self.wiring.plain_architecture


def _replaced(entries: tuple[Any, ...], number: int, entry: object) -> tuple[Any, ...]:
    return (*entries[: number - 1], entry, *entries[number:])


def model_of(net: Any, caller: str) -> Model:
    """The state of a network, which the caller must copy before changing it."""
    if is_network(net):
        return net._model
    if hasattr(type(net), "refuse"):  # what `load` gives for a kind of network that we lack
        net.refuse()
    if isinstance(net, tuple) and net and is_network(net[0]):
        hint = " It holds several outputs: unpack them first, as in net, y, e = adapt(net, p, t)."
    elif isinstance(net, Struct) and (held := [name for name in net if is_network(net[name])]):
        hint = f" It holds one: add .{held[0]}, as in load(file).{held[0]}."
    else:
        hint = " Make one with newff or feedforwardnet, or load one."
    given = spelling.spelled("", "a ") + spelling.type_name(net)
    raise TypeError(f"{caller}: the first argument must be a network, not {given}.{hint}")
