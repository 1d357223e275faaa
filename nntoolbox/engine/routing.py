"""Send each graph to the passes that suit it: the dense ones if it reduces to them."""

import dataclasses
import functools
import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.dense import simulation as dense
from nntoolbox.engine.dense.problem import DenseProblem
from nntoolbox.engine.graph import EXACT, Derivative, Floats, Graph
from nntoolbox.engine.objective import Problem
from nntoolbox.engine.optimizer import Optimizer
from nntoolbox.engine.reduction import DenseForm, dense_form
from nntoolbox.engine.signals import Examples, Signals, Simulation
from nntoolbox.engine.task import Dataset, Objective, Observer, Result

__all__ = ["Derivative", "GraphOptimizer", "Simulation", "simulate"]

STACKED_FROM_COLUMNS = 200  # in shorter runs, stacking the delays costs more than it saves


def simulate(
    graph: Graph, parameters: Sequence[Floats], signals: Signals, every_layer: bool = False
) -> Simulation:
    """Run a graph, with one array of `parameters` for each of its blocks."""
    form = dense_form(graph)
    # The dense passes keep no layer's output. And where they put zeros for missing connections,
    # those would carry a NaN to where it does not belong.
    if form is None or form.places is not None or graph.layer_delay or every_layer:
        return _general().simulate(graph, parameters, signals, every_layer)
    if signals.columns < (1 if len(form.taps) == 1 else STACKED_FROM_COLUMNS):
        return _general().simulate(graph, parameters, signals)
    if len(graph.inputs) > 1:
        parameters = _join_input_weights(graph, parameters)
    outputs = dense.simulate(form.architecture, parameters, form.stacked_inputs(signals))
    return Simulation(outputs, (), ())


@functools.cache
def _general() -> Any:
    """Most scripts never need the general passes, so they do not wait for their import."""
    return importlib.import_module("nntoolbox.engine.general.simulation")


def _join_input_weights(graph: Graph, parameters: Sequence[Floats]) -> list[Floats]:
    """The parameters, with all input weights of a layer side by side in one matrix."""
    joined: list[Floats] = []
    follows_input = False
    for block, matrix in zip(graph.blocks, parameters, strict=True):
        reads_input = block.connection is not None and block.connection.source < len(graph.inputs)
        joined.append(
            np.hstack([joined.pop(), matrix]) if reads_input and follows_input else matrix
        )
        follows_input = reads_input
    return joined


class GraphOptimizer(Optimizer):
    """A graph with its data and a method, ready to run from any number of starts.

    Parameters
    ----------
    training, validation, test
        To divide one run by masks, give all three the same `Signals`, and NaN for the targets
        outside each set. Outputs that a NaN input or state reaches are left out too.
    learned
        False for each weight that must stay as it is.
    complete
        The sets are known to hold no NaN, which saves searching them.
    **options
        The method, its settings and its limits, as `Optimizer` takes them.
    """

    def __init__(
        self,
        graph: Graph,
        objective: Objective,
        training: Examples,
        *,
        validation: Examples | None = None,
        test: Examples | None = None,
        derivative: Derivative = EXACT,
        learned: NDArray[Any] | None = None,
        complete: bool = False,
        **options: Any,
    ) -> None:
        sets = [training, validation, test]
        if not complete:
            from nntoolbox.engine.general.unknowns import left_out

            sets = left_out(graph, objective.output_map, sets)
        form = dense_form(graph)
        if graph.layer_delay and any(one and one.signals.steps > 1 for one in sets):
            form = None  # the layers' earlier outputs are not known beforehand
        first = sets[0]
        assert first is not None

        def problem(examples: Examples) -> Problem:
            if form is not None:
                return DenseProblem(
                    form.architecture, objective, _dense_data(form, examples, complete), complete
                )
            from nntoolbox.engine.general.problem import GraphProblem

            shares_run = examples is not first and examples.signals is first.signals
            return GraphProblem(graph, objective, examples, derivative, shares_run)

        if form is not None and form.places is not None:
            learned = form.spread(np.ones(graph.weight_count) if learned is None else learned)
        self._form = form
        super().__init__(
            problem(first),
            objective,
            validation=sets[1] and problem(sets[1]),
            test=sets[2] and problem(sets[2]),
            learned=learned,
            **options,
        )

    def run(self, weights: Floats, observer: Observer | None = None) -> Result:
        """Train from these weights, which stay as they are."""
        form = self._form
        if form is None or form.places is None:
            return super().run(weights, observer)
        result = super().run(form.spread(weights), observer)
        return dataclasses.replace(
            result, weights=form.gather(result.weights), last_tried=form.gather(result.last_tried)
        )


def _dense_data(form: DenseForm, examples: Examples, complete: bool) -> Dataset:
    """The stacked inputs and the targets, without the columns in which no target is known."""
    signals, targets, error_weights = examples
    inputs = form.stacked_inputs(signals)
    if complete:
        return Dataset(inputs, targets, error_weights)
    known = ~np.isnan(targets).all(axis=0)
    if known.all() or not known.any():
        return Dataset(inputs, targets, error_weights)
    if error_weights is not None:
        error_weights = np.broadcast_to(error_weights, targets.shape)[:, known]
    return Dataset(inputs[:, known], targets[:, known], error_weights)
