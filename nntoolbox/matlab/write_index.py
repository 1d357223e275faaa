"""Write ``functions.csv``, the index of the functions that scripts may call.

With the index, a script starts without importing the whole library. After you add, move or remove
a function, or change which of the `KEYWORDS` it takes, run::

    python -m nntoolbox.matlab.write_index
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from nntoolbox.matlab.core.registry import INDEX

KEYWORDS = ("argument_names", "nargout", "workspace")
_MARKS = ("builtin", "command")


def _mark_of(node: ast.expr) -> str | None:
    """Which of the marks an expression such as ``builtin`` or ``builtin(f)`` applies."""
    name = node.func if isinstance(node, ast.Call) else node
    return name.id if isinstance(name, ast.Name) and name.id in _MARKS else None


def _declared_in(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The name, the mark and the keywords of each function that a module declares."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        match node:
            case ast.FunctionDef(name, arguments, _, [decorator, *_]) if mark := _mark_of(
                decorator
            ):
                taken = {each.arg for each in (*arguments.args, *arguments.kwonlyargs)}
                yield name, mark, [keyword for keyword in KEYWORDS if keyword in taken]
            case ast.Assign([ast.Name(name)], ast.Call() as value) if mark := _mark_of(value):
                yield name, mark, []


def index_text() -> str:
    """The index as the library's source has it now."""
    rows = []
    for topic in ("library", "graphics"):
        for path in (INDEX.parent / topic).rglob("*.py"):
            module = ".".join(path.relative_to(INDEX.parent).with_suffix("").parts)
            rows += [
                f"{name},{module},{mark},{' '.join(keywords)}\n"
                for name, mark, keywords in _declared_in(path)
            ]
    return "".join(["function,module,mark,keywords\n", *sorted(rows)])


if __name__ == "__main__":
    INDEX.write_text(index_text(), encoding="utf-8", newline="\n")
