"""A beginner's slips with tables and series get a message that says what to type."""

import numpy as np
import pandas as pd
import pytest

import nntoolbox as nn
from nntoolbox.export import to_excel


@pytest.fixture
def named():
    """A network that knows the names of its inputs, and samples for it."""
    p = pd.DataFrame({"water": [1.0, 2, 3], "age": [7.0, 28, 14]}).T
    net = nn.configure(nn.fitnet(2), p, [1, 2, 3])
    net.userdata.inputNames = nn.Cell(["water", "age"])
    return net, p


@pytest.mark.parametrize(
    "call",
    [
        lambda net, p, folder: net(p),
        lambda net, p, folder: net(p[0]),
        lambda net, p, folder: nn.sim(net, p, nargout=3),
        lambda net, p, folder: nn.train(net, p, [1, 2, 3]),
        lambda net, p, folder: to_excel(net, folder / "net.xlsx", p),
    ],
)
def test_named_inputs_in_another_order_are_refused(named, call, tmp_path):
    net, p = named
    with pytest.raises(ValueError, match=r"\.loc\[\['water', 'age'\]\]"):
        call(net, p.iloc[::-1], tmp_path)


def test_the_same_order_and_other_names_are_accepted(named):
    net, p = named
    expected = net(p.to_numpy())
    np.testing.assert_array_equal(net(p), expected)
    np.testing.assert_array_equal(net(p.set_axis(["w", "a"])), expected)


def test_a_sample_without_brackets(named):
    with pytest.raises(TypeError, match=r"net\(\[2, 28\]\)"):
        named[0](2, 28)


def test_a_column_of_words_and_the_advice_for_it():
    table = pd.DataFrame({"age": [7, 28, 14], "soil": ["clay", "sand", "clay"]})
    with pytest.raises(TypeError, match=r"'clay'.*get_dummies\(table\)\.T"):
        nn.configure(nn.fitnet(2), table.T, [1, 2, 3])
    assert nn.configure(nn.fitnet(2), pd.get_dummies(table).T, [1, 2, 3]).inputs[1].size == 3


def closed_after(series):
    net = nn.narnet([1, 2], 2)
    xs, xi, ai, ts = nn.preparets(net, [], [], nn.con2seq(series))
    net = nn.configure(net, xs, ts)
    _, xf, af = nn.sim(net, xs, xi, ai, nargout=3)
    return nn.closeloop(net, xf, af)


def test_a_gap_at_the_end_of_a_series_explains_the_forecast_of_nan():
    with pytest.warns(nn.ToolboxWarning, match="empty cells"):
        closed, xf, af = closed_after([1, 2, 3, 4, np.nan, 6])
    assert np.isnan(closed(nn.Cell([3]), xf, af)[3]).all()


def test_the_number_of_steps_needs_a_cell_and_a_list():
    closed, xf, af = closed_after([1, np.nan, 3, 4, 5, 6])
    with pytest.raises(ValueError, match=r"Cell\(\[12\]\)"):
        closed(12, xf, af)
    with pytest.raises(TypeError, match=r"Cell\(\[12\]\)"):
        nn.Cell(12)
