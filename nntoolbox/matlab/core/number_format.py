"""How numbers are laid out under ``format short`` and its relatives."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.matlab.core.ratios import ratio_text
from nntoolbox.matlab.core.session import session

_WINDOW_WIDTH = 80


def _style() -> str:
    return session.state.get("format", "short")


def _spelled(number: float, pattern: str, zero: str = "0") -> str:
    if math.isfinite(number):
        return format(number, pattern) if number else zero
    return {math.inf: "Inf", -math.inf: "-Inf"}.get(number, "NaN")


def scalar_text(number: complex | np.number) -> str:
    """One number as it is shown alone, with its leading spaces."""
    return columns_text(np.array(number, ndmin=2), "").removesuffix("\n")


def _layout(array: NDArray[Any]) -> tuple[str, int, int]:
    """The format of an entry, the width of a column, and the power of ten taken out of all."""
    parts = np.stack([array.real, array.imag]) if array.dtype.kind == "c" else array
    finite = parts[np.isfinite(parts)].astype(float)
    largest = float(np.abs(finite).max(initial=0))
    style = _style()
    decimals = 4
    if style.startswith("long"):
        decimals = 7 if array.dtype.char in "fF" else 15
    if array.dtype.kind in "iu":
        return ".0f", max(len(f"{each:.0f}") for each in (finite.min(), finite.max())) + 3, 0
    if style == "bank":
        return ".2f", 14, 0
    if array.dtype.kind != "c" and largest < 1e9 and (finite == np.round(finite)).all():
        return ".0f", 6 if largest < 1000 else 12, 0
    if style in ("shortg", "longg"):
        return (".5g", 13, 0) if decimals == 4 else (".15g", 26, 0)
    fits = 0.001 <= largest < (1000 if decimals == 4 and array.size == 1 else 100) or not largest
    if style.endswith("e") or (array.size == 1 and not fits):
        return f".{decimals}e", decimals + 9, 0
    if fits or (decimals == 4 and 100 <= largest < 1000):
        return f".{decimals}f", decimals + (6 if decimals == 4 else 5), 0
    power = math.floor(math.log10(largest))
    return f".{decimals}f", decimals + (6 if decimals == 4 else 5), power + (power < 0)


def columns_text(array: NDArray[Any], gap: str) -> str:
    """A matrix of numbers, in as many blocks of columns as the window needs."""
    pattern, width, power = _layout(array)
    as_ratios = _style() == "rat" and array.dtype.kind == "f"
    power = 0 if as_ratios else power
    scale = 10.0**power

    def entry(number: Any) -> str:
        if as_ratios:
            return f" {ratio_text(number)}"
        if isinstance(number, complex):
            real, imaginary = (
                _spelled(part / scale, pattern, format(0, pattern))
                for part in (number.real, abs(number.imag))
            )
            return f"{real:>{width - 1}} {'-' if number.imag < 0 else '+'}{imaginary:>{width - 3}}i"
        return f" {_spelled(number / scale, pattern):>{width - 1}}"

    rows = [[entry(number) for number in row] for row in array.tolist()]
    count = len(rows[0])
    per_block = max(_WINDOW_WIDTH // len(rows[0][0]), 1)
    blocks = [f"   1.0e{power:+03d} *\n"] if power else []
    for first in range(0, count, per_block):
        last = min(first + per_block, count)
        if count > per_block:
            several = f"Columns {first + 1} through {last}"
            blocks.append(f"  {several if last > first + 1 else f'Column {last}'}\n")
        blocks.append("".join("".join(row[first:last]) + "\n" for row in rows))
    return gap.join(blocks)
