"""Plots of errors and weights. The expected values were worked out by hand."""

import numpy as np
import pytest
from PIL import Image
from PIL.ImageSequence import Iterator

FACTS = """
rcoplot([0; 3], [-1 1; 2 4]); h = findobj('Marker', 'o', 'Color', [1 0 0]); ok = h.XData == 2;
hintonwb([4 0], -1); h = allchild(gca); ok = abs(range(h(1).XData) / range(h(2).XData) - 2) < 1e-9;
plotchar((1:35) == 7); h = allchild(gca); ok = norm([mean(h.XData) mean(h.YData)] - 2) < 1e-9;
plotv([1 2; 3 4]); h = allchild(gca); ok = isequal([h(1).XData h(1).YData], [0 2 0 4]);
e = errsurf(1:2, 1:2, 0:2, 0:1, 'purelin'); plotes(0:2, 0:1, e); ok = isequal(e, [5 0 5; 1 2 13]);
autocorr(1:3); h = findobj('Type', 'stem'); ok = isequal(h.YData, [1 0 -0.5]);
ok = norm(parcorr(3 + 0.5 .^ (1:9), 1) - [1 0.5]) < 1e-9 && isempty(get(0, 'Children'));
h = pareto([1 60 39]); ok = isequal(h(2).YData, [60 99]) && isequal(xticklabels, {'2'; '3'});
histogram([11 11 12], 10:12, 'Orientation', 'horizontal'); ok = isequal(axis, [0 3 10 12]);
ax = gca; ax.XAxis.TickDirection = 'out'; ok = strcmp(ax.TickDir, 'out');
""".strip().splitlines()


@pytest.mark.parametrize("text", FACTS)
def test_facts(script, text, capsys):
    assert np.all(script(text)["ok"])
    assert not capsys.readouterr().err


def test_a_picture_that_we_lack_is_named_and_ends_no_run(script, capsys):
    assert script("h = waterfall(eye(3)); set(h, 'Visible', 'on'); x = 1;")["x"] == 1
    assert "waterfall is not supported, so not drawn" in capsys.readouterr().err


def test_a_narrow_log_axis_has_plain_numbers(picture):
    axes = picture("semilogy([1.2 1.4]); axis tight").axes[0]
    assert "1.300" in [label.get_text().ljust(5, "0") for label in axes.get_yticklabels()]


def test_a_patch_without_a_line_style_has_no_outline(picture):
    axes = picture("fill([0 1 1], [0 0 1], 'c', 'LineStyle', 'none')").axes[0]
    assert list(axes.collections[0].get_linewidth()) == [0]


def test_from_above_the_highest_surface_shows_and_points_lie_over_it(picture):
    axes = picture(
        "plot(1, 1, 'o'); hold on; z = [1:4; 1:4]; mesh(z - 9); mesh(-5 - z); view(2)"
    ).axes[0]
    filled = [np.count_nonzero(sheet.get_facecolor()[:, 3]) for sheet in axes.collections]
    assert filled == [2, 1]
    assert axes.lines[0].zorder > max(sheet.zorder for sheet in axes.collections)


@pytest.mark.parametrize("view", [2, 3])
def test_each_edge_of_a_mesh_has_the_colour_of_its_first_node(picture, view):
    axes = picture(f"mesh([1 2; 3 3]); colormap(eye(3)); view({view})").axes[0]
    edges = axes.collections[0].get_edgecolor()[1:, :3]
    assert edges.argmax(axis=1).tolist() == [0, 1, 2, 0]


def test_frames_make_an_animated_gif(script):
    script(
        """
        [a, map] = rgb2ind(frame2im(im2frame(cat(3, 1, 0, 0))), 256);
        imwrite(a, map, 'a.gif', 'gif', 'Loopcount', inf, 'DelayTime', 0.2);
        [a, map] = rgb2ind(cat(3, 0, 0, 1), 256);
        imwrite(a, map, 'a.gif', 'WriteMode', 'append');
        """
    )
    with Image.open("a.gif") as film:
        seen = [(f.convert("RGB").getpixel((0, 0)), f.info["duration"]) for f in Iterator(film)]
    assert seen == [((255, 0, 0), 200), ((0, 0, 255), 500)]


def test_a_heat_map_follows_its_label_format(picture):
    axes = picture("heatmap([1 2] / 3, 'CellLabelFormat', '%.1f')").axes[0]
    assert [text.get_text() for text in axes.texts] == ["0.3", "0.7"]


@pytest.mark.parametrize(("plot", "place"), [("polar", (np.pi / 2, 2)), ("polarplot", (0, 2))])
def test_text_on_a_polar_plot(picture, plot, place):
    axes = picture(f"{plot}(0:3, 1:4); text(0, 2, 'a')").axes[0]
    assert axes.texts[0].get_position() == place


def test_a_fine_mesh_keeps_its_colours_when_it_hides_nothing(picture):
    solid, open_ = (
        picture(f"mesh(peaks(52)); hidden {state}").axes[0].collections[0].get_edgecolor()
        for state in ("on", "off")
    )
    np.testing.assert_array_equal(open_, solid)
