"""What people who are new to a command line type."""

from pathlib import Path

import pytest

from nntoolbox.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("my net.m", "net.py", "net.mat"):
        Path(name).write_bytes(b"disp('started')")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([], "run a MATLAB script"),
        (["my net.m"], 'nntoolbox run "my net.m"'),
        (["net.mat"], 'nntoolbox show "net.mat"'),
        (["rnu", "a.m"], "Did you mean 'run'?"),
        (["port", "my", "net.m"], 'spaces in "quotes"'),
        (["run", "a.m", "--fast"], "unrecognized arguments: --fast\n"),
    ],
)
def test_misuse_gets_advice(words, advice, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["mynet.m"], "Did you mean 'my net.m'?"),
        (["net.py"], "Run it with python"),
        (["net.mat"], "nntoolbox show"),
        (["my net.m", "--figures", "net.py"], "cannot make the folder net.py"),
    ],
)
def test_run_refuses_before_it_starts(words, advice, capsys):
    assert main(["run", *words]) == 1
    out, err = capsys.readouterr()
    assert advice in err and not out
