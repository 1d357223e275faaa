"""The forward and the backward pass over one block of samples."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.functions import transfers
from nntoolbox.engine.functions.rowwise import copy_transposed
from nntoolbox.engine.memory import CACHE_LINE, padded_vector, round_up
from nntoolbox.engine.primitives import (
    Matrix,
    PlainMatrix,
    PlainVector,
    Vector,
    add_product,
    add_row_products,
    matrix_in,
    multiply,
    portable,
    unit,
)
from nntoolbox.engine.task import Architecture

Allocate = Callable[[int, int], Matrix]


@dataclass(slots=True)
class Layer:
    """One layer's views of a `Workspace`."""

    transfer: int
    first_weight: int
    sources: Matrix  # a row of ones, for the bias, then what the layer reads
    net_input: Matrix
    output: Matrix
    by_sample: Vector
    delta: Matrix  # derivative by the output, and then by the net input
    delta_by_sample: Matrix  # room for its transpose, if the gradient is quicker that way
    source_deltas: Matrix  # of the neurons that the layer reads
    adds_deltas: bool  # later layers read those neurons too


@dataclass(slots=True)
class Workspace:
    """Room to pass one block of samples through a network."""

    layers: list[Layer]
    weights: PlainVector  # the caller may point these two at other vectors
    gradient: Vector
    inputs: Matrix
    outputs: Matrix
    activations: Matrix  # every layer's sources and output
    deltas: Matrix  # every layer's delta, a row a neuron
    output_delta: Matrix


def source_rows(architecture: Architecture) -> list[range]:
    """For each layer, the rows of `Workspace.activations` that it reads."""
    rows, first = [], 0
    for layer in range(len(architecture.sizes)):
        rows.append(range(first, first + 1 + sum(architecture.source_sizes(layer))))
        first = 0 if architecture.cascade else rows[-1].stop
    return rows


def _is_wide(neurons: int, sources: int) -> bool:
    return neurons >= 0.7 * round_up(neurons, CACHE_LINE) and sources >= 6


def make_workspace(
    architecture: Architecture,
    width: int,
    allocate: Allocate,
    has_deltas: bool = False,
    few_samples: int = 0,
) -> Workspace:
    """Lay out blocks of `width` samples. Unless it `has_deltas`, they can only pass forward.

    If a block holds only `few_samples`, compiled code sums over them slowly: each sum ends with
    adding up a SIMD vector. Wide layers then lay their neurons along the vectors instead.
    """
    sizes, cascade = architecture.sizes, architecture.cascade
    reads = source_rows(architecture)
    stack = allocate(reads[-1].stop + sizes[-1] + 2, width)
    activations, by_sample = stack[:-1], stack[-1]
    deltas = allocate(sum(sizes), width) if has_deltas else activations
    layers = []
    first_weight = first_neuron = 0
    for index, (size, transfer, rows) in enumerate(
        zip(sizes, architecture.transfers, reads, strict=True)
    ):
        activations[rows.start] = 1.0
        first_output = rows.stop if cascade else rows.stop + 1
        output = activations[first_output : first_output + size]
        neurons_read = len(rows) - 1 - (architecture.inputs if cascade or index == 0 else 0)
        layers.append(
            Layer(
                transfer=transfer,
                first_weight=first_weight,
                sources=activations[rows.start : rows.stop],
                net_input=output if transfer in transfers.IN_PLACE else allocate(size, width),
                output=output,
                by_sample=by_sample,
                delta=deltas[first_neuron : first_neuron + size],
                delta_by_sample=allocate(few_samples if _is_wide(size, len(rows)) else 0, size),
                source_deltas=deltas[first_neuron - neurons_read : first_neuron],
                adds_deltas=cascade and index < len(sizes) - 1,
            )
        )
        first_weight, first_neuron = first_weight + len(rows) * size, first_neuron + size
    inputs = activations[1 : 1 + architecture.inputs]
    return Workspace(
        layers=layers,
        weights=np.zeros(first_weight),
        gradient=padded_vector(first_weight if has_deltas else 0),
        inputs=inputs,
        outputs=layers[-1].output,
        activations=activations,
        deltas=deltas,
        output_delta=layers[-1].delta,
    )


@portable
def own_part(layer: Layer, vector: PlainVector) -> PlainMatrix:
    """A layer's part of a weight vector: a row for each of its sources, and a column a neuron."""
    return matrix_in(vector, layer.first_weight, len(layer.sources), len(layer.output))


@unit
def forward(workspace: Workspace) -> None:
    """From `workspace.inputs` to `workspace.outputs`."""
    for layer in workspace.layers:
        multiply(own_part(layer, workspace.weights).T, layer.sources, layer.net_input)
        if layer.transfer != transfers.LINEAR:
            transfers.activate(layer.transfer, layer.net_input, layer.output, layer.by_sample)


@unit
def backward(workspace: Workspace) -> None:
    """From `workspace.output_delta` to the derivative by every neuron's net input."""
    for index in range(len(workspace.layers) - 1, -1, -1):
        layer = workspace.layers[index]
        if layer.transfer != transfers.LINEAR:
            transfers.chain(
                layer.transfer, layer.net_input, layer.output, layer.delta, layer.by_sample
            )
        if index == 0:
            break
        weights = own_part(layer, workspace.weights)[-len(layer.source_deltas) :]
        if layer.adds_deltas:
            add_product(weights, layer.delta, layer.source_deltas)
        else:
            multiply(weights, layer.delta, layer.source_deltas)


@portable
def add_gradient(workspace: Workspace) -> None:
    """After `backward`, add the block's derivative by every weight."""
    for layer in workspace.layers:
        gradient, samples = own_part(layer, workspace.gradient), len(layer.delta_by_sample)
        if samples:
            copy_transposed(layer.delta[:, :samples], layer.delta_by_sample)
            add_product(layer.sources[:, :samples], layer.delta_by_sample, gradient)
        else:
            add_row_products(layer.sources, layer.delta, gradient)
