"""Back-propagation through time, for any graph.

    δ_i(t) = transfer′ ∘ (the direct derivative by a_i(t) + Σ_k Σ_d W_ki[d]ᵀ·δ_k(t + d))

P. J. Werbos, "Backpropagation through time", Proceedings of the IEEE 78 (1990).
"""

from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.functions.rowwise import (
    add_columns,
    copy_transposed,
    set_column_to_row_sums,
)
from nntoolbox.engine.general.workspace import Link, Neurons, Workspace
from nntoolbox.engine.primitives import Matrix, add_product, aligned, multiply, portable, unit


@portable
def transpose_weights(workspace: Workspace) -> None:
    """Call this between a change of the weights and the next backward pass."""
    for link in workspace.links:
        if link.passes_back:
            copy_transposed(link.weights, link.back_weights)


@unit
def backward(workspace: Workspace, first: int, last: int) -> None:
    """Complete these rows of every delta. Later rows must have had their turn already.

    Before the pass, each layer's `delta` holds the direct derivative by its output, or zero.
    """
    delays = not workspace.truncated
    for number in range(len(workspace.backward_loops) - 1, -1, -1):
        loop = workspace.backward_loops[number]
        for stop in range(last, first, -loop.stride):
            start = max(stop - loop.stride, first)
            for index in range(len(loop.layers) - 1, -1, -1):
                layer = loop.layers[index]
                chain_transfer(layer, start, stop)
                pass_back(layer, layer.inner_links, start, stop, delays)
        for layer in loop.layers:
            pass_back(layer, layer.outer_links, first, last, delays)


@unit
def add_gradient(workspace: Workspace, first: int, last: int) -> None:
    """After `backward`, add the share of these rows to each link's `gradient`."""
    for link in workspace.links:
        if not link.differentiable:
            continue
        if weights.is_distance(link.function):
            for element in range(len(link.weights)):
                slopes = distance_deltas(link, element, first, last)
                ones = workspace.ones[first:last]
                add_product(ones.T, slopes, link.gradient[element : element + 1])
        else:
            add_product(link.sources[first:last].T, link.delta[first:last], link.gradient)


@portable
def chain_transfer(layer: Neurons, first: int, last: int) -> None:
    """Turn the layer's delta from a derivative by its output into one by its net input."""
    if layer.transfer == transfers.LINEAR:
        return
    n, a, delta = layer.net_input[first:last], layer.output[first:last], layer.delta[first:last]
    if not layer.transposes:
        transfers.chain(layer.transfer, n, a, delta, layer.by_sample)
        return
    count = last - first
    n_columns = aligned(layer.net_input_columns[:, :count])
    a_columns = aligned(layer.output_columns[:, :count])
    delta_columns = aligned(layer.delta_columns[:, :count])
    copy_transposed(n, n_columns)
    copy_transposed(a, a_columns)
    copy_transposed(delta, delta_columns)
    transfers.chain(
        layer.transfer, n_columns, a_columns, delta_columns, aligned(layer.by_sample[:count])
    )
    copy_transposed(delta_columns, delta)


@portable
def pass_back(layer: Neurons, links: list[Link], first: int, last: int, delays: bool) -> None:
    """Carry the layer's delta through these links, into the deltas of the layers that they read.

    Without `delays`, what belongs to earlier steps goes no further than `Link.source_deltas`.
    """
    for link in links:
        if link.differentiable and layer.net_input_function != net_inputs.SUM:
            _chain_net_input(layer, link, first, last)
        if not link.passes_back:
            continue
        source_deltas = link.source_deltas[first:last]
        if link.function == weights.DOT:
            multiply(link.delta[first:last], link.back_weights, source_deltas)
        else:
            _chain_weight_function(link, first, last)
        for tap in link.taps:
            if delays or tap.lag == 0:
                add_columns(source_deltas, tap.first_column, tap.deltas[first:last])


@portable
def distance_deltas(link: Link, element: int, first: int, last: int) -> Matrix:
    """For each row, the derivative by the weights that read one element of the sources."""
    slopes, sources = link.scratch[first:last], link.sources[first:last]
    weights.distance_slopes(
        link.function, sources, link.weights, link.z[first:last], element, slopes
    )
    slopes *= link.delta[first:last]
    return slopes


@portable
def _chain_net_input(layer: Neurons, link: Link, first: int, last: int) -> None:
    delta = link.delta[first:last]
    delta[:] = layer.delta[first:last]
    if not link.is_bias:
        net_inputs.chain(layer.net_input_function, layer.bias, delta)
    for other in layer.links:
        if other.number != link.number and not other.is_bias:
            net_inputs.chain(layer.net_input_function, other.z[first:last], delta)


@unit
def _chain_weight_function(link: Link, first: int, last: int) -> None:
    """Set `source_deltas` for a weight function other than the dot product."""
    source_deltas = link.source_deltas[first:last]
    if weights.is_distance(link.function):
        for element in range(len(link.weights)):
            slopes = distance_deltas(link, element, first, last)
            set_column_to_row_sums(slopes, source_deltas, element)
        source_deltas *= -1.0
        return
    multiply(link.delta[first:last], link.back_weights, source_deltas)
    sources, sums = link.sources[first:last], link.source_sums[first:last]
    weights.chain_normalization(
        link.function, sources, sums, source_deltas, link.scratch[first:last]
    )
