from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from nntoolbox import Cell, IndexList, Struct, mapminmax, minmax, premnmx
from nntoolbox.toolbox import arguments
from nntoolbox.toolbox.arguments import as_matrix

NAN = float("nan")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (3, [[3]]),
        (range(3), [[0, 1, 2]]),
        (IndexList([2, 1]), [[2, 1]]),
        ([True, False], [[1, 0]]),
        ([Decimal("1.5"), 2], [[1.5, 2]]),
        (np.array([[200], [100]], np.uint8), [[200], [100]]),
        (np.array([[1, 2]], ">f8"), [[1, 2]]),
        (np.ma.array([1, 2], mask=[0, 1]), [[1, NAN]]),
        (scipy.sparse.eye_array(2), [[1, 0], [0, 1]]),
        (pd.Series([1, None], dtype="Int64"), [[1, NAN]]),
        (pd.DataFrame({"a": pd.array([1, None]), "b": [True, False]}), [[1, 1], [NAN, 0]]),
        (Cell([[[1], [2]], [[3], [4]]]), [[1, 3], [2, 4]]),
        (Cell([1, 2, 3, 4], (2, 2)), [[1, 3], [2, 4]]),
    ],
)
def test_data_becomes_a_float_matrix(value, expected):
    matrix = as_matrix(value, "f", "p")
    assert type(matrix) is np.ndarray
    np.testing.assert_array_equal(matrix, np.array(expected, float), strict=True)


def test_a_flat_sequence_is_a_sample_only_where_its_length_is_the_row_count():
    assert as_matrix([1, 2], "f", "p", 2).shape == (2, 1)
    assert as_matrix([1, 2], "f", "p", 1).shape == (1, 2)
    with pytest.raises(ValueError, match=r"p is 1x2\. Samples are columns: did you mean p\.T"):
        as_matrix([[1, 2]], "f", "p", 2)
    with pytest.raises(ValueError, match="a flat sequence of 3"):
        as_matrix([1, 2, 3], "f", "p", 2)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([[1, 2], [3]], "ragged: row 1 has length 2 and row 2 has length 1"),
        ([1, [2, 3]], "mixes numbers and sequences"),
        ([np.array(1.0), np.ones(2)], "mixes numbers and sequences"),
        (pd.Series([[1, 2], [3]]), "ragged"),
        ([], "empty"),
        (None, "empty"),
        (np.zeros((2, 0)), "empty"),
        ([1j], "complex"),
        ("data.csv", "is the text 'data.csv'"),
        ([[1, 2], [3, "4"]], "the text '4' in row 2, column 2"),
        (pd.DataFrame({"a": [1], "b": ["x"]}), "the text 'x' in row 1, column 2"),
        ([1, None], "None in row 1, column 2"),
        (pd.Series(pd.date_range("2020", periods=2)), "dates"),
        ({1, 2}, "set, which has no order"),
        ({"a": 1}, "a dict"),
        (Struct(a=1), "a Struct"),
        (np.zeros((2, 2, 2)), "it is 2x2x2"),
        (Cell([[[1], [2]], 3]), "do not fit together"),
        (mapminmax([1, 2]), r"2 outputs that mapminmax returned.*nargout=1"),
    ],
)
def test_bad_data_is_explained(value, message):
    with pytest.raises((TypeError, ValueError), match=f"^minmax: .*{message}"):
        minmax(value)


def test_the_first_value_that_is_not_finite_is_located():
    data = np.array([[1, 2, -np.inf], [3, NAN, 4]])
    with pytest.raises(ValueError, match=r"NaN in row 2, column 2 .* 1 more"):
        arguments.require_finite(data, "train", "p")
    with pytest.raises(ValueError, match="-Inf in row 1, column 3"):
        arguments.require_finite(data, "train", "p", allow_nan=True)


@pytest.mark.parametrize(
    ("p", "t", "ending"),
    [
        ((2, 9), (9, 1), "mean t.T?"),
        ((9, 2), (1, 9), "mean p.T?"),
        ((9, 2), (9, 1), "mean p.T and t.T?"),
        ((1, 9), (1, 8), "columns."),
    ],
)
def test_unequal_sample_counts_suggest_what_to_transpose(p, t, ending):
    with pytest.raises(ValueError, match="same number") as caught:
        arguments.require_same_samples("train", np.ones(p), np.ones(t))
    assert str(caught.value).endswith(ending)


def test_spellings_of_a_default():
    assert all(map(arguments.is_empty, [None, "", [], (), {}, Cell(), np.zeros((0, 0))]))
    assert not any(map(arguments.is_empty, [0, "a", [0], np.zeros(1), Struct(a=1)]))


def test_names():
    assert arguments.as_names({"tansig"}, "newff", "TF") == ["tansig"]
    with pytest.raises(TypeError, match=r"no order.*\['purelin', 'tansig'\]"):
        arguments.as_names({"tansig", "purelin"}, "newff", "TF")
    with pytest.raises(TypeError, match="in quotes, such as 'minmax'"):
        arguments.as_names([minmax], "newff", "TF")


def test_nargout_gives_exactly_that_many():
    assert premnmx([1, 2], nargout=0) is None
    assert premnmx([1, 2], nargout=1).tolist() == [[-1, 1]]
    assert len(premnmx([1, 2], nargout=2)) == 2
    for count in (4, -1, 1.5):
        with pytest.raises(TypeError, match="has 3 outputs"):
            premnmx([1, 2], nargout=count)
