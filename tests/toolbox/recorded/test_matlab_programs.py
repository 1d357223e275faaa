"""Programs whose output real MATLAB printed, in each of the four releases."""

import warnings

import pytest

from nntoolbox.matlab.scripts import Script

PROGRAMS = {
    "golden/middle/v6_bowl_epochs": "R2009b",
    "golden/middle/v6_bowl_goal": "R2009b",
    "golden/middle/v6_xor_newpr": "6",
    "golden/middle/v7_engine": "7",
    "golden/middle/v7_old_form": "R2010b",
    "golden/middle/v7_saved_again": "7",
    "golden/middle/v7_sequence": "7",
    # The release of the others is the one that their text shows.
    "faults/reports/sequence_is_one_sample": None,
    "faults/reports/hidden_layer_output": None,
    "faults/reports/preparets_without_delays": None,
    "golden/published/bodyfat_record": None,
    "golden/published/bodyfat_twice": None,
    "golden/published/crabs_trainscg": None,
    "golden/published/digits_trainrp": None,
    "golden/published/parity_trainlm": None,
    "golden/published/scaled_trainlm": None,
    "golden/published/validation_traingdx": None,
    "golden/published/xor_default_split": None,
    "faults/reports/conjugate_gradient": None,
    "faults/reports/dataset_beside_script": None,
    "faults/reports/short_gbk_text": None,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_program_prints_what_matlab_printed(name, engine, shared, capsys, monkeypatch):
    path = shared(f"{name}.m")
    monkeypatch.chdir(path.parent)
    with warnings.catch_warnings(action="ignore"):
        Script(path, PROGRAMS[name]).run()
    assert capsys.readouterr().out == path.with_suffix(".out").read_text(encoding="utf-8")
