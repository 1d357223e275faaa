"""The Jacobian through time, carried forwards a block of rows at a time.

Take the neurons that are outputs, or that are read with a delay. For each of them, a static
backward pass gives J⁰(t), its derivative by the weights within one step, and C_d(t), its
derivative by what was read over each delay d. Its whole derivative by the weights is then

    S(t) = J⁰(t) + Σ_d C_d(t)·S(t − d)

Only the last few S are kept, in a ring. This is real-time recurrent learning: R. J. Williams and
D. Zipser, Neural Computation 1 (1989).
"""

from dataclasses import dataclass
from itertools import accumulate

from nntoolbox.engine.functions import weights
from nntoolbox.engine.functions.rowwise import add_columns, set_columns, set_outer_products
from nntoolbox.engine.general.backward import chain_transfer, distance_deltas, pass_back
from nntoolbox.engine.general.schedule import upstream
from nntoolbox.engine.general.workspace import Allocate, Link, Neurons, Workspace
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.memory import round_up
from nntoolbox.engine.primitives import Matrix, Vector, add_product, portable, unit


@dataclass(slots=True)
class Feedback:
    """One delay by which a link reads a layer."""

    link: Link
    first_column: int  # among the link's sources
    lag: int  # in rows
    first_seed: int  # the first neuron of the layer that is read
    factors: Matrix  # C: for each row of the block, a row for each seed


@dataclass(slots=True)
class SeedFactors:
    """One seed's rows of a feedback's factors."""

    feedback: Feedback
    rows: Matrix


@dataclass(slots=True)
class Seed:
    """A neuron whose derivative by the weights is needed."""

    start: Vector  # 1 for this neuron, and 0 for the rest of its layer
    layers: list[Neurons]  # its own, and then those that reach it within a step, backwards
    factors: list[SeedFactors]
    ring: Matrix  # its rows of the ring


@dataclass(slots=True)
class Sensitivities:
    """S for the latest rows."""

    height: int  # of a block
    slots: int  # how many rows the ring holds: whole blocks
    ring: Matrix  # for each slot, a row for each seed, and a column for each weight
    seeds: list[Seed]
    outputs: list[Seed]
    feedbacks: list[Feedback]


def seeded_layers(graph: Graph, truncated: bool) -> list[int]:
    """The layers that are outputs, or whose delayed outputs pass a derivative on."""
    delayed = {
        connection.source - len(graph.inputs)
        for layer in graph.layers
        for connection in layer.connections
        if connection.source >= len(graph.inputs) and any(connection.delays) and not truncated
    }
    return sorted(delayed.union(graph.outputs))


def make_sensitivities(
    graph: Graph, workspace: Workspace, height: int, allocate: Allocate
) -> Sensitivities:
    """Lay out S for blocks of `height` rows."""
    numbers = seeded_layers(graph, workspace.truncated)
    *firsts, count = accumulate((graph.layers[number].size for number in numbers), initial=0)
    first_seeds = dict(zip(numbers, firsts, strict=True))
    feedbacks = []
    for link, block in zip(workspace.links, graph.blocks, strict=True):
        if block.connection and link.passes_back and not workspace.truncated:
            source = block.connection.source - len(graph.inputs)
            for tap in link.taps:
                if 0 < tap.lag < len(tap.rows):  # a longer delay reads only the initial states
                    factors = allocate(height * count, graph.layers[source].size)
                    first_seed = first_seeds[source]
                    feedbacks.append(Feedback(link, tap.first_column, tap.lag, first_seed, factors))
    slots = height + round_up(max((feedback.lag for feedback in feedbacks), default=0), height)
    ring = allocate(slots * count, graph.weight_count)
    seeds: list[Seed] = []
    outputs = []
    for number in numbers:
        reached = {number} | upstream(graph, number, delayed=False)
        layers = [workspace.layers[other] for other in reversed(graph.order) if other in reached]
        own = [one for one in feedbacks if graph.blocks[one.link.number].layer in reached]
        size = graph.layers[number].size
        for neuron, start in enumerate(allocate(size, size)):
            start[neuron] = 1.0
            rows = slice(len(seeds), None, count)
            seed_factors = [SeedFactors(one, one.factors[rows]) for one in own]
            seeds.append(Seed(start, layers, seed_factors, ring[rows]))
            if number in graph.outputs:
                outputs.append(seeds[-1])
    return Sensitivities(height, slots, ring, seeds, outputs, feedbacks)


@unit
def advance(sensitivities: Sensitivities, first: int, last: int) -> int:
    """Compute S for the next block of rows, and return the slot in the ring where it starts."""
    slot, count = first % sensitivities.slots, len(sensitivities.seeds)
    ring = sensitivities.ring
    ring[slot * count : (slot + last - first) * count] = 0.0
    for seed in sensitivities.seeds:
        _static_part(seed, first, last, seed.ring[slot : slot + last - first])
    if len(sensitivities.feedbacks) == 0:
        return slot
    for row in range(last - first):
        current = ring[(slot + row) * count : (slot + row + 1) * count]
        for feedback in sensitivities.feedbacks:
            if first + row < feedback.lag:
                continue  # the initial states are constants
            earlier = slot + row - feedback.lag
            if earlier < 0:
                earlier += sensitivities.slots
            start = earlier * count + feedback.first_seed
            factors = feedback.factors[row * count : (row + 1) * count]
            add_product(factors, ring[start : start + factors.shape[1]], current)
    return slot


@portable
def _static_part(seed: Seed, first: int, last: int, out: Matrix) -> None:
    """Set the seed's factors C, and set `out` to its J⁰."""
    for layer in seed.layers:
        layer.delta[first:last] = 0.0
    seed.layers[0].delta[first:last] = seed.start
    for layer in seed.layers:
        chain_transfer(layer, first, last)
        pass_back(layer, layer.links, first, last, False)
        for link in layer.links:
            if link.differentiable:
                _set_weight_columns(link, first, last, out)
    for factors in seed.factors:
        feedback, rows = factors.feedback, factors.rows[: last - first]
        rows[:] = 0.0
        add_columns(feedback.link.source_deltas[first:last], feedback.first_column, rows)


@portable
def _set_weight_columns(link: Link, first: int, last: int, out: Matrix) -> None:
    if not weights.is_distance(link.function):
        sources, delta = link.sources[first:last], link.delta[first:last]
        set_outer_products(sources, delta, out, link.first_weight)
        return
    elements, size = link.weights.shape
    for element in range(elements):
        deltas = distance_deltas(link, element, first, last)
        set_columns(deltas, out, link.first_weight + element * size)
