"""Ported files as Python programs: imported, pasted into a notebook, and edited."""

import importlib
import pickle
import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import nntoolbox as nn
from nntoolbox.matlab import array, copy, struct
from nntoolbox.matlab.core import MatlabError
from nntoolbox.matlab.scripts import Script
from nntoolbox.toolbox.releases import current_release
from tests.translate.two_ways import printed_by_python

OLD_PORTS = sorted((Path(__file__).parents[2] / "stored" / "ports").glob("*.py.txt"))
STATS = """function [mu, sd] = stats(x)
%STATS Mean and "spread" of each column.
%   [mu, sd] = stats(x), as in C:\\new
mu = mean(x);
sd = std(x);
"""
TRAINING = """p = [-1 -1 2 2; 0 5 0 5]; t = [-1 -1 1 1];
net = newff(minmax(p), [3 1], {'tansig', 'purelin'}, 'traingd');
net.trainParam.show = NaN;
[net, tr] = train(net, p, t);
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def port(name, text):
    Path(f"{name}.m").write_text(text)
    Path(f"{name}.py").write_text(Script(f"{name}.m").translation.text, encoding="utf-8")
    Path(f"{name}.m").unlink()
    return f"{name}.py"


def imported(name, text):
    port(name, text)
    importlib.invalidate_caches()
    module = importlib.import_module(name)
    del sys.modules[name]
    return module


def variables_of(text):
    with np.errstate():
        return runpy.run_path(port("fit", text), run_name="__main__")


@pytest.mark.parametrize("path", OLD_PORTS, ids=lambda path: path.name)
def test_a_port_of_the_first_release_prints_what_it_did(path):
    recorded = path.with_name(path.name.replace(".py.txt", ".out"))
    assert printed_by_python(path) == recorded.read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "text"), [("stats", STATS), ("fit", "disp(1); rand;")])
def test_importing_runs_nothing_and_changes_nothing(name, text, capsys):
    nn.use_release("modern")
    nn.rng(42)
    errors = np.geterr()
    imported(name, text)
    assert nn.rand() == pytest.approx(0.3745, abs=1e-4)
    assert current_release().name == "modern"
    assert (np.geterr(), capsys.readouterr().out) == (errors, "")


def test_a_function_takes_and_gives_python_values():
    stats = imported("stats", STATS).stats
    x = np.array([[1.0, 10], [2, 20], [3, 30]])
    for given in (x, x.tolist(), pd.DataFrame(x)):
        mu, sd = stats(given)
        assert (type(mu), mu.tolist(), sd.tolist()) == (np.ndarray, [[2, 20]], [[1, 10]])
    assert stats(x=pd.Series([1.0, 2, 3])) == (2, 1)
    assert type(stats([1, 3], nargout=1)) is float
    assert stats.__doc__.split("\n")[0] == 'STATS Mean and "spread" of each column.'
    assert "C:\\new" in stats.__doc__
    with pytest.raises(MatlabError, match="'x' was not given"):
        stats()
    with pytest.raises(TypeError, match=r"takes \(x\), but got y"):
        stats(y=1)


def test_a_function_keeps_its_own_state_and_uses_the_callers_random_numbers():
    text = """function [n, r, varargout] = count(k)
        persistent calls
        if isempty(calls), calls = 0; end
        calls = calls + 1; r = rand; varargout = {1/0, feval('inner')};
        if k > 1, count(k - 1); end
        n = calls;
        function y = inner
        y = 'text';"""
    count = imported("count", text).count
    nn.use_release("modern")
    nn.rng(42)
    assert count(1) == (1, pytest.approx(0.3745, abs=1e-4), np.inf, "text")
    assert count(3, nargout=1) == 4


def test_an_output_that_was_not_assigned_is_an_error():
    half = imported("half", "function [a, b] = half\na = 1;").half
    assert half(nargout=1) == 1
    with pytest.raises(MatlabError, match="did not assign its output 2"):
        half()


@pytest.mark.parametrize("text", [STATS, "x = 1; save kept\nclear"])
def test_a_port_can_be_pasted_into_a_cell(text):
    mine = pd.DataFrame()
    notebook = {"__name__": "__main__", "mine": mine, "In": ["x = 1"]}
    with np.errstate():
        exec(Path(port("stats", text)).read_text(), notebook)
    assert notebook["mine"] is mine
    assert text == STATS or list(nn.load("kept.mat")) == ["x"]


@pytest.mark.parametrize("last", ["", "last = tr.perf(end); net.b{1}(1) = net.b{1}(1);"])
def test_every_index_counts_from_one(last):
    variables = variables_of(TRAINING + last)
    net, tr = variables["net"], variables["tr"]
    plain_net = pickle.loads(pickle.dumps(net))
    assert tr.perf[1] == pytest.approx(0.6947, abs=1e-4)
    assert net.IW[1, 1][1, 1] == plain_net.IW[1, 1][0, 0]
    assert (variables["p"][2, 2], net.inputs[1].range[2, 2]) == (5, 5)
    assert [layer.size for layer in net.layers] == [3, len(net.inputs)]
    net.IW[1, 1][1, 2] = 9
    assert pickle.loads(pickle.dumps(net)).IW[1, 1][0, 1] == 9


def test_the_toolbox_takes_a_ports_network():
    variables = variables_of(TRAINING + "y = sim(net, p);")
    net, p = variables["net"], variables["p"]
    assert isinstance(net, nn.Network)
    assert np.array_equal(nn.sim(net, p), variables["y"])
    nn.save("net.mat", {"net": net})
    assert np.array_equal(nn.sim(nn.load("net.mat")["net"], p), net(p))


def test_arrays_have_a_shape_and_work_in_matplotlib():
    x, y = array([1, 2, 3]), array([[4], [5], [6]])
    assert (x.shape, y.shape, x[1].shape, struct("shape", 7).shape) == ((1, 3), (3, 1), (1, 1), 7)
    axes = Figure().subplots()
    (line,) = axes.plot(x, y)
    assert line.get_xydata().tolist() == [[1, 4], [2, 5], [3, 6]]
    assert len(axes.plot(x)) == 1
    assert [bar.get_height() for bar in axes.bar(x.to_numpy(), x.to_numpy() * 2)] == [2, 4, 6]
    assert axes.scatter(x, y).get_offsets().shape == (3, 2)
    assert axes.hist(x, bins=3)[0].tolist() == [1, 1, 1]
    assert axes.imshow(y @ x).get_array().shape == (3, 3)


def test_numpy_gets_a_copy():
    raw = array([1, 2, 3])
    scaled = np.asarray(copy(raw))
    scaled /= 3
    assert np.asarray(raw).tolist() == [[1, 2, 3]]


def test_a_function_leaves_its_callers_folder_and_output_alone():
    before = Path.cwd(), sys.stdout
    imported("roam", "function roam\nmkdir inner\ncd inner\ndiary log.txt\n").roam()
    assert (Path.cwd(), sys.stdout) == before
