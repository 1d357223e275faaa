"""The training, validation and test sets that all runs of a comparison share."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

from nntoolbox.engine.task import Floats
from nntoolbox.streams import Stream, session
from nntoolbox.toolbox import division
from nntoolbox.toolbox.arguments import as_fields, as_matrix, require_same_samples
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model
from nntoolbox.toolbox.names import in_any_case
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.job import TrainingJob
from nntoolbox.toolbox.training.samples import Arguments
from nntoolbox.values import Struct

Pair = tuple[Floats, Floats]


class Samples(NamedTuple):
    """Inputs and targets, one sample a column."""

    training: Pair
    validation: Pair | None = None
    test: Pair | None = None

    def job(
        self, net: Network, threads: int | None = None, engine: str | None = None
    ) -> TrainingJob:
        """The training of this network. The test set is left out, so it costs no time."""
        validation = Arguments(*self.validation) if self.validation else None
        return TrainingJob(net, Arguments(*self.training), validation, None, threads, engine)


def checked_pair(p: Any, t: Any, caller: str) -> Pair:
    inputs, targets = as_matrix(p, caller, "p"), as_matrix(t, caller, "t")
    require_same_samples(caller, inputs, targets)
    return inputs, targets


def divided(
    whole: Pair, validation: Any, test: Any, model: Model, seed: int, caller: str
) -> Samples:
    """Hold out the sets or shares that are given, or else those of the network's ``divideFcn``."""
    count, given = whole[0].shape[1], {"validation": validation, "test": test}
    shares = {name: _share(held, name, caller) for name, held in given.items()}
    if validation is None and test is None:
        function, parameters = model.choices["divide"].function, in_force(model, "divide", caller)
    else:
        function = "dividerand"
        parameters = {
            "trainRatio": max(1 - sum(shares.values()), 0),
            "valRatio": shares["validation"],
            "testRatio": shares["test"],
        }
    with session.using(Stream.twister(seed)):
        columns = division.divide(function, count, parameters, model.release)
    training, *held_out = (
        (whole[0][:, some], whole[1][:, some]) if len(some) else None for some in columns
    )
    if training is None:
        raise ValueError(f"{caller}: none of the {count} samples is left for training.")
    for place, (name, held) in enumerate(given.items()):
        if shares[name] and held_out[place] is None:
            raise ValueError(
                f"{caller}: {name}={held:g} of {count} samples is no sample. Give a larger share."
            )
        if held is not None and not isinstance(held, Real):
            held_out[place] = _given_pair(held, name, whole, caller)
    return Samples(training, *held_out)


def _share(held: Any, name: str, caller: str) -> float:
    if not isinstance(held, Real):
        return 0.0
    if not 0 <= float(held) < 1:
        raise ValueError(
            f"{caller}: {name} must be a share from 0 to below 1, such as 0.15, not {held!r}."
        )
    return float(held)


def _given_pair(held: Any, name: str, like: Pair, caller: str) -> Pair:
    if isinstance(held, Struct | Mapping):
        fields = as_fields(held, caller, name)
        held = [fields[key] for letter in "PT" if (key := in_any_case(letter, fields))]
    if not isinstance(held, tuple | list) or len(held) != 2:
        raise ValueError(
            f"{caller}: {name} must be a share of the samples, such as 0.15, or inputs and "
            f"targets, as in {name}=(p2, t2)."
        )
    names = f"the {name} set's p", f"the {name} set's t"
    inputs = as_matrix(held[0], caller, names[0], len(like[0]))
    targets = as_matrix(held[1], caller, names[1], len(like[1]), "output")
    require_same_samples(caller, inputs, targets, *names)
    return inputs, targets
