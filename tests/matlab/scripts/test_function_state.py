"""Functions in files: persistent variables, counts of arguments, names and releases."""

import subprocess
import sys
from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script, run_text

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
