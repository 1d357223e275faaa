"""`importance` on networks whose answer is known."""

import pickle

import numpy as np
import pandas as pd
import pytest

import nntoolbox as nn
from nntoolbox.messages import NotSupportedError
from nntoolbox.study import importance

METHODS = ["permutation", "derivatives", "garson", "olden"]
P = np.random.default_rng(0).uniform(-1, 1, (3, 400))
T = 3 * P[:1] - P[1:2]


def with_weights(net, *weights):
    net.IW[1, 1] = weights[0]
    for layer, matrix in enumerate(weights[1:], 2):
        net.LW[layer, layer - 1] = matrix
    return net


def linear_fit(p, t, *processing):
    """A network that scales its data, and fits linear targets exactly."""
    net = nn.feedforwardnet([])
    net.input.processFcns = [*processing, "removeconstantrows", "mapminmax"]
    net.divideFcn = ""
    return nn.train(net, p, t, nargout=1)


def test_garson_and_olden_agree_with_a_calculation_by_hand():
    net = with_weights(nn.newff([[0, 1]] * 2, [2, 1]), [[1, -3], [2, 2]], [[4, -1]])
    # The neurons give 4 × (1/4, 3/4) and 1 × (1/2, 1/2), of 5 in all.
    assert importance(net, method="garson").importance == pytest.approx([0.3, 0.7])
    assert importance(net, method="Olden").importance == pytest.approx([2, -14])
    assert str(importance(net, method="olden")).splitlines()[1].split() == ["input", "2", "-14"]
    assert "does not scale" in str(importance(net, method="garson"))


def test_garson_in_a_deep_network_with_a_dead_neuron():
    weights = [[1, 0], [1, 1], [0, 0]], [[1, -1, 0], [0, 0, 5]], [[1, 1]]
    net = with_weights(nn.newff([[0, 1]] * 2, [3, 2, 1]), *weights)
    assert importance(net, method="garson").importance == pytest.approx([0.75, 0.25])


def test_a_cascade_counts_its_direct_connections():
    net = with_weights(nn.newcf([[0, 1]] * 2, [1, 1]), [[1, 0]], [[3]])
    net.IW[2, 1] = [[0, -1]]
    assert importance(net, method="garson").importance == pytest.approx([0.75, 0.25])
    assert importance(net, method="olden").importance == pytest.approx([3, -1])


def test_in_a_linear_cascade_oldens_sums_are_the_slopes():
    net = nn.newcf(nn.minmax(P), [4, 3, 2], ["purelin"] * 3)
    sums, slopes = importance(net, method="olden"), importance(net, P, method="derivatives").slopes
    np.testing.assert_allclose(sums.by_output, slopes, rtol=1e-8)
    np.testing.assert_allclose(sums.importance, np.abs(slopes).mean(axis=1), rtol=1e-8)


def test_derivatives_agree_with_the_chain_rule():
    net = nn.newff(nn.minmax(P), [5, 1], ["tansig", "purelin"])
    hidden = np.tanh(net.IW[1, 1] @ P + net.b[1])
    slopes = (net.LW[2, 1].T * net.IW[1, 1]).T @ (1 - hidden**2)
    squares = (slopes**2).mean(axis=1) * P.var(axis=1)
    result = importance(net, P, method="derivatives")
    np.testing.assert_allclose(result.importance, squares / squares.sum(), rtol=1e-7)
    np.testing.assert_allclose(result.slopes[:, 0], slopes.mean(axis=1), rtol=1e-7)


def test_shuffling_a_term_of_a_sum_costs_twice_its_share_of_the_variance():
    result = importance(nn.newlind(P, T), P, T, repeats=30)
    expected = 2 * np.array([9, 1, 0]) * P.var(axis=1) / T.var()
    assert result.importance == pytest.approx(expected, rel=0.05)
    assert 0 < result.deviation[0] < 0.2
    assert importance(nn.newlind(P, T), P, repeats=30).importance == pytest.approx(
        result.importance
    )


@pytest.mark.parametrize("method", METHODS)
def test_units_and_constant_rows_change_nothing(method):
    plain = importance(linear_fit(P, T), P, T, method).importance
    p = np.vstack([1000 * P[0] + 5e4, np.full(400, 0.1), P[1] / 1000, P[2]])
    t = np.vstack([np.full(400, 0.3), 50 * T + 7])
    result = importance(linear_fit(p, t), p, t, method).importance
    assert result[1] == 0
    assert result[[0, 2, 3]] == pytest.approx(np.abs(plain), abs=1e-6)
    assert abs(plain[0]) > abs(plain[1]) > 0.05 > 1e-6 > abs(plain[2])


@pytest.mark.parametrize("method", METHODS)
def test_an_input_with_gaps_is_still_one_input(method):
    p = P[::-1].copy()
    p[0, ::9] = np.nan
    for processing in [], ["fixunknowns"]:
        result = importance(linear_fit(p, T, *processing), p, T, method)
        assert np.abs(result.importance).argsort().tolist() == [0, 1, 2]
        assert result.importance[0] == pytest.approx(0, abs=1e-6)


def test_the_flag_of_fixunknowns_counts_for_garson_but_has_no_direction():
    net = linear_fit([[0, np.nan, 1, 2], [0, 1, 3, 2]], [0, 1, 2, 3], "fixunknowns")
    net.IW[1, 1] = [[1, 2, -5]]
    assert importance(net, method="garson").importance == pytest.approx([3 / 8, 5 / 8])
    assert importance(net, method="olden").importance == pytest.approx([1, -5])


@pytest.mark.parametrize("method", METHODS)
def test_each_output_has_its_own_column_and_the_same_weight(method):
    t = np.vstack([1000 * P[0], P[1]])
    result = importance(linear_fit(P, t), P, t, method)
    assert np.abs(result.by_output).argmax(axis=0).tolist() == [0, 1]
    assert result.importance[0] == pytest.approx(result.importance[1], rel=0.1)
    assert {"importance", "for output 2"} <= set(result.to_pandas())


@pytest.mark.parametrize("method", METHODS)
def test_separate_inputs_are_listed_one_after_another(method):
    net = nn.network(2, 1, [1], [[1, 1]], [[0]], [1])
    net.inputs[1].size, net.inputs[2].size, net.layers[1].size = 1, 2, 1
    net.IW[1, 1], net.IW[1, 2] = [[1]], [[0, 4]]
    result = importance(net, nn.Cell([P[:1], P[1:]], (2, 1)), method=method)
    assert result.importance.argsort().tolist() == [1, 0, 2]


def test_a_classifier_is_judged_by_its_mistakes():
    t = nn.ind2vec(1 + (P[1] > 0))
    result = importance(nn.newpnn(P * [[0], [1], [0]], t), P, t)
    assert result.importance == pytest.approx([0, 0.5, 0], abs=0.03)
    assert "misclassified" in result.measure and result.by_output is None


@pytest.mark.parametrize("method", ["permutation", "derivatives"])
def test_a_radial_basis_network_is_measured_on_data(method):
    result = importance(nn.newgrnn(P, T, 0.3), P, T, method)
    assert result.importance.argsort().tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    ("make", "method", "message"),
    [
        (lambda: nn.newgrnn(P, T), "garson", "weightFcn dist"),
        (lambda: nn.newff(nn.minmax(P), [2, 1], ["radbas", "purelin"]), "olden", "radbas in layer"),
        (lambda: linear_fit(P, T, "processpca"), "olden", "processpca mixes"),
        (lambda: nn.newp(nn.minmax(P), 1), "derivatives", "hardlim in layer 1"),
        (lambda: nn.newelm(nn.minmax(P), [2, 1]), "permutation", "with delays"),
    ],
)
def test_a_method_that_is_not_defined_is_refused_by_name(make, method, message):
    with pytest.raises(NotSupportedError, match=message):
        importance(make(), P, T, method)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs data"),
        ({"p": P.T}, "did you mean p.T"),
        ({"p": P, "t": T[:, :9]}, "400"),
        ({"p": P[:, :1]}, "two samples"),
        ({"p": P, "t": 0 * T}, "same for every sample"),
        ({"p": P, "repeats": 0}, "repeats"),
        ({"method": "garsen"}, "Did you mean 'garson'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        importance(nn.newlind(P, T), **arguments)


def test_results_repeat_and_nothing_of_the_callers_changes():
    net, p = nn.newlind(P, T), P.copy()
    nn.rng(3)
    expected = nn.rand()
    nn.rng(3)
    first, again, other = (importance(net, p, T, seed=seed).importance for seed in (0, 0, 1))
    assert list(first) == list(again) != list(other)
    assert nn.rand() == expected and (p == P).all()


def test_names_label_the_table_the_frame_and_the_plot():
    net, names = nn.newlind(P[::-1], T), ["$x_$", "water", "cement"]
    frame = pd.DataFrame(P[::-1], names)
    assert importance(net, frame, T).inputs == names
    net.userdata.inputNames = nn.Cell(names)
    result = pickle.loads(pickle.dumps(importance(net, P[::-1], T)))
    assert result.to_pandas()["importance"].to_dict() == dict(
        zip(names, result.importance, strict=True)
    )
    figure = result.plot()
    figure.canvas.draw()
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == names[::-1]
    assert [bar.get_width() for bar in figure.axes[0].patches] == list(result.importance[::-1])
    with pytest.raises(ValueError, match="network's order"):
        importance(net, frame[::-1], T)
