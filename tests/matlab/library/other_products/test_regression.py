"""Partial least squares, against an independent implementation."""

import numpy as np
from sklearn.cross_decomposition import PLSRegression

from nntoolbox.matlab.library.other_products.statistics.regression import plsregress


def test_one_response_gives_the_predictions_of_nipals():
    x, y = np.split(np.random.default_rng(0).normal(size=(20, 7)), [6], axis=1)
    beta = plsregress(x, y, 2.0)[4]
    expected = PLSRegression(2, scale=False).fit(x, y).predict(x)
    np.testing.assert_allclose(beta[0] + x @ beta[1:], expected, rtol=1e-9)
