import io

import pytest

from nntoolbox.matlab.graphics import figure_output
from nntoolbox.matlab.graphics.current_figure import current_figure
from nntoolbox.matlab.graphics.render.draw_figure import draw_figure
from nntoolbox.matlab.scripts import Script


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Run MATLAB text in a scratch folder, and give its variables. Its figures stay open."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(figure_output, "_finish", lambda *_: None)
    return lambda text: Script("script.m", text=text).execute()


@pytest.fixture
def picture(script, capsys):
    """Run MATLAB text, and give Matplotlib's drawing of its current figure."""

    def draw(text):
        script(text)
        figure = draw_figure(current_figure())
        figure.savefig(io.BytesIO(), dpi=25)
        assert "could not be drawn" not in capsys.readouterr().err
        return figure

    return draw
