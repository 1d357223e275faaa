import runpy
import subprocess
import sys

import numpy as np
import pytest

from nntoolbox import feedforwardnet, genFunction, newff, sim


@pytest.fixture
def net():
    return newff([[0, 1, 2, 3], [5, 3, 4, 9]], [[10, 20, 40, 80]], 3)


def test_the_module_needs_only_numpy(net, tmp_path):
    genFunction(net, tmp_path / "forecast")
    program = (
        "import sys; sys.modules['nntoolbox'] = None\n"
        "from forecast import forecast; print(forecast([1, 4]).item())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert float(printed) == pytest.approx(sim(net, [1, 4]).item(), rel=1e-12)


def test_the_module_checks_the_row_count(net, tmp_path):
    genFunction(net, tmp_path / "model.py")
    with pytest.raises(ValueError, match=r"p needs 2 rows.*\(4, 2\)"):
        runpy.run_path(str(tmp_path / "model.py"))["model"](np.ones((4, 2)))


def test_the_networks_name_never_becomes_code(net, tmp_path):
    net.name = '"""\nraise SystemExit\n"""'
    genFunction(net, tmp_path / "model.py")
    assert "SystemExit" not in (tmp_path / "model.py").read_text()


def test_matlabs_call_forms(net, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    genFunction(net)
    genFunction(net, "myNet.m", "MatrixOnly", "yes")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["myNet.py", "neural_function.py"]
    assert "myNet.py" in capsys.readouterr().err
    with pytest.raises(ValueError, match="'Speed'"):
        genFunction(net, "model", "Speed", "high")


@pytest.mark.parametrize(
    ("name", "advice"),
    [("my net", "my_net"), ("2nd", "net_2nd"), ("class", "net_class"), ("numpy", "net_numpy")],
)
def test_a_name_that_python_cannot_import_is_refused(net, tmp_path, name, advice):
    with pytest.raises(ValueError, match=f"'{advice}.py'"):
        genFunction(net, tmp_path / f"{name}.py")
    assert not list(tmp_path.iterdir())


def test_an_unconfigured_network_leaves_the_old_file(tmp_path):
    (tmp_path / "model.py").write_text("old")
    with pytest.raises(ValueError, match="has seen no data"):
        genFunction(feedforwardnet(), tmp_path / "model.py")
    assert (tmp_path / "model.py").read_text() == "old"
