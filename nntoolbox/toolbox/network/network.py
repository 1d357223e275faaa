"""The class `Network`."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nntoolbox import spelling
from nntoolbox.toolbox.arguments import as_number, as_whole
from nntoolbox.toolbox.arguments.aliases import FunctionName
from nntoolbox.toolbox.arguments.function_names import function_name, name_list
from nntoolbox.toolbox.arguments.name_value import in_any_case
from nntoolbox.toolbox.model.checks import DERIVATIVES, MOST_PARTS, divide_mode
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.parts import blank_input, blank_layer
from nntoolbox.toolbox.model.wiring import BIAS, INPUT, LAYER
from nntoolbox.toolbox.network.connections import Flags, chosen_layers, connect_matrix, layer_flags
from nntoolbox.toolbox.network.properties import Properties, fixed, user_data
from nntoolbox.toolbox.network.property_families import (
    function_property,
    parameters_property,
    parts_property,
    single_port_property,
    weights_property,
)
from nntoolbox.toolbox.network.write_through import LiveCell
from nntoolbox.toolbox.simulation.sim import sim
from nntoolbox.values import Cell, Struct


def _count(value: object, what: str) -> int:
    count = as_whole(value, what, "the value")
    if count > MOST_PARTS:
        raise ValueError(f"{what} may be at most {MOST_PARTS}, but it is {count}.")
    return count


class Network(Properties):
    """A neural network of any kind, as `newff`, `newrb`, `narxnet`, `network` or `load` gives it.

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

    IW = weights_property(INPUT, "``IW[i, j]`` is the weight matrix from input j to layer i.")
    LW = weights_property(LAYER, "``LW[i, j]`` is the weight matrix from layer j to layer i.")
    b = weights_property(BIAS, "``b[i]`` is the column of layer i's biases.")

    trainFcn = function_property("train", 'The method that `train` uses, such as ``"trainlm"``.')
    performFcn = function_property("perform", 'The measure of the errors, such as ``"mse"``.')
    divideFcn = function_property(
        "divide", "How `train` holds out data for validation and for a test."
    )
    adaptFcn = function_property("adapt", "The method that `adapt` uses.")
    trainParam = parameters_property("train", "``epochs`` and ``goal``")
    performParam = parameters_property("perform", "``regularization``")
    divideParam = parameters_property("divide", "``trainRatio``")
    adaptParam = parameters_property("adapt", "``passes``")

    inputs = parts_property(
        "inputs", "``inputs[j]`` has the size, ranges and processing of input j."
    )
    layers = parts_property("layers", "``layers[i]`` has the size and the functions of layer i.")
    outputs = parts_property(
        "outputs", "``outputs[i]`` has the processing of the output of layer i."
    )
    targets = parts_property("targets", "Toolbox 4's other name for `outputs`.")
    biases = parts_property("biases", "``biases[i]`` says how ``b[i]`` starts and learns.")
    inputWeights = parts_property(
        "inputWeights", "``inputWeights[i, j]`` has the settings of ``IW[i, j]``."
    )
    layerWeights = parts_property(
        "layerWeights", "``layerWeights[i, j]`` has the settings of ``LW[i, j]``."
    )
    input, output = single_port_property("input"), single_port_property("output")

    biasConnect = connect_matrix(BIAS, "A column that is true for each layer with a bias.")
    inputConnect = connect_matrix(INPUT, "True in row i and column j if layer i reads input j.")
    layerConnect = connect_matrix(LAYER, "True in row i and column j if layer i reads layer j.")

    userdata = user_data(lambda net: "net")
    initParam = fixed(Struct(), "parameters of initFcn", "Empty: `initFcn` has no parameters.")

    @property
    def name(self) -> str:
        """A title, which `print` and `view` show."""
        return self._model.name

    @name.setter
    def name(self, value: object) -> None:
        self._model.name = str(value)

    @property
    def numInputs(self) -> int:
        """The number of separate inputs, usually 1. Their rows are in ``inputs[j].size``."""
        return len(self._model.inputs)

    @numInputs.setter
    def numInputs(self, value: object) -> None:
        count, model = _count(value, "net.numInputs"), self._model
        inputs = model.inputs + (blank_input(model.release),) * count
        model.set_counts(inputs[:count], model.layers)

    @property
    def numLayers(self) -> int:
        """The number of layers, the output layer included."""
        return len(self._model.layers)

    @numLayers.setter
    def numLayers(self, value: object) -> None:
        count, model = _count(value, "net.numLayers"), self._model
        layers = model.layers + (blank_layer(model.release),) * count
        model.set_counts(model.inputs, layers[:count])

    @property
    def numOutputs(self) -> int:
        """The number of layers that are outputs."""
        return len(self._model.outputs)

    @property
    def numTargets(self) -> int:
        """The number of layers that have targets."""
        return int(self.targetConnect.sum())

    @property
    def numWeightElements(self) -> int:
        """The number of weights and biases."""
        return self._model.wiring.count

    @property
    def numInputDelays(self) -> int:
        """The longest delay on an input weight, which is the number of steps in ``Xi``."""
        return self._model.wiring.graph.input_delay

    @property
    def numLayerDelays(self) -> int:
        """The longest delay on a layer weight, which is the number of steps in ``Ai``."""
        return self._model.wiring.graph.layer_delay

    @property
    def numFeedbackDelays(self) -> int:
        """How many steps early the output comes, after `removedelay`."""
        return max([0, *(port.feedback.delay for port in self._model.outputs.values())])

    @property
    def outputConnect(self) -> NDArray[np.bool_]:
        """A row that is true for each layer that is an output."""
        return layer_flags(self._model, tuple(self._model.outputs)).view(Flags)

    @outputConnect.setter
    def outputConnect(self, value: object) -> None:
        model = self._model
        layers = chosen_layers(model, value, "net.outputConnect")
        # Toolbox 4's scripts add a hidden layer to the outputs to look at it, and train as before.
        if not model.release.modern and model.targets is None and {*model.outputs} < {*layers}:
            model.targets = tuple(model.outputs)
        model.set_output_layers(layers)

    @property
    def targetConnect(self) -> NDArray[np.bool_]:
        """A row that is true for each layer with targets. After toolbox 4 it is `outputConnect`."""
        return layer_flags(self._model, self._model.target_layers).view(Flags)

    @targetConnect.setter
    def targetConnect(self, value: object) -> None:
        layers = chosen_layers(self._model, value, "net.targetConnect")
        if not self._model.release.modern:
            self._model.targets = layers

    @property
    def initFcn(self) -> str:
        """``"initlay"`` lets `init` call each layer's own function. If empty, it does nothing."""
        return self._model.initialiser

    @initFcn.setter
    def initFcn(self, value: FunctionName) -> None:
        self._model.initialiser = function_name(value, ("initlay", ""), "net.initFcn")

    @property
    def divideMode(self) -> str:
        """What `divideFcn` divides: "sample", "time", "sampletime", "value" or "none"."""
        return self._model.divide_mode

    @divideMode.setter
    def divideMode(self, value: object) -> None:
        self._model.divide_mode = divide_mode(value, "net.divideMode")

    @property
    def derivFcn(self) -> str:
        """The way to differentiate. The modern toolbox is exact, whichever is named."""
        return self._model.derivative

    @derivFcn.setter
    def derivFcn(self, value: FunctionName) -> None:
        self._model.derivative = function_name(value, DERIVATIVES, "net.derivFcn")

    @property
    def sampleTime(self) -> float:
        """The time between two steps. It is stored, and changes no result."""
        return self._model.sample_time

    @sampleTime.setter
    def sampleTime(self, value: object) -> None:
        self._model.sample_time = as_number(value, "net.sampleTime", "the value")

    @property
    def plotFcns(self) -> Cell:
        """The plots that MATLAB's training window offers. They are stored, and not drawn."""
        return LiveCell(self._model.plots, lambda names: setattr(self, "plotFcns", names))

    @plotFcns.setter
    def plotFcns(self, value: object) -> None:
        names = name_list(value, "net.plotFcns", "the value")
        self._model.plots = tuple(str(getattr(name, "__name__", name)) for name in names)

    @property
    def plotParams(self) -> Cell:
        """An empty structure for each of `plotFcns`."""
        return Cell(Struct() for _ in self._model.plots)

    @property
    def efficiency(self) -> Struct:
        """Accepted and without effect: training always works in blocks of samples."""
        return Struct(cacheDelayedInputs=True, flattenTime=True, memoryReduction=1)

    @efficiency.setter
    def efficiency(self, value: object) -> None:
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

    def __deepcopy__(self, memo: dict[int, object]) -> "Network":
        return Network(self._model.copy(), deepcopy(self._record, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        return network_from_fields, (network_fields(self), self._record)

    def __iter__(self) -> Iterator[Any]:
        if self._record is None:
            raise TypeError(
                "Only the result of train unpacks as net, tr. This is one network. Ask other "
                "functions for more outputs, as in net, tr = newrb(p, t, nargout=2)."
            )
        return iter((Network(self._model), self._record))

    def __getitem__(self, key: Any) -> NoReturn:
        if self._record is None:
            raise TypeError(
                "A network has no items. Write net(p) to run it, "
                f"or net.IW{spelling.braces('1, 1')}."
            )
        raise TypeError(
            "train returns the network itself, not a tuple. Write net = train(...), or "
            "net, tr = train(...) for the record too."
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and network_fields(self) == network_fields(other)

    def __dir__(self) -> list[str]:
        return [*self._names(), "copy"]

    def _names(self) -> list[str]:
        counts = {"input": self.numInputs, "output": self.numOutputs}  # shorthands for a single one
        return [name for name in super()._names() if counts.get(name, 1) == 1]

    def __repr__(self) -> str:
        from nntoolbox.toolbox.network.display import describe

        return describe(self._model)

    def _repr_html_(self) -> str:
        from nntoolbox.toolbox.html_table import html_table
        from nntoolbox.toolbox.network.display import facts, title

        return html_table(title(self._model), facts(self._model))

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


def network_fields(net: Network) -> Struct:
    """Everything in a network, as the structure that files and pickles hold."""
    from nntoolbox.toolbox.network.saving import model_fields  # which most scripts never need

    return model_fields(model_of(net, "save"))


def network_from_fields(fields: Struct, record: Struct | None = None) -> Network:
    """The network that MATLAB, from toolbox 4 on, or `network_fields` put in a structure.

    Pickles name this function, so it must stay in this module.
    """
    from nntoolbox.toolbox.network.restoration import restore_model

    try:
        return Network(restore_model(fields), record)
    except (AttributeError, IndexError, KeyError, TypeError) as error:
        raise ValueError(f"the saved network is damaged: {error}") from error


# These set the two slots directly, because `Properties.__setattr__` admits only MATLAB's names.
_set_model = vars(Properties)["_model"].__set__
_set_record = vars(Network)["_record"].__set__
