"""``nntoolbox reproduce``"""

import shlex
import shutil
from pathlib import Path

from nntoolbox.cli import main

SCRIPT = Path(__file__).parents[2] / "matlab_examples" / "appendix3_traingda.m"


def test_the_printed_command_gives_the_published_figure(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SCRIPT, "my paper.m")
    options = ["--perf", "7.74642e-006", "--epochs", "92", "--offsets", "41"]
    assert main(["reproduce", "my paper.m", *options]) == 0
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "--skip" in line]
    assert shlex.split(line) == ["nntoolbox", "run", "my paper.m", "--skip", "40"]
    assert main(shlex.split(line)[1:]) == 0
    assert "Epoch 92/300, MSE 7.74642e-06" in capsys.readouterr().out


def test_the_status_is_1_if_there_is_no_such_start(capsys):
    assert main(["reproduce", str(SCRIPT), "--perf", "7.74642e-006", "--offsets", "5"]) == 1
    assert capsys.readouterr().out.startswith("Not found")


def test_a_missing_script_is_named(capsys):
    assert main(["reproduce", "absent.m", "--perf", "0.1"]) == 1
    assert "no file absent.m" in capsys.readouterr().err
