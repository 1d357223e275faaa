"""Constructors, configuration, initialisation and weight vectors."""

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell, NotSupportedError, ToolboxWarning
from nntoolbox.streams import Stream, session
from nntoolbox.toolbox.model.core import model_of
from nntoolbox.toolbox.model.initialisers import initial_weights, uniforms_needed
from nntoolbox.toolbox.unsupported import UNSUPPORTED

pytestmark = pytest.mark.filterwarnings("error")

PR = [[-1, 2], [0, 5]]
P = np.array([[-1.0, -1, 2, 2], [0, 5, 0, 5]])
T = np.array([[-1.0, -1, 1, 1]])


def layout(net):
    return [(layer.size, layer.transferFcn) for layer in net.layers]


@pytest.mark.parametrize("default", [[], {}, None, Cell(), np.zeros((0, 0))])
def test_old_form_defaults(default):
    net = nn.newff(PR, [3, 1], default, default)
    assert layout(net) == [(3, "tansig"), (1, "tansig")]
    assert (net.trainFcn, net.performFcn, net.biases[1].learnFcn) == ("trainlm", "mse", "learngdm")
    assert (net.divideFcn, net.inputs[1].processFcns) == ("", [])


def test_arguments_as_scripts_pass_them():
    net = nn.newff(np.array(PR), np.array([[3.0, 1.0]]), Cell(["LOGSIG", nn.purelin]), nn.trainrp)
    assert (layout(net), net.trainFcn) == ([(3, "logsig"), (1, "purelin")], "trainrp")


@pytest.mark.parametrize(
    ("arguments", "layers"),
    [
        ((P, T), [(1, "purelin")]),
        ((P, T, 3, ["logsig"]), [(3, "logsig"), (1, "purelin")]),
        ((P, T, [3, 2], {}), [(3, "tansig"), (2, "tansig"), (1, "purelin")]),
        ((PR, [[0, 1]], 5), [(5, "tansig"), (1, "purelin")]),
        ((PR, [[0, 1]], [], ["logsig"]), [(1, "logsig")]),
    ],
)
def test_new_form(arguments, layers):
    net = nn.newff(*arguments)
    assert layout(net) == layers
    assert (net.divideFcn, net.inputs[1].processFcns) == ("dividerand", ["mapminmax"])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((P, [3, 1], ["tansig", "purelin"]), ValueError, r"2x4. Did you mean minmax\(p\)"),
        ((P, [3, 1]), ValueError, "neither"),
        (([[2, 1]], [1]), ValueError, r"row 1 is \[2.0, 1.0\]"),
        (([[0, np.nan]], [1]), ValueError, "row 1"),
        ((PR, [3, 0]), ValueError, "whole numbers"),
        ((PR, [2.5, 1]), ValueError, "whole numbers"),
        ((PR, np.array([[3], [1]]), ["tansig"] * 2), ValueError, "one row"),
        ((PR, [3, 1], ["tansig"]), ValueError, "2 layers"),
        ((PR, [3, 1], {"tansig", "purelin"}), TypeError, "set, which has no order"),
        ((PR, [3, 1], ["tansgi", "purelin"]), ValueError, "Did you mean 'tansig'"),
        ((PR, [3, 1], [], "traingdz"), ValueError, "Did you mean 'traingd"),
        ((PR, [3, 1], [], "trainNetwork"), ValueError, "trainNetwork"),
        (([[1, 1]], [3, 1]), ValueError, "every input is constant"),
        ((P.T, T.T, 3), ValueError, "Samples are columns"),
        ((P, T * 0, 3), ValueError, "every row of t is constant"),
        ((PR,), TypeError, "arguments"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        nn.newff(*arguments)


def test_suspicious_arguments_warn():
    with pytest.warns(ToolboxWarning, match="trainer is the next argument"):
        assert nn.newff(PR, [3, 1], ["tansig", "purelin", "traingd"]).trainFcn == "trainlm"
    with pytest.warns(ToolboxWarning, match="constant inputs.*row 2"):
        nn.newff([[0, 1], [3, 3]], [3, 1])


def test_samples_in_rows_warn_even_where_the_sizes_agree():
    rows = np.arange(40.0).reshape(20, 2)
    with pytest.warns(ToolboxWarning, match="2 samples of 20 inputs"):
        nn.newff(rows, -rows, 3)


def test_the_old_form_in_the_modern_release():
    nn.use_release("modern")
    with pytest.warns(ToolboxWarning, match="NEWFF used in an obsolete way"):
        modern = nn.newff(PR, [3, 1])
    nn.nntwarn("off")
    assert nn.newcf(PR, [3, 1]).divideFcn == ""
    nn.use_release("4")
    assert (modern.trainParam.epochs, nn.newff(PR, [3, 1]).trainParam.epochs) == (1000, 100)
    with pytest.raises(ValueError, match='"7" or "modern"'):
        nn.use_release("newest")


def test_the_first_modern_network_restarts_only_an_untouched_stream():
    first = nn.getwb(nn.newff(P, T, 3))
    nn.rng(0)
    np.testing.assert_array_equal(nn.getwb(nn.newff(P, T, 3)), first)
    nn.use_release("4")
    nn.rand()
    with pytest.warns(ToolboxWarning, match="use_release"):
        nn.fitnet(3)


@pytest.mark.parametrize(
    ("constructor", "count"),
    [(nn.feedforwardnet, 18), (nn.fitnet, 36), (nn.patternnet, 57), (nn.cascadeforwardnet, 26)],
)
def test_numbers_that_constructors_discard(constructor, count):
    constructor([4, 3, 2])
    assert nn.rand() == Stream.twister(0).uniform(count + 1)[-1]


def test_newpr_changes_the_output_without_new_weights():
    with pytest.warns(ToolboxWarning, match="always uses trainscg"):
        net = nn.newpr(P, T, 3, [], "trainlm")
    nn.rng(0)
    assert (layout(net)[-1], net.trainFcn) == ((1, "tansig"), "trainscg")
    np.testing.assert_array_equal(nn.getwb(net), nn.getwb(nn.newfit(P, T, 3)))


def test_configure_one_side_at_a_time():
    blank = nn.feedforwardnet(3)
    net = nn.configure(blank, np.vstack([P, np.ones(4)]))
    assert (net.input.size, net.input.processedSize, net.output.size) == (3, 2, 0)
    with pytest.raises(ValueError, match="no sizes yet"):
        net([1, 2, 3])
    net = nn.configure(net, "outputs", np.vstack([T, np.full(4, 7)]))
    assert (net.layers[2].size, net([1, 2, 1])[1, 0]) == (1, 7)
    assert blank.IW[1, 1].shape == (3, 0)


def test_initwb_applies_each_weights_own_function():
    net = nn.newff(PR, [3, 1])
    net.inputWeights[1, 1].initFcn = "rands"
    with pytest.warns(ToolboxWarning, match="initwb"):
        nn.init(net)
    net.layers[1].initFcn = "initwb"
    nn.rand("state", 5)
    again = nn.init(net)
    nn.rand("state", 5)
    np.testing.assert_array_equal(again.IW[1, 1], 2 * nn.rand(3, 2) - 1)
    np.testing.assert_array_equal(again.b[1], net.b[1])


@pytest.mark.parametrize(("rule", "axis"), [("randnr", 1), ("randnc", 0)])
def test_initwb_scales_rows_or_columns_to_unit_length(rule, axis):
    net = nn.newff(PR, [3, 1])
    net.layers[1].initFcn, net.inputWeights[1, 1].initFcn = "initwb", rule
    nn.rand("state", 5)
    weights = nn.init(net).IW[1, 1]
    nn.rand("state", 5)
    drawn = nn.rands(3, 2)
    np.testing.assert_allclose(weights, drawn / np.linalg.norm(drawn, axis=axis, keepdims=True))
    net.biases[1].initFcn = rule
    with pytest.raises(ValueError, match="is for weights"):
        nn.init(net)


def test_initwb_puts_weights_in_the_middle_of_the_inputs():
    net = nn.newff([[0, 4], [-3, 1]], [3, 1])
    net.layers[1].initFcn, net.inputWeights[1, 1].initFcn = "initwb", "midpoint"
    assert nn.init(net).IW[1, 1].tolist() == [[2, -1]] * 3


def test_many_starts_at_once_equal_one_init_after_another():
    net = nn.newcf([[0, 1]] * 11, [4, 1, 2], ["tansig", "logsig", "purelin"])
    model = model_of(net, "test")
    uniforms = session.current().copy().uniform(3 * uniforms_needed(model)).reshape(3, -1)
    for weights in initial_weights(model, uniforms):
        np.testing.assert_array_equal(weights, nn.getwb(nn.init(net)).ravel())


def test_weight_vectors():
    net = nn.newff(PR, [2, 1])
    vector = np.arange(9.0)
    by_wb, by_x = nn.setwb(net, vector), nn.setx(net, vector[:, None])
    vector[:] = 0
    assert by_wb.IW[1, 1].tolist() == [[2, 4], [3, 5]]
    assert by_x.IW[1, 1].tolist() == [[0, 2], [1, 3]]
    assert nn.revert(by_wb) == net
    assert nn.formwb(net, *nn.separatewb(net, range(9), nargout=3)).ravel().tolist() == [*range(9)]
    with pytest.raises(ValueError, match=r"9 weights and biases.* 3x3"):
        nn.setwb(net, np.ones((3, 3)))


def test_frozen_weights_leave_the_vector_and_stay_in_training():
    net = nn.newff(PR, [2, 1], ["tansig", "purelin"])
    net.inputWeights[1, 1].learn = 0
    assert len(nn.getx(net)) == len(nn.getwb(net)) == 5
    for other in (nn.setwb(net, np.ones(5)), nn.train(net, P, T), nn.adapt(net, P, T)[0]):
        np.testing.assert_array_equal(other.IW[1, 1], net.IW[1, 1])
        assert other.b[2] != net.b[2]


def test_names_that_we_lack_are_refused_by_name():
    assert not UNSUPPORTED.keys() & set(nn.__all__)
    with pytest.raises(NotSupportedError, match=r"trainNetwork \(deep learning\)"):
        from nntoolbox import trainNetwork  # noqa: F401
    assert not hasattr(nn, "no_such_name")


@pytest.mark.parametrize("name", ["gensim", "nntraintool", "calcjx", "nndata2gpu"])
def test_the_toolboxs_utilities_are_refused_by_name_too(name):
    with pytest.raises(NotSupportedError, match=name):
        getattr(nn, name)


@pytest.mark.parametrize("transfers", ["traingd", ["tansig", "traingd"]])
def test_a_trainer_in_place_of_a_transfer_function_is_pointed_out(transfers):
    with pytest.raises(ValueError, match=r"'traingd' is a trainer.* the next argument"):
        nn.newff(P, T, 3, transfers)


def test_transfer_functions_may_come_as_an_array_of_names():
    net = nn.newff(PR, [3, 1], np.array(["logsig", "purelin"]))
    assert layout(net) == [(3, "logsig"), (1, "purelin")]


def test_a_trainer_called_by_name_takes_trains_options():
    net = nn.newff(P, T, 2)
    net.divideFcn = ""
    assert nn.trainlm(net, P, T, useGPU="no") == nn.train(net, P, T)
