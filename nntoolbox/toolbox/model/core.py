"""The state of a network."""

from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.simulation import simulate
from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, Group, Parameters
from nntoolbox.toolbox.model.ports import Port, Side
from nntoolbox.toolbox.model.wiring import Slot, Wiring, join, wiring_for
from nntoolbox.toolbox.releases import Release
from nntoolbox.toolbox.transfer import TRANSFERS
from nntoolbox.values import Struct

LAYER_INITS = ("initnw", "initwb", "")
LINK_INITS = ("rands", "randnr", "randnc", "midpoint", "initzero", "")


class Layer(NamedTuple):
    size: int
    transfer: str
    init: str = "initnw"
    name: str = "Layer"


class Link(NamedTuple):
    """How one bias or weight matrix starts and learns."""

    learner: str = "learngdm"
    learn_parameters: Parameters = LEARN_DEFAULTS["learngdm"]
    learns: bool = True
    init: str = ""


class Choice(NamedTuple):
    """A function that the network names, with its parameters."""

    function: str
    parameters: Parameters


class Model:
    """A feed-forward network whose last layer is its output.

    Only `parameters` and `user_data` are ever edited in place. Every other attribute is replaced
    whole, which is what makes a copy cheap.
    """

    def __init__(
        self,
        release: Release,
        layers: tuple[Layer, ...],
        links: dict[Slot, Link],
        input: Port,
        output: Port,
        choices: dict[str, Choice],
    ) -> None:
        self.release, self.layers, self.links = release, layers, links
        self.input, self.output = input, output
        self.choices = choices  # for each of train, perform, divide and adapt
        self.name = ""
        self.initialiser, self.divide_mode = "initlay", "sample"
        self.plots: tuple[str, ...] = ()
        self.output_layers: tuple[int, ...] = (len(layers),)
        self.user_data: dict[Any, Any] = {}
        self.initial: tuple[Wiring, Floats] | None = None  # the weights of the latest `init`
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
        arrays = wiring.split(weights.copy())
        twin.parameters = self.fitting({slot: arrays[i] for slot, i in wiring.positions.items()})
        return twin

    def weights(self) -> dict[Slot, Floats]:
        """The array of each connection."""
        return {slot: self.parameters[place] for slot, place in self.wiring.positions.items()}

    def weight_vector(self) -> Floats:
        return join(self.parameters)

    def learned_weights(self) -> Floats:
        learned = self.wiring.learned
        return self.weight_vector() if learned is None else self.weight_vector()[learned]

    def outputs_at(self, weights: Floats, inputs: Floats) -> Floats:
        """What the network would give for these inputs if it had that weight vector."""
        parameters = self.wiring.split(weights)
        return simulate(self.wiring.architecture, parameters, inputs, self.prepare, self.finish)

    def learn_group(self, slot: Slot) -> Group:
        learner = self.links[slot].learner
        return Group("learnParam", learner, LEARN_DEFAULTS.get(learner), self.release)

    def is_configured(self) -> bool:
        return bool(self.input.size and self.output.size)

    def require_runnable(self, caller: str) -> None:
        if self.accepted_rows >= 0:
            return
        if self.output_layers != (len(self.layers),):
            raise NotSupportedError(
                f"{caller}: outputConnect selects the layers {list(self.output_layers)}. "
                "An output other than the last layer alone is not supported."
            )
        raise ValueError(
            f"{caller}: the network has no sizes yet, because it has seen no data. "
            "Call net = train(net, p, t) or net = configure(net, p, t) first, and keep the result."
        )

    def edit_layer(self, number: int, **changes: Any) -> None:
        layers = list(self.layers)
        layers[number - 1] = layers[number - 1]._replace(**changes)
        self.set_layers(tuple(layers))

    def set_layers(self, layers: tuple[Layer, ...]) -> None:
        self.layers = layers
        self.links = {slot: link for slot, link in self.links.items() if slot[0] <= len(layers)}
        self.output_layers = tuple(layer for layer in self.output_layers if layer <= len(layers))
        if layers[-1].size != self.output.processed_size:
            self.output = self.output.resized(0).resized(layers[-1].size)
        self.rewire()

    def edit_link(self, slot: Slot, **changes: Any) -> None:
        self.links = {**self.links, slot: self.links[slot]._replace(**changes)}
        self.rewire()

    def set_port(self, side: Side, port: Port) -> None:
        setattr(self, side, port)
        self.edit_layer(len(self.layers), size=self.output.processed_size)

    def rewire(self) -> None:
        """Follow a change of layers, links or ports, and keep the weights that still fit."""
        wiring, old = self.wiring, self.weights()
        self._derive()
        if self.wiring is not wiring:
            self.parameters = self.fitting(old)

    def fitting(self, old: dict[Slot, Floats]) -> list[Floats]:
        """Parameters for the present wiring, from the arrays of an earlier one."""
        parameters = self.wiring.zeros()
        for slot, place in self.wiring.positions.items():
            if slot in old and old[slot].shape == parameters[place].shape:
                parameters[place] = old[slot]
            elif slot in old and self.release.crops_weights:
                rows, columns = np.minimum(old[slot].shape, parameters[place].shape)
                parameters[place][:rows, :columns] = old[slot][:rows, :columns]
        return parameters

    def _derive(self) -> None:
        modern, layers = self.release.modern, self.layers
        self.wiring = wiring_for(
            self.input.processed_size,
            tuple([layer.size for layer in layers]),
            tuple([TRANSFERS[layer.transfer].kind(modern) for layer in layers]),
            tuple(self.links),
            tuple([slot for slot, link in self.links.items() if not link.learns]),
        )
        self.prepare, self.finish = self.input.forward(), self.output.backward()
        runnable = self.is_configured() and self.output_layers == (len(layers),)
        self.accepted_rows = self.input.size if runnable else -1


def is_network(value: Any) -> bool:
    return hasattr(type(value), "_record")


def model_of(net: Any, caller: str) -> Model:
    """The state of a network, which the caller must copy before changing it."""
    if hasattr(type(net), "_record"):
        return net._model
    if hasattr(type(net), "refuse"):  # what `load` gives for a kind of network that we lack
        net.refuse()
    if isinstance(net, tuple) and net and is_network(net[0]):
        hint = " It holds several outputs: unpack them first, as in net, y, e = adapt(net, p, t)."
    elif isinstance(net, Struct) and (held := [name for name in net if is_network(net[name])]):
        hint = f" It holds one: add .{held[0]}, as in load(file).{held[0]}."
    else:
        hint = " Make one with newff or feedforwardnet, or load one."
    raise TypeError(
        f"{caller}: the first argument must be a network, not {type(net).__name__}.{hint}"
    )
