"""What `import nntoolbox` gives for names other than the public functions."""

import subprocess
import sys

import pytest

import nntoolbox


def test_a_misspelt_name_gets_one_suggestion():
    result = subprocess.run(
        [sys.executable, "-c", "import nntoolbox; nntoolbox.newf"], capture_output=True, text=True
    )
    assert result.stderr.endswith("nntoolbox has no 'newf'. Did you mean 'newff'?\n")


@pytest.mark.parametrize("name", ["__wrapped__", "_private", "no.such", "zzz"])
def test_other_names_are_plainly_absent(name):
    assert not hasattr(nntoolbox, name)


def test_subpackages_need_no_import_of_their_own():
    code = "import nntoolbox as nn; print(nn.study.grow.__name__, nn.export.to_onnx.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"grow", b"to_onnx"]
