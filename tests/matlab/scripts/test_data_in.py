"""Giving a script the variables that it expects."""

from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nntoolbox as nn
from nntoolbox.cli import main
from nntoolbox.matlab.python_values import from_python, to_python
from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(capsys):
    """Run the command with these files in the folder, and give its status, output and notices."""

    def run(*words, **files):
        for name, text in files.items():
            Path(f"{name}.m").write_text(text)
        return main(words), *capsys.readouterr()

    return run


def run(text, **variables):
    return Script("main.m", text=text).run(variables)


@pytest.mark.parametrize(
    ("value", "seen"),
    [
        (3, "double [1 1]"),
        (True, "logical [1 1]"),
        (None, "double [0 0]"),
        ("abc", "char [1 3]"),
        (Path("a.csv"), "char [1 5]"),
        ([1, 2, 3], "double [1 3]"),
        (range(3), "double [1 3]"),
        ([(1, 2), (3, 4), (5, 6)], "double [3 2]"),
        ([np.zeros(3), np.ones(3)], "double [2 3]"),
        ([np.eye(2), np.eye(2)], "cell [1 2]"),
        ([[1, 2], [3]], "cell [1 2]"),
        (["tansig", "purelin"], "cell [1 2]"),
        (np.arange(3), "double [1 3]"),
        (np.zeros((2, 3, 4), np.uint8), "uint8 [2 3 4]"),
        (np.array([1, 2.5], object), "double [1 2]"),
        (np.array(["ab", "c"]), "cell [1 2]"),
        ({"rate": 0.1}, "struct [1 1]"),
        (pd.Series([1, 2, 3]), "double [3 1]"),
        (pd.Series([1, None], dtype="Int32"), "double [2 1]"),
        (pd.Series(["a", "b"]), "cell [2 1]"),
        (pd.Series(["a", "b"], dtype="category"), "categorical [2 1]"),
        (pd.DataFrame({"a": [1, 2, 3], "b": [0.5, 1, 2], "c": True}), "double [3 3]"),
        (pd.DataFrame({"a": [1, 2, 3], "b": "x"}), "table [3 2]"),
        (abs, "function_handle [1 1]"),
    ],
)
def test_python_values_as_matlab_sees_them(value, seen):
    assert run("seen = [class(x) ' ' mat2str(size(x))];", x=value)["seen"] == seen


def test_a_mixed_frame_comes_back_whole():
    frame = pd.DataFrame(
        {
            "dose": [1.5, np.nan],
            "name": ["a", "b"],
            "kind": pd.Categorical(["low", None], ["low", "high"], ordered=True),
            "day": pd.to_datetime(["2020-01-02 03:04:05", None]).as_unit("ns"),
            "done": [True, False],
        },
        index=["first", "second"],
    )
    pd.testing.assert_frame_equal(to_python(from_python(frame)), frame, check_dtype=False)


def test_gaps_and_functions():
    found = run("y = f(x);", x=np.ma.array([1, 2], mask=[0, 1]), f=lambda x: 2 * x)
    np.testing.assert_array_equal(found["y"], [[2, np.nan]])


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"x": {1, 2}}, "'x': MATLAB code has nothing like a set"),
        ({"x": 2**53 + 1}, r"beyond 2\^53"),
        ({"x": [2**70 + 1, 0.5]}, r"beyond 2\^53"),
        ({"x": [2**53 + 1, 0.5]}, r"beyond 2\^53"),
        ({"x": pd.Series([2**53 + 1])}, r"beyond 2\^53"),
        ({"my data": 1}, "cannot be a variable's name"),
        (np.eye(2), "must be a dictionary"),
    ],
)
def test_what_matlab_cannot_hold_is_refused(variables, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Script("main.m", text="").run(variables)


def test_a_given_variable_hides_a_function():
    found = run("y = mean(2) + i * eps; z = pi -1;", mean=[5, 7], i=2, eps=3, pi=4, lambda_=1)
    assert (found["y"], found["z"], found["lambda_"]) == (13, 3, 1)


def test_the_caller_keeps_its_arrays_network_release_and_stream():
    nn.use_release("modern")
    nn.nntwarn("off")
    net = nn.newff([[0, 1]], [2, 1])
    nn.rng(42)
    x, settings, errors = np.zeros((2, 2)), {"w": np.zeros(2)}, np.geterr()
    code = "x(1) = rand; s.w(1) = 5; net.trainParam.epochs = 3; same = x; c = {x, x};"
    found = run(code, x=x, s=settings, net=net)
    assert not x.any() and not settings["w"].any() and net.trainParam.epochs == 1000
    assert round(nn.rand(), 4) == 0.3745 and np.geterr() == errors
    assert nn.newff([[0, 1]], [2, 1]).trainParam.epochs == 1000
    found["same"] += 1
    found["c"][1] += 1
    assert found["x"][1, 1] == found["c"][2][1, 1] == 0


def test_a_script_inside_a_script_leaves_the_outer_one_its_state():
    code = "global g; g = 1; y = inner(); z = g;"
    found = run(code, inner=lambda: run_text("global g; g = 2; h = g;")["h"])
    assert (found["y"], found["z"]) == (2, 1)


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("x = inputs';", r'variables=\{"inputs": '),
        ("x = inputs(1, :);", r'variables=\{"inputs": '),
        ("x = Targets;", "Did you mean 'targets'"),
        ("clear; x = targets;", "has cleared it"),
    ],
)
def test_the_error_says_how_to_supply_a_variable(code, advice):
    with pytest.raises(ScriptFailure, match=advice):
        run(code, targets=1)


def test_the_command_says_how_to_supply_a_variable(command):
    assert "--load inputs=FILE" in command("run", "app.m", app="x = inputs';")[2]
    assert "--load inputs=FILE" in command("check", "app.m")[1]
    assert "--load" not in command("run", "-e", "wavedec(1)")[2]
    assert "write --load t=a.csv" in command("run", "app.m", "--load", "p=a.csv", "t=a.csv")[2]
    assert 'add -e "f(x)"' in command("run", "f.m", f="function f(x)\ndisp(x)")[2]
    Path("a.csv").write_text("1,2\n")
    assert command("check", "app.m", "--load", "inputs=a.csv")[0] == 0


@pytest.fixture
def data_files():
    Path("runs 1.csv").write_text("Pump test\nflow;head;power\n1,5;20;3\n\n2,5;30;4\n")
    Path("mixed.csv").write_text("name,x,y\na,1,2\nb,3,4\n")
    Path("plain.txt").write_text("1 2\n3 4\n")
    nn.xlswrite("book.xlsx", [[1, 2, 3], [4, 5, 6]], "first")
    nn.xlswrite("book.xlsx", [[7, 8], [9, 10]], "second")
    nn.save("work.mat", {"p": np.array([[1.0, 2]]), "q": np.array([[3.0, 4]])})
    nn.save("one.mat", {"only": np.array([[5.0, 6]])})


@pytest.mark.parametrize(
    ("load", "code", "printed"),
    [
        ("p=runs 1.csv", "p", "[1.5 20 3;2.5 30 4]"),
        ("runs 1.csv", "runs_1", "[1.5 20 3;2.5 30 4]"),
        ("p=runs 1.csv:C:C'", "p", "[3 4]"),
        ("p=plain.txt'", "p", "[1 3;2 4]"),
        ("p=mixed.csv", "p.y", "[2;4]"),
        ("p=mixed.csv:B:C", "p", "[1 2;3 4]"),
        ("p=book.xlsx:second", "p", "[7 8;9 10]"),
        ("p=book.xlsx:first:B1:C2", "p", "[2 3;5 6]"),
        ("work.mat", "[p q]", "[1 2 3 4]"),
        ("work", "q", "[3 4]"),
        ("q=work.mat", "[q exist('p')]", "[3 4 0]"),
        ("x=work.mat:q", "x", "[3 4]"),
        ("x=one.mat", "x", "[5 6]"),
    ],
)
def test_load(load, code, printed, command, data_files):
    status, output, _ = command("run", "--load", load, "-e", f"disp(mat2str({code}))")
    assert (status, output.strip()) == (0, printed)


@pytest.mark.parametrize(
    ("load", "cause"),
    [
        ("p=book.xls", "Did you mean 'book.xlsx'"),
        ("p=", "name is missing"),
        ("1p=book.xlsx", "cannot be a variable's name"),
        ("x=work.mat", "It holds p, q"),
        ("p=book.xlsx:third", "third"),
        ("p=book.xlsx:first:X:Z", "no table of numbers"),
    ],
)
def test_a_slip_in_load_is_named(load, cause, command, data_files):
    status, _, said = command("run", "--load", load, "-e", "1;")
    assert status == 1 and cause in said


def test_files_and_lines_share_one_workspace_and_one_release(command):
    files = {
        "a": "first = rand; max = [4 5]; f = fopen('log.txt', 'w'); return; first = 0;",
        "b": "fprintf(f, 'kept'); n = randi(1) + max(2);",
        "twice": "function y = twice(x)\ny = 2 * x;",
    }
    words = "a.m", "--skip", "0", "b.m", "twice.m", "-e", "fprintf('%.4f %d', first, twice(n))"
    assert command("run", *words, **files)[:2] == (0, "0.8147 12")
    assert Path("log.txt").read_text() == "kept"
    assert command("check", "a.m", "b.m")[0] == 0


def test_a_global_variable_stays_global_in_the_next_file(command):
    files = {"a": "global g\ng = 1;", "bump": "function bump\nglobal g\ng = g + 1;"}
    lines = "-e", "g = g + 10; bump; disp(g)", "-e", "clear g", "-e", "g = 0; bump; disp(g)"
    assert command("run", "a.m", *lines, **files)[1].split() == ["12", "0"]


def test_quit_ends_the_run_and_a_late_slip_stops_it_before_it_starts(command):
    assert command("run", "a.m", "-e", "disp(2)", a="disp(1); quit")[1].split() == ["1"]
    assert command("run", "a.m", "b.m", b="x = (")[:2] == (1, "")


def test_a_line_finds_the_functions_beside_the_files(command):
    Path("code").mkdir()
    Path("code/half.m").write_text("function y = half(x)\ny = x / 2;")
    assert command("run", "code/half.m", "-e", "disp(half(8))")[1].split() == ["4"]


def test_a_name_with_spaces_needs_quotes(command):
    assert 'in quotes: "my fit.m"' in command("run", "my", "fit.m", **{"my fit": "1;"})[2]


def test_one_script_takes_what_another_left():
    left = run("[net, tr] = train(fitnet(2), 1:9, sin(1:9)); y = net(3);")
    found = Script("test.m", text="same = net(3) == y; n = numel(tr.trainInd);").run(left)
    assert found["same"] and found["n"] == 7
    assert repr(found["tr"]) == repr(left["tr"])


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (np.array([[1, 2]]).view(np.matrix), [[1, 2]]),
        (pd.Series([Decimal("1.5"), None]), [[1.5], [np.nan]]),
        (pd.DataFrame({"a": [1, pd.NA]}), [[1], [np.nan]]),
    ],
)
def test_numbers_of_rarer_types_become_a_matrix(value, expected):
    np.testing.assert_array_equal(from_python(value), expected)


def test_labels_of_one_letter_are_not_joined_into_a_word():
    assert list(from_python(np.array(["M", "F"]))) == ["M", "F"]


def test_a_text_file_has_no_sheets(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("1,2\n3,4\n")
    assert main(["run", "--load", f"t={tmp_path / 'a.csv'}:B", "-e", "t;"]) == 1
    assert "has no sheet 'B'" in capsys.readouterr().err
