"""The manual has no dead link, and no page or picture that nothing leads to."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "matlab_examples/README.md"])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    """The file and the heading of each link that stays in the repository."""
    without_code = re.sub(r"`[^`\n]*`", "code", prose(page))
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", without_code):
        name, _, heading = target.partition("#")
        yield (page.parent / (name or page.name)).resolve(), heading


def headings(page):
    """The headings, as GitHub spells them in links."""
    titles = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_no_link_is_dead(page):
    dead = [
        f"{path.name}#{heading}"
        for path, heading in links(page)
        if not path.exists() or (heading and heading not in headings(path))
    ]
    assert not dead


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {path for path, _ in links(ROOT / "README.md")}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {path for page in PAGES for path, _ in links(page)}


def test_the_paths_in_the_internals_exist():
    text = (ROOT / "docs" / "internals.md").read_text("utf-8")
    paths = re.findall(r"`(\w+/[\w/.]+)`", text)
    folders = (ROOT, ROOT / "nntoolbox", ROOT / "nntoolbox" / "engine")
    assert len(paths) > 50
    assert [path for path in paths if not any((each / path).exists() for each in folders)] == []
