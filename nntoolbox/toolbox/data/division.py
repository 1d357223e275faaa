"""Division of samples into training, validation and test sets."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.streams import session
from nntoolbox.toolbox.arguments import (
    as_fields,
    as_matrix,
    as_number,
    as_whole,
    as_whole_array,
    choose,
    or_default,
    outputs,
    parse_options,
    require_same_samples,
)
from nntoolbox.toolbox.arguments.aliases import DataLike
from nntoolbox.toolbox.releases import Release, current_release
from nntoolbox.values import IndexList, Struct

Offsets = NDArray[np.intp]
Sets = tuple[Offsets, Offsets, Offsets]

_RATIOS = ("trainRatio", "valRatio", "testRatio")
_LISTS = ("trainInd", "valInd", "testInd")


def _shares(function: str, parameters: Mapping[str, Any]) -> list[float]:
    ratios = [as_number(parameters[name], function, name) for name in _RATIOS]
    total = ratios[0] + ratios[1] + ratios[2]  # not `sum`, whose rounding depends on Python's age
    if not (min(ratios) >= 0 and 0 < total < math.inf):
        raise ValueError(
            f"{function}: trainRatio, valRatio and testRatio must be 0 or more, and not all 0, "
            f"but they are {ratios[0]:g}, {ratios[1]:g} and {ratios[2]:g}."
        )
    return [ratio / total for ratio in ratios]


def _cut(order: Offsets, validation: float, test: float) -> Sets:
    """Cut the whole parts of these two sizes from the end of `order`, and sort each piece."""
    first = max(len(order) - int(validation) - int(test), 0)
    second = first + int(validation)
    sets = order[:first], order[first:second], order[second:]
    for members in sets:
        members.sort()
    return sets


def _at_random(function: str, count: int, parameters: Mapping[str, Any], release: Release) -> Sets:
    _, validation, test = _shares(function, parameters)
    half = 0.5 if release.rounds_random_division else 0.0
    order = session.current().permutation(count)
    return _cut(order, validation * count + half, test * count + half)


def _in_blocks(function: str, count: int, parameters: Mapping[str, Any], release: Release) -> Sets:
    _, validation, test = _shares(function, parameters)
    return _cut(np.arange(count), validation * count, test * count)


def _interleaved(
    function: str, count: int, parameters: Mapping[str, Any], release: Release
) -> Sets:
    shares = _shares(function, parameters)
    sizes, owners = [0, 0, 0], []
    for done in range(count):
        so_far = done or 1
        training = shares[0] - sizes[0] / so_far
        validation = shares[1] - sizes[1] / so_far
        test = shares[2] - sizes[2] / so_far
        # The sample goes to the set that is furthest behind its share.
        if training >= validation and training >= test:
            owner = 0
        elif validation >= test:
            owner = 1
        else:
            owner = 2
        sizes[owner] += 1
        owners.append(owner)
    return _by_owner(np.array(owners))


def _as_listed(function: str, count: int, parameters: Mapping[str, Any], release: Release) -> Sets:
    owners = np.full(count, -1)
    for owner, name in reversed(list(enumerate(_LISTS))):  # so that the earlier set wins
        numbers = as_whole_array(parameters[name], function, name)
        owners[numbers[numbers <= count] - 1] = owner
    return _by_owner(owners)


def _by_owner(owners: NDArray[Any]) -> Sets:
    return (owners == 0).nonzero()[0], (owners == 1).nonzero()[0], (owners == 2).nonzero()[0]


def _all_training(
    function: str, count: int, parameters: Mapping[str, Any], release: Release
) -> Sets:
    return np.arange(count), np.arange(0), np.arange(0)


class Division(NamedTuple):
    rule: Callable[[str, int, Mapping[str, Any], Release], Sets]
    fields: tuple[str, ...]  # of its divideParam


DIVISIONS = {
    "dividerand": Division(_at_random, _RATIOS),
    "divideblock": Division(_in_blocks, _RATIOS),
    "divideint": Division(_interleaved, _RATIOS),
    "divideind": Division(_as_listed, _LISTS),
    "dividetrain": Division(_all_training, ()),
    "": Division(_all_training, ()),
}


def default_parameters(name: str, release: Release) -> dict[str, Any]:
    """A fresh ``divideParam``."""
    fields = choose(name, DIVISIONS, "divideFcn", "division function").fields
    if fields == _RATIOS:
        return dict(zip(fields, release.division_ratios, strict=True))
    return {field: IndexList() for field in fields}


def divide(name: str, count: int, parameters: Any, release: Release) -> Sets:
    """The training, validation and test samples, ascending and counted from 0."""
    given = default_parameters(name, release) | dict(as_fields(parameters, name, "divideParam"))
    return DIVISIONS[name].rule(name, count, given, release)


def _divide_data(name: str, data: Any, more: tuple[Any, ...], nargout: int | None) -> Any:
    matrix = as_matrix(data, name, "the data")
    alone = matrix.size == 1
    if alone:
        count = as_whole(matrix, name, "the number of samples")
    else:
        count = matrix.shape[1]
    release = current_release()
    defaults = default_parameters(name, release)
    parameters = parse_options(more, {}, defaults, name) if defaults else {}
    sets = divide(name, count, parameters, release)
    parts = () if alone else tuple(matrix[:, members] for members in sets)
    results = (*parts, *(IndexList(members + 1) for members in sets))
    return outputs(name, results, nargout, len(results))


def dividerand(data: DataLike, *ratios: Any, nargout: int | None = None) -> Any:
    """Divide samples at random into training, validation and test sets.

    Parameters
    ----------
    data : int or matrix
        The number of samples, or the samples in columns.
    *ratios : float
        trainRatio, valRatio and testRatio: 0.7, 0.15 and 0.15 by default, and 0.6, 0.2 and 0.2
        in toolbox 6.

    Returns
    -------
    tuple
        For a number, ``trainInd, valInd, testInd``, ascending and counted from 1.
        For a matrix, ``trainP, valP, testP`` and then those three.

    Examples
    --------
    >>> from nntoolbox import rng
    >>> rng(0)
    >>> dividerand(8, 0.5, 0.25, 0.25)
    (IndexList([3, 6, 7, 8]), IndexList([1, 5]), IndexList([2, 4]))
    """
    return _divide_data("dividerand", data, ratios, nargout)


def divideblock(data: DataLike, *ratios: Any, nargout: int | None = None) -> Any:
    """Divide samples into three blocks, in their order. It is called as `dividerand` is.

    Examples
    --------
    >>> divideblock(8)
    (IndexList([1, 2, 3, 4, 5, 6]), IndexList([7]), IndexList([8]))
    """
    return _divide_data("divideblock", data, ratios, nargout)


def divideint(data: DataLike, *ratios: Any, nargout: int | None = None) -> Any:
    """Deal samples to the three sets in turn. It is called as `dividerand` is.

    Examples
    --------
    >>> divideint(8, 0.5, 0.25, 0.25)
    (IndexList([1, 4, 5, 8]), IndexList([2, 6]), IndexList([3, 7]))
    """
    return _divide_data("divideint", data, ratios, nargout)


def divideind(data: DataLike, *indices: Any, nargout: int | None = None) -> Any:
    """Divide samples by three lists of indices, counted from 1. It returns what `dividerand` does.

    A sample that is listed twice stays in the earlier set, and indices past the end are dropped.

    Examples
    --------
    >>> divideind(6, range(1, 5), [4, 5], [6, 7])
    (IndexList([1, 2, 3, 4]), IndexList([5]), IndexList([6]))
    """
    return _divide_data("divideind", data, indices, nargout)


def dividetrain(data: DataLike, *ignored: object, nargout: int | None = None) -> Any:
    """Put all samples in the training set. It returns what `dividerand` does.

    Examples
    --------
    >>> dividetrain(3)
    (IndexList([1, 2, 3]), IndexList([]), IndexList([]))
    """
    return _divide_data("dividetrain", data, ignored, nargout)


def dividevec(
    p: DataLike,
    t: DataLike,
    validation: float,
    test: float | None = None,
    *,
    nargout: int | None = None,
) -> Any:
    """Divide inputs and targets at random, into structures that `train` takes as VV and TV.

    Parameters
    ----------
    p, t : matrix
        Inputs and targets, with samples in columns.
    validation, test : float
        The shares of these two sets, from 0 to 1. Their sizes are rounded down.

    Returns
    -------
    trainV, valV, testV : Struct
        Each has the fields ``P``, ``T`` and ``indices``.

    Examples
    --------
    >>> trainV, valV, testV = dividevec(range(10), range(10), 0.2, 0.3)
    >>> trainV.P.shape, valV.T.shape, len(testV.indices)
    ((1, 5), (1, 2), 3)
    """
    p, t = as_matrix(p, "dividevec", "p"), as_matrix(t, "dividevec", "t")
    require_same_samples("dividevec", p, t)
    validation = as_number(validation, "dividevec", "the validation share")
    test = as_number(or_default(test, 0.0), "dividevec", "the test share")
    if not (validation >= 0 and test >= 0 and validation + test <= 1):
        raise ValueError(
            "dividevec: the validation and test shares are fractions that add up to 1 at most, "
            f"such as 0.2 and 0.2, but they are {validation:g} and {test:g}."
        )
    count = p.shape[1]
    sets = _cut(session.current().permutation(count), validation * count, test * count)
    parts = (Struct(P=p[:, each], T=t[:, each], indices=IndexList(each + 1)) for each in sets)
    return outputs("dividevec", tuple(parts), nargout, 3)
