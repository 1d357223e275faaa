"""Marsaglia's 32-bit shift-register sequence, on which both of MATLAB 5's generators draw."""

import numpy as np
from numpy.typing import NDArray

# The step is linear over bits, with the characteristic polynomial x**32 + the sum of these powers.
_POWERS = (0, 6, 9, 14, 15, 17, 18, 19, 20, 21)
_STEPPED_SINGLY = 512  # below this, NumPy's cost per call outweighs its speed


def xorshift(word: int, count: int) -> NDArray[np.uint32]:
    """`word` and the `count` words that follow it."""
    first = [word]
    for _ in range(min(count, _STEPPED_SINGLY - 1)):
        word ^= (word << 13) & 0xFFFFFFFF
        word ^= word >> 17
        word ^= (word << 5) & 0xFFFFFFFF
        first.append(word)
    words = np.zeros(count + 1, np.uint32)
    known = len(first)
    words[:known] = first
    # Squaring a polynomial over bits only doubles its powers. So the recurrence also holds at
    # every stride that is a power of two, and gives ever longer runs from the words before them.
    while known <= count:
        stride = 1 << (known // 32).bit_length() - 1
        run = words[known : known + (32 - _POWERS[-1]) * stride]
        for power in _POWERS:
            start = known - (32 - power) * stride
            run ^= words[start : start + len(run)]
        known += len(run)
    return words
