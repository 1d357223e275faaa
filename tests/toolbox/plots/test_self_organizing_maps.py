"""The pictures of self-organising maps."""

import io

import numpy as np
import pytest
from matplotlib import pyplot

import nntoolbox as nn

P = np.array([[0, 0, 0, 0, 1, 9], [0, 0, 0, 0, 0, 1]])
PLOTS = [nn.plotsomtop, nn.plotsomnc, nn.plotsomnd, nn.plotsomplanes, nn.plotsompos]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


@pytest.fixture
def net():
    row = nn.configure(nn.selforgmap([3, 1]), P)
    row.IW[1, 1] = [[0, 0], [1, 0], [9, 1]]
    return row


def test_hits_are_written_and_fill_their_share_of_a_cell(net):
    axes = nn.plotsomhits(net, P).axes[0]
    assert [text.get_text() for text in axes.texts] == ["4", "1", "1"]
    widths = [np.ptp(path.vertices[:, 0]) for path in axes.collections[1].get_paths()]
    np.testing.assert_allclose(widths, [1, 0.5, 0.5])


def test_near_neighbours_are_yellow_and_far_ones_black(net):
    nn.rng(0)
    lozenges = nn.plotsomnd(net).axes[0].collections[0]
    assert lozenges.get_facecolor()[:, :3].tolist() == [[1, 1, 0], [0, 0, 0]]
    following = nn.rand()
    nn.rng(0)
    assert nn.rand(1, 7)[0, -1] == following


def test_each_plane_runs_from_black_to_yellow(net):
    planes = nn.plotsomplanes(net).axes
    colors = planes[1].collections[0].get_facecolor()[:, :3]
    assert colors.tolist() == [[0, 0, 0], [0, 0, 0], [1, 1, 0]]


def test_only_neighbours_are_joined(net):
    links = [[0, 0], [1, 0], [np.nan] * 2, [1, 0], [9, 1], [np.nan] * 2]
    np.testing.assert_equal(nn.plotsompos(net, P).axes[0].lines[1].get_xydata(), links)
    drawn = nn.plotsom(net.IW[1, 1], net.layers[1].distances).axes[0]
    np.testing.assert_equal(drawn.lines[0].get_xydata(), links)


def test_plotsom_says_when_it_leaves_dimensions_out(capsys):
    nn.plotsom(nn.gridtop(2, 2, 1, 2))
    assert capsys.readouterr().out == "Warning - PLOTSOM only shows first three dimensions.\n"


@pytest.mark.parametrize("plot", PLOTS)
def test_a_map_without_data_and_a_layer_without_a_topology_are_drawn(plot):
    for net in nn.selforgmap(1), nn.configure(nn.competlayer(3), P[:1]):
        figure = plot(net)
        figure.savefig(io.BytesIO(), dpi=10)
        assert figure.axes[0].get_title()
