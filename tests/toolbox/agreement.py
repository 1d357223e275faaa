"""What it means for numbers, or for printed text, to agree with a recording."""

import re

import numpy as np

NUMBER = re.compile(r"(\d+\.?\d*(?:e[+-]\d+)?)")


def assert_close(got, want, tolerance):
    want = np.array(want, dtype=float)
    got = np.reshape(got, want.shape)
    np.testing.assert_array_equal(np.isnan(got), np.isnan(want))
    known = ~np.isnan(want)
    assert (abs(got - want)[known] <= tolerance * np.maximum(1, abs(want[known]))).all()


def assert_same_text(got, want):
    """The same words, and numbers within one unit of their last printed digit."""
    got_parts, want_parts = NUMBER.split(got), NUMBER.split(want)
    assert got_parts[::2] == want_parts[::2]
    for ours, theirs in zip(got_parts[1::2], want_parts[1::2], strict=True):
        if ours != theirs:
            digits = 3 if re.fullmatch(r"\d\.\d\de.*", theirs) else 6
            unit = 10 ** (np.floor(np.log10(float(theirs))) + 1 - digits)
            assert 0 < abs(float(ours) - float(theirs)) <= 1.001 * unit, (ours, theirs)
