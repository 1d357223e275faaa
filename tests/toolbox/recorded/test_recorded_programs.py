"""Short MATLAB programs for every kind of network, against the numbers recorded for them.

The files in ``tests/recordings`` were recorded under Octave. Those with ``matlab`` in their name
hold what MATLAB itself printed or saved; they belong to other people, and lie in ``../shared``.
"""

import json
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.matlab.scripts import Script
from tests.toolbox.agreement import assert_same_text

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")

RECORDINGS = Path(__file__).parents[2] / "recordings"
GOLDEN = Path(__file__).parents[4] / "shared" / "golden"
OUR_FILES = sorted([*RECORDINGS.glob("other/*.json"), *RECORDINGS.glob("dynamic/*.json")])
MATLAB_FILES = ["other/from_matlab", "dynamic/matlab_published", "dynamic/matlab_saved"]


def cases_in(path):
    """A file's cases, each with the variables to define first under the key ``given``."""
    if not path.exists():
        reason = f"{path.name} is absent from ../shared: third-party data, not in this repository"
        return [pytest.param(None, id=path.stem, marks=pytest.mark.skip(reason=reason))]
    file = json.loads(path.read_text("utf-8"))
    cases = []
    for case in file["cases"]:
        if "dataset" in case:
            case["given"] = file["datasets"][case["dataset"]]
        elif "data" in case:
            case["given"] = case["data"]
        cases.append(pytest.param(case, id=f"{path.stem}.{case['name']}"))
    return cases


def all_cases():
    paths = [*OUR_FILES, *(GOLDEN / f"{name}.json" for name in MATLAB_FILES)]
    return [case for path in paths for case in cases_in(path)]


def matrix(rows):
    """NumPy reads JSON's ``null`` as NaN, and the text ``"inf"`` as infinity."""
    return np.array(rows, dtype=object).astype(float)


def literal(value):
    if isinstance(value, str):
        return f"'{value}'"
    return "[" + ";".join(" ".join(map(repr, row)) for row in matrix(value).tolist()) + "]"


def run(case):
    """Run a case's program, and give the variables that it leaves."""
    lines = [f"{name} = {literal(value)};" for name, value in case.get("given", {}).items()]
    program = case["program"]
    lines += [program] if isinstance(program, str) else program
    return Script("case.m", release=case["release"], text="\n".join(lines)).run()


def allowed_deviation(case, name, want):
    tolerance = case["tolerance"]
    if not isinstance(tolerance, dict):
        return tolerance * np.maximum(1, abs(want))
    if name.startswith("tr_"):
        return tolerance["tr"] * abs(want)
    return tolerance["x"] * np.maximum(1, abs(want))


def assert_within(name, got, want, allowed):
    got = np.atleast_2d(np.asarray(got, dtype=float))
    if want.size == 0:
        assert got.size == 0, f"{name} should be empty"
        return
    assert got.shape == want.shape, f"{name} has the wrong shape"
    finite = np.isfinite(want)
    np.testing.assert_array_equal(got[~finite], want[~finite], err_msg=name)
    deviation = abs(got[finite] - want[finite])
    assert (deviation <= allowed[finite]).all(), f"{name} is off by {deviation.max():.3g}"


@pytest.mark.parametrize("case", all_cases())
def test_program_gives_its_recorded_numbers(case, engine, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some of the programs save a figure
    variables = run(case)

    for name, recorded in case.get("expected", {}).items():
        if isinstance(recorded, str):
            assert variables[name] == recorded, name
        else:
            want = matrix(recorded)
            assert_within(name, variables[name], want, allowed_deviation(case, name, want))
    for name, rows in case.get("printed", {}).items():
        units = [[10.0 ** Decimal(text).as_tuple().exponent for text in row] for row in rows]
        assert_within(name, variables[name], matrix(rows), np.array(units) / 2)
    if "console" in case:
        assert_same_text(capsys.readouterr().out, case["console"])
