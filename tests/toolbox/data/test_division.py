import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox import (
    IndexList,
    divideblock,
    divideind,
    divideint,
    dividerand,
    dividevec,
    rand,
    randperm,
    rng,
)

ratios = st.tuples(*[st.integers(0, 20).map(lambda n: n / 20)] * 3).filter(any)


@given(st.sampled_from([dividerand, divideblock, divideint]), st.integers(0, 200), ratios)
def test_a_division_is_a_partition_in_about_the_given_shares(function, count, shares):
    sets = [each.tolist() for each in function(count, *shares)]
    assert sorted(sets[0] + sets[1] + sets[2]) == list(range(1, count + 1))
    for members, share in zip(sets, shares, strict=True):
        assert members == sorted(members)
        assert abs(len(members) - count * share / sum(shares)) <= 2


@given(st.integers(2, 20), *[st.lists(st.integers(1, 25))] * 3)
def test_listed_samples_stay_in_the_earliest_set(count, first, second, third):
    left = set(range(1, count + 1))
    lists = (first, second, third)
    for members, listed in zip(divideind(count, *lists), lists, strict=True):
        assert members.tolist() == sorted(left & set(listed))
        left -= set(listed)


def test_dividerand_cuts_one_permutation_and_rounds_halves_up():
    rng(3)
    order, following = randperm(10).tolist(), rand()
    rng(3)
    sets = [each.tolist() for each in dividerand(10, 2, 1, 1)]
    assert sets == [sorted(order[:4]), sorted(order[4:7]), sorted(order[7:])]
    assert rand() == following


def test_divideblock_rounds_down():
    assert [len(each) for each in divideblock(10, 2, 1, 1)] == [6, 2, 2]


def test_a_matrix_gives_its_parts_and_then_the_indices():
    p = np.arange(40.0).reshape(2, 20)
    results = dividerand(p)
    for part, indices in zip(results[:3], results[3:], strict=True):
        assert np.array_equal(part, p[:, indices - 1])
    with pytest.raises(IndexError):
        p[:, results[3]]


def test_dividevec_keeps_inputs_and_targets_together():
    sets = dividevec(np.arange(1, 21), -np.arange(1, 21), 0.25)
    assert [len(each.indices) for each in sets] == [15, 5, 0]
    for each in sets:
        assert each.P[0].tolist() == (-each.T[0]).tolist() == each.indices.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dividerand(10, 0, 0, 0), "not all 0"),
        (lambda: dividerand(10, 1, -0.5, 0), "0 or more"),
        (lambda: dividerand(10, 1, float("nan"), 0), "0 or more"),
        (lambda: dividerand(2.5), "whole number"),
        (lambda: divideind(10, range(5)), "from 1 up, not 0"),
        (lambda: dividevec([1, 2], [1, 2], 20, 20), "fractions"),
    ],
)
def test_bad_calls_are_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "pick",
    [
        lambda x, indices: x.take(indices),
        lambda x, indices: np.take(x, indices),
        lambda x, indices: x.copy().put(indices, 0),
        lambda x, indices: pd.Series(x).take(indices),
        lambda x, indices: pd.DataFrame(x).take(indices),
    ],
)
def test_take_refuses_indices_that_count_from_one(pick):
    with pytest.raises(TypeError, match="count from 1"):
        pick(np.arange(5.0), IndexList([1, 3]))
