"""Both exports give what sim gives, for any network."""

import runpy

import numpy as np
import onnx
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nntoolbox import cascadeforwardnet, configure, getwb, newcf, setwb, sim
from nntoolbox.export import genFunction, to_onnx
from nntoolbox.toolbox.processing import STEPS
from nntoolbox.toolbox.transfer import TRANSFERS

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")

step_lists = st.lists(st.sampled_from(sorted(STEPS)), unique=True)


def assert_exports_agree(net, p, folder):
    expected = sim(net, p)
    genFunction(net, folder / "model.py")
    from_module = runpy.run_path(str(folder / "model.py"))["model"](p)
    onnx.checker.check_model(to_onnx(net, folder / "model.onnx"), full_check=True)
    (from_onnx,) = onnxruntime.InferenceSession(folder / "model.onnx").run(None, {"input": p.T})
    for found in from_module, from_onnx.T:
        np.testing.assert_allclose(found, expected, rtol=1e-10, atol=1e-10, strict=True)


def samples(rng, rows, constant_row, gaps):
    data = rng.normal(3, 2, (rows, 12))
    if constant_row:
        data = np.insert(data, rng.integers(rows + 1), 7.0, axis=0)
    if gaps:
        data[rng.integers(len(data)), :3] = np.nan
    return data


@st.composite
def networks(draw):
    """A cascade with random weights, less some of its connections, and inputs for it."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    hidden = draw(st.lists(st.integers(1, 4), max_size=3))
    if draw(st.booleans()):
        p = samples(rng, draw(st.integers(1, 3)), False, False)
        net = newcf([[-3, 9]] * len(p), [*hidden, draw(st.integers(1, 3))])
    else:
        net = cascadeforwardnet(hidden)
        net.input.processFcns, net.output.processFcns = steps = draw(step_lists), draw(step_lists)
        p, t = (
            samples(rng, draw(st.integers(1, 3)), draw(st.booleans()), "fixunknowns" in side)
            for side in steps
        )
        net = configure(net, p, t)
    for layer in range(1, net.numLayers + 1):
        net.layers[layer].transferFcn = draw(st.sampled_from(sorted(TRANSFERS)))
    for name in "biasConnect", "inputConnect", "layerConnect":
        connected = getattr(net, name)
        setattr(net, name, connected & (rng.random(connected.shape) < 0.75))
    return setwb(net, rng.normal(0, 0.7, getwb(net).shape)), p


@settings(max_examples=150)
@given(networks())
def test_random_networks(tmp_path, case):
    assert_exports_agree(*case, tmp_path)


@pytest.mark.parametrize("modern", [False, True])
@pytest.mark.parametrize("transfer", sorted(TRANSFERS))
def test_corners_ties_overflow_and_nan(tmp_path, transfer, modern):
    ranges = [[-1, 1]] * 2
    net = configure(cascadeforwardnet([]), ranges, ranges) if modern else newcf(ranges, [2])
    net.layers[1].transferFcn = transfer
    net.IW[1, 1], net.b[1] = np.eye(2), [0, 0]
    p = np.array([[0, 1, -1, 0.5, 900, -900, np.nan], [0, 1, 0.3, -2, 0, 0, 1]])
    assert_exports_agree(net, p, tmp_path)
