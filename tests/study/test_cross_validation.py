"""`compare` with folds, its test scores, and its choice of the best run."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score, root_mean_squared_error

import nntoolbox as nn
from nntoolbox.messages import NotSupportedError
from nntoolbox.study import compare, grow
from nntoolbox.study.data_division import folded
from nntoolbox.toolbox.model.core import model_of

P = np.random.default_rng(0).uniform(0, 3, (2, 43))
T = np.vstack([100 * np.sin(P[0]) + 500, P[1] ** 2])
SHORT = {"epochs": 6}


def sets_of(p, t, folds):
    return folded((p, t), folds, None, model_of(nn.fitnet(), "test"), 0, "compare")


def test_every_sample_is_tested_once_and_never_where_it_trains():
    numbers = np.arange(43.0)[None]
    sets = sets_of(numbers, T, 5)
    assert sorted(np.hstack([fold.test[0][0] for fold in sets])) == list(range(43))
    for fold in sets:
        assert sorted(np.hstack([inputs[0] for inputs, _ in fold])) == list(range(43))
        assert fold.test[0].size in (8, 9) and fold.validation[0].size == 5


def test_each_fold_has_its_share_of_every_class():
    for fold in sets_of(*nn.iris_dataset(nargout=2), 5):
        assert fold.test[1].sum(axis=1).tolist() == [10, 10, 10]


@pytest.mark.parametrize("folds", [4, 43])
def test_the_scores_are_those_of_predictions_from_outside_each_fold(folds):
    result = compare(P, T, "trainlm", 2, 1, SHORT, network=nn.fitnet, folds=folds)
    tests = [fold.test for fold in sets_of(P, T, folds)]
    y = np.hstack([result.network(fold=k)(p) for k, (p, _) in enumerate(tests, 1)])
    t = np.hstack([t for _, t in tests])
    summary = {name: column[0] for name, column in result.summary.items()}
    assert summary["tperf"] == pytest.approx(nn.mse(t - y)) == summary["rmse"] ** 2
    assert summary["r2"] == pytest.approx(r2_score(t.T, y.T))
    for row in 0, 1:
        assert summary[f"rmse_{row + 1}"] == pytest.approx(root_mean_squared_error(t[row], y[row]))
        assert summary[f"r2_{row + 1}"] == pytest.approx(r2_score(t[row], y[row]))
    assert f"{folds}-fold" in str(result) and "test R2 of output 2" in str(result)


def test_the_scores_of_one_run_leave_out_unknown_targets():
    held = P[:, :9], np.where(np.arange(9) == 4, np.nan, T[:1, :9])
    result = compare(P, T[0], "trainlm", 2, 3, SHORT, held, network=nn.fitnet)
    t, y = (np.delete(row, 4) for row in (held[1], result.network(2)(held[0])))
    assert result.runs["rmse"][2] == pytest.approx(root_mean_squared_error(t, y))
    assert result.runs["r2"][2] == pytest.approx(r2_score(t, y))
    assert [result.summary[f"r2{end}"][0] for end in ("_low", "", "_high")] == sorted(
        result.runs["r2"]
    )


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr"])
@pytest.mark.parametrize("configured", [False, True])
def test_a_folds_test_samples_do_not_reach_its_network(trainer, configured):
    def first_fold(p, t):
        net = nn.configure(nn.fitnet(2), p, t) if configured else nn.fitnet(2)
        result = compare(p, t, trainer, None, 3, SHORT, network=net, folds=3)
        return result.network(fold=1)(P)

    tested = np.isin(P[0], sets_of(P, T, 3)[0].test[0][0])
    np.testing.assert_array_equal(first_fold(P, T), first_fold(P + 50 * tested, T - 900 * tested))


def test_trainbr_does_not_train_on_the_samples_that_judge_it():
    def run(targets):
        held = P[:, :5], targets
        return compare(P, T, "trainbr", 2, 1, SHORT, validation=held, network=nn.fitnet)

    result = run(T[:, :5])
    assert result.network(0) == run(-T[:, :5]).network(0)
    assert result.runs["vperf"][0] == pytest.approx(nn.mse(T[:, :5] - result.network(0)(P[:, :5])))


def test_a_row_that_is_constant_in_one_fold_is_removed_there():
    p = np.vstack([P, np.arange(43) == 7])
    result = compare(p, T, "trainlm", 2, 2, SHORT, network=nn.fitnet, folds=3, validation=0)
    assert sorted(result.network(fold=k).IW[1, 1].shape[1] for k in (1, 2, 3)) == [2, 3, 3]


def test_with_folds_the_size_is_chosen_by_its_median_validation_error():
    result = compare(P, T, "trainrp", [2, 3, 4], 2, SHORT, network=nn.fitnet, folds=4)
    runs = result.to_pandas()
    size = runs.groupby("hidden")["vperf"].quantile(0.5, "lower").idxmin()
    assert result.best() == runs["vperf"][runs["hidden"] == size].idxmin() != runs["vperf"].idxmin()


@pytest.mark.parametrize("pieces", [2, 4])
def test_after_ctrl_c_only_starts_with_every_fold_are_scored(pieces, monkeypatch):
    def run(starts):
        return compare(P, T[0], "trainlm", 2, starts, SHORT, jobs=1, network=nn.fitnet, folds=3)

    def advance(progress, runs):
        progress.remaining -= runs
        if progress.remaining == 9 - pieces:
            raise KeyboardInterrupt

    expected = run(1).summary["rmse"] if pieces > 3 else [np.nan]
    monkeypatch.setattr("nntoolbox.study.workers.Workers.piece_size", lambda *_: 1)
    monkeypatch.setattr("nntoolbox.study.workers.Progress.advance", advance)
    result = run(3)
    np.testing.assert_array_equal(result.summary["rmse"], expected)
    assert len(result.runs["fold"]) == pieces and "interrupted" in str(result)


def test_divergence_is_marked_though_train_hands_back_an_early_epoch():
    result = compare(P, T[0], ["traingd", "trainlm"], 3, 3, {"epochs": 30}, network=nn.fitnet)
    assert np.isfinite(result.runs["perf"]).all()
    assert result.runs["diverged"].tolist() == [True] * 3 + [False] * 3
    assert result.summary["r2"][0] == -np.inf
    assert str(result).splitlines()[1].split()[2] == "100%"
    legend = [text.get_text() for text in result.plot().axes[0].get_legend().get_texts()]
    assert legend == ["traingd (3 of 3 diverged)", "trainlm"]


def test_the_names_in_data_frames_stay_with_the_network():
    p, t = pd.DataFrame(P.T, columns=["cement", "water"]), pd.Series(T[0], name="strength")
    data = compare(p.T, t, "trainlm", 2, 1, SHORT).network().userdata
    assert (list(data.inputNames), list(data.outputNames)) == (["cement", "water"], ["strength"])
    classes = pd.get_dummies(np.where(P[0] > 1, "wet", "dry"))
    net = compare(p.T, classes.T, "trainscg", 2, 1, SHORT, network=nn.patternnet).network()
    assert list(net.userdata.classNames) == ["dry", "wet"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"folds": 1}, "folds"), ({"folds": 44}, "at most"), ({"folds": 3, "test": 0.2}, "not both")],
)
def test_bad_folds_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        compare(P, T, "trainlm", 2, 1, **arguments)


@pytest.mark.parametrize("study", [compare, grow])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda size: nn.narxnet([1], [1], size), "with delays"),
        (lambda size: nn.newelm(nn.minmax(P), [size, 2]), "with delays"),
        (lambda size: nn.newhop([[1, -1], [-1, 1]]), "with delays"),
        (lambda size: nn.perceptron(), "hardlim has none"),
        (lambda size: nn.selforgmap([size, 2]), "compet has none"),
        (lambda size: nn.newc(nn.minmax(P), size), "compet has none"),
        (lambda size: nn.lvqnet(size), "compet has none"),
        (lambda size: nn.newrb(P, T, 0, 1, size), "designed network"),
        (lambda size: nn.newgrnn(P, T), "designed network"),
        (lambda size: nn.newlind(P, T), "designed network"),
    ],
)
def test_kinds_that_the_trainers_do_not_fit_are_refused_by_name(study, make, message):
    with pytest.raises(NotSupportedError, match=message):
        study(P, T, network=make)


def test_a_network_with_two_inputs_takes_them_one_above_the_other():
    net = nn.feedforwardnet(2)
    net.numInputs = 2
    net.inputConnect = [[1, 1], [0, 0]]
    net = nn.configure(net, nn.Cell([P[:1], P[1:]], (2, 1)), T)
    result = compare(P, T, "trainlm", None, 2, {"epochs": 20}, network=net, folds=2)
    assert result.summary["r2_1"][0] > 0.5 and result.network().numInputs == 2
