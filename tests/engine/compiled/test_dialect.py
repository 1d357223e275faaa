"""Compiled code computes each statement as NumPy does, or the compiler refuses it."""

import importlib
import itertools

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nntoolbox.engine.compiled.child import call_in_child
from nntoolbox.engine.memory import padded_matrix
from nntoolbox.engine.selection import pinned_engine
from tests.engine.compiled.statements import COLUMNS, ROWS, statements

MODULE = """
from dataclasses import dataclass
import numpy as np
from nntoolbox.engine.compiled.entry import Entry
from nntoolbox.engine.primitives import Matrix, PlainMatrix, Vector, dot, multiply, total

@dataclass(slots=True)
class Arrays:
    a: Matrix
    b: Matrix
    p: PlainMatrix
    v: Vector

def no_trial():
    return []
"""
FUNCTION = "def {name}(arrays: Arrays, line: int) -> None:\n"
FUNCTION += "    a, b, p, v = arrays.a, arrays.b, arrays.p, arrays.v\n"
ONCE_WRONG = [
    "a[1:3][:] = a[0:2]",
    "a[:, 1:2][:] = b[:, 0:1]",
    "a[:] = a * b[:, 0:1]",
    "a[:] = a * a[0]",
    "v[1:] = v[:-1]",
    "a[-1, -1] = v[-2]",
    "a[3:1] = 7.0",
    "b[:] = np.minimum(0.5, a)",
    "multiply(a[:, :5], b, p)",
]
REFUSED = [
    "a[::2][:] = 0",
    "d = a - b; a[:] = 0; b[:] = d",
    "d = a - b; a[0, 0] = 0; v[0] = total(d)",
    "d = a - b; multiply(p, b, a); b[:] = d",
    "a[:] = (a < b) + (a > 0)",
    "a[:5, :5] = b[:5, :5].T",
    "v[:5] = a[:, 0]",
    "v[0] = dot(a, b)",
    "multiply(a, p, b)",
    "a[:] = np.zeros((5, 19))",
]
_module_numbers = itertools.count()


@pytest.fixture
def module_of(tmp_path, monkeypatch):
    """Import a new module that has these functions."""
    monkeypatch.syspath_prepend(tmp_path)

    def load(functions):
        name = f"generated_{next(_module_numbers)}"
        (tmp_path / f"{name}.py").write_text(MODULE + functions)
        importlib.invalidate_caches()
        return importlib.import_module(name)

    # These files are new, but they are not an upgrade under a running process.
    monkeypatch.setattr("nntoolbox.engine.compiled.loading.IMPORTED_AT", np.inf)
    return load


def arrays_for(module):
    random = np.random.default_rng(0)
    values = random.normal(size=(4, ROWS, COLUMNS))
    values.flat[random.choice(values.size, 20)] = [np.nan, np.inf, -np.inf, 0.0, 1e-320] * 4
    a, b, v = (padded_matrix(ROWS, COLUMNS) for _ in range(3))
    a[:], b[:], v[:] = values[:3]
    return module.Arrays(a, b, values[3].copy(), v[0])


def assert_computed_as_in_numpy(lines, module_of):
    branches = [f"    if line == {number}:\n        {line}\n" for number, line in enumerate(lines)]
    text = FUNCTION.format(name="run") + "".join(branches) + "entry = Entry(run, no_trial)"
    module = module_of(text)
    for number, line in enumerate(lines):
        results = []
        for engine in ("numpy", "compiled"):
            arrays = arrays_for(module)
            with pinned_engine(engine):
                module.entry(arrays, number)
            results.append(np.vstack([arrays.a, arrays.b, arrays.p, arrays.v]))
        assert_allclose(results[1], results[0], rtol=1e-12, atol=1e-300, err_msg=line)
    return module


def test_slices_that_overlap_or_broadcast(module_of):
    assert_computed_as_in_numpy(ONCE_WRONG, module_of)


# One example is many statements, since each compilation starts a process. A failure names its line.
@settings(max_examples=2, phases=[Phase.generate])
@given(lines=st.lists(statements(), min_size=30, max_size=30))
def test_generated_statements(lines, module_of):
    assert_computed_as_in_numpy(list(dict.fromkeys(lines)), module_of)


def test_shapes_that_do_not_fit_are_an_error_on_both_engines(module_of, engine):
    text = FUNCTION.format(name="run") + "    a[:] = b[:2]\nentry = Entry(run, no_trial)"
    module = module_of(text)
    with pytest.raises(ValueError, match=r"broadcast|run failed"):
        module.entry(arrays_for(module), 0)


def compiles(functions):
    from numba.core.errors import NumbaError

    from nntoolbox.engine.compiled.units import Unit
    from nntoolbox.engine.compiler.build import compile_unit

    verdicts = []
    for function in functions:
        try:
            verdicts.append(bool(compile_unit(Unit(function), [])))
        except NumbaError:
            verdicts.append(False)
    return verdicts


def test_what_would_differ_is_refused(module_of):
    lines = [*REFUSED, "d = a - b; v[0] = total(d * d)"]
    texts = [FUNCTION.format(name=f"f{n}") + f"    {line}\n" for n, line in enumerate(lines)]
    module = module_of("".join(texts))
    verdicts = call_in_child(compiles, [getattr(module, f"f{n}") for n in range(len(lines))])
    assert list(itertools.compress(lines, verdicts)) == lines[-1:]
