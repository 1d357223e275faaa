"""What `import nntoolbox` gives for names other than the public functions."""

import subprocess
import sys

import pytest

import nntoolbox


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("newf", "nntoolbox has no 'newf'. Did you mean 'newff'?"),
        ("fullfile", "nntoolbox has no 'fullfile'."),
        ("fitnet(2).trainParm", "'trainParm'. Did you mean 'trainParam'?"),
        ("Struct(epochs=1).epoch", "'epoch'. Did you mean 'epochs'?"),
    ],
)
def test_a_misspelt_name_gets_at_most_one_suggestion(code, ending):
    command = [sys.executable, "-c", f"import nntoolbox; nntoolbox.{code}"]
    assert subprocess.run(command, capture_output=True, text=True).stderr.endswith(f"{ending}\n")


@pytest.mark.parametrize("name", ["__wrapped__", "_private", "no.such", "zzz"])
def test_other_names_are_plainly_absent(name):
    assert not hasattr(nntoolbox, name)


def test_subpackages_need_no_import_of_their_own():
    code = "import nntoolbox as nn; print(nn.study.grow.__name__, nn.export.to_onnx.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"grow", b"to_onnx"]


def test_no_refused_name_is_public():
    from nntoolbox.toolbox.unsupported import UNSUPPORTED

    assert not UNSUPPORTED.keys() & set(nntoolbox.__all__)
