"""Every function reads name-value pairs by the same rules."""

import numpy as np
import pytest

from nntoolbox import NotSupportedError, mapminmax, narxnet, readmatrix, selforgmap
from nntoolbox.matlab.scripts import run_text
from nntoolbox.toolbox.arguments.name_value import given_options

KNOWN = ("Range", "RangeMode", "Sheet")


def test_a_whole_name_wins_over_a_longer_one_and_the_last_value_counts():
    pairs = ["range", 1, "rangem", 2, "SH", 3]
    found = given_options("f", pairs, KNOWN, {"sheet": 4}, may_shorten=True)
    assert found == {"Range": 1, "RangeMode": 2, "Sheet": 4}


@pytest.mark.parametrize("name", ["Ran", "", "Sheets"])
def test_an_ambiguous_or_unknown_name_is_refused(name):
    with pytest.raises(NotSupportedError, match="It takes Range, RangeMode, Sheet"):
        given_options("f", [name, 1], KNOWN, may_shorten=True, error=NotSupportedError)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mapminmax(np.eye(2), "ymin"),
        lambda: narxnet([1], "hiddenSizes"),
        lambda: selforgmap([2, 2], "coverSteps"),
        lambda: readmatrix("any.csv", "Sheet"),
    ],
)
def test_a_name_without_a_value_is_refused_alike(call):
    with pytest.raises(TypeError, match="needs a value after it"):
        call()


def test_the_readers_of_files_accept_the_same_short_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f.csv").write_text("9,9\n1,2\n3,4\n")
    variables = run_text(
        "a = readmatrix('f.csv', 'NumHead', 1); b = table2array(readtable('f.csv', 'NumHead', 1));"
    )
    np.testing.assert_array_equal(variables["a"], [[1, 2], [3, 4]])
    np.testing.assert_array_equal(variables["b"], [[1, 2], [3, 4]])
