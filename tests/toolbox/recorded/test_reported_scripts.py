"""One small program for each thing that public scripts needed. Its header gives its output."""

import re
from pathlib import Path

import pytest

from nntoolbox.matlab.scripts import Script

PROGRAMS = sorted((Path(__file__).parents[2] / "recordings/scripts/reported").glob("*.m"))


@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_program_prints_what_its_header_says(path, tmp_path, capsys):
    expected = re.findall(r"^%   (.*)", path.read_text("utf-8"), re.MULTILINE)
    Script(path).run(figures=tmp_path)
    printed = capsys.readouterr().out.splitlines()
    assert expected
    assert [line for line in printed if not line.startswith("NEWRB")] == expected
