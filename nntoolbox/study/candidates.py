"""From a comparison's arguments to the networks that it trains."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.messages import NotSupportedError, did_you_mean, warn
from nntoolbox.session import current_session, separate_session
from nntoolbox.streams import Stream
from nntoolbox.study.data_division import (
    HeldOut,
    Pair,
    Samples,
    checked_pair,
    divided,
    folded,
    known_samples,
)
from nntoolbox.study.scores import codes_classes
from nntoolbox.study.sensitivity import STEP_FUNCTIONS
from nntoolbox.toolbox import releases
from nntoolbox.toolbox.arguments import as_fields, as_names, as_whole, as_wholes, split_rows
from nntoolbox.toolbox.arguments.function_names import function_name
from nntoolbox.toolbox.arguments.name_value import in_any_case
from nntoolbox.toolbox.constructors.feedforward import newff
from nntoolbox.toolbox.data.arithmetic import minmax
from nntoolbox.toolbox.model.choices import DEFAULTS, choose, group_of, in_force, store
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.model.initialisers import uniforms_needed
from nntoolbox.toolbox.model.labels import keep_names, row_labels
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.network.configuration import fit_to_data
from nntoolbox.toolbox.trainers.trainer_table import METHODS, RULE_TRAINERS
from nntoolbox.toolbox.training.diagnosis import check_reach
from nntoolbox.toolbox.training.samples import Arguments, read_samples
from nntoolbox.values.networks import is_network

Hidden = int | tuple[int, ...]
Maker = Callable[..., Network]  # from the hidden size
TrainParam = Mapping[str, float | str | Mapping[str, float | str]]


class Candidate(NamedTuple):
    """One trainer on one shape of network, and in cross-validation on one fold."""

    hidden: Hidden
    net: Network  # configured, and with no division of its own
    measure: str  # the performance function in which its errors are reported
    unit: float  # how many times larger its own performance function is
    seconds: float  # the estimated time of a run that takes all its epochs
    fold: int = 0  # from 1, or 0 without cross-validation
    test_targets: Floats = np.zeros((1, 0))

    @property
    def model(self) -> Model:
        return model_of(self.net, "compare")

    def parameter(self, name: str) -> float:
        return float(in_force(self.model, "train", "compare")[name])


def size_label(hidden: Hidden) -> str:
    """A hidden size as text. Two layers are "8x4", since a spreadsheet makes a date of "8-4"."""
    if isinstance(hidden, int):
        return str(hidden)
    return "x".join(map(str, hidden)) or "0"


def hidden_sizes(hidden: int | Iterable[int | Sequence[int]], caller: str) -> list[Hidden]:
    """Each entry is the size of one hidden layer, or lists those of several."""
    entries: Iterable[object] = [hidden]
    if isinstance(hidden, np.ndarray):
        entries = np.atleast_1d(hidden)
    elif isinstance(hidden, Iterable) and not isinstance(hidden, str):
        entries = hidden
    shapes = [tuple(as_wholes(entry, caller, "a hidden size")) for entry in entries]
    if not shapes:
        raise ValueError(f"{caller}: hidden is empty. Give sizes, as in hidden=[5, 10].")
    return [shape[0] if len(shape) == 1 else shape for shape in dict.fromkeys(shapes)]


class Experiment:
    """The data, the settings and the random numbers that all candidates of a study share."""

    def __init__(
        self,
        caller: str,
        p: ArrayLike,
        t: ArrayLike,
        *,
        validation: HeldOut,
        test: HeldOut,
        folds: int | None = None,
        trainers: str | Sequence[str],
        network: Network | Maker | None,
        train_param: TrainParam | None,
        seed: int | None,
    ) -> None:
        self.caller, self._network = caller, network
        self._whole, self._names = checked_pair(p, t, caller), (row_labels(p), row_labels(t))
        self._validation, self._test, self._folds = validation, test, folds
        if folds is not None and test is not None:
            raise ValueError(
                f"{caller}: give folds or test, not both. Each fold is the test set in turn."
            )
        self._release = current_session().release
        self._seed = None if seed is None else as_whole(seed, caller, "seed")
        if (self._seed or 0) >= 2**32:
            raise ValueError(f"{caller}: the seed must be below 2**32, not {seed}.")
        names = as_names(trainers, caller, "trainers")
        if not names:
            raise ValueError(f'{caller}: no trainer is named. Give some, such as ["trainrp"].')
        what = f"{caller}: a trainer"
        self.trainers = list(dict.fromkeys(function_name(name, METHODS, what) for name in names))
        self._train_param = dict(as_fields(train_param, caller, "train_param"))
        self.sets: dict[int, Samples] = {}  # by `Candidate.fold`, once the first network is made

    def stream(self, candidate: Candidate) -> Stream:
        """The numbers from which a candidate's starts are made, one after another."""
        if self._seed is None:
            return Stream.startup(candidate.model.release.modern)
        return Stream.twister(self._seed)

    def candidates(self, hidden: Hidden | None) -> list[Candidate]:
        """Every trainer and fold on this shape, or on the shape of the network that was given."""
        is_first, candidates = not self.sets, []
        with self._apart():
            if is_first:
                model = self._made(hidden, self._whole)
                _require_comparable(model, self.caller)
                self._divide(model)
                self._report_unused(model)
            for fold, samples in self.sets.items():
                model = self._made(hidden, samples.training)
                choose(model, "divide", "")
                self._keep_names(model)
                if fold and (model.prepare or model.finish):
                    _refit_processing(model, samples.training, self.caller)
                candidates += [self._candidate(model, name, fold) for name in self.trainers]
        model = candidates[0].model
        if not uniforms_needed(model):
            raise ValueError(
                f"{self.caller}: init draws no random numbers for this network, so all its starts "
                "would be the same. Check its initFcn, and those of its layers."
            )
        if is_first:
            check_reach(model, self.sets[candidates[0].fold].training[1], self.caller)
        return candidates

    def _divide(self, model: Model) -> None:
        whole, seed = self._whole, self._seed or 0
        if self._folds is None:
            self.sets = {0: divided(whole, self._validation, self._test, model, seed, self.caller)}
        else:
            sets = folded(whole, self._folds, self._validation, model, seed, self.caller)
            self.sets = dict(enumerate(sets, 1))

    def _keep_names(self, model: Model) -> None:
        """Give the network the names of the rows, if the data came in data frames."""
        net, (input_names, output_names) = Network(model), self._names
        if input_names:
            keep_names(net, "input", input_names)
        if output_names:
            keep_names(net, "output", output_names)
            if len(output_names) > 1 and codes_classes(self._whole[1]):
                keep_names(net, "class", output_names)

    @contextmanager
    def _apart(self) -> Iterator[None]:
        with separate_session():
            if self._release is not None:
                releases.use_release(self._release.name)
            releases.nntwarn("off")
            yield

    def _made(self, hidden: Hidden | None, data: Pair) -> Model:
        if is_network(self._network):
            net = self._network
        elif callable(self._network):
            net = self._network(hidden)
            if not is_network(net):
                raise TypeError(
                    f"{self.caller}: network(hidden) must return a network, "
                    f"not {type(net).__name__}."
                )
        elif self._network is None:
            sizes = [*np.atleast_1d(hidden or ()).tolist(), len(data[1])]
            net = newff(minmax(data[0]), sizes, ["tansig"] * (len(sizes) - 1) + ["purelin"])
        else:
            raise TypeError(
                f"{self.caller}: network must be a network, or a function of the hidden size "
                f"such as fitnet, not {type(self._network).__name__}."
            )
        return model_of(net, self.caller).copy()

    def _candidate(self, template: Model, trainer: str, fold: int) -> Candidate:
        model, measure, samples = template.copy(), template.performance, self.sets[fold]
        choose(model, "train", trainer)
        group, parameters = group_of(model, "train"), model.train_parameters
        shared = {**_changed_parameters(template), **self._train_param}
        wanted = {name: value for name, value in shared.items() if in_any_case(name, parameters)}
        key = in_any_case(trainer, self._train_param) or trainer
        own = as_fields(self._train_param.get(key), self.caller, f"train_param[{key!r}]")
        for name, value in {**wanted, **own}.items():
            parameters = group.edited(parameters, in_any_case(name, parameters) or name, value)
        store(model, "train", parameters)
        unit = self._convert_to_sum(model, samples)
        job = samples.job(Network(model))
        sizes = tuple(layer.size for layer in model.layers[:-1])
        hidden = sizes[0] if len(sizes) == 1 else sizes
        targets = samples.training[1][:, :0]
        if samples.test:
            names = "the test set's p", "the test set's t"
            read_samples(job.model, Arguments(*samples.test), self.caller, names)
            targets = known_samples(job.model, samples.test)[1]
        seconds = job.engine.estimated_seconds
        return Candidate(hidden, Network(job.model), measure, unit, seconds, fold, targets)

    def _convert_to_sum(self, model: Model, samples: Samples) -> float:
        """Keep the goal's meaning for a trainer that knows only sse, and give the factor."""
        allowed = model.release.jacobian_performances.get(model.trainer)
        if not allowed or model.performance in allowed:
            return 1.0
        if model.performance != "mse":
            raise ValueError(
                f"{self.caller}: {model.trainer} cannot minimise {model.performance}, so its "
                "errors could not be compared. Leave it out, or set net.performFcn = 'mse'."
            )
        unit = float(np.count_nonzero(~np.isnan(samples.training[1])))
        parameters = in_force(model, "train", self.caller)
        choose(model, "perform", allowed[0])
        store(model, "train", {**parameters, "goal": parameters["goal"] * unit})
        return unit

    def _report_unused(self, model: Model) -> None:
        defaults = model.release.trainer_defaults
        known = {name for trainer in self.trainers for name in defaults[trainer]}
        known |= {"showWindow", "showCommandLine"}
        others = {name for fields in defaults.values() for name in fields} | set(METHODS)
        for name in self._train_param:
            if not in_any_case(name, {*known, *self.trainers}):
                if in_any_case(name, others):
                    hint = ""
                else:
                    hint = did_you_mean(name, sorted(known))
                warn(
                    f"{self.caller}: train_param[{name!r}] is ignored, since it is no parameter "
                    f"of {' or '.join(self.trainers)}.{hint}"
                )


def _require_comparable(model: Model, caller: str) -> None:
    """Refuse the kinds of network that the trainers do not apply to."""
    steps = [layer.transfer for layer in model.layers if layer.transfer in STEP_FUNCTIONS]
    if model.wiring.has_memory:
        kind = "a network with delays"
        advice = "Give a fitnet the delayed values as its inputs, a row for each."
    elif steps and model.trainer in RULE_TRAINERS:
        kind = "a perceptron, a competitive layer, a map or an LVQ network"
        advice = f"The trainers need a gradient, and {steps[0]} has none. Use patternnet."
    elif not model.trainer and model.weight_vector().any() and not uniforms_needed(model):
        kind = "a designed network, such as newrb, newgrnn, newpnn or newlind makes,"
        advice = "It has no trainer and no random start. Use fitnet or patternnet."
    else:
        return
    raise NotSupportedError(f"{caller}: {kind} is not supported. {advice}")


def _refit_processing(model: Model, training: Pair, caller: str) -> None:
    """Fit the network's scaling to this fold's training samples.

    The scaling that it came with may have seen the fold's test samples.
    """
    inputs = split_rows(training[0], model.input_sizes)
    targets = split_rows(training[1], model.output_sizes)
    by_layer = dict(zip(model.outputs, targets, strict=True))
    fit_to_data(model, dict(enumerate(inputs, 1)), by_layer, caller)


def _changed_parameters(model: Model) -> Mapping[str, object]:
    defaults = DEFAULTS[model.release.name]["train"].get(model.trainer, {})
    return {
        name: value
        for name, value in model.train_parameters.items()
        if name in defaults and value != defaults[name]
    }
