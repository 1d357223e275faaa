"""Read the numbers in what a script has printed."""

import re

_NUMBER = re.compile(r"(?<![A-Za-z0-9_.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
# MATLAB's display of a matrix: a factor common to all entries, and the headings of its blocks.
_COMMON_FACTOR = re.compile(r"\s*(1\.0e[-+]\d+) \*\s*")
_HEADING = re.compile(r"\s*Columns? \d+( through \d+)?\s*")
_ROW = re.compile(r"( +(-?\d+(\.\d+)?|NaN|-?Inf))*\s*")


def numbers_in(text: str) -> list[float]:
    """The numbers in a text, without their signs.

    Examples
    --------
    >>> numbers_in("RMSE2: 0.25, R = -1.5e-2")
    [0.25, 0.015]
    >>> numbers_in("e =\\n   1.0e+03 *\\n\\n    1.5000    0.2500\\nn = 2")
    [1500.0, 250.0, 2.0]
    """
    numbers: list[float] = []
    factor = 1.0
    for line in text.splitlines():
        if common := _COMMON_FACTOR.fullmatch(line):
            factor = float(common[1])
        elif not _HEADING.fullmatch(line):
            if not _ROW.fullmatch(line):
                factor = 1.0
            numbers += [factor * float(number) for number in _NUMBER.findall(line)]
    return numbers
