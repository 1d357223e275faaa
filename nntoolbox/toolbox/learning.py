"""The learning functions that `adapt` applies, called by themselves."""

from typing import Any

import numpy as np

from nntoolbox.engine.trainers.momentum import momentum_step
from nntoolbox.toolbox.arguments import as_fields, as_matrix, outputs
from nntoolbox.toolbox.model.parameters import LEARN_DEFAULTS, Group, plain_value
from nntoolbox.toolbox.releases import current_release
from nntoolbox.values import Struct

_ARGUMENTS = "w, p, z, n, a, t, e, gw, ga, d, lp, ls"


def learngd(*arguments: Any, nargout: int | None = None) -> Any:
    """A step of gradient descent: ``[dw, ls] = learngd(w, p, z, n, a, t, e, gw, ga, d, lp, ls)``.

    The step is ``lp.lr * gw``, where ``gw`` points downhill. The other arguments may be empty.
    ``learngd("pdefaults")`` gives the default ``lp``.

    Examples
    --------
    >>> learngd([], [], [], [], [], [], [], [2, -4], [], [], {"lr": 0.5}, [])
    array([[ 1., -2.]])
    """
    return _learn("learngd", arguments, nargout)


def learngdm(*arguments: Any, nargout: int | None = None) -> Any:
    """A step with momentum: ``[dw, ls] = learngdm(w, p, z, n, a, t, e, gw, ga, d, lp, ls)``.

    The step is ``lp.mc * ls.dw + (1 - lp.mc) * lp.lr * gw``, where ``gw`` points downhill. An
    empty ``ls`` starts with a plain step; pass the returned one to the next call.

    Examples
    --------
    >>> lp = {"lr": 0.5, "mc": 0.5}
    >>> dw, ls = learngdm([], [], [], [], [], [], [], [2, -4], [], [], lp, [], nargout=2)
    >>> learngdm([], [], [], [], [], [], [], [0, 0], [], [], lp, ls)
    array([[ 0.5, -1. ]])
    """
    return _learn("learngdm", arguments, nargout)


def _learn(function: str, arguments: tuple[Any, ...], nargout: int | None) -> Any:
    defaults = LEARN_DEFAULTS[function]
    if len(arguments) == 1 and str(arguments[0]) in ("pdefaults", "defaultParam"):
        return Struct(defaults)
    if not 8 <= len(arguments) <= 12:
        raise TypeError(f"{function} takes ({_ARGUMENTS}), but got {len(arguments)} arguments.")
    gw, _, _, lp, ls = (*arguments, None, None, None, None)[7:12]
    given = {name: plain_value(value) for name, value in as_fields(lp, function, "lp").items()}
    parameters = Group("lp", function, defaults, current_release()).in_force(given)
    rate, gradient = parameters["lr"], -as_matrix(gw, function, "gw")
    state = as_fields(ls, function, "ls")
    previous = as_matrix(state["dw"], function, "ls.dw") if "dw" in state else -rate * gradient
    if previous.shape != gradient.shape:
        raise ValueError(f"{function}: ls comes from a gw of another size. Start with an empty ls.")
    step = momentum_step(previous, gradient, rate, parameters.get("mc", 0.0))
    next_state = Struct(dw=step.copy()) if "mc" in parameters else np.zeros((0, 0))
    return outputs(function, (step, next_state), nargout)
