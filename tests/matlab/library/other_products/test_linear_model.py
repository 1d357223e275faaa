import pytest

from nntoolbox.matlab.scripts import run_text


def test_a_line_through_three_points_has_one_degree_of_freedom():
    found = run_text(
        "m = fitlm([1; 2; 3], [1; 2.2; 2.9]);n = m.NumObservations; d = m.DFE; r = m.Residuals.Raw;"
    )
    assert (found["n"], found["d"]) == (3, 1)
    assert found["r"].ravel() == pytest.approx([-1 / 12, 1 / 6, -1 / 12])
