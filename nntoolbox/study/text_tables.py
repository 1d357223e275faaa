"""The spread of many runs, in numbers and in print."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

SPREAD = (0.05, 0.5, 0.95)


def spread(values: NDArray[Any], shares: Sequence[float] = SPREAD) -> NDArray[np.float64]:
    """Quantiles down the first axis, each a value that occurred. NaN ranks last, as infinity."""
    ranked = np.where(np.isnan(values), np.inf, values).astype(np.float64)
    return np.quantile(ranked, shares, axis=0, method="inverted_cdf")


def percent(share: float) -> str:
    """A share that is never rounded to none or to all."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def markdown(rows: Sequence[Sequence[str]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
