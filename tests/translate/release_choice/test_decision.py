"""The release that a script follows, from its text, the files that it calls and its data."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.matlab.scripts import Script

OLD = "p = [0 1 2]; t = [0 1 0];\nnet = newff(minmax(p), [2 1]); net = train(net, p, t);\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def translation(text):
    Path("main.m").write_text(text)
    return Script("main.m").translation


def data_file(header, name="data.mat", **variables):
    nn.save(name, **(variables or {"x": np.eye(2)}))
    Path(name).write_bytes(header.encode().ljust(116) + Path(name).read_bytes()[116:])


def saved_by_matlab(month, year):
    return f"MATLAB 5.0 MAT-file, Platform: PCWIN, Created on: Mon {month} 2 10:11:12 {year}"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("y = net(p);", "calls a network as a function"),
        ("nets{1} = train(net, p, t); y = nets{1}(p);", "calls a network as a function"),
        ("e = mse(net, t, t);", "passes a network to mse"),
        ("view(net)", "view"),
        ("n = net.input.size;", "a network's input"),
        ("x = xlsread('Data.XLSX');", ".xlsx"),
        ("k = randperm(5, 2);", "randperm with 2 arguments"),
        ("s = sum(p, 'all');", "'all'"),
        ("m = containers.Map();", "containers"),
        ("m = repelem(p, 2);", "repelem"),
        ("net.performFcn = 'crossentropy';", "crossentropy"),
        ("try\n x = 1;\ncatch problem\n x = 2;\nend", "catches"),
        ("y = f(1);\nfunction y = f(x)\n y = x;\nend", "inside a script"),
        ("parfor k = 1:2, x = k; end", "parfor"),
        ("other = newp(p, t);", "newp with data"),
        ("other = newlin([0 1], [0 1]);", "newlin with data"),
        ("other = newsom(p, [2 2]);", "newsom with data"),
        ("other = newelm(p, t, 4);", "newelm with data"),
        ("other = newfftd(p, t, [0 1], 4);", "newfftd with data"),
    ],
)
def test_what_matlab_7_lacked_makes_a_script_modern(line, reason):
    found = translation(OLD + line)
    assert found.release == "modern"
    assert reason in found.release_reason


@pytest.mark.parametrize(
    "text",
    [
        OLD + "y = sim(net, p); w = net.IW{1,1}(1); x = xlsread('data.xls');",
        OLD + "s(1).net = net; y = sim(s(1).net, p); view(30, 40); e = mse(t - y);",
        OLD + "net = [1 2 3]; y = net(2);",
        OLD + "r = newrb(p, t);",
        OLD + "height = [1 2]; y = height(1); % readtable",
        "P = [0 1]; net = newc(P, 2); P = [0 0.5 1]; net = train(net, P);",
        "P = [0 1 1]; T = [0 1 1]; net = newp(minmax(P), size(T, 1)); net = train(net, P, T);",
        "net = newfftd([0 1], [0 1], [3 1], {'tansig', 'purelin'});",
    ],
)
def test_an_old_script_stays_on_toolbox_4_and_says_what_to_type(text):
    found = translation(text)
    assert found.release == "4"
    assert "--release R20" in found.release_reason


@pytest.mark.parametrize("name", ["newrb", "newrbe", "newgrnn", "newpnn", "newlind", "network"])
def test_a_constructor_of_every_release_is_modern_by_itself(name):
    assert translation(f"net = {name}(1, 1);").release == "modern"


def test_a_called_file_counts_and_a_neighbour_does_not():
    Path("apply_net.m").write_text("function y = apply_net(net, x)\ny = net(x);")
    data_file(saved_by_matlab("May", 2019))
    assert translation(OLD).release == "4"
    assert translation(OLD + "y = apply_net(net, p);").release == "modern"


@pytest.mark.parametrize(
    ("header", "release"),
    [
        (saved_by_matlab("May", 2005), "4"),
        (saved_by_matlab("Feb", 2008), "4"),
        (saved_by_matlab("Dec", 2009), "6"),
        (saved_by_matlab("Aug", 2012), "7"),
        (saved_by_matlab("May", 2019), "modern"),
        ("MATLAB 5.0 MAT-file Platform: posix, Created on: Sat Jan 2 11:50:22 2021", "4"),
    ],
)
@pytest.mark.parametrize("line", ["load data\n", "s = load('data.mat', 'x');\n"])
def test_the_date_counts_if_matlab_wrote_the_file(header, release, line):
    data_file(header)
    assert translation(line + OLD).release == release


def test_a_file_that_the_script_writes_is_no_evidence():
    data_file(saved_by_matlab("May", 2019))
    assert translation(OLD + "save data p\nload data").release == "4"


def test_an_old_data_file_does_not_make_a_later_script_old():
    data_file(saved_by_matlab("Dec", 2009))
    assert translation("load data\ny = mapminmax(x);").release == "modern"


def test_a_network_outweighs_the_date_of_its_file():
    data_file(saved_by_matlab("May", 2019), net=nn.newff([[0, 1]], [2, 1]))
    assert translation("load data\n" + OLD).release == "4"


def test_a_workbook_is_found_without_its_extension():
    Path("data.xlsx").touch()
    assert translation("x = xlsread('data');\n" + OLD).release == "modern"


def test_a_damaged_file_is_left_for_load_to_report():
    Path("data.mat").write_bytes(b"MATLAB 5.0 MAT-file")
    assert translation("load data\n" + OLD).release == "4"


@pytest.mark.parametrize(
    ("file", "line", "release"),
    [
        ("v6_newff", "y = mapminmax(1:3);", "6"),
        ("v6_newff", "rng(0);", "modern"),
        ("v7_feedforwardnet", "rng(0);", "7"),
        ("v8_patternnet_in_struct", "", "modern"),
    ],
)
def test_a_network_that_matlab_saved_names_its_release(shared, file, line, release):
    shutil.copy(shared(f"matfiles/{file}.mat"), "saved.mat")
    assert translation(f"load saved\n{line}").release == release
