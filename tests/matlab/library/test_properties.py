"""Laws that hold for any input."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nntoolbox.matlab.core import as_double
from nntoolbox.matlab.core.decorators import OPTIONS
from nntoolbox.matlab.library.arrays import sets, sorting
from nntoolbox.matlab.library.data_analysis import min_max
from nntoolbox.matlab.library.mathematics import elementwise, rounding

SMALL = st.integers(-3, 3).map(float)
ROWS = arrays(float, st.tuples(st.just(1), st.integers(2, 12)), elements=SMALL)
NUMBERS = st.floats(-1e6, 1e6) | SMALL | st.sampled_from([0.5, -2.5, math.inf, math.nan])


@pytest.mark.parametrize(
    ("function", "count"),
    [
        *((f, 1) for f in (rounding.round_, rounding.fix, rounding.floor, rounding.ceil)),
        *((f, 1) for f in (elementwise.sign, elementwise.abs_, elementwise.sqrt)),
        *((f, 2) for f in (rounding.mod, rounding.rem, min_max.max_, min_max.min_)),
    ],
)
@given(st.tuples(NUMBERS, NUMBERS))
def test_quick_scalar_form_agrees_with_the_full_function(function, count, numbers):
    try:
        quick = OPTIONS[function].scalar(*numbers[:count])
    except (ArithmeticError, ValueError):
        return  # the full function takes over
    with np.errstate(all="ignore"):
        np.testing.assert_equal(quick + 0.0, function(*numbers[:count]).item() + 0.0)


@given(ROWS, st.booleans())
def test_sort_is_stable_in_both_directions(row, descending):
    _, order = sorting.sort(row, "descend" if descending else "ascend", nargout=2)
    expected = sorted(range(row.size), key=lambda at: row[0, at], reverse=descending)
    assert (order[0] - 1).tolist() == expected


@given(ROWS, ROWS)
def test_set_operations_agree_with_pythons(a, b):
    first, second = set(a.flat), set(b.flat)
    for function, expected in [
        (sets.union, first | second),
        (sets.intersect, first & second),
        (sets.setdiff, first - second),
        (sets.setxor, first ^ second),
    ]:
        assert as_double(function(a, b)[0]).tolist() == [sorted(expected)]
    assert sets.ismember(a, b)[0].tolist() == [[x in second for x in a.flat]]
