"""Networks built by hand: any wiring, several inputs and outputs, delays and their states."""

import pickle

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell, ToolboxWarning

pytestmark = pytest.mark.filterwarnings("error")

X = np.linspace(-1, 2, 12)[None]
U = np.cos(np.arange(24.0)).reshape(2, 12)


def two_by_two():
    """Two inputs and two outputs, of which the first has no bias."""
    net = nn.network(2, 3, [1, 0, 1], [[1, 1], [0, 1], [0, 0]], np.tri(3, k=-1), [0, 1, 1])
    net.layers[1].size, net.layers[1].transferFcn = 3, "tansig"
    for layer in net.layers:
        layer.initFcn = "initnw"
    net.inputs[2].processFcns = net.outputs[3].processFcns = ["mapminmax"]
    net.trainFcn = "trainlm"
    return nn.configure(net, Cell([X, U], (2, 1)), Cell([U, 10 * X], (2, 1)))


def running_sum():
    """y(t) = x(t - 1) + y(t - 1)."""
    net = nn.network(1, 1, 0, 1, 1, 1)
    net.inputs[1].size = net.layers[1].size = 1
    net.inputWeights[1, 1].delays = net.layerWeights[1, 1].delays = 1
    net.IW[1, 1] = net.LW[1, 1] = 1
    return net


def test_stacked_rows_and_cells_give_the_same():
    net = two_by_two()
    cell, stacked = net(Cell([X, U], (2, 1))), net(np.vstack([X, U]))
    assert cell.shape == (2, 1)
    np.testing.assert_array_equal(np.vstack(list(cell)), stacked)
    scaled = nn.mapminmax(U, nargout=1)
    hidden = nn.tansig(net.IW[1, 1] @ X + net.IW[1, 2] @ scaled + net.b[1])
    np.testing.assert_allclose(cell[1], net.IW[2, 2] @ scaled + net.LW[2, 1] @ hidden)


def test_states_continue_a_run():
    net = running_sum()
    y, xf, af = nn.sim(net, Cell([1, 2, 3]), Cell([10]), Cell([100]), nargout=3)
    assert np.ravel(list(y)).tolist() == [110, 111, 113]
    assert (xf[1].item(), af[1].item()) == (3, 113)
    assert net(Cell([0]), xf, af)[1].item() == 116


def test_states_that_do_not_fit_say_what_would():
    with pytest.raises(ValueError, match="Xi needs 1 step of 1 sample, but it has 2 steps"):
        running_sum()(Cell([1, 2, 3]), Cell([0, 0]))
    with pytest.raises(ValueError, match="p has 3 time steps but t has 1"):
        nn.sim(running_sum(), Cell([1, 2, 3]), [], [], [1, 2, 3])


def test_a_matrix_is_one_step_and_brings_one_warning():
    with pytest.warns(ToolboxWarning, match="remembers nothing") as caught:
        assert running_sum()([1, 2, 3]).tolist() == [[0, 0, 0]]
        running_sum()([1, 2, 3])
    assert len(caught) == 1


def test_a_loop_that_blows_up_is_named():
    net = running_sum()
    net.LW[1, 1] = 10
    with pytest.warns(ToolboxWarning, match="by step 8 of 20.*loop is unstable"):
        net(Cell([1] * 20))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda net: setattr(net.layerWeights[1, 1], "delays", [0, 1]), "loop among them"),
        (lambda net: setattr(net, "outputConnect", 0), "no layer is an output"),
        (lambda net: setattr(net, "numLayers", 2), "layer 2 has no neurons"),
        (lambda net: setattr(net, "numInputs", 2), "no sizes yet"),
        (lambda net: setattr(net.inputWeights[1, 1], "delays", [2, 1]), r"as in \[1, 2\]"),
        (lambda net: nn.train(net, Cell([1]), Cell([1])), "trainFcn is empty"),
    ],
)
def test_a_network_that_cannot_run_says_why(edit, message):
    net = running_sum()
    with pytest.raises(ValueError, match=message):
        edit(net)
        net(Cell([1]))


def test_a_sequence_is_one_sample_until_it_is_divided_by_time():
    net, p, t = nn.fitnet(2), nn.con2seq(X), nn.con2seq(X**2)
    with pytest.warns(ToolboxWarning, match="whole sequence counts as one"):
        _, record = nn.train(net, p, t)
    assert (list(record.trainInd), len(record.valInd)) == ([1], 0)
    net.divideMode = "time"
    net, record = nn.train(net, p, t)
    assert record.valMask.shape == (1, 12) and len(record.valInd) == 2
    assert nn.perform(net, nn.gmultiply(t, record.valMask), net(p)) == pytest.approx(
        record.best_vperf
    )


def test_toolbox_4_trains_the_layers_with_targets_and_shows_the_outputs():
    net = nn.newff([[-1, 2]], [3, 1], ["tansig", "purelin"])
    net.trainParam.show = np.nan
    plain = nn.train(net, X, X**2)
    net.outputConnect = [1, 1]
    assert net.targetConnect.tolist() == [[False, True]]
    np.testing.assert_allclose(nn.train(net, X, X**2)(X)[3:], plain(X))


def test_an_assignment_to_a_layer_that_is_no_output_does_nothing():
    net = nn.fitnet([4, 4])
    before = net.copy()
    with pytest.warns(ToolboxWarning, match=r"Did you mean net.outputs\[3\]"):
        net.outputs[2].processFcns = []
    assert net == before


def test_weights_that_were_never_initialised_bring_a_warning():
    net = nn.network(1, 2, [1, 1], [1, 0], [[0, 0], [1, 0]], [0, 1])
    net.layers[1].size, net.trainFcn, net.trainParam.epochs = 2, "traingd", 3
    with pytest.warns(ToolboxWarning, match="all weights started at zero"):
        nn.train(net, X, X**2)


def test_every_setting_survives_saving_and_pickling(tmp_path):
    net = two_by_two()
    net.layers[1].dimensions, net.layers[1].distanceFcn = [3, 2], "linkdist"
    net.layers[1].topologyFcn, net.layers[2].netInputFcn = "randtop", "netprod"
    net.inputWeights[1, 2].delays, net.inputWeights[1, 1].weightFcn = [0, 3], "negdist"
    net.outputs[2].feedbackDelay, net.inputs[2].userdata, net.sampleTime = 1, "mine", 0.5
    for each in (net, running_sum(), nn.network()):
        nn.save(tmp_path / "net.mat", net=each)
        assert nn.load(tmp_path / "net.mat").net == pickle.loads(pickle.dumps(each)) == each
    restored = pickle.loads(pickle.dumps(net))
    np.testing.assert_array_equal(restored.layers[1].positions, net.layers[1].positions)
    assert (restored.numInputDelays, restored.numFeedbackDelays, restored.sampleTime) == (3, 1, 0.5)
    assert "input 2 (delays 0 3)" in repr(restored) and restored.inputs[2].userdata == "mine"


def test_every_property_has_a_docstring():
    net = two_by_two()
    for part in (net, net.inputs[1], net.layers[1], net.outputs[2], net.inputWeights[1, 1]):
        assert all(getattr(type(part), name).__doc__ for name in dir(part))
