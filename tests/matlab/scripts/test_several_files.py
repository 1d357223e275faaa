"""Scripts that move between folders, and that share variables with other scripts."""

import os
from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text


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


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return Script(folder / "main.m")


@pytest.mark.parametrize(
    "call",
    [
        "y = feval(['F' num2str(2)], 4);",
        "f = str2func(sprintf('F%d', 2)); y = f(4);",
        "y = eval(['F' num2str(2) '(4)']);",
        "eval(sprintf('y = F%d(4);', 2));",
        "f = str2func(['@(x) F' num2str(2) '(x)']); y = f(4);",
        "y = cellfun(['F' num2str(2)], {4});",
        "addpath lib; y = feval(upper('g'), 4);",
    ],
)
def test_a_file_is_called_by_a_computed_name(call, tmp_path):
    files = {
        "main.m": call,
        "F2.m": "function y = F2(x)\ny = twice(x);",
        "lib/G.m": "function y = G(x)\ny = twice(x);",
        "twice.m": "function y = twice(x)\ny = 2 * x;",
    }
    assert write_files(tmp_path, files).run()["y"] == 8


def test_a_file_with_a_computed_name_shares_state_and_asks_for_several_outputs(tmp_path):
    files = {
        "main.m": "global g\ng = 10; count; y = feval(['F' '1'], @(v) max(v)); n = count;",
        "F1.m": "function y = F1(f)\nglobal g\n[~, k] = f([1 9 2]); y = g + k + count;",
        "count.m": "function y = count\npersistent n\nif isempty(n), n = 0; end\nn = n + 1; y = n;",
    }
    variables = write_files(tmp_path, files).run()
    assert (variables["y"], variables["n"]) == (14, 3)


def test_scripts_are_run_by_computed_names_and_paths(tmp_path):
    files = {
        "main.m": """mse = 1; eval(['step' num2str(1)]);
            for k = 1:2, run(sprintf('case%d/go.m', k)); end
            run('last step.m')""",
        "step1.m": "y = mse + 1;",
        "case1/go.m": "y = y * 10;",
        "case2/go.m": "y = y + 3 * mse;",
        "last step.m": "z = -y;",
    }
    assert write_files(tmp_path, files).run()["z"] == -23


@pytest.mark.parametrize("body", ["y = [1 2] * [3 4];", "y = (1;"])
def test_an_error_in_a_file_with_a_computed_name_gives_its_line(body, tmp_path):
    files = {"main.m": "feval(['F' '1'])", "F1.m": f"function y = F1\n{body}"}
    with pytest.raises(ScriptFailure, match=r"F1\.m, line 2") as failure:
        write_files(tmp_path, files).run()
    assert body in str(failure.value)


def test_text_that_only_mentions_a_file_does_not_translate_it(tmp_path):
    files = {
        "main.m": "eval(['d' '1 = 5;']); y = str2num(['F' '1']);",
        "d1.m": "not ( code",
        "F1.m": "function y = F1\ny = 1;",
    }
    variables = write_files(tmp_path, files).run()
    assert (variables["d1"], variables["y"].size) == (5, 0)


@pytest.mark.parametrize(
    ("main", "body", "expected"),
    [
        ("x = [4 5 6]; y = 0; for i = 1:2, body; end", "y = y + i * x(i);", 14),
        ("gamma = 3; body", "gamma = gamma * 2; y = gamma;", 6),
        ("mse = [7 8 9]; k = 2; body", "y = mse(k) + mse(end) + sum(mse(1:2));", 32),
        ("body; max = 1;", "[~, y] = max([3 9 4]);", 2),
        ("body; i = 1;", "y = i * i;", -1),
        ("settings; body", "y = beta(2) + j;", 11),
        ("body; y = beta(2) + j;", "settings", 11),
        ("run('settings.m'); y = beta(end) + j;", "", 11),
        ("y = f(3);\nfunction y = f(j)\nbody\nend", "y = 2 * j;", 6),
        ("input = [1 2; 3 4]; r = 2; body", "y = input(r, 1);", 3),
        ("body; error = 1;", "try, error('no'); catch, y = 1; end", 1),
    ],
)
def test_a_variable_hides_a_function_in_every_script_that_shares_it(main, body, expected, tmp_path):
    files = {"main.m": main, "body.m": body, "settings.m": "beta = [5 6]; j = 5;"}
    assert write_files(tmp_path, files).run()["y"] == expected


@pytest.mark.parametrize(
    ("change", "winner"),
    [
        ("addpath one; addpath two", 2),
        ("addpath two; addpath one", 1),
        ("addpath two one", 2),
        ("addpath one; addpath two -end", 1),
        ("addpath one; path(path, 'two')", 1),
        ("addpath one; path('two', path)", 2),
        ("addpath one; rmpath one; addpath two", 2),
    ],
)
def test_the_order_of_the_path(change, winner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"main.m": f"{change}\na = pick; b = load('n.txt'); c = own;"}
    for number, folder in enumerate([".", "one", "two"]):
        files[f"{folder}/own.m"] = f"function y = own\ny = {number};"
        if number:
            files[f"{folder}/pick.m"] = f"function y = pick\ny = {number};"
            files[f"{folder}/n.txt"] = str(number)
    variables = write_files(tmp_path, files).run()
    assert [variables[name] for name in "abc"] == [winner, winner, 0]


def test_a_loaded_variable_may_be_called_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "s.path = [4 5]; save d -struct s\nload d\nk = 2; a = path(k) + sum(path);"
    assert run_text(text)["a"] == 14


@pytest.mark.parametrize(
    "use",
    [
        "count",
        "feval('count')",
        "eval('count + 0')",
        "feval(['cou' 'nt'])",
        "eval(['cou' 'nt'])",
        "feval(str2func('count'))",
    ],
)
def test_local_functions_of_one_name_stay_apart(use, tmp_path):
    files = {"main.m": "a = one; b = two; c = one; clear one\nd = one; e = two;"}
    for name, start in [("one", 0), ("two", 50)]:
        files[f"{name}.m"] = f"""function y = {name}
            y = {use};
            function y = count
            persistent n
            if isempty(n), n = {start}; end
            n = n + 1; y = n;"""
    variables = write_files(tmp_path, files).run()
    assert [variables[name] for name in "abcde"] == [1, 51, 2, 1, 52]


def test_each_folder_calls_its_own_private_function(tmp_path):
    files = {"main.m": "addpath one two\na = f1; b = f2;"}
    for number, folder in enumerate(["one", "two"], 1):
        files[f"{folder}/f{number}.m"] = f"function y = f{number}\ny = pick;"
        files[f"{folder}/private/pick.m"] = f"function y = pick\ny = {number};"
    variables = write_files(tmp_path, files).run()
    assert (variables["a"], variables["b"]) == (1, 2)


@pytest.mark.parametrize("call", ["F{}", "feval(['F' '{}'])"])
@pytest.mark.parametrize("maker", ["str2func(['pi' 'ck'])", "str2func(['@() pi' 'ck'])"])
def test_a_handle_made_from_text_keeps_the_function_of_its_own_file(maker, call, tmp_path):
    made = "".join(f"f{number} = {call.format(number)}; " for number in (1, 2))
    files = {
        "main.m": made + f"f3 = {maker}; a = [f1() f2() f1() f3() feval('max', [4 5])];",
        "pick.m": "function y = pick\ny = 3;",
    }
    for number in (1, 2):
        files[f"F{number}.m"] = f"""function f = F{number}
            f = {maker};
            function y = pick
            persistent n
            if isempty(n), n = {number}; end
            y = n;
            function y = max(x)
            y = 0;"""
    assert write_files(tmp_path, files).run()["a"].tolist() == [[1, 2, 1, 3, 5]]
