"""Training jobs for networks with memory."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.signal import lfilter

from nntoolbox.engine.task import Floats


@dataclass(frozen=True)
class SeriesWorkload:
    """A closed NARX network or a recurrent layer, and one series from a nonlinear system."""

    closed_loop: bool
    trainer: str
    steps: int = 1000
    hidden: int = 10
    delays: int = 2
    inputs: int = 1
    outputs: int = 1

    def __str__(self) -> str:
        kind = "closed NARX" if self.closed_loop else "recurrent layer"
        sizes = f"{self.inputs}-{self.hidden}-{self.outputs}"
        return f"{kind} {sizes}, delays 1:{self.delays}, {self.steps:,} steps, `{self.trainer}`"

    @cached_property
    def data(self) -> tuple[Floats, Floats]:
        """Inputs and targets between -1 and 1, with `delays` more steps than are trained on."""
        random = np.random.default_rng(0)
        x = random.uniform(-1, 1, (self.inputs, self.delays + self.steps))
        mixed = random.normal(size=(self.outputs, self.inputs)) @ x
        slow = lfilter([0, 0.5], [1, -0.6], mixed)
        t = np.sin(2 * slow / slow.std()) + 0.05 * random.normal(size=slow.shape)
        return x, t / np.abs(t).max()

    @property
    def stacked(self) -> tuple[Floats, Floats]:
        """What the hidden layer reads of the inputs, and the targets, with a row for each step."""
        x, t = self.data
        delays = range(1, self.delays + 1) if self.closed_loop else [0]
        taps = [x[:, self.delays - delay :][:, : self.steps] for delay in delays]
        return np.vstack(taps).T, t[:, self.delays :].T

    @cached_property
    def start(self) -> list[Floats]:
        """The biases and transposed weights, in the order of `getwb`. They are small, so stable."""
        random = np.random.default_rng(1)
        fed_back = self.delays * (self.outputs if self.closed_loop else self.hidden)
        rows = (), (self.stacked[0].shape[1],), (fed_back,)
        shapes = [(*one, self.hidden) for one in rows]
        shapes += [(self.outputs,), (self.hidden, self.outputs)]
        return [random.uniform(-1, 1, shape) / np.sqrt(shape[0]) for shape in shapes]
