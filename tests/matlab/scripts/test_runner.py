"""What a user sees of a run: errors, warnings, files and releases."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.cli import main
from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text

OLD_NET = "net = newff([0 1], [2 1], {'tansig', 'purelin'}, 'traingd');\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text, name="main.m", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "x = [1 2 3];\ny = x*x;",
            r"line 2: Inner matrix .*1x3.*Did you mean \.\*.*\n    y = x\*x;",
        ),
        ("x = 1:3;\nx(0)", "line 2: .*MATLAB counts from 1"),
        ("y = data(1:end, :);", "line 1: Undefined function or variable 'data'"),
        ("P = input(1:end, :);", "'input'. It is indexed as an array"),
        ("x = Zeros(2);", "Did you mean 'zeros'"),
        ("if 0, x = 1; end\ny = x + 1;", "line 2: Undefined function or variable 'x'"),
        ("f(1);\nfunction f(a, b)\nc = a + b;\nend", "line 3: .*'b' was not given.*\n.*\n.*line 1"),
        ("f(1);\nfunction f(a)\nf(a);\nend", "Maximum recursion"),
        ("x = sin();", "sin: Not enough input arguments"),
        ("[a, b] = numel(1);", "numel: Too many output arguments"),
        ("net = nnstart(1, 2);", "nnstart .*is not supported"),
        ("c = wavedec(1:8, 2, 'db1');", "in MATLAB's Wavelet Toolbox, and nntoolbox lacks it"),
        ("!touch made.txt", "Shell commands .* are refused"),
        ("system('touch made.txt');", "Shell commands .* are refused"),
        ("eval('x = (1');", "In the text 'x = \\(1'"),
        ("x = zeros(1e6, 1e6);", "too large"),
        ("x = 1; x(1e12) = 1;", "too large"),
        ("error('my:id', 'only %d left', 3)", "line 1: only 3 left"),
    ],
)
def test_error_is_in_the_scripts_terms(text, expected):
    with pytest.raises(ScriptFailure, match=expected):
        run_text(text)
    assert not Path("made.txt").exists()


def test_error_in_a_function_file_names_both_files_without_a_traceback(capsys):
    write("function y = helper(x)\ny = x(5);\n", "helper.m")
    assert main(["run", write("a = 1;\nb = helper(a);")]) == 1
    said = capsys.readouterr().err
    assert "helper.m, line 2: Index exceeds" in said
    assert "called from main.m, line 2" in said
    assert "Traceback" not in said


def test_warning_points_at_the_scripts_line(capsys):
    main(["run", write(OLD_NET + "net.trainParam.Ir = 0.05;\ntrain(net, [0 1], [0 1]);")])
    assert "main.m, line 2: warning:" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["try, nnstart; catch, x = 2; end", "eval('nnstart', 'x = 2;')"])
def test_catch_does_not_hide_an_unsupported_function(text):
    with pytest.raises(ScriptFailure, match="nnstart"):
        run_text(text)


def test_a_notice_says_when_catch_hides_an_undefined_function(capsys):
    assert run_text("for k = 1:2, try, x = fitcsvm(1, 1); catch, x = 0; end, end")["x"] == 0
    assert capsys.readouterr().err.count("catch because 'fitcsvm' is not defined") == 1


def test_nothing_blocks_an_unattended_run(capsys):
    text = OLD_NET + "pause; pause(1e6); nntraintool; gensim(net); web www.a.org; keyboard; x = 1;"
    assert run_text(text)["x"] == 1
    assert "web would open a web page" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_script_is_read_however_it_was_saved(encoding, line_end):
    text = "% 建立网络，隐层四个神经元，训练以后计算误差\nname = '预测结果';\nn = [1 2\n3 4];"
    found = Script(write(text.replace("\n", line_end), "我的 script 1.m", encoding)).run()
    assert found["name"] == "预测结果"
    assert found["n"].tolist() == [[1, 2], [3, 4]]


def test_encoding_can_be_given():
    assert Script(write("s = 'я';", encoding="koi8-r"), encoding="koi8-r").run()["s"] == "я"


def test_pasted_text_is_read_as_meant_with_a_notice(capsys):
    text = ">> p=[0，1]；\n>> c={‘tansig’,’purelin’}；\ng=1e–3; fprintf（'好，%g %s'，g，c{2}）"
    assert main(["run", write(text)]) == 0
    printed = capsys.readouterr()
    assert printed.out == "好，0.001 purelin"
    assert all(word in printed.err for word in ("full-width", "prompts", "curly"))


def test_skip_discards_random_numbers_and_each_run_starts_afresh():
    script = Script(write("x = rand(1, 4);"))
    first = script.run()["x"]
    assert np.array_equal(script.run()["x"], first)
    assert np.array_equal(script.run(skip=2)["x"][0, :2], first[0, 2:])
    assert script.run(release="modern")["x"][0, 0] == pytest.approx(0.8147, abs=1e-4)


def test_silent_run_leaves_no_trace_but_can_load_what_it_saved(capsys):
    text = OLD_NET + (
        "x = 3\nplot(1:3); disp(x); csvwrite('a.csv', x); save kept x net\n"
        "net.b{2} = 99; clear; load kept\nb = net.b{2}; found = exist('kept.mat', 'file');"
    )
    variables = Script(write(text)).run(silent=True)
    assert (variables["x"], variables["found"]) == (3, 2)
    assert variables["b"] != 99
    assert capsys.readouterr() == ("", "")
    assert [path.name for path in Path().iterdir()] == ["main.m"]


def test_whole_workspace_survives_save_and_load():
    run_text(
        OLD_NET + "s(2).a = {1, 'b'}; t = table([1; 2], {'a'; 'b'}); w = [\"p\" \"q\"];\n"
        "f = @(x) x; h = plot(1:3); close all; y = sim(net, 0.5); save all\nclear\nload all\n"
        "assert(sim(net, 0.5) == y && strcmp(s(2).a{2}, 'b') && t.Var1(2) == 2 && w(2) == \"q\")"
    )


def test_networks_are_values():
    variables = run_text(
        OLD_NET + "old = net; kept{1} = net; f = @() net; w = net.IW{1,1}; p = net.trainParam;\n"
        "net.IW{1,1}(1) = 55; net.trainParam.lr = 0.5; p.epochs = 1; spoil(net); g = f();\n"
        "seen = [old.IW{1}(1) kept{1}.IW{1}(1) g.IW{1}(1) w(1) net.IW{1}(1)] == 55;\n"
        "own = [p.lr net.trainParam.lr net.trainParam.epochs];\n"
        "function spoil(net)\nnet.trainParam.lr = 9;\nend"
    )
    assert variables["seen"].tolist() == [[False, False, False, False, True]]
    assert variables["own"].tolist() == [[0.01, 0.5, 1000]]


def test_network_takes_strings_handles_and_several_layers_at_once():
    net = run_text(
        'net = newff([0 1], [2 1], {@tansig, @purelin}); name = "trainrp"; net.trainFcn = name;\n'
        "net.layers{:}.transferFcn = 'logsig'; net.layerWeights{:, :}.learnFcn = 'learngd';"
    )["net"]
    assert (net.trainFcn, net.layerWeights[2, 1].learnFcn) == ("trainrp", "learngd")
    assert [layer.transferFcn for layer in net.layers] == ["logsig", "logsig"]


def test_script_sees_the_version_that_it_follows():
    script = Script(write("old = verLessThan('matlab', '7.0.1'); v = version;"))
    assert script.run() == {"old": True, "v": "7.0"}
    assert script.run(release="modern")["old"] is False


def test_array_may_first_grow_in_any_of_several_branches():
    text = "if 0, w(1) = 1; end\nif 1, w(2) = 2; end"
    assert run_text(text)["w"].tolist() == [[0, 2]]


@pytest.mark.parametrize("first", ["-1.5", "- 1.5", "1-2.5", "-01.5", "-15e-1"])
def test_long_pasted_table_is_read_as_a_short_one_is(first):
    rows = "\n".join(f"{k}, -.5\t{k}e-1;" for k in range(100))
    table = f"x = [{first} 0 0\n{rows}]';"
    expected = [[-1.5, 0, 0], *([k, -0.5, float(f"{k}e-1")] for k in range(100))]
    assert run_text(table)["x"].T.tolist() == expected
    with pytest.raises(ScriptFailure, match="line 102"):
        run_text(f"{table}\nx(0)")


def test_assignment_takes_the_first_of_several_values():
    found = run_text(
        "c = {1, 2; 3, 4}; r = [1; 2]; b = c{r, 1}; x = max(b, 7);\n"
        "s = struct('v', {5, 6}); v = s.v; w = s(r).v; y = [v w];"
    )
    assert (found["x"], found["y"].tolist()) == (7, [[5, 5]])


def test_function_that_loads_keeps_its_other_variables_local():
    write("1 2\n3 4", "readings.txt")
    text = "y = f(2);\nfunction y = f(k)\nload readings.txt\nreadings(1) = 9; y = k*readings;\nend"
    script = Script(write(text))
    assert "y = k @ ws.readings" in script.translation.text
    assert script.run()["y"].tolist() == [[18, 4], [6, 8]]


def test_sample_data_is_loaded_by_name():
    assert run_text("load iris_dataset\nn = size(irisInputs, 2);")["n"] == 150


def test_port_keeps_an_existing_file_unless_forced(capsys):
    write("mine", "main.py")
    assert main(["port", write("x = 1;")]) == 1
    assert "--force" in capsys.readouterr().err
    assert Path("main.py").read_text() == "mine"
    assert main(["port", "main.m", "-o", "main.m", "--force"]) == 1
    assert main(["port", "main.m", "--force"]) == 0
    assert "x = 1" in Path("main.py").read_text()


def test_port_does_not_hide_a_module_of_python(capsys):
    assert main(["port", write("% nothing yet", "random.m")]) == 0
    printed = capsys.readouterr()
    assert printed.out == "random_script.py\n"
    assert "has no statements" in printed.err


def test_ported_file_runs_with_python_alone():
    write("function y = twice(x)\ny = 2*x;", "twice.m")
    main(["port", write("fprintf('%g %.4f', twice(1) / 0, rand)")])
    for path in Path().glob("*.m"):
        path.unlink()
    result = subprocess.run([sys.executable, "main.py"], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("Inf 0.9501", "")


def test_check_names_the_pictures_that_are_not_drawn(capsys):
    assert main(["check", write("rose = 1; rose(1);\nwaterfall(eye(3))\nwhitebg")]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"main.m, line {line}: suspicious: {name} is not drawn: the script goes on without it."
        for line, name in [(2, "waterfall"), (3, "whitebg")]
    ]


def test_check_lists_everything_at_once_without_running(capsys):
    text = "disp(7)\nd = xlsread('gone.xls');\nnnstart(1);\nmystery(2);\n!dir\n" + OLD_NET
    assert main(["check", write(text + "net.trainParam.Ir = 1; net.trainParam.mu = 1;")]) == 1
    lines = capsys.readouterr().out.splitlines()
    words = ["gone.xls", "nnstart", "mystery", "Shell", "'lr'", "'mu' has no effect on traingd"]
    assert all(word in line for word, line in zip(words, lines, strict=True))
    assert lines[0].startswith("main.m, line 2: suspicious")
    assert main(["check", write("x = 1;")]) == 0


@pytest.mark.parametrize(
    ("first", "word", "times"),
    [
        ("echo on; echo on", "echo would", 1),
        ("echo off", "echo would", 0),
        ("warning off", "obsolete", 0),
        ("warning('off', 'NNET:Obsolete')", "obsolete", 0),
        ("warning off other:id", "obsolete", 1),
        ("old = warning('off', 'all'); warning(old)", "obsolete", 1),
    ],
)
def test_switches_of_the_command_window(capsys, first, word, times):
    assert main(["run", write(f"rng(1); {first};\n{OLD_NET}")]) == 0
    assert capsys.readouterr().err.count(word) == times


def test_an_empty_matrix_in_a_cell_keeps_its_brackets_together(capsys):
    run_text("disp({[], 1; ones(2), 20})")
    assert capsys.readouterr().out == "              []    [ 1]\n    [2x2 double]    [20]\n"
