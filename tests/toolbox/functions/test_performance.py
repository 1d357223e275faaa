import math

import numpy as np
import pytest
from pytest import approx

import nntoolbox as nn
from nntoolbox import crossentropy, mae, mse, msereg, perform, sae, sse

NAN = float("nan")
P = np.array([[0.0, 1, 2]])
T = np.array([[0.0, 1, 4], [0, 10, 20]])
Y = np.array([[1.0, 1, 2], [0, 13, 20]])
E = T - Y


@pytest.fixture
def net():
    return nn.configure(nn.fitnet(2), P, T)


@pytest.mark.parametrize(("function", "value"), [(mse, 14 / 6), (sse, 14), (mae, 1), (sae, 6)])
def test_every_call_form_agrees(net, function, value):
    forms = [(E,), (E, net), (E, nn.getwb(net), {}), (T, Y), (net, T, Y), (net, T, Y, {1})]
    forms += [(net, T, Y, []), (net, nn.con2seq(T), nn.con2seq(Y))]
    assert [function(*form) for form in forms] == approx([value] * len(forms))


def test_error_weights_broadcast_and_leave_the_count_alone(net):
    assert perform(net, T, Y, [1, 0, 2]) == approx(9 / 6)
    assert perform(net, T, Y, [[0], [2]]) == approx(18 / 6)


def test_normalization_divides_by_the_configured_ranges(net):
    scaled = E / [[4], [20]]
    assert mse(net, T, Y, "normalization", "percent") == approx(np.mean(scaled**2))
    assert mae(net, T, Y, 1, normalization="standard") == approx(np.mean(abs(2 * scaled)))


def test_only_perform_uses_the_networks_own_parameters(net):
    net.performParam.regularization = 0.25
    regularized = 0.75 * 14 / 6 + 0.25 * np.mean(nn.getwb(net) ** 2)
    assert perform(net, T, Y) == approx(regularized)
    assert mse(net, T, Y, "regularization", 0.25) == approx(regularized)
    assert mse(net, T, Y, net.performParam) == approx(regularized)
    assert mse(net, T, Y) == approx(14 / 6)


def test_msereg_takes_weights_and_ratio_from_a_network():
    old = nn.newff([[0, 1]], [2, 2], [], "traingd", "learngd", "msereg")
    old.performParam.ratio = 0.5
    expected = 0.5 * 14 / 6 + 0.5 * np.mean(nn.getx(old) ** 2)
    assert [msereg(E, old), perform(old, T, Y)] == approx([expected] * 2)


def test_crossentropy_counts_entries_and_has_no_weight_term():
    t, y = np.eye(2), [[0.5, 0.75], [0.5, 0.25]]
    classifier = nn.configure(nn.patternnet(2), [0, 1], t)
    classifier.performParam.regularization = 0.5
    assert crossentropy(t, y) == approx(math.log(8) / 4)
    assert perform(classifier, t, y) == approx(math.log(8) / 8)
    assert crossentropy([1, 0], [0.5, 0.75]) == approx(math.log(8) / 2)


def test_nan_is_left_out_but_never_passes_for_a_perfect_fit(net):
    assert mse([3, NAN, 1]) == mse(net, [3, NAN, 1, 0], [0, 0, 0, NAN]) == 5
    assert math.isnan(sse([NAN, NAN]))
    assert math.isnan(mse([]))
    assert math.isnan(perform(nn.newff([[0, 1]], [1]), [1, 2], [1, NAN]))


def test_a_flat_sample_pairs_with_a_column(net):
    assert perform(net, T[:, 1], Y[:, 1:2]) == perform(net, T[:, 1:2], Y[:, 1]) == 4.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda net: mse(T, Y.T), r"Did you mean y\.T"),
        (lambda net: perform(net, T, Y[:1]), "same size"),
        (lambda net: mse(net, T), "takes targets and outputs"),
        (lambda net: perform(net, T, Y, [1, 2]), "error weights EW are 1x2"),
        (lambda net: perform(net, T, Y, -1), "negative"),
        (lambda net: mse(net, T, Y, "regularization", 2), "between 0 and 1"),
        (lambda net: mse(net, T, Y, "normalization", "standart"), "Did you mean 'standard'"),
        (lambda net: mse(T, Y, "normalization", "standard"), "configured network"),
        (lambda net: msereg(E), "needs the weights"),
    ],
)
def test_bad_calls_are_explained(net, call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(net)
