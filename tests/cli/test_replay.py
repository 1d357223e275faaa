"""The thesis's figures, which MATLAB 7.0 printed, and the examples that go with them."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import nntoolbox as nn
from nntoolbox.cli import main
from nntoolbox.study import thesis

EXAMPLES = Path(__file__).parents[2] / "matlab_examples"


def test_every_figure_is_reproduced(engine, capsys):
    assert main(["replay"]) == 0
    assert capsys.readouterr().out.count("7.74642e-06 at 92 epochs") == 2


def test_a_replay_leaves_the_session_alone():
    nn.use_release("modern")
    assert thesis.replay("trainrp", 6) == thesis.PUBLISHED[3]
    assert nn.traingd("pdefaults").epochs == 1000
    assert round(nn.rand(), 4) == 0.8147


def test_a_differing_figure_fails(monkeypatch, capsys):
    monkeypatch.setattr(thesis, "PUBLISHED", [thesis.PUBLISHED[3]._replace(epochs=27)])
    assert main(["replay"]) == 1
    assert "DIFFERENT" in capsys.readouterr().out


@pytest.mark.parametrize("figure", thesis.PUBLISHED, ids=lambda figure: figure.trainer)
def test_each_appendix_script_gives_its_figure_from_the_right_start(figure):
    (script,) = EXAMPLES.glob(f"appendix*_{figure.trainer}.py")
    nn.rand(1, 10 * (figure.network - 1))
    with pytest.warns(nn.ToolboxWarning, match="Ir"):
        tr = runpy.run_path(str(script))["tr"]
    assert (tr.num_epochs, f"{tr.perf[-1]:g}") == (figure.epochs, figure.performance)


def test_a_short_script_imports_nothing_heavy():
    heavy = "{'numba', 'scipy', 'matplotlib', 'pandas', 'tqdm'}"
    code = f"import runpy, sys; runpy.run_path(sys.argv[1]); print(sys.modules.keys() & {heavy})"
    command = [sys.executable, "-c", code, str(EXAMPLES / "extra_traingdx.py")]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines[-3:] == ["TRAINGDX, Performance goal met.", "", "set()"]
