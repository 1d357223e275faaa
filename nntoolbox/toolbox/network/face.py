"""The class `Network`."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NoReturn

from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.model import choices
from nntoolbox.toolbox.model.checks import divide_mode
from nntoolbox.toolbox.model.core import Layer, Model
from nntoolbox.toolbox.model.wiring import BIAS, INPUT
from nntoolbox.toolbox.names import function_name, in_any_case, name_list
from nntoolbox.toolbox.network.cells import LAYERS, WeightCell
from nntoolbox.toolbox.network.connections import connect_matrix, switches
from nntoolbox.toolbox.network.live import LiveCell, live_parameters
from nntoolbox.toolbox.network.properties import Properties, fixed, read_only, user_data
from nntoolbox.toolbox.simulation import sim
from nntoolbox.values import Cell, Struct


def _weights(sources: int) -> property:
    return property(
        lambda net: WeightCell(net._model, sources),
        lambda net, values: WeightCell(net._model, sources).assign(values),
    )


def _function(role: str) -> property:
    return property(
        lambda net: net._model.choices[role].function,
        lambda net, name: choices.choose(net._model, role, name),
    )


def _parameters(role: str) -> property:
    def read(net: "Network") -> Struct:
        model = net._model
        return live_parameters(
            lambda: (choices.group_of(model, role), model.choices[role].parameters),
            lambda fields: choices.store(model, role, fields),
        )

    def assign(net: "Network", fields: Any) -> None:
        model = net._model
        current = model.choices[role].parameters
        choices.store(model, role, choices.group_of(model, role).replaced(current, fields))

    return property(read, assign)


def _part_cell(model: Model, name: str) -> Any:
    from nntoolbox.toolbox.network.part_cells import PartCell  # which most scripts never need

    return PartCell(model, name)


def _parts(name: str) -> property:
    return property(
        lambda net: _part_cell(net._model, name),
        lambda net, values: _part_cell(net._model, name).assign(values),
    )


def _last_of(name: str) -> property:
    return property(
        lambda net: getattr(net, name).items[-1],
        lambda net, fields: getattr(net, name).items[-1]._assign(fields),
    )


class Network(Properties):
    """A feed-forward network, as `newff`, `feedforwardnet`, `patternnet` or `load` gives it.

    Its properties are MATLAB's, in any letter case, with square brackets in place of braces and
    the same numbers inside: ``net.IW[1, 1]``, ``net.b[2]``, ``net.layers[1].transferFcn``.
    ``net(p)`` is ``sim(net, p)``. Python's ``best = net`` makes no copy: write ``net.copy()``.

    Examples
    --------
    >>> from nntoolbox import newff
    >>> net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "traingd")
    >>> net.trainParam.lr = 0.05
    >>> net.LW[2, 1] = [0, 0, 0]
    >>> net.b[2] = 7
    >>> net([1, 4])
    array([[7.]])
    """

    __slots__ = ("_record",)
    _record: Struct | None

    def __init__(self, model: Model, record: Struct | None = None) -> None:
        _set_model(self, model)
        _set_record(self, record)

    IW, LW, b = _weights(INPUT), _weights(LAYERS), _weights(BIAS)

    trainFcn, trainParam = _function("train"), _parameters("train")
    performFcn, performParam = _function("perform"), _parameters("perform")
    divideFcn, divideParam = _function("divide"), _parameters("divide")
    adaptFcn, adaptParam = _function("adapt"), _parameters("adapt")

    layers, inputs, outputs = _parts("layers"), _parts("inputs"), _parts("outputs")
    input, output = _last_of("inputs"), _last_of("outputs")
    biases = _parts("biases")
    inputWeights, layerWeights = _parts("inputWeights"), _parts("layerWeights")

    biasConnect = connect_matrix(BIAS, "net.biasConnect")
    inputConnect = connect_matrix(INPUT, "net.inputConnect")
    layerConnect = connect_matrix(LAYERS, "net.layerConnect")

    userdata = user_data(lambda net: "net")
    numInputs = fixed(1, "several inputs (stack their rows in one matrix)")
    numInputDelays = numLayerDelays = numFeedbackDelays = fixed(0, "delays")
    sampleTime = fixed(1, "sample times")
    derivFcn = fixed("defaultderiv", "other ways to differentiate")
    initParam = fixed(Struct(), "parameters of initFcn")

    @property
    def name(self) -> str:
        return self._model.name

    @name.setter
    def name(self, value: Any) -> None:
        self._model.name = str(value)

    @property
    def numLayers(self) -> int:
        return len(self._model.layers)

    @numLayers.setter
    def numLayers(self, value: Any) -> None:
        depth, model = as_whole(value, "net.numLayers", "the value", 1), self._model
        new = Layer(0 if model.release.modern else 1, "purelin", "initwb")
        model.set_layers((model.layers + (new,) * depth)[:depth])

    @property
    def numOutputs(self) -> int:
        return len(self._model.output_layers)

    @property
    def numWeightElements(self) -> int:
        return sum(array.size for array in self._model.weights().values())

    @property
    def outputConnect(self) -> Any:
        layers = range(1, self.numLayers + 1)
        return read_only([[layer in self._model.output_layers for layer in layers]])

    @outputConnect.setter
    def outputConnect(self, value: Any) -> None:
        wanted = switches(value, (1, self.numLayers), "net.outputConnect")
        self._model.output_layers = tuple(layer for layer, on in enumerate(wanted, 1) if on)
        self._model.rewire()

    targetConnect, numTargets = outputConnect, numOutputs

    @property
    def initFcn(self) -> str:
        return self._model.initialiser

    @initFcn.setter
    def initFcn(self, value: Any) -> None:
        self._model.initialiser = function_name(value, ("initlay", ""), "net.initFcn")

    @property
    def divideMode(self) -> str:
        return self._model.divide_mode

    @divideMode.setter
    def divideMode(self, value: Any) -> None:
        self._model.divide_mode = divide_mode(value, "net.divideMode")

    @property
    def plotFcns(self) -> Cell:
        return LiveCell(self._model.plots, lambda names: setattr(self, "plotFcns", names))

    @plotFcns.setter
    def plotFcns(self, value: Any) -> None:
        names = name_list(value, "net.plotFcns", "the value")
        self._model.plots = tuple(str(getattr(name, "__name__", name)) for name in names)

    @property
    def plotParams(self) -> Cell:
        return Cell(Struct() for _ in self._model.plots)

    @property
    def efficiency(self) -> Struct:
        """Accepted and without effect: training always works in blocks of samples."""
        return Struct(cacheDelayedInputs=True, flattenTime=True, memoryReduction=1)

    @efficiency.setter
    def efficiency(self, value: Any) -> None:
        pass

    @property
    def revert(self) -> Struct:
        """The weights of the latest `init`."""
        start = Network(self._model.reverted())
        return deepcopy(Struct(IW=start.IW, LW=start.LW, b=start.b))

    __call__ = sim

    def copy(self) -> "Network":
        """An independent network, which is what MATLAB's ``best = net`` gives.

        Examples
        --------
        >>> from nntoolbox import fitnet
        >>> net = fitnet(5)
        >>> best = net.copy()
        >>> net.trainFcn = "trainbr"
        >>> best.trainFcn
        'trainlm'
        """
        return Network(self._model.copy())

    def __copy__(self) -> "Network":
        return Network(self._model.copy(), self._record)

    def __deepcopy__(self, memo: Any) -> "Network":
        return Network(self._model.copy(), self._record and deepcopy(self._record, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        from nntoolbox.toolbox.network.fields import network_fields, network_from_fields

        return network_from_fields, (network_fields(self), self._record)

    def __iter__(self) -> Iterator[Any]:
        if self._record is None:
            raise TypeError("Only the result of train unpacks as net, tr. This is one network.")
        return iter((Network(self._model), self._record))

    def __getitem__(self, key: Any) -> NoReturn:
        if self._record is None:
            raise TypeError("A network has no items. Write net(p) to run it, or net.IW[1, 1].")
        raise TypeError(
            "train returns the network itself, not a tuple. Write net = train(...), or "
            "net, tr = train(...) for the record too."
        )

    def __eq__(self, other: object) -> bool:
        from nntoolbox.toolbox.network.fields import network_fields

        return isinstance(other, Network) and network_fields(self) == network_fields(other)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), "copy"]

    def __repr__(self) -> str:
        from nntoolbox.toolbox.network.display import describe

        return describe(self._model)

    def _label(self) -> str:
        return "net"

    def _hint(self, name: str) -> str:
        if name in ("train", "sim", "init", "adapt", "configure", "perform", "view"):
            return f" It is a function: write {name}(net, ...)."
        if name in ("fit", "predict"):
            return " Write net = train(net, p, t) and y = net(p), or use nntoolbox.sklearn."
        for role, choice in self._model.choices.items():
            if field := in_any_case(name, choice.parameters):
                return f" Did you mean net.{role}Param.{field}?"
        return super()._hint(name)


# Past `Properties.__setattr__`, which admits only MATLAB's names.
_set_model = vars(Properties)["_model"].__set__
_set_record = vars(Network)["_record"].__set__
