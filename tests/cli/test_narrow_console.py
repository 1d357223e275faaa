"""Redirected output on Windows has the local code page, which lacks most users' letters."""

import os
import subprocess
import sys

import pytest

ESCAPED = "误差".encode("ascii", "backslashreplace")


@pytest.fixture
def python(tmp_path):
    (tmp_path / "main.m").write_text("disp('误差 é')\nif 0, load('误差.mat'), end", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return lambda *words: subprocess.check_output(
        [sys.executable, *words], cwd=tmp_path, env=environment
    )


@pytest.mark.parametrize("command", ["run main.m", "check main.m", "port main.m -o 误差.py"])
def test_commands_escape_what_cannot_be_printed(command, python):
    assert ESCAPED in python("-m", "nntoolbox", *command.split())


def test_a_port_survives_redirection_and_escapes_too(python, tmp_path):
    (tmp_path / "ported.py").write_bytes(python("-m", "nntoolbox", "port", "main.m", "-o", "-"))
    assert python("ported.py").strip() == ESCAPED + " é".encode("cp1252")
