"""Put a worked example's tables and pictures into its page of the manual."""

import re
from pathlib import Path

from matplotlib.figure import Figure

from nntoolbox.files.atomic import replacing, write_atomically
from nntoolbox.study.text_tables import markdown

DOCS = Path(__file__).resolve().parent.parent / "docs"


def put_table(page: Path, name: str, rows: list[list[str]]) -> None:
    """Print a table, and replace the one that follows the page's ``<!-- name -->``."""
    table = markdown(rows)
    print(table, end="\n\n", flush=True)
    if page.exists():
        pattern = rf"(<!-- {name} -->\n\n)(\|.*\n)*"
        text = re.sub(pattern, lambda old: f"{old[1]}{table}\n", page.read_text("utf-8"))
        write_atomically(page, text)


def put_picture(page: Path, name: str, figure: Figure) -> None:
    """Save a figure where the page looks for it."""
    path = page.parent / "images" / f"{page.stem}-{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=90, pil_kwargs={"optimize": True})
    print(f"Wrote {path}")
