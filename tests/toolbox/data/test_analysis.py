import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nntoolbox import confusion, ind2vec, postreg, regression, roc

NAN = float("nan")
T = np.array([[1.0, 2, 4, 7], [0, 1, 0, 3]])
Y = np.array([[2.0, 2, 5, 6], [1, 0, 0, 2]])


def line(t, y):
    return [np.corrcoef(t, y)[0, 1], *np.polyfit(t, y, 1)]


def test_regression_by_row_or_pooled_without_nan():
    assert_allclose(np.hstack(regression(T, Y)), [line(*rows) for rows in zip(T, Y, strict=True)])
    assert_allclose(regression(T, Y, "one"), line(T.ravel(), Y.ravel()))
    assert_allclose(regression([*T[0], NAN, 1], [*Y[0], 1, NAN]), line(T[0], Y[0]))
    with pytest.raises(ValueError, match="transpose"):
        regression(T[:1].T, Y[:1].T)


def test_postreg_draws_once_pyplot_is_in_use():
    import matplotlib.pyplot as plt

    plt.close("all")
    postreg(Y[0], T[0], "hide"), postreg(Y[0], T[0], plot=False)
    assert not plt.get_fignums()
    postreg(Y[0], T[0])
    assert len(plt.get_fignums()) == 1
    plt.close("all")


def test_postreg_does_not_load_matplotlib_for_its_numbers():
    code = "import sys, nntoolbox; nntoolbox.postreg([1, 2], [3, 5]); print(*sys.modules)"
    assert b"matplotlib" not in subprocess.check_output([sys.executable, "-c", code])


def test_confusion_in_full():
    t, y = ind2vec([1, 1, 2, 3, 3, 3]), ind2vec([1, 1, 1, 3, 1, 3]) * 0.8
    t[:, 0] = NAN
    c, cm, ind, per = confusion(t, y, nargout=4)
    assert (c, cm.tolist()) == (0.4, [[1, 0, 0], [1, 0, 0], [1, 0, 2]])
    assert [ind[3, 3].tolist(), ind[2, 1].tolist(), ind[1, 2].tolist()] == [[4, 6], [3], []]
    assert_allclose(per, [[0, 2 / 3, 1 / 3, 1], [1 / 5, 0, 0, 4 / 5], [1 / 3, 0, 1, 2 / 3]])


def test_one_row_stands_for_two_classes():
    assert confusion([0, 1, 1], [0.5, 0.5, 0.49])[1].tolist() == [[0, 1], [1, 1]]
    with pytest.raises(ValueError, match="ind2vec"):
        confusion([1, 2, 3], [1, 2, 3])


@given(*[st.lists(st.integers(-2, 6).map(lambda n: n / 4), min_size=1)] * 2)
def test_the_area_under_roc_is_the_chance_of_ranking_a_member_higher(members, others):
    t, y = np.array([1] * len(members) + [0] * len(others)), np.array(members + others)
    chance = np.mean(np.sign(np.subtract.outer(members, others)) + 1) / 2
    assert np.trapezoid(*roc(t, y, nargout=2)) == pytest.approx(chance)
    tpr, fpr = roc([1 - t, t], [1 - y, y], nargout=2)
    assert np.trapezoid(tpr[2], fpr[2]) == pytest.approx(chance)


def test_confusion_of_no_samples():
    share, counts = confusion(np.zeros((3, 0)), np.zeros((3, 0)))
    assert np.isnan(share) and counts.tolist() == [[0] * 3] * 3
