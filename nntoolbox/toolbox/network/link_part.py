"""An entry of ``net.biases``, ``net.inputWeights`` or ``net.layerWeights``."""

from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine.functions.weights import WEIGHT_FUNCTIONS
from nntoolbox.engine.graph import Floats
from nntoolbox.toolbox.arguments.aliases import FunctionName
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.model.checks import checked_delays
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import LINK_INITIALISERS
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, plain_value
from nntoolbox.toolbox.model.parts import Link
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.toolbox.network.part_base import Part
from nntoolbox.toolbox.network.properties import fixed, read_only
from nntoolbox.toolbox.network.write_through import live_parameters
from nntoolbox.values import Struct


class BiasPart(Part):
    """The settings of one layer's bias."""

    __slots__ = ()
    _key: Slot

    def _label(self) -> str:
        return f"net.biases{spelling.braces(self._key.subscripts)}"

    @property
    def _link(self) -> Link:
        return self._model.links[self._key]

    @property
    def size(self) -> Any:
        """The number of neurons."""
        return self._model.layers[self._key.layer - 1].size

    @property
    def initFcn(self) -> str:
        """The function that `init` uses, such as ``"rands"``, if the layer's is ``"initwb"``."""
        return self._link.init

    @initFcn.setter
    def initFcn(self, value: FunctionName) -> None:
        name = function_name(value, LINK_INITIALISERS, f"{self._label()}.initFcn")
        self._model.edit_link(self._key, init=name)

    @property
    def learn(self) -> bool:
        """False freezes these numbers under the gradient trainers, and hides them from `getwb`."""
        return self._link.learns

    @learn.setter
    def learn(self, value: Any) -> None:
        if np.size(value) != 1 or plain_value(value) not in (0, 1):
            expected = spelling.spelled("True or False", "true or false")
            raise ValueError(
                f"{self._label()}.learn must be {expected}, not {spelling.literal(value)}."
            )
        self._model.edit_link(self._key, learns=bool(plain_value(value)))

    @property
    def learnFcn(self) -> str:
        """The learning rule that `adapt` and `trainb` apply. Setting it resets `learnParam`."""
        return self._link.learner

    @learnFcn.setter
    def learnFcn(self, value: FunctionName) -> None:
        name = function_name(value, LEARN_DEFAULTS, f"{self._label()}.learnFcn")
        self._model.edit_link(self._key, learner=name, learn_parameters=LEARN_DEFAULTS[name])

    @property
    def learnParam(self) -> Struct:
        """The parameters of the learning rule, such as its rate ``lr``."""
        return live_parameters(
            self._model,
            lambda: (self._model.learn_group(self._key), self._link.learn_parameters),
            lambda fields: self._model.edit_link(self._key, learn_parameters=fields),
        )

    @learnParam.setter
    def learnParam(self, value: object) -> None:
        fields = self._model.learn_group(self._key).replaced(self._link.learn_parameters, value)
        self._model.edit_link(self._key, learn_parameters=fields)


class WeightPart(BiasPart):
    """The settings of one weight matrix."""

    __slots__ = ()

    def _label(self) -> str:
        source = "input" if self._key.kind == INPUT else "layer"
        return f"net.{source}Weights{spelling.braces(self._key.subscripts)}"

    @property
    def size(self) -> Any:
        """The numbers of rows and of columns."""
        return read_only([self._model.weights()[self._key].shape])

    @property
    def delays(self) -> int | Floats:
        """How many steps ago the source is read. The matrix has a block of columns for each."""
        delays = self._link.delays
        if len(delays) == 1:
            return delays[0]
        return read_only(np.array([delays], float))

    @delays.setter
    def delays(self, value: object) -> None:
        self._model.edit_link(self._key, delays=checked_delays(value, self._label(), "delays"))

    @property
    def weightFcn(self) -> str:
        """How the matrix meets its source: ``"dotprod"``, or a distance such as ``"dist"``."""
        return self._link.function

    @weightFcn.setter
    def weightFcn(self, value: FunctionName) -> None:
        name = function_name(value, WEIGHT_FUNCTIONS, f"{self._label()}.weightFcn")
        self._model.edit_link(self._key, function=name)

    @property
    def initSettings(self) -> Struct:
        """What `initFcn` remembers of the data that configured the network."""
        return deepcopy(self._link.init_settings) or Struct()

    weightParam = fixed(
        Struct(), "parameters of weight functions", "Empty: the function has no parameters."
    )


def link_part(model: Model, slot: Slot) -> Part:
    return (BiasPart if slot.kind == BIAS else WeightPart)(model, slot)
