"""What people who come from MATLAB, or from other Python packages, type by mistake."""

import warnings

import numpy as np
import pandas as pd
import pytest

from nntoolbox import IndexList, Struct, ToolboxWarning, confusion, fitnet, newff, roc, sim

TABLE = pd.DataFrame({"x": [10, 20, 30]})


@pytest.mark.parametrize(
    "pick",
    [
        lambda chosen: TABLE.iloc[chosen],
        lambda chosen: TABLE.iloc[chosen, 0],
        lambda chosen: TABLE.loc[chosen, "x"],
        lambda chosen: TABLE["x"][chosen],
    ],
)
def test_pandas_refuses_indices_that_count_from_1(pick):
    chosen = IndexList([1, 2])
    with pytest.raises(TypeError, match="Subtract 1"):
        pick(chosen)
    assert np.ravel(pick(chosen - 1)).tolist() == [10, 20]


def test_indices_are_still_data_to_pandas():
    assert pd.DataFrame({"sample": IndexList([1, 3])})["sample"].tolist() == [1, 3]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: fitnet(3).predict, r"y = net\(p\)"),
        (lambda: sim(Struct(p=1, best=fitnet(3)), 1), r"add \.best"),
        (lambda: newff([0, 1], [2, 1], ["relu", "purelin"]), "Did you mean 'poslin'"),
        (lambda: setattr(fitnet(3).trainParam, "goal", 10 ^ -5), "1e-5"),
    ],
)
def test_the_error_says_what_to_type(slip, advice):
    with pytest.raises((AttributeError, TypeError, ValueError), match=advice):
        slip()


@pytest.mark.parametrize("analyse", [confusion, roc])
def test_classes_in_columns_are_pointed_out(analyse):
    t = np.eye(3)[[0, 1, 2, 1, 0]]
    for wrong in (t, [[0], [1], [1]]):
        with pytest.warns(ToolboxWarning, match="transpose"):
            analyse(wrong, wrong)
    with warnings.catch_warnings(action="error"):
        for right in (t.T, t.T[:, :2]):
            analyse(right, right)
