"""Pieces of code that messages quote, in the language that the reader is writing.

A message is spelled when it is made: as MATLAB while ``.m`` code runs, and otherwise as Python.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from nntoolbox.session import current_session

_MATLAB_TYPES = {
    "ndarray": "matrix",
    "float": "number",
    "bool": "logical",
    "str": "text",
    "Cell": "cell",
    "Struct": "structure",
    "FunctionHandle": "function handle",
}


@contextmanager
def for_matlab_reader() -> Iterator[None]:
    """Spell messages as MATLAB, although no script is running."""
    script = current_session().script
    before, script.reader_writes_matlab = script.reader_writes_matlab, True
    try:
        yield
    finally:
        script.reader_writes_matlab = before


def spelled(python: str, matlab: str = "") -> str:
    """Whichever of the two texts suits the reader.

    Examples
    --------
    >>> with for_matlab_reader():
    ...     print(spelled("x.real", "real(x)"))
    real(x)
    """
    return matlab if current_session().script.reader_writes_matlab else python


def transposed(name: str) -> str:
    """``p.T`` or ``p'``."""
    return name + spelled(".T", "'")


def braces(subscripts: int | str) -> str:
    """The subscripts of a cell with their brackets: ``[1, 2]`` or ``{1,2}``."""
    return spelled(f"[{subscripts}]", f"{{{subscripts}}}".replace(" ", ""))


def cell_literal(entries: str) -> str:
    """A cell with these entries: ``Cell([1, 2])`` or ``{1, 2}``."""
    return spelled(f"Cell([{entries}])", f"{{{entries}}}")


def type_name(value: object) -> str:
    """The type of a value: ``ndarray`` or ``matrix``, for example."""
    name = type(value).__name__
    return spelled(name, _MATLAB_TYPES.get(name, name))


def literal(value: object) -> str:
    """A value as the reader would type it.

    Examples
    --------
    >>> with for_matlab_reader():
    ...     print(literal(np.array([[1, 2], [3, 4.5]])), literal(["a", "b"]))
    [1 2; 3 4.5] {'a', 'b'}
    """
    if not current_session().script.reader_writes_matlab:
        return repr(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.ndim == 2:
        return _matrix_literal(value)
    is_names = isinstance(value, list) and all(isinstance(each, str) for each in value)
    if is_names or type_name(value) == "cell":
        return cell_literal(", ".join(map(literal, value)))  # type: ignore[call-overload]
    return repr(value)


def _matrix_literal(matrix: np.ndarray) -> str:
    if matrix.size > 100:
        return f"a {len(matrix)}x{matrix.shape[1]} matrix"
    rows = (" ".join(f"{number:.8g}" for number in row) for row in matrix.tolist())
    return f"[{'; '.join(filter(None, rows))}]"
