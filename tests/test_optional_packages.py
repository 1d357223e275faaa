"""What needs a package that a plain installation lacks gives the command that installs it."""

import sys

import numpy as np
import pytest

from nntoolbox import newlind
from nntoolbox.matlab import table
from nntoolbox.matlab.python_values import from_python, to_python
from nntoolbox.study import compare, importance

NEED_PANDAS = {
    "compare": lambda: compare([[0, 1, 2]], [0, 1, 4], "trainrp", 2, 1).to_pandas(),
    "importance": lambda: importance(newlind([[0, 1]], [0, 3]), method="garson").to_pandas(),
    "table": lambda: to_python(table([[1], [2]])),
    "record array": lambda: from_python(np.zeros(2, [("dose", float)])),
}


@pytest.mark.parametrize("call", NEED_PANDAS.values(), ids=NEED_PANDAS)
def test_the_error_without_pandas_gives_the_command(call, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ModuleNotFoundError, match="python -m pip install pandas"):
        call()
