"""Ticks on axes that are not plain numbers, and pictures made of several."""

import numpy as np
import pytest

DAYS = "d = datetime(2020, 1, 1) + days(0:99); "
CONFUSION = "plotconfusion(eye(2), eye(2)); "


@pytest.mark.parametrize(
    ("code", "places", "labels"),
    [
        (CONFUSION + "set(gca, 'XTickLabel', {'a', 'b', ''})", [1, 2], ["a", "b"]),
        (CONFUSION + "xticks(1:3); xticklabels({'a', 'b', 'all'})", [1, 2, 3], ["a", "b", "all"]),
        ("plot(1:2); xticks(1:2); xtickformat('percentage')", [1, 2], ["1%", "2%"]),
        (
            "polarplot(0:2, 1:3); thetaticks([0 180]); thetaticklabels({'a', 'b'})",
            [0, np.pi],
            ["a", "b"],
        ),
    ],
)
def test_ticks_stand_where_the_script_means(picture, code, places, labels):
    axes = picture(code).axes[0]
    assert axes.get_xticks().tolist() == places
    assert [label.get_text() for label in axes.get_xticklabels()] == labels


def test_the_classes_of_a_confusion_matrix_stand_at_their_numbers(picture):
    axes = picture(CONFUSION).axes[0]
    assert (axes.get_xlim(), axes.get_ylim()) == ((0.5, 3.5), (3.5, 0.5))
    assert [text.get_position() for text in axes.texts[:8:2]] == [(1, 1), (2, 1), (1, 2), (2, 2)]


@pytest.mark.parametrize("kind", ["plot", "stem", "stairs", "area", "scatter", "bar"])
def test_dates_follow_the_ticks_and_the_format_given(picture, kind):
    axes = picture(f"{DAYS}{kind}(d, 1:100); xticks(d([1 32])); xtickformat('MMM-yy')").axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["Jan-20", "Feb-20"]


@pytest.mark.parametrize(
    ("call", "pixels"),
    [
        ("montage(reshape([.1 .2 .3], 1, 1, 1, 3))", [[0.1, 0.2], [0.3, 0]]),
        ("montage(cat(3, 2, 4, 6), 'Size', [1 NaN], 'DisplayRange', [])", [[0, 0.5, 1]]),
        ("montage({uint8(255), [.5; .5], 0}, 'Indices', 1:2)", [[1, 0.5], [0, 0.5]]),
        ("montage({1, cat(3, 1, 0, 0)})", [[[1, 1, 1], [1, 0, 0]]]),
        ("imshowpair([0 2], uint8([9 3]), 'montage')", [[0, 1, 1, 0]]),
        ("imshowpair([0 1], [1 0])", [[[1, 0, 1], [0, 1, 0]]]),
        ("imshowpair([0 1], [0 3], 'blend', 'Scaling', 'joint')", [[0, 2 / 3]]),
        ("imshowpair([0 1 1], [0 0 1], 'diff')", [[0, 1, 0]]),
    ],
)
def test_pictures_are_put_together(script, call, pixels):
    np.testing.assert_allclose(script(f"h = {call}; c = h.CData;")["c"], pixels)


def test_normplot_puts_the_median_at_one_half(picture):
    axes = picture("normplot([9 1 NaN 4])").axes[0]
    assert axes.lines[0].get_xydata()[1].tolist() == [4, 0]
    assert {t.get_text(): t.get_position()[1] for t in axes.get_yticklabels()}["0.5"] == 0


def test_durations_are_marked_in_their_own_unit(picture):
    labels = picture("plot(hours(1:5), 1:5)").axes[0].get_xticklabels()
    assert {"1 hr", "3 hr", "5 hr"} <= {label.get_text() for label in labels}
