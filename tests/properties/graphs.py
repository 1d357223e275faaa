"""Random graphs with weights and data that shrink, and a direct statement of what they compute."""

from dataclasses import dataclass, replace

import numpy as np
from hypothesis import strategies as st

from nntoolbox.engine.functions import net_inputs, transfers
from nntoolbox.engine.functions import weights as weight_functions
from nntoolbox.engine.graph import Connection, Graph, Layer
from nntoolbox.engine.signals import Signals

ALL_TRANSFERS = sorted(transfers.FORMULAS)
JUMPING = (transfers.STEP, transfers.SYMMETRIC_STEP, transfers.COMPETITIVE)
CONTINUOUS = [kind for kind in ALL_TRANSFERS if kind not in JUMPING]
DIFFERENTIABLE = [kind for kind in CONTINUOUS if kind != transfers.PLAIN_SOFTMAX]

WEIGHTED_INPUTS = {
    weight_functions.DOT: lambda w, p: w @ p,
    weight_functions.DISTANCE: lambda w, p: np.linalg.norm(w[:, :, None] - p, axis=1),
    weight_functions.NEGATIVE_DISTANCE: lambda w, p: -np.linalg.norm(w[:, :, None] - p, axis=1),
    weight_functions.MANHATTAN_DISTANCE: lambda w, p: np.abs(w[:, :, None] - p).sum(axis=1),
    weight_functions.BOX_DISTANCE: lambda w, p: np.abs(w[:, :, None] - p).max(axis=1),
    weight_functions.NORMALIZED_DOT: lambda w, p: w @ p / np.maximum(abs(p).sum(axis=0), 1e-300),
}


@dataclass
class Case:
    graph: Graph
    weights: np.ndarray
    signals: Signals
    targets: np.ndarray
    error_weights: np.ndarray

    def at(self, weights):
        return replace(self, weights=weights)

    @np.errstate(all="ignore")
    def layers(self, remembered=None):
        """Every layer's outputs, states first, by the formula: one step and layer at a time.

        If the outputs of another run are `remembered`, delays read those instead.
        """
        graph, (inputs, states, steps, series) = self.graph, self.signals
        first_layer, parameters = len(inputs), graph.split(self.weights)
        layers = [
            np.zeros((one.size, (graph.layer_delay + steps) * series)) for one in graph.layers
        ]
        for layer, state in zip(layers, states, strict=False):
            layer[:, : state.shape[1]] = state

        def read(source, step, delay):
            signal = [*inputs, *(remembered if remembered and delay else layers)][source]
            start = signal.shape[1] - (steps - step + delay) * series
            return signal[:, start : start + series]

        for step in range(steps):
            for number in graph.order:
                layer = graph.layers[number]
                is_product = layer.net_input == net_inputs.PRODUCT
                n = np.full((layer.size, series), float(is_product))
                for block, term in zip(graph.blocks, parameters, strict=True):
                    if block.layer != number:
                        continue
                    if block.connection:
                        source, delays, function = block.connection
                        p = np.vstack([read(source, step, delay) for delay in delays])
                        term = WEIGHTED_INPUTS[function](term, p)
                    n = n * term if is_product else n + term
                formula = transfers.FORMULAS[layer.transfer][1]
                read(first_layer + number, step, 0)[:] = eval(formula, {"np": np, "n": n})
        return layers

    def outputs(self, remembered=None):
        layers = self.layers(remembered)
        return np.vstack([layers[i][:, -self.signals.columns :] for i in self.graph.outputs])


@st.composite
def graphs(draw, kinds=DIFFERENTIABLE, longest_delay=2, plain=False, chain=False):
    """Any wiring. `plain` graphs have dot products and sums, and a `chain` has no feedback."""
    inputs = draw(st.lists(st.integers(1, 3), min_size=chain or not longest_delay, max_size=2))
    count = draw(st.integers(1, 3))
    rank = list(range(count)) if chain else draw(st.permutations(range(count)))
    functions = st.just(0) if plain else st.just(0) | st.sampled_from(sorted(WEIGHTED_INPUTS))
    layers = []
    for number in range(count):
        connections = []
        for source in range(len(inputs) + count):
            other = source - len(inputs)
            earlier = other < 0 or rank[other] < rank[number]
            allowed = range(0 if earlier else 1, 1 if chain and other >= 0 else longest_delay + 1)
            if allowed and draw(st.integers(0, 2)) < 2:
                delays = draw(st.sets(st.sampled_from(allowed), min_size=1))
                connections.append(Connection(source, tuple(sorted(delays)), draw(functions)))
        layers.append(
            Layer(
                size=draw(st.sampled_from([2, 1, 3, 9])),
                transfer=draw(st.sampled_from(kinds)),
                connections=tuple(connections),
                bias=not connections or draw(st.booleans()),
                net_input=0 if plain else draw(st.sampled_from([0, 0, net_inputs.PRODUCT])),
            )
        )
    outputs = {count - 1} if chain else draw(st.sets(st.integers(0, count - 1), min_size=1))
    return Graph(tuple(inputs), tuple(layers), tuple(sorted(outputs)))


@st.composite
def cases(draw, graphs, steps=(1, 5), series=(1, 3)):
    """A graph with numbers. These shrink towards zero, a whole array at a time.

    They are otherwise irregular, because round numbers would sit on the functions' corners.
    """
    graph, steps, series = draw(graphs), draw(st.integers(*steps)), draw(st.integers(*series))
    random = np.random.default_rng(draw(st.integers(0, 99)))

    def numbers(*shape):
        return random.uniform(-1, 1, shape) * draw(st.integers(1, 10)) / 10

    inputs = [numbers(size, (graph.input_delay + steps) * series) for size in graph.inputs]
    states = [numbers(layer.size, graph.layer_delay * series) for layer in graph.layers]
    signals = Signals(tuple(inputs), tuple(states) if graph.layer_delay else (), steps, series)
    weights = np.concatenate([numbers(np.prod(block.shape)) for block in graph.blocks])
    targets = numbers(graph.output_size, steps * series)
    return Case(graph, weights, signals, targets, np.abs(numbers(*targets.shape)))
