"""`grow`: the smallest hidden layer that reaches a goal."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.engine.task import Stop
from nntoolbox.study.candidates import (
    Candidate,
    Experiment,
    Hidden,
    Maker,
    TrainParam,
    hidden_sizes,
    size_label,
)
from nntoolbox.study.comparison import Comparison
from nntoolbox.study.data_division import HeldOut
from nntoolbox.study.sweep import Runs, sweep
from nntoolbox.study.text_tables import percent
from nntoolbox.study.workers import study_engine
from nntoolbox.toolbox.arguments import as_number, as_whole
from nntoolbox.values.networks import is_network


@dataclass(frozen=True)
class Growth:
    """The result of `grow`. It prints as the evidence and a verdict, and is true if found.

    Attributes
    ----------
    hidden : int or None
        The smallest size that reached the goal often enough, if any did.
    share : float
        How often was enough.
    comparison : Comparison
        Every run of every size that was tried.

    Examples
    --------
    >>> growth = grow([[0, 1, 2]], [0, 1, 4], starts=5, train_param={"goal": 1e-3})
    >>> growth.comparison.network(hidden=growth.hidden).numLayers
    2
    """

    hidden: Hidden | None
    share: float
    comparison: Comparison

    @property
    def shares(self) -> dict[Hidden, float]:
        """For each size that was tried, the share of its starts that reached the goal."""
        summary = self.comparison.summary
        return dict(zip(summary["hidden"].tolist(), summary["reached"].tolist(), strict=True))

    def __bool__(self) -> bool:
        return self.hidden is not None

    def __repr__(self) -> str:
        wanted = f"the goal in at least {percent(self.share)} of the starts"
        if self.hidden is not None:
            verdict = (
                f"The smallest hidden size that reaches {wanted} is {size_label(self.hidden)}."
            )
        else:
            verdict = f"No size that was tried reaches {wanted}. Try more epochs, or larger sizes."
        return f"{self.comparison}\n{verdict}"


def grow(
    p: ArrayLike,
    t: ArrayLike,
    trainer: str = "trainlm",
    share: float = 0.9,
    starts: int = 50,
    train_param: TrainParam | None = None,
    jobs: int | None = None,
    *,
    hidden: Iterable[int] = range(1, 51),
    test: HeldOut = None,
    validation: HeldOut = None,
    network: Maker | None = None,
    seed: int | None = None,
) -> Growth:
    """Enlarge the hidden layer until training reaches its goal in a given share of the starts.

    Parameters
    ----------
    p, t : array_like
        Inputs and targets, one sample a column.
    trainer : str
    share : float
        Above 0, and at most 1.
    train_param : dict
        Fields of ``net.trainParam``, with a ``goal`` above 0.
    hidden : list of int
        The sizes to try. They are tried from the smallest, up to the first that is enough.
    starts, jobs, test, validation, network, seed
        As for `compare`.

    Returns
    -------
    Growth

    Examples
    --------
    >>> xor = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0]
    >>> grow(*xor, "trainlm", 0.5, 10, {"goal": 1e-3}).hidden
    3
    """
    starts, share = as_whole(starts, "grow", "starts", 1), as_number(share, "grow", "share")
    if not 0 < share <= 1:
        raise ValueError(f"grow: share must be above 0 and at most 1, such as 0.9, not {share:g}.")
    if is_network(network):
        raise TypeError("grow: network must be a function of the hidden size, such as fitnet.")
    experiment = Experiment(
        "grow",
        p,
        t,
        validation=validation,
        test=test,
        trainers=trainer,
        network=network,
        train_param=train_param,
        seed=seed,
    )
    if len(experiment.trainers) > 1:
        raise ValueError("grow: name one trainer. compare takes several.")
    sizes = sorted(hidden_sizes(hidden, "grow"), key=np.sum)
    candidates: list[Candidate] = experiment.candidates(sizes[0])
    if not candidates[0].parameter("goal"):
        raise ValueError('grow: there is no goal to reach. Set one: train_param={"goal": 1e-3}.')
    engine = study_engine()
    runs: list[Runs] = []
    enough = None
    try:
        for size in sizes:
            if runs:
                candidates += experiment.candidates(size)
            (own,), interrupted = sweep(experiment, candidates[-1:], starts, engine, jobs)
            runs.append(own)
            if np.count_nonzero(own.ends["stop"] == Stop.GOAL) / starts >= share:
                enough = candidates[-1].hidden
            if interrupted or enough is not None:
                break
    except KeyboardInterrupt:  # between two sizes
        candidates, interrupted = candidates[: len(runs)], True
    if not any(runs):
        raise KeyboardInterrupt
    return Growth(enough, share, Comparison(experiment, candidates, runs, engine, interrupted))
