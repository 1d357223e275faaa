"""Radial basis networks, linear designs and Hopfield networks."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

import nntoolbox as nn
from nntoolbox import Cell, ToolboxWarning

GENERATOR = np.random.default_rng(0)
P = GENERATOR.uniform(-1, 1, (2, 40))
T = np.sin(3 * P[:1]) * P[1:]


@st.composite
def separate_samples(draw):
    """Inputs on a grid of whole numbers, no two alike, with their targets."""
    point = st.tuples(*[st.integers(-4, 4)] * draw(st.integers(1, 3)))
    p = np.array(draw(st.lists(point, min_size=1, max_size=9, unique=True)), float).T
    shape = (draw(st.integers(1, 2)), p.shape[1])
    return p, draw(arrays(float, shape, elements=st.floats(-5, 5, width=16)))


def answers(centres, p, spread):
    return 0.5 ** (np.square(centres[:, :, None] - p).sum(axis=1) / spread**2)


def least_error(centres, p, t, spread):
    system = np.vstack([answers(centres, p, spread), np.ones(p.shape[1])]).T
    return np.mean(np.square(system @ np.linalg.lstsq(system, t.T)[0] - t.T))


@given(separate_samples(), st.floats(0.1, 1.5))
def test_newrbe_goes_through_its_points(engine, samples, spread):
    p, t = samples
    np.testing.assert_allclose(nn.newrbe(p, t, spread)(p), t, atol=1e-8)


@given(separate_samples(), st.floats(0.1, 1.5))
def test_newrb_records_the_least_error_of_each_size(engine, samples, spread):
    p, t = samples
    net, tr = nn.newrb(p, t, 0, spread, [], np.inf, nargout=2)
    centres = net.IW[1, 1]
    assert sorted(centres.tolist()) == sorted(p.T.tolist())
    errors = [least_error(centres[:size], p, t, spread) for size in tr.epoch[1:]]
    np.testing.assert_allclose(tr.perf[1:], errors, atol=1e-12)


def test_newrb_takes_the_sample_with_the_best_score_each_time(engine):
    t = np.vstack([T, P[0] ** 2 + 3])
    centres = nn.newrb(P, t, 0, 0.5, 12).IW[1, 1]
    for size in range(12):
        basis = np.linalg.qr(answers(centres[:size], P, 0.5).T)[0]
        g = answers(P.T, P, 0.5)
        g -= basis @ (basis.T @ g)
        squares = np.square(g).sum(axis=0)
        scores = np.square((t @ g) ** 2 / squares / np.square(t).sum(axis=1)[:, None]).sum(axis=0)
        np.testing.assert_array_equal(P[:, (scores * (squares > 1e-20)).argmax()], centres[size])


def test_with_a_wide_spread_the_record_holds_the_errors_of_real_networks(engine):
    _, tr = nn.newrb(P, T, 0, 20, 30, nargout=2)
    for size in (5, 18, 30):
        net = nn.newrb(P, T, 0, 20, size)
        # The weights reach 1e10, so the order of a sum changes the third digit of the error.
        assert tr.perf[size] == pytest.approx(np.mean((net(P) - T) ** 2), rel=1e-2)


@pytest.mark.parametrize("goal", [1e-2, 1e-4, 1e-6])
@pytest.mark.parametrize("spread", [0.5, 3])
def test_newrb_stops_at_the_first_size_that_meets_the_goal(goal, spread):
    net, tr = nn.newrb(P, T, goal, spread, nargout=2)
    assert (tr.perf[2:-1] >= goal).all()
    assert np.mean((net(P) - T) ** 2) < goal


def test_repeated_samples_are_chosen_last():
    p = np.hstack([P[:, :6], P[:, :6]])
    centres = nn.newrb(p, p[:1], 0, 0.5, 6).IW[1, 1]
    assert len(np.unique(centres, axis=0)) == 6


def test_newrbe_warns_when_samples_repeat():
    with pytest.warns(ToolboxWarning, match="Rank deficient, rank = 2"):
        net = nn.newrbe([0, 0, 1], [1, 3, 5])
    np.testing.assert_allclose(net([0, 1]), [[2, 5]])


@pytest.mark.parametrize("design", [nn.newrb, nn.newrbe])
def test_a_design_that_cannot_fit_is_refused_with_a_remedy(design):
    p = np.arange(3e6)
    with pytest.raises(MemoryError, match=r"3,000,000 samples.*newgrnn"):
        design(p, p)


@pytest.mark.parametrize("design", [nn.newgrnn, nn.newpnn])
def test_a_neuron_on_each_of_many_samples_needs_no_square_matrix(design):
    p = np.arange(2e5)
    t = np.array([p % 2, 1 - p % 2])
    np.testing.assert_allclose(design(p, t, 0.05)(p[:3]), t[:, :3], atol=1e-12)


def test_newpnn_takes_sparse_targets_and_warns_of_class_numbers():
    assert nn.newpnn([0, 1], sparse.eye(2)) == nn.newpnn([0, 1], nn.ind2vec([1, 2]))
    with pytest.warns(ToolboxWarning, match="ind2vec"):
        nn.newpnn([0, 1], [1, 2])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((P.T, T), r"did you mean p\.T"),
        ((P, T * np.nan), "t has NaN in row 1, column 1"),
        ((P, T, -1), "goal must be 0 or more"),
        ((P, T, 0, 0), "spread must be above 0"),
        ((P, T, 0, [1, 2]), "spread must be one number"),
        ((P, T, 0, 1, 0), "mn must be 1 or more"),
    ],
)
def test_newrb_says_what_is_wrong(arguments, words):
    with pytest.raises(ValueError, match=words):
        nn.newrb(*arguments)


@pytest.mark.parametrize("release", ["4", "modern"])
@pytest.mark.parametrize("design", [nn.newrb, nn.newrbe, nn.newgrnn, nn.newpnn, nn.newlind])
def test_a_design_owns_its_data_and_survives_saving(design, release, tmp_path):
    nn.use_release(release)
    p, t = P[:, :8].copy(), np.eye(2)[:, [0, 1] * 4]
    net = design(p, t)
    before = net(P)
    p[:], t[:] = 9, 9
    nn.save(tmp_path / "net.mat", net=net)
    for same in (net, pickle.loads(pickle.dumps(net)), nn.load(tmp_path / "net.mat").net):
        assert same == net
        np.testing.assert_array_equal(same(P), before)


def test_newlind_finds_a_filter_over_several_inputs_outputs_and_series():
    u, v = GENERATOR.normal(size=(12, 2, 3)), GENERATOR.normal(size=(12, 1, 3))
    y = u[2:, :1] - 2 * u[:-2, 1:] + 3 * v[1:-1] + 4

    def cell(first, second):
        steps = zip(first, second, strict=True)
        return Cell([signal for step in steps for signal in step], (2, len(first)))

    p, pi = cell(u[2:], v[2:]), cell(u[:2], v[:2])
    net = nn.newlind(p, cell(y, -y), pi)
    np.testing.assert_allclose(net.IW[1, 1], [[1, 0, 0, 0, 0, -2]], atol=1e-12)
    np.testing.assert_allclose(net.IW[2, 2], [[0, -3, 0]], atol=1e-12)
    np.testing.assert_allclose(nn.sim(net, p, pi)[2, 10], -y[-1])


@given(arrays(bool, st.tuples(st.integers(2, 7), st.integers(1, 4))))
def test_the_patterns_of_a_hopfield_network_are_stable(bits):
    patterns = np.where(bits, 1.0, -1.0)
    np.testing.assert_allclose(
        nn.sim(nn.newhop(patterns), bits.shape[1], [], patterns), patterns, atol=1e-12
    )


def test_a_hopfield_network_takes_one_step_when_given_only_its_start():
    net, start = nn.newhop([[1, -1], [-1, 1]]), [[0.3, -0.1, 0], [0.2, 0.5, 1]]
    np.testing.assert_array_equal(net([], [], start), nn.sim(net, 3, [], start))


def test_saved_radial_networks_are_designed_again_alike(shared):
    """MATLAB itself designed and saved these."""
    saved = nn.load(shared("matfiles/other/v7_newrb.mat")).net
    p, t = np.arange(-9.0, 9), saved.outputs[2].exampleOutput
    np.testing.assert_allclose(saved(p), t, atol=1e-8)
    np.testing.assert_array_equal(nn.newrb(p, t, 0, 2).IW[1, 1], saved.IW[1, 1])

    saved = nn.load(shared("matfiles/other/v8_newrbe.mat")).net
    p, t = saved.IW[1, 1].T, saved.outputs[2].exampleOutput
    np.testing.assert_allclose(saved(p), t, atol=1e-9)
    np.testing.assert_allclose(nn.getwb(nn.newrbe(p, t)), nn.getwb(saved), rtol=1e-11)


@pytest.mark.filterwarnings("ignore:newpnn")
def test_saved_probabilistic_networks_are_designed_again_alike(shared):
    """MATLAB itself designed and saved these."""
    file = nn.load(shared("matfiles/other/v8_pnn.mat"))
    np.testing.assert_array_equal(file.PNN(file.test[1]), file.PNN_outputs[1])
    again = nn.newpnn(file.train[1], file.target[1], 1)
    np.testing.assert_allclose(nn.getwb(again), nn.getwb(file.PNN), rtol=1e-15)

    saved = nn.load(shared("matfiles/v4_pnn.mat")).net2
    p, t = saved.IW[1, 1].T, saved.LW[2, 1]
    again = nn.newpnn(p, t, np.sqrt(np.log(2)) / saved.b[1][0, 0])
    np.testing.assert_array_equal(again(p), saved(p))
