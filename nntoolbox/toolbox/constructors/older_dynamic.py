"""The ``new...`` networks with delays. Each is a `newff`, in either form, with a memory added."""

from typing import Any

import numpy as np

from nntoolbox.toolbox.arguments import as_matrix, or_default, padded
from nntoolbox.toolbox.arguments.function_names import name_list
from nntoolbox.toolbox.constructors import delays
from nntoolbox.toolbox.constructors.feedforward_models import (
    SCALING,
    Variant,
    from_ranges,
    from_samples,
    is_old_form,
)
from nntoolbox.toolbox.model.checks import checked_ranges
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.model.initialisers import initialise
from nntoolbox.toolbox.model.ports import port_with_ranges
from nntoolbox.toolbox.network import Network
from nntoolbox.values import Cell


def _take(arguments: tuple[Any, ...], place: int, *defaults: Any) -> tuple[Any, ...]:
    """The arguments that `newff` would take, and then those from `place` on that it would not."""
    own = padded(arguments[place : place + len(defaults)], len(defaults))
    values = map(or_default, own, defaults)
    return (*arguments[:place], *arguments[place + len(defaults) :]), *values


def _either_form(function: str, old: bool, arguments: tuple[Any, ...], variant: Variant) -> Model:
    if old:
        return from_ranges(function, arguments, variant)
    return from_samples(function, arguments, variant)


def newelm(*arguments: Any) -> Network:
    """Make an Elman network, in which every layer but the last also reads its previous output.

    It takes the arguments of `newff`, in either form, and trains with ``"traingdx"`` by default.
    It remembers only along a sequence, so pass ``con2seq(p)``. Toolboxes 4 to 7 treat the
    previous output as a constant when they differentiate, and the modern toolbox is exact.

    Examples
    --------
    >>> newelm([[0, 1]], [3, 1], ["tansig", "purelin"]).LW[1, 1].shape
    (3, 3)

    References
    ----------
    Elman, Cognitive Science 14, 1990.
    """
    model = _recurrent("newelm", arguments, trainer="traingdx")
    model.derivative = "staticderiv"
    return Network(model)


def newlrn(*arguments: Any) -> Network:
    """Make a layer-recurrent network: `newelm` with exact derivatives and ``"trainlm"``.

    Examples
    --------
    >>> newlrn([0, 1, 2], [2, 0, 1], 3).numLayerDelays
    1
    """
    return Network(_recurrent("newlrn", arguments, in_toolbox_4=False))


def _recurrent(function: str, arguments: tuple[Any, ...], **variant: Any) -> Model:
    def remodel(model: Model) -> None:
        delays.make_recurrent(model, 1, function, learns_by_rule=True)

    old = is_old_form(function, arguments)
    return _either_form(function, old, arguments, Variant(remodel=remodel, **variant))


def newfftd(*arguments: Any) -> Network:
    """Make a time-delay network, which reads earlier inputs.

    ``newfftd(pr, delays, sizes, ...)`` and ``newfftd(p, t, delays, hidden, ...)`` are the two forms
    of `newff` with the input's delays put in. These are ``[0, 1]`` by default.

    Examples
    --------
    >>> newfftd([[0, 1]], [0, 1, 2], [3, 1]).IW[1, 1].shape
    (3, 3)
    """
    old = is_old_form("newfftd", _take(arguments, 1, None)[0])
    rest, lags = _take(arguments, 1 if old else 2, (0, 1))
    variant = Variant(remodel=lambda model: delays.delay_input(model, lags, "newfftd"))
    return Network(_either_form("newfftd", old, rest, variant))


def newdtdnn(*arguments: Any) -> Network:
    """Make a network in which every layer reads earlier values of the one before it.

    ``newdtdnn(pr, delays, sizes, ...)`` and ``newdtdnn(p, t, hidden, delays, ...)`` are the two
    forms of `newff`, with a list of delays for each layer put in, ``[0, 1, 2]`` by default. As in
    MATLAB, the later form gives its first transfer function to every layer that it names.

    Examples
    --------
    >>> newdtdnn([0, 1, 2], [2, 0, 1], 3, [[0, 1], [0, 1, 2]]).LW[2, 1].shape
    (1, 9)
    """
    old = _has_ranges_and_delays(arguments)
    rest, lags = _take(arguments, 1 if old else 3, None)
    if not old and len(rest) > 3:
        names = name_list(rest[3], "newdtdnn", "the list of transfer functions")
        rest = (*rest[:3], names[:1] * len(names), *rest[4:])

    def remodel(model: Model) -> None:
        delays.delay_every_layer(model, lags, (0, 1, 2), "newdtdnn")

    return Network(
        _either_form("newdtdnn", old, rest, Variant(remodel=remodel, in_toolbox_4=False))
    )


def _has_ranges_and_delays(arguments: tuple[Any, ...]) -> bool:
    if len(arguments) < 3 or isinstance(arguments[0], Cell):
        return False
    if not isinstance(arguments[1], Cell | list | tuple):
        return False
    if len(arguments) > 3:
        names = name_list(arguments[3], "newdtdnn", "the delays")
    else:
        names = []
    if not all(isinstance(name, str) or callable(name) for name in names):
        return False
    return as_matrix(arguments[0], "newdtdnn", "the first argument").shape[1] == 2


def newnarx(*arguments: Any) -> Network:
    """Make a NARX network with its loop closed: the first layer reads earlier outputs.

    ``newnarx(pr, input_delays, feedback_delays, sizes, ...)`` and ``newnarx(p, t, input_delays,
    feedback_delays, hidden, ...)`` are the two forms of `newff` with the delays put in. These are
    ``[0, 1]`` and ``[1, 2]`` by default.

    Examples
    --------
    >>> newnarx([0, 1, 2], [2, 0, 1], [0, 1], [1, 2], 3).LW[1, 2].shape
    (3, 2)
    """
    old = is_old_form("newnarx", _take(arguments, 1, None, None)[0])
    rest, lags, feedback_lags = _take(arguments, 1 if old else 2, (0, 1), (1, 2))
    model = _either_form("newnarx", old, rest, _NARX)
    delays.delay_input(model, lags, "newnarx")
    delays.add_feedback_from_output(model, feedback_lags, "newnarx")
    initialise(model)
    return Network(model)


def newnarxsp(*arguments: Any) -> Network:
    """Make a NARX network whose second input is the true past of the output.

    The arguments are those of `newnarx`, but the old form begins with ``Cell([pr, tr])``, the
    ranges of the input and of the target, and the input delays are ``[0, 1, 2]`` by default.
    `sp2narx` closes the loop.

    Examples
    --------
    >>> newnarxsp([0, 1, 2], [2, 0, 1], [0, 1], [1, 2], 3).numInputs
    2
    """
    first = arguments[0] if arguments else None
    old = isinstance(first, Cell) and len(first) == 2
    old = old and all(np.shape(ranges)[-1:] == (2,) for ranges in arguments[0])
    rest, lags, feedback_lags = _take(arguments, 1 if old else 2, (0, 1, 2), (1, 2))
    if old:
        model = from_ranges("newnarxsp", (rest[0][1], *rest[1:]), _NARX)
        port = port_with_ranges(checked_ranges(rest[0][2], "newnarxsp", "the target's ranges"))
    else:
        model = from_samples("newnarxsp", rest, _NARX)
        port = model.outputs[len(model.layers)].as_input("")
    delays.delay_input(model, lags, "newnarxsp")
    delays.add_feedback_input(model, port, feedback_lags, "newnarxsp")
    initialise(model)
    return Network(model)


# MATLAB first makes these without their memory, and so draws their weights twice.
_NARX = Variant(in_toolbox_4=False, input_processing=SCALING)
