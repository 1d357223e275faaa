"""The names of the releases, and the rules in which toolboxes 6 and 7 differ from today's."""

import pickle

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.release_names import release_name
from nntoolbox.toolbox.releases import release_for_ageless_constructor

P = np.linspace(-1, 1, 24)[None]
T = np.sin(4 * P) + np.cos(900 * P) / 3


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("4", [4, "4.0", "R14", "R14SP3", "r13", "MATLAB 7.0", "matlab 7.0.1", "6.5", "7.1"]),
        ("6", [6, 6.0, "R2008a", "2009B", "MATLAB R2010a", "7.6", "7.10", "toolbox 6.0.3"]),
        ("7", ["7", "R2010b", "(R2012a)", "7.11", "MATLAB 7.14", "Toolbox 7.0"]),
        ("modern", ["Modern", "R2012b", "R2026a", 8, "9.13", "R2015aSP1"]),
    ],
)
def test_a_release_has_many_names(name, spellings):
    assert {release_name(each, "use_release") for each in spellings} == {name}


@pytest.mark.parametrize(
    ("given", "nearest"), [("R2006a", "4"), ("7.3", "4"), ("R2007b", "6"), ("5", "6")]
)
def test_toolbox_5_is_refused_with_the_nearest(given, nearest):
    with pytest.raises(nn.NotSupportedError, match=f'{given}.*nearest is "{nearest}"'):
        nn.use_release(given)


@pytest.mark.parametrize("given", ["", "3", "R2009", "R2009c", "R2004a", "R11", None, "7.0"])
def test_other_names_are_refused(given):
    with pytest.raises(ValueError, match="MATLAB"):
        nn.use_release(given)


def test_which_release_each_kind_of_constructor_follows():
    assert release_for_ageless_constructor().name == "modern"
    for chosen, later in (("4", "modern"), ("7", "toolbox 7"), ("modern", "modern")):
        nn.use_release(chosen)
        assert release_for_ageless_constructor().name == chosen
        assert f"({later})" in str(nn.fitnet(2)) and f"({later})" in str(nn.newff(P, T, 2))
    nn.use_release("6")
    with pytest.warns(nn.ToolboxWarning, match="has no fitnet"):
        assert "(toolbox 7)" in str(nn.fitnet(2))


def test_toolbox_6_holds_out_more_and_rounds_down():
    nn.use_release("6")
    net = nn.newff(P, T, 2)
    net.trainParam.epochs = 1
    _, tr = nn.train(net, P, T)
    assert [len(tr[name]) for name in ("trainInd", "valInd", "testInd")] == [16, 4, 4]
    assert list(map(len, nn.dividerand(4))) == [4, 0, 0]
    assert list(net.inputs[1].processFcns) == ["fixunknowns", "removeconstantrows", "mapminmax"]


def test_patternnet_of_toolbox_7():
    nn.use_release("7")
    net = nn.patternnet(3)
    assert (net.layers[2].transferFcn, net.performFcn, net.trainFcn) == (
        "tansig",
        "mse",
        "trainscg",
    )
    assert "mapminmax" in net.outputs[2].processFcns
    assert round(nn.rand(), 4) == 0.8147


def test_trainbr_of_toolbox_7_ignores_validation_and_returns_the_last_network(engine):
    nn.use_release("7")
    net = nn.fitnet(8, "trainbr")
    net.trainParam.max_fail, net.trainParam.epochs = 1, 30
    net, tr = nn.train(net, P, T)
    assert (net.performFcn, tr.best_epoch) == ("sse", tr.num_epochs)
    assert max(tr.val_fail) > 1 and tr.stop != "Validation stop."
    assert np.sum(nn.getwb(net) ** 2) == pytest.approx(tr.ssX[-1])


@pytest.mark.parametrize("release", ["6", "7"])
def test_a_network_that_we_saved_keeps_its_release(release, tmp_path):
    nn.use_release(release)
    net = nn.newff(P, T, 2)
    nn.save(tmp_path / "net.mat", net=net)
    nn.use_release("modern")
    for again in (nn.load(tmp_path / "net.mat").net, pickle.loads(pickle.dumps(net))):
        assert f"(toolbox {release})" in str(again)


def test_a_network_that_toolbox_6_saved_follows_it(shared):
    assert "(toolbox 6)" in str(nn.load(shared("matfiles/v6_newff.mat")).net)


def test_a_constructor_takes_data_with_unequal_numbers_of_columns():
    nn.use_release("modern")
    assert nn.newff(P, [1, 9], 3).outputs[2].range.tolist() == [[1, 9]]
    with pytest.warns(nn.ToolboxWarning, match="different numbers of samples"):
        assert nn.newff(np.vstack([P, T]).T, T, 3).inputs[1].size == 24


def test_a_processing_function_stays_reachable_by_its_old_number():
    nn.use_release("modern")
    net = nn.configure(nn.feedforwardnet(2), P, T)
    net.outputs[2].processParams[2].ymin = 0
    net.outputs[2].processParams[2].ymax = 2
    assert nn.configure(net, P, T).outputs[2].processedRange.tolist() == [[0, 2]]
