"""processpca and removerows, by themselves and inside a network."""

import numpy as np
import pytest

import nntoolbox as nn

X = np.random.default_rng(0).normal(size=(3, 20)) * [[5], [1], [0.01]] + [[4], [0], [0]]


def test_processpca_keeps_the_large_shares_without_centring():
    y, ps = nn.processpca(X, "maxfrac", 0.001)
    np.testing.assert_allclose(y, nn.prepca(X, 0.001)[0])
    np.testing.assert_allclose(y @ y.T, np.diag(np.linalg.eigvalsh(X @ X.T)[:0:-1]), atol=1e-10)
    np.testing.assert_array_equal(nn.processpca("apply", X, ps), y)
    np.testing.assert_allclose(nn.processpca("reverse", y, ps), X, atol=0.05)


def test_processpca_keeps_a_share_that_equals_maxfrac():
    assert len(nn.processpca([[1, 0, 0], [0, 1, 0]], 0.5)[0]) == 2


@pytest.mark.parametrize("x", [X[:1], X[:, :2]])
def test_processpca_leaves_one_row_or_too_few_samples_alone(x):
    y, ps = nn.processpca(x, 0.4)
    np.testing.assert_array_equal(y, x)
    np.testing.assert_array_equal(nn.processpca("reverse", y, ps), x)


@pytest.mark.parametrize("ind", [([1, 3],), ("ind", [3, 1]), ({"ind": [1, 3, 3]},)])
def test_removerows_drops_rows_and_restores_them_as_nan(ind):
    y, ps = nn.removerows(X, *ind)
    np.testing.assert_array_equal(y, X[1:2])
    np.testing.assert_array_equal(nn.removerows("reverse", y, ps), X * [[np.nan], [1], [np.nan]])


def test_removerows_refuses_a_row_that_is_not_there():
    with pytest.raises(ValueError, match="row 4, but the data has 3 rows"):
        nn.removerows(X, 4)


def test_a_network_applies_both_and_keeps_them_when_saved(tmp_path):
    net = nn.feedforwardnet(2)
    net.inputs[1].processFcns = ["removerows", "processpca"]
    net.inputs[1].processParams[1].ind = [2]
    net.inputs[1].processParams[2].maxfrac = 0.01
    net = nn.configure(net, X, X[:1])
    assert net.IW[1, 1].shape == (2, 1)
    np.testing.assert_array_equal(net(X * [[1], [9], [1]]), net(X))
    nn.save(tmp_path / "net.mat", net=net)
    np.testing.assert_array_equal(nn.load(tmp_path / "net.mat").net(X), net(X))
