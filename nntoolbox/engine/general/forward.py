"""The forward pass through any graph."""

import numpy as np

from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.functions.rowwise import (
    SUM_OF_SQUARES,
    copy_transposed,
    reduce_differences,
    set_columns,
    softmax_rows,
)
from nntoolbox.engine.functions.thresholds import settle_ties
from nntoolbox.engine.general.workspace import Link, Neurons, Workspace
from nntoolbox.engine.primitives import add_product, aligned, portable, unit


@unit
def forward(workspace: Workspace, first: int, last: int) -> None:
    """Compute these rows of every layer, from the inputs and from the rows before them."""
    for loop in workspace.loops:
        if loop.layers[0].skips_roots:  # it is alone in its loop
            _answer_without_roots(loop.layers[0], first, last)
            continue
        for layer in loop.layers:
            layer.net_input[first:last] = layer.bias
            _take_in(layer, layer.outer_links, first, last)
        for start in range(first, last, loop.stride):
            stop = min(start + loop.stride, last)
            for layer in loop.layers:
                _take_in(layer, layer.inner_links, start, stop)
                if layer.transfer != transfers.LINEAR:
                    _activate(layer, start, stop)


@portable
def _answer_without_roots(layer: Neurons, first: int, last: int) -> None:
    """exp(−b²·distance²). This takes a third less time than squaring the distances again."""
    link, a = layer.links[len(layer.links) - 1], layer.output[first:last]
    reduce_differences(SUM_OF_SQUARES, link.sources[first:last], link.weights, a)
    if layer.transfer == transfers.RADIAL:
        a[:] = np.exp(-layer.bias * (layer.bias * a))
    else:
        a[:] = -layer.bias * (layer.bias * a)
        softmax_rows(a)


@portable
def _take_in(layer: Neurons, links: list[Link], first: int, last: int) -> None:
    """Take the weighted inputs of these links into the net input."""
    n = layer.net_input[first:last]
    for link in links:
        if link.is_bias:
            continue  # the net input starts from it
        sources = link.sources[first:last]
        if link.gathers:
            for tap in link.taps:
                set_columns(tap.rows[first:last], sources, tap.first_column)
        if weights.is_normalized(link.function):
            weights.normalize(link.function, sources, link.source_sums[first:last])
        if link.adds_directly:
            add_product(sources, link.weights, n)
        else:
            z = link.z[first:last]
            weights.apply(link.function, sources, link.weights, z)
            net_inputs.combine(layer.net_input_function, z, n)


@portable
def _activate(layer: Neurons, first: int, last: int) -> None:
    n, a = layer.net_input[first:last], layer.output[first:last]
    if not layer.transposes:
        for link in layer.threshold_links:
            settle_ties(link.sources[first:last], link.weights, layer.bias, n)
        transfers.activate(layer.transfer, n, a, layer.by_sample)
        return
    if layer.transfer == transfers.NORMALIZED_RADIAL:
        # Such a layer has a neuron for each training sample, too many to transpose.
        a[:] = -(n * n)
        softmax_rows(a)
        return
    count = last - first
    n_columns = aligned(layer.net_input_columns[:, :count])
    a_columns = aligned(layer.output_columns[:, :count])
    copy_transposed(n, n_columns)
    transfers.activate(layer.transfer, n_columns, a_columns, aligned(layer.by_sample[:count]))
    copy_transposed(a_columns, a)
