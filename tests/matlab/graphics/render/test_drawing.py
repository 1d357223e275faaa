"""What Matplotlib is given to draw."""

import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from nntoolbox.matlab.graphics.current_figure import current_figure
from nntoolbox.matlab.graphics.objects.graphics_object import screen
from nntoolbox.matlab.graphics.render.tex import typeset

GALLERIES = Path(__file__).parent / "scripts"


def texts(labels):
    return [label.get_text() for label in labels]


@pytest.mark.parametrize(("name", "count"), [("lines", 11), ("charts", 12), ("surfaces", 14)])
def test_every_kind_of_plot_is_drawn(picture, name, count):
    figure = picture((GALLERIES / f"{name}.m").read_text(encoding="utf-8"))
    insets = [each for axes in figure.axes for each in axes.child_axes]
    drawn = figure.axes + [each for each in insets if each.get_label() == "inset_axes"]
    assert len(drawn) == count
    assert all(axes.has_data() for axes in drawn)


def test_a_labelled_plot(picture):
    (axes,) = picture(
        "plot(1:3, [2 4 8], 'r--o', 1:3, 1:3); legend('$a', 'b'); title({'one', 2}); grid on\n"
        "set(gca, 'XTick', 1:5, 'XTickLabel', {'x', 'y'}, 'YDir', 'reverse')"
    ).axes
    line = axes.lines[0]
    assert (line.get_color(), line.get_linestyle(), line.get_marker()) == ((1, 0, 0), "--", "o")
    assert line.get_ydata().tolist() == [2, 4, 8]
    assert (axes.get_xlim(), axes.get_ylim(), axes.get_title()) == ((1, 3), (8, 1), "one\n2")
    assert texts(axes.get_legend().get_texts()) == ["$a", "b"]
    assert texts(axes.get_xticklabels()) == ["x", "y", "x", "y", "x"]


def test_points_plotted_one_by_one_are_drawn_together(picture):
    (axes,) = picture(
        "hold on; for k = 1:300, plot(k, k, 'r.'); plot(k, -k, 'bo'); scatter(k, 0, 9, 'k'); end\n"
        "legend('up', 'down')"
    ).axes
    assert (len(axes.lines), len(axes.collections)) == (2, 1)
    assert np.nansum(axes.lines[1].get_ydata()) == -300 * 301 / 2
    assert [line.get_marker() for line in axes.get_legend().legend_handles] == [".", "o"]


@pytest.mark.parametrize(
    "text",
    [
        "plot([NaN NaN])",
        "plot([1 Inf 1e308 -1e308])",
        "semilogy([0 -1])",
        "plot([1 1 1] * 1e20)",
        "bar([NaN 1])",
        "hist([])",
        "imagesc(ones(2)); colorbar",
        "surf(NaN(2))",
        "contour(ones(3))",
        "plot(1:3); legend; text(NaN, 1, 'a'); title(''); xlabel([]); set(gca, 'XTick', [])",
    ],
)
def test_degenerate_data_leave_finite_limits(picture, text):
    assert np.isfinite(picture(text).axes[0].get_ylim()).all()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\alpha\leq5\mum", "α≤5μm"),
        (r"\bf{bold} a\_b \{c\}", "bold a_b {c}"),
        ("x^2 costs $5", r"x$\mathregular{^{2}}$ costs \$5"),
        ("from $5 to $6", "from $5 to $6"),
        ("open {brace_", "open {brace_"),
        (r"C:\data\new", r"C:\data\new"),
    ],
)
def test_tex(text, shown):
    assert typeset(Figure().text(0, 0, ""), text).get_text() == shown


@settings(max_examples=80)
@given(
    st.lists(st.sampled_from([*"\\$^_{}% \n\t#&~'aé", r"\alpha", r"\frac", r"\left"]), max_size=9),
    st.sampled_from(["tex", "latex", "none"]),
)
def test_no_text_fails_to_draw(pieces, interpreter):
    figure = Figure((1, 1))
    typeset(figure.text(0, 0, ""), "".join(pieces), interpreter)
    picture = io.BytesIO()
    figure.savefig(picture, format="raw", dpi=30)
    assert picture.getvalue()


def test_toolbox_plots_take_the_current_figure_and_lose_no_other(picture):
    figure = picture(
        "t = [0 1 1]; figure(4); plot(t); figure(2); plotroc(t, t)\n"
        "for k = 1:5, plotconfusion(t, t); plotroc(t, t); end\n"
        "view(newff([0 1], [2 1])); title('mine')"
    )
    assert sorted(map(float, screen().parts)) == [1, 2, 4]
    assert (float(current_figure()), figure.axes[0].get_title()) == (2, "mine")


def test_dates_and_categories_label_their_ticks(picture):
    dated = picture("plot(datetime(2020, 1, 1:30), 1:30)").axes[0]
    assert all(label[:5] in ("2019-", "2020-") for label in texts(dated.get_xticklabels()))
    matrix = picture("plotconfusion(categorical({'b', 'a'}), categorical({'b', 'b'}))").axes[0]
    assert texts(matrix.get_yticklabels()) == ["a", "b"]
    assert texts(matrix.texts)[:8:2] == ["0", "0", "1", "1"]


def test_crowded_tick_labels_are_turned(picture):
    for count, angle in (3, 0), (12, 45):
        axes = picture(f"bar(1:{count}); set(gca, 'XTickLabel', {{'trainscg'}})").axes[0]
        assert [label.get_rotation() for label in axes.get_xticklabels()] == [angle] * count


def test_postreg_fits_in_a_subplot(picture):
    figure = picture("for k = 1:2, subplot(1,2,k); postreg(k * (1:3), 1:3); end")
    assert [axes.get_title()[17:22] for axes in figure.axes] == ["A = 1", "A = 2"]


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("plotroc(eye(2), eye(2)); legend('a', 'b')", ["a", "b"]),
        ("plotroc([0 1], [0 1]); hold on; plot(0:1, 0:1); legend('net', 'luck')", ["net", "luck"]),
        ("plotroc(eye(2), eye(2)); legend('Location', 'north')", ["Class 1", "Class 2"]),
        ("plotroc(eye(2), eye(2)); legend off", None),
    ],
)
def test_a_script_renames_or_hides_the_legend_of_a_toolbox_plot(picture, code, names):
    legend = picture(code).axes[0].get_legend()
    assert (legend and texts(legend.get_texts())) == names


def test_a_legend_numbers_only_what_has_no_name(picture):
    (axes,) = picture(
        "plot(1:2, 'DisplayName', 'a'); hold on; plot(2:3); xline(1); legend show"
    ).axes
    assert texts(axes.get_legend().get_texts()) == ["a", "data1", "data2"]


@pytest.mark.parametrize("shape", ["square", "image"])
def test_a_colour_bar_is_as_tall_as_a_plot_of_fixed_shape(picture, shape):
    figure = picture(f"subplot(1, 3, 3); imagesc(eye(3)); colorbar; axis {shape}")
    figure.draw_without_rendering()
    (axes,) = figure.axes
    (bar,) = axes.child_axes
    assert bar.bbox.height == pytest.approx(axes.bbox.height)
    assert bar.get_tightbbox().x1 <= figure.bbox.x1
