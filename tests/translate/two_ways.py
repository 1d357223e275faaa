"""Running a script under the usual translation, under the one without inference, and as a port."""

import contextlib
import functools
import io
import runpy
from pathlib import Path
from unittest import mock

import numpy as np

from nntoolbox.matlab.scripts import Script, runner
from nntoolbox.session import separate_session
from nntoolbox.translate import translate


def without_inference():
    return mock.patch.object(runner, "translate", functools.partial(translate, infers=False))


def printed_by_run(path):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        Script(path).run()
    return printed.getvalue()


def printed_without_inference(path):
    with without_inference():
        return printed_by_run(path)


def printed_by_port(path):
    port = Path(path).with_name("ported.py")
    port.write_text(Script(path).translation.text, encoding="utf-8")
    return printed_by_python(port)


def printed_by_python(path):
    with contextlib.redirect_stdout(io.StringIO()) as printed, separate_session(), np.errstate():
        runpy.run_path(str(path), run_name="__main__")
    return printed.getvalue()
