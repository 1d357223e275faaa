"""Lay out the records through which the driver teaches a network."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.engine import formulas, losses
from nntoolbox.engine.functions import net_inputs, transfers, weights
from nntoolbox.engine.functions.thresholds import has_threshold
from nntoolbox.engine.general.workspace import Derivative, make_workspace
from nntoolbox.engine.graph import Floats, join
from nntoolbox.engine.memory import padded_matrix, plain_matrix, round_up
from nntoolbox.engine.objective import constant_loss_of
from nntoolbox.engine.primitives import Matrix
from nntoolbox.engine.rules import any_graph, kinds, table, tight_loops
from nntoolbox.engine.rules.any_graph import AnyGraph
from nntoolbox.engine.rules.course import Course, side_by_side
from nntoolbox.engine.rules.draws import Draws, Shuffle
from nntoolbox.engine.rules.driver import (
    IN_TURN,
    SHUFFLED,
    STEP_BY_STEP,
    TOGETHER,
    DataSet,
    Driver,
    Parameter,
)
from nntoolbox.engine.rules.one_layer import Classes, OneLayer
from nntoolbox.engine.rules.part import Response, Settings
from nntoolbox.engine.rules.screening import SAMPLES_AT_ONCE, new_screen
from nntoolbox.engine.rules.teacher import Teacher
from nntoolbox.engine.signals import Examples, Signals

# How many numbers a block's widest matrix may hold. Compiled code wants its blocks in the first
# cache, and NumPy wants few calls.
COMPILED_BLOCK, NUMPY_BLOCK = 1024, 32_768
_NO_ROWS, _NO_NUMBERS, _NO_INDICES = np.zeros((0, 1)), np.zeros(0), np.zeros(0, np.int64)

Way = type[OneLayer] | type[AnyGraph]


def shortest_way(course: Course) -> Way:
    """`OneLayer` if it can serve this network and its rules."""
    graph = course.graph
    first, *others = graph.layers
    if graph.layer_delay or graph.outputs != (len(others),) or len(others) > 1:
        return AnyGraph
    if len(first.connections) != 1 or first.net_input != net_inputs.SUM:
        return AnyGraph
    if weights.is_normalized(first.connections[0].function):
        return AnyGraph
    if first.transfer in transfers.WHOLE_LAYER - {transfers.COMPETITIVE}:
        return AnyGraph
    if not others:
        return AnyGraph if course.kinds & kinds.NEED_GRADIENTS else OneLayer
    (second,), source = others, len(graph.inputs)
    looks_up_classes = (
        first.transfer == transfers.COMPETITIVE
        and (second.transfer, second.bias) == (transfers.LINEAR, False)
        and second.connections == ((source, (0,), weights.DOT),)
        and course.rules[-1].kind == kinds.FIXED
    )
    # Training in one batch tests the whole gradient, which only `AnyGraph` computes.
    needs_gradient = course.order == TOGETHER or kinds.GRADIENT_DESCENT in course.kinds
    return OneLayer if looks_up_classes and not needs_gradient else AnyGraph


class Layout:
    """The records for one run, filled with its data and its initial weights.

    Parameters
    ----------
    sets
        The training set, and then any others that are only measured.
    compares
        Whether anything reads the errors or the losses.
    records_outputs
        Whether the caller will ask for `outputs`.
    """

    def __init__(
        self,
        course: Course,
        sets: Sequence[Examples],
        initial_weights: Floats,
        way: Way,
        compiled: bool,
        compares: bool = True,
        records_outputs: bool = False,
    ) -> None:
        graph, objective, training = course.graph, course.objective, sets[0].signals
        self.course, self.allocate = course, padded_matrix if compiled else plain_matrix
        self.examples = side_by_side(graph, sets)
        self.loss = losses.loss_for_rows(objective.loss, len(self.examples.targets))
        self._steps, self._nothing = training.steps, self.allocate(0, 0)
        self._initial = graph.split(initial_weights)

        one_at_a_time = course.order >= IN_TURN or training.series == 1
        one_step = course.order == STEP_BY_STEP or training.steps == 1
        self._in_place = course.order != TOGETHER and one_at_a_time and one_step
        room = COMPILED_BLOCK if compiled else NUMPY_BLOCK
        widest = max(layer.size for layer in graph.layers)
        self._block = min(
            round_up(room // max(widest, 8) + 1, SAMPLES_AT_ONCE), self.examples.signals.columns
        )
        self._responses = [self._response(layer.size) for layer in graph.layers]
        self._parameters: list[Parameter] = []
        self.teachers = self._teachers(records_outputs) if compares else {}
        self.network = self._one_layer() if way is OneLayer else self._any_graph(sets[0])

        starts = accumulate((one.signals.series for one in sets), initial=0)
        self.sets = [self._data_set(*pair, compares) for pair in zip(sets, starts, strict=False)]
        self.driver = self._driver(records_outputs)

    def weights(self, best: bool = False) -> Floats:
        """The weight vector now, or at the best epoch."""
        return join([(one.best if best else one.in_use).T for one in self._parameters])

    def outputs(self) -> Floats:
        """The latest outputs for each sample, in the user's units."""
        recorded = [teacher.recorded.T for teacher in self.teachers.values()]
        made = np.concatenate([np.zeros((0, self.examples.signals.columns)), *recorded])
        output_map = self.course.objective.output_map
        if output_map is None:
            return made
        whole = np.repeat(output_map.offset[:, None], made.shape[1], axis=1)
        whole[output_map.rows] = made
        return whole

    def layer_states(self) -> tuple[Floats, ...]:
        """The layers' outputs in the last steps, with which a later run goes on."""
        kept = self.course.graph.layer_delay * self.examples.signals.series
        if not kept or not isinstance(self.network, AnyGraph):
            return ()
        return tuple(one.rows[-kept:].T.copy() for one in self.network.workspace.layer_signals)

    def _copy(self, values: Floats) -> Matrix:
        matrix = self.allocate(*values.shape)
        matrix[:] = values
        return matrix

    def _response(self, size: int) -> Response:
        matrices = self.allocate(5 * self._block + 1, size)
        matrices[-1] = np.arange(size)
        blocks = (matrices[i * self._block : (i + 1) * self._block] for i in range(5))
        return Response(*blocks, matrices[-1], np.zeros(self._block, np.int64), False)

    def _add_parameter(self, in_use: Matrix, gradient: Matrix) -> Parameter:
        """The next of the graph's blocks, which the network holds in `in_use`."""
        number, course = len(self._parameters), self.course
        rule, layer = course.rules[number], course.graph.blocks[number].layer
        in_use[:] = self._initial[number].T
        learned = in_use if self._in_place else self._copy(in_use)
        # One series is simulated to its end first, but its updates do see one another.
        read = learned if course.order >= IN_TURN else in_use
        settings = Settings(**rule.settings)
        part = table.new_part(rule.kind, settings, read, learned, rule.distances, self.allocate)
        part.gradient, whole_gradient = gradient, self._nothing
        if course.order == TOGETHER:
            whole_gradient = self.allocate(*gradient.shape)
        best = self._nothing if course.order != TOGETHER else self.allocate(*in_use.shape)
        parameter = Parameter(
            part, self._responses[layer], in_use, best, whole_gradient, rule.penalized
        )
        self._parameters.append(parameter)
        return parameter

    def _teachers(self, records_outputs: bool) -> dict[int, Teacher]:
        graph, output_map = self.course.graph, self.course.objective.output_map
        targets = self.examples.targets
        error_weights, _ = formulas.known_weights(targets, self.examples.error_weights)
        teachers, start = {}, 0
        for number in graph.outputs:
            size = graph.layers[number].size
            neurons, start = slice(start, start + size), start + size
            rows = neurons if output_map is None else output_map.rows[neurons]
            scale, offset = self.allocate(2, size)
            if output_map is not None:
                scale[:], offset[:] = output_map.scale[neurons], output_map.offset[rows]
            teachers[number] = Teacher(
                self.loss,
                np.ascontiguousarray(targets[rows].T),
                _NO_ROWS if error_weights is None else np.ascontiguousarray(error_weights[rows].T),
                np.zeros((targets.shape[1], size)) if records_outputs else _NO_ROWS,
                output_map is not None,
                scale,
                offset,
                *(self.allocate(self._block, size) for _ in range(3)),
            )
        return teachers

    def _one_layer(self) -> OneLayer:
        graph, signals, response = self.course.graph, self.examples.signals, self._responses[0]
        layer, (source, delays, function) = graph.layers[0], graph.layers[0].connections[0]
        parameters = [
            self._add_parameter(self.allocate(*block.shape[::-1]), self._nothing)
            for block in graph.blocks
        ]
        biases, (own, *second) = parameters[: layer.bias], parameters[layer.bias :]
        response.competitive = layer.transfer == transfers.COMPETITIVE
        nearest_wins = response.competitive and function == weights.NEGATIVE_DISTANCE
        reads_distances = layer.bias or kinds.LVQ_TWO_NEAREST in self.course.kinds
        only_winner_counts = nearest_wins and not reads_distances
        classes = []
        for fixed in second:
            last = self._responses[1]
            classes.append(
                Classes(fixed.in_use, self._copy(fixed.in_use.T), last.outputs, last.errors)
            )
        return OneLayer(
            inputs=_delayed_inputs(signals, source, delays),
            ones=self._copy(np.ones((self._block, 1))),
            function=function,
            transfer=layer.transfer,
            has_threshold=has_threshold(layer),
            screens=[new_screen(own.in_use, self.allocate)] if only_winner_counts else [],
            marks_winners=bool(self.teachers) or self.course.kinds != {kinds.BATCH_MAP},
            weights=own.in_use,
            bias=(biases[0].in_use if biases else self.allocate(1, layer.size))[0],
            weight_part=own.part,
            bias_parts=[bias.part for bias in biases],
            classes=classes,
            teachers=list(self.teachers.values()),
            response=response,
        )

    def _any_graph(self, training: Examples) -> AnyGraph:
        course, graph, signals = self.course, self.course.graph, self.examples.signals
        derivative = None
        if course.kinds & kinds.NEED_GRADIENTS:
            derivative = Derivative(truncated=True, dot_products_only=course.dot_products_only)
        workspace = make_workspace(graph, signals.steps, signals.series, self.allocate, derivative)
        for signal, given in zip(workspace.inputs, signals.inputs, strict=True):
            signal.rows[:] = given.T
        for signal, given in zip(workspace.layer_signals, signals.layer_states, strict=False):
            signal.rows[: given.shape[1]] = given.T
        parts = [self._add_parameter(link.weights, link.gradient).part for link in workspace.links]
        layers = []
        for number in graph.order:
            neurons = workspace.layers[number]
            own_parts = [parts[link.number] for link in neurons.links]
            teachers = [self.teachers[number]] if number in self.teachers else []
            layers.append(any_graph.Layer(neurons, self._responses[number], own_parts, teachers))
        factors = self._slope_factors(training) if derivative else _NO_NUMBERS
        network = AnyGraph(workspace, layers, factors, course.slopes_follow_map)
        network.follow_weights()
        return network

    def _slope_factors(self, training: Examples) -> Floats:
        """For each sample, the factor of its losses in the performance of its own update."""
        course, signals = self.course, training.signals
        factors = np.zeros((self.examples.signals.steps, self.examples.signals.series))
        own = factors[: signals.steps, : signals.series]
        own[:] = 1.0 - course.objective.regularization
        summed = course.conventions.summed_absolute_gradient and self.loss == losses.ABSOLUTE
        if course.objective.mean and not summed:
            known = np.count_nonzero(training.targets == training.targets, axis=0)
            together = {TOGETHER: (0, 1), STEP_BY_STEP: (1,)}.get(course.order, (0,))
            own /= np.maximum(known.reshape(own.shape).sum(together, keepdims=True), 1)
        return factors.ravel()

    def _data_set(self, examples: Examples, first_series: int, compares: bool) -> DataSet:
        signals, targets, objective = examples.signals, examples.targets, self.course.objective
        data = DataSet(first_series, signals.series, signals.steps, 0.0, 1.0, 1.0)
        if compares:
            error_weights, entries = formulas.known_weights(targets, examples.error_weights)
            data.data_share, data.divisor, _ = formulas.shares(objective, entries, 1)
            if objective.output_map is not None:
                data.constant_loss = constant_loss_of(
                    self.loss, objective.output_map, targets, error_weights
                )
        return data

    def _driver(self, records_outputs: bool) -> Driver:
        course, objective, series = self.course, self.course.objective, self.sets[0].series
        penalized = sum(one.in_use.size for one in self._parameters if one.penalized)
        _, _, penalty = formulas.shares(objective, 1.0, penalized)
        decays = any(rule.settings.get("decay") for rule in course.rules)
        return Driver(
            order=course.order,
            parameters=self._parameters,
            training=self.sets[0],
            all_series=self.examples.signals.series,
            block=self._block,
            steps_add_up=not (decays or course.kinds & kinds.COUNT_UPDATES),
            learns_in_place=self._in_place,
            loss=self.loss,
            penalty=penalty,
            update_penalty=penalty if course.order == STEP_BY_STEP else penalty / self._steps,
            step_penalties=np.zeros(self._steps) if records_outputs and penalty else _NO_NUMBERS,
            draws=Draws(_NO_NUMBERS),
            shuffles=[Shuffle(np.empty(series), np.empty(2 * series, np.int64))]
            if course.order == SHUFFLED
            else [],
            error_correction=[],
            winner_learning=[],
            rows=np.arange(series, dtype=np.int64) if course.order >= IN_TURN else _NO_INDICES,
        )

    def use_tight_loop(self, collects_losses: bool) -> None:
        """Give the driver a tight loop, if one can serve this run."""
        driver, layer, data = self.driver, self.network, self.driver.training
        if not (isinstance(layer, OneLayer) and self._in_place) or len(driver.step_penalties):
            return
        records_outputs = any(len(teacher.recorded) for teacher in layer.teachers)
        driver.error_correction = tight_loops.error_correction(layer, self.allocate)
        driver.winner_learning = tight_loops.winner_learning(
            layer, collects_losses or records_outputs
        )
        if driver.order == STEP_BY_STEP:
            driver.rows = np.arange(0, data.steps * driver.all_series, driver.all_series, np.int64)


def _delayed_inputs(signals: Signals, source: int, delays: tuple[int, ...]) -> Floats:
    """A row for each sample, with what it reads at each delay side by side."""
    signal = signals.inputs[source]
    if signals.series == 1 and len(delays) == delays[-1] - delays[0] + 1 > 1:
        # With the steps in reverse, each row is a window on one array, and nothing is repeated.
        newest_first = np.ascontiguousarray(signal.T[::-1]).ravel()
        windows = sliding_window_view(newest_first, len(signal) * len(delays))[:: len(signal)]
        return windows[delays[0] : delays[0] + signals.steps][::-1]
    taps = [signals.delayed(signal, delay).T for delay in delays]
    return np.ascontiguousarray(taps[0] if len(taps) == 1 else np.hstack(taps))
