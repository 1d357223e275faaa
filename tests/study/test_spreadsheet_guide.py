"""docs/spreadsheet-to-prediction.md runs, and gives what it says."""

import re
import runpy
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nntoolbox as nn
from nntoolbox.cli import main

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "spreadsheet-to-prediction.md"


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    """The variables that the page leaves, and the folder in which it ran."""
    folder = tmp_path_factory.mktemp("guide")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(ROOT / "matlab_examples")
        script = runpy.run_path(str(ROOT / "matlab_examples" / "run_spreadsheet_guide.py"))
        return script["main"](Path(shutil.copy(PAGE, folder))), folder


def test_the_page_says_what_it_computes(guide):
    variables, folder = guide
    printed = re.findall(r"(?m)^\| train\w+ \| \d+ \| ([\d.]+)", PAGE.read_text("utf-8"))
    assert list(map(float, printed)) == pytest.approx(variables["result"].summary["rmse"], rel=0.1)
    assert variables["net"]([350, 180, 28, 60]).item() == pytest.approx(49, abs=1.5)
    ranking = variables["ranking"].to_pandas()["importance"]
    assert ranking.idxmax() == "cement" and abs(ranking["humidity"]) < 0.01
    assert "humidity" in (folder / "equation.tex").read_text("utf-8")
    pictures = {f"images/{path.name}" for path in (folder / "images").iterdir()}
    assert pictures == set(re.findall(r"images/[\w-]+\.png", PAGE.read_text("utf-8")))


def test_the_workbook_predicts(guide):
    variables, folder = guide
    office = shutil.which("soffice") or shutil.which("libreoffice")
    if office is None:
        pytest.skip("LibreOffice is not installed, so nothing can compute the formulas")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = "--headless", "--convert-to", "xlsx", "--outdir", "computed", "predict.xlsx"
    subprocess.run([office, profile, *options], cwd=folder, check=True, capture_output=True)
    sheet = pd.read_excel(folder / "computed" / "predict.xlsx", engine="openpyxl")
    np.testing.assert_allclose(sheet["strength"], variables["net"](variables["p"])[0], rtol=1e-9)


def test_the_commands_give_the_same_network(guide, tmp_path, monkeypatch):
    variables, folder = guide
    monkeypatch.chdir(tmp_path)
    shutil.copy(folder / "concrete.xlsx", tmp_path)
    commands = re.findall(r"(?m)^nntoolbox (.*)", PAGE.read_text("utf-8"))
    assert [main(command.split()) for command in commands] == [0, 0, 0]
    net = nn.load("concrete.mat").net
    np.testing.assert_allclose(net(variables["p"]), variables["net"](variables["p"]), rtol=1e-6)
    assert list(pd.read_excel("predict.xlsx", engine="openpyxl")) == list(variables["data"])
