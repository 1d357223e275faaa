"""The toolbox's weight and net input functions, with which scripts redo a layer by hand."""

from functools import reduce

import numpy as np

from nntoolbox.matlab.core import Value, builtin, operators, plain
from nntoolbox.matlab.library.numeric.arguments import matrix
from nntoolbox.matlab.library.numeric.distances import dist, pdist2
from nntoolbox.values import Cell


def _terms(arguments: tuple[Value, ...]) -> list[Value]:
    return list(map(plain, arguments[0].items if isinstance(arguments[0], Cell) else arguments))


@builtin
def netsum(*arguments: Value) -> Value:
    """The sum of weighted inputs and biases, given one by one or in a cell."""
    return reduce(operators.plus, _terms(arguments))


@builtin
def netprod(*arguments: Value) -> Value:
    """The product of weighted inputs and biases, element by element."""
    return reduce(operators.times, _terms(arguments))


@builtin
def dotprod(weights: Value, inputs: Value) -> Value:
    """W times P."""
    return operators.mtimes(weights, inputs)


@builtin
def negdist(weights: Value, inputs: Value) -> Value:
    """The negative of `dist`."""
    return -dist(weights, inputs)


@builtin
def mandist(weights: Value, inputs: Value = None) -> Value:
    """`dist`, measured along the axes."""
    columns = np.transpose(matrix("mandist", weights if inputs is None else inputs))
    return pdist2(columns if inputs is None else weights, columns, "cityblock")
