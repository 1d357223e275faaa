"""Lay out the records with which the driver trains a network."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from nntoolbox.engine import formulas
from nntoolbox.engine.graph import Floats, join
from nntoolbox.engine.objective import constant_loss_of
from nntoolbox.engine.primitives import Indices
from nntoolbox.engine.rules.driver.general_network import GeneralNetwork
from nntoolbox.engine.rules.driver.presentation import (
    IN_TURN,
    SHUFFLED,
    STEP_BY_STEP,
    TOGETHER,
    DataSet,
    Driver,
)
from nntoolbox.engine.rules.formulas import constants
from nntoolbox.engine.rules.layout import tight_loops
from nntoolbox.engine.rules.layout.networks import (
    NetworkClass,
    lay_out_general_network,
    lay_out_single_layer,
)
from nntoolbox.engine.rules.layout.shared_records import SharedRecords
from nntoolbox.engine.rules.random_numbers.uniforms import Shuffle, Uniforms
from nntoolbox.engine.rules.shortcuts.single_layer import SingleLayer
from nntoolbox.engine.rules.task import LearningTask, side_by_side
from nntoolbox.engine.signals import Examples

_NO_NUMBERS, _NO_INDICES = np.zeros(0), np.zeros(0, np.int64)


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
        task: LearningTask,
        sets: Sequence[Examples],
        initial_weights: Floats,
        network_class: NetworkClass,
        compiled: bool,
        compares: bool = True,
        records_outputs: bool = False,
    ) -> None:
        self.task, self.examples = task, side_by_side(task.graph, sets)
        shared = SharedRecords(task, self.examples, sets[0].signals, initial_weights, compiled)
        self._shared = shared
        if compares:
            shared.add_criteria(records_outputs)
        self.network: SingleLayer | GeneralNetwork
        if network_class is SingleLayer:
            self.network = lay_out_single_layer(shared)
        else:
            self.network = lay_out_general_network(shared, sets[0])
        starts = accumulate((one.signals.series for one in sets), initial=0)
        self.sets = [self._data_set(*pair, compares) for pair in zip(sets, starts, strict=False)]
        self.driver = self._driver(records_outputs)

    def refill(self, examples: Examples, weights: Floats) -> None:
        """Put in other weights and another training set, of the same sizes.

        `reuse.layout_key` says what else must be the same.
        """
        blocks = self.task.graph.split(weights)
        for parameter, given in zip(self._shared.parameters, blocks, strict=True):
            parameter.in_use[:] = parameter.state.learned[:] = given.T
            parameter.whole_gradient[:] = 0.0
        for fill in self._shared.fillers:
            fill(examples)
        self.network.follow_weights()

    def weights(self, best: bool = False) -> Floats:
        """The weight vector now, or at the best epoch."""
        return join([(one.best if best else one.in_use).T for one in self._shared.parameters])

    def outputs(self) -> Floats:
        """The latest outputs for each sample, in the user's units."""
        recorded = [criterion.recorded.T for criterion in self._shared.criteria.values()]
        made = np.concatenate([np.zeros((0, self.examples.signals.columns)), *recorded])
        output_map = self.task.objective.output_map
        if output_map is None:
            return made
        whole = np.repeat(output_map.offset[:, None], made.shape[1], axis=1)
        whole[output_map.rows] = made
        return whole

    def layer_states(self) -> tuple[Floats, ...]:
        """The layers' outputs in the last steps, with which a later run goes on."""
        kept = self.task.graph.layer_delay * self.examples.signals.series
        if not kept or not isinstance(self.network, GeneralNetwork):
            return ()
        return tuple(one.rows[-kept:].T.copy() for one in self.network.workspace.layer_signals)

    def _data_set(self, examples: Examples, first_series: int, compares: bool) -> DataSet:
        signals, targets, objective = examples.signals, examples.targets, self.task.objective
        data = DataSet(first_series, signals.series, signals.steps, 0.0, 1.0, 1.0)
        if compares:
            error_weights, entries = formulas.known_weights(targets, examples.error_weights)
            data.data_share, data.divisor, _ = formulas.shares(objective, entries, 1)
            if objective.output_map is not None:
                data.constant_loss = constant_loss_of(
                    self._shared.loss, objective.output_map, targets, error_weights
                )
        return data

    def _driver(self, records_outputs: bool) -> Driver:
        task, objective, series = self.task, self.task.objective, self.sets[0].series
        penalized = sum(one.in_use.size for one in self._shared.parameters if one.penalized)
        _, _, penalty = formulas.shares(objective, 1.0, penalized)
        decays = any(rule.settings.get("decay") for rule in task.rules)
        shuffles = []
        if task.order == SHUFFLED:
            shuffles.append(Shuffle(np.empty(series), np.empty(2 * series, np.int64)))
        has_penalties = records_outputs and penalty
        return Driver(
            network=self.network,
            order=task.order,
            parameters=self._shared.parameters,
            training=self.sets[0],
            all_series=self.examples.signals.series,
            block=self._shared.block,
            steps_add_up=not (decays or task.kinds & constants.COUNT_UPDATES),
            learns_in_place=self._shared.learns_in_place,
            loss=self._shared.loss,
            penalty=penalty,
            update_penalty=penalty if task.order == STEP_BY_STEP else penalty / self.sets[0].steps,
            step_penalties=np.zeros(self.sets[0].steps) if has_penalties else _NO_NUMBERS,
            uniforms=Uniforms(_NO_NUMBERS),
            shuffles=shuffles,
            error_correction=[],
            competitive_learning=[],
            long_batch=[],
            rows=np.arange(series, dtype=np.int64) if task.order >= IN_TURN else _NO_INDICES,
        )

    def use_tight_loop(self, collects_losses: bool, compiled: bool) -> None:
        """Give the driver a tight loop, if one can serve this run."""
        driver, layer, shared = self.driver, self.network, self._shared
        if not isinstance(layer, SingleLayer) or len(driver.step_penalties):
            return
        if driver.order == TOGETHER and compiled:
            driver.long_batch = tight_loops.long_batch(layer, shared, self._training_rows())
        if driver.learns_in_place:
            driver.error_correction = tight_loops.error_correction(layer, shared)
            driver.competitive_learning = tight_loops.competitive_learning(
                layer, shared, collects_losses
            )
        if driver.order < IN_TURN and (driver.error_correction or driver.competitive_learning):
            driver.rows = self._training_rows()

    def _training_rows(self) -> Indices:
        data, all_series = self.driver.training, self.driver.all_series
        rows = np.arange(data.steps * all_series, dtype=np.int64)
        return rows.reshape(data.steps, all_series)[:, : data.series].ravel()
