"""Whole scripts, through ``nntoolbox run`` and as ported files."""

import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.cli import main
from nntoolbox.matlab.core.session import session
from nntoolbox.matlab.graphics.figure_output import script_figures
from nntoolbox.matlab.scripts import Script, run_text
from tests.translate.two_ways import without_inference

ROOT = Path(__file__).parents[3]
SCRIPTS = ROOT / "tests" / "recordings" / "scripts"
EXAMPLES = sorted(
    path for path in (ROOT / "matlab_examples").glob("*.m") if path.with_suffix(".py").exists()
)


def cases(folder):
    return [path for path in sorted((SCRIPTS / folder).iterdir()) if path.suffix != ".out"]


def each(folder):
    return pytest.mark.parametrize("case", cases(folder), ids=lambda path: path.stem)


def entry_point(case):
    if case.is_file():
        return case
    return case / "main.m" if (case / "main.m").exists() else next(case.glob("*.m"))


@pytest.fixture
def script(case, tmp_path, monkeypatch):
    """The case's main file, in a copy of its folder that is the working one."""
    if case.is_dir():
        shutil.copytree(case, tmp_path, dirs_exist_ok=True)
    else:
        shutil.copy(case, tmp_path)
    monkeypatch.chdir(tmp_path)
    return entry_point(case).name


def recorded(case):
    return entry_point(case).with_suffix(".out").read_text(encoding="utf-8")


def run_ported(script, capsys):
    """Port the script, remove every .m file, and run the Python."""
    assert main(["port", script, "-o", "ported.py"]) == 0
    for path in Path().rglob("*.m"):
        path.unlink()
    capsys.readouterr()
    session.restart()
    with np.errstate(), script_figures(draw=False):
        try:
            runpy.run_path("ported.py", run_name="__main__")
        except SystemExit as ending:
            assert not ending.code
        finally:
            session.restart()
    return capsys.readouterr().out


@each("language")
def test_language_prints_its_recording(case, script, capsys):
    assert main(["run", script]) == 0
    assert capsys.readouterr().out == recorded(case)
    assert run_ported(script, capsys) == recorded(case)


@pytest.mark.parametrize(
    "case", [*cases("language"), *cases("careless")], ids=lambda path: path.stem
)
def test_translation_without_inference_prints_the_recording(case, script, capsys):
    with without_inference():
        Script(script).run()
    assert capsys.readouterr().out.split() == recorded(case).split()


@each("toolbox")
@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
def test_both_translations_of_a_toolbox_script_leave_the_same_numbers(case, script):
    Path(script).write_bytes(Path(script).read_bytes().replace(b"100*clock", b"100"))  # a seed
    usual = numbers_left_by(script)
    with without_inference():
        np.testing.assert_equal(numbers_left_by(script), usual)
    assert usual or Script(script).translation.program.main.node


def numbers_left_by(script):
    """The variables that hold numbers, but for readings of the clock."""
    text = Path(script).read_text(errors="ignore")
    timed = re.findall(r"(\w+)[\w(), ]*=[^;\n]*\b(?:cputime|toc|tic|clock|etime)\b", text)
    variables = Script(script).run(silent=True).items()
    return {
        name: value
        for name, value in variables
        if np.result_type(value if isinstance(value, float | np.ndarray) else object) == np.float64
        and name not in timed
    }


@each("careless")
def test_careless_script_prints_what_octave_did(case, script, capsys):
    Script(script).run()
    assert capsys.readouterr().out.split() == recorded(case).split()


@each("toolbox")
@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
def test_toolbox_script_reaches_its_end(case, script, capsys):
    assert main(["run", script, "--figures", "figures"]) == 0, capsys.readouterr().err
    run_ported(script, capsys)


def test_ported_files_are_clean_under_the_default_rules_of_ruff(tmp_path):
    pytest.importorskip("ruff")
    for folder in ("language", "careless", "toolbox"):
        for case in cases(folder):
            text = Script(entry_point(case)).translation.text
            (tmp_path / f"{folder}_{case.stem}.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "."]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
def test_example_prints_the_same_log_as_its_python(example, capsys):
    runpy.run_path(str(example.with_suffix(".py")), run_name="__main__")
    log = capsys.readouterr().out
    assert main(["run", str(example)]) == 0
    assert capsys.readouterr().out == log
    assert "Epoch" in log


def test_generated_expressions_give_what_octave_gave(capsys):
    recording = json.loads((SCRIPTS / "expressions.json").read_text(encoding="utf-8"))
    report = "fprintf('%s\\n', describe(x)); catch, disp('error'); end"
    lines = [f"try, {code} {report}" for code, _ in recording["cases"]]
    run_text("\n".join([recording["setup"], *lines, (SCRIPTS / "describe.m").read_text()]))
    printed = capsys.readouterr().out.splitlines()
    codes = [code for code, _ in recording["cases"]]
    assert list(map(list, zip(codes, printed, strict=True))) == recording["cases"]
