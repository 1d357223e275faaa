"""Each worked example rewrites its page's tables and pictures."""

import re
import runpy
from pathlib import Path

import pytest

from nntoolbox.engine.selection import pinned_engine

ROOT = Path(__file__).parents[2]


@pytest.fixture
def regenerated(tmp_path, monkeypatch):
    """Run an example on a copy of its page without the tables, and give the new page."""
    monkeypatch.syspath_prepend(ROOT / "matlab_examples")

    def regenerated(name, **options):
        committed = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
        page = tmp_path / f"{name}.md"
        page.write_text(re.sub(r"(?m)^\|.*\n", "", committed), "utf-8")
        example = runpy.run_path(str(ROOT / "matlab_examples" / f"study_{name}.py"))
        example["main"](tmp_path, **options)
        text = page.read_text("utf-8")
        assert text.count("\n") == committed.count("\n")
        pictures = {f"images/{path.name}" for path in (tmp_path / "images").iterdir()}
        assert pictures == set(re.findall(r"images/[\w-]+\.png", committed))
        return text, committed

    return regenerated


def test_the_thesis_page_is_up_to_date(regenerated):
    def stable(text):  # long runs of traingda vary with the computer's rounding
        return [line for line in text.splitlines() if not line.startswith("| traingda | epochs")]

    text, committed = regenerated("thesis")
    assert stable(text) == stable(committed)
    assert "| trainrp | 9.85186e-06 | 26 | 50 | 4 | 9.85186e-06 | 26 |" in text


def test_the_ding_page_is_rewritten(regenerated):
    with pinned_engine("compiled"):
        text, _ = regenerated("ding", starts=4)
    assert len(re.findall(r"\| trainrp \| 6 \| \d+ \(\d+ to \d+\)", text)) == 2
