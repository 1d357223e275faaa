"""The weight functions and net input functions, with which a layer can be computed by hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox import spelling
from nntoolbox.engine import formulas
from nntoolbox.engine.functions import net_inputs
from nntoolbox.engine.functions.weights import WEIGHT_FUNCTIONS
from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError
from nntoolbox.toolbox.arguments import as_matrix, size_text
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.releases import current_release
from nntoolbox.values import Cell, Struct


def _weighted_input(name: str, w: DataLike, p: DataLike | None) -> Floats:
    if isinstance(w, str):
        raise NotSupportedError(
            f"{name}({w!r}, ...) is not supported in this form. Call {name}(w, p) with numbers."
        )
    w = as_matrix(w, name, "w", allow_empty=True)
    if p is None:
        w, p = w.T, w
    p = as_matrix(p, name, "p", w.shape[1], allow_empty=True)
    if name == "dotprod" and 1 in (w.size, p.size):  # MATLAB's W*P takes a number on either side
        return w * p
    if w.shape[1] != len(p):
        if w.shape[1] == p.shape[1]:
            hint = f" Samples are columns: did you mean {spelling.transposed('p')}?"
        else:
            hint = ""
        raise ValueError(
            f"{name}: each row of w meets each column of p, so p needs {w.shape[1]} rows, "
            f"but w is {size_text(w)} and p is {size_text(p)}.{hint}"
        )
    return formulas.weighted_input(WEIGHT_FUNCTIONS[name].kind(current_release().modern), w, p)


def dotprod(w: DataLike, p: DataLike) -> Floats:
    """The usual weight function: the matrix product z = w @ p.

    Parameters
    ----------
    w : S x R matrix
        The weights, a row for each neuron.
    p : R x Q matrix
        The inputs, a column for each sample.

    Examples
    --------
    >>> dotprod([[1, 2]], [[3], [4]])
    array([[11.]])
    """
    return _weighted_input("dotprod", w, p)


def normprod(w: DataLike, p: DataLike) -> Floats:
    """`dotprod`, after each column of p is divided by its sum.

    Toolbox 4 divides by the plain sum, so a column of zeros gives NaN. The modern toolbox divides
    by the sum of the absolute values, and a column of zeros gives 0.

    Examples
    --------
    >>> normprod([[10, 20]], [[1], [3]])
    array([[17.5]])
    """
    return _weighted_input("normprod", w, p)


def dist(w: DataLike, p: DataLike | None = None) -> Floats:
    """Euclidean distances: z[i, q] = sqrt(sum((w[i, :] - p[:, q])**2)).

    Parameters
    ----------
    w : S x R matrix
        The weights, a row for each neuron.
    p : R x Q matrix, optional
        The inputs, a column for each sample. Without it, the result holds the distances between
        the columns of w, such as the positions of a map's neurons.

    Examples
    --------
    >>> dist([[0, 0], [3, 0]], [[3], [4]])
    array([[5.],
           [4.]])
    >>> dist([[0, 3], [0, 4]])
    array([[0., 5.],
           [5., 0.]])
    """
    return _weighted_input("dist", w, p)


def negdist(w: DataLike, p: DataLike | None = None) -> Floats:
    """The negative of `dist`, so that the nearest neuron has the largest value.

    Examples
    --------
    >>> negdist([[0, 0]], [[3], [4]])
    array([[-5.]])
    """
    return _weighted_input("negdist", w, p)


def mandist(w: DataLike, p: DataLike | None = None) -> Floats:
    """Manhattan distances: z[i, q] = sum(abs(w[i, :] - p[:, q])). The arguments are `dist`'s.

    Examples
    --------
    >>> mandist([[0, 0]], [[3], [4]])
    array([[7.]])
    """
    return _weighted_input("mandist", w, p)


def boxdist(w: DataLike, p: DataLike | None = None) -> Floats:
    """Box distances: z[i, q] = max(abs(w[i, :] - p[:, q])). The arguments are `dist`'s.

    Examples
    --------
    >>> boxdist([[0, 0]], [[3], [4]])
    array([[4.]])
    """
    return _weighted_input("boxdist", w, p)


@np.errstate(all="ignore")
def _net_input(name: str, arguments: Sequence[Any]) -> Floats:
    if arguments and isinstance(arguments[0], Cell):
        arguments = list(arguments[0])
    # MATLAB allows a structure of parameters to follow, though these functions have none.
    terms = [
        as_matrix(term, name, "each term", allow_empty=True)
        for term in arguments
        if not isinstance(term, Struct)
    ]
    if not terms:
        raise TypeError(f"{name} needs at least one matrix, as in {name}(z1, z2, b).")
    try:
        shape = np.broadcast_shapes(*(term.shape for term in terms))
    except ValueError:
        sizes = ", ".join(size_text(term) for term in terms)
        raise ValueError(f"{name}: the terms need the same size, but they are {sizes}.") from None
    kind = net_inputs.NET_INPUTS[name]
    n = np.full(shape, net_inputs.neutral_term(kind))
    for term in terms:
        net_inputs.combine(kind, term, n)
    return n


def netsum(*terms: DataLike) -> Floats:
    """The usual net input function: the sum of a layer's weighted inputs and its bias.

    Parameters
    ----------
    *terms : S x Q matrices, or one `Cell` of them

    Examples
    --------
    >>> netsum([[1, 2]], [[10, 20]])
    array([[11., 22.]])
    """
    return _net_input("netsum", terms)


def netprod(*terms: DataLike) -> Floats:
    """The product, element by element, of a layer's weighted inputs and its bias.

    Examples
    --------
    >>> netprod([[1, 2]], [[10, 20]])
    array([[10., 40.]])
    """
    return _net_input("netprod", terms)
