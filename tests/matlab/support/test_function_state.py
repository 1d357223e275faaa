"""Functions in files: persistent variables, counts of arguments, names and releases."""

import subprocess
import sys
from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text

COUNTER = """function n = counter
n = step;
function n = step
persistent calls
if isempty(calls), calls = 0; end
calls = calls + 1; n = calls;
"""


@pytest.mark.parametrize(
    ("statement", "count"),
    [
        ("clear counter", 1),
        ("clear functions", 1),
        ("restart", 1),
        ("clear", 2),
        ("clearvars counter", 2),
    ],
)
def test_clear_resets_persistent_variables(statement, count, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("counter.m").write_text(COUNTER)
    Path("restart.m").write_text("function restart\nclear counter")
    Path("main.m").write_text(f"a = counter;\n{statement}\nb = counter;")
    assert Script("main.m").run()["b"] == count


@pytest.mark.parametrize("body", ["a = 1;", "eval('a = 1;');"])
def test_numbers_of_inputs_and_outputs_are_checked(body, capsys):
    calls = ["f(1);", "x = f(1);", "[x, y] = f(1);", "x = f();"]
    lines = [f"try, {call} disp('fine'), catch e, disp(e.message), end" for call in calls]
    function = f"function [a, b] = f(x)\nnarginchk(1, 1); nargoutchk(1, 1); {body} b = 2;\nend"
    run_text("\n".join([*lines, function]))
    assert capsys.readouterr().out.splitlines() == [
        "Not enough output arguments.",
        "fine",
        "Too many output arguments.",
        "Not enough input arguments.",
    ]


def test_mfilename_is_that_of_the_file_which_asks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lib").mkdir()
    Path("lib/f.m").write_text("function [a, b] = f\na = mfilename; b = mfilename('fullpath');")
    Path("main.m").write_text("addpath lib\n[a, b] = f; c = mfilename;")
    found = Script("main.m").run()
    assert (found["a"], found["c"]) == ("f", "main")
    assert Path(found["b"]).resolve() == Path("lib/f").resolve()


@pytest.mark.parametrize(
    ("arguments", "release"),
    [("a, b, c, {}, 'trainlm'", "modern"), ("p', t', c", "modern"), ("a, b, c, 'trainlm'", "4")],
)
def test_form_of_newff_is_seen_though_its_arguments_are_parameters(arguments, release, tmp_path):
    body = f"net = newff({arguments}); net = train(net, p', t(1:9, :)');"
    (tmp_path / "f.m").write_text(f"function f(a, b, c, p, t)\n{body}")
    assert Script(tmp_path / "f.m").translation.release == release


def test_mfilename_in_a_ported_file(tmp_path):
    ported = tmp_path / "fit.py"
    ported.write_text(
        "from nntoolbox.matlab import mfilename, start_script\n"
        "start_script(__file__, release='modern')\n"
        "print(mfilename('fullpath'))"
    )
    done = subprocess.run([sys.executable, ported], capture_output=True, text=True, check=True)
    assert Path(done.stdout.strip()) == tmp_path.resolve() / "fit"


@pytest.mark.parametrize("keyword", ["global", "persistent"])
@pytest.mark.parametrize("more", ["", "eval('x = x + 0;');", "x = 1; load start x"])
def test_declared_variables_are_reached_by_name(keyword, more, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = f"""function [kind, names] = f
        {keyword} x
        x = 7; {more}
        kind = exist('x', 'var'); names = who('x*');
        save kept x
        end"""
    variables = run_text(f"x = 7; save start x\n[kind, names] = f; s = load('kept');\n{function}")
    assert (variables["kind"], list(variables["names"]), variables["s"].x) == (1, ["x"], 7)


def test_load_and_assignin_set_a_global_variable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fill.m").write_text("function fill\nglobal x\nload start x")
    Path("put.m").write_text("function put\nassignin('base', 'x', 9);")
    Path("peek.m").write_text("function y = peek\nglobal x\ny = x;")
    run_text("x = 7; save start x")
    Path("main.m").write_text("global x\nfill; a = peek; put; b = peek;")
    variables = Script("main.m").run()
    assert (variables["a"], variables["b"]) == (7, 9)


def test_inputname_gives_only_whole_variables():
    function = """function s = f(varargin)
        s = ''; for k = 1:nargin, s = [s inputname(k) '|']; end
        end"""
    variables = run_text(f"a = 1; c = {{1, 2}}; s = f(a, a + 1, pi, c, c{{:}}, a);\n{function}")
    assert variables["s"] == "a|||c||||"
    with pytest.raises(ScriptFailure, match="called by its own name"):
        run_text(f"a = 1; feval(@f, a);\n{function}")


def test_functions_from_names_and_formulas():
    variables = run_text(
        """f = fcnchk('x^2 / k', 'x', 'k', 'vectorized'); g = fcnchk('sqrt'); h = fcnchk(g);
        a = sum(f([2 4], 2)); b = h(9); text = formula(vectorize(inline('(x * y) .^ 2')));
        names = argnames(f);"""
    )
    assert (variables["a"], variables["b"], variables["text"]) == (10, 3, "(x .* y) .^ 2")
    assert list(variables["names"]) == ["x", "k"]


def test_a_network_as_a_structure_is_its_own(capsys):
    variables = run_text(
        """net = fitnet(3); net.divideFcn = 'divideind'; net.divideParam.trainInd = 1:40;
        s = struct(net); s.layers{1}.size = 5; s.trainParam.epochs = 2;
        kept = [net.layers{1}.size, net.trainParam.epochs, s.numLayers] == [3 1000 2];
        right = all(kept) && isstruct(s.layers{1}) && isequal(fieldnames(s), fieldnames(net));
        disp(net), disp(net.userdata)"""
    )
    assert variables["right"]
    shown = capsys.readouterr().out
    assert "trainInd [40 indices], valInd []" in shown
    assert shown.endswith("1x1 struct array with no fields.\n")


def test_learngd_keeps_no_state():
    step = "[dw, ls] = learngd([], [], [], [], [], [], [], 2, [], [], struct('lr', 0.5), ls);"
    variables = run_text(f"ls = []; {step} {step} is_empty = isempty(ls);")
    assert (variables["dw"], variables["is_empty"]) == (1, True)


@pytest.mark.parametrize(("taken", "expected"), [(0, [5, 1]), (1, [7, 7])])
@pytest.mark.parametrize("in_function", [False, True])
@pytest.mark.parametrize("block", ["if {}", "for k = 1:{}"])
def test_a_global_declaration_counts_only_if_it_runs(block, in_function, taken, expected):
    body = f"{block.format(taken)}, global g, end\ng = 5; g(1) = g + 0; poke({taken}); a = g;"
    text = f"""poke(1); reset_g; {"a = work;" if in_function else body}
        b = peek;
        function g = work, {body} end
        function reset_g, global g, g = 1; end
        function poke(really), global g, if really, g = 7; end, end
        function y = peek, global g, y = g; end"""
    variables = run_text(text)
    assert [variables["a"], variables["b"]] == expected


def test_a_called_script_makes_its_callers_variable_global(tmp_path):
    (tmp_path / "declare.m").write_text("global g\ng = 1;")
    (tmp_path / "peek.m").write_text("function y = peek\nglobal g\ny = g;")
    (tmp_path / "main.m").write_text("declare\ng = g + 1; a = peek; b = g;")
    variables = Script(tmp_path / "main.m").run()
    assert (variables["a"], variables["b"]) == (2, 2)
