"""What all of the toolbox's plots have in common."""

import gc
import io
import weakref

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from nntoolbox import (
    newff,
    plotconfusion,
    ploterrhist,
    plotfit,
    plotperf,
    plotperform,
    plotregression,
    plotroc,
    plottrainstate,
    postreg,
    view,
)
from nntoolbox.toolbox.plots import windows
from nntoolbox.toolbox.plots.panels import redirected

TR = {"epoch": [0, 1, 2], "perf": [1, 0.1, 0.01], "mu": [1, 2, 3], "gradient": [3, 2, 1]}
T, Y = [0, 1, 1, 0], [0.1, 0.8, 0.4, 0.3]
PLOTS = {
    "plotperf": lambda **ax: plotperf(TR, **ax),
    "plotperform": lambda **ax: plotperform(TR, **ax),
    "plottrainstate": lambda **ax: plottrainstate(TR, **ax),
    "plotregression": lambda **ax: plotregression(T, Y, **ax),
    "ploterrhist": lambda **ax: ploterrhist(Y, **ax),
    "plotfit": lambda **ax: plotfit(newff([[0, 1]], [2, 1]), Y, T, **ax),
    "plotconfusion": lambda **ax: plotconfusion(T, Y, **ax),
    "plotroc": lambda **ax: plotroc(T, Y, **ax),
    "view": lambda **ax: view(newff([[0, 1]], [2, 1]), **ax),
}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def no_open_figures():
    pyplot.close("all")
    yield
    pyplot.close("all")


@pytest.mark.parametrize("name", PLOTS)
def test_each_plot_draws_in_the_callers_axes(name):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert PLOTS[name](ax=right) is figure
    assert not left.has_data()
    assert all(axes.has_data() for axes in figure.axes[1:])
    assert not pyplot.get_fignums()
    figure.savefig(io.BytesIO(), dpi=20)


def test_postreg_draws_in_the_callers_axes():
    axes = Figure().subplots()
    postreg([3, 5, 7], [1, 2, 3], ax=axes)
    assert axes.get_title() == "Best Linear Fit: A = 2 × T + 1"


def test_one_axes_for_each_panel():
    panels = Figure().subplots(1, 3)
    plotroc(T, Y, "a", T, Y, "b", ax=panels[:2])
    assert [axes.get_title() for axes in panels] == ["a ROC", "b ROC", ""]
    with pytest.raises(ValueError, match="has 2 panels"):
        plotroc(T, Y, T, Y, ax=panels)
    with pytest.raises(TypeError, match="not Figure"):
        plotroc(T, Y, ax=Figure())


def test_a_loop_keeps_few_figures_alive_and_spoils_none(monkeypatch):
    monkeypatch.setattr(windows, "MOST_OPEN", 2)
    own, first = pyplot.figure(), plotperf(TR)
    others = [weakref.ref(plotperform(TR)) for _ in range(5)]
    gc.collect()
    assert [figure() is not None for figure in others] == [False, False, False, True, True]
    assert pyplot.fignum_exists(own.number)
    assert first.axes[0].get_title() == "Performance is 0.01"
    first.savefig(io.BytesIO(), dpi=20)


def test_a_notebook_does_not_show_a_displayed_figure_again(monkeypatch):
    figure = plotperf(TR)
    figure._repr_mimebundle_(include=None, exclude=None)
    assert pyplot.get_fignums()
    monkeypatch.setattr(pyplot, "get_backend", lambda: "module://matplotlib_inline.backend_inline")
    figure._repr_mimebundle_(include=None, exclude=None)
    assert not pyplot.get_fignums()


def test_a_plot_that_is_drawn_later_shows_the_data_as_it_was():
    outputs, waiting = np.array([[1.0, 2.0]]), []
    with redirected(waiting.append):
        plotregression([1, 2], outputs)
    outputs[:] = 0
    axes = Figure().subplots()
    waiting[0].panels[0](axes)
    assert axes.lines[0].get_ydata().tolist() == [1, 2]
