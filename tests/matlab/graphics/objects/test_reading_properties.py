"""What a script reads from a plot is what gets drawn."""

import numpy as np
import pytest

from nntoolbox.matlab.graphics.current_figure import current_axes, current_figure
from nntoolbox.matlab.graphics.render.draw_figure import draw_figure
from nntoolbox.matlab.scripts import ScriptFailure

RECORD = "net = newff([0 1], [2 1]); net.trainParam.epochs = 3; [net, tr] = train(net, 0:1, 0:1); "


@pytest.mark.parametrize(
    "code",
    [
        "plotregression(10:20, 12:22)",
        "postreg(10:20, 12:22)",
        "plotconfusion(eye(3), eye(3))",
        "ploterrhist(-5:9)",
        RECORD + "plotperform(tr)",
    ],
)
def test_limits_of_toolbox_plots(picture, code):
    drawn = picture(code + ";").axes[0]
    axes = current_axes()
    np.testing.assert_allclose(axes.XLim, sorted(drawn.get_xlim()))
    np.testing.assert_allclose(axes.YLim, sorted(drawn.get_ylim()))
    assert axes.YScale == drawn.get_yscale()


def test_confusion_axes_are_the_second_child(picture):
    drawn = picture(
        "fh = plotconfusion(eye(2), eye(2)); ah = fh.Children(2);\n"
        "ah.XTickLabel{1} = 'cat'; ah.XLabel.String = 'Actual';"
    ).axes[0]
    assert [label.get_text() for label in drawn.get_xticklabels()] == ["cat", "2"]
    assert drawn.get_xlabel() == "Actual"


@pytest.mark.parametrize(
    ("code", "kinds"),
    [
        ("plot(1:2); legend('a')", ["legend", "axes"]),
        ("imagesc(eye(2)); colorbar", ["colorbar", "axes"]),
        ("plotregression(1:3, 1:3)", ["uicontrol", "toolbox legend", "axes"]),
        ("postreg(1:3, 1:3); legend('a')", ["legend", "axes"]),
    ],
)
def test_children_of_a_figure(script, code, kinds):
    script(code + ";")
    assert [child.kind for child in current_figure().read("children")] == kinds


@pytest.mark.parametrize(
    ("code", "ends"),
    [
        ("imagesc([2 NaN; 5 Inf]); c = get(gca, 'CLim')", [2, 5]),
        ("surf(magic(3)); c = caxis", [1, 9]),
        ("surf(magic(3)); caxis manual; hold on; surf(2 * magic(3)); c = caxis", [1, 9]),
    ],
)
def test_automatic_colour_limits(script, code, ends):
    assert np.ravel(script(code + ";")["c"]).tolist() == ends


@pytest.mark.parametrize("code", ["plotregression(1:3, 2:4);", "plotconfusion(eye(2), eye(2));"])
def test_restyled_captions_keep_their_words(picture, code):
    usual = picture(code).axes[0]
    drawn = picture(code + "a = gca; a.Title.FontSize = 7; set(a.YLabel, 'Color', 'r');").axes[0]
    assert (drawn.get_title(), drawn.get_ylabel()) == (usual.get_title(), usual.get_ylabel())
    assert drawn.title.get_fontsize() < usual.title.get_fontsize()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("get(text(1, 1, 'a'), 'Rotation')", 0),
        ("get(ylabel('a'), 'Rotation')", 90),
        ("get(h, 'MarkerIndices')", [[1, 2, 3]]),
        ("get(legend('a'), 'NumColumns')", 1),
        ("char(get(legend('show'), 'String'))", "data1"),
        ("char(get(legend(h), 'String'))", "data1"),
        ("get(gcf, 'NumberTitle')", "on"),
        ("get(gca, 'XLimMode')", "auto"),
        ("get(colorbar, 'Limits')", [[0, 1]]),
    ],
)
def test_properties_that_were_never_set(script, code, expected):
    np.testing.assert_array_equal(script(f"h = plot(1:3); v = {code};")["v"], expected)


def test_measured_properties_are_those_of_the_picture(script):
    read = script(
        """imagesc([0 40; 10 20]); axis xy; hold on; plot(1:2); bar = colorbar; xlabel x
        key = legend('a', 'Location', 'southwest'); note = text(1.5, 1, 'words');
        ticks = bar.Ticks; place = key.Position; extent = note.Extent; ratio = daspect;
        label = get(get(gca, 'XLabel'), 'Position'); inset = get(gca, 'TightInset');"""
    )
    figure = draw_figure(current_figure())
    figure.draw_without_rendering()
    axes, bar = figure.axes
    np.testing.assert_allclose(read["ticks"][0], bar.get_yticks())
    corner = axes.get_legend().get_window_extent().p0 / figure.bbox.size
    np.testing.assert_allclose(read["place"][0, :2], corner, atol=1e-3)
    left, bottom, width, height = read["extent"][0]
    assert (left, bottom + height / 2) == pytest.approx((1.5, 1))
    assert 0 < height < width < 0.5
    assert read["ratio"][0, 0] < read["ratio"][0, 1]  # equal ranges in a wide box
    assert read["label"][0, 0] == pytest.approx(1.5)
    assert read["label"][0, 1] < 0.5
    assert read["inset"][0, 1] > read["inset"][0, 3]


@pytest.mark.filterwarnings("always")
@pytest.mark.parametrize("code", ["gcf, 'PaperSize'", "text(1, 1, 1, 'a'), 'Extent'"])
def test_a_value_that_is_not_known_is_refused(script, code):
    with pytest.raises(ScriptFailure, match="is not known"):
        script(f"mesh(eye(2)); v = get({code});")


def test_contour_gives_the_points_of_its_lines(script):
    points = script("C = contour([0 1; 0 1], [0.25 0.25]); clabel(C);")["C"]
    assert points[:, 0].tolist() == [0.25, 2]
    assert sorted(points[:, 1:].T.tolist()) == [[1.25, 1], [1.25, 2]]


def test_a_picture_that_we_lack_gives_no_false_numbers(script):
    with pytest.raises(ScriptFailure, match="corrplot is not supported"):
        script("r = corrplot(magic(3));")


def test_nothing_waits_for_a_key(script):
    assert script("plot(1:3); key = waitforbuttonpress;")["key"] == 1
