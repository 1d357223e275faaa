"""Random training problems, and ways to look at a network through the public interface alone."""

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

import nntoolbox as nn

SMOOTH = ("tansig", "logsig", "purelin", "radbas")
KINKED = ("poslin", "satlin", "satlins", "tribas")


@dataclass
class Problem:
    """A toolbox 4 network with its data."""

    net: nn.Network
    p: np.ndarray
    t: np.ndarray

    @property
    def x0(self):
        return nn.getx(self.net).ravel()

    def using(self, trainer, **parameters):
        net = self.net.copy()
        net.trainFcn = trainer
        for name, value in {"show": np.nan, "min_grad": 0, **parameters}.items():
            net.trainParam[name] = value
        return net

    def train(self, trainer, epochs, **parameters):
        net, tr = nn.train(self.using(trainer, epochs=epochs, **parameters), self.p, self.t)
        return nn.getx(net).ravel(), tr

    def path(self, trainer, epochs, **parameters):
        """The weights after 0, 1, 2, ... epochs, as far as training goes, and the record."""
        _, tr = self.train(trainer, epochs, **parameters)
        later = [self.train(trainer, k, **parameters)[0] for k in range(1, tr.num_epochs + 1)]
        return [self.x0, *later], tr

    def at(self, x):
        return Problem(nn.setx(self.net, x), self.p, self.t)

    def errors(self, x):
        return (self.t - nn.sim(nn.setx(self.net, x), self.p)).ravel()

    def performance(self, x):
        net = nn.setx(self.net, x)
        return nn.perform(net, self.t, nn.sim(net, self.p))

    def gradient(self, x):
        """Read from one long step of plain gradient descent."""
        rate = 2.0**30
        return (x - self.at(x).train("traingd", 1, lr=rate)[0]) / rate


def differences(function, x, step=1e-6):
    """The derivative by central differences, with a column for each weight."""
    columns = [(function(x + shift) - function(x - shift)) for shift in step * np.eye(len(x))]
    return np.array(columns).T / (2 * step)


@st.composite
def problems(draw, transfers=SMOOTH + KINKED, performance=("mse", "sse", "msereg"), depths=(1, 3)):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    inputs, samples = draw(st.integers(1, 4)), draw(st.integers(2, 40))
    sizes = draw(st.lists(st.integers(1, 5), min_size=depths[0], max_size=depths[1]))
    names = [draw(st.sampled_from(transfers)) for _ in sizes]
    p = random.uniform(-1, 1, (inputs, samples))
    net = draw(st.sampled_from([nn.newff, nn.newcf]))(nn.minmax(p), sizes, names, "traingd")
    net.performFcn = draw(st.sampled_from(performance))
    net = nn.setx(net, random.uniform(-1, 1, len(nn.getx(net))))
    return Problem(net, p, random.uniform(0, 1, (sizes[-1], samples)))
