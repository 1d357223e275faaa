"""The network object: properties, value semantics and display."""

import copy
import pickle

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell, NotSupportedError, Struct, ToolboxWarning
from nntoolbox.toolbox.network import network_fields, network_from_fields

pytestmark = pytest.mark.filterwarnings("error")

P = np.array([[-1.0, -1, 2, 2, 0, 1], [0, 5, 0, 5, 1, 3]])
T = np.array([[-1.0, -1, 1, 1, 0, 3]])


@pytest.fixture
def net():
    return nn.newff(nn.minmax(P), [3, 1], ["tansig", "purelin"], "traingd")


@pytest.fixture
def modern():
    return nn.configure(nn.feedforwardnet(3), P, T)


def test_cells_have_matlabs_shapes_and_indices(net):
    assert (net.IW.shape, net.LW.shape, net.b.shape) == ((2, 1), (2, 2), (2, 1))
    assert [w.shape for w in net.LW] == [(0, 0), (1, 3), (0, 0), (0, 0)]
    assert net.b[1, 1] is net.b[1]
    assert net.layerConnect.tolist() == [[False, False], [True, False]]
    assert net.layerWeights[2, 1].size.tolist() == [[1, 3]]
    assert (net.numLayers, net.numWeightElements, net.outputs[2].size) == (2, 13, 1)
    with pytest.raises(IndexError, match="count from 1"):
        net.IW[0, 0]
    with pytest.raises(IndexError, match="count from 1"):
        net.b[0] = np.zeros((3, 1))


def test_assignment_copies_and_edits_in_place_take_effect(net):
    old, before, given = net.IW[1, 1], net.IW[1, 1].copy(), np.ones((3, 2))
    net.IW[1, 1] = given
    given[:] = 9
    np.testing.assert_array_equal(old, before)
    np.testing.assert_array_equal(net.IW[1, 1], np.ones((3, 2)))

    y = net(P)
    net.b[2][0, 0] += 1
    np.testing.assert_allclose(net(P), y + 1)


@pytest.mark.parametrize("bias", [[1, 2, 3], np.arange(1.0, 4), np.array([[1], [2], [3]])])
def test_a_flat_sequence_fills_a_bias(net, bias):
    net.b[1] = bias
    assert net.b[1].tolist() == [[1], [2], [3]]


def test_weights_that_do_not_fit_are_refused_whole(net):
    before = net.copy()
    with pytest.raises(ValueError, match=r"net.IW\[1, 1\] must be 3x2.* 2x3.*transpose"):
        net.IW[1, 1] = np.ones((2, 3))
    with pytest.raises(ValueError, match="no such connection"):
        net.LW[1, 2] = [[1]]
    with pytest.raises(ValueError, match=r"net.b\[2\] must be 1x1"):
        net.b = [[1, 2, 3], [4, 5]]
    assert net == before


def test_whole_cells_may_be_assigned(net):
    other = nn.init(net)
    net.IW, net.b = other.IW, list(other.b)
    net.LW = [[[], []], [other.LW[2, 1], []]]
    np.testing.assert_array_equal(net(P), other(P))


def test_weights_of_an_unconfigured_network_point_to_configure():
    with pytest.raises(ValueError, match="configure"):
        nn.fitnet(3).IW[1, 1] = np.ones((3, 2))


@pytest.mark.parametrize(
    "duplicate",
    [nn.Network.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))],
)
def test_copies_share_nothing(modern, duplicate):
    modern.userdata.scores = [1]
    fields, twin = network_fields(modern), duplicate(modern)
    assert twin == modern
    np.testing.assert_array_equal(twin(P), modern(P))

    twin.IW[1, 1][:] = 0
    twin.trainParam.epochs = 5
    twin.userdata.scores.append(2)
    twin.biases[1].learnParam.lr = 0.5
    twin.layers[1].transferFcn = "logsig"
    twin.inputs[1].processFcns[1] = "mapstd"
    assert network_fields(modern) == fields
    assert twin != modern


def test_a_copy_of_a_structure_or_cell_is_detached(net):
    before = net.copy()
    copy.copy(net.trainParam).lr = 5
    copy.copy(net.IW)[1, 1][:] = 0
    copy.copy(net.layers)[1].size = 9
    assert net == before


def test_edited_copies_can_be_assigned_back(net):
    layers = copy.copy(net.layers)
    layers[1].size, layers[1].transferFcn = 5.0, "logsig"
    net.layers = layers
    net.numWeightElements = net.numWeightElements
    assert (net.layers[1].transferFcn, net.IW[1, 1].shape) == ("logsig", (5, 2))


@pytest.mark.parametrize(
    ("role", "name", "field"),
    [
        ("train", "traingd", "lr"),
        ("perform", "msereg", "ratio"),
        ("divide", "dividerand", "valRatio"),
    ],
)
def test_naming_a_function_again_resets_its_parameters(net, role, name, field):
    setattr(net, f"{role}Fcn", name)
    default, weights = getattr(net, f"{role}Param")[field], nn.getx(net)
    getattr(net, f"{role}Param")[field] = 0.5
    assert getattr(net, f"{role}Param")[field] == 0.5
    setattr(net, f"{role}Fcn", name)
    assert getattr(net, f"{role}Param")[field] == default
    np.testing.assert_array_equal(nn.getx(net), weights)


def test_letter_case_in_toolbox_4(net):
    net.trainparam.show = 5
    net.TRAINFCN = "traincgf"
    net.trainParam.searchfcn = "srchbac"
    assert net.iw[1, 1] is net.IW[1, 1]
    assert net.trainParam.searchFcn == net.trainParam.searchfcn == "srchbac"
    net.trainFcn = "traingd"
    with pytest.warns(ToolboxWarning, match="Did you mean 'lr'"):
        net.trainParam.LR = 0.5
    assert (net.trainParam.lr, net.trainParam.LR) == (0.01, 0.5)


def test_letter_case_in_the_modern_release(modern):
    modern.TrainParam.Epochs = 7
    modern.Layers[1].TRANSFERFCN = "logsig"
    assert (modern.trainParam.epochs, modern.trainparam.EPOCHS) == (7, 7)
    assert modern.layers[1].transferFcn == "logsig"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Ir", "Did you mean 'lr'. It is still 0.01"),
        ("epcohs", "Did you mean 'epochs'"),
        ("mu", "traingd has no such parameter. It belongs to trainlm, trainbr"),
    ],
)
def test_an_unused_parameter_is_stored_with_one_warning_at_the_users_line(net, name, message):
    with pytest.warns(ToolboxWarning, match=message) as caught:
        net.trainParam[name] = 0.05
    net.trainParam = copy.copy(net.trainParam)
    nn.train(net, P, T)
    assert [warning.filename for warning in caught] == [__file__]
    assert net.trainParam[name] == 0.05


def test_a_ratio_without_a_division_warns(net):
    with pytest.warns(ToolboxWarning, match="divideFcn is empty"):
        net.divideParam.trainRatio = 0.5


def test_unknown_and_read_only_properties(net):
    with pytest.raises(AttributeError, match="Did you mean 'trainParam'"):
        net.trainParams.lr = 1
    with pytest.raises(AttributeError, match=r"net\.trainParam\.epochs"):
        net.epochs = 5
    with pytest.raises(AttributeError, match="no field 'mc'"):
        _ = net.trainParam.mc
    with pytest.raises(AttributeError, match="msereg"):
        net.performParam.ratio = 0.5
    with pytest.raises(AttributeError, match="read-only"):
        net.numWeightElements = 3
    with pytest.raises(ValueError, match="read-only"):
        net.biasConnect[0] = False


def test_modern_parameters_are_checked_on_assignment(modern):
    modern.trainParam.epochs = np.array([[0.0]])
    with pytest.raises(ValueError, match="mu_dec must be a number from 0 to 1, but it is 2"):
        modern.trainParam.mu_dec = 2
    modern.divideFcn = "divideind"
    with pytest.raises(ValueError, match="count from 1"):
        modern.divideParam.trainInd = np.arange(4)
    assert (modern.trainParam.epochs, modern.trainParam.mu_dec) == (0, 0.1)


@pytest.mark.parametrize(
    "edit",
    [
        lambda net: setattr(net, "performFcn", "msesparse"),
        lambda net: setattr(net, "divideMode", "all"),
        lambda net: setattr(net.inputWeights[1, 1], "weightFcn", "convwf"),
        lambda net: setattr(net.layers[1], "transferParam", {"alpha": 2}),
    ],
)
def test_what_we_lack_is_refused(net, edit):
    before = net.copy()
    with pytest.raises(NotSupportedError, match="not supported"):
        edit(net)
    assert net == before


def test_toolbox_4_crops_and_pads_weights(net):
    weights = net.IW[1, 1]
    net.layers[1].size = 4
    net.inputs[1].range = [[0, 1]]
    assert net.IW[1, 1].ravel().tolist() == [*weights[:, 0], 0]


def test_the_modern_release_zeroes_what_changes_shape(modern):
    bias = modern.b[2].copy()
    modern.layers[1].size = 4
    assert modern.IW[1, 1].tolist() == [[0, 0]] * 4
    np.testing.assert_array_equal(modern.b[2], bias)


def test_processing_is_refitted_only_where_the_data_was_kept(modern):
    kept = nn.newff(P, T, 3)
    weights = nn.getwb(kept)
    np.testing.assert_array_equal(kept.outputs[2].exampleOutput, T)
    kept.inputs[1].processParams[1].ymin = 0
    kept.outputs[2].processFcns = ["mapstd"]
    np.testing.assert_allclose(kept.inputs[1].processedRange, [[0, 1], [0, 1]])
    np.testing.assert_allclose(kept.output.processSettings[1].xmean, T.mean())
    np.testing.assert_array_equal(nn.getwb(kept), weights)
    with pytest.raises(AttributeError, match="read-only"):
        kept.input.processSettings[1].ymin = 5

    modern.input.processFcns = []
    assert modern.inputs[1].size == 0
    assert nn.train(modern, P, T).inputs[1].processedRange.tolist() == nn.minmax(P).tolist()


def test_any_feed_forward_wiring_simulates_and_trains(net):
    net.numLayers = 3
    net.layerConnect = [[0, 0, 0], [1, 0, 0], [1, 1, 0]]
    net.biasConnect = [0, 1, 1]
    net.outputConnect = [0, 0, 1]
    net.LW[3, 2] = 0.5

    net = nn.train(net, P, T)

    hidden = nn.tansig(net.IW[1, 1] @ P)
    y = net.LW[3, 1] @ hidden + net.LW[3, 2] @ (net.LW[2, 1] @ hidden + net.b[2]) + net.b[3]
    np.testing.assert_allclose(net(P), y)
    assert len(nn.getwb(net)) == net.numWeightElements == 15


def test_fields_restore_every_kind_of_network():
    nn.use_release("modern")
    edited = nn.newff(P, T, [2, 2])
    edited.divideFcn, edited.divideParam = "divideind", {"trainInd": [1], "valInd": [2, 3]}
    edited.biases[1].learn, edited.layers[2].userdata = False, "mine"
    sized = nn.fitnet(2)
    sized.inputs[1].size = 3
    for net in (edited, sized, nn.patternnet([]), nn.train(nn.cascadeforwardnet(2), P, T)):
        restored = network_from_fields(network_fields(net))
        assert restored == net
        assert nn.revert(restored) == nn.revert(net)


def test_damaged_fields_are_refused(net):
    fields = network_fields(net)
    fields.b[1] = np.zeros((2, 1))
    with pytest.raises(ValueError, match=r"damaged.*should be 3x1"):
        network_from_fields(fields)
    with pytest.raises(ValueError, match="damaged"):
        network_from_fields(Struct(inputs=Cell([1])))


def test_a_network_whose_trainer_we_lack_simulates_but_does_not_train(net):
    fields = network_fields(net)
    fields.trainFcn = "trainmine"
    loaded = network_from_fields(fields)
    np.testing.assert_array_equal(loaded(P), net(P))
    with pytest.raises(NotSupportedError, match="trainmine"):
        nn.train(loaded, P, T)


def test_display_and_completion(net):
    net.trainParam.lr = 0.05
    assert str(net).splitlines() == [
        "Neural Network (toolbox 4): 2-3-1, 13 weights and biases",
        "   inputs[1]: size 2",
        "   layers[1]: 3 tansig, reading the input",
        "   layers[2]: 1 purelin, reading layer 1",
        "  outputs[2]: size 1",
        "    trainFcn: traingd (epochs 100, goal 0, lr 0.05)",
        "  performFcn: mse",
        "   divideFcn: none",
    ]
    assert "lr: 0.05" in str(net.trainParam)
    assert "transferFcn: 'purelin'" in str(net.layers)
    assert "lr" in dir(net.trainParam)
    for owner in (net, net.layers[1], net.input, net.output, net.biases[1], net.inputWeights[1]):
        assert all(getattr(owner, name) is not None for name in dir(owner))
    assert {"IW", "trainParam", "copy"} <= set(dir(net))


def test_a_misspelling_reports_the_value_in_force_not_the_default():
    net = nn.feedforwardnet(2, "traingd")
    net.trainParam.lr = 0.3
    with pytest.warns(ToolboxWarning, match=r"'Ir' is not a legal parameter\..* still 0\.3\."):
        net.trainParam.Ir = 0.05


@pytest.mark.parametrize(
    ("structure", "field", "message"),
    [
        ("trainParam", "Mc", "trainlm has no such parameter. It belongs to traingdm, traingdx"),
        ("trainParam", "xyz", "'xyz' is not a legal parameter. trainlm has showWindow, "),
        ("divideParam", "trainInd", "It belongs to divideind"),
    ],
)
def test_an_ignored_field_says_where_it_would_count(structure, field, message):
    with pytest.warns(ToolboxWarning, match=message):
        getattr(nn.feedforwardnet(2), structure)[field] = 1
