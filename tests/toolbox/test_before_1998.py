"""Toolbox 2's functions, where the recorded programs leave something out."""

import warnings

import numpy as np
import pytest

import nntoolbox as nn

P = np.array([[0.0, 1, 2, 3, 4]])
T = np.array([[0.1, 0.9, 0.7, 0.2, -0.6]])


@pytest.fixture(autouse=True)
def without_notices(fresh_session):
    nn.nntwarn("off")


def test_each_function_says_once_that_it_is_obsolete():
    nn.nntwarn("on")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        nn.initp(1, 1)
        nn.initp(1, 1)
    assert [str(each.message)[:17] for each in caught] == ["initp is obsolete"]


def test_a_transfer_function_takes_a_bias():
    z, b = np.array([[1.0, 2], [3, 4]]), np.array([[0.5], [-1]])
    np.testing.assert_array_equal(nn.tansig(z, b), nn.tansig(z + b))
    np.testing.assert_array_equal(nn.radbas(z, b), nn.radbas(z * b))
    with pytest.raises(ValueError, match="a bias for each of its 2 rows"):
        nn.logsig(z, [1, 2, 3])


def test_trainlm_takes_weights_too(capsys):
    w1, b1, w2, b2 = nn.initff(P, 3, "tansig", T, "purelin")
    *weights, te, tr = nn.trainlm(w1, b1, "tansig", w2, b2, "purelin", P, T, [100, 50, 1e-4])
    y = nn.simuff(P, *weights[:2], "tansig", *weights[2:], "purelin")
    assert tr.shape == (1, te + 1)
    assert tr[0, -1] == pytest.approx(np.sum((y - T) ** 2))
    assert tr[0, -1] < 1e-4 <= tr[0, -2]
    assert capsys.readouterr().out.startswith("TRAINLM: 0/50 epochs, mu = 0.001, SSE = ")


def test_trainlm_does_not_count_the_epoch_in_which_it_finds_no_step():
    *_, te, tr = nn.trainlm([[0]], [[0]], "purelin", P, T, [100, 100, 0, 0])
    assert te < 100
    assert (np.diff(tr) < 0).all()


def test_an_error_equal_to_the_goal_does_not_stop_training():
    assert nn.trainbp([[0]], [[0]], "purelin", [1], [2], [25, 9, 4])[2] == 1


def test_the_old_trainers_keep_their_rules_in_a_modern_session():
    arguments = ([[0.5]], [[0]], "tansig", P, T, [25, 30, 0, 0.5])
    old = nn.trainbpx(*arguments)
    nn.use_release("modern")
    np.testing.assert_equal(tuple(nn.trainbpx(*arguments)), tuple(old))


def test_initff_gives_usable_weights_for_a_constant_input():
    assert np.isfinite(np.hstack(nn.initff([[1, 1], [0, 2]], 3, "logsig"))).all()


def test_layers_that_do_not_fit_are_named():
    with pytest.raises(ValueError, match=r"W2 is 1x2.*the layer's 1 inputs"):
        nn.simuff(P, [[1]], [[1]], "tansig", [[1, 2]], [[1]], "purelin")
