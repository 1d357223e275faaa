"""The drawings for courses, in Python and in scripts."""

import io

import numpy as np
import pytest
from matplotlib import pyplot

from nntoolbox import errsurf, hintonw, plotep, plotes, plotpc, plotpv, plotvec, tansig
from nntoolbox.matlab.scripts import Script

P = [[0, 0, 1, 1], [0, 1, 0, 1]]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def test_plotpv_marks_each_pattern_of_targets():
    axes = plotpv(P, P).axes[0]
    assert [line.get_marker() for line in axes.lines] == ["o", "*", "+", "x"]
    assert axes.lines[1].get_xydata().tolist() == [[0, 1]]
    assert axes.axis() == (-0.5, 1.5, -0.5, 1.5)
    assert plotpv(P, P, [-2, 2, -3, 3]).axes[0].axis() == (-2, 2, -3, 3)


def test_plotpc_keeps_the_limits_and_replaces_its_earlier_lines():
    axes = plotpv(P, [0, 0, 0, 1]).axes[0]
    weights, biases = np.array([[1, 3], [0, 0], [2, 0]]), np.array([-9, 1, -1])
    lines = plotpc(weights, biases, plotpc([1, 1], 0))
    assert axes.lines[2:] == lines
    for line, neuron in zip(lines, (0, 2), strict=True):
        np.testing.assert_allclose(line.get_xydata() @ weights[neuron], -biases[neuron])
    assert axes.axis() == (-0.5, 1.5, -0.5, 1.5)


def test_three_inputs_give_a_plane():
    figure = plotpv([*P, [1, 0, 0, 1]], [0, 0, 0, 1])
    assert len(plotpc([[1, 1, 1], [1, 1, 1]], [-1.4, 50])) == 1  # the second lies outside
    figure.savefig(io.BytesIO(), dpi=20)


def test_plotep_leaves_a_path_on_both_panels():
    wv = [-1, 0, 1]
    errors = errsurf([1, 2], [0, 1], wv, wv, tansig)
    assert errors[2, 0] == pytest.approx((1 + np.tanh(1)) ** 2)
    figure = plotes(wv, wv, errors)
    plotep(1, 0, 0.5, plotep(-1, 1, 3))
    panels = {axes.get_title(): axes for axes in figure.axes}
    path, mark = panels["Error Contour"].lines
    assert (path.get_xydata().tolist(), mark.get_xydata().tolist()) == ([[-1, 1], [1, 0]], [[1, 0]])
    assert panels["Error Surface"].lines[0].get_data_3d()[2].tolist() == [3, 0.5]


def test_plotvec_gives_a_class_the_same_colour_in_every_call():
    first, second = plotvec(P, [1, 2, 1, 2])
    (later,) = plotvec([[5], [5]], 2, "o")
    assert first.get_color() != second.get_color() == later.get_color()
    assert later.axes is first.axes


def test_a_hinton_square_has_the_area_of_its_weight():
    red, green = hintonw([[4, -1]]).axes[0].collections
    widths = [np.ptp(shapes.get_paths()[0].vertices[:, 0]) for shapes in (green, red)]
    assert widths[0] == pytest.approx(2 * widths[1])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plotpv(np.transpose(P), [0, 0, 0, 1]), r"did you mean p\.T"),
        (lambda: plotpc([[1, 1]], [1, 2]), "a row for each bias"),
        (lambda: plotep(1, 2, 3), "Call plotes first"),
        (lambda: plotes([1, 2], [1, 2, 3], np.ones((2, 3))), "a row for each of the 3 biases"),
        (lambda: plotvec(P, P), "vec2ind"),
    ],
)
def test_a_wrong_call_says_what_to_type(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_in_a_script_the_drawings_share_their_axes(tmp_path, capsys):
    text = """
        plot(9, 9); hold on
        plotpv([0 1; 0 1], [0 1])
        h = plotpc([0 0], 0); set(h, 'Color', 'r');
        h = plotpc([1 1], -1, h);
        h = plotpc([1 2], -1, h); set(h, 'LineWidth', 2);
        held = numel(allchild(gca)); y = get(h, 'YData');
        hold off; plotpv([0 1; 0 1], [0 1]); plotpc([1 2], -1, h);
        fresh = numel(allchild(gca));
        figure; plotes(0:2, 0:1, errsurf(1:2, 1:2, 0:2, 0:1, @purelin));
        h = plotep(0, 0, 5); h = plotep(1, 0, 0, h);
        marks = numel(allchild(gca));
    """
    variables = Script("lab.m", text=text).run(figures=tmp_path)
    assert [variables[name] for name in ("held", "fresh", "marks")] == [4, 3, 3]
    assert variables["y"].tolist() == [[0.75, -0.25]]
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "could not" not in printed.err
