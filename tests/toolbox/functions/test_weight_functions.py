"""The weight functions and net input functions, called by themselves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import nntoolbox as nn

points = arrays(float, st.tuples(st.just(3), st.integers(1, 5)), elements=st.floats(-9, 9))


@pytest.mark.parametrize(
    ("name", "metric"), [("dist", "euclidean"), ("mandist", "cityblock"), ("boxdist", "chebyshev")]
)
@given(points, points)
def test_distances_agree_with_scipy_and_are_exactly_zero_at_the_point(name, metric, centres, p):
    function = getattr(nn, name)
    assert_allclose(function(centres.T, p), cdist(centres.T, p.T, metric), atol=1e-14)
    assert_array_equal(np.diag(function(p)), 0)


def test_normprod_follows_the_release():
    w, p = [[1, 2]], [[0, 3], [0, -1]]
    assert_array_equal(nn.normprod(w, p), [[np.nan, 0.5]])
    nn.use_release("modern")
    assert_array_equal(nn.normprod(w, p), [[0, 0.25]])


def test_net_inputs_take_a_cell_or_a_column_of_biases():
    z = np.array([[1.0, 2.0], [3.0, 4.0]])
    assert_array_equal(nn.netprod(nn.Cell([z, z])), z * z)
    assert nn.netsum(z, [[10], [20]]).tolist() == [[11, 12], [23, 24]]


def test_sizes_that_do_not_fit_are_named():
    with pytest.raises(ValueError, match=r"p needs 2 rows.*p is 3x2.*p\.T"):
        nn.dist(np.ones((4, 2)), np.ones((3, 2)))
    with pytest.raises(ValueError, match="1x2, 1x3"):
        nn.netsum([1, 2], [1, 2, 3])
