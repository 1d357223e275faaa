"""From a comparison's arguments to the networks that take part in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.messages import did_you_mean, warn
from nntoolbox.session import current_session, separate_session
from nntoolbox.streams import Stream
from nntoolbox.study.samples import Pair, Samples, checked_pair, divided
from nntoolbox.toolbox import releases
from nntoolbox.toolbox.arguments import as_fields, as_names, as_whole, as_wholes
from nntoolbox.toolbox.arithmetic import minmax
from nntoolbox.toolbox.constructors.feedforward import newff
from nntoolbox.toolbox.methods import METHODS
from nntoolbox.toolbox.model.choices import DEFAULTS, choose, group_of, in_force, store
from nntoolbox.toolbox.model.core import Model, is_network, model_of
from nntoolbox.toolbox.model.initialisers import uniforms_needed
from nntoolbox.toolbox.names import function_name, in_any_case
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.diagnosis import check_reach
from nntoolbox.toolbox.training.samples import Arguments, read_samples

Hidden = int | tuple[int, ...]
Maker = Callable[[Any], Network]


class Entrant(NamedTuple):
    """One trainer on one shape of network."""

    hidden: Hidden
    net: Network  # configured, and with no division of its own
    measure: str  # the performance function in which its errors are reported
    unit: float  # how many times larger its own performance function is
    seconds: float  # the price of a run that takes all its epochs

    @property
    def model(self) -> Model:
        return model_of(self.net, "compare")

    def parameter(self, name: str) -> float:
        return float(in_force(self.model, "train", "compare")[name])


def hidden_sizes(hidden: Any, caller: str) -> list[Hidden]:
    """Each entry is the size of one hidden layer, or lists those of several."""
    entries = np.ravel(hidden) if isinstance(hidden, np.ndarray) and hidden.ndim < 2 else hidden
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        entries = [entries]
    shapes = [tuple(as_wholes(entry, caller, "a hidden size")) for entry in entries]
    if not shapes:
        raise ValueError(f"{caller}: hidden is empty. Give sizes, as in hidden=[5, 10].")
    return [shape[0] if len(shape) == 1 else shape for shape in dict.fromkeys(shapes)]


class Field:
    """The data, the settings and the random numbers that all entrants of a study share."""

    def __init__(
        self,
        caller: str,
        data: tuple[Any, Any, Any, Any],
        trainers: Any,
        network: Network | Maker | None,
        train_param: Any,
        seed: int | None,
    ) -> None:
        self.caller, self._network = caller, network
        self._whole, self._held_out = checked_pair(*data[:2], caller), data[2:]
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
        self.samples = Samples(self._whole)
        self._is_divided = False

    def stream(self, entrant: Entrant) -> Stream:
        """The numbers from which an entrant's starts are made, one after another."""
        if self._seed is None:
            return Stream.startup(entrant.model.release.modern)
        return Stream.twister(self._seed)

    def entrants(self, hidden: Hidden | None) -> list[Entrant]:
        """Every trainer on this shape, or on the shape of the network that was given."""
        with self._apart():
            is_first, self._is_divided = not self._is_divided, True
            if is_first:
                model = self._made(hidden, self._whole)
                self.samples = divided(
                    self._whole, *self._held_out, model, self._seed or 0, self.caller
                )
            model = self._made(hidden, self.samples.training)
            if is_first:
                self._report_unused(model)
            choose(model, "divide", "")
            entrants = [self._entrant(model, trainer) for trainer in self.trainers]
        model = entrants[0].model
        if not uniforms_needed(model):
            raise ValueError(
                f"{self.caller}: init draws no random numbers for this network, so all its starts "
                "would be the same. Check its initFcn, and those of its layers."
            )
        if is_first:
            check_reach(model, self.samples.training[1], self.caller)
            if self.samples.test:
                names = "the test set's p", "the test set's t"
                read_samples(model, Arguments(*self.samples.test), self.caller, names)
        return entrants

    @contextmanager
    def _apart(self) -> Iterator[None]:
        with separate_session():
            if self._release is not None:
                releases.use_release(self._release.name)
            releases.nntwarn("off")
            yield

    def _made(self, hidden: Any, data: Pair) -> Model:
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
            sizes = [*np.atleast_1d(hidden).tolist(), len(data[1])]
            net = newff(minmax(data[0]), sizes, ["tansig"] * (len(sizes) - 1) + ["purelin"])
        else:
            raise TypeError(
                f"{self.caller}: network must be a network, or a function of the hidden size "
                f"such as fitnet, not {type(self._network).__name__}."
            )
        return model_of(net, self.caller).copy()

    def _entrant(self, template: Model, trainer: str) -> Entrant:
        model, measure = template.copy(), template.performance
        choose(model, "train", trainer)
        group, parameters = group_of(model, "train"), model.train_parameters
        shared = {**_changed_parameters(template), **self._train_param}
        wanted = {name: value for name, value in shared.items() if in_any_case(name, parameters)}
        key = in_any_case(trainer, self._train_param) or trainer
        own = as_fields(self._train_param.get(key), self.caller, f"train_param[{key!r}]")
        for name, value in {**wanted, **own}.items():
            parameters = group.edited(parameters, in_any_case(name, parameters) or name, value)
        store(model, "train", parameters)
        unit = self._convert_to_sum(model)
        job = self.samples.job(Network(model))
        sizes = tuple(layer.size for layer in model.layers[:-1])
        hidden = sizes[0] if len(sizes) == 1 else sizes
        return Entrant(hidden, Network(job.model), measure, unit, job.engine.estimated_seconds)

    def _convert_to_sum(self, model: Model) -> float:
        """Keep the goal's meaning for a trainer that knows only sse, and give the factor."""
        allowed = model.release.jacobian_performances.get(model.trainer)
        if not allowed or model.performance in allowed:
            return 1.0
        if model.performance != "mse":
            raise ValueError(
                f"{self.caller}: {model.trainer} cannot minimise {model.performance}, so its "
                "errors could not be compared. Leave it out, or set net.performFcn = 'mse'."
            )
        unit = float(np.count_nonzero(~np.isnan(self.samples.training[1])))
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
                hint = "" if in_any_case(name, others) else did_you_mean(name, sorted(known))
                warn(
                    f"{self.caller}: train_param[{name!r}] is ignored, since it is no parameter "
                    f"of {' or '.join(self.trainers)}.{hint}"
                )


def _changed_parameters(model: Model) -> Mapping[str, Any]:
    defaults = DEFAULTS[model.release.name]["train"].get(model.trainer, {})
    return {
        name: value
        for name, value in model.train_parameters.items()
        if name in defaults and value != defaults[name]
    }
