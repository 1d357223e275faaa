"""Transfer functions and their derivatives, under MATLAB's names.

Besides ``tansig(n)``, each answers ``tansig("dn", n, a)`` with its derivative, and
``tansig("output")`` and ``tansig("active")`` with its ranges.
"""

from math import inf
from typing import Any

import numpy as np

from nntoolbox.engine import formulas
from nntoolbox.engine.functions.transfers import TRANSFERS, WHOLE_LAYER
from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_array, as_matrix, is_empty, require_same_size
from nntoolbox.values import Cell, Struct

_BY_COLUMN = [name for name in TRANSFERS if TRANSFERS[name].modern_kind in WHOLE_LAYER]


def _transfer(name: str, n: Any, more: tuple[Any, ...] = ()) -> Any:
    if isinstance(n, str):
        return _answer(name, n, more)
    # MATLAB allows a structure of parameters to follow, though these functions have none.
    if more and not all(isinstance(each, Struct) or is_empty(each) for each in more):
        n = _with_bias(name, n, more)
    if isinstance(n, Cell):
        return Cell([_transfer(name, step) for step in n], n.shape)
    given = as_array(n, name, "n")
    output = formulas.activation(TRANSFERS[name].modern_kind, _net_input(name, given))
    return output if given.ndim else output.item()


def _with_bias(name: str, z: Any, more: tuple[Any, ...]) -> Floats:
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


def _derivative(function: str, name: str, n: Any, a: Any = None) -> Any:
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
        return _transfer(name, more[0], more[1:])
    if question in ("dn", "da_dn") and more and name not in _BY_COLUMN:
        return _derivative(name, name, *more[:2])
    if question == "output":
        return np.array([transfer.output_range], dtype=float)
    if question == "active":
        everywhere = (0 if name == "poslin" else -inf, inf)
        return np.array([transfer.old_active_range or everywhere], dtype=float)
    raise NotSupportedError(
        f"{name}({question!r}, ...) is not supported in this form. Call {name}(n) with numbers."
    )


def tansig(n: Any, *more: Any) -> Any:
    """The tan-sigmoid 2 / (1 + exp(-2n)) - 1, which runs from -1 to 1.

    Examples
    --------
    >>> tansig([-1, 0, 1]).round(4)
    array([[-0.7616,  0.    ,  0.7616]])
    """
    return _transfer("tansig", n, more)


def logsig(n: Any, *more: Any) -> Any:
    """The log-sigmoid 1 / (1 + exp(-n)), which runs from 0 to 1.

    Examples
    --------
    >>> logsig(0)
    0.5
    """
    return _transfer("logsig", n, more)


def purelin(n: Any, *more: Any) -> Any:
    """The linear transfer function: n itself.

    Examples
    --------
    >>> purelin([-2, 3])
    array([[-2.,  3.]])
    """
    return _transfer("purelin", n, more)


def poslin(n: Any, *more: Any) -> Any:
    """The positive linear function max(0, n), also known as ReLU.

    Examples
    --------
    >>> poslin([-2, 3])
    array([[0., 3.]])
    """
    return _transfer("poslin", n, more)


def satlin(n: Any, *more: Any) -> Any:
    """The saturating linear function: n clipped to [0, 1].

    Examples
    --------
    >>> satlin([-2, 0.5, 3])
    array([[0. , 0.5, 1. ]])
    """
    return _transfer("satlin", n, more)


def satlins(n: Any, *more: Any) -> Any:
    """The symmetric saturating linear function: n clipped to [-1, 1].

    Examples
    --------
    >>> satlins([-2, 0.5, 3])
    array([[-1. ,  0.5,  1. ]])
    """
    return _transfer("satlins", n, more)


def radbas(n: Any, *more: Any) -> Any:
    """The radial basis function exp(-n**2).

    Examples
    --------
    >>> radbas([0, 1]).round(4)
    array([[1.    , 0.3679]])
    """
    return _transfer("radbas", n, more)


def radbasn(n: Any, *more: Any) -> Any:
    """`radbas` divided by its sum in each column. A flat sequence is one column.

    Examples
    --------
    >>> radbasn([0, 1]).round(4)
    array([[0.7311],
           [0.2689]])
    """
    return _transfer("radbasn", n, more)


def elliotsig(n: Any, *more: Any) -> Any:
    """Elliott's sigmoid n / (1 + abs(n)), which runs from -1 to 1.

    Examples
    --------
    >>> elliotsig([-1, 0, 3])
    array([[-0.5 ,  0.  ,  0.75]])
    """
    return _transfer("elliotsig", n, more)


def elliot2sig(n: Any, *more: Any) -> Any:
    """The sigmoid sign(n) * n**2 / (1 + n**2), which runs from -1 to 1.

    Examples
    --------
    >>> elliot2sig([-1, 0, 3])
    array([[-0.5,  0. ,  0.9]])
    """
    return _transfer("elliot2sig", n, more)


def tribas(n: Any, *more: Any) -> Any:
    """The triangular basis function max(0, 1 - abs(n)).

    Examples
    --------
    >>> tribas([-2, 0, 0.5])
    array([[0. , 1. , 0.5]])
    """
    return _transfer("tribas", n, more)


def hardlim(n: Any, *more: Any) -> Any:
    """The step function: 1 where n >= 0, and 0 elsewhere.

    Examples
    --------
    >>> hardlim([-2, 0, 3])
    array([[0., 1., 1.]])
    """
    return _transfer("hardlim", n, more)


def hardlims(n: Any, *more: Any) -> Any:
    """The symmetric step function: 1 where n >= 0, and -1 elsewhere.

    Examples
    --------
    >>> hardlims([-2, 0, 3])
    array([[-1.,  1.,  1.]])
    """
    return _transfer("hardlims", n, more)


def softmax(n: Any, *more: Any) -> Any:
    """exp(n) divided by its sum in each column. A flat sequence is one column.

    Examples
    --------
    >>> softmax([[0, 1], [0, 3]]).round(4)
    array([[0.5   , 0.1192],
           [0.5   , 0.8808]])
    """
    return _transfer("softmax", n, more)


def compet(n: Any, *more: Any) -> Any:
    """1 at the first maximum of each column, and 0 elsewhere. A flat sequence is one column.

    Examples
    --------
    >>> compet([[0.2, 0.7], [0.8, 0.3]])
    array([[0., 1.],
           [1., 0.]])
    """
    return _transfer("compet", n, more)


def dtansig(n: Any, a: Any = None) -> Any:
    """The derivative of `tansig` at the net input n and the output a: 1 - a**2.

    Examples
    --------
    >>> dtansig(0, tansig(0))
    1.0
    """
    return _derivative("dtansig", "tansig", n, a)


def dlogsig(n: Any, a: Any = None) -> Any:
    """The derivative of `logsig` at the net input n and the output a: a * (1 - a).

    Examples
    --------
    >>> dlogsig(0, logsig(0))
    0.25
    """
    return _derivative("dlogsig", "logsig", n, a)


def dpurelin(n: Any, a: Any = None) -> Any:
    """The derivative of `purelin` at the net input n and the output a: 1.

    Examples
    --------
    >>> dpurelin([-2, 3])
    array([[1., 1.]])
    """
    return _derivative("dpurelin", "purelin", n, a)


def dposlin(n: Any, a: Any = None) -> Any:
    """The derivative of `poslin` at the net input n and the output a: 1 where n >= 0.

    Examples
    --------
    >>> dposlin([-2, 3])
    array([[0., 1.]])
    """
    return _derivative("dposlin", "poslin", n, a)


def dsatlin(n: Any, a: Any = None) -> Any:
    """The derivative of `satlin` at the net input n and the output a: 1 where 0 <= n <= 1.

    Examples
    --------
    >>> dsatlin([-0.5, 0.5])
    array([[0., 1.]])
    """
    return _derivative("dsatlin", "satlin", n, a)


def dsatlins(n: Any, a: Any = None) -> Any:
    """The derivative of `satlins` at the net input n and the output a: 1 where abs(n) <= 1.

    Examples
    --------
    >>> dsatlins([-0.5, 2])
    array([[1., 0.]])
    """
    return _derivative("dsatlins", "satlins", n, a)


def dradbas(n: Any, a: Any = None) -> Any:
    """The derivative of `radbas` at the net input n and the output a: -2 * n * a.

    Examples
    --------
    >>> round(dradbas(1, radbas(1)), 4)
    -0.7358
    """
    return _derivative("dradbas", "radbas", n, a)


def dtribas(n: Any, a: Any = None) -> Any:
    """The derivative of `tribas` at the net input n and the output a: -sign(n) where abs(n) <= 1.

    Examples
    --------
    >>> dtribas([-0.5, 0.5])
    array([[ 1., -1.]])
    """
    return _derivative("dtribas", "tribas", n, a)


def dhardlim(n: Any, a: Any = None) -> Any:
    """The derivative of `hardlim` at the net input n and the output a: 0.

    Examples
    --------
    >>> dhardlim(3)
    0.0
    """
    return _derivative("dhardlim", "hardlim", n, a)


def dhardlms(n: Any, a: Any = None) -> Any:
    """The derivative of `hardlims` at the net input n and the output a: 0.

    Examples
    --------
    >>> dhardlms(3)
    0.0
    """
    return _derivative("dhardlms", "hardlims", n, a)
