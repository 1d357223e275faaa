"""Follow the guides of the manual as a reader does, and rewrite their pictures and tables.

Usage: python run_guides.py [name ...]. Without a name, such as time-series, it follows them all.
"""

import contextlib
import io
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pages import DOCS, put_table
from PIL import Image

from nntoolbox import cli
from nntoolbox.session import separate_session

GUIDES = (
    "repeat-a-paper",
    "spreadsheet-to-prediction",
    "time-series",
    "classify-and-cluster",
    "saved-network",
    "first-steps-zh",
)


@dataclass
class Result:
    """What a reader has after a guide."""

    variables: dict[str, Any] = field(default_factory=dict)
    # Each output that the page quotes, with all that the step before it really printed.
    quotations: list[tuple[str, str]] = field(default_factory=list)


def follow(page: Path) -> Result:
    """Do each step of a guide in the current folder.

    A `matlab` block is saved under the name in its first line. A `python` block is run, and so is
    each line of an `sh` block. A `text` block quotes the output of the step before it.
    """
    result = Result()
    output = io.StringIO()
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if language == "text":
            result.quotations.append((code, output.getvalue()))
            continue
        output = io.StringIO()
        with contextlib.redirect_stdout(output):
            if language == "matlab":
                Path(code.splitlines()[0].removeprefix("% ")).write_text(code, "utf-8")
            elif language == "python":
                exec(code, result.variables)
            else:
                _run_commands(code)
    return result


def _run_commands(lines: str) -> None:
    for line in lines.splitlines():
        program, *words = shlex.split(line)
        with separate_session():  # as the new process of a real command has
            if program != "nntoolbox" or cli.main(words) != 0:
                raise RuntimeError(f"This step failed: {line}")


def pictures(page: Path) -> dict[str, Path]:
    """The name under which the guide saves each picture, and where the manual keeps it."""
    links = re.findall(rf"\((images/{page.stem}-(\S+\.png))\)", page.read_text("utf-8"))
    return {name: page.parent / link for link, name in links}


def put_scores(page: Path, table: str) -> None:
    """Copy the main columns of the result of `compare` into the page."""
    header, _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
    shown = [header.index(title) for title in ("trainer", "hidden", "test RMSE", "test R2")]
    put_table(page, "scores", [[row[place] for place in shown] for row in (header, *rows)])


def rewrite(page: Path) -> None:
    """Follow a guide in an empty folder, and put what it makes into the manual."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), separate_session():
        sys.path.insert(0, folder)  # a guide may import a module that it exports
        result = follow(page)
        for name, path in pictures(page).items():
            with Image.open(name) as picture:
                # A picture with few colours is a much smaller file.
                small = picture.convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE)
            small.save(path, optimize=True)
            print(f"Wrote {path}")
        if "<!-- scores -->" in page.read_text("utf-8"):
            put_scores(page, result.variables["result"].to_markdown())


if __name__ == "__main__":
    for guide in sys.argv[1:] or GUIDES:
        rewrite(DOCS / f"{guide}.md")
