"""The way through any graph, by the passes of `engine.general`.

Gradients are truncated: what arrives over a delay between layers counts as a constant.
"""

from dataclasses import dataclass

from nntoolbox.engine.general.backward import (
    add_gradient,
    chain_transfer,
    pass_back,
    transpose_weights,
)
from nntoolbox.engine.general.forward import forward
from nntoolbox.engine.general.workspace import Neurons, Workspace
from nntoolbox.engine.primitives import PlainVector, portable
from nntoolbox.engine.rules import table
from nntoolbox.engine.rules.draws import Draws
from nntoolbox.engine.rules.part import Part, Response
from nntoolbox.engine.rules.teacher import Teacher, compare


@dataclass(slots=True)
class Layer:
    neurons: Neurons
    response: Response
    parts: list[Part]  # one for each of the neurons' links
    teachers: list[Teacher]  # one if the layer has targets


@dataclass(slots=True)
class AnyGraph:
    workspace: Workspace
    layers: list[Layer]  # in the order in which a step computes them
    slope_factors: PlainVector  # from each sample's losses to the performance; empty if not needed
    slopes_follow_map: bool  # the slope by the user's output otherwise stands for that by a

    def present(self, first: int, last: int, learns: bool, measures: bool, draws: Draws) -> float:
        count = last - first
        differentiates = learns and len(self.slope_factors) > 0
        forward(self.workspace, first, last)
        loss = 0.0
        for layer in self.layers:
            outputs, errors = layer.neurons.output[first:last], layer.response.errors
            for teacher in layer.teachers:
                loss += compare(teacher, outputs, first, errors, measures or differentiates)
        if differentiates:
            _back_propagate(self, first, last)
        if learns:
            for layer in self.layers:
                neurons, response = layer.neurons, layer.response
                response.net_inputs[:count] = neurons.net_input[first:last]
                response.outputs[:count] = neurons.output[first:last]
                for index in range(len(layer.parts)):
                    sources = neurons.links[index].sources[first:last]
                    table.learn(layer.parts[index], response, sources, draws)
        return loss

    def follow_weights(self) -> None:
        transpose_weights(self.workspace)


@portable
def _back_propagate(graph: AnyGraph, first: int, last: int) -> None:
    """Add to each link's gradient, and keep each layer's derivative by its outputs."""
    count = last - first
    for layer in graph.layers:
        delta = layer.neurons.delta[first:last]
        delta[:] = 0.0
        for teacher in layer.teachers:
            for sample in range(count):
                delta[sample][:] = graph.slope_factors[first + sample] * teacher.slopes[sample]
            if teacher.mapped and graph.slopes_follow_map:
                delta *= teacher.scale
    for index in range(len(graph.layers) - 1, -1, -1):
        neurons, response = graph.layers[index].neurons, graph.layers[index].response
        response.output_gradients[:count] = neurons.delta[first:last]
        chain_transfer(neurons, first, last)
        pass_back(neurons, neurons.links, first, last, False)
    add_gradient(graph.workspace, first, last)
