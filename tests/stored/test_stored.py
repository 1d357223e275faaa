"""What a released nntoolbox saved or pickled must open, whole, for ever. See make.py."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import nntoolbox as nn

HERE = Path(__file__).parent


def opened(path):
    return nn.load(path) if path.suffix == ".mat" else nn.Struct(pickle.loads(path.read_bytes()))


@pytest.fixture(params=["version1", "version2"])
def folder(request):
    return HERE / request.param


@pytest.fixture(params=["mat", "pickle"])
def stored(request, folder):
    return opened(folder / f"networks.{request.param}")


@pytest.mark.parametrize("name", ["kinds.mat", "kinds.pickle"])
def test_every_other_kind_of_network_gives_its_outputs(name):
    examples = opened(HERE / "version2" / name)
    assert len(examples) == 11
    for kind in examples:
        net, p, expected = examples[kind].net, examples[kind].p, examples[kind].y
        for found, wanted in zip(net(p), expected, strict=True):
            np.testing.assert_allclose(found, wanted, rtol=1e-9, err_msg=kind)


@pytest.mark.parametrize("name", ["old", "fit", "pattern", "cascade"])
def test_networks_give_their_outputs_and_train_on(stored, name):
    net, expected = stored[name], stored.outputs[name]
    np.testing.assert_allclose(net(stored.p), expected, rtol=1e-12)
    assert pickle.loads(pickle.dumps(net)) == net
    _, record = nn.train(net, stored.p, (expected > 0.5).astype(float))
    assert record.num_epochs > 0


def test_networks_keep_their_settings(stored):
    net = stored.cascade
    assert net.biasConnect.ravel().tolist() == [True, False, True]
    assert not net.inputWeights[2, 1].learn
    assert (net.layers[1].name, net.userdata.note) == ("Erste Schicht", "预测")
    assert net.layers[2].userdata == net.biases[1].userdata == net.input.userdata == "kept"
    assert net.layerWeights[2, 1].learnParam.lr == 0.25
    assert net.output.processFcns == ["mapstd"]
    assert list(net.divideParam.trainInd) == list(range(1, 15))
    assert "toolbox 4" in repr(stored.old) and "modern" in repr(net)
    np.testing.assert_array_equal(nn.getwb(nn.revert(stored.fit)), stored.start)
    assert nn.configure(stored.unsized, stored.p, stored.t).IW[1, 1].shape == (5, 2)


def test_records_settings_and_values(stored):
    assert stored.old_record.epoch.tolist() == [0, 1, 2, 3, 4]
    assert stored.fit_record.trainFcn == "trainbr" and len(stored.fit_record.gamk) == 5
    assert "trainbr" in repr(stored.fit_record)
    assert nn.mapminmax("apply", stored.p, stored.settings)[0, 0] == -1
    assert stored["values"] == nn.Struct(
        cell=nn.Cell([1.5, "two", nn.Cell([np.eye(2)])]),
        indices=nn.IndexList([3, 1, 2]),
        text="训练误差",
        nothing=None,
        sizes=[1, 2, 3],
        pair=(1, 2.5),
        table={"a": 1, "b": [True, False]},
    )


def test_a_scripts_workspace(folder):
    saved = nn.load(folder / "script.mat")
    np.testing.assert_allclose(saved.s.net([1, 2, 3, 4]), saved.y, rtol=1e-12)
    assert saved.c[2] == "a"
    variables = opened(folder / "others.pickle")["variables"]
    assert variables["r"][2].v == 5 and list(variables["w"]) == ["two"]


def test_streams_go_on(folder):
    others = opened(folder / "others.pickle")
    for stream, expected in zip(others["streams"], others["next"], strict=True):
        np.testing.assert_array_equal(stream.uniform(3), expected)


def test_results_of_train_and_of_studies(folder):
    others = opened(folder / "others.pickle")
    net, record = others["train_result"]
    assert net.trainFcn == record.trainFcn == "trainbr"
    comparison, growth, reproduction = (others[k] for k in ("comparison", "growth", "reproduction"))
    assert "trainrp" in str(comparison) and len(comparison.to_pandas()) == 4
    assert comparison.network(0).numLayers == 2
    assert comparison.best() in (0, 1) and not comparison.runs["diverged"].any()
    assert len(comparison.plot().axes[0].lines) == 2
    assert str(pickle.loads(pickle.dumps(comparison))) == str(comparison)
    assert growth.hidden == 1 and "smallest hidden size" in str(growth)
    assert (reproduction.found, reproduction.skip) == (True, 50)
    assert "skip 50" in str(reproduction) and "--skip 50" in reproduction.command
