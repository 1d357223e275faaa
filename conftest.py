"""Fixtures for the tests and for the examples in docstrings."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from nntoolbox.engine.compiled import loading
from nntoolbox.engine.selection import pinned_engine
from nntoolbox.session import restart_session

os.environ.setdefault("MPLBACKEND", "Agg")
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")
# Hypothesis also draws the numbers that it finds in our loaded modules. Its examples would then
# change with every edit, and with the order of the tests, although they are seeded.
providers._get_local_constants = lambda: providers._local_constants

SHARED = Path(__file__).resolve().parent.parent / "shared"


@pytest.fixture(autouse=True)
def fresh_session(request):
    """Start each test as a new process starts, and let examples write to a scratch folder."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    restart_session()
    yield
    restart_session()  # or the figures that it left are saved when pytest exits


@pytest.fixture(autouse=True, scope="session")
def strict_compiler():
    """Compile in silence, and fail where a user's program would fall back to NumPy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "announce_compiling", lambda: None)
        patch.setattr(loading, "report_failure", lambda failure, _: pytest.fail(failure, False))
        yield


@pytest.fixture(params=["numpy", "compiled"])
def engine(request):
    """Run the test once on each engine."""
    with pinned_engine(request.param):
        yield request.param


@pytest.fixture(scope="session")
def shared():
    """Find a file of other people's data, which lies beside the repository, or skip."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"../shared/{name} is absent: third-party data, not in this repository")
        return SHARED / name

    return find


@pytest.fixture(autouse=True, scope="session")
def _heed_ctrl_c():
    """A shell's background job ignores Ctrl-C, so a test that waits for it would never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
