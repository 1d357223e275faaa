"""`compare`: trainers and hidden sizes, over many random starts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nntoolbox.messages import notice
from nntoolbox.study.comparison import Comparison
from nntoolbox.study.entrants import Field, Maker, hidden_sizes
from nntoolbox.study.sweep import sweep
from nntoolbox.study.workers import tier_for
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.model.core import is_network
from nntoolbox.toolbox.network import Network

USUAL_TRAINERS = ("traingd", "traingdm", "traingda", "traingdx", "trainrp", "trainscg", "trainlm")


def compare(
    p: Any,
    t: Any,
    trainers: str | Sequence[str] = USUAL_TRAINERS,
    hidden: int | Iterable[int | Sequence[int]] | None = None,
    starts: int = 50,
    train_param: Mapping[str, Any] | None = None,
    test: Any = None,
    jobs: int | None = None,
    *,
    validation: Any = None,
    network: Network | Maker | None = None,
    seed: int | None = None,
) -> Comparison:
    """Train with every trainer and hidden size, each from the same random starts.

    Start k has the weights that the k-th `newff` or `init` gives in a freshly started MATLAB. The
    session's own random numbers are left alone. Ctrl-C returns the runs that have finished.

    Parameters
    ----------
    p, t : array_like
        Inputs and targets, one sample a column.
    trainers : str or list of str
    hidden : int or list, optional
        The sizes to try, 10 by default. An entry such as ``(8, 4)`` means two hidden layers.
    starts : int
    train_param : dict, optional
        Fields of ``net.trainParam``. Each goes to the trainers that have it. Those under a
        trainer's name go to it alone, as in ``{"goal": 1e-3, "traingdm": {"mc": 0.95}}``.
    test, validation : float or (p, t), optional
        A share of the samples to hold out, or a set of its own. It is the same for every run.
        Without either, the network's ``divideFcn`` divides the samples, once.
    jobs : int, optional
        How many workers, as joblib counts them. By default every core, if that is faster.
        It never changes a result.
    network : Network or function, optional
        A network to start afresh each time, or a function from the hidden size to one, such as
        `fitnet`. By default ``newff(minmax(p), [hidden, outputs], ["tansig", "purelin"])``.
    seed : int, optional
        Take the starts from the numbers that follow ``rng(seed)``.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> p, t = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
    >>> result = compare(p, t, ["traingd", "trainrp"], 3, 20, {"epochs": 300, "goal": 1e-5})
    >>> result.summary["reached"]
    array([0., 1.])
    >>> result.runs["epochs"][-15]  # the sixth start of trainrp
    np.int64(26)
    """
    starts = as_whole(starts, "compare", "starts", 1)
    field = Field("compare", (p, t, validation, test), trainers, network, train_param, seed)
    if is_network(network) and hidden is not None:
        raise ValueError(
            "compare: the network that was given has its own sizes. Leave out hidden, or give a "
            "function of it, as in network=lambda hidden: newff(minmax(p), [hidden, 1])."
        )
    sizes = hidden_sizes(10 if hidden is None else hidden, "compare")
    entrants = [one for size in sizes for one in field.entrants(size)]
    entrants.sort(key=lambda one: field.trainers.index(one.model.trainer))
    tier = tier_for()
    runs, interrupted = sweep(field, entrants, starts, tier, jobs)
    if interrupted:
        finished, total = sum(map(len, runs)), starts * len(entrants)
        if not finished:
            raise KeyboardInterrupt
        notice(f"compare was interrupted, and keeps the {finished:,} finished runs of {total:,}.")
    return Comparison(field, entrants, runs, tier, interrupted)
