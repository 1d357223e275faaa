"""Networks that real MATLAB saved, and ours."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.files.mat.unsupported import Unsupported
from nntoolbox.files.matfiles import networks_in
from nntoolbox.toolbox.network import network_fields

SAMPLES = Path(__file__).parent / "samples"
FEED_FORWARD = [
    "v6_newff",
    "v7_feedforwardnet",
    "v8_oldsyntax_traingdx",
    "v8_newff",
    "v8_newff_traingda",
    "v8_feedforwardnet_trainlm",
    "v8_feedforwardnet_trainbr",
    "v8_cascade_trainscg",
    "v8_patternnet",
    "v8_patternnet_in_struct",
    "v9_fitnet",
]


@pytest.fixture(scope="module")
def cases(shared):
    return json.loads(shared("matfiles/cases.json").read_text(encoding="utf-8"))


@pytest.fixture
def saved(shared):
    return lambda name: nn.load(shared(f"matfiles/{name.removesuffix('.mat')}.mat"))


def test_outputs_are_matlabs(cases, saved, engine):
    feed_forward = [case for case in cases["cases"] if case["file"] != "v4_pnn.mat"]
    assert feed_forward
    for case in feed_forward:
        found = saved(case["file"])
        outputs = nn.sim(found[case["net_var"]], found[case["input_var"]])
        assert_allclose(outputs, found[case["output_var"]], rtol=0, atol=1e-9, err_msg=case["file"])


def test_versions_without_recorded_outputs_agree_with_an_independent_pass(cases, saved):
    error, angles = (check["value"] for check in cases["plausibility"])
    net = saved("v6_newff").net
    outputs = net(net.inputs[1].exampleInput)
    assert nn.mse(outputs - net.outputs[2].exampleOutput) == pytest.approx(error, rel=1e-5)
    radians = np.radians([30, 90, 180, 270])
    assert_allclose(
        saved("v9_fitnet").net([np.sin(radians), np.cos(radians)])[0], angles, atol=1e-6
    )


def replayed(net, p, t, parts=None):
    start = nn.revert(net)
    start.trainParam.show = np.nan
    if parts:
        start.divideFcn = "divideind"
        for name in ("trainInd", "valInd", "testInd"):
            start.divideParam[name] = parts[name]
    return nn.train(start, p, t)


@pytest.mark.parametrize("name", FEED_FORWARD[4:8])
def test_recorded_trainings_repeat(name, cases, saved, engine):
    case = next(case for case in cases["replays"] if case["file"] == f"{name}.mat")
    found = saved(name)
    net, recorded = found[case["net_var"]], found[case["tr_var"]]
    again, tr = replayed(net, found[case["input_var"]], found[case["target_var"]], recorded)
    assert (tr.num_epochs, tr.best_epoch) == (recorded.num_epochs, recorded.best_epoch)
    assert tr.stop == case["stop"]
    for series, deviation in case["max_rel_deviation_tr"].items():
        assert_allclose(tr[series], recorded[series], rtol=max(100 * deviation, 1e-10))
    tolerance = max(100 * case["max_abs_deviation_weights"], 1e-10)
    assert_allclose(nn.getwb(again), nn.getwb(net), rtol=0, atol=tolerance)


def test_toolbox_6_training_repeats(saved, engine):
    net = saved("v6_newff").net
    nn.rng(0)
    nn.rand(1, 16018)
    parts = {"trainInd": nn.randperm(3900)[:2340], "valInd": [], "testInd": []}
    again, tr = replayed(net, net.inputs[1].exampleInput, net.outputs[2].exampleOutput, parts)
    assert tr.num_epochs == 100
    assert_allclose(nn.getwb(again), nn.getwb(net), rtol=0, atol=7e-9)


def test_old_syntax_training_repeats(cases, saved, engine):
    case = next(case for case in cases["replays"] if "P" in case)
    net = saved(case["file"])[case["net_var"]]
    again, tr = replayed(net, case["P"], case["T"])
    assert (tr.num_epochs, tr.stop) == (case["epochs"], case["stop"])
    assert_allclose(nn.getwb(again), nn.getwb(net), rtol=0, atol=1e-10)


@pytest.mark.parametrize("name", FEED_FORWARD)
def test_every_version_trains_further_and_survives_saving(name, saved, tmp_path):
    found = saved(name)
    nn.save(tmp_path / "again.mat", found)
    assert nn.load(tmp_path / "again.mat") == found
    net = next(iter(networks_in(found).values()))
    low, high = net.inputs[1].range.T[:, :, None]
    p = low + (high - low) * np.random.default_rng(0).random((len(low), 6))
    if nn.getwb(net).size > 1000:
        net.trainFcn = "trainscg"
    net.divideFcn = ""
    net.trainParam.epochs, net.trainParam.goal, net.trainParam.min_grad = 3, 0, 0
    tr = nn.train(net, p, net(p)[:, ::-1], nargout=2)[1]
    assert tr.perf[0] == pytest.approx(nn.perform(net, net(p)[:, ::-1], net(p)))
    assert tr.num_epochs > 0


@pytest.mark.parametrize("name", ["v6_newff", "v8_patternnet", "v9_fitnet"])
def test_version_7_3_gives_the_same_networks(name, saved, shared, tmp_path):
    with warnings.catch_warnings(action="ignore"):
        matio = pytest.importorskip("matio")
        raw = matio.load_from_mat(shared(f"matfiles/{name}.mat"), variable_names=["net"])
        matio.save_to_mat(tmp_path / "hdf.mat", raw, version="v7.3")
    assert nn.load(tmp_path / "hdf.mat").net == saved(name).net


def test_toolbox_4s_layout_runs_when_its_functions_are_feed_forward(shared, tmp_path):
    raw = scipy.io.loadmat(shared("matfiles/v4_pnn.mat"))["net2"]
    fields = raw[0, 0]
    fields["inputWeights"][0, 0][0, 0]["weightFcn"] = "dotprod"
    fields["layers"][0, 0][0, 0]["netInputFcn"] = "netsum"
    fields["layers"][0, 0][0, 0]["transferFcn"] = "tansig"
    fields["layers"][1, 0][0, 0]["transferFcn"] = "purelin"
    matio = pytest.importorskip("matio")
    matio.save_to_mat(
        tmp_path / "v4.mat",
        {"net": matio.utils.matclass.MatlabObject(raw, "network")},
        version="v7",
    )
    p = np.full((5, 1), 1e-3)
    expected = fields["LW"][1, 0] @ np.tanh(fields["IW"][0, 0] @ p + fields["b"][0, 0])
    assert_allclose(nn.load(tmp_path / "v4.mat").net(p), expected)


def test_saved_scaling_and_records_are_ready_to_use(saved):
    found = saved("v6_newff")
    ends = np.hstack([found.inputps.xmin, found.inputps.xmax])
    assert_allclose(nn.mapminmax("apply", ends, found.inputps), [[-1, 1], [-1, 1]])
    assert_allclose(nn.mapminmax("reverse", [1], found.outputps), found.outputps.xmax)
    tr = saved("v8_patternnet_in_struct").net.TrainingResults
    assert (type(tr.testInd), type(tr.num_epochs), tr.perf.ndim) == (nn.IndexList, int, 1)
    assert saved("v7_feedforwardnet").net.trainParam.min_grad == 1e-5


def test_a_function_that_we_lack_is_refused_by_name_and_kept(tmp_path):
    fields = network_fields(nn.newff([[0, 1]] * 5, [2, 1]))
    fields.inputWeights[1].weightFcn = feature = "convwf"
    nn.save(tmp_path / "other.mat", net=Unsupported("network", "", fields))
    found, variable = nn.load(tmp_path / "other.mat"), "net"
    nn.save(tmp_path / "again.mat", found)
    again = nn.load(tmp_path / "again.mat")
    assert again == found
    for net in (found[variable], again[variable]):
        for use in (nn.sim, lambda n, p: nn.train(n, p, p), lambda n, p: n(p), lambda n, _: n.IW):
            with pytest.raises(nn.NotSupportedError, match=feature):
                use(net, np.ones((5, 1)))


@given(
    st.sampled_from(["old", "newff", "newcf", "patternnet", "cascadeforwardnet", "unconfigured"]),
    st.lists(st.integers(1, 3), min_size=1, max_size=3),
    st.sampled_from(["traingdx", "trainlm", "trainscg", "trainbr"]),
    st.tuples(st.integers(1, 3), st.integers(1, 3), st.integers(0, 99)),
)
@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
def test_saving_and_loading_changes_no_network(tmp_path, kind, hidden, trainer, numbers):
    inputs, outputs, seed = numbers
    nn.rng(seed)
    p, t = nn.rand(inputs, 12), nn.rand(outputs, 12)
    if kind == "old":
        net = nn.newff(nn.minmax(p), [*hidden, outputs])
    else:
        make = getattr(nn, kind, nn.fitnet)
        net = make(p, t, hidden) if kind.startswith("new") else make(hidden)
    net.trainFcn = trainer
    net.trainParam.epochs, net.trainParam.show, net.userdata = 2, np.nan, {"seeds": [seed]}
    net, tr = (net, None) if kind == "unconfigured" else nn.train(net, p, t)
    nn.save(tmp_path / "net.mat", runs=[{"net": net}], tr=tr)
    found = nn.load(tmp_path / "net.mat")
    again = found.runs[0]["net"]
    assert again == net
    assert (found.tr, type(found.tr)) == (tr, type(tr))
    results = []
    for start in (net, again):
        nn.rng(seed)
        results.append(nn.train(start, p, t)(p))
    assert_array_equal(*results)


def test_matlab_sees_a_plain_structure(tmp_path):
    net = nn.newff([[0, 1], [0, 1]], [3, 1])
    nn.save(tmp_path / "net.mat", net=net)
    plain = scipy.io.loadmat(tmp_path / "net.mat")["net"]
    assert type(plain) is np.ndarray
    assert_array_equal(plain["IW"].item()[0, 0], net.IW[1, 1])


def test_format_1_will_always_open():
    """Never write this sample again: it stands for the files that users have saved."""
    found = nn.load(SAMPLES / "format1.mat")
    assert_allclose(found.classic(found.p), found.classic_outputs, rtol=0, atol=1e-12)
    assert_allclose(found.modern(found.p), found.modern_outputs, rtol=0, atol=1e-12)
    assert (found.classic.trainFcn, found.classic.trainParam.lr) == ("traingdx", 0.05)
    assert (found.tr.num_epochs, found.tr.perf.shape, len(found.tr.testInd)) == (5, (6,), 3)
    assert_allclose(nn.minmax(nn.mapminmax("apply", found.p, found.ps)), [[-1, 1], [-1, 1]])
    assert found.python == {"count": 3, "names": ["a", "温度"], "pair": (1.5, None), "row": [1, 2]}


def test_a_file_cut_between_variables_is_named(shared, tmp_path):
    data = shared("matfiles/v9_fitnet.mat").read_bytes()
    for length in (128, int.from_bytes(data[116:124], "little")):
        (tmp_path / "cut.mat").write_bytes(data[:length])
        with pytest.raises(ValueError, match=r"cut\.mat .*cut short"):
            nn.load(tmp_path / "cut.mat")
