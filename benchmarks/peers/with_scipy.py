"""SciPy's Levenberg-Marquardt, given the textbook's analytic Jacobian."""

import numpy as np
from scipy.optimize import least_squares

from benchmarks.peers import Job
from benchmarks.peers.with_numpy import flatten, forward, jacobian, split
from benchmarks.workloads import Floats, Workload


def prepare(workload: Workload, epochs: int) -> Job:
    p, t = workload.data
    room = np.empty((workload.weight_count, *t.shape))

    def errors(x: Floats) -> Floats:
        return (forward(workload, split(workload, x), p)[1] - t).ravel()

    def derivative(x: Floats) -> Floats:
        layers = split(workload, x)
        return jacobian(workload, layers, forward(workload, layers, p)[0], room).T

    def train() -> tuple[int, float]:
        start = flatten(workload.start)
        result = least_squares(errors, start, derivative, method="lm", max_nfev=epochs + 1)
        return result.njev, 2 * result.cost / t.size

    return train
