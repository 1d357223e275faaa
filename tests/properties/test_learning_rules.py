"""Each learning rule against its formula, and the shortcuts against the general network."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.engine.pool import Pool
from nntoolbox.engine.rules.driver.general_network import GeneralNetwork

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")

# Eighths are exact, so ties between neurons are common, and are true ties in every arithmetic.
eighths = st.integers(-16, 16).map(lambda count: count / 8)
rates = st.sampled_from([1 / 64, 1 / 8, 1 / 2])


def matrices(rows, columns, elements=eighths):
    return arrays(float, (rows, columns), elements=elements, fill=st.nothing())


def distances(w, p):
    return np.sqrt(((w[:, :, None] - p) ** 2).sum(axis=1))


def winners(n):
    return np.eye(len(n))[:, n.argmax(axis=0)]


def toward(w, p, strengths):
    return strengths @ p.T - strengths.sum(axis=1, keepdims=True) * w


# The layer's transfer function, and the change of its weights.
FORMULAS = {
    "learnp": ("hardlim", lambda w, p, a, e, lr: e @ p.T),
    "learnpn": ("hardlims", lambda w, p, a, e, lr: e / np.sqrt(1 + (p * p).sum(axis=0)) @ p.T),
    "learnwh": ("purelin", lambda w, p, a, e, lr: lr * e @ p.T),
    "learngd": ("tansig", lambda w, p, a, e, lr: lr * 2 / e.size * (e * (1 - a * a)) @ p.T),
    "learnh": ("logsig", lambda w, p, a, e, lr: lr * a @ p.T),
    "learnhd": ("logsig", lambda w, p, a, e, lr: lr * a @ p.T - 0.01 * w),
    "learnis": ("satlin", lambda w, p, a, e, lr: toward(w, p, lr * a)),
    "learnos": ("satlins", lambda w, p, a, e, lr: toward(w.T, a, lr * p).T),
    "learnk": ("poslin", lambda w, p, a, e, lr: toward(w, p, lr * (a != 0))),
}


@pytest.mark.parametrize("rule", FORMULAS)
@settings(max_examples=12)
@given(data=st.data(), sizes=st.tuples(*[st.integers(1, most) for most in (10, 3, 3)]), lr=rates)
def test_an_update_follows_the_formula(engine, rule, data, sizes, lr):
    (neurons, inputs, samples), (transfer, formula) = sizes, FORMULAS[rule]
    w, p = data.draw(matrices(neurons, inputs)), data.draw(matrices(inputs, samples))
    t = data.draw(matrices(neurons, samples))
    net = nn.newlin([[-2, 2]] * inputs, neurons)
    net.layers[1].transferFcn, net.IW[1, 1], net.biases[1].learnFcn = transfer, w, ""
    net.inputWeights[1, 1].learnFcn = rule
    net.inputWeights[1, 1].learnParam.lr = lr
    a = getattr(nn, transfer)(w @ p)
    change = formula(w, p, a, t - a, lr)
    assert_allclose(nn.adapt(net, p, t, nargout=1).IW[1, 1], w + change, atol=1e-13)
    if rule != "learngd":
        called = getattr(nn, rule)(w=w, p=p, a=a, e=t - a, lp=net.inputWeights[1, 1].learnParam)
        assert_allclose(called, change, atol=1e-13)


@st.composite
def competitions(draw, most_samples=6):
    """The weights of a competitive layer, and some inputs."""
    neurons, inputs = draw(st.integers(2, 18)), draw(st.integers(1, 3))
    samples = draw(st.integers(1, most_samples))
    return draw(matrices(neurons, inputs)), draw(matrices(inputs, samples))


def one_by_one(p):
    return [p[:, [sample]] for sample in range(p.shape[1])]


@given(competitions(), rates)
def test_competitive_layer_with_a_conscience(engine, competition, lr):
    w, p = competition
    net = nn.newc([[-2, 2]] * len(p), len(w), 0.5, lr)
    net.IW[1, 1], net.b[1] = w, net.b[1] + np.sin(np.arange(len(w)))[:, None] / 64
    b = net.b[1].copy()
    for sample in one_by_one(p):
        a = winners(b - distances(w, sample))
        w = w + toward(w, sample, 0.5 * a)
        b = np.exp(1 - np.log((1 - lr) * np.exp(1 - np.log(b)) + lr * a))
    net = nn.adapt(net, nn.con2seq(p), nargout=1)
    assert_allclose(net.IW[1, 1], w, atol=1e-13)
    assert_allclose(net.b[1], b, rtol=1e-13)


@given(competitions(), st.sampled_from([1, 2, 4]))
def test_map_in_both_phases(engine, competition, order_steps):
    w, p = competition
    net = nn.newsom([[-2, 2]] * len(p), len(w), "gridtop", "linkdist", 0.75, order_steps, 0.25, 2)
    net.IW[1, 1], links = w, net.layers[1].distances
    for step, sample in enumerate(one_by_one(p)):
        left = 1 - step / order_steps
        radius = 1.00001 + (links.max() - 1) * left if left > 0 else 2.00001
        lr = 0.25 + 0.5 * left if left > 0 else 0.25 * order_steps / step
        a = winners(-distances(w, sample))
        w = w + lr * (a + (links < radius) @ a) / 2 * (sample.T - w)
    assert_allclose(nn.adapt(net, nn.con2seq(p), nargout=1).IW[1, 1], w, atol=1e-13)


@given(competitions(most_samples=13), st.sampled_from(["twister", "state", "seed"]))
def test_batch_map_and_the_numbers_that_it_draws(engine, competition, generator):
    w, p = competition
    net = nn.configure(nn.selforgmap(len(w), 2, 2), p)
    net.IW[1, 1], net.trainParam.epochs = w, 2
    nn.rand(generator, 5)
    trained, following = nn.train(net, p), nn.rand()
    nn.rand(generator, 5)
    for radius in (2, 1.5):
        a = winners(-distances(w, p)) * (nn.rand(len(w), p.shape[1]) < 0.9)
        h = (net.layers[1].distances <= radius) @ a + a
        counts = h.sum(axis=1, keepdims=True)
        w = np.where(counts > 0, h @ p.T / np.maximum(counts, 1), w)
    assert_allclose(trained.IW[1, 1], w, atol=1e-13)
    assert following == nn.rand()


@pytest.mark.parametrize("rule", ["learnlv1", "learnlv2"])
@given(competitions(), st.data())
def test_vector_quantization(engine, rule, competition, data):
    w, p = competition
    t = np.eye(2)[:, data.draw(arrays(int, p.shape[1], elements=st.integers(0, 1)))]
    net = nn.newlvq([[-2, 2]] * len(p), len(w), [0.5, 0.5], 0.25, rule)
    net.IW[1, 1], net.trainFcn = w, "trainc"
    net.trainParam.epochs, net.trainParam.show = 1, np.nan
    trained, record = nn.train(net, p, t)
    assume(record.epoch[-1] == 1)
    classes, w = net.LW[2, 1].argmax(axis=0), w.copy()
    for sample, label in zip(p.T, t.argmax(axis=0), strict=True):
        away = distances(w, sample[:, None])[:, 0]
        first, second = away.argsort(kind="stable")[:2]
        rate = 0.25 if classes[first] == label else -0.25
        if rule == "learnlv1" or away[first] > 0.6 * away[second]:
            w[first] += rate * (sample - w[first])
            w[second] -= rate * (sample - w[second]) * (rule == "learnlv2")
    assert_allclose(trained.IW[1, 1], w, atol=1e-13)


@given(
    st.data(),
    st.integers(1, 4),
    st.integers(1, 12),
    st.sampled_from(["trainc", "trainr", "trainb"]),
)
def test_a_perceptron_learns_whatever_a_plane_separates(engine, data, inputs, samples, trainer):
    whole = st.integers(-2, 2).map(float)
    plane, p = data.draw(matrices(1, inputs, whole)), data.draw(matrices(inputs, samples, whole))
    t = 1.0 * (plane @ p > 0.5)
    net = nn.newp([[-2, 2]] * inputs, 1)
    net.trainFcn = trainer
    # Novikoff's bound: (‖w‖·‖p‖/margin)², for each of the samples that one update may take in.
    net.trainParam.epochs, net.trainParam.show = samples * 17 * 17 * 4 + 2, np.nan
    trained, record = nn.train(net, p, t)
    assert record.stop == "Performance goal met."
    assert_array_equal(trained(p), t)


@given(matrices(5, 1, st.integers(-9, 9)), matrices(2, 5, st.integers(-9, 9)))
def test_training_and_simulation_round_a_tie_alike(engine, p, w):
    net = nn.newp([[-1, 1]] * 5, 2)
    net.IW[1, 1], net.b[1] = w / 10, -(w @ p) / 100
    in_order = sum((w[:, [row]] / 10) * (p[row] / 10) for row in range(5)) + net.b[1]
    twice, wanted = np.tile(p / 10, 2), np.tile(in_order >= 0, 2)
    assert_array_equal(net(twice), wanted)
    for form in (np.asarray, nn.con2seq):
        assert_array_equal(nn.adapt(net, form(twice), form(wanted), nargout=1).b[1], net.b[1])


MAKERS = {
    "perceptron": lambda p: nn.newp(nn.minmax(p), 2),
    "filter": lambda p: nn.newlin(nn.minmax(p), 2, [1, 2], 1 / 32),
    "sparse filter": lambda p: nn.newlin(nn.minmax(p), 2, [0, 3], 1 / 32),
    "competitive": lambda p: nn.newc(nn.minmax(p), 9, 0.5, 0.125),
    "map": lambda p: nn.newsom(nn.minmax(p), [3, 3]),
    "lvq": lambda p: nn.newlvq(nn.minmax(p), 4, [0.5, 0.5], 0.25),
}


@pytest.mark.parametrize("kind", MAKERS)
@settings(max_examples=25)
@given(
    p=matrices(2, 6),
    steps=st.sampled_from([1, 2, 6]),
    trainer=st.sampled_from(["trainb", "trainc", "trainr", "trains"]),
    release=st.sampled_from(["4", "modern"]),
)
def test_the_shortcuts_agree_with_the_general_network(kind, p, steps, trainer, release):
    def trained():
        nn.use_release(release)
        net = MAKERS[kind](p)
        net.trainFcn = trainer
        net.trainParam.epochs, net.trainParam.show = 2, np.nan
        targets = [] if kind in ("competitive", "map") else [np.eye(2)[:, 1 * (p[0] > p[1])]]
        net, record = nn.train(net, *(nn.con2seq(one, steps) for one in (p, *targets)))
        return np.concatenate([nn.getwb(net).ravel(), record.perf, [nn.rand()]])

    with (
        mock.patch(
            "nntoolbox.engine.rules.training.fastest_network_class", return_value=GeneralNetwork
        ),
        mock.patch("nntoolbox.engine.rules.reuse._pool", Pool()),
    ):
        general = trained()
    assert_allclose(trained(), general, atol=1e-12)


@pytest.mark.parametrize("kind", [*MAKERS, "backpropagation"])
@settings(max_examples=10)
@given(
    earlier=matrices(2, 6),
    later=matrices(2, 6),
    steps=st.sampled_from([1, 6]),
    trainer=st.sampled_from(["trainb", "trainr", "trains"]),
    release=st.sampled_from(["4", "modern"]),
)
def test_a_run_does_not_depend_on_the_one_before(kind, earlier, later, steps, trainer, release):
    def trained(p, generator, epochs):
        nn.use_release(release)
        nn.rand(generator, epochs)
        net = MAKERS.get(kind, lambda p: nn.newff([[-2, 2]] * 2, [3, 2]))(p)
        net.trainFcn = trainer
        net.trainParam.epochs, net.trainParam.show = epochs, np.nan
        targets = [] if kind in ("competitive", "map") else [np.eye(2)[:, 1 * (p[0] > p[1])]]
        net, record = nn.train(net, *(nn.con2seq(one, steps) for one in (p, *targets)))
        return np.concatenate([nn.getwb(net).ravel(), record.perf, [nn.rand()]])

    with mock.patch("nntoolbox.engine.rules.reuse._pool", Pool()):
        alone = trained(later, "state", 2)
        for generator, scale in (("twister", 1.0), ("seed", 1e200)):  # the second run overflows
            trained(scale * earlier, generator, 3)
            assert_array_equal(trained(later, "state", 2), alone)


@pytest.mark.parametrize("transfer", ["purelin", "hardlim", "hardlims"])
@pytest.mark.parametrize("samples", [3, 512, 601])
@settings(max_examples=5)
@given(st.integers(1, 11), st.integers(1, 11), st.booleans())
def test_a_layer_learns_from_a_short_or_a_long_batch(transfer, samples, neurons, inputs, has_bias):
    rng, rate = np.random.default_rng(inputs), 1 / 1024
    p, t = rng.integers(-2, 3, (inputs, samples)), rng.integers(-9, 9, (neurons, samples)) + 0.5
    net = nn.newlin([[-2, 2]] * inputs, neurons, [0], rate)
    net.biasConnect, net.layers[1].transferFcn = [has_bias], transfer
    net.trainParam.epochs, net.trainParam.show = 2, np.nan
    w, b, errors = np.zeros((neurons, inputs)), np.zeros((neurons, 1)), []
    for _ in range(2):
        errors.append(e := t - getattr(nn, transfer)(w @ p + b))
        w, b = w + rate * e @ p.T, b + has_bias * rate * e.sum(axis=1, keepdims=True)
    trained, record = nn.train(net, p, t)
    assert_array_equal(trained.IW[1, 1], w)
    assert_array_equal(trained(p), getattr(nn, transfer)(w @ p + b))
    assert_allclose(record.perf[:2], np.square(errors).mean(axis=(1, 2)))


@given(
    seed=st.integers(0, 1000),
    sizes=st.tuples(st.integers(1, 140), st.integers(1, 20)),
    scale=st.sampled_from([1e-30, 1e-9, 1.0, 1e25]),
    offset=st.sampled_from([0.0, 1e6]),
    gap=st.sampled_from([0.0, 1e-12, 1e-7, 1.0]),
)
def test_the_batch_map_finds_the_exact_winners_among_near_ties(seed, sizes, scale, offset, gap):
    (neurons, inputs), rng = sizes, np.random.default_rng(seed)
    w = rng.normal(size=(4, inputs))[rng.integers(4, size=neurons)]
    w = scale * (offset + w + gap * rng.normal(size=w.shape))
    p = scale * (offset + rng.normal(size=(inputs, 30)))
    net = nn.newsom(nn.minmax(p), neurons)
    net.IW[1, 1] = w
    _, outputs, _ = nn.adapt(net, p)
    assert_array_equal(outputs, winners(nn.negdist(w, p)))
