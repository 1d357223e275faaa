"""The example in each command's --help is one that the command accepts."""

import importlib

import pytest

from nntoolbox.cli import main
from nntoolbox.cli.help_texts import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_the_example_in_the_help_is_accepted(name, capsys, monkeypatch):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    program, *words = capsys.readouterr().out.splitlines()[-1].split()
    monkeypatch.setattr(importlib.import_module(f"nntoolbox.cli.{name}"), "execute", lambda _: 0)
    assert (program, words[0], main(words)) == ("nntoolbox", name, 0)
