"""Perceptrons, linear layers, competitive layers, maps and LVQ, as their users call them."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox import Cell, ToolboxWarning

P = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]])
OR, PR = np.array([[0.0, 1, 1, 1]]), [[0, 1], [0, 1]]


@pytest.mark.parametrize(
    ("make", "release", "trainer", "rule"),
    [
        (lambda: nn.newp(PR, 1), "4", "trainc", "learnp"),
        (lambda: nn.newp(P, OR, "hardlims", nn.learnpn), "modern", "trainc", "learnpn"),
        (lambda: nn.newlin(P, 1), "modern", "trainb", "learnwh"),
        (lambda: nn.newlin(nn.con2seq(P), nn.con2seq(OR), [0, 1]), "modern", "trainb", "learnwh"),
        (lambda: nn.newc(PR, 2), "4", "trainr", "learnk"),
        (lambda: nn.newc(P, 2), "modern", "trainru", "learnk"),
        (lambda: nn.newsom(PR), "4", "trainr", "learnsom"),
        (lambda: nn.newsom(P, [2, 2]), "modern", "trainbu", "learnsomb"),
        (lambda: nn.newsom(P, [2, 2], [], [], 0.9), "modern", "trainru", "learnsom"),
        (lambda: nn.newsom(P, [2, 2], [], [], 1, 50, 0.1), "modern", "trainru", "learnsom"),
        (lambda: nn.newlvq(P, 4, [0.5, 0.5], [], "learnlv2"), "modern", "trainr", "learnlv2"),
    ],
)
def test_the_form_of_a_call_chooses_the_release_and_the_method(make, release, trainer, rule):
    net = pickle.loads(pickle.dumps(make()))
    assert (net.adaptFcn == "trains") == (release == "4")
    assert (net.trainFcn, net.inputWeights[1, 1].learnFcn) == (trainer, rule)
    assert net.inputs[1].size == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.newp([[1, 0]], 1), r"\[minimum, maximum\]"),
        (lambda: nn.newp(PR, 1.5), "neurons must be a whole number"),
        (lambda: nn.newlin(PR, 1, 0, 2), "from 0 to 1"),
        (lambda: nn.linearlayer([2, 1]), "must increase"),
        (lambda: nn.train(nn.newlvq(PR, 2, [0.5, 0.5]), P, OR + 1), r"ind2vec\(t\)"),
        (lambda: nn.newc(PR, 2, 0.01, 0.1), "must not exceed"),
        (lambda: nn.newlvq(PR, 4, [0.5, 0.4]), "add up to 0.9"),
        (lambda: nn.selforgmap([2, 2], 100, 3, "hexagonal"), "hextop"),
        (lambda: nn.learnk([[1, 2]], [[1]], [], [], [[1]]), "w is 1x2, p is 1x1"),
        (lambda: nn.train(nn.newp(PR, 1), P.T, OR), r"did you mean p\.T"),
        (lambda: nn.adapt(nn.newp(P, OR), P * np.nan, OR), "p has NaN"),
        (lambda: nn.adapt(nn.newc(PR, 2), Cell([P, P[:, :1]])), "same number of samples"),
        (
            lambda: nn.adapt(nn.newff(PR, [2, 1], [], [], "learnwh"), P, OR),
            "layer 1 has no targets",
        ),
    ],
)
def test_bad_calls_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_names_with_values_and_the_forms_from_before_1998():
    layer = nn.selforgmap([2, 3], "TopologyFcn", "gridtop", distanceFcn="dist").layers[1]
    assert (layer.size, layer.topologyFcn, layer.distanceFcn) == (6, "gridtop", "dist")
    assert nn.perceptron("hardlims", "learnpn").layers[1].transferFcn == "hardlims"
    dw, db = nn.learnwh(P, OR, 0.5, nargout=2)
    assert (dw.tolist(), db.tolist()) == ([[1, 1]], [[1.5]])


def test_a_map_too_large_for_memory_is_refused():
    with pytest.raises(MemoryError, match="smaller dimensions"):
        nn.selforgmap([2000, 2000])


def test_likely_mistakes_bring_a_warning():
    net = nn.linearlayer(0, 0.9)
    with pytest.warns(ToolboxWarning, match=r"learnParam\.lr"):
        net.trainParam.lr = 0.1
    with pytest.warns(ToolboxWarning, match="diverged.*maxlinlr"):
        assert np.isfinite(nn.getwb(nn.train(net, P, OR))).all()
    net.adaptParam.passes = 5
    with pytest.warns(ToolboxWarning, match="only one pass"):
        nn.adapt(net, P, OR)
    with pytest.warns(ToolboxWarning, match="t is ignored"):
        nn.train(nn.selforgmap(2), P, OR)
    with pytest.warns(ToolboxWarning, match="always give 1"):
        nn.train(nn.lvqnet(2), P, OR + 1)
    with pytest.warns(ToolboxWarning, match="class 1 gets none"):
        nn.newlvq(PR, 4, [0.1, 0.9])


@pytest.mark.parametrize(
    ("trainer", "series", "best_epoch"),
    [
        ("trainb", "epoch time perf vperf tperf val_fail", 3),
        ("trainc", "epoch time perf vperf tperf", 0),
        ("trains", "epoch time perf vperf tperf", 0),
        ("trainru", "epoch time", 3),
    ],
)
def test_the_modern_record_and_console(trainer, series, best_epoch, capsys):
    net = nn.linearlayer()
    net.trainFcn = trainer
    net.trainParam.epochs, net.trainParam.showCommandLine = 3, True
    _, record = nn.train(net, P, OR)
    assert (list(record.states), record.best_epoch) == (series.split(), best_epoch)
    assert (
        ("best_perf" in record) == ("Performance" in capsys.readouterr().out) == ("perf" in series)
    )


def test_toolbox_4s_trains_is_adapt():
    net = nn.newlin(PR, 1, 0, 0.1)
    net.trainFcn = "trains"
    net.trainParam.passes = net.adaptParam.passes = 3
    p, t = nn.con2seq(P), nn.con2seq(OR)
    trained, record, y = nn.train(net, p, t, nargout=3)
    adapted, outputs, _ = nn.adapt(net, p, t)
    assert_array_equal(nn.getx(trained), nn.getx(adapted))
    assert (y, record.timesteps) == (outputs, 4)


def test_trainb_with_learngd_is_gradient_descent(engine):
    net = nn.newff(P, OR, 3, [], "traingd", "learngd")
    net.divideFcn, net.performParam.regularization = "", 0.2
    net.trainParam.epochs = 5
    expected, wanted = nn.train(net, P, OR)
    net.trainFcn = "trainb"
    net.trainParam.epochs = 5
    trained, record = nn.train(net, P, OR)
    assert_allclose(nn.getwb(trained), nn.getwb(expected))
    assert_allclose(record.perf, wanted.perf)
    net.trainParam.min_grad = wanted.gradient[2] * 1.0001
    assert nn.train(net, P, OR, nargout=2)[1].stop == "Minimum gradient reached."


def test_a_filter_is_validated_on_a_sequence_of_its_own_length(engine):
    net, u = nn.newlin([[-1, 1]], 1, [0, 1], 0.05), np.sin(np.arange(9.0) ** 2)
    net.trainParam.epochs, net.trainParam.show = 4, np.nan
    p, t = nn.con2seq(u[:4]), nn.con2seq(2 * u[:4])
    held_out = nn.Struct(P=nn.con2seq(u[4:]), T=nn.con2seq(2 * u[4:]))
    trained, record = nn.train(net, p, t, [], [], held_out)
    assert_allclose(nn.getx(trained), nn.getx(nn.train(net, p, t)))
    assert_allclose(record.vperf[-1], nn.mse(nn.gsubtract(held_out.T, trained(held_out.P))))


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.newlin([[-1, 1]], 1, [0, 1, 2], 0.1),
        lambda: nn.newelm([[-1, 1]], [3, 1], [], [], "learngd"),
        lambda: nn.newff([[-1, 1]], [[-3, 3]], 2, [], [], "learngd"),
    ],
)
def test_many_short_calls_of_adapt_equal_one_long_call(make):
    nn.use_release("modern")
    nn.nntwarn("off")
    net, x = make(), np.sin(np.arange(600.0) ** 2)[None]
    t = np.cos(x)
    whole, wanted, _ = nn.adapt(net, nn.con2seq(x), nn.con2seq(t))
    states, outputs = (None, None), []
    for start in range(0, 600, 100):
        parts = (nn.con2seq(one[:, start : start + 100]) for one in (x, t))
        net, y, _, *states = nn.adapt(net, *parts, *states, nargout=5)
        outputs.append(y)
    assert_allclose(nn.getwb(net), nn.getwb(whole), atol=1e-12)
    assert_allclose(
        np.hstack([nn.seq2con(y)[1] for y in outputs]), nn.seq2con(wanted)[1], atol=1e-12
    )


def test_a_call_of_adapt_that_diverged_leaves_no_trace_in_the_next():
    net = nn.newlin([[0, 1]], 1, 0, 0.5)
    with pytest.warns(ToolboxWarning, match="diverged"):
        nn.adapt(net, nn.con2seq([1e200] * 3), nn.con2seq([1] * 3))
    assert nn.adapt(net, nn.con2seq([1] * 3), nn.con2seq([1] * 3), nargout=1).b[1] == 0.5


def test_adapt_never_writes_into_the_data_of_an_earlier_call():
    net, p, t = nn.newlin([[0, 1]], 1), np.array([[0.5, 1]]), np.array([[2.0, 3]])
    nn.adapt(net, p, t)
    nn.adapt(net, -p, -t)
    assert (p.tolist(), t.tolist()) == ([[0.5, 1]], [[2, 3]])


def test_unknown_samples_are_left_out(engine):
    p, t = np.hstack([P, [[np.nan, 1], [1, 1]]]), np.hstack([OR, [[0, np.nan]]])
    for net in (nn.perceptron(), nn.linearlayer()):
        assert_allclose(nn.getwb(nn.train(net, p, t)), nn.getwb(nn.train(net, P, OR)))


def test_time_stops_a_run_with_the_weights_of_its_last_epoch():
    net = nn.linearlayer(0, 1e-9)
    net.trainFcn = "trainc"
    net.trainParam.epochs, net.trainParam.time = np.inf, 0.02
    trained, record = nn.train(net, P, OR)
    assert record.stop == "Maximum time elapsed."
    assert_allclose(record.perf[-1], nn.mse(OR - trained(P)), rtol=1e-12)


def test_learn_freezes_a_weight_only_under_the_gradient_rules():
    net = nn.newff(PR, [2, 1])
    net.biases[1].learn = False
    assert_array_equal(nn.adapt(net, P, OR, nargout=1).b[1], net.b[1])
    net = nn.newlin(PR, 1)
    net.biases[1].learn = False
    with pytest.warns(ToolboxWarning, match="does not stop learnwh"):
        assert nn.adapt(net, P, OR, nargout=1).b[1] != 0


def test_matlabs_perceptron(shared):
    saved = nn.load(shared("matfiles/other/v8_perceptron.mat"))
    net, p, t = saved.Perceptron, saved.train[1], saved.target[1]
    assert_array_equal(net(p), saved.Perceptron_outputs[1])
    one_more = nn.init(net)
    one_more.trainParam.epochs += 1
    with pytest.warns(ToolboxWarning, match="targets run from 1 to 3"):
        assert_allclose(nn.getwb(nn.train(one_more, p, t)), nn.getwb(net))


def test_matlabs_lvq_network(shared):
    net = nn.load(shared("matfiles/other/v8_lvqnet.mat")).jaringan
    assert_array_equal(net(net.IW[1, 1].T), net.LW[2, 1])
    assert_array_equal(nn.init(net).LW[2, 1], net.LW[2, 1])
    fresh = nn.configure(nn.lvqnet(10), nn.rand(6, 44), nn.ind2vec([1] * 25 + [2] * 19))
    assert_array_equal(fresh.LW[2, 1], net.LW[2, 1])
    assert nn.train(net, net.IW[1, 1].T, net.LW[2, 1], nargout=2)[1].stop == "Performance goal met."


def test_matlabs_map(shared):
    net = nn.load(shared("matfiles/other/v8_selforgmap.mat")).checkpoint.net
    assert_array_equal(net(net.IW[1, 1].T), np.eye(3))
    assert_allclose(nn.init(net).IW[1, 1], nn.revert(net).IW[1, 1], atol=1e-13)
    assert nn.train(net, net.IW[1, 1].T).IW[1, 1].shape == (3, 119)
