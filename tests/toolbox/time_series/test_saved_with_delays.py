"""Networks with delays that MATLAB saved."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")


@pytest.fixture
def saved(shared):
    return lambda name: nn.load(shared(f"matfiles/dynamic/{name}.mat"))


def joined(sequence):
    return np.vstack(list(nn.seq2con(sequence)))


def test_a_linear_closed_loop_is_prepared_simulated_and_trained_as_in_matlab(saved, engine):
    found = saved("v8_linear_closed_loop")
    prepared = nn.preparets(found.net, found.X, [], found.T)
    for own, name in zip(prepared, ("Xs", "Xi", "Ai", "Ts"), strict=True):
        assert_array_equal(joined(own), joined(found[name]))
    xs, xi, ai, ts = prepared
    assert_allclose(joined(found.net(xs, xi, ai)), joined(found.outputs), atol=1e-9)
    start = nn.setwb(found.net, 0 * nn.getwb(found.net))
    start.divideFcn = "divideind"
    start.divideParam = {name: found.tr[name] for name in ("trainInd", "valInd", "testInd")}
    _, record = nn.train(start, xs, ts, xi, ai)
    assert_allclose(record.perf[:10], found.tr.perf[:10], rtol=1e-7)
    assert_allclose(record.mu[:10], found.tr.mu[:10], rtol=1e-12)


def test_closeloop_and_openloop_give_the_networks_that_matlab_gave(saved):
    opened, closed = saved("v8_narxnet_open").netbest, saved("v8_narxnet_closed").netcbest
    for own, theirs in ((nn.closeloop(opened), closed), (nn.openloop(closed), opened)):
        assert (own.IW, own.LW, own.b) == (theirs.IW, theirs.LW, theirs.b)
        assert repr(own).splitlines()[1:] == repr(theirs).splitlines()[1:]


def test_a_recurrent_layer_has_the_error_that_matlab_saved(saved, shared, engine):
    found = saved("v8_layrecnet")
    recorded = json.loads(shared("golden/dynamic/matlab_saved.json").read_text())
    y = np.array(recorded["datasets"]["mackey_glass"]["y"])
    outputs = found.srnn(nn.con2seq(y[:, :5000]))
    assert nn.mse(joined(outputs) - y[:, 1:5001]) == pytest.approx(found.design_mse, rel=1e-10)


@pytest.mark.parametrize(
    ("name", "variable"),
    [("v8_narnet", "net"), ("v8_narxnet_closed", "netcbest"), ("../v7_elman", "net")],
)
def test_they_survive_saving(saved, name, variable, tmp_path):
    net = saved(name)[variable].copy()
    nn.save(tmp_path / "again.mat", net=net)
    assert nn.load(tmp_path / "again.mat").net == net


def test_a_closed_narnet_has_no_input(saved):
    assert nn.closeloop(saved("v8_narnet").net).numInputs == 0
