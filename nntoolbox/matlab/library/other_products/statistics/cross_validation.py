"""Dividing observations for cross-validation."""

import math

import numpy as np

from nntoolbox.matlab.core import (
    FunctionHandle,
    MatlabError,
    MatlabObject,
    Value,
    as_int,
    as_scalar,
    builtin,
    class_of,
    count_of,
    describe,
    is_true,
    plain,
)
from nntoolbox.matlab.library.arguments import Grid, column
from nntoolbox.matlab.library.data_analysis.grouping import grouped
from nntoolbox.matlab.library.options import name_values, one_of
from nntoolbox.matlab.library.other_products.statistics.random_sampling import draws_differ, uniform


def _group_codes(population: Value) -> Grid:
    """Each observation's group from 0; a count stands for one group of that size."""
    if count_of(population) == 1 and class_of(population) == "double":
        return np.zeros(as_int(population), int)
    return grouped(population).codes


def _shuffled_ranks(codes: Grid) -> Grid:
    """Each observation's position after sorting by group and shuffling within each group."""
    return np.lexsort((uniform([len(codes)]), codes)).argsort()


def _folds(function: str, codes: Grid, count: Value) -> Grid:
    """Fold numbers from 1, dealt round like cards, so that each group is spread evenly."""
    if not 1 <= as_int(count) <= len(codes):
        raise MatlabError(f"{function}: the number of folds must be from 1 to {len(codes)}.")
    return _shuffled_ranks(codes) % as_int(count) + 1


def _held_out(codes: Grid, quotas: Grid) -> Grid:
    """A mask of the observations to hold out, chosen at random within each group."""
    _, groups, sizes = np.unique(codes, return_inverse=True, return_counts=True)
    return _shuffled_ranks(groups) - (sizes.cumsum() - sizes)[groups] < quotas[groups]


def _sizes(codes: Grid) -> Grid:
    return np.unique(codes, return_counts=True)[1]


class Partition(MatlabObject):
    """What `cvpartition` gives: each observation's test set from 1, or 0 if it only trains."""

    class_name = "cvpartition"
    methods = ("test", "training")

    def __init__(self, kind: str, codes: Grid, setting: Value) -> None:
        self.kind, self.codes, self.setting = kind, codes, setting
        if kind == "leaveout":
            self.sets = np.arange(len(codes)) + 1
        elif kind == "kfold":
            self.sets = _folds("cvpartition", codes, setting)
        else:
            share = as_scalar(setting)
            total = math.floor(share * len(codes) + 1e-9) if share < 1 else as_int(share)
            if not 0 < total < len(codes):
                raise MatlabError(f"cvpartition cannot hold out {total} of {len(codes)}.")
            quotas = np.diff(_sizes(codes).cumsum() * total // len(codes), prepend=0)
            self.sets = _held_out(codes, quotas).astype(int)

    def _properties(self) -> dict[str, Value]:
        tested = np.bincount(self.sets)[1:].astype(float)
        return {
            "NumObservations": float(len(self.sets)),
            "NumTestSets": float(len(tested)),
            "TrainSize": plain(len(self.sets) - tested),
            "TestSize": plain(tested),
        }

    def method(self, name: str) -> FunctionHandle | None:
        """What ``c.training(k)`` and ``c.test(k)`` call."""
        if name not in ("training", "test"):
            return None
        return FunctionHandle(lambda *fold: _members(name, self, *fold), name)

    def field(self, name: str) -> Value:
        if method := self.method(name):
            return _members(name, self) if self.kind == "holdout" else method
        properties = {**self._properties(), "N": float(len(self.sets)), "Type": self.kind}
        return properties[name] if name in properties else super().field(name)

    def disp_text(self) -> str:
        title = {"kfold": "K-fold", "holdout": "Hold-out", "leaveout": "Leave-one-out"}[self.kind]
        lines = [
            f"{name:>18}: {'  '.join(f'{n:.0f}' for n in np.ravel(value))}\n"
            for name, value in self._properties().items()
        ]
        return "".join([f"{title} cross validation partition\n", *lines])


def _members(function: str, partition: Value, number: Value = None) -> Grid:
    if not isinstance(partition, Partition):
        raise MatlabError(f"{function} needs a cvpartition, but was given {describe(partition)}.")
    count = partition.sets.max()
    fold = 1 if number is None else as_int(number)
    if (number is None and count > 1) or not 1 <= fold <= count:
        raise MatlabError(f"{function} needs the number of a fold, from 1 to {count}.")
    return column(
        (partition.sets == as_int(1.0 if number is None else number)) == (function == "test")
    )


@builtin(strings=True)
def cvpartition(population: Value, kind: Value, *more: Value) -> Partition:
    """A random division into folds or a hold-out set, in proportion within each group."""
    name = one_of("cvpartition", kind, "kfold", "holdout", "leaveout")
    setting = more[0] if len(more) % 2 else {"kfold": 10.0, "holdout": 0.1}.get(name)
    stratify = is_true(name_values("cvpartition", more[len(more) % 2 :], Stratify=True)["Stratify"])
    if name != "leaveout":
        draws_differ("cvpartition")
    return Partition(name, _group_codes(population) * stratify, setting)


@builtin
def repartition(partition: Value) -> Partition:
    """A new random division of the same kind."""
    return Partition(partition.kind, partition.codes, partition.setting)


@builtin
def training(partition: Value, fold: Value = None) -> Grid:
    """Which observations a fold trains on."""
    return _members("training", partition, fold)


@builtin
def test(partition: Value, fold: Value = None) -> Grid:
    """Which observations a fold tests on."""
    return _members("test", partition, fold)


@builtin(strings=True)
def crossvalind(method: Value, population: Value, setting: Value = None) -> Value:
    """Fold numbers for 'Kfold'; masks of training and test for 'HoldOut' and 'LeaveMOut'."""
    name = one_of("crossvalind", method, "Kfold", "HoldOut", "LeaveMOut")
    draws_differ("crossvalind")
    codes = _group_codes(population)
    if name == "Kfold":
        return column(_folds("crossvalind", codes, 5.0 if setting is None else setting) * 1.0)
    sizes = _sizes(codes)
    if name == "HoldOut":
        quotas = np.floor(sizes * as_scalar(0.5 if setting is None else setting) + 1e-9)
    else:
        quotas = np.full(len(sizes), as_int(1.0 if setting is None else setting))
    tested = column(_held_out(codes, quotas))
    return ~tested, tested
