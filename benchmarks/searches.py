"""Searches that train thousands of times, each as a whole process.

``python -m benchmarks.searches SEARCH CONTENDER TRAINER EPOCHS`` is one such process. It imports
only what its contender needs. The folder `programs` has the same searches as MATLAB scripts.
"""

import sys
from collections.abc import Callable

import numpy as np

from benchmarks.workloads import Floats, Workload

Scores = Callable[[Floats], Floats]  # from starts, a row each, to the error after training each

INPUTS, HIDDEN, SAMPLES = 8, 10, 200
WEIGHTS = (INPUTS + 2) * HIDDEN + 1


def sweep(scores: Scores, random: np.random.RandomState) -> float:
    return scores(random.uniform(-1, 1, (100, WEIGHTS))).min()


def swarm(scores: Scores, random: np.random.RandomState) -> float:
    places = random.uniform(-1, 1, (30, WEIGHTS))
    speeds, own_best, own_lowest = np.zeros_like(places), places.copy(), np.full(30, np.inf)
    for _ in range(100):
        errors = scores(places)
        better = errors < own_lowest
        own_lowest[better], own_best[better] = errors[better], places[better]
        pulls = 1.5 * random.random_sample((2, *places.shape))
        leader = own_best[own_lowest.argmin()]
        speeds = 0.7 * speeds + pulls[0] * (own_best - places) + pulls[1] * (leader - places)
        places = np.clip(places + speeds, -1, 1)
    return own_lowest.min()


def _layers(x: Floats) -> list[tuple[Floats, Floats]]:
    """Each layer's weights and biases, from a vector in the order of toolbox 4's getx."""
    first, rest = x[: INPUTS * HIDDEN], x[INPUTS * HIDDEN :]
    first_bias, second, second_bias = rest[:HIDDEN], rest[HIDDEN:-1], rest[-1:]
    return [
        (first.reshape(INPUTS, HIDDEN).T, first_bias[:, None]),
        (second[None], second_bias[None]),
    ]


def with_nntoolbox(workload: Workload, epochs: int) -> Scores:
    from nntoolbox import minmax, mse, newff, setx, sim, train

    p, t = workload.data
    net = newff(minmax(p), [HIDDEN, 1], ["tansig", "purelin"], workload.trainer)
    net.trainParam.epochs, net.trainParam.min_grad, net.trainParam.show = epochs, 0, np.nan
    return lambda starts: np.array([mse(t - sim(train(setx(net, x), p, t), p)) for x in starts])


def with_numpy(workload: Workload, epochs: int, cholesky: bool = False) -> Scores:
    from benchmarks.peers.with_numpy import prepare

    train = prepare(workload, epochs, cholesky)

    def score(x: Floats) -> float:
        workload.start[:] = _layers(x)
        return train()[1]

    return lambda starts: np.array([score(x) for x in starts])


def with_jax(workload: Workload, epochs: int, together: bool = False) -> Scores:
    """One jitted run for each start, or with vmap one for all starts together."""
    import jax

    from benchmarks.peers.with_jax import whole_run

    run, data = whole_run(workload, epochs, in_rows=False), jax.device_put(workload.prepared)

    def score(x: Floats) -> Floats:
        return run(_layers(x), *data)[1][-1]

    if together:
        scores = jax.jit(jax.vmap(score))
        return lambda starts: np.asarray(scores(starts))
    compiled = jax.jit(score)
    return lambda starts: np.array([compiled(x) for x in starts])


CONTENDERS: dict[str, Callable[[Workload, int], Scores]] = {
    "nntoolbox": with_nntoolbox,
    "NumPy": with_numpy,
    "NumPy/Cholesky": lambda workload, epochs: with_numpy(workload, epochs, cholesky=True),
    "JAX": with_jax,
    "JAX/vmap": lambda workload, epochs: with_jax(workload, epochs, together=True),
}


def main(search: str, contender: str, trainer: str, epochs: str) -> None:
    random = np.random.RandomState(1)  # the numbers of MATLAB's rand('twister', 1)
    p = 2 * random.random_sample((SAMPLES, INPUTS)).T.copy() - 1
    t = np.sin(p.sum(axis=0)) + 0.1 * random.random_sample((1, SAMPLES))
    workload = Workload(INPUTS, (HIDDEN, 1), SAMPLES, trainer)
    vars(workload)["data"] = p, t  # in place of the data that it would make
    scores = CONTENDERS[contender](workload, int(epochs))
    print(f"{ ({'sweep': sweep, 'swarm': swarm}[search](scores, random)):g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
