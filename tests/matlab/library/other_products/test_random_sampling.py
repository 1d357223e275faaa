"""Random numbers, samples and partitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox.matlab.library.other_products.statistics import cross_validation
from nntoolbox.matlab.scripts import run_text


@pytest.mark.parametrize(
    ("call", "formula"),
    [
        ("normrnd(2, 3, 2, 3)", "2 + 3 * randn(2, 3)"),
        ("normrnd([1 2], 3)", "[1 2] + 3 * randn(1, 2)"),
        ("random('Normal', 2, 3, [2 1])", "2 + 3 * randn(2, 1)"),
        ("unifrnd(2, 5, 2)", "2 + 3 * rand(2)"),
        ("unidrnd(6, 1, 9)", "ceil(6 * rand(1, 9))"),
        ("exprnd(2, 1, 3)", "-2 * log(rand(1, 3))"),
        ("randint(2, 3, [4 6])", "4 + floor(3 * rand(2, 3))"),
        ("randint(3)", "floor(2 * rand(3))"),
        ("mvnrnd([1 2], [2 1; 1 3], 4)", "randn(4, 2) * chol([2 1; 1 3]) + [1 2]"),
        ("awgn([2 2], 20, 'measured')", "2 + 0.2 * randn(1, 2)"),
    ],
)
def test_numbers_come_from_the_scripts_own_stream(call, formula):
    drawn = run_text(f"rng(1); a = {call}; rng(1); b = {formula};")
    np.testing.assert_allclose(drawn["a"], drawn["b"], rtol=1e-12, strict=True)


@pytest.mark.parametrize(
    ("call", "mean"), [("binornd(10, .3", 3), ("poissrnd(4", 4), ("gamrnd(2, 3", 6)]
)
def test_numbers_drawn_by_inversion_have_their_mean(call, mean):
    assert run_text(f"m = mean({call}, 1, 4000));")["m"] == pytest.approx(mean, rel=0.05)


def test_samples_respect_shape_replacement_and_weights(capsys):
    drawn = run_text(
        """
        a = sort(randsample(5, 5)); b = randsample(11:13, 4, true, [0 1 0]);
        M = magic(4); [rows, at] = datasample(M, 4, 'Replace', false);
        same = isequal(rows, M(at, :)); at = sort(at);
        strata = sort(ceil(4 * lhsdesign(4, 2)));
        """
    )
    assert drawn["a"].tolist() == [[1], [2], [3], [4], [5]]
    assert drawn["b"].tolist() == [[12] * 4]
    assert drawn["same"] and drawn["at"].tolist() == [[1, 2, 3, 4]]
    assert drawn["strata"].T.tolist() == [[1, 2, 3, 4]] * 2
    assert capsys.readouterr().err.count("randsample draws in its own way") == 1


@given(st.lists(st.integers(1, 3), min_size=5, max_size=40), st.integers(2, 5))
def test_folds_cover_each_observation_once_and_balance_each_class(labels, count):
    classes = np.array([labels], float).T
    partition = cross_validation.cvpartition(classes, "KFold", float(count))
    tested = np.hstack([cross_validation.test(partition, k + 1.0) for k in range(count)])
    assert (tested.sum(axis=1) == 1).all()
    assert np.ptp(tested.sum(axis=0)) <= 1
    assert all(np.ptp(tested[classes[:, 0] == label].sum(axis=0)) <= 1 for label in set(labels))


def test_partitions_answer_to_functions_properties_and_methods():
    found = run_text(
        """
        y = [ones(40, 1); 2 * ones(10, 1)];
        c = cvpartition(y, 'HoldOut', 0.2); held = c.test;
        sizes = [c.TrainSize, c.TestSize, sum(y(held) == 2), sum(training(c))];
        k = cvpartition(50, 'KFold', 4);
        same = isequal(k.training(2), ~test(k, 2)) && k.NumTestSets == 4;
        [fit, check] = crossvalind('HoldOut', y, 0.2);
        counts = [sum(fit), sum(y(check) == 2)];
        """
    )
    assert found["sizes"].tolist() == [[40, 10, 2, 40]]
    assert found["same"]
    assert found["counts"].tolist() == [[40, 2]]
