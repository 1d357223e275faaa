"""The usual translation must print what the one without any inference prints."""

import shutil
from pathlib import Path

from hypothesis import given, settings

from tests.translate.programs import HELPER_FILES, programs
from tests.translate.two_ways import printed_by_run, printed_without_inference

DESCRIBE = Path(__file__).parents[1] / "recordings" / "scripts" / "describe.m"


def write_program(text):
    """Put a generated program, and nothing that an earlier one saved, in the working folder."""
    for name, helper in HELPER_FILES.items():
        Path(name).write_text(helper)
    shutil.copy(DESCRIBE, "describe.m")
    for saved in Path().glob("*.mat"):
        saved.unlink()
    Path("main.m").write_text(text)
    return "main.m"


@settings(max_examples=30)
@given(text=programs())
def test_generated_program_prints_the_same_both_ways(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert printed_by_run(write_program(text)) == printed_without_inference(write_program(text))
