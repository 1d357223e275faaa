"""Transfer functions, such as `tansig`, under MATLAB's names.

Besides ``tansig(n)``, each answers ``tansig("dn", n, a)`` with its derivative, and
``tansig("output")`` and ``tansig("active")`` with its ranges.
"""

from __future__ import annotations

from typing import Any

from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.functions.transfer_calls import call_transfer


def tansig(n: DataLike, *more: Any) -> Any:
    """The tan-sigmoid 2 / (1 + exp(-2n)) - 1, which runs from -1 to 1.

    Examples
    --------
    >>> tansig([-1, 0, 1]).round(4)
    array([[-0.7616,  0.    ,  0.7616]])
    """
    return call_transfer("tansig", n, more)


def logsig(n: DataLike, *more: Any) -> Any:
    """The log-sigmoid 1 / (1 + exp(-n)), which runs from 0 to 1.

    Examples
    --------
    >>> logsig(0)
    0.5
    """
    return call_transfer("logsig", n, more)


def purelin(n: DataLike, *more: Any) -> Any:
    """The linear transfer function: n itself.

    Examples
    --------
    >>> purelin([-2, 3])
    array([[-2.,  3.]])
    """
    return call_transfer("purelin", n, more)


def poslin(n: DataLike, *more: Any) -> Any:
    """The positive linear function max(0, n), also known as ReLU.

    Examples
    --------
    >>> poslin([-2, 3])
    array([[0., 3.]])
    """
    return call_transfer("poslin", n, more)


def satlin(n: DataLike, *more: Any) -> Any:
    """The saturating linear function: n clipped to [0, 1].

    Examples
    --------
    >>> satlin([-2, 0.5, 3])
    array([[0. , 0.5, 1. ]])
    """
    return call_transfer("satlin", n, more)


def satlins(n: DataLike, *more: Any) -> Any:
    """The symmetric saturating linear function: n clipped to [-1, 1].

    Examples
    --------
    >>> satlins([-2, 0.5, 3])
    array([[-1. ,  0.5,  1. ]])
    """
    return call_transfer("satlins", n, more)


def radbas(n: DataLike, *more: Any) -> Any:
    """The radial basis function exp(-n**2).

    Examples
    --------
    >>> radbas([0, 1]).round(4)
    array([[1.    , 0.3679]])
    """
    return call_transfer("radbas", n, more)


def radbasn(n: DataLike, *more: Any) -> Any:
    """`radbas` divided by its sum in each column. A flat sequence is one column.

    Examples
    --------
    >>> radbasn([0, 1]).round(4)
    array([[0.7311],
           [0.2689]])
    """
    return call_transfer("radbasn", n, more)


def elliotsig(n: DataLike, *more: Any) -> Any:
    """Elliott's sigmoid n / (1 + abs(n)), which runs from -1 to 1.

    Examples
    --------
    >>> elliotsig([-1, 0, 3])
    array([[-0.5 ,  0.  ,  0.75]])
    """
    return call_transfer("elliotsig", n, more)


def elliot2sig(n: DataLike, *more: Any) -> Any:
    """The sigmoid sign(n) * n**2 / (1 + n**2), which runs from -1 to 1.

    Examples
    --------
    >>> elliot2sig([-1, 0, 3])
    array([[-0.5,  0. ,  0.9]])
    """
    return call_transfer("elliot2sig", n, more)


def tribas(n: DataLike, *more: Any) -> Any:
    """The triangular basis function max(0, 1 - abs(n)).

    Examples
    --------
    >>> tribas([-2, 0, 0.5])
    array([[0. , 1. , 0.5]])
    """
    return call_transfer("tribas", n, more)


def hardlim(n: DataLike, *more: Any) -> Any:
    """The step function: 1 where n >= 0, and 0 elsewhere.

    Examples
    --------
    >>> hardlim([-2, 0, 3])
    array([[0., 1., 1.]])
    """
    return call_transfer("hardlim", n, more)


def hardlims(n: DataLike, *more: Any) -> Any:
    """The symmetric step function: 1 where n >= 0, and -1 elsewhere.

    Examples
    --------
    >>> hardlims([-2, 0, 3])
    array([[-1.,  1.,  1.]])
    """
    return call_transfer("hardlims", n, more)


def softmax(n: DataLike, *more: Any) -> Any:
    """exp(n) divided by its sum in each column. A flat sequence is one column.

    Examples
    --------
    >>> softmax([[0, 1], [0, 3]]).round(4)
    array([[0.5   , 0.1192],
           [0.5   , 0.8808]])
    """
    return call_transfer("softmax", n, more)


def compet(n: DataLike, *more: Any) -> Any:
    """1 at the first maximum of each column, and 0 elsewhere. A flat sequence is one column.

    Examples
    --------
    >>> compet([[0.2, 0.7], [0.8, 0.3]])
    array([[0., 1.],
           [1., 0.]])
    """
    return call_transfer("compet", n, more)
