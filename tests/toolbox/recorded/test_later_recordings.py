"""Numbers that later MATLABs saved or printed. They are other people's, and lie outside."""

import json

import numpy as np
import pytest

import nntoolbox as nn

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")

SAVED_RUNS = [
    *("old_newff_traingdx", "new_newff_traingda", "feedforwardnet_trainlm"),
    *("feedforwardnet_trainbr", "feedforwardnet_trainscg", "cascade_trainscg"),
    "whole_script_from_startup",
]
INDEX_LISTS = ("trainInd", "valInd", "testInd")


@pytest.fixture
def load_case(shared):
    def load(file, name):
        content = json.loads(shared(f"golden/later/{file}.json").read_text("utf-8"))
        case = next(case for case in content["cases"] if case["name"] == name)
        if "data" in case:
            case |= content["data"][case["data"]]
        nn.use_release("modern")
        return {"tolerance": content.get("tolerance"), **case}

    return load


def assert_weights(got, want, tolerance):
    assert (abs(got.ravel() - want) <= tolerance * np.maximum(1, np.abs(want))).all()


def prepared_net(case):
    """The case's network at its first epoch, with the stream where `train` found it."""
    p, t, hidden = case["P"], case["T"], case["S"][:-1]
    if "script" in case:
        net = nn.feedforwardnet(hidden)
        split = nn.dividerand(p, 0.6, 0.2, 0.2)[3:]
        assert [one.tolist() for one in split] == list(case["standalone_split"].values())
        return nn.init(net)
    if case["constructor"] == "newff_old":
        net = nn.newff(nn.minmax(p), case["S"], case["TF"])
    elif case["constructor"] == "newff":
        net = nn.newff(p, t, hidden, case["TF"])
    else:
        net = nn.configure(getattr(nn, case["constructor"])(hidden), p, t)
    if "skip" not in case:
        return nn.setwb(net, case["x0"])
    nn.rng(0)
    nn.rand(1, case["skip"])
    return nn.init(net)


@pytest.mark.parametrize("name", SAVED_RUNS)
def test_saved_run(name, load_case, engine):
    case = load_case("saved_runs", name)
    net, expected, tolerance = prepared_net(case), case["expected"], case["tolerance"]
    net.trainFcn = case["trainFcn"]
    assert list(net.trainParam) == list(case["trainParam"])
    net.trainParam = {name: float(value) for name, value in case["trainParam"].items()}
    net.divideFcn, net.divideParam = case["divideFcn"], case.get("divideParam")
    if "skip" not in case:
        net.divideFcn = "divideind"
        net.divideParam = {name: expected[name] for name in INDEX_LISTS}

    net, tr = nn.train(net, case["P"], case["T"])

    for field in INDEX_LISTS:
        assert tr[field].tolist() == expected[field]
    for field in expected.keys() & {"states", "stop", "num_epochs", "best_epoch"}:
        assert tr[field] == expected[field]
    for field, series in {"vperf": np.nan, "tperf": np.nan, **expected["tr"]}.items():
        np.testing.assert_allclose(tr[field], series, rtol=tolerance["tr"], err_msg=field)
    if "x0" in case and "skip" in case:
        assert_weights(nn.getwb(nn.revert(net)), case["x0"], 1e-12)
    if "x" in expected:
        assert_weights(nn.getwb(net), expected["x"], tolerance["x"])


def first_train(p, t):
    net = nn.patternnet(22)
    net.divideParam = {"trainRatio": 0.8, "valRatio": 0.2, "testRatio": 0}
    net.trainParam.epochs = 0
    return nn.train(net, p, t)


def second_check(p, t):
    nn.rand(1, 21)
    return nn.configure(nn.patternnet([56, 56]), p, t)


CALLS = {
    "old_newff": lambda pr, t: nn.newff(pr, [10, 1], ["logsig", "purelin"], "traingdx"),
    "new_newff": lambda p, t: nn.newff(p, t, 27),
    "fitnet": lambda p, t: nn.configure(nn.fitnet(20), p, t),
    "patternnet": first_train,
    "patternnet_one_row": lambda p, t: nn.configure(nn.patternnet(100), p, t),
    "patternnet_two_layers_first_call": second_check,
}


@pytest.mark.parametrize("name", CALLS)
def test_initial_weights(name, load_case):
    case = load_case("initial_weights", name)
    expected, count, classes = case["expected"], case.get("Q", 30), case["S"][-1]
    p = case.get("PR") or np.random.default_rng(0).random((case["processed_inputs"], count))
    t = np.eye(classes + 1)[:classes, np.arange(count) % (classes + 1)]

    net = CALLS[name](p, t)

    weights = nn.getwb(net).ravel()
    assert len(weights) == expected["n"]
    assert [layer.transferFcn for layer in net.layers] == case["TF"]
    for key, part in {"x0": weights, "x0_first": weights[:10], "x0_last": weights[-10:]}.items():
        if key in expected:
            assert_weights(part, expected[key], case["tolerance"])
    if "counts" in expected:
        _, tr = net
        assert [len(tr[field]) for field in INDEX_LISTS] == expected["counts"]
        assert tr.valInd[:20].tolist() == expected["valInd_first"]


def trained_performance(net, p, t):
    net = nn.train(net, p, t)
    return nn.perform(net, t, net(p))


def second_fitnet(p, t):
    nn.train(nn.fitnet(10), p, t)
    return trained_performance(nn.fitnet(10, "trainbr"), p, t)


def regularized(p, t, discarded=0):
    nn.rand(1, discarded)
    net = nn.patternnet(10)
    net.performParam.regularization = 0.1
    net = nn.train(net, p, t)
    return nn.crossentropy(net, t, net(p), nn.Cell([1]), "regularization", 0.1)


SCRIPTS = {
    "feedforwardnet": lambda p, t: trained_performance(nn.feedforwardnet(10), p, t),
    "feedforwardnet_20": lambda p, t: trained_performance(nn.feedforwardnet(20), p, t),
    "cascadeforwardnet": lambda p, t: trained_performance(nn.cascadeforwardnet(10), p, t),
    "fitnet_trainbr": second_fitnet,
    "patternnet": lambda p, t: trained_performance(nn.patternnet(10), p, t),
    "crossentropy": regularized,
    "crossentropy_first_call": lambda p, t: regularized(p, t, 21),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_published_figure(name, load_case, engine):
    case = load_case("published", name)
    perf, printed = SCRIPTS[name](case["P"], case["T"]), case["printed"]["perf"]
    if "relative_tolerance" in case:
        assert perf == pytest.approx(float(printed), rel=case["relative_tolerance"])
    else:
        assert format(perf, ".4e" if "e" in printed else ".4f") == printed


def test_published_wine_example(load_case, engine):
    case = load_case("published", "wine_r2012b")
    p, t = np.array(case["P"]), np.array(case["T"])
    nn.setdemorandstream(391418381)
    net = nn.feedforwardnet(10, "trainscg")
    net.layers[2].transferFcn = "tansig"

    net, tr = nn.train(net, p, t)

    y = net(p[:, tr.testInd - 1])
    c, cm = nn.confusion(t[:, tr.testInd - 1], y)
    assert case["printed"] == {
        "testIndices": nn.vec2ind(y).tolist(),
        "c": f"{c:.4f}",
        "cm": cm.tolist(),
        "tr.best_vperf": f"{tr.best_vperf:.5g}",
        "tr.best_epoch": tr.best_epoch,
        "tr.num_epochs": tr.num_epochs,
    }
