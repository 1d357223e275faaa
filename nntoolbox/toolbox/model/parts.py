"""The settings of a layer, of a bias or weight matrix, and of a function that a network names.

None of them is ever edited, so copies of a network share them.
"""

from typing import NamedTuple

from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, Parameters
from nntoolbox.toolbox.model.ports import Port, blank_port, port_with_ranges, unit_ranges
from nntoolbox.toolbox.releases import Release
from nntoolbox.values import Struct


class Layer(NamedTuple):
    size: int
    transfer: str
    init: str = "initnw"
    name: str = "Layer"
    net_input: str = "netsum"
    dimensions: tuple[int, ...] = ()  # of a map; empty for a single row of `size` neurons
    topology: str = ""
    distance: str = ""
    positions: Floats | None = None  # only where they cannot be computed again, as for randtop

    def resized(self, size: int) -> "Layer":
        """This layer with another number of neurons, which then lie in a single row."""
        if size == self.size:
            return self
        return self._replace(size=size, dimensions=(), positions=None)


class Link(NamedTuple):
    """What one bias or weight matrix computes, how it starts and how it learns."""

    learner: str = ""
    learn_parameters: Parameters = LEARN_DEFAULTS[""]
    learns: bool = True
    init: str = ""
    delays: tuple[int, ...] = (0,)
    function: str = "dotprod"
    init_settings: Struct | None = None  # what `init` remembers of the data that configured it


class Choice(NamedTuple):
    """A function that the network names, with its parameters."""

    function: str
    parameters: Parameters


def blank_layer(release: Release) -> Layer:
    """A layer as ``network`` and ``net.numLayers`` make it."""
    if release.modern:
        return Layer(0, "purelin", "initwb")
    return Layer(1, "purelin", "initwb", topology="hextop")


def blank_input(release: Release) -> Port:
    """An input as ``network`` and ``net.numInputs`` make it."""
    if release.modern:
        return blank_port()
    return port_with_ranges(unit_ranges(1))


def learning_link(learner: str, **changes: float) -> Link:
    """A link that follows this learning function, with some of its default parameters changed."""
    defaults = LEARN_DEFAULTS[learner]
    return Link(learner, {**defaults, **changes} if changes else defaults)
