"""MATLAB's documented conventions, and the errors for what is wrong or not supported."""

import re
from pathlib import Path

import numpy as np
import pytest

from nntoolbox import ToolboxWarning
from nntoolbox.matlab.core import as_double, class_of, shape_of
from nntoolbox.matlab.library.mathematics.linear_algebra import inv
from nntoolbox.matlab.scripts import ScriptFailure, run_text

HERE = Path(__file__).parent
VARIABLES = (HERE / "recorded" / "variables.m").read_text().splitlines()[1:]
CASES = [line.split(" => ") for line in (HERE / "conventions.txt").read_text().splitlines()[2:]]


@pytest.mark.parametrize(("call", "value"), CASES, ids=[call for call, _ in CASES])
def test_call_gives_the_documented_value(call, value):
    code = call if " = " in call else f"a = {call}"
    used = [line for line in VARIABLES if re.search(rf"\b{line[0]}\b", call)]
    variables = run_text("\n".join([*used, f"{code}; expected = {value};"]))
    actual, expected = variables["a"], variables["expected"]
    assert (class_of(actual), shape_of(actual)) == (class_of(expected), shape_of(expected))
    if class_of(expected) == "cell":
        assert actual == expected
    else:
        np.testing.assert_allclose(as_double(actual), as_double(expected), rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("reshape(1:6, 4, [])", "the 6 of a 1x6 array do not fill 4x"),
        ("zeros(2.5, 1)", "whole number"),
        ("zeros(1e6)", "too large"),
        ("repmat(1:1e4, 1e4, 1e4)", "too large"),
        ("linspace(0, 1, 1e12)", "too large"),
        ("perms(1:20)", "too large"),
        ("nchoosek(1:100, 50)", "too large"),
        ("sum({1})", "Expected numbers"),
        ("sum(1:3, 0)", "positive integer"),
        ("sum(1:3, 'sideways')", "'sideways' is not supported"),
        ("max(1:3, 1:2)", "1x3 and 1x2 are incompatible"),
        ("max(1:3, 2, 2)", r"max\(A, \[\], dim\)"),
        ("std(magic(3), 2)", r"std\(A, 0, dim\)"),
        ("unique(1:3, 'legacy')", "'legacy' is not supported"),
        ("unique({1, 2})", "only character vectors"),
        ("ismember(1, {'a'})", "cannot compare"),
        ("sub2ind([2 2], 3, 1)", "out of range"),
        ("logical(NaN)", "NaN cannot"),
        ("inv([1 2])", "square matrix, not a 1x2"),
        ("chol([1 2; 2 1])", "positive definite"),
        ("lsqnonneg([], [])", "is empty"),
        ("polyfit(1:3, 1:4, 1)", "given 3 and 4"),
        ("interp1([1 1 2], 1:3, 1.5)", "distinct"),
        ("confusionmat(eye(3), eye(3))", "vec2ind"),
        ("confusionmat(1:3, 1:2)", "given 3 and 2"),
        ("dummyvar([0; 1])", "positive integers"),
        ("smoothdata(1:9)", "method and a window length"),
        ("smooth(1:9, 5, 'rloess')", "'rloess' is not supported"),
        ("pca(magic(3), 'Weights', 1:3)", "'Weights' is not supported"),
        ("pca(magic(3), 'NumComponents')", "needs a value"),
        ("randsample(3, 4)", "cannot take 4 of 3"),
        ("fir1(8, 35)", "between 0 and 1"),
        ("fir1(8, 0.3, hamming(8))", "needs 9 elements"),
        ("filtfilt(ones(2, 6), 1, 1:99)", "second-order sections"),
        ("decimate(1:99, 2, 'fir')", "'fir' is not supported"),
        ("lpc(1:3, 3)", "from 0 to 2"),
        ("test(cvpartition(9, 'KFold', 3))", "number of a fold"),
        ("fzero(@(x) x^2 + 1, [0 1])", "differ in sign"),
        ("ga(@(x) x^2, 1, gaoptimset('OutputFcns', @disp))", "'OutputFcns' is not supported"),
        ("ode45(@(t, y) y, [0 1], 1, odeset('Mass', 2))", "'Mass' is not supported"),
    ],
)
def test_bad_call_is_refused_with_its_cause(call, message):
    with pytest.raises(ScriptFailure) as failure:
        run_text(f"a = {call};")
    assert re.search(message, str(failure.value.__cause__))


def test_singular_matrix_warns_and_inverts_to_infinity():
    with pytest.warns(ToolboxWarning, match="singular"), np.errstate(all="ignore"):
        assert np.isinf(inv(np.ones((2, 2)))).all()
