"""The parts of a network: ``net.layers[1]``, ``net.biases[2]`` and so on."""

from copy import deepcopy
from typing import Any

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_fields, as_whole
from nntoolbox.toolbox.model.core import LAYER_INITS, LINK_INITS, Layer, Link, Model
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, plain_value
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, Slot
from nntoolbox.toolbox.names import function_name
from nntoolbox.toolbox.network.live import live_parameters
from nntoolbox.toolbox.network.properties import (
    Properties,
    fixed,
    read_only,
    unchanged,
    user_data,
)
from nntoolbox.toolbox.transfer import TRANSFERS
from nntoolbox.values import Struct


class Part(Properties):
    """A view of one part of a network. A copy of it is a plain `Struct`."""

    __slots__ = ("_key",)
    _key: Any

    def __init__(self, model: Model, key: Any) -> None:
        object.__setattr__(self, "_model", model)
        object.__setattr__(self, "_key", key)

    userdata = user_data(lambda part: part._key)

    def _fields(self) -> Struct:
        return Struct({name: getattr(self, name) for name in sorted(self._spellings.values())})

    def _assign(self, structure: Any) -> None:
        """Take over those fields of an edited copy that differ from this part's."""
        new = vars(structure._fields()) if isinstance(structure, Part) else None
        edits = {
            name: value
            for name, value in (new or as_fields(structure, self._label(), "the value")).items()
            if not unchanged(getattr(self, name), value)
        }
        # Read-only fields follow from the others, so they are at fault only if they alone differ.
        settable = [name for name in edits if getattr(type(self), self._spelling(name)).fset]
        for name in settable or edits:
            setattr(self, name, edits[name])

    def __reduce__(self) -> tuple[Any, ...]:
        return Struct, (deepcopy(vars(self._fields())),)

    def __eq__(self, other: object) -> bool:
        return self._fields() == (other._fields() if isinstance(other, Part) else other)

    def __repr__(self) -> str:
        return repr(deepcopy(self))


class LayerPart(Part):
    __slots__ = ()

    def _label(self) -> str:
        return f"net.layers[{self._key}]"

    @property
    def _layer(self) -> Layer:
        return self._model.layers[self._key - 1]

    @property
    def name(self) -> str:
        return self._layer.name

    @name.setter
    def name(self, value: Any) -> None:
        self._model.edit_layer(self._key, name=str(value))

    @property
    def size(self) -> int:
        return self._layer.size

    @size.setter
    def size(self, value: Any) -> None:
        self._model.edit_layer(self._key, size=as_whole(value, self._label(), "size"))

    @property
    def dimensions(self) -> int:
        return self.size

    @dimensions.setter
    def dimensions(self, value: Any) -> None:
        self.size = np.prod(np.asarray(value))

    @property
    def transferFcn(self) -> str:
        return self._layer.transfer

    @transferFcn.setter
    def transferFcn(self, value: Any) -> None:
        name = function_name(value, TRANSFERS, f"{self._label()}.transferFcn")
        self._model.edit_layer(self._key, transfer=name)

    @property
    def initFcn(self) -> str:
        return self._layer.init

    @initFcn.setter
    def initFcn(self, value: Any) -> None:
        name = function_name(value, LAYER_INITS, f"{self._label()}.initFcn")
        self._model.edit_layer(self._key, init=name)

    @property
    def range(self) -> Floats:
        return read_only(np.tile(TRANSFERS[self.transferFcn].output_range, (self.size, 1)))

    netInputFcn = fixed("netsum", "other net input functions")
    transferParam = netInputParam = fixed(Struct(), "parameters of these functions")


class BiasPart(Part):
    __slots__ = ()

    def _label(self) -> str:
        return f"net.biases[{self._key[0]}]"

    @property
    def _link(self) -> Link:
        return self._model.links[self._key]

    @property
    def size(self) -> Any:
        return self._model.layers[self._key[0] - 1].size

    @property
    def initFcn(self) -> str:
        return self._link.init

    @initFcn.setter
    def initFcn(self, value: Any) -> None:
        name = function_name(value, LINK_INITS, f"{self._label()}.initFcn")
        self._model.edit_link(self._key, init=name)

    @property
    def learn(self) -> bool:
        return self._link.learns

    @learn.setter
    def learn(self, value: Any) -> None:
        if plain_value(value) not in (0, 1):
            raise ValueError(f"{self._label()}.learn must be True or False, not {value!r}.")
        self._model.edit_link(self._key, learns=bool(plain_value(value)))

    @property
    def learnFcn(self) -> str:
        return self._link.learner

    @learnFcn.setter
    def learnFcn(self, value: Any) -> None:
        name = function_name(value, LEARN_DEFAULTS, f"{self._label()}.learnFcn")
        self._model.edit_link(self._key, learner=name, learn_parameters=LEARN_DEFAULTS[name])

    @property
    def learnParam(self) -> Struct:
        return live_parameters(
            lambda: (self._model.learn_group(self._key), self._link.learn_parameters),
            lambda fields: self._model.edit_link(self._key, learn_parameters=fields),
        )

    @learnParam.setter
    def learnParam(self, value: Any) -> None:
        fields = self._model.learn_group(self._key).replaced(self._link.learn_parameters, value)
        self._model.edit_link(self._key, learn_parameters=fields)


class WeightPart(BiasPart):
    __slots__ = ()

    def _label(self) -> str:
        layer, source = self._key
        return f"net.{'input' if source == INPUT else 'layer'}Weights[{layer}, {source or 1}]"

    @property
    def size(self) -> Any:
        return read_only([self._model.weights()[self._key].shape])

    delays = fixed(0, "delays")
    weightFcn = fixed("dotprod", "other weight functions")
    weightParam = fixed(Struct(), "parameters of weight functions")


def link_part(model: Model, slot: Slot) -> Part:
    return (BiasPart if slot[1] == BIAS else WeightPart)(model, slot)
