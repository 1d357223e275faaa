"""Simulate any network for the rules, by the passes of `engine.general`.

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
from nntoolbox.engine.rules.driver.criterion import Criterion, compare
from nntoolbox.engine.rules.formulas import dispatch
from nntoolbox.engine.rules.formulas.state import Response, RuleState
from nntoolbox.engine.rules.random_numbers.uniforms import Uniforms


@dataclass(slots=True)
class Layer:
    neurons: Neurons
    response: Response
    states: list[RuleState]  # one for each of the neurons' links
    criteria: list[Criterion]  # one if the layer has targets


@dataclass(slots=True)
class GeneralNetwork:
    workspace: Workspace
    layers: list[Layer]  # in the order in which a step computes them
    slope_factors: PlainVector  # from each sample's losses to the performance; empty if not needed
    slopes_follow_map: bool  # the slope by the user's output otherwise stands for that by a

    def present(
        self, first: int, last: int, learns: bool, measures: bool, uniforms: Uniforms
    ) -> float:
        count = last - first
        differentiates = learns and len(self.slope_factors) > 0
        forward(self.workspace, first, last)
        loss = 0.0
        for layer in self.layers:
            outputs, errors = layer.neurons.output[first:last], layer.response.errors
            for criterion in layer.criteria:
                loss += compare(criterion, outputs, first, errors, measures or differentiates)
        if differentiates:
            _back_propagate(self, first, last)
        if learns:
            for layer in self.layers:
                neurons, response = layer.neurons, layer.response
                response.net_inputs[:count] = neurons.net_input[first:last]
                response.outputs[:count] = neurons.output[first:last]
                for index in range(len(layer.states)):
                    sources = neurons.links[index].sources[first:last]
                    dispatch.learn(layer.states[index], response, sources, uniforms)
        return loss

    def follow_weights(self) -> None:
        transpose_weights(self.workspace)


@portable
def _back_propagate(graph: GeneralNetwork, first: int, last: int) -> None:
    """Add to each link's gradient, and keep each layer's derivative by its outputs."""
    count = last - first
    for layer in graph.layers:
        delta = layer.neurons.delta[first:last]
        delta[:] = 0.0
        for criterion in layer.criteria:
            for sample in range(count):
                delta[sample][:] = graph.slope_factors[first + sample] * criterion.slopes[sample]
            if criterion.mapped and graph.slopes_follow_map:
                delta *= criterion.scale
    for index in range(len(graph.layers) - 1, -1, -1):
        neurons, response = graph.layers[index].neurons, graph.layers[index].response
        response.output_gradients[:count] = neurons.delta[first:last]
        chain_transfer(neurons, first, last)
        pass_back(neurons, neurons.links, first, last, False)
    add_gradient(graph.workspace, first, last)
