"""Every trainer works through the general passes, as it does through the dense ones."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox.engine import routing
from nntoolbox.engine.selection import pinned_engine

TRAINERS = ["gd", "gdm", "gda", "gdx", "rp", "lm", "br", "scg", "bfg", "oss", "cgf", "cgp", "cgb"]


@pytest.mark.parametrize("trainer", TRAINERS)
def test_an_open_narx_network_with_a_gap_trains_alike_on_both_routes(trainer, monkeypatch):
    x, t = np.sin(np.arange(40.0) ** 2), np.cos(np.arange(40.0))
    x[17] = np.nan
    net = nn.narxnet([1, 2], [1, 3], 3, "open", f"train{trainer}")
    net.trainParam.epochs, net.trainParam.showWindow = 4, False
    inputs, states, _, targets = nn.preparets(net, nn.con2seq(x), [], nn.con2seq(t), nargout=4)

    def trained():
        nn.rng(1)
        with pinned_engine("numpy"):
            result, record = nn.train(net, inputs, targets, states)
        return np.concatenate([nn.getwb(result), record.perf, record.tperf], axis=None)

    dense = trained()
    monkeypatch.setattr(routing, "dense_form", lambda graph: None)
    assert_allclose(trained(), dense, rtol=1e-6, atol=1e-8)
