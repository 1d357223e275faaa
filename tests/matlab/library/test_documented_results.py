"""Results and warnings that MATLAB's documentation states. MATLAB itself did not print them."""

import numpy as np
import pytest

from nntoolbox.matlab.scripts import ScriptFailure, run_text


@pytest.mark.parametrize(
    ("code", "warning"),
    [
        (r"magic(4) \ [34; 34; 34; 34]", "close to singular"),
        ("[34 34 34 34] / magic(4)", "close to singular"),
        ("linsolve(hilb(14), ones(14, 1))", "close to singular"),
        ("magic(4) ^ -1", "close to singular"),
        (r"[1 1; 1 1] \ [1; 2]", "singular to working precision"),
        ("polyfit(1990:2020, sin(1990:2020), 6)", "badly conditioned"),
    ],
)
def test_bad_conditioning_is_reported(code, warning, capsys):
    run_text(f"x = {code};")
    assert warning in capsys.readouterr().err


def test_good_conditioning_is_not(capsys):
    run_text(r"x = hilb(6) \ ones(6, 1); [p, S, mu] = polyfit(1990:2020, sin(1990:2020), 6);")
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (r"[-1 0 0; 1 1 -1; 0 -1 1] \ [-1; 0; 1]", [np.nan] * 3),
        (r"[1 1; 1 1] \ [1; 2]", [-np.inf, np.inf]),
        ("round(1.015:5.015, 2)", [1.02, 2.02, 3.02, 4.02, 5.02]),
        ("round([-1.015 1.005 2.675 1.0149999], 2)", [-1.02, 1.01, 2.68, 1.01]),
        ("round([0.01015 1015], 3, 'significant')", [0.0102, 1020]),
        ("round([0.49999999999999994 2^52], 0)", [0, 2**52]),
        ("round(2^50, 2)", [2**50]),
        ("int64(7) / int64(2)", [4]),
        ("uint64(3) - 5", [0]),
        ("max([int64(1) 2.6]) / 2", [2]),
        ("typecast(int64(1), 'uint32')", [1, 0]),
    ],
)
def test_values(code, expected):
    np.testing.assert_array_equal(np.ravel(run_text(f"x = {code};")["x"]), expected)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("int64(9007199254740993)", r"2\^53"),
        ("int64(2)^53 + 1", r"2\^53"),
        ("uint64(2^40) * uint64(2^20)", r"2\^53"),
        ("intmax('int64')", r"2\^53"),
        ("bitshift(1, 63)", r"2\^63"),
        ("lcm(2^40 + 1, 2^40 + 3)", r"2\^63"),
        ("ga(@(x) x^2, 1, [], [], [], [], 0, 1, [], gaoptimset('CreationFcn', @sin))", "your own"),
    ],
)
def test_what_would_come_out_wrong_is_refused(code, cause):
    with pytest.raises(ScriptFailure, match=cause):
        run_text(f"x = {code};")


@pytest.mark.parametrize(
    ("made", "same"),
    [
        ("'Uniform', 3, 4", "unifrnd(3, 4, 2, 5)"),
        ("'Uniform', 'upper', 4, 'lower', 3", "unifrnd(3, 4, 2, 5)"),
        ("'Normal', 'sigma', 2", "normrnd(0, 2, 2, 5)"),
    ],
)
def test_random_takes_a_distribution_object(made, same):
    found = run_text(f"rng(1); a = random(makedist({made}), 2, 5); rng(1); b = {same};")
    np.testing.assert_array_equal(found["a"], found["b"])
