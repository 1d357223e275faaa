"""Which layers must be computed step by step, and which for all steps at once."""

from typing import NamedTuple

from nntoolbox.engine.graph import Graph


class Component(NamedTuple):
    """Layers that all feed one another (a strongly connected component), or one other layer."""

    layers: tuple[int, ...]  # in the order of one step
    recurrent: bool


def components(graph: Graph) -> list[Component]:
    """The graph's components, each after all those that it reads."""
    sources = [upstream(graph, layer, delayed=True) for layer in range(len(graph.layers))]
    found: dict[frozenset[int], list[int]] = {}
    for layer in graph.order:
        found.setdefault(frozenset(sources[layer] | {layer}), []).append(layer)
    # A component depends on more layers than anything that it reads does.
    ordered = [tuple(found[reach]) for reach in sorted(found, key=len)]
    return [Component(layers, layers[0] in sources[layers[0]]) for layers in ordered]


def upstream(graph: Graph, layer: int, delayed: bool) -> set[int]:
    """The layers whose outputs reach this one: in the same step, or by delays too."""
    found: set[int] = set()
    waiting = [layer]
    while waiting:
        for connection in graph.layers[waiting.pop()].connections:
            source = connection.source - len(graph.inputs)
            if source >= 0 and source not in found and (delayed or 0 in connection.delays):
                found.add(source)
                waiting.append(source)
    return found
