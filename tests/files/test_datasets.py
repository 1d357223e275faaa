import json

import numpy as np
import pytest

import nntoolbox
from nntoolbox.matlab.scripts import Script
from nntoolbox.matlab.scripts.check import findings


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_the_data_is_what_matlab_ships(name, shared):
    recorded = json.loads(shared("golden/later/published.json").read_text())["data"][name]
    x, t = getattr(nntoolbox, f"{name}_dataset")()
    np.testing.assert_array_equal(x, recorded["P"])
    np.testing.assert_array_equal(t, recorded["T"])


def test_iris_is_the_uci_variant():
    x = nntoolbox.iris_dataset(nargout=1)
    assert x[:, 34].tolist() == x[:, 37].tolist() == [4.9, 3.1, 1.5, 0.1]


def test_mathworks_own_data_is_refused_by_name():
    with pytest.raises(nntoolbox.NotSupportedError, match=r"simplefit_dataset.* try iris_dataset"):
        nntoolbox.simplefit_dataset()
    with pytest.raises(nntoolbox.NotSupportedError, match="house_dataset"):
        nntoolbox.load("house_dataset")


def test_load_knows_the_data_sets_unless_a_file_has_their_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = nntoolbox.load("iris_dataset")
    assert (found.irisInputs.shape, found.irisTargets.shape) == ((4, 150), (3, 150))
    assert list(nntoolbox.load("wine_dataset.mat", "*Targets")) == ["wineTargets"]
    nntoolbox.save("iris_dataset", mine=1)
    assert list(nntoolbox.load("iris_dataset")) == ["mine"]


def test_fisheriris_has_the_papers_flowers_in_rows():
    paper = pytest.importorskip("sklearn.datasets").load_iris()
    found = nntoolbox.load("fisheriris")
    np.testing.assert_array_equal(found.meas, paper.data)
    assert list(found.species) == paper.target_names[paper.target].tolist()


def test_a_sample_function_reads_the_users_file(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    nntoolbox.save(tmp_path / "simplefit_dataset", simplefitTargets=2.0, simplefitInputs=1.0)
    nntoolbox.save(tmp_path / "simplenar_dataset", simplenarTargets=nntoolbox.Cell([3.0, 4.0]))
    nntoolbox.save(tmp_path / "house_dataset", x=1.0)
    assert tuple(nntoolbox.simplefit_dataset()) == (1, 2)
    assert list(nntoolbox.simplenar_dataset()) == [3, 4]
    with pytest.raises(ValueError, match="must hold houseInputs and houseTargets, but it holds x"):
        nntoolbox.house_dataset()


def test_a_script_finds_sample_data_on_its_own_path(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "main.m").write_text("addpath data; [x, t] = crab_dataset; y = crab_dataset + t;")
    (tmp_path / "alone.m").write_text("[x, t] = crab_dataset;")
    assert "Copy crab_dataset.mat" in findings(Script(tmp_path / "alone.m"))[0].message
    nntoolbox.save(tmp_path / "data" / "crab_dataset", crabInputs=1.0, crabTargets=2.0)
    assert Script(tmp_path / "main.m").run()["y"] == 3
