"""`compare`: trainers and hidden sizes, over many random starts."""

from collections.abc import Iterable, Sequence

from numpy.typing import ArrayLike

from nntoolbox.messages import notice
from nntoolbox.study.candidates import Experiment, Maker, TrainParam, hidden_sizes
from nntoolbox.study.comparison import Comparison
from nntoolbox.study.data_division import HeldOut
from nntoolbox.study.sweep import sweep
from nntoolbox.study.workers import study_engine
from nntoolbox.toolbox.arguments import as_whole
from nntoolbox.toolbox.network import Network
from nntoolbox.values.networks import is_network

USUAL_TRAINERS = ("traingd", "traingdm", "traingda", "traingdx", "trainrp", "trainscg", "trainlm")


def compare(
    p: ArrayLike,
    t: ArrayLike,
    trainers: str | Sequence[str] = USUAL_TRAINERS,
    hidden: int | Iterable[int | Sequence[int]] | None = None,
    starts: int = 50,
    train_param: TrainParam | None = None,
    test: HeldOut = None,
    jobs: int | None = None,
    *,
    validation: HeldOut = None,
    folds: int | None = None,
    network: Network | Maker | None = None,
    seed: int | None = None,
) -> Comparison:
    """Train with every trainer and hidden size, each from the same random starts.

    Start k has the weights that the k-th `newff` or `init` gives in a freshly started MATLAB. The
    session's own random numbers are left alone. Ctrl-C returns the runs that have finished.

    Parameters
    ----------
    p, t : array_like
        Inputs and targets, one sample a column. The networks keep the names of the rows of data
        frames, in ``net.userdata.inputNames`` and ``outputNames``.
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
    folds : int, optional
        Cross-validate, in place of `test`. The samples are shuffled into so many folds, each with
        its share of every class. Each start is trained once for each fold, with that fold as its
        test set and with scaling from its own training samples. Of the other samples, 15% are
        for validation, unless you give `validation` or there are fewer than 20 samples.
    jobs : int, optional
        How many workers, as joblib counts them. By default every core, if that is faster.
        It never changes a result.
    network : Network or function, optional
        A network to start afresh each time, or a function from the hidden size to one, such as
        `fitnet`. By default ``newff(minmax(p), [hidden, outputs], ["tansig", "purelin"])``.
        Networks with delays, designed ones, and those that only learning rules train are refused.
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
    experiment = Experiment(
        "compare",
        p,
        t,
        validation=validation,
        test=test,
        folds=folds,
        trainers=trainers,
        network=network,
        train_param=train_param,
        seed=seed,
    )
    if is_network(network) and hidden is not None:
        raise ValueError(
            "compare: the network that was given has its own sizes. Leave out hidden, or give a "
            "function of it, as in network=lambda hidden: newff(minmax(p), [hidden, 1])."
        )
    sizes = hidden_sizes(10 if hidden is None else hidden, "compare")
    candidates = [one for size in sizes for one in experiment.candidates(size)]
    candidates.sort(key=lambda one: experiment.trainers.index(one.model.trainer))
    engine = study_engine()
    runs, interrupted = sweep(experiment, candidates, starts, engine, jobs)
    if interrupted:
        finished, total = sum(map(len, runs)), starts * len(candidates)
        if not finished:
            raise KeyboardInterrupt
        notice(f"compare was interrupted, and keeps the {finished:,} finished runs of {total:,}.")
    return Comparison(experiment, candidates, runs, engine, interrupted)
