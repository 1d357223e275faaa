"""The training, validation and test sets that all runs of a comparison share."""

from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Floats
from nntoolbox.streams import Stream, session
from nntoolbox.study.scores import codes_classes
from nntoolbox.toolbox.arguments import as_fields, as_matrix, as_whole, require_same_samples
from nntoolbox.toolbox.arguments.name_value import in_any_case
from nntoolbox.toolbox.data import division
from nntoolbox.toolbox.model.choices import in_force
from nntoolbox.toolbox.model.core import Model, model_of
from nntoolbox.toolbox.network import Network
from nntoolbox.toolbox.training.job import TrainingJob
from nntoolbox.toolbox.training.samples import Arguments
from nntoolbox.values import Struct

Pair = tuple[Floats, Floats]
HeldOut = float | tuple[ArrayLike, ArrayLike] | Struct | Mapping[str, ArrayLike] | None
"""A share of the samples, or inputs and targets of their own."""

_USUAL_SHARE = 0.15
_FEWEST_TO_DIVIDE = 20  # with fewer samples, as in XOR, each is needed for training


class Samples(NamedTuple):
    """Inputs and targets, one sample a column."""

    training: Pair
    validation: Pair | None = None
    test: Pair | None = None

    def job(
        self, net: Network, threads: int | None = None, engine: str | None = None
    ) -> TrainingJob:
        """The training of this network. The test set is left out, so it costs no time."""
        validation = None
        if self.validation and stops_early(model_of(net, "compare")):
            validation = Arguments(*self.validation)
        return TrainingJob(net, Arguments(*self.training), validation, None, threads, engine)


def stops_early(model: Model) -> bool:
    """Whether the trainer watches a validation set. If not, `train` would train on that set."""
    return in_force(model, "train", "compare")["max_fail"] > 0


def usual_share(count: int) -> float:
    """The share of so many samples that a set gets by default."""
    return _USUAL_SHARE if count >= _FEWEST_TO_DIVIDE else 0.0


def known_samples(model: Model, samples: Pair) -> Pair:
    """As in training, a sample whose inputs stay unknown is left out."""
    inputs, targets = samples
    known = ~np.isnan(inputs if model.prepare is None else model.prepare(inputs)).any(axis=0)
    return inputs[:, known], targets[:, known]


def checked_pair(p: ArrayLike, t: ArrayLike, caller: str) -> Pair:
    inputs, targets = as_matrix(p, caller, "p"), as_matrix(t, caller, "t")
    require_same_samples(caller, inputs, targets)
    return inputs, targets


def divided(
    whole: Pair, validation: HeldOut, test: HeldOut, model: Model, seed: int, caller: str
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


def folded(
    whole: Pair, folds: int, validation: HeldOut, model: Model, seed: int, caller: str
) -> list[Samples]:
    """The sets of each fold. Every sample is in the test set of exactly one of them."""
    inputs, targets = whole
    count, folds = inputs.shape[1], as_whole(folds, caller, "folds", 2)
    if folds > count:
        raise ValueError(
            f"{caller}: folds can be at most the number of samples, {count}, but it is {folds}."
        )
    order = Stream.twister(seed).permutation(count)
    if codes_classes(targets):  # deal out one class after another, so each fold has its share
        order = order[np.lexsort(targets[:, order])]
    if validation is None:
        validation = usual_share(count)
    sets = []
    for fold in range(folds):
        in_test = np.isin(np.arange(count), order[fold::folds])
        rest = inputs[:, ~in_test], targets[:, ~in_test]
        test = inputs[:, in_test], targets[:, in_test]
        sets.append(divided(rest, validation, test, model, (seed + fold) % 2**32, caller))
    return sets


def _share(held: HeldOut, name: str, caller: str) -> float:
    if not isinstance(held, Real):
        return 0.0
    if not 0 <= float(held) < 1:
        raise ValueError(
            f"{caller}: {name} must be a share from 0 to below 1, such as 0.15, not {held!r}."
        )
    return float(held)


def _given_pair(held: HeldOut, name: str, like: Pair, caller: str) -> Pair:
    if isinstance(held, Struct | Mapping):
        fields = as_fields(held, caller, name)
        pair = [fields[key] for letter in "PT" if (key := in_any_case(letter, fields))]
    else:
        pair = list(held) if isinstance(held, tuple | list) else []
    if len(pair) != 2:
        raise ValueError(
            f"{caller}: {name} must be a share of the samples, such as 0.15, or inputs and "
            f"targets, as in {name}=(p2, t2)."
        )
    names = f"the {name} set's p", f"the {name} set's t"
    inputs = as_matrix(pair[0], caller, names[0], len(like[0]))
    targets = as_matrix(pair[1], caller, names[1], len(like[1]), "output")
    require_same_samples(caller, inputs, targets, *names)
    return inputs, targets
