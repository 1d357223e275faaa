"""What the scripts of courses and manuals do with networks, and no recording covers."""

import copy
import warnings

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell, ToolboxWarning
from nntoolbox.matlab.scripts import Script
from nntoolbox.toolbox.network.network import network_fields, network_from_fields

pytestmark = pytest.mark.filterwarnings("error")

X, T = nn.con2seq(np.cos(np.arange(12.0))), nn.con2seq(np.sin(np.arange(12.0)))


def run(text, release="modern"):
    return Script("habit.m", release, text=text).run()


def configured_narx():
    return nn.configure(nn.narxnet([1, 2], [1, 2], 3), nn.catsignals(X, T), T)


def test_a_colon_sets_the_connections_that_exist():
    net = run(
        """net = newelm([0 1], [2 1]);
        net.inputWeights{:,:}.initFcn = 'rands';
        net.layerWeights{:,:}.learnParam.lr = 0.5;""",
        "4",
    )["net"]
    assert net.inputWeights[1, 1].initFcn == "rands"
    assert net.layerWeights[1, 1].learnParam.lr == net.layerWeights[2, 1].learnParam.lr == 0.5
    assert net.layerConnect.tolist() == [[1, 0], [1, 0]]


def test_an_assignment_to_a_missing_connection_only_warns(capsys):
    with warnings.catch_warnings(action="always"):
        left = run("a = newff([0 1], [2 1]); b = a; b.layerWeights{1,2}.learnParam.lr = 1;", "4")
    assert "does nothing, because there is no connection" in capsys.readouterr().err
    assert left["a"] == left["b"]


def test_a_missing_connection_is_empty_and_says_why():
    text = "net = newff([0 1], [2 1]); w = net.layerWeights{1,2}; e = isempty(net.outputs{1});"
    assert run(text, "4")["e"]
    with pytest.raises(Exception, match="no property 'size': there is no connection"):
        run(text + "net.layerWeights{1,2}.size", "4")


def test_a_network_with_two_inputs_lists_its_properties():
    left = run("s = struct(narxnet); n = s.numInputs; has = isfield(s, {'input', 'output'});")
    assert left["n"] == 2
    assert left["has"].tolist() == [[False, True]]


def test_a_failed_assignment_changes_nothing():
    net = nn.newff([[0, 1]], [2, 1])
    before = net.copy()
    with pytest.raises(ValueError, match="transferFcn"):
        net.layers[1] = {"size": 5, "transferFcn": "nonesuch"}
    with pytest.raises((MemoryError, ValueError)):
        net.layers[1].size = 2**62
    assert net == before


def test_editing_one_connection_in_python_says_what_to_type():
    net = nn.network(2, 2)
    with pytest.raises(ValueError, match="assign a matrix of connections whole"):
        net.inputConnect[1, 1] = 1
    flags = net.inputConnect.copy()
    flags[1, 0] = 1
    net.inputConnect = flags
    assert net.inputConnect.tolist() == [[0, 0], [1, 0]]


def test_a_copied_cell_has_entries_of_its_own():
    cell = Cell([1, 2])
    copy.copy(cell)[1] = 7
    assert cell == [1, 2]


def test_a_row_of_empty_cells_counts_a_hopfield_networks_steps():
    left = run(
        """net = newhop([1 -1; 1 -1; -1 1]); a = {[0.2 -0.1; 0.3 0; -0.5 0.4]};
        y = cell2mat(net(cell(1, 5), {}, a)); same = cell2mat(net({2 5}, {}, a));"""
    )
    np.testing.assert_array_equal(left["y"], left["same"])


def test_a_run_of_no_steps_hands_its_states_on():
    net = configured_narx()
    xs, xi, ai, _ = nn.preparets(net, nn.gettimesteps(X, [1, 2]), [], nn.gettimesteps(T, [1, 2]))
    y, xf, _ = net(xs, xi, ai, nargout=3)
    assert y.shape == (1, 0)
    assert xf == xi
    net = nn.configure(nn.layrecnet(2, 3), X, T)
    _, _, af = net(X, nargout=3)
    assert net(Cell([], (1, 0)), [], af, nargout=3)[2] == af


def test_empty_delays_are_no_delays():
    net = nn.narxnet([], [1, 2], 3)
    net.trainParam.epochs = 2
    xs, xi, ai, ts = nn.preparets(net, X, [], T)
    net = nn.train(net, xs, ts, xi, ai)
    assert net.IW[1, 1].shape == (3, 0)
    assert net(xs, xi, ai) == net(*nn.preparets(net, T, [], T)[:3])


def test_a_layer_weight_may_have_no_delays(engine):
    net = nn.layrecnet([], 2)
    net.divideFcn, net.trainParam.epochs = "", 2
    net, record = nn.train(net, X, T)
    assert nn.perform(net, T, net(X)) == pytest.approx(record.best_perf)


def test_a_modern_classifier_gives_no_class_to_an_unknown_input(engine):
    nn.use_release("modern")
    p, t = [[0.0, 1.0]], np.eye(2)
    deep = nn.configure(nn.feedforwardnet(2), p, t)
    deep.layers[1].transferFcn = "hardlims"
    for net in (nn.newpnn(p, t), nn.newp(p, t), nn.newc([[0, 0.5, 1]], 2), deep):
        y = net(np.array([[1.0, np.nan]]))
        np.testing.assert_array_equal(y[:, :1], net(1))
        assert np.isnan(y[:, 1]).all()


def test_an_unknown_sample_hits_no_neuron():
    net = nn.configure(nn.selforgmap([2, 1]), [[0, 1, 2]])
    figure = nn.plotsomhits(net, [[0, np.nan, 2]])
    assert [text.get_text() for text in figure.axes[0].texts] == ["1", "1"]


def test_toolbox_6_saved_an_elman_network_with_a_truncated_gradient():
    nn.use_release("6")
    net = nn.newelm(X, T, 2)
    fields = network_fields(net)
    del fields.derivFcn
    fields.gradientFcn = "calcgrad"
    assert network_from_fields(fields) == net


def test_a_saved_network_remembers_which_rows_it_removes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    left = run(
        """net = feedforwardnet(2); p = rand(4, 9); t = rand(1, 9);
        net.inputs{1}.processFcns = {'removerows'}; net.inputs{1}.processParams{1}.ind = [1 3];
        net = configure(net, p, t); save kept net; s = load('kept');
        again = configure(s.net, p, t); same = isequal(s.net, net);"""
    )
    assert left["again"].IW[1, 1].shape == (2, 2)
    assert left["same"]


def test_a_series_in_a_column_is_named():
    with pytest.raises(ValueError, match="transpose"):
        nn.preparets(nn.narnet(), [], [], nn.con2seq(np.arange(9.0)[:, None]))


def test_data_for_the_other_state_of_the_loop_is_named():
    with pytest.raises(ValueError, match=r"loop is open.*preparets"):
        nn.train(nn.narxnet(), X, T)
    net = configured_narx()
    with pytest.raises(ValueError, match=r"loop is closed.*preparets"):
        nn.closeloop(net)(*nn.preparets(net, X, [], T)[:3])


@pytest.mark.parametrize("plot", ["plotperf", "plotperform", "plottrainstate"])
def test_a_maps_record_stops_no_script(plot):
    with pytest.warns(ToolboxWarning, match="without targets"):
        figure = getattr(nn, plot)({"epoch": [0, 1], "time": [0, 1]})
    assert "plotsomhits" in figure.axes[0].texts[0].get_text()
