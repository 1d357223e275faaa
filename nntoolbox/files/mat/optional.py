"""The packages that only some MAT-files need."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager


def install_hint(package: str) -> str:
    return f"Reading it needs the package {package}. Type: python -m pip install {package}"


@contextmanager
def mat_io() -> Iterator[None]:
    """Use mat-io, which turns on an option of pandas when it is imported, and relies on it."""
    import pandas

    with pandas.option_context("future.infer_string", True):
        importlib.import_module("matio")
        yield
