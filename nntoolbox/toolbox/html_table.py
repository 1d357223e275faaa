"""The tables that a notebook shows for a network or a training record."""

from collections.abc import Iterable

_LEFT = 'style="text-align: left; vertical-align: top"'  # notebooks align tables to the right


def html_table(title: str, rows: Iterable[tuple[str, str]]) -> str:
    """A heading, and under it a label and a text in each row. The notebook's theme colours it."""
    from html import escape

    lines = [
        f"<tr><td {_LEFT}><code>{escape(label)}</code></td><td {_LEFT}>{escape(text)}</td></tr>"
        for label, text in rows
    ]
    heading = f'<thead><tr><th colspan="2" {_LEFT}>{escape(title)}</th></tr></thead>'
    return f"<table>{heading}<tbody>{''.join(lines)}</tbody></table>"
