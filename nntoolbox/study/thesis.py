"""Replay the four runs of the thesis "Improving the BP algorithm, and its application".

Its figures were printed by MATLAB 7.0, whose random numbers start the same way in every session.
So each run is fixed by how many networks its author had made since starting MATLAB.
"""

from math import nan
from typing import NamedTuple

from nntoolbox.session import separate_session
from nntoolbox.toolbox.constructors.feedforward import newff
from nntoolbox.toolbox.data.arithmetic import minmax
from nntoolbox.toolbox.training.train import train

INPUTS = [[-1, -1, 2, 2], [0, 5, 0, 5]]
TARGETS = [-1, -1, 1, 1]


class Figure(NamedTuple):
    """The end of one run."""

    trainer: str
    network: int  # counted from 1, since MATLAB started
    epochs: int
    performance: str  # the mse, to the six digits that MATLAB prints


PUBLISHED = (
    Figure("traingd", 2, 300, "0.00253458"),
    Figure("traingdm", 4, 300, "0.00513119"),
    Figure("traingda", 5, 92, "7.74642e-06"),
    Figure("trainrp", 6, 26, "9.85186e-06"),
)


def replay(trainer: str, network: int) -> Figure:
    """Run the thesis's script on the so-manyth network of a new MATLAB 7.0 session.

    Examples
    --------
    >>> replay("trainrp", 6)
    Figure(trainer='trainrp', network=6, epochs=26, performance='9.85186e-06')
    """
    with separate_session():
        for _ in range(network):
            net = newff(minmax(INPUTS), [3, 1], ["tansig", "purelin"], trainer)
    # The script also sets `Ir`, a misspelling that MATLAB ignored, so lr keeps its default.
    net.trainParam = {"epochs": 300, "goal": 1e-5, "show": nan}
    _, tr = train(net, INPUTS, TARGETS)
    return Figure(trainer, network, tr.num_epochs, f"{tr.perf[-1]:g}")
