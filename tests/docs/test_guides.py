"""Each guide runs in an empty folder, and gives what it says."""

import functools
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nntoolbox as nn

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


@pytest.fixture(scope="module")
def script():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "matlab_examples")
        return runpy.run_path(str(ROOT / "matlab_examples" / "run_guides.py"))


@pytest.fixture(scope="module")
def follow(script, tmp_path_factory):
    """Follow a guide, check its quoted outputs and pictures, and give its variables and folder."""

    @functools.cache
    def follow(name):
        page, folder = DOCS / f"{name}.md", tmp_path_factory.mktemp(name)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            patch.syspath_prepend(folder)
            result = script["follow"](page)
        for quoted, printed in result.quotations:
            assert quoted.split() and " ".join(quoted.split()) in " ".join(printed.split())
        assert all((folder / picture).is_file() for picture in script["pictures"](page))
        return result.variables, folder

    yield follow
    sys.modules.pop("strength", None)  # the module that one guide exports


def test_repeat_a_paper(follow):
    variables, folder = follow("repeat-a-paper")
    assert f"{variables['tr'].perf[-1]:.6g}" == "0.00513119"
    assert (folder / "paper.py").is_file()


def test_the_spreadsheet_guide_says_what_it_computes(follow):
    variables, folder = follow("spreadsheet-to-prediction")
    page = (DOCS / "spreadsheet-to-prediction.md").read_text("utf-8")
    printed = re.findall(r"(?m)^\| train\w+ \| \d+ \| ([\d.]+)", page)
    assert list(map(float, printed)) == pytest.approx(variables["result"].summary["rmse"], rel=0.1)
    assert variables["net"]([350, 180, 28, 60]).item() == pytest.approx(49, abs=1.5)
    ranking = variables["ranking"].to_pandas()["importance"]
    assert ranking.idxmax() == "cement" and abs(ranking["humidity"]) < 0.01
    assert "humidity" in (folder / "equation.tex").read_text("utf-8")


def test_the_spreadsheet_guide_s_workbook_predicts(follow):
    variables, folder = follow("spreadsheet-to-prediction")
    office = shutil.which("soffice") or shutil.which("libreoffice")
    if office is None:
        pytest.skip("LibreOffice is not installed, so nothing can compute the formulas")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = "--headless", "--convert-to", "xlsx", "--outdir", "computed", "predict.xlsx"
    subprocess.run([office, profile, *options], cwd=folder, check=True, capture_output=True)
    sheet = pd.read_excel(folder / "computed" / "predict.xlsx", engine="openpyxl")
    np.testing.assert_allclose(sheet["strength"], variables["net"](variables["p"])[0], rtol=1e-9)


def test_the_spreadsheet_guide_s_commands_give_the_same_network(follow):
    variables, folder = follow("spreadsheet-to-prediction")
    net = nn.load(folder / "best.mat").net
    np.testing.assert_allclose(net(variables["p"]), variables["net"](variables["p"]), rtol=1e-6)
    assert list(pd.read_excel(folder / "best.xlsx", engine="openpyxl")) == list(variables["data"])


def test_forecast_a_series(follow):
    variables, _ = follow("time-series")
    assert variables["rmse"] == pytest.approx(1.4, abs=0.1)
    np.testing.assert_allclose(variables["ahead"], variables["demand"][120:], atol=0.1)


def test_classify_and_cluster(follow):
    variables, _ = follow("classify-and-cluster")
    assert (np.trace(variables["counts"]), variables["counts"].sum()) == (22, 23)
    data = variables["data"]
    assert (data.cluster == data.cluster[0]).equals(data.species == "setosa")


def test_open_and_export_a_saved_network(follow):
    variables, folder = follow("saved-network")
    np.testing.assert_allclose(variables["strength"](variables["p"]), variables["y"], rtol=1e-10)
    assert "void strength(" in (folder / "strength.c").read_text("utf-8")


def test_first_steps_in_chinese(follow):
    variables, folder = follow("first-steps-zh")
    np.testing.assert_allclose(variables["net"](variables["p"])[0], variables["t"], atol=0.01)
    assert (folder / "bp.py").is_file()
