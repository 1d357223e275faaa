"""Toolbox 4's names for the derivatives of transfer functions, such as `dtansig`."""

from __future__ import annotations

from typing import Any

from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.functions.transfer_calls import call_derivative


def dtansig(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `tansig` at the net input n and the output a: 1 - a**2.

    Examples
    --------
    >>> from nntoolbox import tansig
    >>> dtansig(0, tansig(0))
    1.0
    """
    return call_derivative("dtansig", "tansig", n, a)


def dlogsig(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `logsig` at the net input n and the output a: a * (1 - a).

    Examples
    --------
    >>> from nntoolbox import logsig
    >>> dlogsig(0, logsig(0))
    0.25
    """
    return call_derivative("dlogsig", "logsig", n, a)


def dpurelin(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `purelin` at the net input n and the output a: 1.

    Examples
    --------
    >>> dpurelin([-2, 3])
    array([[1., 1.]])
    """
    return call_derivative("dpurelin", "purelin", n, a)


def dposlin(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `poslin` at the net input n and the output a: 1 where n >= 0.

    Examples
    --------
    >>> dposlin([-2, 3])
    array([[0., 1.]])
    """
    return call_derivative("dposlin", "poslin", n, a)


def dsatlin(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `satlin` at the net input n and the output a: 1 where 0 <= n <= 1.

    Examples
    --------
    >>> dsatlin([-0.5, 0.5])
    array([[0., 1.]])
    """
    return call_derivative("dsatlin", "satlin", n, a)


def dsatlins(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `satlins` at the net input n and the output a: 1 where abs(n) <= 1.

    Examples
    --------
    >>> dsatlins([-0.5, 2])
    array([[1., 0.]])
    """
    return call_derivative("dsatlins", "satlins", n, a)


def dradbas(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `radbas` at the net input n and the output a: -2 * n * a.

    Examples
    --------
    >>> from nntoolbox import radbas
    >>> round(dradbas(1, radbas(1)), 4)
    -0.7358
    """
    return call_derivative("dradbas", "radbas", n, a)


def dtribas(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `tribas` at the net input n and the output a: -sign(n) where abs(n) <= 1.

    Examples
    --------
    >>> dtribas([-0.5, 0.5])
    array([[ 1., -1.]])
    """
    return call_derivative("dtribas", "tribas", n, a)


def dhardlim(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `hardlim` at the net input n and the output a: 0.

    Examples
    --------
    >>> dhardlim(3)
    0.0
    """
    return call_derivative("dhardlim", "hardlim", n, a)


def dhardlms(n: DataLike, a: DataLike | None = None) -> Any:
    """The derivative of `hardlims` at the net input n and the output a: 0.

    Examples
    --------
    >>> dhardlms(3)
    0.0
    """
    return call_derivative("dhardlms", "hardlims", n, a)
