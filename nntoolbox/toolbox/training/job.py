"""One network and its data, checked and ready for the engine."""

from math import inf
from typing import Protocol

import numpy as np

from nntoolbox.engine.memory import require_room
from nntoolbox.engine.routing import Derivative, GraphOptimizer
from nntoolbox.engine.task import Floats, Limits, Observer, Result, Stop
from nntoolbox.messages import warn
from nntoolbox.toolbox.functions import performance
from nntoolbox.toolbox.model.caching import remembered
from nntoolbox.toolbox.model.choices import choose, in_force, require_chosen
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.parameters import Parameters
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.trainers.trainer_table import METHODS, PARAMETERS, engine_class
from nntoolbox.toolbox.training import diagnosis
from nntoolbox.toolbox.training.record import PERFORMANCES, TrainingRecord, make_record
from nntoolbox.toolbox.training.samples import Arguments
from nntoolbox.toolbox.training.sets import Sets


class Runner(Protocol):
    @property
    def estimated_seconds(self) -> float: ...

    def run(self, weights: Floats, observer: Observer | None = None) -> Result: ...


class TrainingJob:
    """Everything that `train` does before its first epoch, so that many starts can share it.

    It configures a copy of the network if need be, and divides the samples, and both draw from
    the random stream. `validation` and `test` take the place of the network's own division.
    """

    def __init__(
        self,
        net: Network,
        data: Arguments,
        validation: Arguments | None = None,
        test: Arguments | None = None,
        threads: int | None = None,
        engine: str | None = None,
    ) -> None:
        whole = self._whole_model = model_of(net, "train").copy()
        require_chosen(whole, "train", "train", "trainlm")
        require_chosen(whole, "perform", "train", "mse")
        parameters = self.parameters = in_force(whole, "train", "train")
        _match_performance(whole)
        model = self.model = whole.with_targets_as_outputs()
        trainer = model.trainer
        self.method, settings = METHODS[trainer], _settings(parameters)
        validates = parameters["max_fail"] > 0  # trainbr has no use for validation otherwise
        sets = self.sets = Sets(model, data, validation, test, validates=validates)
        self._require_samples()
        _require_room(trainer, model.wiring.count)
        self.engine: Runner = GraphOptimizer(
            model.wiring.graph,
            _objective(model.performance, in_force(model, "perform", "train"), model.output_map()),
            sets.training,
            validation=sets.validation,
            test=sets.test,
            derivative=Derivative(model.truncates, not model.release.modern),
            learned=model.wiring.learned,
            complete=sets.are_complete,
            method=engine_class(trainer),
            settings=settings,
            limits=_limits(parameters, sets.validation is not None),
            conventions=model.release.conventions_for(trainer),
            threads=threads,
            engine=engine,
        )

    def network(self, result: Result, record: TrainingRecord | None = None) -> Network:
        return Network(self._whole_model.copy(result.weights.copy()), record)

    def record(self, result: Result) -> TrainingRecord:
        return make_record(self, result)

    def stop_message(self, stop: Stop) -> str:
        return self.model.release.stop_message(stop, self.model.trainer)

    def series_names(self) -> tuple[str, ...]:
        """The series of `tr`, in MATLAB's order."""
        own = self.method.series
        if not self.model.release.full_record:
            return ("epoch", *PERFORMANCES, *own)
        if self.method.uses_jacobian:
            return ("epoch", "time", *PERFORMANCES, own[0], "gradient", *own[1:], "val_fail")
        return ("epoch", "time", *PERFORMANCES, "gradient", "val_fail", *own)

    def check_reach(self) -> None:
        diagnosis.check_reach(self.model, self.sets.whole.targets, "train")

    def check_outcome(self, result: Result) -> None:
        diagnosis.check_outcome(self, result)

    def _require_samples(self) -> None:
        if not self.model.wiring.learning:
            raise ValueError("train: learn is off for every weight and bias, so none can change.")
        if self.sets.are_complete:
            return
        signals, targets, _ = self.sets.training
        known = ~np.isnan(targets).all(axis=0)
        if not self.model.wiring.has_memory:
            known &= ~np.isnan(np.concatenate(signals.inputs)).any(axis=0)
        if not known.any():
            raise ValueError("train: every training sample has NaN in p, or only NaN in t.")


def _require_room(trainer: str, weights: int) -> None:
    if weights > 1000:
        require_room(
            8 * engine_class(trainer).SQUARES * weights**2,
            f"train: this network has {weights:,} weights, and {trainer} needs matrices with a row "
            "and a column for each",
            "Set net.trainFcn = 'trainscg' or 'trainrp', which suit large networks, or use fewer "
            "inputs or neurons.",
        )


_objective = remembered(performance.objective)


@remembered
def _settings(parameters: Parameters) -> dict[str, float]:
    """A trainer's own parameters under the engine's names."""
    if "mu" in parameters and parameters["mu"] > parameters["mu_max"]:
        raise ValueError(
            f"train: trainParam.mu must be at most mu_max, {parameters['mu_max']:g}, "
            f"but it is {parameters['mu']:g}."
        )
    settings = {
        key: float(value)
        for name, value in parameters.items()
        if name in PARAMETERS and (key := PARAMETERS[name][1])
    }
    if "searchFcn" in parameters:
        from nntoolbox.engine.trainers.line_search import BACKTRACKING, CHARALAMBOUS

        if parameters["searchFcn"] == "srchbac":
            settings["search"] = BACKTRACKING
        else:
            settings["search"] = CHARALAMBOUS
    return settings


@remembered
def _limits(parameters: Parameters, validates: bool) -> Limits:
    return Limits(
        epochs=float(parameters["epochs"]),
        goal=float(parameters["goal"]),
        min_gradient=float(parameters["min_grad"]),
        max_failures=float(parameters["max_fail"]) if validates else inf,
        seconds=float(parameters["time"]),
    )


def _match_performance(model: Model) -> None:
    """Replace a performance function that the trainer cannot minimise, as MATLAB does."""
    allowed = model.release.jacobian_performances.get(model.trainer)
    if allowed and model.performance not in allowed:
        if model.performance != "mse":
            warn(
                f"train: {model.trainer} needs a sum of squares, so performFcn becomes "
                f"{allowed[0]!r} in place of {model.performance!r}. trainscg would keep it."
            )
        choose(model, "perform", allowed[0])
