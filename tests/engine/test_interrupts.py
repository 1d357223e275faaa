import ctypes
import signal
import sys

import numba
import pytest
from numba.core import event

from nntoolbox.engine.compiled.linking import load
from nntoolbox.engine.interrupts import import_whole


@pytest.fixture(autouse=True)
def usual_handler():
    """A job in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


class Impatient(event.Listener):
    """Presses Ctrl-C inside a callback from C, such as LLVM makes."""

    def on_start(self, started):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()

    def on_end(self, ended):
        pass


def double(x: float) -> float:
    return 2 * x


def test_ctrl_c_while_compiling_is_not_lost_and_breaks_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    with pytest.raises(KeyboardInterrupt), event.install_listener("numba:run_pass", Impatient()):
        load(double)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(load(double))(1.5) == 3.0


def test_ctrl_c_waits_for_the_end_of_an_import(tmp_path, monkeypatch):
    text = "import signal; signal.raise_signal(signal.SIGINT); finished = True"
    (tmp_path / "interrupted.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        import_whole("interrupted")
    assert sys.modules.pop("interrupted").finished
