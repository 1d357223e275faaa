"""The call forms that all transfer functions share. The engine has their formulas."""

from math import inf
from typing import Any

import numpy as np

from nntoolbox.engine import formulas
from nntoolbox.engine.functions.transfers import TRANSFERS, WHOLE_LAYER
from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_array, as_matrix, is_empty, require_same_size
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.values import Cell, Struct

_BY_COLUMN = [name for name in TRANSFERS if TRANSFERS[name].modern_kind in WHOLE_LAYER]


def call_transfer(name: str, n: DataLike, more: tuple[Any, ...] = ()) -> Any:
    if isinstance(n, str):
        return _answer(name, n, more)
    # MATLAB allows a structure of parameters to follow, though these functions have none.
    if more and not all(isinstance(each, Struct) or is_empty(each) for each in more):
        n = _with_bias(name, n, more)
    if isinstance(n, Cell):
        return Cell([call_transfer(name, step) for step in n], n.shape)
    given = as_array(n, name, "n")
    output = formulas.activation(TRANSFERS[name].modern_kind, _net_input(name, given))
    return output if given.ndim else output.item()


def _with_bias(name: str, z: DataLike, more: tuple[Any, ...]) -> Floats:
    """Toolbox 2's form ``tansig(z, b)``, which adds the bias. radbas multiplies by it."""
    if len(more) > 1:
        raise TypeError(f"{name} takes one matrix of net inputs, not {1 + len(more)} arguments.")
    weighted, biases = as_matrix(z, name, "z"), as_array(more[0], name, "b").reshape(-1, 1)
    if len(biases) != len(weighted):
        raise ValueError(
            f"{name}(z, b) needs a bias for each of its {len(weighted)} rows, but b holds "
            f"{len(biases)}. For net inputs that include the bias, call {name}(n)."
        )
    return weighted * biases if name == "radbas" else weighted + biases


def _net_input(name: str, given: Floats) -> Floats:
    one_sample = given.ndim == 1 and name in _BY_COLUMN
    return as_matrix(given, name, "n", given.size if one_sample else None, allow_empty=True)


def call_derivative(function: str, name: str, n: Any, a: Any = None) -> Any:
    if is_empty(n) and name in ("tansig", "logsig", "purelin"):  # these depend on a alone
        n = a
    given, kind = as_array(n, function, "n"), TRANSFERS[name].modern_kind
    n = _net_input(name, given)
    if is_empty(a):
        a = formulas.activation(kind, n)
    a = as_matrix(a, function, "a", allow_empty=True)
    require_same_size(function, n, a, "n", "a")
    slope = formulas.derivative(kind, n, a)
    return slope if given.ndim else slope.item()


def _answer(name: str, question: str, more: tuple[Any, ...]) -> Any:
    transfer = TRANSFERS[name]
    if question == "apply" and more:
        return call_transfer(name, more[0], more[1:])
    if question in ("dn", "da_dn") and more and name not in _BY_COLUMN:
        return call_derivative(name, name, *more[:2])
    if question == "output":
        return np.array([transfer.output_range], dtype=float)
    if question == "active":
        everywhere = (0 if name == "poslin" else -inf, inf)
        return np.array([transfer.old_active_range or everywhere], dtype=float)
    raise NotSupportedError(
        f"{name}({question!r}, ...) is not supported in this form. Call {name}(n) with numbers."
    )
