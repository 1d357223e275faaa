"""The modern processing steps, and toolbox 4's scaling functions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox import ToolboxWarning, fixunknowns, mapminmax, mapstd, removeconstantrows
from nntoolbox.toolbox.processing import STEPS, apply_steps, fit_steps, output_map, reverse_steps

NAN = float("nan")
X = np.array([[1.0, 2, 5], [7, 7, 7], [0, -4, 4]])
numbers = st.integers(-4000, 4000).map(lambda n: n / 7)
shapes = array_shapes(min_dims=2, max_dims=2, max_side=6).filter(lambda shape: shape[1] > 1)
matrices = arrays(float, shapes, elements=numbers)
with_gaps = arrays(float, shapes, elements=numbers | st.just(NAN))


@given(st.sampled_from([mapminmax, mapstd, fixunknowns]), with_gaps)
def test_reverse_undoes_apply(function, x):
    before = x.copy()
    y, settings = function(x)
    assert_array_equal(function("apply", x, settings), y)
    assert_allclose(function("reverse", y, settings), x, atol=1e-10)
    assert_array_equal(x, before)
    assert not np.shares_memory(x, y)


@given(
    st.lists(st.sampled_from([name for name in STEPS if name != "processpca"]), max_size=4),
    matrices,
)
def test_a_chain_reverses_and_folds_into_one_map(names, x):
    if "removeconstantrows" in names:
        x = np.vstack([x, np.arange(x.shape[1])])  # so that a row remains
    settings, y = fit_steps(names, x)
    assert_array_equal(apply_steps(names, settings, x), y)
    assert_allclose(reverse_steps(names, settings, y), x, atol=1e-9)
    if folded := output_map(names, settings, len(y)):
        restored = np.tile(folded.offset[:, None], x.shape[1])
        restored[folded.rows] += folded.scale[:, None] * y
        y = restored
    assert_allclose(y, x, atol=1e-9)


@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
@given(matrices, matrices)
def test_old_scaling_reverses(p, t):
    for fit, reuse, restore in [
        (nn.premnmx, nn.tramnmx, nn.postmnmx),
        (nn.prestd, nn.trastd, nn.poststd),
    ]:
        fitted = fit(p, t)
        assert_array_equal(reuse(p, *fitted[1:3]), fitted[0])
        for restored, original in zip(restore(*fitted), (p, t), strict=True):
            assert_allclose(restored, original, atol=1e-10)


def test_mapminmax_settings():
    y, ps = mapminmax(X)
    assert y.tolist() == [[-1, -0.5, 1], [7, 7, 7], [0, -1, 1]]
    assert ps.gain.tolist() == [[0.5], [1], [0.25]]
    assert ps.xoffset.tolist() == [[1], [-1], [-4]]
    assert (ps.xrows, ps.yrange, ps.no_change) == (3, 2, False)
    assert mapminmax([-1, 1])[1].no_change


def test_parameters_by_position_name_keyword_or_edited_settings():
    expected, edited = mapminmax(X, 0, 1, nargout=1), mapminmax(X)[1]
    edited.ymin = 0
    for given_as in [(0,), (0, []), ("ymin", 0), ("YMin", 0, "ymax", 1), ({"ymin": 0},), (edited,)]:
        assert_array_equal(mapminmax(X, *given_as)[0], expected)
    assert_array_equal(mapminmax(X, ymin=0)[0], expected)


@pytest.mark.parametrize("function", [mapminmax, mapstd])
@pytest.mark.parametrize("row", [[0.1, 0.1, 0.1], [1, np.inf, 2], [NAN] * 3, [0, 1e-16, 0]])
def test_rows_without_a_usable_spread_pass_unchanged(function, row):
    assert_allclose(function([row, [1, 2, 3]])[0][0], row, atol=1e-15)


def test_statistics_skip_nan():
    assert_array_equal(mapstd([1, NAN, 2, 3], 10, 2)[0], [[8, NAN, 10, 12]])
    assert_array_equal(mapminmax([1, NAN, 3])[0], [[-1, NAN, 1]])


def test_removed_rows_come_back_as_their_midpoints():
    y, ps = removeconstantrows(X, 4)
    assert (y.tolist(), ps.keep.tolist()) == ([[0, -4, 4]], [3])
    assert removeconstantrows("reverse", 9, ps).tolist() == [[3], [7], [9]]


def test_fixunknowns_marks_only_rows_that_had_gaps_when_fitted():
    _, ps = fixunknowns([[1, NAN, 3], [4, 5, 6]])
    assert_array_equal(fixunknowns("apply", [NAN, NAN], ps), [[2], [0], [NAN]])


@pytest.mark.parametrize("function", [mapminmax, mapstd, removeconstantrows, fixunknowns])
def test_settings_from_old_files_are_completed(function):
    y, ps = function(X)
    dropped = ("gain", "xoffset", "no_change", "name", "value")
    old = {name: np.array(ps[name], float, ndmin=2) for name in ps if name not in dropped}
    assert_array_equal(function("apply", X, old), y)
    assert_allclose(function("reverse", y, old), X)


def test_samples_and_sequences():
    y, ps = mapminmax(X)
    assert_array_equal(mapminmax("apply", X[:, 1], ps), y[:, 1:2])
    assert mapminmax(nn.con2seq(X))[0] == nn.con2seq(y)
    assert mapminmax("apply", nn.con2seq(X), ps) == nn.con2seq(y)


def test_likely_mistakes_give_matlabs_numbers_and_a_warning():
    column = [[1], [2], [5]]
    with pytest.warns(ToolboxWarning, match="row by row"):
        assert mapminmax(column)[0].tolist() == column
    with pytest.warns(ToolboxWarning, match="one column"):
        fitted = nn.premnmx(column)
    assert fitted[1:] == (1, 5)
    assert nn.postmnmx(*fitted).tolist() == column
    with pytest.warns(ToolboxWarning, match="row 2 of p is constant"):
        assert nn.prestd([[1, 2, 3], [0.1, 0.1, 0.1]])[0][1].tolist() == [0.1] * 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda ps: mapminmax("apply", np.ones((2, 5)), ps), "x needs 3 rows"),
        (lambda ps: mapminmax("reverse", np.ones((5, 3)), ps), r"did you mean y\.T"),
        (lambda ps: mapminmax("apply", X), "takes the data, and the settings"),
        (lambda ps: mapminmax("revers", X, ps), "Did you mean 'reverse'"),
        (lambda ps: mapstd("apply", X, ps), "no field 'ymean'"),
        (lambda ps: mapminmax(X, 1, 0), "ymin must be below ymax"),
        (lambda ps: mapminmax(X, ymn=0), "Did you mean 'ymin'"),
        (lambda ps: mapminmax(X, 0, 1, 2), "ymin, ymax"),
        (lambda ps: mapstd(X, 0, 0), "ystd must be positive"),
        (lambda ps: nn.tramnmx(X, 0, 1), "p needs 1 row"),
        (lambda ps: nn.postmnmx(X, ps.xmin, 1), "one number for each row"),
        (lambda ps: nn.prepca(np.ones((5, 2)), 0.1), r"did you mean p\.T"),
        (lambda ps: nn.trapca(X, np.eye(2)), "p needs 2 rows"),
    ],
)
def test_bad_calls_are_explained(call, message):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=message):
        call(mapminmax(X)[1])


@pytest.mark.parametrize(
    "call",
    [
        lambda: nn.premnmx(X),
        lambda: nn.prestd(X),
        lambda: nn.tramnmx(X, [1, 7, -4], [5, 7, 4]),
        lambda: nn.postmnmx(X, [1, 7, -4], [5, 7, 4]),
        lambda: nn.trastd(X, [1, 7, 0], [2, 0, 4]),
        lambda: nn.poststd(X, [1, 7, 0], [2, 0, 4]),
    ],
)
def test_a_constant_row_is_reported_once_at_the_callers_line(call):
    with pytest.warns(ToolboxWarning, match="row 2") as caught:
        call()
    assert [(one.filename, one.lineno) for one in caught] == [
        (__file__, call.__code__.co_firstlineno)
    ]


def test_one_row_is_mapped_by_the_settings_of_every_row():
    _, settings = nn.mapminmax([[10, 30, 15], [500, 100, 200]], 0, 1)
    with pytest.warns(nn.ToolboxWarning, match="the result has 2 rows"):
        restored = nn.mapminmax("reverse", [0, 0.5, 1], settings)
    assert restored.tolist() == [[10, 20, 30], [100, 300, 500]]
    with pytest.warns(nn.ToolboxWarning, match=r"did you mean x\.T"):
        assert nn.mapminmax("apply", [[20, 300]], settings).shape == (2, 2)
    assert nn.mapminmax("apply", [20, 300], settings).tolist() == [[0.5], [0.5]]
