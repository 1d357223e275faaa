"""The arrays through which a graph's signals and their derivatives pass."""

from collections.abc import Callable
from dataclasses import dataclass

from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.functions.thresholds import has_threshold
from nntoolbox.engine.general.schedule import components
from nntoolbox.engine.graph import Block, Derivative, Graph, Layer
from nntoolbox.engine.primitives import Matrix, Vector

Allocate = Callable[[int, int], Matrix]


@dataclass(slots=True)
class Signal:
    """An input or a layer's output. The earlier steps come first, and then the run."""

    rows: Matrix
    deltas: Matrix  # the derivative by each of them; empty for an input


@dataclass(slots=True)
class Tap:
    """One delay of a link: a shifted view of the signal, and its columns among the sources."""

    lag: int  # in rows
    first_column: int
    rows: Matrix
    deltas: Matrix


@dataclass(slots=True)
class Link:
    """A weight matrix with what it reads. A bias is a link that reads a column of ones."""

    number: int  # among `Graph.blocks`
    first_weight: int  # in the weight vector
    is_bias: bool
    function: int
    weights: Matrix  # a row for each source, and a column for each neuron
    taps: list[Tap]
    gathers: bool  # the taps are copied into `sources`, which is otherwise a view of the signal
    sources: Matrix
    source_sums: Matrix  # by which a normalizing weight function divided the sources
    adds_directly: bool  # z is a plain term of a sum, so it goes straight into the net input
    z: Matrix  # the weighted input, unless the link adds directly
    differentiable: bool
    passes_back: bool  # it is differentiable, and reads a layer
    delta: Matrix  # the derivative by z
    gradient: Matrix  # the derivative by `weights`
    back_weights: Matrix  # the transpose of `weights`
    source_deltas: Matrix
    scratch: Matrix  # as wide as z for a distance, and as the sources if they are normalized


@dataclass(slots=True)
class Neurons:
    """One layer."""

    transfer: int
    net_input_function: int
    bias: Vector  # without one, the term that changes nothing
    links: list[Link]
    outer_links: list[Link]  # these read signals that are known before the layer's loop starts
    inner_links: list[Link]
    threshold_links: list[Link]  # its one dot product, if the layer compares that with zero
    skips_roots: bool  # it is a radial basis layer, and no derivative needs its distances
    net_input: Matrix
    output: Matrix
    delta: Matrix  # the derivative by the output, and then by the net input
    # Transfer functions such as softmax need a sample in each column, so they work on copies.
    transposes: bool
    net_input_columns: Matrix
    output_columns: Matrix
    delta_columns: Matrix
    by_sample: Vector


@dataclass(slots=True)
class Loop:
    """Layers that are computed together, a step at a time if they are recurrent."""

    layers: list[Neurons]
    stride: int  # how many rows can be computed at once


@dataclass(slots=True)
class Workspace:
    """Room for one run of a graph."""

    inputs: list[Signal]
    layer_signals: list[Signal]
    layers: list[Neurons]
    links: list[Link]  # one for each of `Graph.blocks`
    loops: list[Loop]
    backward_loops: list[Loop]  # no recurrent ones if the derivative is truncated
    truncated: bool
    ones: Matrix  # one column


def make_workspace(
    graph: Graph, steps: int, series: int, allocate: Allocate, derivative: Derivative | None = None
) -> Workspace:
    """Lay out a run. Without a `derivative` it can only pass forward."""
    builder = _Builder(graph, steps, series, allocate, derivative)
    layers = builder.layers
    loops = [
        Loop([layers[number] for number in numbers], series if recurrent else builder.rows)
        for numbers, recurrent in builder.components
    ]
    truncated = derivative is not None and derivative.truncated
    return Workspace(
        inputs=builder.signals[: len(graph.inputs)],
        layer_signals=builder.signals[len(graph.inputs) :],
        layers=layers,
        links=[link for layer in layers for link in layer.links],
        loops=loops,
        backward_loops=[Loop(loop.layers, builder.rows) for loop in loops] if truncated else loops,
        truncated=truncated,
        ones=builder.ones,
    )


def _is_radial_basis(layer: Layer) -> bool:
    """Whether the layer answers exp(−(b·distance)²) to one signal, normalized or not."""
    reads = [(connection.function, len(connection.delays)) for connection in layer.connections]
    return (
        reads == [(weights.DISTANCE, 1)]
        and layer.net_input == net_inputs.PRODUCT
        and layer.transfer in (transfers.RADIAL, transfers.NORMALIZED_RADIAL)
    )


class _Builder:
    """Allocates the signals, and then the layers and links that look at them."""

    def __init__(
        self,
        graph: Graph,
        steps: int,
        series: int,
        allocate: Allocate,
        derivative: Derivative | None,
    ) -> None:
        self.graph, self.series, self.rows = graph, series, steps * series
        self.allocate, self.derivative = allocate, derivative
        self.components = components(graph)
        self.nothing = allocate(0, 0)
        self.ones = allocate(self.rows, 1)
        self.ones[:] = 1.0
        self.signals = [self._signal(number) for number in range(len(graph.signal_sizes))]
        self.layers = [self._layer(number) for number in range(len(graph.layers))]

    def _room(self, needed: bool, rows: int, columns: int) -> Matrix:
        return self.allocate(rows, columns) if needed else self.nothing

    def _shifted(self, rows: Matrix, delay: int) -> Matrix:
        stop = len(rows) - delay * self.series
        return rows[stop - self.rows : stop] if len(rows) else rows

    def _signal(self, number: int) -> Signal:
        is_layer = number >= len(self.graph.inputs)
        delay = self.graph.layer_delay if is_layer else self.graph.input_delay
        shape = self.rows + delay * self.series, self.graph.signal_sizes[number]
        has_deltas = is_layer and self.derivative is not None
        return Signal(self.allocate(*shape), self._room(has_deltas, *shape))

    def _layer(self, number: int) -> Neurons:
        layer, first_layer = self.graph.layers[number], len(self.graph.inputs)
        signal = self.signals[first_layer + number]
        output, delta = self._shifted(signal.rows, 0), self._shifted(signal.deltas, 0)
        own = next(one.layers for one in self.components if number in one.layers)
        links, inner, outer = [], [], []
        for index, block in enumerate(self.graph.blocks):
            if block.layer == number:
                links.append(self._link(index, block, delta))
                if block.connection and block.connection.source - first_layer in own:
                    inner.append(links[-1])
                else:
                    outer.append(links[-1])
        bias = links[0].weights[0] if layer.bias else self.allocate(1, layer.size)[0]
        if not layer.bias:
            bias[:] = net_inputs.neutral_term(layer.net_input)
        in_place = layer.transfer in transfers.IN_PLACE
        transposes = layer.transfer in transfers.WHOLE_LAYER
        return Neurons(
            transfer=layer.transfer,
            net_input_function=layer.net_input,
            bias=bias,
            links=links,
            outer_links=outer,
            inner_links=inner,
            threshold_links=links[-1:] if has_threshold(layer) else [],
            skips_roots=self.derivative is None and not inner and _is_radial_basis(layer),
            net_input=output if in_place else self.allocate(*output.shape),
            output=output,
            delta=delta,
            transposes=transposes,
            net_input_columns=self._room(transposes, layer.size, self.rows),
            output_columns=self._room(transposes, layer.size, self.rows),
            delta_columns=self._room(transposes and len(delta) > 0, layer.size, self.rows),
            by_sample=self.allocate(1, self.rows)[0],
        )

    def _link(self, number: int, block: Block, layer_delta: Matrix) -> Link:
        (size, width), connection, rows = block.shape, block.connection, self.rows
        function, taps, reads_layer = weights.DOT, [], False
        if connection:
            function, signal = connection.function, self.signals[connection.source]
            reads_layer = connection.source >= len(self.graph.inputs)
            for index, delay in enumerate(connection.delays):
                views = self._shifted(signal.rows, delay), self._shifted(signal.deltas, delay)
                taps.append(Tap(delay * self.series, index * signal.rows.shape[1], *views))
        normalizes = weights.is_normalized(function)
        gathers = connection is not None and (normalizes or len(taps) != 1)
        sources = taps[0].rows if taps else self.ones
        if gathers:
            sources = self.allocate(rows, width)
        is_sum = self.graph.layers[block.layer].net_input == net_inputs.SUM
        adds_directly = is_sum and not weights.is_distance(function)
        differentiable = self.derivative is not None and (
            function == weights.DOT or not self.derivative.dot_products_only
        )
        passes_back = differentiable and reads_layer
        needs_scratch = differentiable and function != weights.DOT
        return Link(
            number=number,
            first_weight=block.span.start,
            is_bias=connection is None,
            function=function,
            weights=self.allocate(width, size),
            taps=taps,
            gathers=gathers,
            sources=sources,
            source_sums=self._room(normalizes, rows, width),
            adds_directly=adds_directly,
            z=self._room(connection is not None and not adds_directly, rows, size),
            differentiable=differentiable,
            passes_back=passes_back,
            delta=layer_delta if is_sum else self._room(differentiable, rows, size),
            gradient=self._room(self.derivative is not None, width, size),
            back_weights=self._room(passes_back, size, width),
            source_deltas=self._room(passes_back, rows, width),
            scratch=self._room(needs_scratch, rows, width if normalizes else size),
        )
