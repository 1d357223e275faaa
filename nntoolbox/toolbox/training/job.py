"""One network and its data, checked and ready for the engine."""

from math import inf
from typing import Any

import numpy as np

from nntoolbox.engine.task import Dataset, Floats, Limits, Result, Stop
from nntoolbox.engine.training import Training
from nntoolbox.messages import warn
from nntoolbox.streams import session
from nntoolbox.toolbox import division, performance
from nntoolbox.toolbox.methods import METHODS, PARAMETERS
from nntoolbox.toolbox.model.checks import divide_mode
from nntoolbox.toolbox.model.choices import choose, in_force
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.parameters import Parameters
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.record import TrainingRecord, make_record
from nntoolbox.toolbox.training.samples import Split, checked_samples, dataset, ensure_configured

_NO_COLUMNS = np.zeros(0, dtype=np.intp)


class TrainingJob:
    """Everything that `train` does before its first epoch, so that many starts can share it.

    It configures a copy of the network if need be, and divides the samples, and both draw from
    the random stream. `validation` and `test` are pairs of inputs and targets that take the place
    of the network's own division.
    """

    def __init__(
        self,
        net: Network,
        p: Any,
        t: Any,
        validation: tuple[Any, Any] | None = None,
        test: tuple[Any, Any] | None = None,
        error_weights: Any = None,
        threads: int | None = None,
        tier: str | None = None,
    ) -> None:
        model = self.model = model_of(net, "train").copy()
        self.parameters = in_force(model, "train", "train")
        self.method = METHODS[model.trainer]
        settings = _settings(self.parameters)
        _match_performance(model)
        perform_parameters = in_force(model, "perform", "train")
        self.inputs, self.targets = checked_samples(model, p, t, "train")
        self.sets_given = validation is not None or test is not None
        divide_parameters = {} if self.sets_given else in_force(model, "divide", "train")
        ensure_configured(model, self.inputs, self.targets, "train")

        if self.sets_given:
            inputs, targets, split = self._joined(validation, test)
        else:
            inputs, targets = self.inputs, self.targets
            split = self._divided(divide_parameters)
        if self.parameters["max_fail"] == 0:  # trainbr, which then has no use for validation
            split = Split(np.union1d(split.train, split.validation), _NO_COLUMNS, split.test)
        self.split, self.sample_count = split, inputs.shape[1]

        weights = performance.error_weights(
            model.performance,
            perform_parameters,
            model.output.range,
            error_weights,
            targets.shape,
            "train",
        )
        whole = Dataset(inputs, targets, weights)
        self._training = dataset(model, whole, split.train)
        self._require_samples()
        held_out = [dataset(model, whole, one) if len(one) else None for one in split[1:]]
        self._objective = performance.objective(
            model.performance, perform_parameters, model.output.output_map()
        )
        self._options: dict[str, Any] = {
            "method": self.method.engine_name,
            "settings": settings,
            "limits": _limits(self.parameters, validates=held_out[0] is not None),
            "conventions": model.release.conventions_for(model.trainer),
            "validation": held_out[0],
            "test": held_out[1],
            "learned": model.wiring.learned,
            "threads": threads,
            "tier": tier,
        }
        self.engine = self.new_engine()

    def new_engine(self) -> Training:
        """An engine of its own for another thread."""
        architecture = self.model.wiring.architecture
        return Training(architecture, self._objective, self._training, **self._options)

    def network(self, result: Result, record: TrainingRecord | None = None) -> Network:
        return Network(self.model.copy(result.weights.copy()), record)

    def record(self, result: Result) -> TrainingRecord:
        return make_record(self, result)

    def stop_message(self, stop: Stop) -> str:
        return self.model.release.stop_message(stop, self.model.trainer)

    def _divided(self, parameters: Parameters) -> Split:
        function, count = self.model.choices["divide"].function, self.inputs.shape[1]
        if not function or divide_mode(self.model.divide_mode, "train: divideMode") == "none":
            return Split(np.arange(count), _NO_COLUMNS, _NO_COLUMNS)
        if self.model.release.modern:
            session.expect_modern()  # for a loaded network, which no constructor has announced
        return Split(*division.divide(function, count, parameters, self.model.release))

    def _joined(
        self, validation: tuple[Any, Any] | None, test: tuple[Any, Any] | None
    ) -> tuple[Floats, Floats, Split]:
        """The three sets side by side."""
        sets = [(self.inputs, self.targets)]
        for pair, name in ((validation, "VV"), (test, "TV")):
            if pair is None:
                sets.append((self.inputs[:, :0], self.targets[:, :0]))
            else:
                sets.append(checked_samples(self.model, *pair, "train", (f"{name}.P", f"{name}.T")))
        inputs, targets = (np.hstack(side) for side in zip(*sets, strict=True))
        ends = np.cumsum([one.shape[1] for one, _ in sets])
        return inputs, targets, Split(*np.split(np.arange(ends[-1]), ends[:-1]))

    def _require_samples(self) -> None:
        if not len(self.split.train):
            function = self.model.choices["divide"].function
            field = "trainInd" if function == "divideind" else "trainRatio"
            raise ValueError(
                f"train: {function} leaves none of the {self.sample_count} samples for training. "
                f"Set net.divideParam.{field}, or net.divideFcn = '' to train on all."
            )
        targets = self._training.targets
        if not targets.size or (targets[0, 0] != targets[0, 0] and np.isnan(targets).all()):
            raise ValueError("train: every training sample has NaN in p, or only NaN in t.")
        if not self.model.wiring.learning:
            raise ValueError("train: learn is off for every weight and bias, so none can change.")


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

        settings["search"] = BACKTRACKING if parameters["searchFcn"] == "srchbac" else CHARALAMBOUS
    return settings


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
