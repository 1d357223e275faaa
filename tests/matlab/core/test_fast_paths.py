"""The quick ways of indexing and calling give what the general ones give."""

import importlib
import itertools
import math
import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nntoolbox.matlab import array, copy, edit, end, struct, zeros
from nntoolbox.matlab.core import MatlabError, class_of, operators, plain, shape_of
from nntoolbox.matlab.core.assignment import assign
from nntoolbox.matlab.core.decorators import OPTIONS
from nntoolbox.matlab.core.indexing import index
from nntoolbox.matlab.core.library_calls import lookup
from nntoolbox.matlab.core.registry import entries
from nntoolbox.matlab.core.subscripts import resolve
from nntoolbox.matlab.scripts import run_text

SHAPES = [(1, 4), (4, 1), (3, 4), (2, 3, 2), (0, 0), (1, 0), (0, 3)]
SUBSCRIPTS = [
    *(0, 1, 2, 4, 5, 13, 2.0, 1.5, True, False, end, end - 1, end + 1, array(2)),
    *(slice(None), slice(1, 2), slice(2, 2), slice(2, end), slice(3, 2), slice(1, 5)),
    *(slice(1, 3, 2), array([2, 1]), array([1, 3]).T, array([0, 1]), array([[1, 2], [2, 1]])),
    *(array([True, False, True]), array([False, True]), array([False, False]), zeros(1, 0)),
]
WITHIN_A_PAGE = [2, slice(None), slice(2, 2), slice(1, 2), array([2, 1])]
PAGE_KEYS = list(itertools.product(WITHIN_A_PAGE, WITHIN_A_PAGE, [0, 1, end, 3, slice(None)]))
PARTS = st.sampled_from(SUBSCRIPTS)
KEYS = PARTS | st.tuples(PARTS, PARTS) | st.sampled_from(PAGE_KEYS)
STORED = [7.0, True, *map(np.ones, [(1, 2), (2, 1), (1, 4), (3, 1), (2, 2), (2, 3), (1, 0)])]


def outcome(action):
    try:
        value = plain(action())
    except (MatlabError, TypeError, ValueError):
        return "refused"
    return class_of(value), shape_of(value), repr(np.ravel(value).tolist())


def numbered(shape, is_logical):
    numbers = np.arange(2.0, math.prod(shape) + 2).reshape(shape)
    return numbers % 2 == 0 if is_logical else numbers.copy()


@pytest.mark.parametrize("is_logical", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_reading(shape, is_logical):
    value = numbered(shape, is_logical)
    for key in [*SUBSCRIPTS, *itertools.product(SUBSCRIPTS, repeat=2), *PAGE_KEYS]:
        general = outcome(lambda key=key: index(value, resolve(key, shape)))
        assert outcome(lambda key=key: array(value)[key]) == general, key


@settings(max_examples=500)
@given(st.sampled_from(SHAPES), st.booleans(), KEYS, st.sampled_from(STORED), st.booleans())
def test_writing(shape, is_logical, key, new, is_in_field):
    def quickly():
        if is_in_field:
            holder = struct()
            holder.x = numbered(shape, is_logical)
            edit(holder).x[key] = new
            return holder.x
        variable = array(numbered(shape, is_logical))
        variable[key] = new
        return variable

    general = outcome(lambda: assign(numbered(shape, is_logical), resolve(key, shape), new))
    assert outcome(quickly) == general


def test_an_array_of_three_dimensions_is_changed_in_place_unless_it_is_shared():
    pages = zeros(2, 3, 4)
    address = np.asarray(pages).ctypes.data
    pages[1, 2, 3], pages[:, :, 1] = 5, 1
    assert np.asarray(pages).ctypes.data == address
    earlier = copy(pages)
    pages[1, 2, 3] = 6
    assert (earlier[1, 2, 3], pages[1, 2, 3]) == (5, 6)


@pytest.mark.filterwarnings("ignore")
def test_the_quick_forms_of_library_functions():
    row = np.array([[0.5, -2.0, 3.0]])
    values = [2.0, -0.5, row, row.T, row.T * row, row * [1, np.nan, 1], np.zeros((1, 0))]
    calls = [*zip(values), *itertools.product(values, repeat=2)]
    checked = set()
    for name, entry in entries().items():
        function = getattr(importlib.import_module(entry.module), entry.attribute)
        if function in OPTIONS and OPTIONS[function].matrix:
            checked.add(name)
            for arguments in (each for each in calls if np.ndarray in map(type, each)):
                general = outcome(lambda f=function, given=arguments: f(*given))
                quick = outcome(lambda f=name, given=arguments: lookup(f)(*map(array, given)))
                assert quick == general, (name, arguments)
    assert checked >= {"exp", "sum", "norm", "horzcat", "mrdivide"}


OPERATORS = {
    operator.add: operators.plus,
    operator.sub: operators.minus,
    operator.mul: operators.times,
    operator.truediv: operators.rdivide,
    operator.pow: operators.power,
    operator.matmul: operators.mtimes,
    operator.lt: operators.lt,
    operator.eq: operators.eq,
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("symbol", OPERATORS)
def test_the_quick_operators(symbol):
    row = np.array([[0.5, -2.0, 0.0]])
    arrays = [row, row.T, row.T * row, row[:, :2], row > 0, np.uint8(row > 0), np.zeros((1, 0))]
    numbers = [2, 0, 0.0, -0.0, -0.5, True, math.nan, 10**400]
    for held, other in itertools.product([*arrays, 2.0], [*arrays, *numbers]):
        given = array(other) if type(other) is np.ndarray else other
        for order in (1, -1):
            plainly, boxed = (held, plain(other))[::order], (array(held), given)[::order]
            general = outcome(lambda pair=plainly: OPERATORS[symbol](*pair))
            assert outcome(lambda pair=boxed: symbol(*pair)) == general, plainly


def test_a_variable_follows_what_it_comes_to_hold():
    x = array([1, 2, 3])
    x[2] = 1j
    assert (x * x)[2] == -1
    x[2], x[4] = 2, 10**400
    assert plain(x + 1).tolist() == [[2, 3, 4, math.inf]]
    del x[2:end]
    assert plain(x + 1) == 2
    del x[1]
    x.name = "now a structure"
    assert plain(x.name) == "now a structure"


@pytest.mark.parametrize("statement", ["y = x.size;", "x.size = 1;", "x.size.rows = 1;"])
def test_a_matrix_has_no_fields(statement):
    with pytest.raises(Exception, match=r"line 1: The field 'size' .*(matrix|1x2)"):
        run_text(f"x = [1 2]; {statement}")


def test_arrays_that_grew_from_one_another_stay_apart():
    found = run_text(
        "x = []; for k = 1:20, x = [x k]; end; y = x; y(end+1) = -1; x(end+1) = -2;"
        "z = [x -3]; w = [x -4]; z(1) = -5; back = fliplr(y); back(end+1) = -6;"
    )
    start = list(range(1, 21))
    assert {name: found[name][0].tolist() for name in ("x", "y", "z", "w", "back")} == {
        "x": [*start, -2],
        "y": [*start, -1],
        "z": [-5, *start[1:], -2, -3],
        "w": [*start, -2, -4],
        "back": [-1, *start[::-1], -6],
    }
