"""Toolbox 4's algorithms, as recorded under Octave."""

import json
from pathlib import Path

import numpy as np
import pytest

import nntoolbox as nn
from tests.toolbox.agreement import assert_close, assert_same_text

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")

RECORDINGS = Path(__file__).parents[2] / "recordings" / "nnt4"
TRAINING_FILES = ["matlab_anchors", "seed_example", "core_trainers", "other_trainers", "stopping"]


def cases(*names):
    files = [json.loads((RECORDINGS / f"{name}.json").read_text("utf-8")) for name in names]
    return [
        pytest.param(
            {"tolerance": file.get("tolerance"), **case}, id=case.get("id") or case["trainFcn"]
        )
        for file in files
        for case in file["cases"]
    ]


def decoded(parameters):
    special = {None: np.nan, "inf": np.inf}
    return {name: special.get(value, value) for name, value in parameters.items()}


def construct(case):
    if "rand" in case:
        nn.rand("state", case["rand"]["state"])
        nn.rand(1, case["rand"]["skip"])
    constructor = getattr(nn, case["constructor"])
    names = (case.get(key) for key in ("trainFcn", "learnFcn", "performFcn"))
    return constructor(case["PR"], case["S"], case["TF"], *names)


@pytest.mark.parametrize("case", cases(*TRAINING_FILES))
def test_training(case, engine, capsys):
    net, expected, tolerance = construct(case), case["expected"], case["tolerance"]
    assert_close(nn.getx(net), case["x0"], 1e-13)
    net = nn.setx(net, case["x0"])
    for name, value in decoded(case["trainParam"]).items():
        net.trainParam[name] = value
    for name, value in case.get("performParam", {}).items():
        net.performParam[name] = value

    held_out = case.get("VV"), case.get("TV")
    net, tr, y, e = nn.train(net, case["P"], case["T"], [], [], *held_out, nargout=4)

    assert (tr.num_epochs, tr.stop) == (expected["epochs"], expected["stop"])
    assert tr.epoch.tolist() == list(range(expected["epochs"] + 1))
    for name, series in {"vperf": np.nan, "tperf": np.nan, **expected["tr"]}.items():
        np.testing.assert_allclose(tr[name], np.array(series, dtype=float), rtol=tolerance["tr"])
    assert_close(nn.getx(net), expected["x"], tolerance["x"])
    assert_close(nn.sim(net, case["P"]), expected["sim"], tolerance["x"])
    assert_close(y, expected.get("train_Y", expected["sim"]), tolerance["x"])
    np.testing.assert_array_equal(e, case["T"] - y)
    assert net.performFcn == expected.get("performFcn", case["performFcn"])
    assert_same_text(capsys.readouterr().out, expected["console"])


@pytest.mark.parametrize("case", cases("defaults"))
def test_default_parameters_and_their_order(case):
    net = nn.newff([[0, 1]], [1], ["purelin"], case["trainFcn"])
    assert list(net.trainParam.items()) == list(decoded(case["trainParam"]).items())


@pytest.mark.parametrize("case", cases("init"))
def test_initial_weights(case):
    net, expected, tolerance = construct(case), case["expected"], case["tolerance"]
    following = nn.rand()

    assert_close(nn.getx(net), expected["x"], tolerance)
    for cell in ("IW", "LW"):
        for index, matrix in expected[cell].items():
            assert_close(getattr(net, cell)[tuple(map(int, index.split(",")))], matrix, tolerance)
    for layer, bias in enumerate(expected["b"], 1):
        assert_close(net.b[layer], bias, tolerance)
    nn.rand("state", case["rand"]["state"])
    nn.rand(1, case["rand"]["skip"] + len(case["uniforms"]))
    assert nn.rand() == following


@pytest.mark.parametrize("case", cases("adapt"))
def test_adapt(case, engine):
    net, expected = nn.setx(construct(case), case["x0"]), case["expected"]
    net.adaptParam.passes = case["passes"]
    for part in [*net.biases, *net.inputWeights, *net.layerWeights]:
        if hasattr(part, "learnParam"):
            part.learnParam = case["learnParam"]

    steps = nn.Cell(case["P_steps"]), nn.Cell(case["T_steps"])
    net, y, _, _, _, tr = nn.adapt(net, *steps, nargout=6)

    assert_close(nn.getx(net), expected["x"], case["tolerance"])
    assert_close(tr.perf, expected["perf"], case["tolerance"])
    assert tr.timesteps == len(y) == len(expected["Y_steps"])
    for got, want in zip(y, expected["Y_steps"], strict=True):
        assert_close(got, want, case["tolerance"])


@pytest.mark.parametrize("case", cases("seed_distribution"))
def test_the_first_starts_of_the_seed_distribution(case, engine):
    p, t = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
    for epochs, perf in zip(case["epochs"][:8], case["final_perf"], strict=False):
        net = nn.newff(nn.minmax(p), [3, 1], ["tansig", "purelin"], case["trainFcn"])
        net.trainParam = {"epochs": 300, "goal": 1e-5, "show": np.nan, "lr": case.get("lr")}
        _, tr = nn.train(net, p, t)
        assert tr.num_epochs == epochs
        # These come without a tolerance, so it is measured as the other recordings' were.
        _, moved = nn.train(nn.setx(net, np.nextafter(nn.getx(net), np.inf)), p, t)
        tolerance = max(100 * abs(moved.perf[-1] / tr.perf[-1] - 1), 1e-11)
        assert tr.perf[-1] == pytest.approx(perf, rel=tolerance, abs=0)
