"""The compiled tier on other processors and in awkward installations, each in a new process."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nntoolbox

SIMULATE = """
import nntoolbox as nn
nn.use_engine("compiled")
net = nn.newff([[0, 1]], [1], ["logsig"])
print(nn.sim(nn.setx(net, [0, 0]), 0.5).item())
"""
EDIT = """
from pathlib import Path
from nntoolbox.engine.functions import transfers
source = Path(transfers.__file__)
source.write_bytes(source.read_bytes().replace(b"sigmoid(n, 1.0, a)", b"sigmoid(n, 1.5, a)"))
"""


def python(*arguments, folder, **variables):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    result = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture
def installation(tmp_path):
    source = Path(nntoolbox.__file__).parent
    shutil.copytree(source, tmp_path / "nntoolbox", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names x86 features")
@pytest.mark.parametrize("features", ["+avx,+avx2,+fma", "+sse2"])
def test_kernels_work_without_avx512(features, request):
    kernels = str(Path(__file__).with_name("test_kernels.py"))
    limits = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": features}
    result = python("-m", "pytest", "-q", kernels, folder=request.config.rootpath, **limits)
    assert " passed" in result.stdout


def test_code_is_compiled_once_with_a_notice_and_again_when_its_source_changes(installation):
    first, second = (python("-c", SIMULATE, folder=installation) for _ in range(2))
    assert (first.stdout, second.stdout) == ("0.5\n", "0.5\n")
    assert first.stderr.count("compiling") == 1
    assert second.stderr == ""

    # A process that still runs the old code must not cache it as the new.
    assert python("-c", EDIT + SIMULATE, folder=installation).stdout == "0.5\n"
    assert python("-c", SIMULATE, folder=installation).stdout == "0.25\n"


def test_it_runs_where_no_cache_can_be_written(installation):
    # Permissions do not stop an administrator, but a file in a folder's place stops everyone.
    blocked = installation / "blocked"
    for folder in [path.parent for path in installation.rglob("__init__.py")]:
        (folder / "__pycache__").touch()
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    assert python("-c", SIMULATE, folder=installation, **homes).stdout == "0.5\n"
    assert not list(installation.rglob("*.nbi"))
