"""Transfer functions, class numbers, sequences and arithmetic."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox import Cell, con2seq, ind2vec, seq2con, vec2ind
from nntoolbox.engine.functions.transfers import TRANSFERS

NAN = float("nan")
X = np.arange(12.0).reshape(2, 6)


@pytest.mark.parametrize("name", sorted(set(TRANSFERS) - {"softmax", "compet", "radbasn"}))
def test_derivatives_match_finite_differences(name):
    function, n = getattr(nn, name), np.array([[-1.7, -0.6, 0.3, 1.2]])
    slopes = (function(n + 1e-6) - function(n - 1e-6)) / 2e-6
    if not name.startswith("elliot"):  # MATLAB has no delliotsig
        derivative = getattr(nn, "d" + name.replace("hardlims", "hardlms"))
        assert_allclose(derivative(n, function(n)), slopes, atol=1e-8)
    assert_allclose(function("dn", n), slopes, atol=1e-8)


@pytest.mark.parametrize("name", TRANSFERS)
def test_outputs_stay_in_their_range_and_are_new_arrays(name):
    function, n = getattr(nn, name), np.array([[-1e4, -0.5], [0.5, 1e4]])
    ((low, high),) = function("output")
    assert np.all((low <= function(n)) & (function(n) <= high))
    assert not np.shares_memory(function(n), n)
    assert type(function(0.5)) is float
    assert function(con2seq(n)) == con2seq(function(n))


def test_a_flat_sequence_is_one_sample_where_columns_compete():
    assert nn.compet([1, 3, 2]).tolist() == [[0], [1], [0]]
    assert nn.softmax([5, 5]).tolist() == [[0.5], [0.5]]
    assert vec2ind([1, 3, 2]).tolist() == [2]


@given(st.lists(st.integers(1, 9), min_size=1))
def test_vec2ind_undoes_ind2vec(classes):
    numbers, count = vec2ind(ind2vec(classes, 9), nargout=2)
    assert (numbers.tolist(), count) == (classes, 9)


def test_vec2ind_takes_the_first_maximum_and_skips_nan():
    assert vec2ind([[1, NAN, NAN], [1, -5, NAN]]).tolist() == [1, 2, 1]
    with pytest.warns(nn.ToolboxWarning, match="one row"):
        assert vec2ind([[0.1, 0.9]]).tolist() == [1, 1]


def test_sequences():
    assert con2seq(X, 2) == Cell([X[:, :3], X[:, 3:]])
    signals = Cell([X, X[:1]], (2, 1))
    assert con2seq(signals).shape == (2, 6)
    assert seq2con(con2seq(signals)) == signals
    assert nn.minmax(con2seq(X))[1].tolist() == [[0, 5], [6, 11]]


def test_arithmetic_broadcasts_within_and_across_cells():
    result = nn.gsubtract(Cell([X, 1]), Cell([1, 2], (2, 1)))
    assert result == Cell([X - 1, X - 2, 0.0, -1.0], (2, 2))
    assert nn.gdivide(1, 0) == math.inf


def test_sums_count_finite_entries():
    assert nn.sumsqr(Cell([[1, NAN], [[2], [np.inf]]]), nargout=2) == (5, 2)
    assert nn.sumsqr([]) == 0
    assert math.isnan(nn.sumsqr([NAN]))


def test_unit_lengths():
    assert_allclose(np.linalg.norm(nn.normc([[0, 1], [0, 2]]), axis=0), [1, 1])
    assert_allclose(nn.normr(X), nn.normc(X.T).T)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ind2vec([0, 1]), r"labels \+ 1"),
        (lambda: ind2vec([1.5]), "whole numbers"),
        (lambda: ind2vec([3], 2), "from 3 up"),
        (lambda: con2seq(X, 4), "equal steps"),
        (lambda: nn.gadd(X, X.T), "a is 2x6 and b is 6x2"),
        (lambda: nn.gsqrt(-1), "not real"),
        (lambda: nn.dtansig(X, X.T), "same size"),
        (lambda: nn.tansig(X, X, X), "one matrix"),
        (lambda: nn.softmax("dn", X), "not supported"),
    ],
)
def test_bad_calls_are_explained(call, message):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=message):
        call()
