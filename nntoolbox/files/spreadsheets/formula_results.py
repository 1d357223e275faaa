"""The results of formulas that a workbook does not store.

Excel stores each formula's result, but libraries such as openpyxl do not. MATLAB would have Excel
compute them. Here plain arithmetic is computed, and any other formula stops the reading.
"""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean

import numpy as np

from nntoolbox.files.limits import check_cells
from nntoolbox.files.spreadsheets.sheet_formulas import REFERENCE, Block, Formula, Place, block_of
from nntoolbox.files.tables.grid import Grid
from nntoolbox.messages import NotSupportedError

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "SUM": sum,
    "AVERAGE": fmean,
    "MIN": min,
    "MAX": max,
}
_FAILURES = (ValueError, SyntaxError, ArithmeticError, RecursionError, MemoryError)


def with_results(grid: Grid, missing: dict[Place, Formula], rows: slice, columns: slice) -> Grid:
    """A whole sheet's grid, with the results of those of these formulas that are to be read."""
    corners = [formula.fills[2:] for formula in missing.values()]
    shape = np.maximum(grid.numbers.shape, np.max(corners, axis=0) + 1)
    check_cells(shape[0], shape[1], grid.name)
    margin = [(0, added) for added in shape - grid.numbers.shape]
    grid = replace(
        grid,
        numbers=np.pad(grid.numbers, margin, constant_values=np.nan),
        is_number=np.pad(grid.is_number, margin),
    )
    is_wanted = np.zeros(shape, bool)
    is_wanted[rows, columns] = True
    sheet = _Sheet(grid, missing)
    for place, formula in missing.items():
        try:
            if is_wanted[_slices(formula.fills)].any():
                sheet.compute(place)
        except _FAILURES:
            raise NotSupportedError(
                f"{grid.place(*place)} has the formula ={formula.text[:60]}, but the file holds no "
                "result for it, and computing it is not supported. Open the file in Excel or "
                "LibreOffice and save it, or give a range that leaves the cell out."
            ) from None
    return grid


def _slices(block: Block) -> tuple[slice, slice]:
    return slice(block[0], block[2] + 1), slice(block[1], block[3] + 1)


class _Sheet:
    """Computes formulas into a grid. What it cannot compute raises one of `_FAILURES`."""

    def __init__(self, grid: Grid, missing: dict[Place, Formula]) -> None:
        self.grid, self.formulas = grid, missing
        self.is_text = grid.is_filled() & ~grid.is_number
        self.is_pending = np.zeros(grid.numbers.shape, bool)
        for formula in missing.values():
            self.is_pending[_slices(formula.fills)] = True

    def compute(self, place: Place) -> None:
        if not self.is_pending[place]:
            return
        formula = self.formulas.get(place)
        if formula is None or formula.fills != place * 2:
            raise ValueError("an array formula")

        def as_tuple(reference: re.Match[str]) -> str:
            if reference["sheet"]:
                raise ValueError("another sheet")
            return str(block_of(reference["cells"], formula.shift))

        tree = ast.parse(REFERENCE.sub(as_tuple, formula.text).strip(), mode="eval")
        self.grid.numbers[place] = self._value(tree.body)
        self.grid.is_number[place], self.is_pending[place] = True, False

    def _numbers(self, node: ast.expr) -> list[float]:
        """The numbers in a range, without its empty cells; or the value of anything else."""
        if not isinstance(node, ast.Tuple) or len(node.elts) != 4:
            return [self._value(node)]
        block = ast.literal_eval(node)
        cells = _slices(block)
        for row, column in np.argwhere(self.is_pending[cells]).tolist():
            self.compute((block[0] + row, block[1] + column))
        if self.is_text[cells].any():
            raise ValueError("text, a date or an error")
        return self.grid.numbers[cells][self.grid.is_number[cells]].tolist()

    def _value(self, node: ast.expr) -> float:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Tuple([ast.Constant(top), ast.Constant(left), _, _]):
                if ast.literal_eval(node) == (top, left, top, left):
                    return sum(self._numbers(node))  # an empty cell counts as 0
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._value(operand))
            case ast.BinOp(first, sign, second) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._value(first), self._value(second))
            case ast.Call(ast.Name(name), arguments, []) if name in _SUMMARIES:
                return _SUMMARIES[name]([x for each in arguments for x in self._numbers(each)])
        raise ValueError("more than arithmetic")
