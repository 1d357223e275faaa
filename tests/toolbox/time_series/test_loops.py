"""Loops, delay states and the preparation of series."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox import Cell

DELAYS = st.lists(st.integers(1, 4), min_size=1, max_size=3, unique=True).map(sorted)
X, T = nn.con2seq(np.cos(np.arange(12.0))), nn.con2seq(3 + np.sin(np.arange(12.0)))


def joined(sequence):
    return np.vstack(list(nn.seq2con(sequence)))


@st.composite
def open_loops(draw):
    hidden = draw(st.lists(st.integers(1, 3), max_size=2))
    net = nn.narxnet(draw(DELAYS), draw(DELAYS), hidden)
    return nn.configure(net, nn.catsignals(X, T), T)


@given(open_loops(), st.integers(0, 1))
def test_openloop_undoes_closeloop(net, sooner):
    net = nn.removedelay(net, sooner)
    assert nn.openloop(nn.closeloop(net)) == net


@given(open_loops())
def test_a_closed_loop_is_the_open_one_fed_with_its_own_outputs(net):
    xs, xi, ai, _ = nn.preparets(net, X, [], T)
    closed, closed_xi, closed_ai = nn.closeloop(net, xi, ai)
    inputs = nn.getsignals(xs, 1)
    forecast = closed(inputs, closed_xi, closed_ai)
    assert_allclose(joined(net(nn.catsignals(inputs, forecast), xi)), joined(forecast), atol=1e-9)


@given(open_loops())
def test_removedelay_gives_the_same_outputs_and_one_more(net):
    sooner = nn.removedelay(net)
    outputs, early = (joined(one(*nn.preparets(one, X, [], T)[:3])) for one in (net, sooner))
    assert_allclose(early[:, :-1], outputs, atol=1e-12)


def test_feedback_mode_opens_and_closes_the_loop():
    net = nn.timedelaynet(1, 2)
    net.outputs[2].feedbackMode = "open"
    assert (net.numInputs, net.inputs[2].feedbackOutput) == (2, 2)
    net = nn.narxnet(1, 1, 2)
    closed = nn.closeloop(net)
    net.output.feedbackMode = "closed"
    assert net == closed


def test_parameters_may_be_named():
    net = nn.narnet([1, 3], 4, "trainFcn", "trainbr", feedbackmode="closed")
    assert (net.trainFcn, net.numInputs, net.numLayerDelays) == ("trainbr", 0, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.preparets(nn.narxnet(), X, T), r"Call preparets\(net, x, \[\], t\)"),
        (lambda: nn.preparets(nn.narnet(), T), r"Call preparets\(net, \[\], \[\], t\)"),
        (lambda: nn.preparets(nn.timedelaynet(), [1, 2, 3], [1, 2, 3]), "pass con2seq"),
        (lambda: nn.preparets(nn.timedelaynet(), X, Cell([1, 2])), "equally long"),
        (lambda: nn.removedelay(nn.timedelaynet([0, 1])), "read the future"),
        (lambda: nn.narxnet(1, [0, 1]), "feedback delays must hold whole numbers from 1"),
        (lambda: nn.distdelaynet([[1]], 3), "an entry for each"),
        (lambda: nn.layrecnet(hidden=3), "'hidden'"),
        (lambda: nn.catsamples(X, Cell([1])), 'add "pad"'),
        (lambda: nn.setsamples([1, 2, 3], [1, 2], [1, 2, 3]), "one sample for each index"),
    ],
)
def test_slips_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("in_columns", [True, False])
@pytest.mark.parametrize("steps_are_cells", [True, False])
def test_tonndata_undoes_fromnndata(in_columns, steps_are_cells):
    data = nn.nndata([2, 1], 3, 4)
    other = nn.fromnndata(data, False, in_columns, steps_are_cells)
    assert nn.tonndata(other, in_columns, steps_are_cells) == data


def test_the_plots_show_the_chosen_row_of_the_chosen_series():
    t, y = nn.nndata(2, 3, 30), nn.nndata(2, 3, 30)
    errors = nn.getsamples(nn.getelements(nn.gsubtract(t, y), 2), 3)
    lower = nn.plotresponse(t, y, "outputIndex", 2, sampleIndex=3).axes[1]
    assert_allclose(lower.lines[-1].get_ydata(), joined(errors)[0])
    axes = nn.ploterrcorr(errors).axes[0]
    expected = nn.nncorr(errors, errors, 20)[1][0]
    assert_allclose([bar.get_height() for bar in axes.patches], expected)
    assert axes.lines[1].get_ydata()[0] == pytest.approx(2 * expected[20] / np.sqrt(30))
