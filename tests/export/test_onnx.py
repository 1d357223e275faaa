import sys

import numpy as np
import onnxruntime
import pytest

from nntoolbox import newff, sim
from nntoolbox.export import to_onnx

P = np.array([[0, 1, 2, 3], [5, 3, 4, 9.0]])


@pytest.fixture
def net():
    return newff(P, [[10, 20, 40, 80]], 3)


def test_single_precision(net):
    session = onnxruntime.InferenceSession(to_onnx(net, dtype="float32").SerializeToString())
    (y,) = session.run(["output"], {"input": P.T.astype(np.float32)})
    assert y.dtype == np.float32
    np.testing.assert_allclose(y.T, sim(net, P), rtol=1e-5)


def test_other_precisions_are_refused(net):
    with pytest.raises(ValueError, match="float64"):
        to_onnx(net, dtype="int8")


def test_a_missing_package_is_named(net, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(ImportError, match="pip install onnx"):
        to_onnx(net)
