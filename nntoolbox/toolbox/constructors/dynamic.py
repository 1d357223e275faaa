"""The modern networks with delays. Each is a `feedforwardnet` with some weights changed."""

from collections.abc import Mapping
from typing import Any

from nntoolbox.toolbox.arguments import is_empty
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.arguments.name_value import given_options, split_at_name
from nntoolbox.toolbox.constructors import delays
from nntoolbox.toolbox.constructors.feedforward_models import unconfigured
from nntoolbox.toolbox.model import feedback
from nntoolbox.toolbox.model.checks import checked_delays
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.ports import Feedback
from nntoolbox.toolbox.model.wiring import INPUT, Slot
from nntoolbox.toolbox.network import Network

_USUAL = (1, 2)
_PLOTS = ("plotresponse", "ploterrcorr", "plotinerrcorr")


def _settings(
    function: str, arguments: tuple[Any, ...], named: Mapping[str, Any], **defaults: Any
) -> list[Any]:
    """The values of a constructor's parameters: some in order, and then any by name."""
    in_order, pairs = split_at_name(arguments, defaults)
    if len(in_order) > len(defaults):
        raise TypeError(
            f"{function}: its parameters are {', '.join(defaults)}, in order or as names "
            "with values."
        )
    given = dict(zip(defaults, in_order, strict=False))
    given |= given_options(function, pairs, defaults, named)
    given = {name: one for name, one in given.items() if not _asks_for_default(name, one)}
    return list((defaults | given).values())


def _asks_for_default(name: str, value: object) -> bool:
    """Whether an argument stands for its default.

    An empty list of hidden sizes or of delays does not: it means that there are none.
    """
    if name.endswith(("Sizes", "Delays")):
        return value is None
    return is_empty(value)


def _finished(model: Model, divide_mode: str = "time") -> Network:
    model.divide_mode = divide_mode
    model.plots += _PLOTS
    initialise(model)
    return Network(model)


def timedelaynet(*arguments: Any, **named: Any) -> Network:
    """Make a network that reads earlier inputs: y(t) = f(x(t - d1), x(t - d2), ...).

    Parameters
    ----------
    inputDelays : list of int
        By default ``[1, 2]``. Include 0 to read the present input too.
    hiddenSizes : int or list of int
        By default 10.
    trainFcn : str
        By default ``"trainlm"``.

    Examples
    --------
    >>> timedelaynet(range(1, 5), 8).numInputDelays
    4
    """
    lags, hidden, trainer = _settings(
        "timedelaynet", arguments, named, inputDelays=_USUAL, hiddenSizes=10, trainFcn=None
    )
    model = unconfigured("timedelaynet", "Time Delay", hidden, trainer)
    delays.delay_input(model, lags, "timedelaynet")
    return _finished(model)


def distdelaynet(*arguments: Any, **named: Any) -> Network:
    """Make a network in which every layer reads earlier values of the one before it.

    Parameters
    ----------
    delays : list of lists of int
        The delays of each layer, the output layer included. By default ``[[1, 2], [1, 2]]``.
    hiddenSizes, trainFcn
        As for `timedelaynet`.

    Examples
    --------
    >>> distdelaynet([[0, 1], [0, 1, 2]], 4).numLayerDelays
    2

    References
    ----------
    Waibel et al., IEEE Transactions on Acoustics, Speech, and Signal Processing 37, 1989.
    """
    lags, hidden, trainer = _settings(
        "distdelaynet", arguments, named, delays=None, hiddenSizes=10, trainFcn=None
    )
    model = unconfigured("distdelaynet", "Distributed Delay", hidden, trainer)
    delays.delay_every_layer(model, lags, _USUAL, "distdelaynet")
    return _finished(model)


def narxnet(*arguments: Any, **named: Any) -> Network:
    """Make a NARX network: y(t) = f(x(t - d1), ..., y(t - f1), ...).

    Its second input is the true past of the output, until `closeloop` feeds the output back.

    Parameters
    ----------
    inputDelays, feedbackDelays : list of int
        By default ``[1, 2]`` each. A feedback delay cannot be 0.
    hiddenSizes : int or list of int
        By default 10.
    feedbackMode : {"open", "closed"}
    trainFcn : str
        By default ``"trainlm"``.

    Examples
    --------
    >>> net = narxnet([1, 2], [1, 2, 3], 10)
    >>> net.numInputs, net.numInputDelays
    (2, 3)

    References
    ----------
    Narendra and Parthasarathy, IEEE Transactions on Neural Networks 1, 1990.
    """
    lags, feedback_lags, hidden, mode, trainer = _settings(
        "narxnet",
        arguments,
        named,
        inputDelays=_USUAL,
        feedbackDelays=_USUAL,
        hiddenSizes=10,
        feedbackMode="open",
        trainFcn=None,
    )
    model = unconfigured("narxnet", "NARX", hidden, trainer)
    delays.delay_input(model, lags, "narxnet")
    model.set_input(1, model.inputs[0]._replace(name="x"))
    output = model.outputs[len(model.layers)]
    delays.add_feedback_input(model, output.as_input("y"), feedback_lags, "narxnet")
    return _finished(_with_feedback(model, mode, "narxnet"))


def narnet(*arguments: Any, **named: Any) -> Network:
    """Make a network that predicts a series from its own past: y(t) = f(y(t - f1), ...).

    The parameters are those of `narxnet`, without `inputDelays`.

    Examples
    --------
    >>> narnet(range(1, 13), 8, trainFcn="trainbr").numInputDelays
    12
    """
    lags, hidden, mode, trainer = _settings(
        "narnet",
        arguments,
        named,
        feedbackDelays=_USUAL,
        hiddenSizes=10,
        feedbackMode="open",
        trainFcn=None,
    )
    model = unconfigured("narnet", "NAR", hidden, trainer, draws=False)
    model.edit_link(Slot(1, INPUT), delays=checked_delays(lags, "narnet", "the feedback delays", 1))
    model.set_input(1, model.inputs[0]._replace(name="y"))
    return _finished(_with_feedback(model, mode, "narnet"))


def _with_feedback(model: Model, mode: str, function: str) -> Model:
    """Declare the last input to be the output fed back."""
    layer = len(model.layers)
    port = model.outputs[layer]._replace(name="y", feedback=Feedback("open", len(model.inputs)))
    model.set_output(layer, port)
    mode = function_name(mode, ("open", "closed", "none"), f"{function}: the feedback mode")
    feedback.set_feedback_mode(model, layer, mode, function)
    return model


def layrecnet(*arguments: Any, **named: Any) -> Network:
    """Make a network in which every hidden layer also reads its own earlier outputs.

    It divides its data by series, so with one series all steps train. Set ``net.divideMode`` to
    ``"time"`` to hold some steps out.

    Parameters
    ----------
    layerDelays : list of int
        By default ``[1, 2]``. None of them can be 0.
    hiddenSizes, trainFcn
        As for `timedelaynet`.

    Examples
    --------
    >>> layrecnet(1, 4).LW[1, 1].shape
    (4, 4)
    """
    lags, hidden, trainer = _settings(
        "layrecnet", arguments, named, layerDelays=_USUAL, hiddenSizes=10, trainFcn=None
    )
    model = unconfigured("layrecnet", "Layer Recurrent", hidden, trainer)
    delays.make_recurrent(model, lags, "layrecnet", learns_by_rule=False)
    return _finished(model, "sample")


def elmannet(*arguments: Any, **named: Any) -> Network:
    """Make an Elman network: `layrecnet` with one delay and ``"traingdx"``, divided by time.

    Examples
    --------
    >>> elmannet(1, 4).trainFcn
    'traingdx'

    References
    ----------
    Elman, Cognitive Science 14, 1990.
    """
    lags, hidden, trainer = _settings(
        "elmannet", arguments, named, layerDelays=1, hiddenSizes=10, trainFcn="traingdx"
    )
    model = unconfigured("elmannet", "Elman", hidden, trainer)
    delays.make_recurrent(model, lags, "elmannet", learns_by_rule=False)
    model.derivative = "staticderiv"
    return _finished(model)
