"""Functions with an ``arguments`` block."""

import pytest

from nntoolbox.matlab.scripts import ScriptFailure, run_text

FUNCTIONS = """
function r = scaled(x, factor)
    % The comment stays.
    arguments
        x (1,:) double {mustBeFinite}
        factor (1,1) {mustBePositive} = numel(x)
    end
    r = x * factor;
end
function r = named(x, options)
    arguments
        x
        options.name char {mustBeMember(options.name, {'a', 'b'})} = "a"
        options.size double
    end
    r = [options.name, num2str(x + isfield(options, 'size'))];
end
"""


def test_defaults_conversions_and_options():
    calls = "a = scaled(int8([100; 2])); b = [named(1), named(1, 'size', 2, name='b')];"
    variables = run_text(calls + FUNCTIONS)
    assert variables["a"].tolist() == [[200, 4]]
    assert variables["b"] == "a1b2"


@pytest.mark.parametrize(
    ("call", "message"),
    [("scaled(1, -1)", "positive"), ("named(1, 'name', 'c')", "member"), ("named(1, x=2)", "'x'")],
)
def test_wrong_arguments_are_refused(call, message):
    with pytest.raises(ScriptFailure, match=message):
        run_text(call + FUNCTIONS)


@pytest.mark.parametrize(
    ("size", "given", "expected"),
    [("1,3", "7", [[7, 7, 7]]), (":,1", "[1 2]", [[1], [2]]), (":,2", "[1 2]", [[1, 2]])],
)
def test_an_input_gets_its_declared_size_or_is_refused(size, given, expected):
    function = f"function x = f(x)\narguments\nx ({size})\nend\nend"
    assert run_text(f"y = f({given});\n{function}")["y"].tolist() == expected
    with pytest.raises(ScriptFailure, match=rf"'x' must have the size \({size}\), not 3x3"):
        run_text(f"f(eye(3));\n{function}")
