"""The trainers that apply each weight's own learning function: trainb, trainc and the rest."""

from dataclasses import replace
from math import inf, isfinite, nan
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.general.unknowns import left_out
from nntoolbox.engine.graph import Floats
from nntoolbox.engine.rules.driver import epochs, presentation
from nntoolbox.engine.rules.reuse import training_for
from nntoolbox.engine.rules.task import LearningTask
from nntoolbox.engine.rules.training import Measurement, epoch_seconds
from nntoolbox.engine.signals import Examples
from nntoolbox.engine.task import Limits, Observer, Result, Stop
from nntoolbox.messages import warn
from nntoolbox.toolbox.arguments import as_matrix, is_empty
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.trainers.trainer_table import Method
from nntoolbox.toolbox.training import diagnosis
from nntoolbox.toolbox.training.job import TrainingJob
from nntoolbox.toolbox.training.record import PERFORMANCES
from nntoolbox.toolbox.training.rule_task import is_supervised, stream_for, task_for
from nntoolbox.toolbox.training.samples import Arguments
from nntoolbox.toolbox.training.sets import Sets, only_columns

_ORDERS = {
    "trainb": presentation.TOGETHER,
    "trainbu": presentation.TOGETHER,
    "trainbuwb": presentation.TOGETHER,
    "trains": presentation.STEP_BY_STEP,
    "trainc": presentation.IN_TURN,
    "trainr": presentation.WITH_REPLACEMENT,  # but SHUFFLED in toolbox 4
    "trainru": presentation.SHUFFLED,
}
_JUDGE_EPOCHS = ("trainb", "trainr")  # these find the best epoch, and stop on validation


class RuleEngine(NamedTuple):
    """A task with its data, ready to run from any weights."""

    model: Model
    task: LearningTask
    sets: list[Examples | None]
    limits: Limits
    measurement: Measurement

    @property
    def estimated_seconds(self) -> float:
        samples = sum(one.signals.columns for one in self.sets if one)
        return epoch_seconds(self.task, samples) * (self.limits.epochs + 1)

    def run(self, weights: Floats, observer: Observer | None = None) -> Result:
        with training_for(self.task, self.sets, weights, self.measurement) as training:
            result = training.run(self.limits, stream_for(self.model), observer)
        if self.model.trainer in _JUDGE_EPOCHS:
            return result
        # The others report a best epoch too, though they never look for one.
        unmeasured = self.measurement.measure == epochs.UNMEASURED
        return replace(result, best_epoch=len(result.history["epoch"]) - 1 if unmeasured else 0)


class RuleJob(TrainingJob):
    """Everything that `train` does before the first epoch of such a trainer."""

    def __init__(
        self,
        net: Network,
        data: Arguments,
        validation: Arguments | None = None,
        test: Arguments | None = None,
    ) -> None:
        self._whole_model = model_of(net, "train").copy()
        self.parameters = in_force(self._whole_model, "train", "train")
        model = self.model = self._whole_model.with_targets_as_outputs()
        self.method, self.is_supervised = Method(""), is_supervised(model)
        if (validation or test) and not model.release.modern and model.trainer != "trainb":
            warn(f"train: {model.trainer} ignores the validation and test sets. trainb uses them.")
            validation = test = None
        if not (self.is_supervised or self._measures() or is_empty(data.t)):
            warn("train: this network learns without targets, so t is ignored. Use train(net, p).")
            data = data._replace(t=None)
        _check_class_targets(model, data.t)
        self.sets = Sets(model, data, validation, test, needs_targets=self.is_supervised)
        self.engine = self.new_engine()

    def new_engine(self) -> RuleEngine:
        model, parameters, order = self.model, self.parameters, _ORDERS[self.model.trainer]
        if order == presentation.WITH_REPLACEMENT and not model.release.modern:
            order = presentation.SHUFFLED
        task = task_for(model, order, "train")
        sets = self._known_sets(task)
        validates = sets[1] is not None and model.trainer in _JUDGE_EPOCHS
        limits = Limits(
            epochs=float(parameters["epochs"]),
            goal=float(parameters.get("goal", nan)),
            min_gradient=float(parameters.get("min_grad", nan)),
            max_failures=float(parameters["max_fail"]) if validates else inf,
            seconds=float(parameters["time"]),
        )
        measure = epochs.SIMULATED if self._measures() else epochs.UNMEASURED
        if self._measures() and order != presentation.TOGETHER and not model.release.modern:
            measure = epochs.COLLECTED
        returns_best = model.trainer == "trainb" and (validates or model.release.modern)
        measurement = Measurement(
            measure, returns_best and self._measures(), not model.release.modern
        )
        return RuleEngine(model, task, sets, limits, measurement)

    def stop_message(self, stop: Stop) -> str:
        return self.model.release._replace(unmet_goal="").stop_message(stop, self.model.trainer)

    def series_names(self) -> tuple[str, ...]:
        trainer = self.model.trainer
        if not self.model.release.full_record:
            if trainer == "trainb":
                return ("epoch", *PERFORMANCES)
            return ("epoch", "perf")
        if trainer in _JUDGE_EPOCHS:
            return ("epoch", "time", *PERFORMANCES, "val_fail")
        if "goal" in self.parameters:
            return ("epoch", "time", *PERFORMANCES)
        return ("epoch", "time")

    def check_reach(self) -> None:
        if self.is_supervised:
            super().check_reach()

    def check_outcome(self, result: Result) -> None:
        first, last = (result.history["performance"].item(place) for place in (0, -1))
        grew = self.is_supervised and last > diagnosis.DIVERGED * first > 0
        is_linear = any(link.learner == "learnwh" for link in self.model.links.values())
        if np.isfinite(result.last_tried).all() and not (grew and is_linear):
            return
        if isfinite(first):
            errors = f", from an error of {first:g} to {last:g}"
        else:
            errors = ""
        advice = "Lower each learnParam.lr, or scale the data."
        if is_linear:
            advice = "Give newlin or linearlayer a lower rate, such as maxlinlr(p, 'bias')."
        warn(f"train: {self.model.trainer} diverged{errors}. {advice}")

    def _measures(self) -> bool:
        return bool(self.model.performance) and "goal" in self.parameters

    def _known_sets(self, task: LearningTask) -> list[Examples | None]:
        """The three sets, without what NaN inputs would spoil."""
        sets, model = self.sets, self.model
        training, is_divided = sets.training, sets.validation or sets.test
        if model.release.modern and not is_divided:
            training = sets.whole  # a sequence stays one sample, even without delays
        given = [training, sets.validation, sets.test]
        if not model.wiring.has_memory and training.signals.steps == 1:
            given = [one and _with_known_inputs(one) for one in given]
            if given[0] is None:
                raise ValueError("train: every training sample has NaN in p.")
            return given
        if not self.is_supervised and any(np.isnan(one).any() for one in training.signals.inputs):
            raise ValueError("train: the sequence p has NaN. Remove such steps, or fill them in.")
        return left_out(task.graph, task.objective.output_map, given)


def _check_class_targets(model: Model, t: Any) -> None:
    """An LVQ network needs a row for each class, but is often given the classes' numbers."""
    is_quantizer = any(link.learner in ("learnlv1", "learnlv2") for link in model.links.values())
    if not is_quantizer or is_empty(t) or len(as_matrix(t, "train", "t")) > 1:
        return
    advice = "an LVQ network needs a row of t for each class, but t has one row. Pass ind2vec(t)."
    if not any(model.output_sizes):
        warn(f"train: the network will always give 1, because {advice}")
    elif model.output_sizes[0] > 1 and np.size(t) != model.output_sizes[0]:
        raise ValueError(f"train: {advice}")


def _with_known_inputs(examples: Examples) -> Examples | None:
    unknown = np.zeros(examples.signals.columns, dtype=bool)
    for signal in examples.signals.inputs:
        unknown |= np.isnan(signal).any(axis=0)
    if not unknown.any():
        return examples
    if unknown.all():
        return None
    return only_columns(examples, np.flatnonzero(~unknown))
