"""A figure as a paper prints it, and how easily a run matches it by chance."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from nntoolbox.engine.task import Floats
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.arguments.function_names import function_name

# The fields of `tr` that papers quote: the engine's series, and the field's name in a sentence.
FIELDS = {
    "perf": ("performance", "final performance"),
    "best_perf": ("performance", "best training performance"),
    "best_vperf": ("validation", "best validation performance"),
    "best_tperf": ("test", "test performance at the best epoch"),
}
PRINTED = "printed"  # in place of a field: the figure is among the numbers that the script prints
_NUMBER = re.compile(r"\+?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_AS_TYPESET = str.maketrans({"−": "-", "–": "-", ",": ".", " ": None})
_NEIGHBOURS = 20


@dataclass(frozen=True)
class Published:
    """A published number. It matches any value that rounds to it, from `low` to `high`."""

    text: str
    value: float
    low: float
    high: float
    digits: int
    epochs: int | None
    field: str

    @classmethod
    def read(
        cls, perf: str | float | None, epochs: int | None = None, field: str = "perf"
    ) -> "Published":
        text = str(perf).strip()
        spelling = re.sub(r"[x×*]10\^?", "e", text.lower().translate(_AS_TYPESET))
        if field == PRINTED:
            spelling = spelling.removeprefix("-").removesuffix("%")
        else:
            field = function_name(field, FIELDS, "reproduce: the field")
        if not _NUMBER.fullmatch(spelling):
            raise ValueError(
                "reproduce: give the figure as it was printed, such as '0.00253458' or "
                f"'9.85186e-006', not {perf!r}."
            )
        number = Decimal(spelling)
        _, digits, exponent = number.as_tuple()
        above = below = Decimal(5).scaleb(int(exponent) - 1)
        if spelling == "0":  # MATLAB prints any other number with its digits
            above = below = Decimal(0)
        elif re.match(r"1(\.0*)?e", spelling):  # 6e-06 is not printed as 1e-05
            below /= 10
        return cls(
            text,
            value=float(number),
            low=max(float(number - below), 0.0),
            high=float(number + above),
            digits=len(digits),
            epochs=None if epochs is None else as_whole(epochs, "reproduce", "epochs"),
            field=field,
        )

    def fits(self, value: float, epochs: int) -> bool:
        return self.low <= value <= self.high and self.epochs in (None, epochs)

    def distance(self, value: float, epochs: int) -> float:
        """How far a run's end is from this figure, for ranking near misses."""
        if self.high:
            apart = abs(value - self.value) / (value + self.high)
        else:
            apart = value
        if self.epochs is not None:
            apart += abs(epochs - self.epochs) / (epochs + self.epochs + 1)
        return apart if apart == apart else math.inf

    def tells_apart(self, value: float, other: float) -> bool:
        """Whether two results differ in as many digits as this figure has."""
        precision = (self.high - self.low) / (2 * self.high) if self.high else 0.5
        return abs(value - other) > precision * max(value, self.high)

    def chance(self, values: Floats, epochs: Floats, is_found: bool = False) -> float:
        """How likely it is that one of so many unrelated runs prints as this figure.

        The runs that end nearest to it show how crowded its neighbourhood is. `is_found` says
        that one more run, which is not among these, has matched.
        """
        apart = np.abs(values - self.value)
        near = np.argsort(apart)[: min(_NEIGHBOURS, np.count_nonzero(np.isfinite(apart)))]
        reach = max(apart[near].max(initial=0), self.high - self.value)
        if len(near) < _NEIGHBOURS:
            reach = max(reach, self.value)
        span = reach + min(reach, self.value)
        crowd = max(len(near) * _evenness(apart[near]), float(is_found))
        expected = crowd * (self.high - self.low) / span if span else 0.0
        if self.epochs is not None:
            expected *= (np.count_nonzero(epochs[near] == self.epochs) + 1) / (len(near) + 1)
        # Many runs can end in the very same local minimum.
        return -math.expm1(-max(expected, sum(map(self.fits, values, epochs))))

    def __str__(self) -> str:
        return self.text + ("" if self.epochs is None else f" at epoch {self.epochs}")


def _evenness(distances: Floats) -> float:
    """1 if runs at these distances surround the figure, and near 0 if they all keep away from it.

    Of n runs that are spread evenly, the nearest is beyond the share r of the farthest one's
    distance with the probability (1 − r)^(n − 1). Anything likelier than 1 in 20 counts as even.
    """
    if not distances.any():
        return 1.0
    share = distances.min() / distances.max()
    return min(1.0, 20 * float(1 - share) ** (len(distances) - 1))
