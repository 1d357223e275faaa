"""`check` names the calculating functions that no test compares with anything independent."""

import re
from pathlib import Path

import pytest

from nntoolbox.cli import main
from nntoolbox.matlab.core.registry import declarations
from nntoolbox.matlab.scripts.uncompared import UNCOMPARED

HERE = Path(__file__).parent
# Results from Octave, from other libraries, and from problems whose answers are known.
COMPARISONS = (
    "recorded/*/*.txt",
    "calls/octave/*.txt",
    "test_other_implementations.py",
    "other_products/test_regression.py",
    "other_products/test_solvers.py",
)
CALCULATING = ("arrays", "mathematics", "data_analysis", "other_products")
# These hold settings, convert nothing, draw, or read files. They have no numbers to compare.
FILES_WITHOUT_CALCULATION = ("option_names", "options", "datastore", "montage", "random_streams")
WITHOUT_CALCULATION = {"boolean", "gather", "isdatetime", "makedist", "saoptimset"}


def test_the_list_holds_just_the_functions_that_no_comparison_calls():
    paths = [path for pattern in COMPARISONS for path in HERE.glob(pattern)]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    called = set(re.findall(r"(?<![\w.])(\w+)\(", text)) | set(re.findall(r"@(\w+)", text))
    mentioned = set(re.findall(r"\w+", text))
    uncompared = {
        name
        for name, entry in declarations()
        if entry.module.split(".")[3] in CALCULATING
        and entry.module.split(".")[-1] not in FILES_WITHOUT_CALCULATION
        and name not in (mentioned if entry.has_value_alone else called)
    }
    assert uncompared - WITHOUT_CALCULATION == UNCOMPARED


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("x = xlsfinfo('a'); y = mean(normalize(1:9)); plot(y)", ""),
        ("y = lpc(1:9, 2); z = lpc(y, 1) + ssim(1, 1)", "lpc, ssim"),
        ("lpc = 1:3; y = lpc(2)", ""),
    ],
)
def test_check_names_them_once_and_still_passes(code, named, capsys):
    assert main(["check", "-e", code]) == 0
    verdict, *notes = capsys.readouterr().out.splitlines()
    assert verdict == "Nothing is unsupported or suspicious."
    assert [note.rpartition(": ")[2] for note in notes] == ([f"{named}."] if named else [])
