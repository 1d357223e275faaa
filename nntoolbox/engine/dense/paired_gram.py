"""JᵀJ without J.

A weight's entry in J is its source a times its neuron's sensitivity d, so

    JᵀJ[(a, d), (a′, d′)] = Σ over samples of (a·a′) · (Σ over outputs of d·d′).

For two layers that is one matrix product, of pairs of sources with pairs of neurons. Its cost
does not grow with the outputs, and within one layer only a quarter of the pairs are distinct.
"""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.dense.batch import Curvature
from nntoolbox.engine.dense.layers import Workspace, source_rows
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.primitives import Matrix, PlainMatrix, ShortIndices, add_row_products
from nntoolbox.engine.task import Architecture

# How many products are formed at a time: for the first cache, and for the second.
SOURCE_PAIRS, NEURON_PAIRS = 12, 256


@dataclass(slots=True)
class LayerPair:
    sources: ShortIndices  # rows of the activations, two by two
    neurons: ShortIndices
    sums: PlainMatrix  # a row for each pair of sources, a column for each pair of neurons


@dataclass(slots=True)
class PairedGram:
    sums: Matrix  # one row, which holds those of all layer pairs
    sensitivities: Matrix
    neuron_count: int
    activations: Matrix
    layer_pairs: list[LayerPair]
    positions: ShortIndices  # where each entry of JᵀJ lies in `sums`
    source_products: Matrix
    neuron_products: Matrix

    def add_block(self) -> None:
        activations, sensitivities = self.activations, self.sensitivities
        for layers in self.layer_pairs:
            source_pairs, neuron_pairs = layers.sums.shape
            for column in range(0, neuron_pairs, NEURON_PAIRS):
                right = self.neuron_products[: neuron_pairs - column]
                for row in range(len(right)):
                    first = layers.neurons[2 * (column + row)]
                    second = layers.neurons[2 * (column + row) + 1]
                    products = right[row]
                    products[:] = sensitivities[first] * sensitivities[second]
                    output = self.neuron_count
                    while output < len(sensitivities):
                        products += sensitivities[output + first] * sensitivities[output + second]
                        output += self.neuron_count
                for start in range(0, source_pairs, SOURCE_PAIRS):
                    left = self.source_products[: source_pairs - start]
                    for row in range(len(left)):
                        first = layers.sources[2 * (start + row)]
                        second = layers.sources[2 * (start + row) + 1]
                        left[row][:] = activations[first] * activations[second]
                    sums = layers.sums[start : start + len(left), column : column + len(right)]
                    add_row_products(left, right, sums)

    def unpack(self, factor: float, out: Matrix) -> None:
        count, sums, positions = len(out), self.sums[0], self.positions
        for row in range(count):
            entries = out[row]
            for column in range(count):
                entries[column] = factor * sums[positions[row * count + column]]


class _Tables(NamedTuple):
    pairs: list[tuple[ShortIndices, ShortIndices, slice]]
    positions: ShortIndices


def _pair_up(first: range, second: range, same: bool) -> tuple[ShortIndices, ShortIndices]:
    """The distinct pairs of a row from each range, and a table of each pair's number."""
    wanted = np.ones((len(first), len(second)), dtype=bool)
    rows, columns = np.nonzero(np.triu(wanted) if same else wanted)
    numbers = np.zeros(wanted.shape, dtype=np.int32)
    numbers[rows, columns] = np.arange(len(rows))
    pairs = np.column_stack([first.start + rows, second.start + columns]).astype(np.int32)
    return pairs, np.maximum(numbers, numbers.T) if same else numbers


@functools.lru_cache(maxsize=1)  # for the parts of one batch
def _tables(architecture: Architecture) -> _Tables:
    sources, neurons, weights = source_rows(architecture), [range(0)], [slice(0, 0)]
    for rows, size in zip(sources, architecture.sizes, strict=True):
        neurons.append(range(neurons[-1].stop, neurons[-1].stop + size))
        weights.append(slice(weights[-1].stop, weights[-1].stop + size * len(rows)))
    del neurons[0], weights[0]
    pairs, used = [], 0
    positions = np.empty((weights[-1].stop,) * 2, dtype=np.int32)
    for i, j in zip(*np.triu_indices(len(sources)), strict=True):
        source_pairs, by_source = _pair_up(sources[i], sources[j], i == j)
        neuron_pairs, by_neuron = _pair_up(neurons[i], neurons[j], i == j)
        block = used + by_source[:, None, :, None] * len(neuron_pairs) + by_neuron[:, None, :]
        positions[weights[i], weights[j]] = block.reshape(len(sources[i]) * len(neurons[i]), -1)
        positions[weights[j], weights[i]] = positions[weights[i], weights[j]].T
        span = slice(used, used + len(source_pairs) * len(neuron_pairs))
        pairs.append((source_pairs, neuron_pairs, span))
        used = span.stop
    return _Tables(pairs, positions)


def paired_curvature(architecture: Architecture, workspace: Workspace) -> Curvature:
    pairs, positions = _tables(architecture)
    outputs, width = workspace.outputs.shape
    sums = padded_matrix(1, pairs[-1][2].stop)
    most_neuron_pairs = max(len(neurons) for _, neurons, _ in pairs)
    gram = PairedGram(
        sums=sums,
        sensitivities=padded_matrix(outputs * len(workspace.deltas), width),
        neuron_count=len(workspace.deltas),
        activations=workspace.activations,
        layer_pairs=[
            LayerPair(sources.ravel(), neurons.ravel(), sums[0, span].reshape(len(sources), -1))
            for sources, neurons, span in pairs
        ],
        positions=positions.ravel(),
        source_products=padded_matrix(SOURCE_PAIRS, width),
        neuron_products=padded_matrix(min(most_neuron_pairs, NEURON_PAIRS), width),
    )
    return Curvature(gram, sums, gram.sensitivities)
