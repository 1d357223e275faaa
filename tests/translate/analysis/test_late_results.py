"""What a missing output and a loop without passes leave behind."""

import numpy as np
import pytest

from nntoolbox.matlab.scripts import Script, ScriptFailure, run_text


@pytest.mark.parametrize(
    "body",
    [
        "if x > 0, y = 1; end",
        "for k = 1:x, y = k; end",
        "if x == 0, return, end\ny = 1;",
        "switch x, case 1, y = 1; end",
    ],
)
def test_a_missing_output_is_reported_at_the_call(body):
    function = f"\nfunction y = f(x)\n{body}\nend"
    assert run_text(f"f(0);\na = f(1);{function}")["a"] == 1
    with pytest.raises(ScriptFailure, match=r"(?s)line 2.*'y'"):
        run_text(f"b = 1;\na = f(0);\nb = 2;{function}")


@pytest.mark.parametrize(
    "body",
    ["y(2) = x;", "if x, y = 1; else, y = 2; end", "if x, y = 1; else, error('no'); end"],
)
def test_an_output_that_is_always_assigned_needs_no_check(body):
    script = Script("a.m", text=f"a = f(1);\nfunction y = f(x)\n{body}\nend")
    assert "    a = f(1)\n" in script.translation.text


@pytest.mark.parametrize(
    "code", ["n = 0; for k = 1:n, end", "for n = [2 0], for k = 1:n, end, end"]
)
def test_a_loop_without_passes_leaves_its_variable_empty(code):
    script = Script("a.m", text=code)
    assert np.shape(script.run()["k"]) == (0, 0)
    assert "k = " not in script.translation.text
