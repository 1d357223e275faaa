"""Toolbox 4's helper functions against numbers recorded under Octave."""

import inspect
import json
from pathlib import Path

import numpy as np
import pytest

import nntoolbox

RECORDED = json.loads((Path(__file__).parents[2] / "recordings/nnt4/functions.json").read_text())


@pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")
@pytest.mark.parametrize("case", RECORDED["cases"], ids=lambda case: case["id"])
def test_recorded_call(case):
    function, expected = getattr(nntoolbox, case["function"]), case["expected"]
    options = {"plot": False} if "plot" in inspect.signature(function).parameters else {}
    result = function(*case["args"], **options)
    results = [np.atleast_2d(each) for each in (result if len(expected) > 1 else [result])]
    if case["function"] == "prepca":
        signs = np.sign(np.sum(results[1] * expected[1], axis=1, keepdims=True))
        results = [signs * each for each in results]
    for got, want in zip(results, map(np.array, expected), strict=True):
        assert got.shape == want.shape
        assert np.all(abs(got - want) <= RECORDED["tolerance"] * np.maximum(1, abs(want)))
