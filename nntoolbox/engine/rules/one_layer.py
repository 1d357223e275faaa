"""A short way through the networks in which one layer learns from one input.

Perceptrons, linear layers and filters, competitive layers and maps are of this kind, and so is an
LVQ network, whose second layer only looks up the winner's class. `any_graph` gives the same
results for them, but takes several times as long and keeps every sample's outputs in memory.
"""

from dataclasses import dataclass

from nntoolbox.engine.functions import transfers, weights
from nntoolbox.engine.functions.thresholds import settle_ties
from nntoolbox.engine.primitives import Matrix, PlainMatrix, Vector, multiply, portable
from nntoolbox.engine.rules import table
from nntoolbox.engine.rules.competition import find_largest
from nntoolbox.engine.rules.draws import Draws
from nntoolbox.engine.rules.part import Part, Response, mark_winners
from nntoolbox.engine.rules.screening import Screen, find_nearest
from nntoolbox.engine.rules.teacher import Teacher, compare


@dataclass(slots=True)
class Classes:
    """A fixed linear layer after a competitive one."""

    weights: Matrix  # a row for each competitive neuron
    back_weights: Matrix  # their transpose
    outputs: Matrix
    errors: Matrix


@dataclass(slots=True)
class OneLayer:
    inputs: PlainMatrix  # a row for each sample of the run, with its delayed inputs side by side
    ones: Matrix
    function: int
    transfer: int
    has_threshold: bool  # it compares a dot product with zero
    screens: list[Screen]  # one if the nearest neuron wins, and nothing reads the distances
    marks_winners: bool  # something reads the outputs of a competitive layer, besides `winners`
    weights: Matrix
    bias: Vector  # zeros if there is none
    weight_part: Part
    bias_parts: list[Part]  # one or none, as in the next two
    classes: list[Classes]
    teachers: list[Teacher]
    response: Response

    def present(self, first: int, last: int, learns: bool, measures: bool, draws: Draws) -> float:
        inputs, response = self.inputs[first:last], self.response
        _respond(self, inputs)
        loss = 0.0
        for teacher in self.teachers:
            if len(self.classes) == 0:
                outputs = response.outputs[: last - first]
                loss = compare(teacher, outputs, first, response.errors, measures)
            else:
                loss = _classify(self.classes[0], teacher, response, first, last, learns)
        if learns:
            table.learn(self.weight_part, response, inputs, draws)
            for part in self.bias_parts:
                table.learn(part, response, self.ones[: last - first], draws)
        return loss

    def follow_weights(self) -> None:
        for screen in self.screens:
            screen.is_current = False


@portable
def _respond(layer: OneLayer, inputs: PlainMatrix) -> None:
    response = layer.response
    n, a = response.net_inputs[: len(inputs)], response.outputs[: len(inputs)]
    if len(layer.screens) > 0:
        find_nearest(layer.screens[0], inputs, response.winners, n)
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
    classes: Classes, teacher: Teacher, response: Response, first: int, last: int, learns: bool
) -> float:
    count = last - first
    for sample in range(count):
        classes.outputs[sample][:] = classes.weights[response.winners[sample]]
    loss = compare(teacher, classes.outputs[:count], first, classes.errors, True)
    if learns:
        multiply(teacher.slopes[:count], classes.back_weights, response.output_gradients[:count])
    return loss
