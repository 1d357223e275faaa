"""Run the Python blocks of docs/spreadsheet-to-prediction.md, and rewrite its table and pictures.

Usage: python run_spreadsheet_guide.py
"""

import contextlib
import re
import tempfile
from pathlib import Path
from typing import Any

from pages import DOCS, put_picture, put_table

PAGE = DOCS / "spreadsheet-to-prediction.md"


def main(page: Path) -> dict[str, Any]:
    """Run the page in the current folder, and give the variables that it leaves."""
    variables: dict[str, Any] = {}
    for block in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        exec(block, variables)
    header, _, *rows = (
        line.strip("| ").split(" | ") for line in variables["result"].to_markdown().splitlines()
    )
    shown = [header.index(title) for title in ("trainer", "hidden", "test RMSE", "test R2")]
    put_table(page, "scores", [[row[place] for place in shown] for row in (header, *rows)])
    put_picture(page, "curves", variables["result"].plot())
    put_picture(page, "importance", variables["ranking"].plot())
    return variables


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main(PAGE)
