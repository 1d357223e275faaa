"""Every export gives what sim gives, for any network."""

import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox import Cell, export
from nntoolbox.engine.functions.transfers import TRANSFERS
from nntoolbox.engine.functions.weights import WEIGHT_FUNCTIONS

pytestmark = pytest.mark.filterwarnings("ignore::nntoolbox.ToolboxWarning")

STEPS = ["fixunknowns", "removeconstantrows", "removerows", "mapminmax", "mapstd", "processpca"]


def samples(rng, port):
    """Data for a port, to which this gives some processing functions."""
    port.processFcns = steps = [name for name in STEPS if rng.random() < 0.4]
    data = rng.normal(3, 2, (rng.integers(2, 4), 12))
    if "removeconstantrows" in steps:
        data = np.insert(data, rng.integers(len(data) + 1), 7.0, axis=0)
    if "removerows" in steps:
        port.processParams[steps.index("removerows") + 1].ind = 1
    if "fixunknowns" in steps:
        data[-1, :3] = np.nan
    return data


def random_network(seed):
    """Any static wiring, with any functions and processing, and inputs for it."""
    rng = np.random.default_rng(seed)
    inputs, layers = rng.integers(1, 3), rng.integers(1, 4)
    nn.use_release(["4", "modern"][seed % 3 > 0])
    order = rng.permutation(layers)
    feeds = (order[:, None] > order) & (rng.random((layers, layers)) < 0.8)
    is_output = (order == layers - 1) | (rng.random(layers) < 0.3)
    reads, has_bias = rng.random((layers, inputs)) < 0.7, rng.random(layers) < 0.7
    net = nn.network(inputs, layers, has_bias, reads, feeds, is_output)
    for layer in net.layers:
        layer.size = rng.integers(1, 5)
    p = [samples(rng, port) for port in net.inputs]
    t = [samples(rng, net.outputs[i + 1]) for i in np.flatnonzero(is_output)]
    net = nn.configure(net, Cell(p, (len(p), 1)), Cell(t, (len(t), 1)))
    for layer in net.layers:
        layer.transferFcn = str(rng.choice(sorted(TRANSFERS)))
        layer.netInputFcn = "netprod" if rng.random() < 0.2 else "netsum"
    for weight in (*net.inputWeights, *net.layerWeights):
        if not isinstance(weight, np.ndarray) and rng.random() < 0.4:
            weight.weightFcn = str(rng.choice(sorted(WEIGHT_FUNCTIONS)))
    return nn.setwb(net, rng.normal(0, 0.7, nn.getwb(net).shape)), np.vstack(p)


def one_layer(transfer, release):
    nn.use_release(release)
    net = nn.newff([[-1, 1]] * 2, [2], [transfer])
    net.IW[1, 1], net.b[1] = np.eye(2), [0, 0]
    return net


def assert_agree(found, cases, tolerance=1e-10):
    for y, (net, p) in zip(found, cases, strict=True):
        assert_allclose(y, net(p), rtol=tolerance, atol=tolerance, strict=True, err_msg=str(net))


def test_random_networks_corners_ties_and_overflow(outputs_of):
    cases = [random_network(seed) for seed in range(30)]
    corners = np.array([[0, 1, -1, 0.5, 900, -900], [0, 1, 0.3, -2, 0, 0]], float)
    cases += [(one_layer(transfer, "modern"), corners) for transfer in TRANSFERS]
    cases.append((one_layer("softmax", "4"), corners[:, :4]))
    assert_agree(outputs_of(cases), cases)


@pytest.mark.parametrize("transfer", sorted(TRANSFERS))
def test_nan_passes_through_as_in_sim(transfer, tmp_path):
    net, p = one_layer(transfer, "4"), np.array([[900, np.nan], [0, 1]])
    export.genFunction(net, tmp_path / "model.py")
    assert_allclose(runpy.run_path(str(tmp_path / "model.py"))["model"](p), net(p))


def test_single_precision(in_single_precision):
    p = np.array([[1.0, 2, 3, 5], [0, 4, 1, 2]])
    cases = [(nn.newff(p, p**2, 4), p), (nn.newgrnn(p, p**2), p + 0.3), (nn.newpr(p, p > 1, 3), p)]
    assert_agree(in_single_precision(cases), cases, 1e-4)


def test_a_scripts_own_scaling_is_included(outputs_of):
    p, t = np.array([[1.0, 2, 4], [30, 10, 20], [5, 5, 5]]), np.array([[100.0, 300, 200]])
    scaled, low, high = nn.premnmx(p)
    _, settings = nn.mapstd(t)
    net = nn.newff([[-1, 1]] * 3, [3, 1])
    (found,) = outputs_of([(net, p)], scaling=(("premnmx", low, high), settings))
    assert_allclose(found, nn.mapstd("reverse", net(scaled), settings))


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.narxnet([0, 2], [1, 3], [3, 2]),
        lambda: nn.narxnet([1, 2], [1, 3], 3, "closed"),
        lambda: nn.narnet([1, 2], 3, "closed"),
        lambda: nn.layrecnet([1, 2], [3, 2]),
    ],
)
def test_the_numpy_module_carries_the_delay_states(make, tmp_path):
    def joined(cell):
        return np.vstack([np.zeros((0, cell.shape[1])), *nn.seq2con(cell)]) if len(cell) else None

    net, x, t = make(), nn.nndata(2, 1, 12), nn.nndata(2, 1, 12)
    series = ([], t) if net.output.feedbackMode != "none" else (t, [])
    xs, xi, ai, ts = nn.preparets(net, x if net.numInputs else [], *series)
    net = nn.configure(net, xs, ts)
    export.genFunction(net, tmp_path / "model.py")
    model = runpy.run_path(str(tmp_path / "model.py"))["model"]
    p, steps = joined(xs), ts.shape[1]
    first, second = (p[:, :4], p[:, 4:]) if net.numInputs else (4, steps - 4)
    early, *states = model(first, joined(xi), joined(ai))
    assert_allclose(np.hstack([early, model(second, *states)[0]]), joined(net(xs, xi, ai)))
