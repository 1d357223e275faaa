"""Scripts that move between folders, and that share variables with other scripts."""

import os
from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script, run_text


@pytest.mark.parametrize("back", ["cd ..", "cd .. % up", "cd ../ ;", "cd ..\\"])
def test_cd_to_the_parent_folder(back, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = run_text(f"first = pwd; mkdir inner; cd inner\n{back}\nlast = pwd;")
    assert variables["last"] == variables["first"]


def test_a_called_script_sees_the_global_variables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.m").write_text("global rate\nrate = 2;\nsettings\nkept = rate;")
    (tmp_path / "settings.m").write_text("rate = rate + 1;")
    assert Script(tmp_path / "main.m").run()["kept"] == 3


def test_a_function_file_may_lie_on_another_drive(tmp_path, monkeypatch):
    def relpath(path, start):
        """As on Windows, if lib were another drive."""
        if Path(path).parent == tmp_path / "lib":
            raise ValueError("path is on mount 'E:', start on mount 'C:'")
        return real_relpath(path, start)

    real_relpath = os.path.relpath
    monkeypatch.setattr(os.path, "relpath", relpath)
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "twice.m").write_text("function y = twice(x)\ny = 2 * x;")
    (tmp_path / "main.m").write_text("addpath lib\ny = twice(4);")
    assert Script(tmp_path / "main.m").run()["y"] == 8
