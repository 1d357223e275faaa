"""The reference lists what the package has, and its examples are true."""

import doctest
import re
import sys
from pathlib import Path

import pytest

import nntoolbox

DOCS = Path(__file__).parents[2] / "docs"


def test_the_table_lists_each_public_name_once():
    page = (DOCS / "functions.md").read_text(encoding="utf-8")
    table = page.split("## All supported names")[1].split("\n## ")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(nntoolbox.__all__)


@pytest.mark.parametrize("name", nntoolbox.__all__)
def test_every_public_name_has_an_example(name):
    assert doctest.DocTestParser().get_examples(getattr(nntoolbox, name).__doc__ or "")


@pytest.mark.parametrize("page", ["functions.md", "random.md", "learning-rules.md"])
def test_examples_in_the_docs(page):
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(
    "page",
    ["../README.md", "porting.md", "plots.md", "export.md", "custom-networks.md", "designed.md"],
)
def test_the_programs_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "model", raising=False)
    variables = {}
    for program in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S):
        exec(program, variables)
    sys.modules.pop("model", None)
    assert isinstance(variables["net"], nntoolbox.Network)
