"""Numbers as ratios of small integers, for ``rat``, ``rats`` and ``format rat``."""

import math


def continued_fraction(number: float, tolerance: float) -> tuple[list[int], int, int]:
    """The terms, numerator and denominator of the first convergent within the tolerance."""
    terms: list[int] = []
    rest, (top, bottom), (last_top, last_bottom) = number, (1, 0), (0, 1)
    while True:
        term = int(math.copysign(math.floor(abs(rest) + 0.5), rest))
        terms.append(term)
        top, last_top = term * top + last_top, top
        bottom, last_bottom = term * bottom + last_bottom, bottom
        is_close = abs(number - top / bottom) <= max(tolerance, math.ulp(number))
        if is_close or rest == term or math.isinf(rest := 1 / (rest - term)):
            return terms, top if bottom > 0 else -top, abs(bottom)


def ratio_text(number: float, length: int = 13) -> str:
    """A ratio centred on its slash in ``length + 1`` characters, or * if it does not fit."""
    if math.isfinite(number):
        tolerance = min(10 ** ((1 - length) / 2) * abs(number), 0.1)
        _, top, bottom = continued_fraction(number, tolerance)
        left, right = str(top), f"/{bottom}" * (bottom != 1)
    else:
        left, right = {math.inf: "1", -math.inf: "-1"}.get(number, "0"), "/0"
    if len(left + right) > length:
        left, right = "*", ""
    before = min((length + 1) // 2, length + 1 - len(right))
    return (left.rjust(before) + right).ljust(length + 1)
