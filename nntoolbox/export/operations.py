"""The few operations of which every export is made. Each gives one vector for each sample.

An operation reads earlier results by their names. Its numbers are `Constant` arrays, which are
named too, so that all formats call them the same.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.graph import Floats


class Constant(NamedTuple):
    name: str
    values: Floats  # a vector, or a matrix with a row for each neuron


class Scale(NamedTuple):
    """(source - offset) * gain + origin."""

    source: str
    offset: Constant
    gain: Constant
    origin: float


class Unscale(NamedTuple):
    """(source - origin) / gain + offset, which is the reverse of `Scale`."""

    source: str
    offset: Constant
    gain: Constant
    origin: float


class Select(NamedTuple):
    """These entries, counted from 0, in this order."""

    source: str
    rows: NDArray[np.int64]


class Stack(NamedTuple):
    """Several vectors one after another."""

    parts: tuple[str | Constant, ...]


class MarkUnknowns(NamedTuple):
    """Replace NaN by `fill`, and append a flag for each entry: 1 where it was known, else 0."""

    source: str
    fill: Constant


class RestoreUnknowns(NamedTuple):
    """Put NaN in each entry of `rows` whose flag, which is the next entry, is below one half."""

    source: str
    rows: NDArray[np.int64]


class Term(NamedTuple):
    """A weight function of a matrix and of a source at its delays."""

    source: str
    weights: Constant
    function: int = 0  # a constant of `engine.functions.weights`
    delays: tuple[int, ...] = (0,)


class Layer(NamedTuple):
    """transfer(the sum, or the product, of the terms and the bias)."""

    terms: tuple[Term, ...]
    bias: Constant | None
    transfer: int  # a constant of `engine.functions.transfers`
    multiplies: bool = False


Operation = Scale | Unscale | Select | Stack | MarkUnknowns | RestoreUnknowns | Layer


class Step(NamedTuple):
    """One line of an export: name = operation."""

    name: str
    size: int
    operation: Operation
    note: str  # what the step is, in a few words

    @property
    def sources(self) -> list[str]:
        operation = self.operation
        if isinstance(operation, Layer):
            return [term.source for term in operation.terms]
        if isinstance(operation, Stack):
            return [part for part in operation.parts if isinstance(part, str)]
        return [operation.source]

    @property
    def constants(self) -> list[Constant]:
        operation = self.operation
        fields: tuple[object, ...] = operation
        if isinstance(operation, Layer):
            fields = (*(term.weights for term in operation.terms), operation.bias)
        elif isinstance(operation, Stack):
            fields = operation.parts
        return [field for field in fields if isinstance(field, Constant)]
