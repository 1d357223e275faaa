"""Compiling on other processors and in awkward installations, each in a new process."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nntoolbox

# The smallest program, so that each compilation is short. A comment marks where faults go in.
MODULE = """
import os, sys
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.selection import selected_engine

def double(x: float) -> float:
    return 2.0 * x

def trial():
    pass  # fault
    return [run(1.5)]

run = Entry(double, trial)
"""
SCRIPT = """
import sys, doubling
print(doubling.run(2.0), doubling.run(3.0), doubling.run.is_compiled(), "numba" in sys.modules)
"""
COMPILED, IN_NUMPY = "4.0 6.0 True False\n", "4.0 6.0 False False\n"
FAULTS = {
    "status": "selected_engine() == 'compiled' and os._exit(3)",
    "other numbers than NumPy": "return [run(1.5) + (selected_engine() == 'compiled') * 1e-5]",
}


def python(*arguments, folder, **variables):
    environment = dict(os.environ, NNTOOLBOX_ENGINE="auto", **variables)
    result = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture
def run(tmp_path):
    """Run a script beside the module, with a cache of its own."""
    (tmp_path / "doubling.py").write_text(MODULE)
    path = str(Path(nntoolbox.__file__).parent.parent)
    usual = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": path}
    return lambda script=SCRIPT, **more: python("-c", script, folder=tmp_path, **usual | more)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names x86 features")
@pytest.mark.parametrize("features", ["+avx,+avx2,+fma", "+sse2"])
def test_kernels_work_without_avx512(features, request):
    kernels = str(Path(__file__).with_name("test_kernels.py"))
    limits = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": features}
    result = python("-m", "pytest", "-q", kernels, folder=request.config.rootpath, **limits)
    assert " passed" in result.stdout


def test_code_is_compiled_once_with_a_notice_and_again_when_its_source_changes(run):
    first, second = run(NUMBA_DISABLE_JIT="1"), run()
    assert first.stdout == second.stdout == COMPILED
    assert first.stderr.count("compiling") == 1
    assert second.stderr == ""

    # A process that still holds the old source must not run code that is made from the new.
    tripling = MODULE.replace("2.0 * x", "3.0 * x")
    edit = f"open('doubling.py', 'w').write({tripling!r})"
    during = run(f"import doubling, time; time.sleep(0.05); {edit}{SCRIPT}")
    assert during.stdout == IN_NUMPY
    assert "Restart Python" in during.stderr
    assert run().stdout == "6.0 9.0 True False\n"


@pytest.mark.parametrize(("cause", "fault"), FAULTS.items(), ids=["crash", "wrong numbers"])
def test_a_failure_falls_back_with_one_notice_and_is_remembered(cause, fault, run, tmp_path):
    (tmp_path / "doubling.py").write_text(MODULE.replace("pass  # fault", fault))
    first, second = run(), run()
    assert first.stdout == second.stdout == IN_NUMPY
    assert "happens once" in first.stderr
    (notice,) = second.stderr.splitlines()
    assert cause in notice
    (remembered,) = (path for path in tmp_path.glob("cache/*/*/*") if str(path) in notice)
    assert cause.encode() in remembered.read_bytes()


def test_a_broken_numba_is_tried_again_once_it_has_changed(run, tmp_path):
    (tmp_path / "numba").mkdir()
    (tmp_path / "numba/__init__.py").write_text(
        "raise ImportError('Numba needs NumPy 1.0 or less')"
    )
    first, second = run(), run()
    assert first.stdout == second.stdout == IN_NUMPY
    assert "Numba needs NumPy 1.0" in second.stderr
    assert "happens once" not in second.stderr
    shutil.rmtree(tmp_path / "numba")
    assert run().stdout == COMPILED


def test_it_runs_without_llvmlite(run):
    result = run("import sys; sys.modules['llvmlite'] = None" + SCRIPT)
    assert result.stdout == IN_NUMPY
    assert len(result.stderr.splitlines()) == 1


def test_it_runs_where_no_cache_can_be_written(run, tmp_path):
    source = Path(nntoolbox.__file__).parent
    shutil.copytree(source, tmp_path / "nntoolbox", ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop an administrator, but a file in a folder's place stops everyone.
    (tmp_path / "nntoolbox/engine/compiled/__pycache__").touch()
    (blocked := tmp_path / "blocked").touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked))
    result = run(NUMBA_CACHE_DIR="", **homes)
    assert result.stdout == COMPILED
    assert "cannot be saved" in result.stderr


def test_the_compiler_never_runs_a_users_file_in_place_of_a_module(run, tmp_path):
    (tmp_path / "work").mkdir()
    for name in ("timeit", "numpy", "numba", "nntoolbox"):
        (tmp_path / "work" / f"{name}.py").write_text("raise SystemExit('a script of the user')")
    move = "import doubling, os, sys; sys.path.append(os.getcwd()); os.chdir('work')"
    assert run(f"{move}; sys.stderr.close(){SCRIPT}").stdout == COMPILED


def test_a_users_file_that_stops_the_loading_is_named(run, tmp_path):
    (tmp_path / "random.py").touch()
    result = run(
        "import sys; sys.modules.pop('random', 0); sys.modules.pop('tempfile', 0)" + SCRIPT
    )
    assert result.stdout == IN_NUMPY
    assert "random.py, which hides" in result.stderr


@pytest.mark.parametrize("setting", ["executable = None", "executable = 'qgis'", "frozen = True"])
def test_a_program_that_cannot_start_python_gets_one_notice(setting, run):
    result = run(f"import sys; sys.{setting}{SCRIPT}")
    assert result.stdout == IN_NUMPY
    (notice,) = result.stderr.splitlines()
    assert "cannot start Python" in notice


@pytest.mark.skipif(sys.platform == "win32", reason="its ctime does not show a replacement")
def test_a_file_that_is_replaced_by_an_older_one_counts_as_changed(run, tmp_path):
    (tmp_path / "older").write_text(MODULE.replace("2.0 * x", "3.0 * x"))
    replace = "import doubling, os, time; time.sleep(0.05); os.replace('older', 'doubling.py')"
    assert run(replace + SCRIPT).stdout == IN_NUMPY


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows does not fork")
def test_a_process_that_is_forked_while_a_thread_compiles_does_not_wait_for_ever(run):
    script = """
import doubling, os, signal, sys, threading
from nntoolbox.engine.compiled import loading
sys.frozen = True  # so that the forked process has nothing to compile
threading.Thread(target=loading._lock.acquire).start()
if os.fork() == 0:
    signal.alarm(20)
    print(doubling.run(2.0))
else:
    os.wait()
"""
    assert run(script).stdout == "4.0\n"
