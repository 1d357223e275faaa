"""`compare`: each run is the one that `train` makes, and the summary is honest."""

import csv
import json
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.engine.selection import pinned_engine, selected_engine
from nntoolbox.study import compare
from nntoolbox.study.thesis import INPUTS as P
from nntoolbox.study.thesis import TARGETS as T

THESIS = {"epochs": 300, "goal": 1e-5}
RECORDING = Path(__file__).parents[1] / "recordings" / "nnt4" / "seed_distribution.json"
X = np.linspace(0, 3, 40)[None]


def quietly_trained(net, p, t, *more, **settings):
    net.trainParam = {**settings, "show": np.nan}
    return nn.train(net, p, t, *more, nargout=2)


@pytest.mark.parametrize("case", json.loads(RECORDING.read_text())["cases"])
def test_two_hundred_starts_agree_with_the_octave_recording(case):
    settings = THESIS | ({"lr": case["lr"]} if case["trainFcn"] != "trainrp" else {})
    with pinned_engine("compiled"):
        runs = compare(P, T, case["trainFcn"], 3, 200, settings).runs
    stable = np.ones(200, dtype=bool)
    if case["trainFcn"] == "traingda":  # its long runs are chaotic: our own engines differ on them
        with pinned_engine("numpy"):
            other = compare(P, T, "traingda", 3, 200, settings).runs
        stable = np.isclose(runs["perf"], other["perf"], rtol=1e-9, atol=0)
        assert stable.mean() > 0.7
    np.testing.assert_allclose(runs["perf"][stable], np.array(case["final_perf"])[stable], 1e-6)
    np.testing.assert_array_equal(runs["epochs"][stable], np.array(case["epochs"])[stable])
    assert np.median(runs["epochs"]) == case["summary"]["epochs_p5_p50_p95"][1]


@pytest.mark.parametrize("release", ["4", "modern"])
def test_start_k_is_the_kth_network_of_a_new_session(release, engine):
    nn.use_release(release)
    nn.nntwarn("off")
    held = X[:, ::7] + 0.03, np.sin(X[:, ::7])
    result = compare(
        X, np.sin(X), ["traingdx", "trainlm"], [2, (3, 2)], 3, {"epochs": 15}, validation=held
    )
    runs = result.runs
    assert len(runs["start"]) == 12
    for run, (trainer, hidden) in enumerate(zip(runs["trainer"], runs["hidden"], strict=True)):
        nn.use_release(release)
        sizes = [*np.atleast_1d(hidden), 1]
        for _ in range(runs["start"][run]):
            start = nn.newff([[0, 3]], sizes, ["tansig"] * (len(sizes) - 1) + ["purelin"], trainer)
        net, tr = quietly_trained(
            start, X, np.sin(X), [], [], {"P": held[0], "T": held[1]}, epochs=15
        )
        assert runs["epochs"][run] == tr.num_epochs
        assert runs["perf"][run] in tr.perf
        assert runs["vperf"][run] == tr.vperf.min()
        np.testing.assert_array_equal(nn.getwb(result.network(run)), nn.getwb(net))
        np.testing.assert_array_equal(nn.getwb(nn.revert(result.network(run))), nn.getwb(start))


def test_the_session_is_left_alone():
    nn.rng(5)
    expected = nn.rand(1, 3)
    nn.rng(5)
    first = compare(X, np.sin(X), "trainlm", 2, 2, {"epochs": 3}, network=nn.fitnet)
    np.testing.assert_array_equal(nn.rand(1, 3), expected)
    assert selected_engine() == "auto"
    assert nn.traingd("pdefaults").epochs == 100
    again = compare(X, np.sin(X), "trainlm", 2, 2, {"epochs": 3}, network=nn.fitnet)
    seeded = compare(X, np.sin(X), "trainlm", 2, 2, {"epochs": 3}, network=nn.fitnet, seed=1)
    assert list(first.runs["tperf"]) == list(again.runs["tperf"]) != list(seeded.runs["tperf"])


def test_runs_that_miss_the_goal_count_against_the_median():
    result = compare(P, T, "traingda", 3, 10, {"epochs": 70, "goal": 1e-5})
    assert 0 < result.summary["reached"][0] < 0.5
    assert result.summary["epochs_low"][0] < 70
    assert result.summary["epochs"][0] == np.inf
    assert ">70 (" in str(result)
    assert set(result.runs["stop"]) == {"goal", "epochs"}


def test_diverged_runs_rank_last_and_can_be_drawn():
    result = compare(P, T, ["traingd", "trainrp"], [2, 3], 3, {"lr": 50, "epochs": 150})
    assert result.summary["perf"][0] == np.inf
    assert result.network().trainFcn == "trainrp"
    figure = result.plot()
    figure.canvas.draw()
    assert [len(ax.collections) for ax in figure.axes] == [2, 2]


def test_the_plot_shows_the_median_curve():
    result = compare(P, T, "traingd", 3, 5, {"epochs": 40})
    epochs, errors = result.plot().axes[0].lines[0].get_data()
    assert epochs[-1] == 40
    assert errors[-1] == pytest.approx(np.median(result.runs["perf"]))


def test_test_errors_are_those_of_the_networks():
    p, t = nn.iris_dataset(nargout=2)
    held = p[:, ::5], t[:, ::5]
    result = compare(p, t, "trainscg", 3, 3, {"epochs": 8}, held, network=nn.patternnet)
    for run in range(3):
        net = result.network(run)
        y = nn.sim(net, held[0])
        assert result.runs["tperf"][run] == pytest.approx(nn.perform(net, held[1], y))
        assert result.runs["misclassified"][run] == pytest.approx(nn.confusion(held[1], y)[0])
    assert "test crossentropy" in str(result)


def test_a_share_is_held_out_of_training():
    result = compare(X, np.sin(X), "trainlm", 2, 1, {"epochs": 2}, test=0.25)
    whole = nn.mse(np.sin(X) - nn.sim(result.network(0), X))
    assert 0.75 * result.runs["perf"] + 0.25 * result.runs["tperf"] == pytest.approx([whole])


def test_a_trainer_that_needs_sse_is_still_reported_in_mse():
    held = X[:, ::3], np.sin(X[:, ::3])
    result = compare(X, np.sin(X), "trainbr", 3, 2, {"goal": 1e-3}, held, validation=held)
    net = result.network(0)
    assert result.runs["perf"][0] == pytest.approx(nn.mse(np.sin(X) - nn.sim(net, X)))
    assert result.runs["vperf"][0] == pytest.approx(result.runs["tperf"][0])
    assert net.trainParam.goal == pytest.approx(40e-3)


def test_parameters_go_to_the_trainers_that_have_them(recwarn):
    net = nn.newff(nn.minmax(P), [3, 1], ["logsig", "purelin"], "traingd")
    net.trainParam.epochs = 4
    settings = {"lr": 0.2, "traingdm": {"lr": 0.3}}
    result = compare(P, T, ["traingd", "traingdm", "trainrp"], None, 1, settings, network=net)
    assert [result.network(run).trainParam.lr for run in (0, 1)] == [0.2, 0.3]
    assert list(result.runs["epochs"]) == [4, 4, 4]
    assert result.network(trainer="trainrp").layers[1].transferFcn == "logsig"
    assert not recwarn
    with pytest.warns(nn.ToolboxWarning, match="'Ir'.* ignored.*'lr'"):
        compare(P, T, "traingd", 3, 1, {"Ir": 0.05, "epochs": 1})


def test_csv_pandas_and_pickle_hold_every_run(tmp_path):
    result = compare(P, T, "trainrp", [3, (2, 2)], 2, THESIS)
    result.to_csv(tmp_path / "runs.csv")
    rows = list(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    assert [float(row["perf"]) for row in rows] == list(result.to_pandas()["perf"])
    assert [(row["hidden"], row["tperf"]) for row in rows[1:3]] == [("3", ""), ("2x2", "")]
    assert pickle.loads(pickle.dumps(result)).network(-1) == result.network(hidden=[2, 2], start=2)


def test_memory_does_not_grow_with_epochs_times_starts():
    def peak(epochs):
        tracemalloc.start()
        compare(P, T, "traingd", 3, 200, {"epochs": epochs, "min_grad": 0}, jobs=1)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with pinned_engine("compiled"):
        compare(P, T, "traingd", 3, 1)
        assert peak(5000) - peak(500) < 1_000_000  # every curve would take 7 MB more


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"trainers": "trainpr"}, "Did you mean 'trainrp'"),
        ({"trainers": []}, "no trainer"),
        ({"hidden": []}, "hidden is empty"),
        ({"hidden": 0}, "hidden size"),
        ({"starts": 0}, "starts"),
        ({"jobs": 0}, "jobs must be"),
        ({"test": 15}, "share from 0 to below 1"),
        ({"test": 0.01}, "is no sample"),
        ({"test": 0.6, "validation": 0.6}, "left for training"),
        ({"test": ([[1, 2, 3]], [1, 2, 3])}, "test set's p needs 2 rows"),
        ({"test": "yes"}, "inputs and targets"),
        ({"train_param": {"epochs": -1}}, "epochs must be"),
        ({"network": nn.patternnet, "trainers": "trainlm"}, "cannot minimise crossentropy"),
        ({"network": "fitnet"}, "must be a network"),
        ({"network": lambda hidden: hidden}, "must return a network"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        compare(P, [0, 0, 1, 1], **{"trainers": "trainrp", "starts": 1, **arguments})


@pytest.mark.parametrize("which", [{"run": 2}, {"start": 0}, {"run": 0, "start": 1}, {"size": 3}])
def test_a_run_that_does_not_exist_is_refused(which):
    with pytest.raises((ValueError, TypeError), match="network: "):
        compare(P, T, "trainrp", 3, 2).network(**which)


def test_a_parameter_of_another_trainer_is_not_called_a_misspelling():
    with pytest.warns(UserWarning, match=r"'mc'.* no parameter of trainlm\.$"):
        result = compare(P, T, "trainlm", 2, 1, {"mc": 0.5, "TRAINLM": {"epochs": 1}})
    assert result.runs["epochs"] == [1]
