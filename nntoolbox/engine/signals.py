"""Values over time.

A signal is one matrix with its time steps side by side. Each step has a column for each of the
concurrent series, so a delay of d steps is a shift by ``d * series`` columns. Static data is one
step, whose series are the samples.
"""

from typing import NamedTuple

from nntoolbox.engine.graph import Floats


class Signals(NamedTuple):
    """All that a run of a network reads, apart from the weights."""

    inputs: tuple[Floats, ...]  # for each input, `Graph.input_delay` earlier steps and then the run
    layer_states: tuple[Floats, ...]  # for each layer, `Graph.layer_delay` steps; none if that is 0
    steps: int
    series: int

    @property
    def columns(self) -> int:
        """The number of columns in the outputs and targets of the run."""
        return self.steps * self.series

    def delayed(self, signal: Floats, delay: int) -> Floats:
        """A view of what each step sees of a signal that ends with the run's last step."""
        stop = signal.shape[1] - delay * self.series
        return signal[:, stop - self.columns : stop]


class Examples(NamedTuple):
    """A run with its targets, which are laid out as the outputs are. NaN targets are left out."""

    signals: Signals
    targets: Floats  # in the user's units
    error_weights: Floats | None = None  # not negative; broadcast against the targets


class Simulation(NamedTuple):
    """What a run gives. Each matrix is laid out as a signal is."""

    outputs: Floats  # the rows of all outputs, stacked
    layer_states: tuple[Floats, ...]  # with which a later run goes on, as in `Signals`
    layers: tuple[Floats, ...]  # every layer's output, if that was asked for
