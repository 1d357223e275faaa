"""`train`, `sim` and `adapt`: call forms, records, messages and text."""

import io
import pickle
import re
import sys

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell, NotSupportedError, ToolboxWarning
from nntoolbox.toolbox.trainers.trainer_table import METHODS
from nntoolbox.toolbox.training import progress

pytestmark = pytest.mark.filterwarnings("error")

P = np.vstack([np.linspace(-1, 2, 20), np.cos(np.arange(20))])
T = P[:1] ** 2 + P[1:]


def old_net(trainer="traingd", last="purelin", **parameters):
    net = nn.newff(nn.minmax(P), [3, 1], ["tansig", last], trainer)
    net.trainParam = {"epochs": 10, "show": np.nan, **parameters}
    return net


def modern_net(trainer="trainlm", division="dividerand", **parameters):
    net = nn.configure(nn.feedforwardnet(3, trainer), P, T)
    net.trainParam, net.divideFcn = {"epochs": 5, **parameters}, division
    return net


def changed(matrix, value, row=0, column=2):
    matrix = matrix.copy()
    matrix[row, column] = value
    return matrix


def test_the_result_is_a_network_that_also_unpacks():
    net = old_net()
    before, result = net.copy(), nn.train(net, P, T)
    trained, tr = pickle.loads(pickle.dumps(result))
    assert result == trained == nn.train(net, P, T, nargout=1) != net == before
    assert nn.mse(T - result(P)) == pytest.approx(tr.perf[-1])
    assert tr.perf.shape == (11,)
    with pytest.raises(TypeError, match="Only the result of train"):
        _, _ = trained
    with pytest.raises(TypeError, match=r"not a tuple.* net, tr = train"):
        _ = result[0]
    with pytest.raises(TypeError, match=r"Write net\(p\)"):
        _ = trained[0]
    with pytest.raises(AttributeError, match="use_release"):
        _ = tr.best_epoch


def test_sequences_are_one_batch_and_options_change_nothing():
    net = old_net()
    expected = nn.train(net, P, T)
    trained, _, y, e = nn.train(net, nn.con2seq(P), nn.con2seq(T), nargout=4)
    assert trained == expected == nn.train(net, P, T, "useParallel", "yes", useGPU="no")
    assert (y.shape, e.shape) == ((1, 20), (1, 20))
    assert y == nn.sim(trained, nn.con2seq(P))


def test_sim_call_forms():
    net = old_net()
    y, pf, af, e, perf = nn.sim(net, P, [], [], T, nargout=5)
    assert (pf.size, af.size, perf) == (0, 0, pytest.approx(np.mean(e**2)))
    np.testing.assert_array_equal(e, T - y)
    np.testing.assert_allclose(net(P[:, 3]), y[:, 3:4])
    np.testing.assert_array_equal(net(P.tolist()), y)
    assert net(P[:, :0]).shape == (1, 0)
    with pytest.raises(ValueError, match=r"did you mean p\.T"):
        net(P.T)
    with pytest.raises(TypeError, match="must be a network"):
        nn.sim(P, net)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((P.T, T.T), ValueError, r"has 2 inputs, so p needs 2 rows, but p is 20x2.*p\.T"),
        ((P, T.T), ValueError, r"1 output.*t\.T"),
        ((P, T[:, 1:]), ValueError, "20 samples.* 19"),
        ((changed(P, np.nan, 1), T), ValueError, "p has NaN in row 2, column 3"),
        ((P, changed(T, np.inf)), ValueError, "t has Inf in row 1, column 3"),
        (([[1, 2], [3]], [1, 2]), ValueError, "ragged"),
        (([], []), ValueError, "empty"),
        ((P * 1j, T), TypeError, "complex"),
        ((P.astype(str), T), TypeError, "text"),
        ((nn.premnmx(P), T), TypeError, "tuple"),
        ((P, T, {"P": P, "T": T}), ValueError, "no delays"),
        ((P, T, [], [], {"P": P}), ValueError, "fields P and T"),
        ((P, T, [], [], {"P": P.T, "T": T}), ValueError, "VV.P"),
        ((P, T, [], [], [1, 2]), ValueError, "error weights"),
        ((P, T, "epochs", 5), TypeError, "no option 'epochs'"),
        ((P, T, "CheckpointFile", "a"), NotSupportedError, "CheckpointFile"),
    ],
)
def test_bad_data_leaves_the_network_alone(arguments, error, message):
    net = old_net()
    before = net.copy()
    with pytest.raises(error, match=message):
        nn.train(net, *arguments)
    assert net == before


@pytest.mark.parametrize(
    ("trainer", "name", "value"),
    [
        *[("traingd", "epochs", value) for value in (0, 2.5, np.nan, "9", [1, 2], None)],
        *[("traingd", "lr", -1), ("traingd", "show", 0), ("traingd", "max_fail", 0)],
        *[("traingdx", "mc", 1.5), ("traingdx", "lr_inc", 0.5), ("trainrp", "delta0", 0)],
        *[("trainlm", "mu", 1e11), ("trainscg", "lambda", 0), ("trainbfg", "searchFcn", "srch")],
    ],
)
def test_toolbox_4_checks_parameters_in_train(trainer, name, value):
    net = old_net(trainer, **{name: value})
    with pytest.raises(ValueError, match=f"train: trainParam.{name}"):
        nn.train(net, P, T)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: old_net(last="logsig"), "logsig gives only values from 0 to 1"),
        (lambda: old_net(lr=50), "diverged.*lr = 50"),
        (lambda: old_net(lr=1e200), "diverged.*lr"),
        (lambda: nn.newff(P, T, 3, ["tansig", "logsig"]), "logsig.*once processed"),
        (lambda: nn.newff(P, T, 3, [], [], [], "mae"), "performFcn becomes 'mse'"),
    ],
)
def test_one_warning_at_the_users_line(make, message):
    net = make()
    with pytest.warns(ToolboxWarning, match=message) as caught:
        nn.train(net, P, T)
    assert [warning.filename for warning in caught] == [__file__]


def test_targets_that_only_processing_puts_out_of_reach():
    net = nn.newff(P, T > 1, 3, ["tansig", "logsig"])
    with pytest.warns(ToolboxWarning, match="empty the processFcns"):
        nn.train(net, P, T > 1)
    net.output.processFcns = []
    nn.train(net, P, T > 1)  # any warning is an error here


def test_an_output_without_gradient_is_named():
    with pytest.warns(ToolboxWarning, match="hardlim passes no gradient"):
        nn.train(old_net(last="hardlim"), P, T > 1)


def test_missing_targets_are_zeros():
    net = old_net()
    with pytest.warns(ToolboxWarning, match="zeros"):
        assert nn.train(net, P) == nn.train(net, P, 0 * T)


def test_the_modern_record():
    net, tr, y, e = nn.train(modern_net(), P, T, nargout=4)
    assert " ".join(tr) == (
        "trainFcn trainParam performFcn performParam derivFcn divideFcn divideMode divideParam "
        "trainInd valInd testInd stop num_epochs trainMask valMask testMask best_epoch goal states "
        "epoch time perf vperf tperf mu gradient val_fail best_perf best_vperf best_tperf"
    )
    np.testing.assert_array_equal(y, net(P))
    for name, best in (("train", tr.best_perf), ("val", tr.best_vperf), ("test", tr.best_tperf)):
        assert np.nanmean((e * tr[f"{name}Mask"][1]) ** 2) == pytest.approx(best)
        assert np.mean(e[:, tr[f"{name}Ind"] - 1] ** 2) == pytest.approx(best)
    assert tr.stop in str(tr)
    assert "inputs by mapminmax; targets by mapminmax" in str(tr)
    assert "dividerand: 14 training, 3 validation, 3 test samples" in str(tr)


def test_unknown_values_and_zero_error_weights_drop_their_samples():
    net = modern_net("trainrp", "")
    expected = nn.getwb(nn.train(net, np.delete(P, 2, 1), np.delete(T, 2, 1)))
    weights = changed(np.ones((1, 20)), 0)
    for data in [(changed(P, np.nan), T), (P, changed(T, np.nan)), (P, T, [], [], weights)]:
        np.testing.assert_allclose(nn.getwb(nn.train(net, *data)), expected)
    with pytest.raises(ValueError, match="NaN"):
        nn.train(net, P, T * np.nan)
    with pytest.raises(ValueError, match="Inf"):
        nn.train(net, changed(P, np.inf), T)


def test_given_sets_equal_a_division_by_index():
    net = old_net("trainrp")
    sets = [{"P": P[:, part], "T": T[:, part]} for part in (slice(12, 16), slice(16, 20))]
    given, given_tr = nn.train(net, P[:, :12], T[:, :12], [], [], *sets)
    net.divideFcn = "divideind"
    net.divideParam = {"trainInd": range(1, 13), "valInd": range(13, 17), "testInd": range(17, 21)}
    divided, tr = nn.train(net, P, T)
    np.testing.assert_array_equal(given(P), divided(P))
    np.testing.assert_array_equal(given_tr.tperf, tr.tperf)
    assert tr.best_vperf == tr.vperf.min()


def test_a_toolbox_4_network_honours_modern_properties(capsys):
    net = old_net("trainlm", show=1, showCommandLine=False, showwindow=False)
    net.inputs[1].processFcns = net.outputs[2].processFcns = ["mapminmax"]
    net.performParam.regularization = 0.5
    net, tr = nn.train(net, P, 100 * T)
    assert net.output.range.tolist() == nn.minmax(100 * T).tolist()
    penalty = np.mean(nn.getwb(net) ** 2)
    assert tr.perf[-1] == pytest.approx((nn.mse(100 * T - net(P)) + penalty) / 2)
    assert not capsys.readouterr().out


def test_a_restored_modern_network_divides_as_a_new_modern_session_does():
    saved = pickle.dumps(modern_net())
    nn.use_release("4")
    _, tr = nn.train(pickle.loads(saved), P, T)
    nn.rng(0)
    assert tr.testInd.tolist() == nn.dividerand(20)[2].tolist()


def test_trainbr_trains_on_the_validation_samples():
    _, tr = nn.train(modern_net("trainbr"), P, T)
    assert (len(tr.trainInd), len(tr.valInd), len(tr.testInd)) == (17, 0, 3)


def test_an_empty_training_set_is_refused():
    with pytest.raises(ValueError, match=r"divideParam\.trainInd"):
        nn.train(modern_net(division="divideind"), P, T)


@pytest.mark.parametrize("name", METHODS)
def test_trainers_called_directly(name):
    net = nn.configure(nn.feedforwardnet(1), P, T)
    named = net.copy()
    named.trainFcn = name
    nn.rng(1)
    direct = getattr(nn, name)(net, P, T, nargout=1)
    nn.rng(1)
    assert direct == nn.train(named, P, T)


def test_a_direct_trainer_reports_parameters_that_it_drops():
    with pytest.warns(ToolboxWarning, match="belongs to traingd"):
        nn.trainrp(old_net(), P, T)
    with pytest.raises(NotSupportedError, match="toolbox 2"):
        nn.traingd([[1]], [1], "tansig", P, T)
    assert nn.traingdm("pdefaults").mc == 0.9


def test_modern_console_text(capsys):
    nn.train(modern_net(), P, T)
    assert capsys.readouterr() == ("", "")

    _, tr = nn.train(modern_net(division="", show=2, showCommandLine=True), P, T)

    lines = re.sub(r"Time [\d.]+", "Time 0", capsys.readouterr().out).split("\n")
    assert lines[:3] == [
        "Calculation mode: MEX",
        "",
        "Training Feed-Forward Neural Network with TRAINLM.",
    ]
    assert [line[:9] for line in lines[3:7]] == [f"Epoch {k}/5" for k in (0, 2, 4, 5)]
    assert lines[6] == (
        f"Epoch 5/5, Time 0, Performance {tr.perf[5]:.5g}/0, Gradient {tr.gradient[5]:.5g}/1e-07, "
        f"Mu {tr.mu[5]:.5g}/10000000000, Validation Checks 0/6"
    )
    assert lines[7:] == ["Training with TRAINLM completed: Maximum epoch reached.", " ", ""]


def test_lines_keep_their_rhythm_through_a_long_run(capsys):
    nn.train(old_net(epochs=3000, show=7), P, T)
    printed = re.findall(r"Epoch (\d+)/3000", capsys.readouterr().out)
    assert list(map(int, printed)) == [*range(0, 3000, 7), 3000]


def test_the_time_limit_is_printed_as_a_true_percentage(capsys):
    _, tr = nn.train(old_net(epochs=1e9, time=0.02, show=1e9), P, T)
    assert tr.stop == "Maximum time elapsed, performance goal was not met."
    assert float(re.findall(r"/1e\+09, Time (\S+)%", capsys.readouterr().out)[-1]) >= 100


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "window", "shown"),
    [(Terminal, 1, True), (Terminal, 0, False), (io.StringIO, 1, False)],
)
def test_progress_bar(monkeypatch, stream, window, shown):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr("nntoolbox.engine.optimizer.STRETCH_SECONDS", 1e-5)
    monkeypatch.setattr(sys, "stderr", stream())
    nn.train(modern_net("traingd", "", epochs=2000, showWindow=window), P, T)
    assert bool(re.search(r"traingd.*/2000.*mse", sys.stderr.getvalue())) == shown


def test_adapt_on_a_matrix_is_an_epoch_of_gradient_descent():
    net = modern_net("traingd", "", epochs=1)
    adapted, y, e = nn.adapt(net, P, T)
    # MATLAB's adapt leaves the scaling of the output out of the gradient.
    net.trainParam.lr *= net.outputs[2].processSettings[1].gain.item()
    np.testing.assert_allclose(nn.getwb(adapted), nn.getwb(nn.train(net, P, T)))
    np.testing.assert_allclose(y, net(P))
    np.testing.assert_array_equal(e, T - y)


def test_adapt_follows_each_weights_own_rate_and_refuses_msereg():
    net = old_net()
    net.biases[2].learnParam.lr = 0
    adapted, y, _ = nn.adapt(net, Cell([P[:, :5], P[:, 5:]]), Cell([T[:, :5], T[:, 5:]]))
    assert [step.shape for step in y] == [(1, 5), (1, 15)]
    assert adapted.b[2] == net.b[2]
    assert (adapted.b[1] != net.b[1]).all()
    net.performFcn = "msereg"
    with pytest.raises(ValueError, match="msereg"):
        nn.adapt(net, P, T)


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr", "trainbfg"])
def test_a_network_too_large_for_its_trainer_is_refused_before_anything_is_allocated(trainer):
    p = np.random.default_rng(0).random((1000, 6))
    with pytest.raises(MemoryError, match=rf"1,002,001 weights, and {trainer} .* GB.*'trainscg'"):
        nn.train(nn.fitnet(1000, trainer), p, p[:1])


def test_a_change_of_parameters_reaches_a_network_that_was_trained_before():
    net = modern_net("traingd", "", epochs=3)
    first = nn.train(net, P, T, nargout=2)[1]
    net.trainParam.epochs, net.trainParam.lr = 5, 0.0
    second = nn.train(net, P, T, nargout=2)[1]
    assert (first.num_epochs, second.num_epochs) == (3, 5)
    assert second.perf[-1] == second.perf[0] > first.perf[-1]
