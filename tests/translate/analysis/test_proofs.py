"""Scripts on which a guess about a name or a value would go wrong.

Each expected text is what GNU Octave 7.3 prints, and is checked against it if Octave is installed
and ``OCTAVE=1`` is set.
"""

import os
import subprocess
from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text
from tests.translate.two_ways import (
    printed_by_port,
    printed_by_python,
    printed_by_run,
    printed_without_inference,
)

FILES = {
    "p.m": "function p(x)\nfprintf('%s ', mat2str(x));",
    "make.m": "function make\nmean = [5 6 7]; eps = 0.5; i = 3; pi = 4; x = [1 2; 3 4];\n"
    "true = 0; floor = [8 9]; length = [1 2; 3 4]; p2 = 1; save made.mat",
    "put.m": "function put(name, value)\nassignin('base', name, value);",
    "put_x.m": "function y = put_x\nassignin('base', 'x', [1 2; 3 4]); y = 1;",
    "F1.m": "function F1\nevalin('base', 'x = [1 2; 3 4];');",
    "step1.m": "mean = [5 6 7]; x = [1 2; 3 4];",
    "step2.m": "global g\ng = 7;",
    "uses_mean.m": "p(mean([1 3]));",
    "drops.m": "clear sum",
    "peek.m": "function y = peek\nglobal g\ny = g;",
    "p2.m": "function y = p2(x)\ny = 100;",
}
LOAD = "make; file = 'made.mat'; load(file);"
SQUARE = "[7 10;15 22]"

CASES = {
    # A variable hides a function however it was made.
    "saved, then loaded": ("mean = [5 6]; save s.mat mean\nclear\nload s.mat\np(mean(2))", "6"),
    "saved under a computed name": (
        "std = [5 6]; f = 's.mat'; save(f, 'std'); clear\nload s.mat\np(std(2))",
        "6",
    ),
    "loaded constants": (f"{LOAD} p([eps i pi true])", "[0.5 3 4 0]"),
    "loaded, and functions beside it": (f"{LOAD} p(mean(end) + sum([1 2]) + p2(1))", "11"),
    "loaded, with end inside": (f"{LOAD} v = 1:9; p(v(floor(end))); p(v(ceil(end/2)))", "9 5"),
    "loaded, where a scalar was due": (f"{LOAD} p(x * length(:, :))", SQUARE),
    "loaded in a function": (f"function main\n{LOAD} p(mean(2) * eps)", "3"),
    "loaded before a handle is made": (f"{LOAD} f = @(k) mean(k); clear mean; p(f(2))", "6"),
    "loaded after a handle is made": (f"f = @(k) mean(k); {LOAD} p(f(2))", "2"),
    "loaded, then cleared": (f"{LOAD} clear mean; p(mean([1 3]))", "2"),
    "loaded, for a called script": (f"{LOAD} uses_mean", "[5 7]"),
    "loaded on a loop's first pass": (f"for k = 1:2, p(mean(2)); {LOAD} end", "2 6"),
    "loaded in one branch": (f"if 0, x = 1; else, {LOAD} end\np(x * x)", SQUARE),
    "made by eval": ("eval('mean = [5 6];'); p(mean(2))", "6"),
    "made by eval of any text": ("t = 'mean = [5 6];'; eval(t); p(mean(2))", "6"),
    "made by eval, with a number": ("eval(['log' num2str(2) ' = [5 6];']); p(log2(2))", "6"),
    "by eval in a test": ("x = 2; if isempty(evalc('x = [1 2; 3 4];')), p(x * x), end", SQUARE),
    "made by a computed script": ("x = 2; eval(['step' '1']); p(mean(2)); p(x*x)", f"6 {SQUARE}"),
    "made global by a computed script": ("eval(['step' '2']); g = g + 1; p(peek)", "8"),
    "made global by eval": ("eval('global g'); g = 3; p(peek)", "3"),
    "made by assignin": ("put('mean', [5 6]); p(mean(2))", "6"),
    "cleared by a script": ("sum = 5; drops; p(sum([1 2]))", "3"),
    "in a branch not taken": ("if 0, sum = 3; end\np(sum([1 2]))", "3"),
    "in a branch not taken, alone": ("if 0, pi = 3; end\np(pi > 3)", "true"),
    "in a loop without passes": ("function main\nfor k = 1:0, max = 1; end\np(max(1, 2))", "2"),
    "in a try that fails": ("try, min = nothing_here; end\np(min([4 2]))", "2"),
    "pi as a number and as a call": ("p(pi > 3); try, pi(1, 1, 'no'); end", "true"),
    "a handle under a function's name": ("if 1, sin = @() 7; end\nf = sin; p(f())", "7"),
    # An operator rests on a proof.
    "a parameter among sizes": (
        "function main\np(f([1 2; 3 4]))\nfunction y = f(W)\nzeros(2, 2, 'like', W); y = W * W;",
        SQUARE,
    ),
    "changed by assignin": ("x = 2; assignin('base', 'x', [1 2; 3 4]); p(x * x)", SQUARE),
    "changed within an expression": ("x = 2; p(put_x * (x * x))", SQUARE),
    "changed by a computed file": ("x = 2; feval(['F' '1']); p(x * x)", SQUARE),
    "what a map gives": ("m = containers.Map(1, [1 2; 3 4]); m = [m]; p(m(1) * m(1))", SQUARE),
    "what a handle gives for a colon": ("f = {@(a) [1 2; 3 4]}; g = f{1}; p(g(1) * g(1))", SQUARE),
    "a colon in a variable": ("v = [1 2]; k = ':'; p(v(k)' * v(k))", "5"),
    "a false subscript": ("v = [1 2]; k = 1 > 2; p(size(v(k) * zeros(0, 3)))", "[0 3]"),
    "a loop over integers": ("for k = int8(1):2, p(isa([k 1], 'int8')); end", "true true"),
    # Whole numbers are doubles.
    "doubling": ("x = 1; n = 0; while x + 1 > x, x = x + x; n = n + 1; end\np(n)", "53"),
    "squaring": ("x = 2; for k = 1:40, y = x*x; x = y; end\np(x)", "Inf"),
    "a large counter": ("for k = 94906267:94906267, p(k*k + 1 - k*k), end", "0"),
    "a product of counters": ("for k = 9999999:9999999, p(k*k*k + 1 - k*k*k), end", "0"),
    "a sum of truths": ("x = 1 > 0; for k = 1:60, x = x + x; end\np(x + 1 - x)", "0"),
    "negative zero": ("z = 0; p(1 / -z); p(1 / (z * -1))", "-Inf -Inf"),
    # A variable exists once it is assigned, and no sooner.
    "grown in no pass": ("for k = 1:3, if k > 5, b.t = k; end, end\np(exist('b', 'var'))", "0"),
    "read after no pass": ("for k = 1:0, v(k) = 1; end\ntry, p(v), catch, p(-1), end", "-1"),
    "assigned a failing value": ("try, s.a = nothing_here; end\np(exist('s', 'var'))", "0"),
    "compared while undefined": ("if 0, x = 1; end\ntry, p(x == 1), catch, p(-1), end", "-1"),
    "a missing input": ("function main\nf\nfunction f(a)\ntry, p(a == 1), catch, p(-1), end", "-1"),
    "named as in Python": ("if 0, len = 1; end\ntry, y = len; p(1), catch, p(-1), end", "-1"),
    "an empty loop": ("k = 5; for k = 1:0, end\np(isempty(k))", "true"),
    "an empty loop over its own bound": ("k = 0; for k = 1:k, end\np(isempty(k))", "true"),
    "an empty loop over an array": ("v = []; for k = v, end\np(isempty(k))", "true"),
    # What grows from nothing takes the class of its first element.
    "in a structure array": ("for j = 1:2, s(1).m(j) = j > 0; end\np(s(1).m)", "[true true]"),
    "in a later element": ("s(1).m = 1; s(2).m(1) = true; p(s(2).m)", "true"),
    "in a cell": ("c = cell(1, 2); c{1}(2) = true; p(c{1})", "[false true]"),
    "in a new cell": ("d{2}(1) = 'a'; p(ischar(d{2}))", "true"),
    "but [] is double": ("c = cell(1); x = c{1}; x(1) = true; p(x)", "1"),
    # An assignment takes one value of a list.
    "of a field's field": ("t.s = struct('a', {1, 5}); y = t.s.a; p([y])", "1"),
    "of an input": ("function main\nf(struct('a', {1, 5}))\nfunction f(s)\ny = s.a; p([y])", "1"),
    "and operators none": ("s = struct('a', {1, 5}); try, p(-s.a), end; try, p(1|s.a), end", ""),
    "but brackets take all": ("s = struct('a', {1, 5}); p([s.a; s.a])", "[1 5;1 5]"),
    # NaN is neither true nor false.
    "in if": ("x = NaN; try, if x, p(1), end, catch, p(-1), end", "-1"),
    "in while": ("x = 0/0; try, while x + 1, break, end, catch, p(-1), end", "-1"),
    "after not": ("x = NaN; try, p(~x), catch, p(-1), end", "-1"),
    "in ||": ("v = [NaN 1]; try, p(v(1) || 1), catch, p(-1), end", "-1"),
    # The order of evaluation.
    "| stops early on a scalar": ("c = {0}; n = c{1}; v = 1; if n == 0 | v(n), p(1), end", "1"),
    "| combines arrays": ("c = {[1 0]}; n = c{1}; if n | [0 1], p(1), end", "1"),
    "subscripts come before outputs": ("k = 1; [k, v(k)] = deal(3, 9); p(v)", "9"),
}  # fmt: skip


def printed_by_octave(path):
    command = ["octave-cli", "--quiet", "--norc", "--traditional", "--eval", Path(path).stem]
    return subprocess.run(command, capture_output=True, text=True).stdout


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text):
    for name, helper in FILES.items():
        if name.removesuffix(".m").rstrip("0123456789") in f"p {text}":
            Path(name).write_text(helper)
    Path("main.m").write_text(text)
    return "main.m"


WAYS = [printed_by_run, printed_by_port, printed_without_inference]


@pytest.mark.parametrize("way", WAYS + [printed_by_octave] * bool(os.environ.get("OCTAVE")))
@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_script_prints_what_octave_does(text, expected, way):
    assert way(write(text)).strip() == expected


@pytest.mark.parametrize("way", WAYS)
def test_a_file_that_is_loaded_and_then_saved(way):
    run_text("eps = 0.01; i = 3; save state.mat")
    assert way(write("load state.mat\np(eps * 100); i = i + 1; p(i)\nsave state.mat")) == "1 4 "


def test_a_port_may_be_made_before_its_data_file():
    text = Script(write("load state.mat\np(eps)\nsave state.mat")).translation.text
    Path("port.py").write_text(text)
    run_text("eps = 0.5; save state.mat")
    assert printed_by_python("port.py") == "0.5 "


@pytest.mark.parametrize("heading", ["", "function main\n"])
@pytest.mark.parametrize("name", ["mean", "pi", "p"])
def test_a_port_stops_if_its_data_file_has_come_to_hide_a_function(name, heading):
    run_text("x = 1; save data x")
    port = Script(write(f"{heading}load data\np(mean(x) * pi)")).translation.text
    Path("port.py").write_text(port)
    run_text("x = 0; other = 1; save data")
    assert printed_by_python("port.py") == "0 "
    run_text(f"x = 1; {name} = 2; save data")
    with pytest.raises(NotImplementedError, match=f"'{name}' was not expected.*port it again"):
        printed_by_python("port.py")


def test_evaluated_text_stops_if_its_computed_part_hides_a_function():
    with pytest.raises(ScriptFailure, match="'mean' was not expected"):
        run_text("rest = '1; mean = 5;'; eval(['y = ' rest]); z = mean(1);")


def test_a_loaded_variable_is_displayed_under_its_name():
    printed = printed_by_run(write("text = 3; f = 'a.mat'; save(f); clear text; load(f)\ntext"))
    assert printed.split() == ["text", "=", "3"]


@pytest.mark.parametrize("way", WAYS)
def test_the_path_decides_between_files_of_one_name(way):
    for number, folder in enumerate(["one", "two"], 1):
        Path(folder).mkdir()
        Path(folder, "pick.m").write_text(f"function y = pick\ny = {number};")
        Path(folder, "options.m").write_text(f"eps = {number};")
    Path("one/sum.m").write_text("function y = sum(x)\ny = -1;")
    text = """p(sum(5)); addpath one; p(pick); options; p(eps); p(sum(5));
        addpath two; p(pick); options; p(eps); p(feval('pick'));
        rmpath two; p(pick); cd two; p(pick); cd .."""
    assert way(write(text)).split() == ["5", "1", "1", "-1", "2", "2", "2", "1", "2"]


def test_a_file_with_a_computed_name_hides_a_built_in_function():
    Path("sin.m").write_text("function y = sin(x)\ny = 7;")
    assert printed_by_run(write("p(feval(['si' 'n'], 0))")) == "7 "


def test_a_generated_function_is_the_new_one_on_a_second_run():
    Path("model.m").write_text("function y = model(x)\ny = -1;")
    text = "if {}, net = newlind([1 2], [2 4]); genFunction(net, 'model'); end\np(round(model(3)))"
    assert printed_by_run(write(text.format(0))) == "-1 "
    assert printed_by_run(write(text.format(1))) == "6 "


@pytest.mark.parametrize("way", WAYS)
def test_a_method_is_called_with_or_without_brackets(way):
    text = """c = cvpartition(10, 'HoldOut', 0.2); held = c.test; x = 1:10;
        p([sum(held), numel(x(c.training)), sum(c.training(1)), sum(~c.test)])"""
    assert way(write(text)) == "[2 8 8 8] "


def test_a_displayed_handle_shows_its_formula():
    assert printed_by_run(write("f = @(x) x + 1; disp(f)")).replace(" ", "") == "@(x)x+1\n"


@pytest.mark.parametrize(
    "statement",
    [
        "load iris_dataset",
        "load data.txt",
        "load(input('file? ', 's'), 'x')",
        "x = 1; save data x; load data",
        "k = 1; eval(['x' num2str(k) ' = 2;']);",
    ],
)
def test_ordinary_ways_to_make_variables_leave_a_port_plain(statement):
    assert "y = sin(1)" in Script(write(f"{statement}\ny = sin(1);")).translation.text


def test_the_error_says_that_a_variable_hides_the_function():
    text = "% data\ntrain = rand(2, 20);\nnet = train(fitnet(3), train, sum(train));"
    with pytest.raises(ScriptFailure, match="'train' is a variable here, set in line 2, and hides"):
        run_text(text)
