"""Type aliases for what users may pass. The readers beside this file check the values.

A module with public functions keeps its annotations as text (``from __future__ import
annotations``), so that `help` shows these short names and not all that they stand for.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from nntoolbox.values import Cell

DataLike: TypeAlias = ArrayLike | Cell
"""A number, a matrix with samples in columns, or a `Cell` with a matrix for each time step."""

FunctionName: TypeAlias = str | Callable[..., Any]
"""The name of a toolbox function, such as ``"tansig"``, or the function itself."""

WholeNumbers: TypeAlias = ArrayLike
"""One whole number or a list of them, such as the sizes of layers, delays or indices."""
