"""What a caller hands to the driver of the rules, and how its data sets are put side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np

from nntoolbox.engine.graph import Floats, Graph
from nntoolbox.engine.signals import Examples, Signals
from nntoolbox.engine.task import Conventions, Objective


class Rule(NamedTuple):
    """How one of `Graph.blocks` learns."""

    kind: int  # a constant of `engine.rules.formulas.constants`
    settings: Mapping[str, float]  # fields of `state.Settings`
    distances: Floats | None = None  # between the neurons of a map
    penalized: bool = True  # it counts in the regularization


class LearningTask(NamedTuple):
    """A network, its rules, and the order in which it sees the data."""

    graph: Graph
    rules: tuple[Rule, ...]
    order: int  # a constant of `engine.rules.driver.presentation`
    objective: Objective
    conventions: Conventions
    dot_products_only: bool = False  # no gradient reaches, or passes through, other weights
    slopes_follow_map: bool = True  # the gradient takes the output's processing into account

    @property
    def kinds(self) -> frozenset[int]:
        return frozenset(rule.kind for rule in self.rules)


class RandomStream(Protocol):
    """The caller's random numbers."""

    def uniform(self, count: int) -> Floats: ...
    def skip(self, count: int) -> None: ...
    def copy(self) -> Self: ...
    def become(self, other: Self) -> None: ...
    def uniform_state(self) -> Floats: ...
    def resume_uniforms(self, state: Floats) -> None: ...


def side_by_side(graph: Graph, sets: Sequence[Examples]) -> Examples:
    """Several sets as the series of one. Short ones go on with zeros, and have no targets there."""
    if len(sets) == 1:
        return sets[0]
    steps = max(one.signals.steps for one in sets)
    widths = [one.signals.series for one in sets]

    def joined(matrices: Sequence[Floats], length: int, filling: float) -> Floats:
        whole = np.full((len(matrices[0]), length, sum(widths)), filling)
        start = 0
        for matrix, width in zip(matrices, widths, strict=True):
            own = matrix.reshape(len(matrix), matrix.shape[1] // width, width)
            whole[:, : own.shape[1], start : start + width] = own
            start += width
        return whole.reshape(len(whole), length * sum(widths))

    inputs = zip(*(one.signals.inputs for one in sets), strict=True)
    states = zip(*(one.signals.layer_states for one in sets), strict=True)
    signals = Signals(
        tuple(joined(each, graph.input_delay + steps, 0.0) for each in inputs),
        tuple(joined(each, graph.layer_delay, 0.0) for each in states),
        steps,
        sum(widths),
    )
    targets = joined([one.targets for one in sets], steps, np.nan)
    if all(one.error_weights is None for one in sets):
        return Examples(signals, targets, None)
    weights = [
        np.broadcast_to(1.0 if one.error_weights is None else one.error_weights, one.targets.shape)
        for one in sets
    ]
    return Examples(signals, targets, joined(weights, steps, 0.0))
