"""Performance functions: how far outputs are from their targets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.task import Floats, Objective, OutputMap
from nntoolbox.toolbox.arguments import (
    as_array,
    as_fields,
    as_matrix,
    as_number,
    choose,
    counted,
    is_empty,
    parse_options,
    require_finite,
    require_same_size,
    size_text,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.arguments.series import as_data, spread_over_steps
from nntoolbox.values import Cell, Struct
from nntoolbox.values.networks import is_network

if TYPE_CHECKING:
    from nntoolbox.toolbox.model.core import Model
    from nntoolbox.toolbox.network import Network


class Performance(NamedTuple):
    loss: int
    mean: bool
    degree: int  # scaling an error by c scales its loss by c**degree


PERFORMANCES = {
    "mse": Performance(losses.SQUARED, True, 2),
    "sse": Performance(losses.SQUARED, False, 2),
    "mae": Performance(losses.ABSOLUTE, True, 1),
    "sae": Performance(losses.ABSOLUTE, False, 1),
    "msereg": Performance(losses.SQUARED, True, 2),
    "crossentropy": Performance(losses.CROSS_ENTROPY, True, 0),
}
_NORMALIZED_SPANS = {"none": 0, "standard": 2, "percent": 1}
_DEFAULT_RATIO = 0.9


def default_parameters(name: str, modern: bool) -> dict[str, Any]:
    """A fresh ``performParam``."""
    if name == "msereg":
        return {"ratio": _DEFAULT_RATIO}
    if modern:
        return {"regularization": 0.0, "normalization": "none"}
    return {}


def objective(name: str, parameters: Any, output_map: OutputMap | None = None) -> Objective:
    """What the engine minimises under this ``performFcn`` and ``performParam``."""
    loss, mean, _ = choose(name, PERFORMANCES, "performFcn", "performance function")
    if name == "msereg":
        field, default = "ratio", _DEFAULT_RATIO
    else:
        field, default = "regularization", 0.0
    share = as_number(as_fields(parameters, name, "performParam").get(field, default), name, field)
    if not 0 <= share <= 1:
        raise ValueError(f"{name}: {field} must lie between 0 and 1, not {share:g}.")
    return Objective(loss, mean, 1 - share if name == "msereg" else share, output_map)


def error_weights(
    name: str,
    parameters: Any,
    target_ranges: Floats | None,
    given: object,
    shape: tuple[int, ...],
    function: str,
) -> Floats | None:
    """The factors of each entry's loss: the user's error weights times the normalization."""
    if is_empty(given):
        weights = None
    else:
        weights = _checked_weights(given, shape, function)
    normalization = as_fields(parameters, name, "performParam").get("normalization", "none")
    span = choose(normalization, _NORMALIZED_SPANS, function, "normalization")
    if not span:
        return weights
    if target_ranges is None or len(target_ranges) != shape[0]:
        raise ValueError(
            f"{function}: normalization divides by the range of each target, so it needs a "
            f"configured network with {counted(shape[0], 'output')}."
        )
    with np.errstate(all="ignore"):
        scale = span / (target_ranges[:, 1:] - target_ranges[:, :1])
    factors = np.where(np.isfinite(scale) & (scale > 0), scale, 1.0) ** PERFORMANCES[name].degree
    return factors if weights is None else factors * weights


def _checked_weights(given: object, shape: tuple[int, ...], function: str) -> Floats:
    weights = as_matrix(given, function, "EW")
    rows, columns = shape
    if len(weights) not in (1, rows) or weights.shape[1] not in (1, columns):
        raise ValueError(
            f"{function}: the error weights EW are {size_text(weights)}, but they must be one "
            f"number, one for each sample (1x{columns}), one for each output ({rows}x1) or one "
            f"for each target ({rows}x{columns})."
        )
    require_finite(weights, function, "EW")
    if weights.min() < 0:
        raise ValueError(f"{function}: error weights cannot be negative, as {weights.min():g} is.")
    return weights


def _model(value: object) -> Model | None:
    """The model of a network, whose code is loaded only if there is one."""
    if not is_network(value):
        return None
    from nntoolbox.toolbox.model.core import model_of

    return model_of(value, "perform")


def _measure(
    function: str,
    name: str,
    parameters: Mapping[str, Any],
    t: DataLike,
    y: DataLike,
    given_weights: DataLike | None = None,
    model: Model | None = None,
) -> float:
    if isinstance(t, Cell) and len(t) and not is_empty(given_weights):
        given_weights = spread_over_steps(given_weights, as_data(t, function, "t"), function)
    t, y = as_array(t, function, "t"), as_array(y, function, "y")
    one_sample = {t.shape, y.shape} == {(t.size,), (t.size, 1)}
    t = as_matrix(t, function, "t", t.size if one_sample else None, allow_empty=True)
    y = as_matrix(y, function, "y", y.size if one_sample else None, allow_empty=True)
    if t.size or y.size:
        require_same_size(function, t, y, "t", "y")
    aim = objective(name, parameters)
    ranges = model.output_ranges if model else None
    factors = error_weights(name, parameters, ranges, given_weights, t.shape, function)
    penalized = aim.regularization and name != "crossentropy"
    weights = model.learned_weights() if model and penalized else None
    return _without_nan(aim, t, y.reshape(t.shape), factors, weights, model)


def _without_nan(
    aim: Objective,
    t: Floats,
    y: Floats,
    factors: Floats | None = None,
    weights: Floats | None = None,
    model: Model | None = None,
) -> float:
    """Leave out NaN outputs too, unless all are: those must not pass for a perfect sum of 0."""
    value = formulas.performance(aim, t, y, factors, weights)
    if value == value or (model and not model.release.modern):
        return value
    t = np.where(np.isnan(y), np.nan, t)
    if np.isnan(t).all():
        return value
    return formulas.performance(aim, t, y, factors, weights)


def _call(name: str, arguments: tuple[Any, ...], named: Mapping[str, Any]) -> float:
    """Tell apart f(e), f(e, net), f(e, x, pp), f(t, y, ...) and f(net, t, y, ...)."""
    model = _model(arguments[0]) if arguments else None
    data = arguments[1:] if model else arguments
    if len(data) < (2 if model or name == "crossentropy" else 1):
        alone = "" if name == "crossentropy" else f", or the errors: {name}(t - y)"
        raise TypeError(f"{name} takes targets and outputs, as in {name}(net, t, y){alone}.")
    if not model and name != "crossentropy" and _starts_with_errors(name, data):
        return _measure_errors(name, data[0], data[1:], named)
    t, y, *more = data
    weighted = more and (is_empty(more[0]) or not isinstance(more[0], str | Struct | dict))
    given_weights = more.pop(0) if weighted else None
    parameters = parse_options(tuple(more), named, default_parameters(name, True), name)
    return _measure(name, name, parameters, t, y, given_weights, model)


def _starts_with_errors(name: str, data: tuple[Any, ...]) -> bool:
    if len(data) == 1 or name == "msereg" or is_empty(data[1]) or _model(data[1]):
        return True
    return (
        len(data) == 3
        and isinstance(data[2], Struct | dict | None)
        and (as_matrix(data[0], name, "e").shape != as_matrix(data[1], name, "x").shape)
    )


def _measure_errors(
    name: str, e: DataLike, more: tuple[Any, ...], named: Mapping[str, Any]
) -> float:
    e = as_matrix(e, name, "e", allow_empty=True)
    if name != "msereg":
        if named:
            raise TypeError(f"{name}: {', '.join(named)} needs the form {name}(net, t, y, ...).")
        return _without_nan(Objective(*PERFORMANCES[name][:2]), np.zeros(e.shape), e)
    if not more:
        raise TypeError("msereg needs the weights too: msereg(e, net) or msereg(e, x, pp).")
    model = _model(more[0])
    weights = model.learned_weights() if model else as_matrix(more[0], name, "x")
    if model:
        ratio = model.perform_parameters.get("ratio", _DEFAULT_RATIO)
    else:
        ratio = _DEFAULT_RATIO
    aim = objective(name, parse_options(more[1:], named, {"ratio": ratio}, name))
    return _without_nan(aim, np.zeros(e.shape), e, weights=weights)


def perform(net: Network, t: DataLike, y: DataLike, ew: DataLike | None = None) -> float:
    """A network's own performance function, with its ``performParam``, for these outputs.

    Parameters
    ----------
    net : Network
    t, y : matrix
        Targets and outputs. Entries where a target is NaN are left out.
    ew : matrix, optional
        Error weights: one number, or one for each sample, output or target.

    Examples
    --------
    >>> from nntoolbox import fitnet
    >>> perform(fitnet(3), [1, 2, float("nan")], [1, 4, 9])
    2.0
    """
    from nntoolbox.toolbox.model.core import model_of

    model = model_of(net, "perform")
    if not model.performance:
        raise ValueError("perform: net.performFcn is empty. Set net.performFcn = 'mse' first.")
    return _measure("perform", model.performance, model.perform_parameters, t, y, ew, model)


def mse(*arguments: Any, **parameters: Any) -> float:
    """The mean squared error: ``mse(e)``, ``mse(t, y)`` or ``mse(net, t, y, ew)``.

    NaN is left out. In the last two forms, ``"regularization", r`` and ``"normalization", name``
    may follow; the network's own ``performParam`` counts only in `perform`.

    Examples
    --------
    >>> mse([1, -3])
    5.0
    """
    return _call("mse", arguments, parameters)


def sse(*arguments: Any, **parameters: Any) -> float:
    """The sum of squared errors. It is called as `mse` is.

    Examples
    --------
    >>> sse([1, -3])
    10.0
    """
    return _call("sse", arguments, parameters)


def mae(*arguments: Any, **parameters: Any) -> float:
    """The mean absolute error. It is called as `mse` is.

    Examples
    --------
    >>> mae([1, -3])
    2.0
    """
    return _call("mae", arguments, parameters)


def sae(*arguments: Any, **parameters: Any) -> float:
    """The sum of absolute errors. It is called as `mse` is.

    Examples
    --------
    >>> sae([1, 2], [2, 5])
    4.0
    """
    return _call("sae", arguments, parameters)


def msereg(*arguments: Any, **parameters: Any) -> float:
    """ratio * mean squared error + (1 - ratio) * mean squared weight; ratio is 0.9 by default.

    Call it as ``msereg(e, net)``, ``msereg(e, x, pp)`` with a weight vector and a structure, or
    ``msereg(net, t, y)``.

    Examples
    --------
    >>> msereg([1, -3], [2, 4], {"ratio": 0.5})
    7.5
    """
    return _call("msereg", arguments, parameters)


def crossentropy(*arguments: Any, **parameters: Any) -> float:
    """The mean of -t * ln(y) over all entries: ``crossentropy(net, t, y, ew)``, or without net.

    One row of targets stands for two classes, and adds -(1 - t) * ln(1 - y).

    Examples
    --------
    >>> round(crossentropy([[1], [0]], [[0.5], [0.5]]), 4)
    0.3466
    """
    return _call("crossentropy", arguments, parameters)
