"""Each plot shows the right numbers."""

import io
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot

from nntoolbox import (
    con2seq,
    feedforwardnet,
    newcf,
    newff,
    plotconfusion,
    ploterrhist,
    plotfit,
    plotperf,
    plotperform,
    plotregression,
    plotroc,
    plottrainstate,
    sim,
    train,
    view,
)

X = np.linspace(0, 3, 30)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def words(axes):
    return [text.get_text() for text in axes.texts]


def test_the_thesis_curves_carry_matlabs_figures(tmp_path, monkeypatch, capsys):
    script = Path(__file__).parents[3] / "matlab_examples" / "draw_thesis_curves.py"
    monkeypatch.setattr(sys, "argv", [str(script), str(tmp_path / "curves.png")])
    panels = runpy.run_path(str(script))["panels"]
    assert capsys.readouterr().out.splitlines() == [
        "traingd: Performance is 0.00253458, Goal is 1e-05, 300 Epochs",
        "traingdm: Performance is 0.00513119, Goal is 1e-05, 300 Epochs",
        "traingda: Performance is 7.74642e-06, Goal is 1e-05, 92 Epochs",
        "trainrp: Performance is 9.85186e-06, Goal is 1e-05, 26 Epochs",
    ]
    axes = panels[0, 0]
    assert (axes.get_ylabel(), axes.get_yscale()) == ("Training-Blue  Goal-Black", "log")
    assert [line.get_color() for line in axes.lines] == ["#0000ff", "black"]
    assert (tmp_path / "curves.png").stat().st_size < 40_000


def test_plotperf_up_to_an_epoch():
    axes = plotperf({"perf": [4, 3, 2, 1]}, [], "name", 1).axes[0]
    assert (axes.get_title(), axes.get_xlabel()) == ("Performance is 3", "One Epoch")


@pytest.mark.parametrize("perf", [[0], [1, 0], [1, 1e308, np.inf, np.nan], [np.nan] * 2])
def test_exact_and_diverged_runs_can_be_drawn(perf):
    for plot in plotperf, plotperform, plottrainstate:
        figure = plot({"perf": perf})
        figure.savefig(io.BytesIO(), dpi=20)
        assert len(figure.axes[0].lines[0].get_xdata()) == len(perf)


def test_plots_of_a_modern_record():
    net, tr = train(feedforwardnet(3), X, np.sin(X))
    axes = plotperform(tr).axes[0]
    assert axes.get_title().endswith(f"{tr.best_vperf:.5g} at epoch {tr.best_epoch}")
    np.testing.assert_array_equal(axes.lines[2].get_ydata(), tr.tperf)
    assert [axes.get_ylabel() for axes in plottrainstate(tr).axes] == ["gradient", "mu", "val_fail"]
    with pytest.raises(TypeError, match="expected the training record"):
        plotperform(net)


def test_plotregression_skips_nan_and_takes_empty_sets_and_sequences():
    figure = plotregression(
        [1, 2, 3, np.nan], [3, 5, 7, 0], [], [], "None", con2seq(X), con2seq(-X)
    )
    assert [axes.get_title() for axes in figure.axes] == ["R=1", "None: R=nan", "R=-1"]
    assert figure.axes[0].get_ylabel() == "Output ≈ 2 × Target + 1"


def test_sets_are_checked():
    with pytest.raises(TypeError, match="set 2 is incomplete"):
        plotregression(X, X, "Training", X, "Test")
    with pytest.raises(ValueError, match=r"Did you mean y\.T"):
        plotconfusion(np.ones((2, 3)), np.ones((3, 2)))


def test_plotconfusion_has_outputs_in_rows():
    axes = plotconfusion([[1, 1, 1, 0], [0, 0, 0, 1]], [[1, 0, 0, 0], [0, 1, 1, 1]]).axes[0]
    counts = {t.get_position(): t.get_text() for t in axes.texts if t.get_text().isdigit()}
    assert counts == {(1, 1): "1", (2, 1): "0", (1, 2): "2", (2, 2): "1"}
    assert words(axes)[8:12] == ["100.0%", "0.0%", "33.3%", "66.7%"]


def test_a_row_of_class_numbers():
    axes = plotconfusion([-1, 1, 1, 5], [-0.2, 0.1, 3.2, 9]).axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["-1", "1", "5"]
    assert words(axes)[:18:2] == list("100010011")
    legend = plotroc([2, 3], [2.1, 2.9]).axes[0].get_legend()
    assert [label.get_text() for label in legend.get_texts()] == ["Class 2", "Class 3"]
    with pytest.raises(ValueError, match="900x3 and has 900 classes"):
        plotconfusion(np.ones((900, 3)), np.ones((900, 3)))


def test_plotroc_encloses_the_right_area():
    curve = plotroc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]).axes[0].lines[1]
    assert np.trapezoid(curve.get_ydata(), curve.get_xdata()) == 0.75


def test_ploterrhist_stacks_its_sets():
    axes = ploterrhist([0, 0, 1], "a", [1, np.nan], "b", "bins", 2).axes[0]
    bars = [(bar.get_y(), bar.get_height()) for bar in axes.patches]
    assert bars == [(0, 2), (0, 1), (2, 0), (1, 1)]


def test_plotfit():
    net = newff([[0, 3]], [2, 1])
    errors = plotfit(net, X, X).axes[1].lines[1].get_ydata()
    np.testing.assert_allclose(errors, X - sim(net, X)[0])
    with pytest.warns(UserWarning, match="one input, but this one has 2"):
        figure = plotfit(newff([[0, 1], [0, 1]], [1]), [X, X], X)
    assert "plotregression" in figure.axes[0].texts[0].get_text()


def test_view_names_every_connection():
    shown = words(view(newcf([[0, 1]] * 4, [3, 2, 1], ["logsig", "tansig", "purelin"])).axes[0])
    links = {"IW{1,1}", "IW{2,1}", "IW{3,1}", "LW{2,1}", "LW{3,1}", "LW{3,2}"}
    assert links | {"4", "logsig", "3 neurons", "1 neuron"} <= set(shown)


def test_view_of_an_unconfigured_network():
    assert words(view(feedforwardnet()).axes[0]).count("not set") == 2
