"""An entry of ``net.layers``."""

from math import prod
from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.functions.net_inputs import NET_INPUTS
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments import as_whole, as_wholes
from nntoolbox.toolbox.arguments.aliases import FunctionName
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.model import neuron_positions
from nntoolbox.toolbox.model.initialisers import LAYER_INITIALISERS
from nntoolbox.toolbox.model.parts import Layer
from nntoolbox.toolbox.network.part_base import Part
from nntoolbox.toolbox.network.properties import fixed, read_only
from nntoolbox.values import Struct


class LayerPart(Part):
    """One layer of a network."""

    __slots__ = ()
    _key: int

    def _label(self) -> str:
        return f"net.layers{spelling.braces(self._key)}"

    @property
    def _layer(self) -> Layer:
        return self._model.layers[self._key - 1]

    def _change(self, **changes: Any) -> None:
        """Make one of the changes at which the modern toolbox places a map's neurons anew."""
        self._model.edit_layer(self._key, **changes)
        neuron_positions.after_layer_change(self._model, self._key)

    @property
    def name(self) -> str:
        """A label, which `view` shows."""
        return self._layer.name

    @name.setter
    def name(self, value: object) -> None:
        self._model.edit_layer(self._key, name=str(value))

    @property
    def size(self) -> int:
        """The number of neurons."""
        return self._layer.size

    @size.setter
    def size(self, value: Any) -> None:
        self._change(size=as_whole(value, self._label(), "size"), dimensions=())

    @property
    def dimensions(self) -> int | Floats:
        """The number of neurons along each side of a map. `size` is their product."""
        dimensions = self._layer.dimensions
        if dimensions:
            return read_only(np.array([dimensions], float))
        return self.size

    @dimensions.setter
    def dimensions(self, value: object) -> None:
        sides = tuple(as_wholes(value, self._label(), "dimensions", 0))
        self._change(size=prod(sides), dimensions=sides if len(sides) > 1 else (), positions=None)

    @property
    def transferFcn(self) -> str:
        """The function from the net input to the layer's output, such as ``"tansig"``."""
        return self._layer.transfer

    @transferFcn.setter
    def transferFcn(self, value: FunctionName) -> None:
        self._change(transfer=function_name(value, TRANSFERS, f"{self._label()}.transferFcn"))

    @property
    def netInputFcn(self) -> str:
        """``"netsum"`` adds the weighted inputs and the bias, and ``"netprod"`` multiplies them."""
        return self._layer.net_input

    @netInputFcn.setter
    def netInputFcn(self, value: FunctionName) -> None:
        name = function_name(value, NET_INPUTS, f"{self._label()}.netInputFcn")
        self._model.edit_layer(self._key, net_input=name)

    @property
    def initFcn(self) -> str:
        """``"initnw"`` for Nguyen and Widrow's weights, ``"initwb"`` for each weight's own rule."""
        return self._layer.init

    @initFcn.setter
    def initFcn(self, value: FunctionName) -> None:
        self._change(init=function_name(value, LAYER_INITIALISERS, f"{self._label()}.initFcn"))

    @property
    def topologyFcn(self) -> str:
        """How a map's neurons are placed, such as ``"hextop"`` or ``"gridtop"``."""
        return self._layer.topology

    @topologyFcn.setter
    def topologyFcn(self, value: FunctionName) -> None:
        name = function_name(
            value, neuron_positions.topology_names(), f"{self._label()}.topologyFcn"
        )
        self._change(topology=name, positions=None)

    @property
    def distanceFcn(self) -> str:
        """How the distance between two neurons of a map is measured, such as ``"linkdist"``."""
        return self._layer.distance

    @distanceFcn.setter
    def distanceFcn(self, value: FunctionName) -> None:
        self._change(
            distance=function_name(
                value, neuron_positions.DISTANCES, f"{self._label()}.distanceFcn"
            )
        )

    @property
    def positions(self) -> Floats:
        """The place of each neuron, one a column. It is empty without a `topologyFcn`."""
        return read_only(neuron_positions.positions(self._layer))

    @property
    def distances(self) -> Floats:
        """The distance between every two neurons. It is empty without a `distanceFcn`."""
        return read_only(neuron_positions.distances(self._layer))

    @property
    def range(self) -> Floats:
        """The lowest and highest output that each neuron can give."""
        return read_only(np.tile(TRANSFERS[self.transferFcn].output_range, (self.size, 1)))

    transferParam = netInputParam = distanceParam = fixed(
        Struct(), "parameters of these functions", "Empty: the function has no parameters."
    )
