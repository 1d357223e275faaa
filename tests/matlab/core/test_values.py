"""Arrays, display and the registry, as Python code meets them."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox import matlab
from nntoolbox.matlab import array, copy, end, horzcat
from nntoolbox.matlab.core import plain
from nntoolbox.matlab.core.library_calls import lookup
from nntoolbox.matlab.core.registry import INDEX, declarations, entries
from nntoolbox.matlab.scripts import run_text
from nntoolbox.matlab.write_index import index_text
from nntoolbox.translate.writing.python_names import HELPERS


def test_the_index_of_functions_is_up_to_date():
    is_current = INDEX.read_text(encoding="utf-8") == index_text()
    assert is_current, "run: python -m nntoolbox.matlab.write_index"


def test_no_name_is_declared_twice():
    counts = Counter(name for name, _ in declarations())
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_known_name_can_be_imported():
    assert all(callable(lookup(name)) for name in entries())
    assert all(hasattr(matlab, name) for name in HELPERS - {"find_function"})


def test_numpy_accepts_an_array_and_is_never_changed_through_one():
    original = np.eye(2)
    held = array(original)
    held[1] = 5
    assert np.trace(held) == 6
    assert np.array_equal(original + held, [[6, 0], [0, 2]])
    assert original[0, 0] == 1


@given(st.lists(st.tuples(st.sampled_from("cgjstd"), st.integers(0, 2), st.integers(0, 2))))
def test_variables_never_share_their_elements(steps):
    lists = [[float(k) for k in range(10)] for _ in range(3)]
    arrays = list(map(array, lists))
    for number, (action, target, source) in enumerate(steps, 100):
        if action == "c":
            lists[target], arrays[target] = list(lists[source]), copy(arrays[source])
        elif action == "g":
            lists[target].append(number)
            arrays[target][end + 1] = number
        elif action == "j":
            lists[target], arrays[target] = (
                [*lists[source], number],
                horzcat(arrays[source], number),
            )
        elif action == "s":
            lists[target][-1] = arrays[target][end] = number
        elif action == "t":
            lists[target], arrays[target] = list(lists[source]), arrays[source].T.T
        else:
            lists[target], arrays[target] = (
                lists[source][::-1],
                array(matlab.fliplr(arrays[source])),
            )
    assert [np.ravel(each).tolist() for each in arrays] == lists


def test_growing_moves_the_elements_only_a_few_times():
    grown, homes = array(), set()
    for k in range(1, 2001):
        grown[k, :] = [k, k]
        homes.add(plain(grown).ctypes.data)
    assert len(homes) < 20


def test_array_keeps_its_class_when_assigned_into():
    found = run_text(
        "P = zeros(1, 2); P(1) = uint8(200); P = P * 2; Q = []; Q(1) = 'a'; new(1) = 'a';"
    )
    assert (found["P"].tolist(), found["Q"], found["new"]) == ([[400, 0]], 97, "a")


@pytest.mark.parametrize(
    ("expression", "body"),
    [
        ("-5", "    -5"),
        ("pi", "    3.1416"),
        ("1000*pi", "   3.1416e+03"),
        ("[1000 2]", "        1000           2"),
        ("[1.5 NaN; 0 -Inf]", "    1.5000       NaN\n         0      -Inf"),
        ("[1 2]*1e5/3", "   1.0e+04 *\n\n    3.3333    6.6667"),
        ("[1e-4 2e-4]", "   1.0e-03 *\n\n    0.1000    0.2000"),
        ("3 + 4i", "   3.0000 + 4.0000i"),
        ("[]", "     []"),
        ("struct('a', 1, 'bc', 'text')", "     a: 1\n    bc: 'text'"),
        ("@(v) v + 1", "    @(v) v + 1"),
    ],
)
def test_missing_semicolon_displays(expression, body, capsys):
    run_text(f"x = {expression}")
    assert capsys.readouterr().out == f"\nx =\n\n{body}\n\n"


def test_formats_and_wide_matrices(capsys):
    run_text("format compact\nformat long\nx = pi\nformat short\ny = (1:9)/2")
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["x =", "   3.141592653589793"]
    assert lines[3::2] == ["  Columns 1 through 8", "  Column 9"]
