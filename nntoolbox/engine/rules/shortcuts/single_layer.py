"""A shortcut for the networks in which one layer learns from one input.

Perceptrons, linear layers and filters, competitive layers and maps are of this kind, and so is an
LVQ network, whose second layer only looks up the winner's class. `general_network` gives the same
results for them, but takes 2 to 4 times as long, and it keeps every sample's outputs in memory.
"""

from dataclasses import dataclass

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.engine.functions.thresholds import settle_ties
from nntoolbox.engine.primitives import Matrix, PlainMatrix, Vector, multiply, portable
from nntoolbox.engine.rules.driver.criterion import Criterion, compare
from nntoolbox.engine.rules.formulas import dispatch
from nntoolbox.engine.rules.formulas.competition import find_largest
from nntoolbox.engine.rules.formulas.state import Response, RuleState, mark_winners
from nntoolbox.engine.rules.random_numbers.uniforms import Uniforms
from nntoolbox.engine.rules.shortcuts.nearest_neighbour import NeighbourSearch, find_nearest


@dataclass(slots=True)
class Classes:
    """A fixed linear layer after a competitive one."""

    weights: Matrix  # a row for each competitive neuron
    back_weights: Matrix  # their transpose
    outputs: Matrix
    errors: Matrix


@dataclass(slots=True)
class SingleLayer:
    inputs: PlainMatrix  # a row for each sample of the run, with its delayed inputs side by side
    ones: Matrix
    function: int
    transfer: int
    has_threshold: bool  # it compares a dot product with zero
    searches: list[
        NeighbourSearch
    ]  # one if the nearest neuron wins, and nothing reads the distances
    marks_winners: bool  # something reads the outputs of a competitive layer, besides `winners`
    weights: Matrix
    bias: Vector  # zeros if there is none
    weight_state: RuleState
    bias_states: list[RuleState]  # one or none, as in the next two
    classes: list[Classes]
    criteria: list[Criterion]
    response: Response

    def present(
        self, first: int, last: int, learns: bool, measures: bool, uniforms: Uniforms
    ) -> float:
        inputs, response = self.inputs[first:last], self.response
        _respond(self, inputs)
        loss = 0.0
        for criterion in self.criteria:
            if len(self.classes) == 0:
                outputs = response.outputs[: last - first]
                loss = compare(criterion, outputs, first, response.errors, measures)
            else:
                loss = _classify(self.classes[0], criterion, response, first, last, learns)
        if learns:
            dispatch.learn(self.weight_state, response, inputs, uniforms)
            for state in self.bias_states:
                dispatch.learn(state, response, self.ones[: last - first], uniforms)
        return loss

    def follow_weights(self) -> None:
        for search in self.searches:
            search.is_current = False


@portable
def _respond(layer: SingleLayer, inputs: PlainMatrix) -> None:
    response = layer.response
    n, a = response.net_inputs[: len(inputs)], response.outputs[: len(inputs)]
    if len(layer.searches) > 0:
        find_nearest(layer.searches[0], inputs, response.winners, n)
    else:
        weights.apply(layer.function, inputs, layer.weights, n)
        n += layer.bias
        if layer.has_threshold:
            settle_ties(inputs, layer.weights, layer.bias, n)
        if response.competitive:
            find_largest(n, response.winners)
    if not response.competitive:
        transfers.activate(layer.transfer, n, a, response.numbers)  # it needs no scratch space
    elif layer.marks_winners:
        mark_winners(response, len(inputs))


@portable
def _classify(
    classes: Classes, criterion: Criterion, response: Response, first: int, last: int, learns: bool
) -> float:
    count = last - first
    for sample in range(count):
        classes.outputs[sample][:] = classes.weights[response.winners[sample]]
    loss = compare(criterion, classes.outputs[:count], first, classes.errors, True)
    if learns:
        multiply(criterion.slopes[:count], classes.back_weights, response.output_gradients[:count])
    return loss
